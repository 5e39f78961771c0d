//! Move generation and move ordering: the policy, corrected by what has caused cut-offs so far.

use std::ops::Range;

use super::tuning::Tuning;
use crate::engine::eval::evaluator::Candidate;
use crate::engine::position::{NO_MOVE, SearchPosition, Square};
use crate::engine::rng::Rng;
use crate::engine::score::MAX_PLY;

/// With fewer promising moves than this, as in the opening, a weak one is often the best.
const FEWEST_PROMISING: usize = 22;

pub struct MoveOrder {
    /// The moves of every position on the way to this one.
    pub candidates: Vec<Candidate>,
    /// The history heuristic: how often a move was good, from -1 to 1, for each square and side.
    history: Vec<[f32; 2]>,
    /// The killer heuristic: the last move that caused a cut-off, for each ply.
    killers: Vec<Square>,
    /// The countermove heuristic: the last reply that caused one, for each square and replying side.
    countermoves: Vec<[u32; 2]>,
}

impl MoveOrder {
    pub fn new(squares: usize) -> Self {
        let (history, countermoves) = (vec![[0.0; 2]; squares], vec![[0; 2]; squares]);
        Self { candidates: vec![], history, killers: vec![NO_MOVE; MAX_PLY], countermoves }
    }

    /// Gives each of the mover's moves a random history of up to `noise`.
    pub fn shuffle(&mut self, position: &SearchPosition, noise: f32, rng: &mut Rng) {
        for square in position.active() {
            self.history[square][position.turn().index()] = noise * rng.fraction();
        }
    }

    /// Adds the moves of a position to the candidates.
    #[inline]
    pub fn generate(&mut self, position: &SearchPosition, may_skip_weak: bool) {
        let (start, candidates) = (self.candidates.len(), &mut self.candidates);
        if position.is_threatened() {
            return candidates.extend(position.threat_replies().into_iter().map(Candidate::from));
        }
        if may_skip_weak {
            candidates.extend(position.promising().map(Candidate::from));
        }
        if candidates.len() < start + FEWEST_PROMISING {
            candidates.truncate(start);
            candidates.extend(position.active().map(Candidate::from));
        }
    }

    /// Adds the heuristics to the logits of the candidates from `start` on, and returns the highest.
    #[inline]
    pub fn rate(
        &mut self,
        position: &SearchPosition,
        start: usize,
        ply: usize,
        by: &Tuning,
    ) -> f32 {
        let (side, history, mut top) = (position.turn().index(), &self.history[..], f32::MIN);
        let (killer, countermove) =
            (self.killers[ply] as u32, self.countermoves[position.played(1)][side]);
        for candidate in &mut self.candidates[start..] {
            candidate.logit += by.history_weight * history[candidate.square as Square][side];
            if candidate.square == killer {
                candidate.logit += by.killer_bonus;
            }
            if candidate.square == countermove {
                candidate.logit += by.countermove_bonus;
            }
            top = if candidate.logit > top { candidate.logit } else { top };
        }
        top
    }

    /// Brings the most promising of these candidates to the front of them.
    #[inline]
    pub fn next_move(&mut self, among: Range<usize>) -> Candidate {
        let rest = &mut self.candidates[among];
        // With the logit in the high half of an integer and the index in the low half, one
        // branch-free maximum finds both.
        let rank = |(at, candidate): (usize, &Candidate)| {
            u64::from((candidate.logit + 1024.0).to_bits()) << 32 | at as u64
        };
        let best = rest.iter().enumerate().map(rank).fold(0, u64::max) as u32 as usize;
        rest.swap(0, best);
        rest[0]
    }

    /// Credits the last of the `tried` candidates, which was good enough, and blames the others.
    pub fn credit(&mut self, at: &SearchPosition, tried: Range<usize>, depth: f32, ply: usize) {
        let (side, rate) = (at.turn().index(), (0.02 * depth).clamp(0.005, 0.3));
        let good = self.candidates[tried.end - 1].square;
        self.killers[ply] = good as Square;
        self.countermoves[at.played(1)][side] = good;
        for index in tried.clone() {
            let goal = if index + 1 == tried.end { 1.0 } else { -1.0 };
            let history = &mut self.history[self.candidates[index].square as Square][side];
            *history += rate * (goal - *history);
        }
    }
}
