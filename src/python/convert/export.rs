//! A board as other Python values: its `repr`, its key and its arrays.

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyInt};
use pyo3::{IntoPyObjectExt, intern};

use super::calls;
use super::options::THREE;
use crate::board::key::{self, MAX_KEY_CELLS};
use crate::board::{Board, planes};
use crate::format::text::{self, RowEnd};
use crate::rules::{Content, Game, Mark, Shape};

/// The key of more cells than this is put together from halves.
const MOST_CELLS_AT_ONCE: usize = 4096;

/// The shortest call that makes an equal board.
pub fn repr(board: &Board) -> String {
    let size = board.shape().size();
    if board.is_blank() {
        return call("Board", None, size != THREE, board);
    }
    let position = format!("'{}'", text::write(board.cells(), size, RowEnd::Slash));
    // A single row or column would be taken for the cells of a square.
    let needs_size = size.rows().min(size.cols()) == 1 && size.cells() > 1;
    call("Board.from_position", Some(position), needs_size, board)
}

/// An expression that makes an equal board with the same history.
pub fn repr_with_history(board: &Board) -> String {
    let (size, mut start) = (board.shape().size(), board.clone());
    start.restart();
    let moves: Vec<_> = board.history().map(|cell| size.row_col(cell)).collect();
    if start.is_blank() && !moves.is_empty() {
        return call("Board.from_moves", Some(format!("{moves:?}")), size != THREE, board);
    }
    moves.iter().fold(repr(&start), |text, (row, col)| text + &format!(".after({row}, {col})"))
}

fn call(name: &str, content: Option<String>, needs_size: bool, board: &Board) -> String {
    let (shape, size) = (board.shape(), board.shape().size());
    let (rows, cols) = (size.rows(), size.cols());
    let arguments = [
        content,
        needs_size
            .then(|| if rows == cols { format!("{rows}") } else { format!("({rows}, {cols})") }),
        (Some(shape) != Shape::with_default_k(size)).then(|| format!("k={}", shape.k())),
        (board.first() == Mark::O).then(|| "first='O'".to_owned()),
    ];
    format!("{name}({})", arguments.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

/// The key of any number of cells. Halving keeps a large board from taking quadratic time.
pub fn key<'py>(py: Python<'py>, cells: &[Content]) -> PyResult<Bound<'py, PyAny>> {
    if cells.len() <= MAX_KEY_CELLS {
        return key::key(cells.iter().copied()).into_bound_py_any(py);
    }
    if cells.len() <= MOST_CELLS_AT_ONCE {
        let arguments = (PyBytes::new(py, &key::key_bytes(cells)), intern!(py, "little"));
        return py.get_type::<PyInt>().call_method1(intern!(py, "from_bytes"), arguments);
    }
    let (low, high) = cells.split_at(cells.len() / 2);
    let scale = 3.into_bound_py_any(py)?.pow(low.len(), py.None())?;
    key(py, high)?.mul(scale)?.add(key(py, low)?)
}

/// The answer to NumPy's `__array__` protocol.
pub fn array<'py>(
    py: Python<'py>,
    board: &Board,
    dtype: Option<&Bound<'py, PyAny>>,
    copy: Option<bool>,
) -> PyResult<Bound<'py, PyAny>> {
    if copy == Some(false) {
        return Err(PyValueError::new_err("a Board cannot become an array without a copy"));
    }
    let (numpy, size) = (numpy(py, "np.asarray(board)")?, board.shape().size());
    let signs =
        PyArray1::from_iter(py, board.cells().iter().map(|cell| cell.map_or(0, Mark::sign)));
    calls::method(numpy, "asarray", (signs.reshape([size.rows(), size.cols()])?, dtype))
}

/// The two planes of a board, the marks of `viewer` first.
pub fn observation<'py>(
    py: Python<'py>,
    board: &Board,
    viewer: Mark,
) -> PyResult<Bound<'py, PyArray3<i8>>> {
    numpy(py, "Board.observation")?;
    let size = board.shape().size();
    let array = PyArray3::zeros(py, [size.rows(), size.cols(), 2], false);
    let mut written = array.readwrite();
    planes::observe(board.cells(), viewer, bytemuck::cast_slice_mut(written.as_slice_mut()?));
    Ok(array)
}

/// Whether each cell may be played.
pub fn legal_mask<'py>(py: Python<'py>, board: &Board) -> PyResult<Bound<'py, PyArray1<bool>>> {
    numpy(py, "Board.legal_mask")?;
    let mut flags = vec![0; board.cells().len()];
    planes::legal_mask(board.cells(), board.outcome(), &mut flags);
    Ok(PyArray1::from_iter(py, flags.into_iter().map(|flag| flag != 0)))
}

/// NumPy, or the error that says how to get it. rust-numpy would panic without it.
fn numpy<'py>(py: Python<'py>, needed_by: &str) -> PyResult<&'py Bound<'py, PyAny>> {
    static NUMPY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let import = || super::package::numpy(py, needed_by).map(Bound::unbind);
    Ok(NUMPY.get_or_try_init(py, import)?.bind(py))
}
