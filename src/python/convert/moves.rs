//! Reading moves from Python values and playing them.

use std::borrow::Cow;
use std::fmt::Display;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyList, PyString, PyTuple};

use super::errors::{FOR_A_POSITION, Origin, Source, illegal_move, not_a_move};
use super::raw::{plain_move, plain_pair};
use super::values::{
    check_signals_at_times, integer, is_bytes, is_missing, length, ordered, pair, refusal,
};
use crate::batch::numbers::PADDING;
use crate::format::names;
use crate::rules::{Game, Illegal, Move, Outcome, Size};

/// The move that `given` spells. `origin` is where a `TypeError` says it was.
#[inline(always)]
pub fn read(given: &Bound<'_, PyAny>, origin: impl Display) -> PyResult<Move> {
    match plain_move(given) {
        Some(asked) => Ok(asked),
        None => any_move(given)?.ok_or_else(|| not_a_move(given, origin, "")),
    }
}

/// The same in a batch, where a table may hold whole floats, and NaN or NA for padding.
fn read_in_table(given: &Bound<'_, PyAny>, origin: Origin) -> PyResult<Move> {
    if let Some(asked) = plain_move(given) {
        return Ok(asked);
    }
    let is_na = !given.is_none() && is_missing(given)?;
    match given.cast::<PyFloat>().map(PyFloatMethods::value) {
        _ if is_na => Ok(Move::Number(PADDING.into())),
        Ok(number) if number.is_nan() => Ok(Move::Number(PADDING.into())),
        Ok(number) if number.fract() == 0.0 => Ok(Move::Number(number as i64)),
        _ => read(given, origin),
    }
}

/// The same in one game, where a first item such as a row shows that it is a position.
fn read_in_game(given: &Bound<'_, PyAny>, origin: Origin) -> PyResult<Move> {
    let Some(asked) = any_move(given)? else {
        let is_row = origin.index == 0 && (given.is_none() || length(given)?.is_some());
        return Err(not_a_move(given, origin, if is_row { FOR_A_POSITION } else { "" }));
    };
    Ok(asked)
}

/// Plays `moves` on `game`: all of them if `strict`, else up to the one that ends it.
#[inline]
pub fn play_all(
    game: &mut impl Game,
    moves: &Bound<'_, PyAny>,
    strict: bool,
    source: Source,
) -> PyResult<Outcome> {
    if let Ok(list) = moves.cast_exact::<PyList>() {
        return play_each(game, list.iter().map(Ok), strict, source);
    }
    play_any(game, moves, strict, source)
}

/// The same for anything but a list. It stands apart so that the loop over a list stays small.
#[inline(never)]
fn play_any(
    game: &mut impl Game,
    moves: &Bound<'_, PyAny>,
    strict: bool,
    source: Source,
) -> PyResult<Outcome> {
    if let Ok(text) = moves.cast::<PyString>() {
        let text = text.to_string_lossy();
        let names =
            names::in_game(&text).map(|name| Ok(PyString::new(moves.py(), name).into_any()));
        return play_each(game, names, strict, source);
    }
    let prefix =
        || if let Source::Games(game) = source { format!("game {game}: ") } else { String::new() };
    if let Some(advice) = mistaken_for_moves(moves, game.shape().size())? {
        return Err(PyTypeError::new_err(prefix() + advice));
    }
    let items = ordered(moves)?.ok_or_else(|| {
        refusal::<PyTypeError>(prefix() + "moves must be an ordered iterable of moves", moves)
    })?;
    play_each(game, items, strict, source)
}

/// What to do instead, if a value that could be iterated was not meant as a list of moves.
fn mistaken_for_moves(moves: &Bound<'_, PyAny>, size: Size) -> PyResult<Option<&'static str>> {
    if is_bytes(moves) {
        let bytes: Cow<[u8]> = moves.extract()?;
        let mut names = names::in_game(str::from_utf8(&bytes).unwrap_or_default()).peekable();
        let are_names =
            names.peek().is_some() && names.all(|name| names::parse(name).cell(size).is_some());
        return Ok(are_names.then_some(
            "these bytes could be names or cell numbers: pass moves.decode() for names, or \
             list(moves) for cell numbers",
        ));
    }
    let kind = moves.get_type();
    let is_board = !moves.is_instance_of::<PyTuple>()
        && kind.name()? == "Board"
        && kind.module()? == "tictactoe_rs";
    Ok(is_board.then_some(
        "a Board is no list of moves: its result is board.result, and its moves are board.moves",
    ))
}

#[inline]
fn play_each<'py>(
    game: &mut impl Game,
    moves: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
    strict: bool,
    source: Source,
) -> PyResult<Outcome> {
    game.replay(moves.enumerate(), strict, |game, (index, given)| {
        let (given, origin) = (given?, Origin { source, index });
        check_signals_at_times(given.py(), index)?;
        if let Some(Ok(outcome)) = plain_move(&given).map(|asked| game.play(asked)) {
            return Ok(outcome);
        }
        let asked = match source {
            Source::Games(_) => read_in_table(&given, origin)?,
            _ => read_in_game(&given, origin)?,
        };
        game.play(asked)
            .map_err(|why| illegal_move(&given, asked, why, game.shape().size(), origin))
    })
}

#[cold]
fn any_move(given: &Bound<'_, PyAny>) -> PyResult<Option<Move>> {
    if let Ok(name) = given.cast::<PyString>() {
        Ok(Some(names::parse(&name.to_string_lossy())))
    } else if length(given)?.is_some() {
        Ok(pair(given)?.map(|(row, col)| Move::Pair(row, col)))
    } else {
        Ok(integer(given)?.map(Move::Number))
    }
}

/// A move as the arguments of a method: one value, or a row and a column.
pub struct Arguments<'a, 'py> {
    pub first: &'a Bound<'py, PyAny>,
    pub col: Omitted<'a, 'py>,
}

impl<'py> Arguments<'_, 'py> {
    /// The move, if it is in one of the plainest forms.
    #[inline(always)]
    pub fn plain(&self) -> Option<Move> {
        match &self.col.0 {
            None => plain_move(self.first),
            Some(col) => plain_pair(self.first, col),
        }
    }

    /// The move. `method` is what a `TypeError` says was called.
    pub fn read(&self, method: &str) -> PyResult<Move> {
        self.plain().map_or_else(|| read(&self.whole()?, method), Ok)
    }

    /// The error for this move on a board of `size` that has had `index` moves.
    #[cold]
    pub fn refused(&self, asked: Move, why: Illegal, (size, index): (Size, usize)) -> PyErr {
        match self.whole() {
            Ok(given) => {
                illegal_move(&given, asked, why, size, Origin { source: Source::Play, index })
            }
            Err(error) => error,
        }
    }

    fn whole(&self) -> PyResult<Bound<'py, PyAny>> {
        match &self.col.0 {
            Some(col) => PyTuple::new(self.first.py(), [self.first, col]).map(Bound::into_any),
            None => Ok(self.first.clone()),
        }
    }
}

/// An argument that may be left out. Unlike an `Option`, it takes `None` as a value.
pub struct Omitted<'a, 'py>(pub Option<Borrowed<'a, 'py, PyAny>>);

impl<'a, 'py> FromPyObject<'a, 'py> for Omitted<'a, 'py> {
    type Error = PyErr;

    fn extract(value: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(Some(value)))
    }
}
