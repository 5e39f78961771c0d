//! The steps of a strategy, and why each is sound. The drawings are of four in a row, and we are X.
//!
//! An extra mark never hurts its owner. So a step may pretend that a cell is theirs, and if the
//! strategy does not use our move, or plays where we have a mark, any move will do.

use super::claim::{Claim, Lemma, MOST_SLACK};
use super::fault::{Checked, require};
use super::grid::IDENTITY;
use super::position::{Cell, DEAD, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Play { cell: usize },
    Pair { a: usize, b: usize },
    Threat { line: usize },
    Win { line: usize },
    Hold,
    Cite { lemma: usize, symmetry: usize },
}

impl Step {
    /// Whether a list of steps ends with this one.
    pub fn is_last(self) -> bool {
        matches!(self, Self::Win { .. } | Self::Hold | Self::Cite { .. })
    }

    /// Checks the step, takes it in the `position`, and weakens the `claim` by what it needs.
    pub fn take(self, position: &mut Position, claim: &mut Claim, lemmas: &[Lemma]) -> Checked {
        match self {
            Self::Play { cell } => play(position, claim, cell),
            Self::Pair { a, b } => pair(position, claim, a, b),
            Self::Threat { line } => threat(position, claim, line),
            Self::Win { line } => win(position, claim, line),
            Self::Hold => hold(position, claim),
            Self::Cite { lemma, symmetry } => cite(position, claim, &lemmas[lemma], symmetry),
        }
    }
}

/// `. X c .` We move on `c`. That is sound, as it is a legal move.
fn play(position: &mut Position, claim: &mut Claim, cell: usize) -> Checked {
    require(position.is_our_turn, "it is not our turn")?;
    position.place(cell, Cell::Ours)?;
    position.is_our_turn = false;
    claim.zone[cell] = true;
    Ok(())
}

/// `O a b .` From now on we answer either cell with the other, so the lines through both are dead.
/// That is sound, as we also give them both cells, and no later step can count on either.
fn pair(position: &mut Position, claim: &mut Claim, a: usize, b: usize) -> Checked {
    // Both must be free, and differ: if they are one cell, it is no longer free the second time.
    position.place(a, Cell::Theirs)?;
    position.place(b, Cell::Theirs)?;
    position.grid.lines_through_both(a, b).for_each(|line| position.kill(line));
    claim.zone[a] = true;
    claim.zone[b] = true;
    Ok(())
}

/// `X X b X` They block our line on `b`, and it is our turn. That is sound, as after any other move
/// we complete the line, and one more mark completes none of theirs.
fn threat(position: &mut Position, claim: &mut Claim, line: usize) -> Checked {
    // All of the line is ours but one free cell.
    let [block] = cells_we_lack(position, line)[..] else {
        return Err("we have the wrong number of marks on it");
    };
    add_line_to_zone(position, claim, line);
    // The slack of a live line is its gap, less 2, before the block.
    lower_slack_to_gap_less(position, claim, 2)?;
    position.place(block, Cell::Theirs)?;
    position.is_our_turn = true;
    Ok(())
}

/// `X X X X` We have this line. That is sound, as they have none, so ours came first.
fn win(position: &Position, claim: &mut Claim, line: usize) -> Checked {
    // All of the line is ours.
    require(cells_we_lack(position, line).is_empty(), "we have the wrong number of marks on it")?;
    add_line_to_zone(position, claim, line);
    // The slack of a live line is its gap, less 1.
    lower_slack_to_gap_less(position, claim, 1)
}

/// `O X O O` No line is live. That is sound, as they can then never complete one.
fn hold(position: &Position, claim: &mut Claim) -> Checked {
    let least_gap = position.gaps.iter().copied().min().unwrap_or(DEAD);
    require(least_gap == DEAD, "a line is still live")?;
    claim.wins = false;
    Ok(())
}

/// The position's image under the `symmetry` fits an earlier lemma.
///
/// ```text
/// . X X X .          z X X X z     That is sound, as their extra mark is outside the lemma's
/// O . . . .   fits   . . . . .     zone z, and only on lines with slack, as its claim allows.
/// ```
fn cite(position: &Position, claim: &mut Claim, lemma: &Lemma, symmetry: usize) -> Checked {
    let grid = position.grid;

    // The slack of a live line is the lemma's. That is below 0 if the line is dead in the lemma.
    let mut slack = lemma.slack.to_vec();
    if symmetry != IDENTITY {
        for line in (0..grid.line_count()).filter(|&line| position.is_live(line)) {
            slack[line] = lemma.slack[grid.line_image(line, symmetry)];
        }
    }
    for (slack, &gap) in slack.iter_mut().zip(&position.gaps) {
        *slack = if gap == DEAD { MOST_SLACK } else { *slack };
    }

    for (cell, &owner) in position.cells.iter().enumerate() {
        let in_lemma = lemma.cells[grid.cell_image(cell, symmetry)];
        // A cell in the lemma's zone is as the lemma has it, or ours.
        if in_lemma.is_in_zone {
            require(owner == in_lemma.owner || owner == Cell::Ours, "the lemma needs a cell")?;
            claim.zone[cell] = true;
        }
        // Each extra mark of theirs takes one slack from each live line through it.
        if owner == Cell::Theirs && in_lemma.owner != Cell::Theirs {
            let live = grid.lines_through(cell).filter(|&line| position.is_live(line));
            live.for_each(|line| slack[line] = slack[line].saturating_sub(1));
        }
    }

    // The claim is a win only if the lemma's is.
    claim.wins = claim.wins && lemma.wins;
    claim.lower_slack(slack, "they are further along a line than the lemma allows")
}

fn cells_we_lack(position: &Position, line: usize) -> Vec<usize> {
    position.grid.cells_of(line).filter(|&cell| position.cells[cell] != Cell::Ours).collect()
}

fn add_line_to_zone(position: &Position, claim: &mut Claim, line: usize) {
    for cell in position.grid.cells_of(line) {
        claim.zone[cell] = true;
    }
}

/// A line's slack is at most its gap, less some `marks`, and at most 127. So a dead line keeps its.
fn lower_slack_to_gap_less(position: &Position, claim: &mut Claim, marks: i16) -> Checked {
    let bound = |gap: &i16| i16::min(gap - marks, MOST_SLACK.into()) as i8;
    claim.lower_slack(position.gaps.iter().map(bound), "they complete a line first")
}
