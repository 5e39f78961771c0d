//! Reading moves from Python values and playing them.

use std::fmt::Display;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::errors::{Place, Source, illegal_move, not_a_move};
use super::raw::plain_move;
use super::values::{integer, ordered, pair, shown};
use crate::rules::{Game, Move};

/// The move that `given` spells. `place` is where a `TypeError` says it was.
#[inline(always)]
pub fn read(given: &Bound<'_, PyAny>, place: impl Display) -> PyResult<Move> {
    match plain_move(given) {
        Some(asked) => Ok(asked),
        None => any_move(given)?.ok_or_else(|| not_a_move(given, place)),
    }
}

/// Plays `moves` on `game`: all of them if `strict`, else up to the one that ends it.
#[inline]
pub fn play_all(
    game: &mut impl Game,
    moves: &Bound<'_, PyAny>,
    strict: bool,
    source: Source,
) -> PyResult<()> {
    if let Ok(list) = moves.cast_exact::<PyList>() {
        return play_each(game, list.iter().map(Ok), strict, source);
    }
    let items = ordered(moves)?.ok_or_else(|| {
        let moves = shown(moves);
        let game =
            if let Source::Games(game) = source { format!("game {game}: ") } else { String::new() };
        PyTypeError::new_err(format!(
            "{game}moves must be an ordered iterable of moves, not {moves}"
        ))
    })?;
    play_each(game, items, strict, source)
}

#[inline]
fn play_each<'py>(
    game: &mut impl Game,
    moves: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
    strict: bool,
    source: Source,
) -> PyResult<()> {
    for (index, given) in moves.enumerate() {
        let (given, place) = (given?, Place { source, index });
        let asked = read(&given, place)?;
        match game.play(asked) {
            Ok(outcome) if outcome.is_over() && !strict => break,
            Ok(_) => {}
            Err(why) => return Err(illegal_move(&given, asked, why, game.shape().size(), place)),
        }
    }
    Ok(())
}

#[cold]
fn any_move(given: &Bound<'_, PyAny>) -> PyResult<Option<Move>> {
    if given.len().is_ok() {
        Ok(pair(given)?.map(|(row, col)| Move::Pair(row, col)))
    } else {
        Ok(integer(given)?.map(Move::Number))
    }
}
