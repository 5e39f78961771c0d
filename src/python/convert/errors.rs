//! The exceptions, and the wording of a refused move.

use std::fmt;

use pyo3::create_exception;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use super::values::shown;
use crate::rules::{Illegal, Move, Outcome, Size};

create_exception!(
    tictactoe_rs,
    IllegalMoveError,
    PyValueError,
    "A move that the rules refuse.\n\n\
     `reason` is \"occupied\", \"off_board\" or \"game_over\", `move` is the move as it was\n\
     given, and `index` is its place in the game's moves, from 0. In a batch, `game` is the\n\
     number of the game; otherwise it is None."
);

create_exception!(
    tictactoe_rs,
    InvalidPositionError,
    PyValueError,
    "A position that cannot be read, or that no game can reach.\n\n\
     In a batch, `game` is the number of the position; otherwise it is None."
);

/// The `InvalidPositionError` with this cause.
pub fn invalid_position(cause: impl fmt::Display) -> PyErr {
    InvalidPositionError::new_err(cause.to_string())
}

/// `error`, marked with the number of its game in a batch.
pub fn in_game(py: Python<'_>, error: PyErr, game: usize) -> PyErr {
    error.value(py).setattr("game", game).err().unwrap_or(error)
}

/// What a move came from.
#[derive(Clone, Copy)]
pub enum Source {
    /// `Board.play`.
    Play,
    /// The `moves` of one game.
    Moves,
    /// This game of a batch's `games`.
    Games(usize),
    /// The entry for this game in the `moves` of a step.
    Step(usize),
}

/// Where a move was found, and its place in its game's moves.
#[derive(Clone, Copy)]
pub struct Place {
    pub source: Source,
    pub index: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.source {
            Source::Play | Source::Moves => write!(f, "moves[{}]", self.index),
            Source::Games(game) => write!(f, "game {game}, moves[{}]", self.index),
            Source::Step(game) => write!(f, "game {game}"),
        }
    }
}

/// The `TypeError` for a value that is no move.
#[cold]
pub fn not_a_move(given: &Bound<'_, PyAny>, place: impl fmt::Display) -> PyErr {
    PyTypeError::new_err(format!(
        "{place}: a move is a cell number or a (row, col) pair of integers, not {}",
        shown(given)
    ))
}

/// The `IllegalMoveError` for `asked`, which was read from `given`.
#[cold]
pub fn illegal_move(
    given: &Bound<'_, PyAny>,
    asked: Move,
    illegal: Illegal,
    size: Size,
    place: Place,
) -> PyErr {
    let cell = cell_name(given, asked, size);
    let (reason, cause) = match illegal {
        Illegal::Occupied(mark) => ("occupied", format!("{cell} is already taken by {mark}")),
        Illegal::OffBoard => ("off_board", format!("{cell} is off the {size} board")),
        Illegal::GameOver(Outcome::Pending) => {
            ("game_over", format!("{cell} comes after the padding that ends the game"))
        }
        Illegal::GameOver(outcome) => {
            let ending = match outcome {
                Outcome::A => "A won",
                Outcome::B => "B won",
                _ => "drawn",
            };
            let advice = match place.source {
                Source::Play | Source::Step(_) => "",
                Source::Moves | Source::Games(_) => {
                    "; pass strict=False to ignore moves after the end"
                }
            };
            ("game_over", format!("{cell} comes after the game is over ({ending}){advice}"))
        }
    };
    let error = IllegalMoveError::new_err(format!("{place}: {cause}"));
    let describe = |value: &Bound<'_, PyAny>| {
        value.setattr("reason", reason)?;
        value.setattr("move", given)?;
        value.setattr("index", place.index)
    };
    let error = describe(error.value(given.py())).err().unwrap_or(error);
    match place.source {
        Source::Games(game) | Source::Step(game) => in_game(given.py(), error, game),
        Source::Play | Source::Moves => error,
    }
}

fn cell_name(given: &Bound<'_, PyAny>, asked: Move, size: Size) -> String {
    match (asked, asked.cell(size)) {
        (_, Some(cell)) => format!("cell {:?}", size.row_col(cell)),
        // These stand for numbers too large to keep.
        (Move::Number(i64::MAX) | Move::Pair(i64::MAX, _) | Move::Pair(_, i64::MAX), _) => {
            format!("cell {}", shown(given))
        }
        (Move::Number(number), _) => format!("cell {number}"),
        (Move::Pair(row, col), _) => format!("cell ({row}, {col})"),
    }
}
