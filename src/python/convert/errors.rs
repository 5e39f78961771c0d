//! The exceptions, and the wording of a refused move.

use std::fmt;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::package::{IllegalMoveError, InvalidPositionError};
use super::values::shown;
use crate::batch::numbers::is_padding;
use crate::board::reach::Unreachable;
use crate::format::names;
use crate::rules::{Illegal, Move, Size};

/// The `InvalidPositionError` with this cause.
pub fn invalid_position(cause: impl fmt::Display) -> PyErr {
    InvalidPositionError::new_err(cause.to_string())
}

/// The one for a position that play cannot reach.
pub fn unreachable(py: Python<'_>, why: &Unreachable) -> PyErr {
    let (Unreachable::Always(flaw) | Unreachable::UnlessBegunBy(flaw, _)) = why;
    let error = invalid_position(why);
    error.value(py).setattr("_flaw", flaw.to_string()).err().unwrap_or(error)
}

/// The `InvalidPositionError` for one game of a batch.
pub fn bad_grid(py: Python<'_>, game: usize, cause: impl fmt::Display) -> PyErr {
    let error = invalid_position(format_args!("game {game}: {cause}"));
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
pub struct Origin {
    pub source: Source,
    pub index: usize,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.source {
            Source::Play | Source::Moves => write!(f, "moves[{}]", self.index),
            Source::Games(game) => write!(f, "game {game}, moves[{}]", self.index),
            Source::Step(game) => write!(f, "game {game}"),
        }
    }
}

/// The advice where a position was given for the moves of a game.
pub const FOR_A_POSITION: &str =
    "; if that is a position, use Board.from_position(position).result";

/// The `TypeError` for a value that is no move.
#[cold]
pub fn not_a_move(given: &Bound<'_, PyAny>, origin: impl fmt::Display, advice: &str) -> PyErr {
    let rule = "a move is a name, a cell number or a (row, col) pair of integers";
    let described = || {
        let cause = format!("{rule}, not {}", shown(given)?);
        let error = PyTypeError::new_err(format!("{origin}: {cause}{advice}"));
        explain(error.value(given.py()), origin, &cause).map(|()| error.clone_ref(given.py()))
    };
    described().unwrap_or_else(|interruption| interruption)
}

/// The `IllegalMoveError` for `asked`, which was read from `given`.
#[cold]
pub fn illegal_move(
    given: &Bound<'_, PyAny>,
    asked: Move,
    why: Illegal,
    size: Size,
    origin: Origin,
) -> PyErr {
    let reason = match why {
        Illegal::Occupied(_) => "occupied",
        Illegal::OffBoard(_) => "off_board",
        Illegal::GameOver(_) | Illegal::AfterPadding => "game_over",
    };
    let advice = match (why, origin.source) {
        (Illegal::GameOver(_), Source::Moves | Source::Games(_)) => {
            "; pass strict=False to ignore moves after the end"
        }
        (Illegal::OffBoard(_), Source::Moves) if is_padding(asked) => match asked {
            Move::Number(_) | Move::Named(..) | Move::Misspelt => {
                "; if that is padding, drop it first: [m for m in moves if m != -1]"
            }
            Move::Pair(..) => {
                "; if that is padding, drop it first: [m for m in moves if m[0] != -1]"
            }
        },
        (Illegal::OffBoard(_), Source::Moves) if origin.index == 0 && is_marks(given) => {
            FOR_A_POSITION
        }
        (Illegal::OffBoard(_), Source::Moves) if is_file_name(given) => {
            "; to read a file, use read_games(Path(name))"
        }
        _ => "",
    };
    let game = match origin.source {
        Source::Games(game) | Source::Step(game) => Some(game),
        Source::Play | Source::Moves => None,
    };
    let described = || {
        let cause = match (asked, why) {
            (Move::Named(..) | Move::Misspelt, Illegal::OffBoard(_)) => match names::range(size) {
                Ok(range) => format!(
                    "{} names no cell of the {size} board, which has {range}",
                    shown(given)?
                ),
                Err(too_wide) => format!("{too_wide}, so {} names none", shown(given)?),
            },
            _ => format!("cell {} {why}", cell_name(given, asked, size)?),
        };
        let error = IllegalMoveError::new_err(format!("{origin}: {cause}{advice}"));
        let value = error.value(given.py());
        explain(value, origin, &cause)?;
        value.setattr("reason", reason)?;
        value.setattr("move", given)?;
        value.setattr("index", origin.index)?;
        value.setattr("game", game)?;
        PyResult::Ok(error)
    };
    described().unwrap_or_else(|interruption| interruption)
}

/// Gives the error of a move the parts of its message, for those who word it in their own way.
fn explain(error: &Bound<'_, PyAny>, origin: impl fmt::Display, cause: &str) -> PyResult<()> {
    error.setattr("_fault", format!("{origin}: {cause}"))?;
    error.setattr("_cause", cause)
}

/// Whether this is text that has nothing but marks, blanks and what parts rows.
fn is_marks(given: &Bound<'_, PyAny>) -> bool {
    let is_mark = |c: char| "xXoO._-/|".contains(c) || c.is_whitespace();
    given.cast::<PyString>().is_ok_and(|text| text.to_string_lossy().chars().all(is_mark))
}

fn is_file_name(given: &Bound<'_, PyAny>) -> bool {
    let text = given.cast::<PyString>().map(|text| text.to_string_lossy().to_lowercase());
    text.is_ok_and(|text| matches!(text.rsplit_once('.'), Some((_, "sgf" | "psq"))))
}

fn cell_name(given: &Bound<'_, PyAny>, asked: Move, size: Size) -> PyResult<String> {
    Ok(match (asked, asked.cell(size)) {
        (Move::Named(..), Some(cell)) => names::name(size, cell).unwrap_or_default(),
        (_, Some(cell)) => format!("{:?}", size.row_col(cell)),
        // The largest number stands for any that is too large to keep.
        (Move::Number(i64::MAX) | Move::Pair(i64::MAX, _) | Move::Pair(_, i64::MAX), _) => {
            shown(given)?
        }
        (Move::Named(..) | Move::Misspelt, _) => shown(given)?,
        (Move::Number(number), _) => number.to_string(),
        (Move::Pair(row, col), _) => format!("({row}, {col})"),
    })
}
