//! The tuned 3x3 judge: a game in each byte of a vector, and no branch on any move.
//!
//! It is the counter method turned on its side. Bit `n` of a byte is line `n`, and a player's
//! counters are two such bytes: the lines with a mark, and the lines with two.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use crate::batch::numbers::{Code, ILLEGAL, MoveRows, Number, PADDING, is_padding};
use crate::rules::three_by_three::{CELLS, LINES, ON_LINE};
use crate::rules::{Outcome, Shape};

/// The games judged together: the widest vector there is.
const BLOCK: usize = 64;
const PAD: u8 = PADDING as u8;
/// Stands for every move off the board.
const OFF: u8 = CELLS as u8;

/// For each ply, the move of each game of a block.
type Plies = [[u8; BLOCK]; CELLS];

/// For each cell, its lines as bits.
const LINES_OF: [u8; 16] = {
    let mut table = [0; 16];
    let mut at = 0;
    while at < CELLS * LINES {
        table[at / LINES] |= ON_LINE[at / LINES][at % LINES] << (at % LINES);
        at += 1;
    }
    table
};

/// A bit for each cell but the ninth, which does not fit and is followed apart.
const BIT_OF: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
const NINTH: u8 = 8;

/// Writes the codes of the games from number `first` on, which have at most nine moves.
pub fn judge<T: Number>(
    level: Level,
    games: MoveRows<T>,
    first: usize,
    strict: bool,
    codes: &mut [Code],
) {
    let bytes = T::as_bytes(games.numbers).filter(|_| !games.pairs).unwrap_or_default();
    // Behind `dyn`, so that the vector code is not compiled again for each integer type.
    let gather = &|first, count, plies: &mut Plies| gather(games, first, count, plies);
    dispatch!(level, simd => judge_blocks(simd, bytes, games.length, gather, first, strict, codes));
}

#[inline(always)]
fn judge_blocks<S: Simd>(
    simd: S,
    bytes: &[u8],
    length: usize,
    gather: &dyn Fn(usize, usize, &mut Plies),
    first: usize,
    strict: bool,
    codes: &mut [Code],
) {
    let mut plies = [[PAD; BLOCK]; CELLS];
    for (first, codes) in (first..).step_by(BLOCK).zip(codes.chunks_mut(BLOCK)) {
        // Each row is loaded with the 16 bytes from its start, so the last few go the slow way.
        match bytes.get(first * length..(first + BLOCK) * length + 16) {
            Some(rows) if length == CELLS => transpose(simd, rows, CELLS, &mut plies),
            Some(rows) => transpose(simd, rows, length, &mut plies),
            None => gather(first, codes.len(), &mut plies),
        }
        let mut block = [0; BLOCK];
        for (number, codes) in block.chunks_exact_mut(S::u8s::LEN).enumerate() {
            let lane = number * S::u8s::LEN;
            let verdicts = if strict {
                play::<S, true>(simd, &plies, lane)
            } else {
                play::<S, false>(simd, &plies, lane)
            };
            verdicts.store_slice(codes);
        }
        codes.copy_from_slice(bytemuck::cast_slice(&block[..codes.len()]));
    }
}

fn gather<T: Number>(games: MoveRows<T>, first: usize, count: usize, plies: &mut Plies) {
    for (ply, moves) in plies[..games.length].iter_mut().enumerate() {
        for (game, byte) in (first..).zip(&mut moves[..count]) {
            let asked = games.get(game, ply);
            let cell = asked.cell(Shape::CLASSIC.size()).map_or(OFF, |cell| cell as u8);
            *byte = if is_padding(asked) { PAD } else { cell };
        }
    }
}

#[inline(always)]
fn transpose<S: Simd>(simd: S, rows: &[u8], length: usize, plies: &mut Plies) {
    for lane in (0..BLOCK / 16).map(|square| 16 * square) {
        let rows = &rows[lane * length..][..15 * length + 16];
        let mut square = [u8x16::splat(simd, 0); 16];
        for (game, row) in square.iter_mut().enumerate() {
            *row = u8x16::from_slice(simd, &rows[game * length..][..16]);
        }
        // Four perfect shuffles transpose 16 by 16. The compiler drops the unused columns.
        let square = shuffle(shuffle(shuffle(shuffle(square))));
        for (moves, column) in plies[..length].iter_mut().zip(square) {
            column.store_slice(&mut moves[lane..lane + 16]);
        }
    }
}

