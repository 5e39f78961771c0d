//! VCF, victory by continuous fours. It is the quiescence search: each reply is forced, so it sees
//! very far at little cost.
//!
//! ```text
//! O X X X 1 2      X makes a four on 1, and O must block on 2.
//! . . . X . .      Then 3 makes an open four on the diagonal, and wins.
//! . . X . . .
//! . 3 . . . .
//! ```

use std::collections::HashSet;

use smallvec::SmallVec;

use super::proofs::{Proofs, Win};
use crate::engine::position::threat::Threat;
use crate::engine::position::{SearchPosition, Square};
use crate::engine::score::{self, MAX_PLY, Score};
use crate::runtime::{Monitor, Stopped};

/// The most fours that a quick search plays. A crowded board has far too many orders to try.
const QUICK_FOURS: u32 = 40;

/// The most that a complete search plays, which bounds its memory.
const COMPLETE_FOURS: u32 = 200_000;

/// A proven win for the mover, if a few likely fours give one. Its moves go into `proofs`, if any.
///
/// The same position always gives the same answer, so a leaf of the search need record nothing.
#[inline]
pub fn quick(
    position: &mut SearchPosition,
    ply: usize,
    proofs: Option<&Proofs>,
    monitor: &mut Monitor,
) -> Result<Option<Score>, Stopped> {
    Vcf { position, monitor, proofs, left: QUICK_FOURS, horizon: MAX_PLY, failed: None }
        .attack(ply, None)
}

/// Tries every order of fours from the root, and records ever quicker wins in `proofs`.
pub fn complete(
    position: &mut SearchPosition,
    proofs: &Proofs,
    monitor: &mut Monitor,
) -> Result<(), Stopped> {
    let (proofs, failed) = (Some(proofs), Some(HashSet::new()));
    let mut vcf = Vcf { position, monitor, proofs, left: COMPLETE_FOURS, horizon: MAX_PLY, failed };
    while let Some(plies) = vcf.attack(0, None)?.and_then(score::proven_plies) {
        vcf.horizon = plies - 1;
    }
    Ok(())
}

struct Vcf<'a, 'w> {
    position: &'a mut SearchPosition,
    monitor: &'a mut Monitor<'w>,
    proofs: Option<&'a Proofs>,
    /// How many more fours may be played.
    left: u32,
    /// The last ply on which a win counts.
    horizon: usize,
    /// Only in a complete search: the keys of the positions without a win.
    failed: Option<HashSet<u64>>,
}

impl Vcf<'_, '_> {
    fn attack(&mut self, ply: usize, last: Option<Square>) -> Result<Option<Score>, Stopped> {
        let (position, mover, key) = (&*self.position, self.position.turn(), self.position.key());
        let mut tries = SmallVec::<[Square; 8]>::new();
        if let Some(block) = position.with(mover.other(), Threat::Five).next() {
            // The last reply made a four. The attack goes on only if blocking it makes one too.
            let is_four = position.threat(block, mover) >= Threat::Four;
            tries.extend(is_four.then_some(block));
        } else if let Some(failed) = &self.failed {
            let fours = Threat::FOURS.into_iter().flat_map(|four| position.with(mover, four));
            tries.extend(fours.take_while(|_| !failed.contains(&key)));
        } else {
            // A four that leads to no other, or has nothing to do with the last, seldom helps.
            let follows = |&square: &Square| {
                last.is_none_or(|last| position.mailbox.in_line(last, square, position.k()))
            };
            tries.extend(position.with(mover, Threat::FourThree));
            tries.extend(position.with(mover, Threat::RichFour).filter(follows));
        }
        for square in tries {
            if self.left == 0 || ply + 3 > self.horizon {
                break;
            }
            self.left -= 1;
            self.position.count_node(self.monitor)?;
            self.position.play(square);
            let found = self.after_four(ply + 1, square)?;
            self.position.undo();
            if let Some(plies) =
                found.and_then(score::proven_plies).filter(|&plies| plies <= self.horizon)
            {
                let win = Win::new(square, plies - ply);
                let is_lost = self.proofs.is_some_and(|proofs| !proofs.record(key, win));
                return Ok(found.filter(|_| !is_lost));
            }
        }
        self.failed.as_mut().map(|failed| failed.insert(key));
        Ok(None)
    }

    fn after_four(&mut self, ply: usize, four: Square) -> Result<Option<Score>, Stopped> {
        let won = |score: Score| (score > 0).then_some(score);
        if let Some(score) = self.position.tactical_score(ply) {
            return Ok(won(-score));
        }
        let Some(block) = self.position.forced_move() else { return Ok(None) };
        self.position.play(block);
        let found = match self.position.tactical_score(ply + 1) {
            Some(score) => won(score),
            None => self.attack(ply + 1, Some(four))?,
        };
        self.position.undo();
        Ok(found)
    }
}
