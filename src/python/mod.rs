//! The binding: it converts arguments, results and errors, and holds no rule.
//!
//! Doc comments on exported items are Python docstrings.
#![allow(clippy::doc_link_with_quotes, clippy::doc_markdown, clippy::needless_pass_by_value)]

mod analysis;
mod batch;
mod board;
mod board_batch;
mod convert;
mod engine;
mod episodes;
mod files;
mod judge;
mod lines;
mod listing;
mod pictures;
mod proof;
mod records;
mod review;
mod shared;
mod shortcuts;
mod solve;
mod solver;
mod stop;

/// The compiled part of tictactoe_rs. Import from the package, not from here.
#[pyo3::pymodule(gil_used = false)]
mod _core {
    #[pymodule_export]
    use super::{
        analysis::PyAnalysis,
        batch::{
            decode_cells, judge_array, judge_grids, judge_lists, position_grids, random_games,
            symmetries,
        },
        board::PyBoard,
        board_batch::PyBoards,
        convert::values::is_bool,
        engine::PyEngine,
        episodes::PyEpisodes,
        files::save_file,
        judge::tictactoe,
        listing::positions,
        pictures::{cell_in_words, figure, html_text, still},
        proof::{PyJournal, PyProof},
        records::{is_record, read_games},
        review::PyCommentary,
        solve::{best_move, move_values, moves_to_end, prove, solve},
        solver::PySolver,
        stop::PyStop,
    };

    #[pymodule_init]
    fn init(module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        super::convert::raw::learn_the_layout_of_ints(module.py())?;
        super::shortcuts::install(module)
    }

    #[pymodule_export]
    const _MAX_RECORD_BYTES: usize = crate::format::records::MAX_BYTES;

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
