//! Why one move was an error: its fault, the line that shows it, and the better move.
//!
//! Each sentence says only what is proven, or what is on the board.

use std::cmp::Reverse;

use super::phrases::listed;
use super::story::{Deed, Story};
use super::threats::{self, Threat};
use crate::board::Board;
use crate::engine::review::{MoveReview, is_lost};
use crate::engine::verdict::Reason;
use crate::format::names;
use crate::format::picture::diagram::Diagram;
use crate::rules::Game;
use crate::solver::EXACT_CELLS;

/// An error, with the positions before and after it, and the story that tells it.
pub struct Error<'a> {
    before: Board,
    after: Board,
    review: &'a MoveReview,
    story: Option<Story>,
}

impl<'a> Error<'a> {
    pub fn new(before: Board, review: &'a MoveReview) -> Self {
        let mut after = before.clone();
        after.place(review.cell);
        let story = if has_missed_a_win(review) {
            // A review of an earlier release has only the first move of that line.
            let line =
                if review.best_line.is_empty() { &[review.best][..] } else { &review.best_line };
            Story::of(&before, line, true)
        } else {
            Story::of(&after, &review.line, review.after <= -1.0)
        };
        Self { before, after, review, story }
    }

    /// A few sentences, which begin with the side and its move.
    pub fn explanation(&self) -> String {
        let MoveReview { mark, cell, .. } = *self.review;
        let story = self.story.as_ref().map_or("", |story| &story.text);
        let rest = if has_missed_a_win(self.review) {
            format!("{}: {story}", self.missed_win())
        } else if let Some(fault) = self.missed_block() {
            format!("{fault}. {}", self.advice())
        } else {
            let fault =
                if self.review.after <= -1.0 { self.forced_loss() } else { self.concession() };
            let sentences = [&format!("{fault}."), story, &self.advice()];
            sentences.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
        };
        format!("{mark} {} {rest}", self.name(cell))
    }

    /// What to draw on the board after the move.
    pub fn diagram(&self) -> Diagram {
        let (star, side) = (self.review.best, self.review.mark.other());
        match &self.story {
            Some(Story { line, side, threat, .. }) => {
                Diagram { star, side: *side, line: line.clone(), shaded: threat.clone() }
            }
            None => Diagram { star, side, line: vec![], shaded: vec![] },
        }
    }

    /// What the signs of the diagram mean.
    pub fn key(&self) -> String {
        let Diagram { side, line, shaded, .. } = self.diagram();
        let mut parts =
            vec!["Frame: the move played.".to_owned(), "★: the better move.".to_owned()];
        if !line.is_empty() {
            let what =
                if side == self.review.mark { "the win in its place" } else { "what follows" };
            parts.push(format!("Numbers: {what}, with {side} on the odd ones."));
        }
        if !shaded.is_empty() {
            parts.push(format!("Shaded: {side}'s threat."));
        }
        parts.join(" ")
    }

    fn missed_win(&self) -> String {
        let MoveReview { mark, reason, after, .. } = *self.review;
        if reason == Some(Reason::SurerWin) {
            "may well win too, so it is no mistake. But there was a surer win".to_owned()
        } else if after <= -1.0 {
            format!("gives up a win, and loses by force. {mark} could have won")
        } else if self.before.shape().cells() <= EXACT_CELLS {
            format!("gives up a win. {mark} could have won")
        } else {
            "leaves no win that the engine can find. But there was a sure one".to_owned()
        }
    }

    /// The fault, if the other side now wins at once.
    fn missed_block(&self) -> Option<String> {
        let other = self.review.mark.other();
        let &[reply, ..] = &self.review.line[..] else { return None };
        let won = self.made_by_the_reply().filter(|threat| threat.gap == 0)?;
        let (four, reply) = (self.without_the_reply(won), self.name(reply));
        Some(if four.marks.is_empty() {
            format!("lets {other} win at once on {reply}")
        } else {
            format!("does not block {}, so {other} wins at once on {reply}", self.theirs(&four))
        })
    }

