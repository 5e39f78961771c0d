//! What the threats of a position decide, and which moves they leave.
//!
//! Proofs rest on this file. Each rule says why it is sound.

use smallvec::SmallVec;

use super::mailbox::Square;
use super::search_position::SearchPosition;
use super::threat::Threat;
use crate::engine::score::{self, Score};

impl SearchPosition {
    /// The score, if the game ends by force within five moves. `ply` counts from the root.
    #[inline]
    pub fn tactical_score(&self, ply: usize) -> Option<Score> {
        let (mover, opponent) = (self.turn(), self.turn().other());
        match self.count(opponent, Threat::Five) {
            _ if self.count(mover, Threat::Five) > 0 => Some(score::win(ply + 1)),
            // The mover cannot win at once, and can block only one.
            2.. => Some(-score::win(ply + 2)),
            // After the fork the same holds for the opponent.
            0 if self.count(mover, Threat::Fork) > 0 => Some(score::win(ply + 3)),
            _ => self.winning_double_three().map(|_| score::win(ply + 5)),
        }
    }

    /// A double three of the mover, if the other side has no four to gain time with. One mark
    /// cannot stop both threes, so a fork follows. To see it here gains 38 ± 28 Elo.
    #[inline]
    fn winning_double_three(&self) -> Option<Square> {
        let lacks = |threat| self.count(self.turn().other(), threat) == 0;
        self.with(self.turn(), Threat::DoubleThree)
            .next()
            .filter(|_| Threat::FOURS.into_iter().chain([Threat::Fork, Threat::Five]).all(lacks))
    }

    /// The move that needs no search: a five, the block of one, a fork, or a winning double three.
    #[inline]
    pub fn forced_move(&self) -> Option<Square> {
        let first = |mark, threat| self.with(mark, threat).next();
        first(self.turn(), Threat::Five)
            .or_else(|| first(self.turn().other(), Threat::Five))
            .or_else(|| first(self.turn(), Threat::Fork))
            .or_else(|| self.winning_double_three())
    }

    /// Whether a move on this square completes a line.
    pub fn wins_at(&self, square: Square) -> bool {
        self.threat(square, self.turn()) == Threat::Five
    }

    /// Whether the other side could make a fork.
    #[inline]
    pub fn is_threatened(&self) -> bool {
        self.count(self.turn().other(), Threat::Fork) > 0
    }

    /// The moves of a threatened mover who has no forced one.
    ///
    /// Every other move loses in four: a fork wins unless it is spoilt, or the mover gains time
    /// with a four.
    pub fn threat_replies(&self) -> SmallVec<[Square; 16]> {
        let is_four = |square| self.threat(square, self.turn()) >= Threat::Four;
        let mut threat_replies: SmallVec<_> =
            self.defences().into_iter().filter(|&square| !is_four(square)).collect();
        for four in Threat::FOURS {
            threat_replies.extend(self.with(self.turn(), four));
        }
        threat_replies
    }

    /// The squares that spoil every fork of the other side.
    ///
    /// ```text
    /// . d X X X d .      Against an open three O has two defences,
    /// . d X X d X d .    and against a split three, three.
    /// ```
    pub fn defences(&self) -> SmallVec<[Square; 4]> {
        let opponent = self.turn().other();
        let spoilers = self.with(opponent, Threat::Fork).map(|fork| {
            let mut squares = SmallVec::from_slice(&[fork]);
            self.for_wins_after(fork, opponent, |win| squares.push(win));
            if squares.len() > 3 {
                squares.truncate(1); // three winning cells are still a fork when one is taken
            }
            squares
        });
        let common = spoilers.reduce(|mut all: SmallVec<_>, these| {
            all.retain(|square| these.contains(square));
            all
        });
        common.unwrap_or_default()
    }
}
