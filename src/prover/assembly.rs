//! From the lemmas of a run to a file, which has only those that its strategies need.

use super::encoding::{Writer, decode_lemma, seal};
use super::library::Library;
use crate::checker::grid::Grid;
use crate::checker::header::HEADER_BYTES;
use crate::checker::reader::Statement;
use crate::checker::steps::Step;
use crate::runtime::{Monitor, Stopped, memory};

/// The most bytes of a step: three numbers of four.
const STEP_BYTES: usize = 12;

/// The file that proves the `statement` by these `strategies`.
pub fn assemble(
    library: Library,
    statement: &Statement,
    mut strategies: Vec<Vec<Step>>,
    monitor: &mut Monitor,
) -> Result<Vec<u8>, Stopped> {
    let grid = &statement.grid;
    let encodings = library.into_encodings();
    let needed = needed_lemmas(grid, &encodings, &strategies, monitor)?;
    let renumber = |steps: &mut [Step]| {
        if let Some(Step::Cite { lemma, .. }) = steps.last_mut() {
            *lemma = needed.binary_search(lemma).expect("what is cited is needed");
        }
    };

    let mut file = Writer { bytes: vec![0; HEADER_BYTES] };
    file.statement(statement);
    file.numbers(&[needed.len()]);
    // A lemma's new number is no greater than its old one, so no encoding grows.
    let lemma_bytes: usize = needed.iter().map(|&lemma| encodings[lemma].len()).sum();
    let step_count: usize = strategies.iter().map(Vec::len).sum();
    memory::reserve(&mut file.bytes, lemma_bytes + STEP_BYTES * step_count)?;

    for &number in &needed {
        monitor.report()?;
        let mut lemma = decode_lemma(grid, &encodings[number]);
        for branch in &mut lemma.branches {
            renumber(&mut branch.steps);
        }
        file.bytes.extend(lemma.encoded_position);
        file.branches(&lemma.branches);
    }
    for steps in &mut strategies {
        renumber(steps);
        file.steps(steps);
    }
    seal(&mut file.bytes);
    Ok(file.bytes)
}

/// The numbers of the lemmas that the `strategies` cite, or that those do, in order.
fn needed_lemmas(
    grid: &Grid,
    encodings: &[Box<[u8]>],
    strategies: &[Vec<Step>],
    monitor: &mut Monitor,
) -> Result<Vec<usize>, Stopped> {
    memory::require((1 + 2 * size_of::<usize>()) * encodings.len())?;
    let mut is_needed = vec![false; encodings.len()];
    for lemma in strategies.iter().filter_map(|steps| cited(steps)) {
        is_needed[lemma] = true;
    }
    // A lemma cites only earlier ones, so one pass from the end finds them all.
    for (number, encoding) in encodings.iter().enumerate().rev() {
        if is_needed[number] {
            monitor.report()?;
            let branches = decode_lemma(grid, encoding).branches;
            for lemma in branches.iter().filter_map(|branch| cited(&branch.steps)) {
                is_needed[lemma] = true;
            }
        }
    }
    Ok((0..encodings.len()).filter(|&lemma| is_needed[lemma]).collect())
}

fn cited(steps: &[Step]) -> Option<usize> {
    if let Some(&Step::Cite { lemma, .. }) = steps.last() { Some(lemma) } else { None }
}
