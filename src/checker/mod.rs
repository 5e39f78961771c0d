//! The checker: all that must be trusted to believe a proof. It uses nothing else in the crate.
//!
//! A proof is a strategy by which we win, or at least hold, against them. It is a list of lemmas.
//! Each answers every move that they have in one position, and cites only earlier lemmas, so one
//! pass checks them all. `docs/proofs.md` has the rules in the same words. Read in this order:
//!
//! 1. `fault`, `grid` and `position`: how a check fails, the board, and the marks on it.
//! 2. `claim`: what has been shown of a position.
//! 3. `steps`: what each step needs and does.
//! 4. `header` and `reader`: the bytes.
//! 5. `lemmas`: how branches answer every move.
//! 6. This file: a whole proof.

pub mod claim;
pub mod fault;
pub mod grid;
pub mod header;
pub mod lemmas;
pub mod position;
pub mod reader;
pub mod steps;

use claim::Lemma;
use fault::{Checked, require};
use grid::Grid;
use lemmas::{check_lemma, check_steps};
use position::Position;
use reader::{Reader, Statement};

/// A proof that the checker has accepted.
pub struct Accepted {
    pub statement: Statement,
    pub steps: u64,
}

/// Checks a proof. `before` hears where each lemma and each strategy begins, and may stop the work.
pub fn check<E: From<String>>(
    file: &[u8],
    mut before: impl FnMut(&Grid, &Reader) -> Result<(), E>,
) -> Result<Accepted, E> {
    let body = header::body(file).map_err(String::from)?;
    let mut reader = Reader::new(body);
    let statement = reader.statement().map_err(String::from)?;
    let grid = &statement.grid;

    let lemma_count = reader.number(usize::MAX).map_err(String::from)?;
    let mut lemmas = vec![];
    for number in 0..lemma_count {
        before(grid, &reader)?;
        let lemma = check_lemma(&mut reader, grid, &lemmas)
            .map_err(|fault| format!("step {}, in lemma {number}: {fault}", reader.steps_read))?;
        lemmas.push(lemma);
    }

    let must_win = statement.value != 0;
    for start in starts(&statement) {
        before(grid, &reader)?;
        check_strategy(&mut reader, start, must_win, &lemmas)
            .map_err(|fault| format!("step {}, in a strategy: {fault}", reader.steps_read))?;
    }

    require(reader.rest.is_empty(), "bytes follow the proof").map_err(String::from)?;
    Ok(Accepted { statement, steps: reader.steps_read })
}

/// Where each strategy starts: that of the side to move, unless it loses, and then that of the
/// other side, unless it loses.
fn starts(statement: &Statement) -> Vec<Position<'_>> {
    let mut starts = vec![];
    if statement.value >= 0 {
        starts.push(Position::new(&statement.grid, &statement.cells, true));
    }
    if statement.value <= 0 {
        let cells: Vec<_> = statement.cells.iter().map(|cell| cell.for_the_other_side()).collect();
        starts.push(Position::new(&statement.grid, &cells, false));
    }
    starts
}

fn check_strategy(
    reader: &mut Reader,
    start: Position,
    must_win: bool,
    lemmas: &[Lemma],
) -> Checked {
    let claim = check_steps(reader, start, lemmas)?;
    require(claim.wins || !must_win, "it does not win")
}