#[inline(always)]
fn shuffle<S: Simd>(rows: [u8x16<S>; 16]) -> [u8x16<S>; 16] {
    let mut shuffled = rows;
    for row in 0..8 {
        (shuffled[2 * row], shuffled[2 * row + 1]) = rows[row].interleave(rows[row + 8]);
    }
    shuffled
}

/// One player's counters in a vector of games.
#[derive(Clone, Copy)]
struct Side<Bytes> {
    lines_with_one: Bytes,
    lines_with_two: Bytes,
    /// The code of a game that this player wins.
    win: Bytes,
}

/// The codes of one vector of games. A flag is a byte that is not zero.
#[inline(always)]
fn play<S: Simd, const STRICT: bool>(simd: S, plies: &Plies, lane: usize) -> S::u8s {
    let all = |byte| S::u8s::splat(simd, byte);
    let flag = |mask: S::mask8s| mask.select(all(u8::MAX), all(0));
    let table = |bytes| S::u8s::block_splat(u8x16::load_array(simd, bytes));
    let (lines_of, bit_of, zero) = (table(LINES_OF), table(BIT_OF), all(0));

    let [mut mover, mut waiter] = [Outcome::A, Outcome::B].map(|win| Side {
        lines_with_one: zero,
        lines_with_two: zero,
        win: all(win as u8),
    });
    let (mut taken, mut ninth_taken, mut padded) = (zero, zero, zero);
    let (mut winner, mut illegal) = (zero, zero);
    for moves in plies {
        let asked = S::u8s::from_slice(simd, &moves[lane..lane + S::u8s::LEN]);
        let (cell, padding) = (asked.min(all(OFF)), flag(asked.simd_eq(all(PAD))));
        let (bit, ninth) = (bit_of.swizzle_dyn_within_blocks(cell), flag(cell.simd_eq(all(NINTH))));
        let pending = flag(winner.simd_eq(zero));

        let occupied = (taken & bit) | (ninth_taken & ninth);
        let fault = occupied | flag(cell.simd_eq(all(OFF))) | padded;
        illegal |= !padding & if STRICT { fault | winner } else { fault & pending };
        (taken, ninth_taken, padded) = (taken | bit, ninth_taken | ninth, padding);

        let lines = lines_of.swizzle_dyn_within_blocks(cell);
        let completes = !flag((mover.lines_with_two & lines).simd_eq(zero));
        winner |= completes & pending & mover.win;
        mover.lines_with_two |= mover.lines_with_one & lines;
        mover.lines_with_one |= lines;
        (mover, waiter) = (waiter, mover);
    }
    let draw = flag(winner.simd_eq(zero)) & !padded & all(Outcome::Draw as u8);
    illegal.simd_eq(zero).select(winner | draw, all(ILLEGAL as u8))
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::SplitMix64;

    use super::*;
    use crate::batch::padded;
    use crate::board::Board;
    use crate::rules::Mark;

    #[test]
    fn every_instruction_set_agrees_with_the_board() {
        let mut rng = SplitMix64::seed_from_u64(0);
        let levels = [Level::new(), Level::baseline(), Level::fallback()].map(Some);
        #[cfg(target_arch = "x86_64")]
        let levels = [&levels[..], &[Level::new().as_sse4_2().map(Level::Sse4_2)]].concat();
        for (length, count) in (0..CELLS).map(|length| (length, 1_003)).chain([(CELLS, 500_003)]) {
            let mut numbers: Vec<i8> = vec![];
            for _ in 0..count {
                let mut game = [0, 1, 2, 3, 4, 5, 6, 7, 8];
                game.shuffle(&mut rng);
                game[rng.random_range(0..=12).min(CELLS)..].fill(PADDING);
                if rng.random_ratio(1, 3) {
                    game[rng.random_range(0..CELLS)] =
                        if rng.random() { rng.random() } else { rng.random_range(-2..=9) };
                }
                numbers.extend(&game[..length]);
            }
            let games = MoveRows { numbers: &numbers, length, pairs: false };
            for strict in [true, false] {
                let (mut expected, mut codes) = (vec![0; count], vec![0; count]);
                padded::judge(Board::new(Shape::CLASSIC, Mark::X), games, 0, strict, &mut expected);
                for &level in levels.iter().flatten() {
                    codes.fill(-1);
                    judge(level, games, 0, strict, &mut codes);
                    assert!(codes == expected, "{level:?}, length {length}, strict {strict}");
                }
            }
        }
    }
}
