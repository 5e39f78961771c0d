//! The position against the rules, and the search's proofs against the solver.

use fearless_simd::Level as SimdLevel;

use super::eval::evaluator::{Candidate, Estimate, Evaluator};
use super::eval::network::Network;
use super::level::Level;
use super::position::SearchPosition;
use super::position::threat::Threat;
use super::rng::Rng;
use super::search::request::Request;
use super::search::searcher::Searcher;
use super::search::tuning::Tuning;
use crate::board::Board;
use crate::rules::{Game, Mark, Move, Shape, shape};
use crate::runtime::{Budget, Monitor, Stopped};
use crate::solver::Solver;

fn unmonitored<T>(work: impl FnOnce(&mut Monitor) -> Result<T, Stopped>) -> T {
    Monitor::never_stopping(work).unwrap()
}

/// The positions of one game, between players who are sensible only at times.
fn game(shape: Shape, rng: &mut Rng) -> Vec<Board> {
    let (mut board, mut boards) = (Board::new(shape, [Mark::X, Mark::O][rng.below(2)]), vec![]);
    while !board.outcome().is_over() {
        boards.push(board.clone());
        let level = [Level::Random, Level::Easy, Level::Medium, Level::Medium][rng.below(4)];
        board.place(level.one_ply_move(shape, board.cells(), board.turn(), rng).unwrap().unwrap());
    }
    boards
}

/// The cells that would win for `mark` if it also had `cell`, by a scan of every line.
fn wins_after(board: &Board, mark: Mark, cell: usize) -> Option<Vec<usize>> {
    let mut wins = vec![];
    for line in board.shape().lines().filter(|line| line.contains(cell)) {
        let missing: Vec<_> =
            line.cells().filter(|&c| c != cell && board.at(c) != Some(mark)).collect();
        match missing[..] {
            [] => return None,
            [last] if board.at(last).is_none() && !wins.contains(&last) => wins.push(last),
            _ => {}
        }
    }
    wins.sort_unstable();
    Some(wins)
}

#[test]
fn threats_are_those_of_the_rules_through_every_play_and_undo() {
    let (mut rng, network) = (Rng(0), Network::tuned());
    let shapes = [(9, 9, 5), (4, 12, 4), (5, 5, 3), (1, 20, 2), (8, 8, 6), (9, 11, 7), (2, 30, 8)];
    for (rows, cols, k) in shapes.repeat(6) {
        let boards = game(shape(rows, cols, k), &mut rng);
        let mut position = unmonitored(|monitor| SearchPosition::new(&boards[0], monitor));
        let mut accumulator = network.refresh(&position);
        for board in &boards[1..] {
            position.play(
                position
                    .mailbox
                    .square(rng.among(board.legal_cells().collect::<Vec<_>>().into_iter())),
            );
            position.undo();
            position.play(position.mailbox.square(board.history().next_back().unwrap()));
            network.update(&accumulator.clone(), &mut accumulator, &position);
            let fresh = unmonitored(|monitor| SearchPosition::new(board, monitor));
            let reaching = |least| {
                let squares = board.legal_cells().map(|cell| fresh.mailbox.square(cell));
                let greater = |at| fresh.threat(at, Mark::X).max(fresh.threat(at, Mark::O));
                squares.filter(|&at| greater(at) >= least).collect::<Vec<_>>()
            };
            assert!(position.active().eq(reaching(Threat::Weak)));
            assert!(position.promising().eq(reaching(Threat::Quiet)));
            assert_eq!(position.key(), fresh.key());
            assert_eq!(accumulator, network.refresh(&fresh));
            for (cell, mark) in board.legal_cells().flat_map(|c| [(c, Mark::X), (c, Mark::O)]) {
                let (square, mut wins) = (position.mailbox.square(cell), vec![]);
                assert_eq!(position.threat(square, mark), fresh.threat(square, mark));
                position.for_wins_after(square, mark, |win| wins.push(position.mailbox.cell(win)));
                wins.sort_unstable();
                let has = |threat| position.with(mark, threat).any(|other| other == square);
                let expected = wins_after(board, mark, cell);
                assert_eq!(has(Threat::Five), expected.is_none(), "{mark} on {cell}\n{board}");
                if let Some(expected) = expected {
                    assert_eq!(wins, expected, "{mark} on {cell}\n{board}");
                    let kinds = (Threat::FOURS.into_iter().any(has), has(Threat::Fork));
                    assert_eq!(kinds, (wins.len() == 1, wins.len() > 1));
                }
            }
        }
    }
}

/// The estimate of a board, and the logit of each of these cells.
fn guesses(
    network: &Network,
    board: &Board,
    cells: impl Iterator<Item = usize>,
) -> (Estimate, Vec<f32>) {
    let position = unmonitored(|monitor| SearchPosition::new(board, monitor));
    let mut moves: Vec<_> =
        cells.map(|cell| Candidate::from(position.mailbox.square(cell))).collect();
    let accumulator = network.refresh(&position);
    network.policy(&accumulator, &position, &mut moves);
    (network.estimate(&accumulator, board.turn()), moves.iter().map(|each| each.logit).collect())
}

