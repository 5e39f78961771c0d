//! Why one move was an error.

use super::phrases::{self, listed};
use crate::board::Board;
use crate::engine::review::MoveReview;
use crate::engine::verdict::Reason;
use crate::format::names;
use crate::rules::{Game, Move};

/// An error, and the position before it.
pub struct Error<'a> {
    pub before: &'a Board,
    pub review: &'a MoveReview,
}

impl Error<'_> {
    fn name(&self, cell: usize) -> String {
        names::in_words(self.before.shape().size(), cell)
    }

    pub fn sentence(&self) -> String {
        let MoveReview { mark, cell, best, .. } = *self.review;
        let number = self.before.history().len() + 1;
        let (played, best) = (self.name(cell), self.name(best));
        format!("{number}. {mark} {played} {}. Better was {best}.", self.fault())
    }

    /// The marks with which the other side wins at once, or makes a fork.
    pub fn threat(&self) -> Vec<usize> {
        let mut after = self.before.clone();
        after.place(self.review.cell);
        match (self.review.reason, self.review.line.first()) {
            (Some(Reason::MissedBlock | Reason::IgnoredThreat), Some(&reply)) => {
                after.marks_behind(reply)
            }
            _ => vec![],
        }
    }

    fn fault(&self) -> String {
        let MoveReview { mark, reason, ref line, before, after, best, .. } = *self.review;
        let (other, shape) = (mark.other(), self.before.shape());
        let mut marks = self.threat();
        marks.sort_by_key(|&cell| (cell % shape.size().cols(), std::cmp::Reverse(cell)));
        let cells = listed(&marks.iter().map(|&cell| self.name(cell)).collect::<Vec<_>>());
        let count = ["two", "three", "four", "five"].get(marks.len().wrapping_sub(2));
        match (reason, line.first().map(|&cell| self.name(cell)), count) {
            (Some(Reason::MissedWin), ..) => {
                let mut won = self.before.clone();
                let at_once = won.play(Move::Number(best as i64)).is_ok() && won.winner().is_some();
                let win = if at_once { "a win at once" } else { "a forced win" };
                let loss = if after <= -1.0 { ", and loses by force" } else { "" };
                format!("passes over {win}{loss}")
            }
            (Some(Reason::MissedBlock), Some(reply), Some(count))
                if marks.len() + 1 == shape.k() =>
            {
                format!(
                    "does not block {other}'s {count} on {cells}, so {other} wins at once on {reply}"
                )
            }
            (Some(Reason::MissedBlock), Some(reply), _) => {
                format!("lets {other} win at once on {reply}")
            }
            (Some(Reason::IgnoredThreat), _, Some(count)) if marks.len() + 2 == shape.k() => {
                format!("ignores {other}'s open {count} on {cells}, and loses by force")
            }
            (Some(Reason::IgnoredThreat), Some(reply), _) => {
                format!("ignores {other}'s threat of a fork on {reply}, and loses by force")
            }
            (Some(Reason::AllowedWin), Some(_), _) => {
                let line = phrases::line(line.iter().map(|&cell| self.name(cell)));
                format!("lets {other} win by force, as in {line}")
            }
            (_, reply, _) => {
                let answer =
                    reply.map(|it| format!(", as {other} answers {it}")).unwrap_or_default();
                match (percent(before), percent(after)) {
                    (was, now) if was == now => format!("makes it easier for {other}{answer}"),
                    (was, now) => format!("lowers {mark}'s chances from {was} to {now}{answer}"),
                }
            }
        }
    }
}

/// The chances for a score, which are 0% or 100% only if that is proven.
fn percent(score: f64) -> String {
    let shown = if score.abs() < 1.0 { score.clamp(-0.98, 0.98) } else { score };
    format!("{:.0}%", 50.0 * (1.0 + shown))
}
