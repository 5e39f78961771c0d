//! Whether play can reach a position.
//!
//! The test is exact. Marks without a line can be played in any order, since no part of them
//! has a line either. So a position is reachable just when the counts fit and either it has no
//! line, or taking back one mark of whoever moved last leaves none.

use crate::rules::{CellSet, Line, Mark, Outcome};

/// The complete lines of one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompleteLines {
    /// There are none.
    None,
    /// They all share a cell, so one move could have made them.
    Joined,
    /// No cell is on all of them.
    Separate,
}

impl CompleteLines {
    /// Sums up the lines that a player holds whole.
    pub fn of(mut lines: impl Iterator<Item = Line>) -> Self {
        let Some(first) = lines.next() else { return Self::None };
        let mut shared: Vec<_> = first.cells().collect();
        for line in lines {
            shared.retain(|&cell| line.contains(cell));
            if shared.is_empty() {
                return Self::Separate;
            }
        }
        Self::Joined
    }

    /// The same for a player with these `marks`, given every line of the board.
    #[inline]
    pub fn of_sets(lines: &[CellSet], marks: CellSet) -> Self {
        // Without a branch, as which lines are whole is hard to predict.
        let if_whole = |&line: &CellSet| if line & !marks == 0 { line } else { CellSet::MAX };
        let any = lines.iter().fold(false, |any, line| any | (line & !marks == 0));
        match any
            .then(|| lines.iter().map(if_whole).fold(CellSet::MAX, |shared, line| shared & line))
        {
            None => Self::None,
            Some(0) => Self::Separate,
            Some(_) => Self::Joined,
        }
    }
}

/// What one player has on the board.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    /// The number of marks.
    pub marks: usize,
    /// The complete lines.
    pub lines: CompleteLines,
}

/// Why no game leads to a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreachable {
    /// It does not matter who began.
    #[error("{0}")]
    Always(Flaw),
    /// A game that this other mark began would lead there.
    #[error("{0}; if {1} started, pass first=\"{1}\"")]
    UnlessBegunBy(Flaw, Mark),
}

/// What is wrong with a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// The players did not take turns.
    #[error(
        "the mark counts do not fit: {x} X and {o} O, but {first} moves first and so has as many \
         marks as {} or one more", first.other()
    )]
    #[expect(missing_docs, reason = "the message explains the fields")]
    Counts { x: usize, o: usize, first: Mark },
    /// Each player has a line.
    #[error("X and O both have a line, but the first ends the game")]
    BothWon,
    /// This winner did not move last.
    #[error("play went on after the win: {0} has a line, but {loser} moved last", loser = .0.other())]
    PlayedOn(Mark),
    /// This winner's lines took more than one move.
    #[error("{0} has separate lines that share no cell, so no last move completes them all")]
    SeparateLines(Mark),
}

/// The outcome of the position with these tallies of X and O, on a board of `cells` cells.
#[inline]
pub fn outcome(tallies: [Tally; 2], cells: usize, first: Mark) -> Result<Outcome, Unreachable> {
    outcome_or_flaw(tallies, cells, first).map_err(|flaw| {
        match outcome_or_flaw(tallies, cells, first.other()) {
            Ok(_) => Unreachable::UnlessBegunBy(flaw, first.other()),
            Err(_) => Unreachable::Always(flaw),
        }
    })
}

#[inline]
fn outcome_or_flaw([x, o]: [Tally; 2], cells: usize, first: Mark) -> Result<Outcome, Flaw> {
    let (a, b) = if first == Mark::X { (x, o) } else { (o, x) };
    let (last, last_mover, waiting) = match a.marks.checked_sub(b.marks) {
        Some(0) => (b, first.other(), a),
        Some(1) => (a, first, b),
        _ => return Err(Flaw::Counts { x: x.marks, o: o.marks, first }),
    };
    match (last.lines, waiting.lines) {
        (CompleteLines::Separate, CompleteLines::None) => Err(Flaw::SeparateLines(last_mover)),
        (lines, CompleteLines::None) => {
            Ok(Outcome::after(a.marks + b.marks, cells, lines != CompleteLines::None))
        }
        (CompleteLines::None, _) => Err(Flaw::PlayedOn(last_mover.other())),
        _ => Err(Flaw::BothWon),
    }
}
