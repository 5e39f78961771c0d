//! A review on its way to the Python class `Review`, and back for its words and pictures.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::board::{PyBoard, RowCol, copy_of};
use super::convert::package;
use crate::board::Board;
use crate::commentary::review::Commentary;
use crate::engine::review::{MoveReview, turning_point};
use crate::engine::verdict::{Reason, Verdict};
use crate::rules::{Game, Mark, Move, Size};

/// The fields of a Python `MoveReview`.
type Fields<Word> = (Mark, RowCol, RowCol, f64, f64, Word, Option<Word>, Vec<RowCol>, Vec<RowCol>);

/// A cell, what is written on it, and the side whose move that numbers.
type Sign = (usize, String, Option<Mark>);

/// The `Review` of a game.
pub fn to_python<'py>(
    py: Python<'py>,
    game: Board,
    moves: &[MoveReview],
) -> PyResult<Bound<'py, PyAny>> {
    let size = game.shape().size();
    let fields = |each: &MoveReview| -> Fields<&str> {
        let MoveReview { mark, cell, best, before, after, verdict, reason, .. } = *each;
        let [line, best_line] = [&each.line, &each.best_line]
            .map(|line| line.iter().map(|&cell| size.row_col(cell)).collect());
        let (cell, best) = (size.row_col(cell), size.row_col(best));
        (
            mark,
            cell,
            best,
            before,
            after,
            verdict.word(),
            reason.map(Reason::words),
            line,
            best_line,
        )
    };
    let turning_point = turning_point(&game, moves);
    let moves: Vec<_> = moves.iter().map(fields).collect();
    package::review(py, (PyBoard::from(game), moves, turning_point))
}

fn from_fields(fields: Fields<String>, size: Size) -> Option<MoveReview> {
    let (mark, played, best, before, after, verdict, reason, line, best_line) = fields;
    let cell = |(row, col): RowCol| Move::Pair(row as i64, col as i64).cell(size);
    Some(MoveReview {
        mark,
        cell: cell(played)?,
        best: cell(best)?,
        before,
        after,
        verdict: Verdict::ERRORS
            .into_iter()
            .find(|it| it.word() == verdict)
            .unwrap_or(Verdict::Good),
        reason: Reason::ALL.into_iter().find(|it| Some(it.words()) == reason.as_deref()),
        line: line.into_iter().map(cell).collect::<Option<_>>()?,
        best_line: best_line.into_iter().map(cell).collect::<Option<_>>()?,
    })
}

/// What there is to say of a `Review`. `at` is the index of one of its errors.
#[pyclass(name = "_Commentary", module = "tictactoe_rs._core", frozen)]
pub struct PyCommentary(Commentary);

#[pymethods]
impl PyCommentary {
    #[new]
    fn new(
        board: &Bound<'_, PyBoard>,
        moves: Vec<Fields<String>>,
        turning_point: Option<usize>,
    ) -> PyResult<Self> {
        let board = copy_of(board);
        let size = board.shape().size();
        let moves: Option<Vec<_>> = moves.into_iter().map(|it| from_fields(it, size)).collect();
        let moves = moves
            .filter(|moves| moves.iter().map(|each| each.cell).eq(board.history()))
            .ok_or_else(|| {
                PyValueError::new_err("the review's moves are not those of its board")
            })?;
        Ok(Self(Commentary { board, moves, turning_point }))
    }

    fn before(&self, at: usize) -> PyBoard {
        self.0.before(at).into()
    }

    fn errors(&self) -> Vec<usize> {
        self.0.errors()
    }

    fn summary(&self) -> String {
        self.0.summary()
    }

    fn errors_of(&self, mark: Mark) -> String {
        self.0.errors_of(mark)
    }

    fn rest(&self, shown: usize) -> Option<String> {
        self.0.rest(shown)
    }

    fn row(&self, at: usize) -> [String; 6] {
        self.0.row(at)
    }

    fn explanation(&self, at: usize) -> String {
        self.0.explanation(at)
    }

    fn key(&self, at: usize) -> String {
        self.0.key(at)
    }

    /// The signs, the shaded cells, and the side whose threat those are.
    fn diagram(&self, at: usize) -> (Vec<Sign>, Vec<usize>, Mark) {
        let diagram = self.0.diagram(at);
        let sign = |cell| diagram.sign(cell).map(|(text, side)| (cell, text, side));
        let signs = (0..self.0.board.shape().cells()).filter_map(sign).collect();
        (signs, diagram.shaded, diagram.side)
    }

    fn graph(&self) -> Option<String> {
        self.0.graph()
    }

    fn figure(&self, at: usize) -> String {
        self.0.figure(at).unwrap_or_default()
    }
}