    fn forced_loss(&self) -> String {
        let open_four = self.made_by_the_reply().filter(|it| it.gap == 1 && it.is_open);
        match open_four.map(|four| self.without_the_reply(four)) {
            Some(three) if three.marks.len() > 1 => {
                format!("leaves {} unblocked, and loses by force", self.theirs(&three))
            }
            _ => "loses by force".to_owned(),
        }
    }

    /// The fault where nothing is proven.
    fn concession(&self) -> String {
        let MoveReview { mark, cell, best, before, after, .. } = *self.review;
        let [played, better] = [cell, best].map(|cell| Deed::of(&self.before, cell));
        let is_under_attack = played.blocked.as_ref().is_some_and(Threat::is_forcing);
        let is_attacked = self.story.as_ref().is_some_and(|story| story.is_forcing);
        if let Some(threat) = better.blocked.as_ref().filter(|threat| threat.is_notable()) {
            if self.blocks_it_too(threat) {
                format!("blocks {} in the wrong place", self.theirs(threat))
            } else {
                format!("leaves {} unblocked", self.theirs(threat))
            }
        } else if is_attacked && !is_under_attack && !played.is_forcing() {
            format!("lets {} attack first", mark.other())
        } else if played.made.is_empty() && played.blocked.is_none() {
            "makes no threat and blocks none".to_owned()
        } else if percent(before) == percent(after) {
            format!("makes it easier for {}", mark.other())
        } else {
            format!("lowers {mark}'s chances from {} to {}", percent(before), percent(after))
        }
    }

    fn advice(&self) -> String {
        let MoveReview { mark, best, before, .. } = *self.review;
        let name = self.name(best);
        if is_lost(before) {
            let surely = if before <= -1.0 { "" } else { "most likely " };
            return format!("{mark} was {surely}lost already, but {name} holds out longer.");
        }
        if self.missed_block().is_some() {
            return format!("Better was {name}.");
        }
        let better = Deed::of(&self.before, best);
        let blocks =
            better.blocked.as_ref().filter(|it| it.is_notable() && !self.blocks_it_too(it));
        let blocks = blocks.map(|it| format!("blocks {}'s {}", mark.other(), it.name()));
        let makes = better.shapes().filter(|_| better.made[0].is_notable());
        let deeds: Vec<_> =
            blocks.into_iter().chain(makes.map(|it| format!("makes {it}"))).collect();
        let which =
            if deeds.is_empty() { String::new() } else { format!(", which {}", listed(&deeds)) };
        format!("Better was {name}{which}.")
    }

    /// Whether the move that was played weakens this `threat`.
    fn blocks_it_too(&self, threat: &Threat) -> bool {
        threats::blocked_by(&self.before, self.review.cell)
            .iter()
            .any(|it| it.marks == threat.marks)
    }

    /// The strongest threat that the first move of the punishing line makes.
    fn made_by_the_reply(&self) -> Option<Threat> {
        threats::made_by(&self.after, *self.review.line.first()?).into_iter().next()
    }

    fn without_the_reply(&self, mut threat: Threat) -> Threat {
        threat.marks.retain(|mark| Some(mark) != self.review.line.first());
        Threat { gap: threat.gap + 1, ..threat }
    }

    /// Such as "X's open three on h8, i8 and j8".
    fn theirs(&self, threat: &Threat) -> String {
        let mut marks = threat.marks.clone();
        marks.sort_by_key(|&cell| (cell % self.before.shape().size().cols(), Reverse(cell)));
        let cells: Vec<_> = marks.into_iter().map(|cell| self.name(cell)).collect();
        format!("{}'s {} on {}", self.review.mark.other(), threat.name(), listed(&cells))
    }

    fn name(&self, cell: usize) -> String {
        names::in_words(self.before.shape().size(), cell)
    }
}

fn has_missed_a_win(review: &MoveReview) -> bool {
    matches!(review.reason, Some(Reason::MissedWin | Reason::SurerWin))
}

/// The chances for a score, which are 0% or 100% only if that is proven.
fn percent(score: f64) -> String {
    let shown = if score.abs() < 1.0 { score.clamp(-0.98, 0.98) } else { score };
    format!("{:.0}%", 50.0 * (1.0 + shown))
}
