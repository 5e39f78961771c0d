//! The search's rules against plain searches. A wrong zone would seldom show in a value, so the
//! zones are checked too.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::reference::{self, Reference};
use super::samples;
use crate::rules::{Bitboard, Shape, SymmetryTable, cell_set, shape};
use crate::runtime::Monitor;
use crate::solver::DEFAULT_BYTES;
use crate::solver::bitboard::position::Position;
use crate::solver::bitboard::reduction::Reduced;
use crate::solver::dfpn::context::Context;
use crate::solver::dfpn::search::Search;
use crate::solver::numbers::NodeResult;
use crate::solver::pairing::groups;
use crate::solver::pairing::matching::Matching;
use crate::solver::tuning::Tuning;

const SHAPES: [(usize, usize, usize); 12] = [
    (2, 12, 3),
    (3, 7, 3),
    (5, 5, 3),
    (3, 9, 4),
    (5, 5, 4),
    (4, 7, 4),
    (6, 5, 4),
    (6, 6, 4),
    (8, 8, 4),
    (6, 7, 5),
    (5, 12, 5),
    (8, 8, 5),
];

/// These take the wider bitboard.
const WIDE_SHAPES: [(usize, usize, usize); 6] =
    [(5, 13, 4), (6, 11, 4), (3, 42, 4), (9, 9, 5), (11, 11, 5), (8, 16, 6)];

/// Checks the answer, its moves and its zone. Returns whether it took a search.
fn check<B: Bitboard>(
    search: &mut Search<B>,
    reference: &mut Reference,
    position: Position<u128>,
) -> bool {
    let (NodeResult { proof, good_moves }, searched) = Monitor::never_stopping(|monitor| {
        // After a pause, the search has to go on from what the table kept.
        search.ask(position.on_another_bitboard(), 1 + position.hash() % 16, monitor).unwrap();
        (search.ask(position.on_another_bitboard(), u64::MAX, monitor).unwrap(), monitor.done())
    });
    let good_moves: u128 = good_moves.into();
    let (won, free) = (proof.is_proven(), position.free());
    assert_eq!(reference.attacker_wins(position), won, "{position:?}");
    assert_eq!(good_moves != 0, won == position.attacker_moves, "{position:?}");
    for cell in cell_set::cells(good_moves & free).take(2).filter(|_| position.moves_left > 0) {
        assert_eq!(reference.attacker_wins(position.after(cell)), won, "move {cell}, {position:?}");
    }
    for cell in cell_set::cells(free & !proof.zone().into()) {
        let mut helped = position;
        *(if won { &mut helped.attacker } else { &mut helped.defender }) &=
            !cell_set::one::<u128>(cell);
        assert_eq!(reference.attacker_wins(helped), won, "extra mark {cell}, {position:?}");
    }
    searched > 2
}

/// Checks `rounds` positions on each shape, with either side attacking, with and
/// without a hurry. Returns how many of them took a search.
fn check_all(
    rounds: usize,
    mut sample: impl FnMut(Shape, usize, &mut SplitMix64) -> Position<u128>,
) -> usize {
    let wide = check_shapes::<u128>(&WIDE_SHAPES, rounds / 4, &mut sample);
    assert!(wide > 20, "only {wide} on the wider bitboard took a search");
    check_shapes::<u64>(&SHAPES, rounds, &mut sample)
}

fn check_shapes<B: Bitboard>(
    shapes: &[(usize, usize, usize)],
    rounds: usize,
    mut sample: impl FnMut(Shape, usize, &mut SplitMix64) -> Position<u128>,
) -> usize {
    let (mut rng, mut searched) = (SplitMix64::seed_from_u64(rounds as u64), 0);
    for shape in shapes.iter().map(|&(rows, cols, k)| shape(rows, cols, k)) {
        let mut search = Search::<B>::new(Context::new(shape, Tuning::of(shape)), DEFAULT_BYTES);
        for round in 0..rounds {
            let (position, mut reference) = (sample(shape, round, &mut rng), Reference::new(shape));
            if position.free().count_ones() > 20 {
                continue;
            }
            let limited = position.limited_to(rng.random_range(1..=5));
            let sides = [position, limited].map(|side| [side, side.with_roles_swapped()]);
            let checked =
                sides.as_flattened().iter().map(|&side| check(&mut search, &mut reference, side));
            searched += usize::from(checked.filter(|&searched| searched).count() > 0);
        }
    }
    searched
}

#[test]
fn middle_games_of_sensible_play() {
    let searched = check_all(600, |shape, round, rng| {
        Position::of(&samples::sensible_game(shape, 14 + round % 7, rng))
    });
    assert!(searched > 1000, "only {searched} took a search");
}

#[test]
fn middle_games_of_random_play() {
    let searched = check_all(500, |shape, round, rng| {
        Position::of(&samples::random_game(shape, 12 + round % 9, rng))
    });
    assert!(searched > 1000, "only {searched} took a search");
}

#[test]
fn scattered_marks() {
    let searched =
        check_all(3000, |shape, round, rng| samples::scattered(shape, 7 + round % 10, None, rng));
    assert!(searched > 3000, "only {searched} took a search");
}

#[test]
fn symmetric_marks() {
    let searched = check_all(1000, |shape, round, rng| {
        let symmetries = SymmetryTable::all(shape.size());
        samples::scattered(shape, 9 + round % 10, Some(&symmetries[round % symmetries.len()]), rng)
    });
    assert!(searched > 1000, "only {searched} took a search");
}

/// Regrouping needs more free cells than a plain search of the game can take.
#[test]
fn a_pairing_exists_even_without_a_cell_that_it_can_spare() {
    let (mut rng, mut regrouped, mut widened) = (SplitMix64::seed_from_u64(3), 0, 0);
    for shape in [shape(6, 6, 4), shape(7, 7, 5), shape(5, 12, 5), shape(8, 8, 5), shape(9, 9, 6)] {
        let Context { geometry, tuning, .. } = Context::new(shape, Tuning::of(shape));
        for round in 0..6000 {
            let position = samples::scattered(shape, 16 + round % 24, None, &mut rng);
            let (lines, free) = (Reduced::of(&geometry, position).attack, position.free());
            let Ok(tight) = groups::find(&geometry, lines, free, &tuning, Matching::tight_cells)
            else {
                continue;
            };
            let mut needs = vec![];
            geometry.for_each(lines, |_, _, line| needs.push(line & free));
            let spare = cell_set::cells(free & !tight).map(cell_set::one::<u128>);
            for taken in spare.chain([0]) {
                assert!(reference::has_pairing(&needs, free & !taken), "{taken:#x}, {position:?}");
            }
            let fails = |tuning| groups::find(&geometry, lines, free, &tuning, |_, _| ()).is_err();
            regrouped += usize::from(fails(Tuning { pairing_deficiency: 0.0, ..tuning }));
            widened += usize::from(fails(Tuning { widening_deficiency: 0.0, ..tuning }));
        }
    }
    assert!(regrouped > 100, "only {regrouped} needed regrouping");
    assert!(widened > 0, "none needed a cut that gains nothing at once");
}
