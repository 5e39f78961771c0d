//! Reading moves from Python values and playing them.

use std::borrow::Cow;
use std::fmt::Display;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyList, PyString, PyTuple};

use super::errors::{FOR_A_POSITION, Origin, Source, illegal_move, not_a_move};
use super::raw::{plain_int, plain_move, plain_move_at};
use super::values::{
    Items, check_signals_at_times, integer, is_bytes, is_missing, length, ordered, pair, refusal,
};
use crate::batch::numbers::PADDING;
use crate::format::names;
use crate::rules::{Game, Illegal, Move, Outcome, Size};

/// The move that `given` spells. `origin` is where a `TypeError` says it was.
#[inline(always)]
pub fn read(given: &Bound<'_, PyAny>, origin: impl Display) -> PyResult<Move> {
    match plain_move(given.as_borrowed()) {
        Some(asked) => Ok(asked),
        None => any_move(given)?.ok_or_else(|| not_a_move(given, origin, "")),
    }
}

/// The same in a batch, where a table may hold whole floats, and NaN or NA for padding.
fn read_in_table(given: &Bound<'_, PyAny>, origin: Origin) -> PyResult<Move> {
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

/// The most moves that are played with no look for Ctrl-C.
const UNINTERRUPTED: usize = 1024;

/// Plays `moves` on `game`: all of them if `strict`, else up to the one that ends it.
#[inline(always)]
pub fn play_all(
    game: &mut impl Game,
    moves: &Bound<'_, PyAny>,
    strict: bool,
    source: Source,
) -> PyResult<Outcome> {
    let mut played = 0;
    if let Ok(list) = moves.cast_exact::<PyList>() {
        played = play_plain(game, list);
        if played == list.len() {
            return Ok(game.outcome());
        }
    }
    play_rest(game, moves, played, strict, source)
}

/// Plays the moves of a list for as long as they are plain and legal, and gives their number.
#[inline(always)]
pub fn play_plain(game: &mut impl Game, list: &Bound<'_, PyList>) -> usize {
    let mut played = 0;
    while played < UNINTERRUPTED
        && let Some(asked) = plain_move_at(list, played)
        && game.play(asked).is_ok()
    {
        played += 1;
    }
    played
}

/// Plays moves in any form, but for the first few of a list, which are `played` already.
#[inline(never)]
fn play_rest(
    game: &mut dyn Game,
    moves: &Bound<'_, PyAny>,
    played: usize,
    strict: bool,
    source: Source,
) -> PyResult<Outcome> {
    let (py, size) = (moves.py(), game.shape().size());
    let text = moves.cast::<PyString>().ok().map(|text| text.to_string_lossy());
    let items: &mut dyn Iterator<Item = _> = if let Some(text) = &text {
        &mut names::in_game(text).map(|name| Ok(PyString::new(py, name).into_any()))
    } else if let Ok(list) = moves.cast_exact::<PyList>() {
        &mut list.iter().skip(played).map(Ok)
    } else if let Ok(tuple) = moves.cast_exact::<PyTuple>() {
        &mut tuple.iter().map(Ok)
    } else {
        &mut items_of(moves, size, source)?
    };
    let mut outcome = game.outcome();
    for index in played.. {
        // What follows the end is not even read, unless the call is strict.
        let next = if outcome.is_over() && !strict { None } else { items.next() };
        let Some(given) = next.transpose()? else { break };
        check_signals_at_times(py, index)?;
        let origin = Origin { source, index };
        let asked = match (plain_move(given.as_borrowed()), source) {
            (Some(asked), _) => asked,
            (None, Source::Games(_)) => read_in_table(&given, origin)?,
            (None, _) => read_in_game(&given, origin)?,
        };
        outcome = game.play(asked).map_err(|why| illegal_move(&given, asked, why, size, origin))?;
    }
    Ok(outcome)
}

fn items_of<'py>(moves: &Bound<'py, PyAny>, size: Size, source: Source) -> PyResult<Items<'py>> {
    let prefix =
        || if let Source::Games(game) = source { format!("game {game}: ") } else { String::new() };
    if let Some(advice) = mistaken_for_moves(moves, size)? {
        return Err(PyTypeError::new_err(prefix() + advice));
    }
    ordered(moves)?.ok_or_else(|| {
        refusal::<PyTypeError>(prefix() + "moves must be an ordered iterable of moves", moves)
    })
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
    let is_board = kind.name()? == "Board" && kind.module()? == "tictactoe_rs";
    Ok(is_board.then_some(
        "a Board is no list of moves: its result is board.result, and its moves are board.moves",
    ))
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
    fn plain(&self) -> Option<Move> {
        match &self.col.0 {
            None => plain_move(self.first.as_borrowed()),
            Some(col) => Some(Move::Pair(plain_int(self.first.as_borrowed())?, plain_int(*col)?)),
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
