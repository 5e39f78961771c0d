//! Lists of steps, and the lemmas that answer each of their moves with one.

use super::claim::{Claim, Lemma};
use super::fault::{Checked, require};
use super::grid::Grid;
use super::position::{Cell, Position};
use super::reader::Reader;

/// Reads and checks a list of steps from a `position`, and gives its claim.
pub fn check_steps(
    reader: &mut Reader,
    mut position: Position,
    earlier: &[Lemma],
) -> Checked<Claim> {
    let mut claim = Claim::new(position.grid);
    loop {
        let step = reader.step(position.grid, earlier.len())?;
        step.take(&mut position, &mut claim, earlier)?;
        if step.is_last() {
            return Ok(claim);
        }
    }
}

/// Reads and checks a lemma, which may cite the `earlier` ones.
pub fn check_lemma(reader: &mut Reader, grid: &Grid, earlier: &[Lemma]) -> Checked<Lemma> {
    let position = reader.position(grid)?;
    let branch_count = reader.branch_count(grid)?;
    let mut is_named = vec![false; grid.cell_count()];
    let mut claim = Claim::new(grid);

    for branch in 1..=branch_count {
        let named = reader.moves(grid)?;
        for &cell in &named {
            is_named[cell] = true;
        }

        // The steps follow the first named move, which must be free, or a pass if none is named.
        let mut start = position.clone();
        if let Some(&first) = named.first() {
            start.place(first, Cell::Theirs)?;
        }
        let of_branch = check_steps(reader, start, earlier)?;

        // The other moves are the rest of the named ones. For the last branch they also include
        // every free cell that no branch names.
        let mut other_moves: Vec<usize> = named.into_iter().skip(1).collect();
        if branch == branch_count {
            let is_left = |&cell: &usize| position.cells[cell] == Cell::Free && !is_named[cell];
            other_moves.extend((0..grid.cell_count()).filter(is_left));
        }
        add_branch(grid, &mut claim, &of_branch, &other_moves)?;
    }
    Ok(Lemma::new(&position, claim))
}

/// Weakens the `claim` of a lemma by a `branch`, which must also answer each of the `other_moves`.
///
/// ```text
/// z z X X z z    If they pass, we win in the zone z. That answers each move outside it too,
/// O O a a . .    but for a, whose line has no slack. So z and a need branches of their own.
/// ```
///
/// That is sound, as their move is one extra mark, which the claim of the branch allows.
fn add_branch(grid: &Grid, claim: &mut Claim, branch: &Claim, other_moves: &[usize]) -> Checked {
    let mut slack = branch.slack.clone();
    for &cell in other_moves {
        // No other move may be in the branch's zone.
        require(!branch.zone[cell], "a move in the zone is not answered")?;
        // Each line through any of them loses one slack, once, as they make only one of the moves.
        grid.lines_through(cell).for_each(|line| slack[line] = branch.slack[line] - 1);
    }

    // The lemma's zone is the union of its branches' zones.
    for (in_lemma, &in_branch) in claim.zone.iter_mut().zip(&branch.zone) {
        *in_lemma |= in_branch;
    }
    // It wins if they all do, and its slack is the least of theirs.
    claim.wins = claim.wins && branch.wins;
    claim.lower_slack(slack, "a move on a line without slack is not answered")
}
