//! All that the binding takes from the Python package: the one way up. Each import waits for its
//! first use. These are classes that must be Python's own, and glue for other packages.

use pyo3::import_exception;
use pyo3::prelude::*;

use super::calls::{self, Arguments};

type Answer<'py> = PyResult<Bound<'py, PyAny>>;

import_exception!(tictactoe_rs._errors, IllegalMoveError);
import_exception!(tictactoe_rs._errors, InvalidPositionError);
import_exception!(tictactoe_rs._errors, ProofError);

/// A `Review`, which is a dataclass.
pub fn review<'py>(py: Python<'py>, fields: impl Arguments<'py>) -> Answer<'py> {
    calls::method(&calls::import(py, "tictactoe_rs._review")?, "from_fields", fields)
}

/// The result of `top_moves`, which is a subclass of `list`.
pub fn top_moves<'py>(py: Python<'py>, analyses: impl Arguments<'py>) -> Answer<'py> {
    calls::method(&calls::import(py, "tictactoe_rs._top_moves")?, "TopMoves", analyses)
}

/// The result of `to_svg`, which is a subclass of `str`.
pub fn svg<'py>(py: Python<'py>, text_and_html: impl Arguments<'py>) -> Answer<'py> {
    calls::method(&calls::import(py, "tictactoe_rs._svg")?, "with_html", text_and_html)
}

/// NumPy, or the error that says what it is `needed_by` and how to get it.
pub fn numpy<'py>(py: Python<'py>, needed_by: &str) -> Answer<'py> {
    let extras = calls::import(py, "tictactoe_rs._extras")?;
    calls::method(&extras, "require", ("numpy", needed_by, "tictactoe-rs[batch]"))
}

/// The module with the schemas of a `Board`, which imports pydantic.
pub fn pydantic(py: Python<'_>) -> Answer<'_> {
    calls::import(py, "tictactoe_rs._pydantic")
}