#[test]
fn vector_instructions_give_the_numbers_of_the_scalar_path() {
    let levels = [SimdLevel::fallback(), SimdLevel::baseline(), SimdLevel::new()];
    let ([scalar, vectors @ ..], mut rng) = (levels.map(Network::shipped), Rng(2));
    let shapes = [shape(15, 15, 5), shape(40, 40, 5), shape(19, 19, 6), shape(12, 12, 8)];
    for board in shapes.repeat(3).into_iter().flat_map(|shape| game(shape, &mut rng)) {
        let expected = guesses(&scalar, &board, board.legal_cells());
        for network in &vectors {
            assert_eq!(guesses(network, &board, board.legal_cells()), expected, "{board}");
        }
    }
}

#[test]
fn the_network_is_the_same_for_either_side_and_in_a_mirror() {
    let (network, mirrored) = (Network::tuned(), |cell| cell / 15 * 15 + 14 - cell % 15);
    for board in game(shape(15, 15, 5), &mut Rng(3)).iter().skip(2) {
        let mut twin = Board::new(board.shape(), board.first().other());
        board.history().for_each(|cell| _ = twin.place(mirrored(cell)));
        let expected = guesses(network, board, board.legal_cells());
        assert_eq!(guesses(network, &twin, board.legal_cells().map(mirrored)), expected, "{board}");
    }
}

#[test]
fn the_network_sees_where_things_are() {
    // X has two open twos, too far apart for any cell to see both. They lie in one region or in two.
    let value = |col: usize| {
        let mut board = Board::new(shape(90, 90, 5), Mark::X);
        let moves =
            [(8, 8), (89, 0), (8, 9), (89, 40), (20, col), (89, 60), (20, col + 1), (89, 89)];
        for (row, col) in moves {
            board.place(90 * row + col);
        }
        guesses(Network::tuned(), &board, std::iter::empty()).0.value
    };
    assert_eq!(value(20), value(21));
    assert_ne!(value(20), value(44));
}

#[test]
fn the_same_marks_with_the_other_side_to_move_have_another_key() {
    let key = |first, root: usize, rest: usize| {
        let mut board = Board::new(shape(9, 9, 5), first);
        board.place(root);
        let mut position = unmonitored(|monitor| SearchPosition::new(&board, monitor));
        position.play(position.mailbox.square(rest));
        position.key()
    };
    assert_ne!(key(Mark::X, 40, 41), key(Mark::O, 41, 40));
}

#[test]
fn what_the_search_proves_the_solver_confirms() {
    let (mut rng, mut deep_proofs) = (Rng(1), 0);
    let shapes = [(6, 6, 4), (5, 7, 4), (8, 8, 4), (8, 8, 5), (7, 9, 5), (3, 12, 3), (8, 8, 7)];
    for shape in shapes.map(|(rows, cols, k)| shape(rows, cols, k)) {
        let mut searcher = Searcher::default();
        let mut solver = Solver::new(shape, 64 << 20);
        for mut board in (0..60).flat_map(|_| game(shape, &mut rng)).collect::<Vec<_>>() {
            let (fallback, budget) = (board.legal_cells().next().unwrap(), Budget::of(1500));
            let request = Request {
                board: &board,
                evaluator: Network::tuned(),
                tuning: Tuning::TUNED,
                expected: 20_000,
                budget,
                threads: 1 + board.marks() % 2,
            };
            let analysis = unmonitored(|monitor| {
                searcher.analyse(&request, fallback, true, &mut rng, monitor)
            });
            let (Some(value), Some(within)) = (analysis.value, analysis.ends_within()) else {
                continue;
            };
            let mut ending = |board: &Board| {
                unmonitored(|w| Ok((solver.value(board, w)?, solver.moves_to_end(board, w)?)))
            };
            let (exact, moves) = ending(&board);
            assert!(exact == value && moves <= within, "{analysis:?}\n{board}");
            let mut end = board.clone();
            assert!(analysis.line.iter().all(|&cell| end.play(Move::Number(cell as i64)).is_ok()));
            assert_eq!(
                end.winner(),
                Some(board.turn().after((value < 0).into())),
                "{analysis:?}\n{board}"
            );
            assert!(analysis.line.len() <= within, "{analysis:?}\n{board}");
            board.place(analysis.cell());
            let (exact, moves) = ending(&board);
            assert!(exact == -value && moves < within, "{analysis:?}\n{board}");
            deep_proofs += usize::from(within > 6);
        }
    }
    assert!(deep_proofs > 200, "only {deep_proofs} long proofs were checked");
}
