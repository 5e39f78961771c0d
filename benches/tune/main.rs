//! Tunes the engine on its own games, and the solver on seeded openings. The Makefile runs it.
//!
//! ```text
//! tune play GAMES EFFORT SEED SIDE     prints games of self-play
//! tune samples FOLDER FILE...          turns files of such games into the input of train.py
//! tune duel PAIRS EFFORT SIDE SIDE     a sequential test, which fails unless the first side wins
//! tune search PAIRS EFFORT SIDE        improves the parameters of the search
//! tune solver LINES STEPS              improves those of the solver, for short, long or many LINES
//! ```
//!
//! The effort of a move is a number of nodes, or a time such as `4ms`. A side is
//! `WEIGHTS[,name=value...]`. The variable `THREADS` limits the games that are played at once.
#![expect(clippy::cast_precision_loss, reason = "counts only become averages")]

mod games;
mod matches;
mod samples;
mod solver;

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use games::Side;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["play", count, effort, seed, side] => {
            games::print_self_play(count.parse()?, seed.parse()?, &Side::parse(side, effort)?);
        }
        ["samples", folder, files @ ..] => {
            let texts = files.iter().map(fs::read_to_string).collect::<Result<Vec<_>, _>>()?;
            samples::write(folder.as_ref(), &texts.concat())?;
        }
        ["duel", pairs, effort, first, second] => {
            let (first, second) = (Side::parse(first, effort)?, Side::parse(second, effort)?);
            if !matches::duel(pairs.parse()?, &first, &second) {
                return Ok(ExitCode::FAILURE);
            }
        }
        ["search", pairs, effort, side] => {
            matches::improve(pairs.parse()?, Side::parse(side, effort)?);
        }
        ["solver", "short", steps] => solver::improve(&solver::SHORT_LINES, steps.parse()?),
        ["solver", "long", steps] => solver::improve(&solver::LONG_LINES, steps.parse()?),
        ["solver", "many", steps] => solver::improve(&solver::MANY_LONG_LINES, steps.parse()?),
        _ => return Err("see the top of benches/tune/main.rs for the commands".into()),
    }
    Ok(ExitCode::SUCCESS)
}
