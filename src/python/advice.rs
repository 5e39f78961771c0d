//! The way to and from `_presentation/advice.py`, which puts advice into words and pictures.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::board::{PyBoard, RowCol, pairs, view};
use super::convert::{calls, labels};
use crate::board::Board;
use crate::format::picture::board::Picture;
use crate::rules::{Game, Move};

/// Calls the function of this `name` there.
pub fn present<'py>(
    py: Python<'py>,
    name: &str,
    arguments: impl calls::Arguments<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    calls::method(&calls::import(py, "tictactoe_rs._presentation.advice")?, name, arguments)
}

/// The position with a `line` of play numbered, labels, one move ringed, and a threat tinted.
#[pyfunction(name = "_advice_svg")]
#[pyo3(signature = (board, *, line=vec![], labels=None, ringed=None, threat=vec![]))]
pub fn advice_svg(
    board: &Bound<'_, PyBoard>,
    line: Vec<(i64, i64)>,
    labels: Option<&Bound<'_, PyAny>>,
    ringed: Option<RowCol>,
    threat: Vec<RowCol>,
) -> PyResult<String> {
    let mut board = view(board, Board::without_history);
    let size = board.shape().size();
    for (row, col) in line {
        board.play(Move::Pair(row, col)).map_err(|why| PyValueError::new_err(why.to_string()))?;
    }
    let cell = |(row, col)| row * size.cols() + col;
    let labels = labels.map_or(Ok(vec![]), |labels| labels::read(labels, size))?;
    let threat: Vec<_> = threat.into_iter().map(cell).collect();
    Ok(Picture::of_advice(&board, &labels, ringed.map(cell), &threat).to_string())
}

/// The marks that a move on this free cell builds on.
#[pyfunction(name = "_marks_behind")]
pub fn marks_behind(board: &Bound<'_, PyBoard>, row: i64, col: i64) -> Vec<RowCol> {
    view(board, |board| {
        let cell = Move::Pair(row, col).cell(board.shape().size());
        pairs(board.shape(), cell.into_iter().flat_map(|cell| board.marks_behind(cell)))
    })
}
