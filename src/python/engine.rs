//! The `Engine` class.

use std::sync::Arc;
use std::time::Instant;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::analysis::PyAnalysis;
use super::board::{copy_of_given, pending_copy_of};
use super::convert::moves::Omitted;
use super::convert::options::{count, rng, search_threads};
use super::convert::package;
use super::convert::pickle::{first_field, versioned};
use super::convert::values::{is_bool, real, refusal};
use super::convert::waiting::Waiting;
use super::review;
use super::shared::{change, look};
use crate::engine::{Level, Limits, Occasion, Player, Question, Rng};
use crate::rules::Game;
use crate::runtime::threads::{ONE_THREAD, Threads};
use crate::runtime::{Monitor, Stopped, memory};

/// The pickle has the version, the level, `time`, `nodes`, the state of the generator, and `threads`.
/// Versions 1 and 2 lack the last.
const VERSION: i64 = 3;

type State<'py> = (i64, Level, Seconds, Option<Bound<'py, PyAny>>, u64);

/// A player for any board, which always answers: `engine(board)` gives a move.
///
/// `level` is 1 to 10, or "random", "easy", "medium" or "best". The best thinks for `time` seconds
/// or `nodes` positions, whichever ends first, and is perfect on up to 16 cells. The other levels
/// ignore both limits. `threads` is the most threads of a search, or None for one on each core.
/// `seed` fixes the choices of one thread, unless the clock cuts its search short.
///
/// >>> engine = Engine(time=0.1)
/// >>> engine(Board(15, k=5)) in Board(15, k=5).legal_moves()
/// True
/// >>> Engine("easy")(Board.from_position("XX./OO./..."))
/// (0, 2)
#[pyclass(name = "Engine", module = "tictactoe_rs")]
pub struct PyEngine {
    level: Level,
    limits: Limits,
    rng: Rng,
    /// `None` while it is lent out, or has nothing to remember.
    player: Option<Box<Player>>,
    /// Counts the calls of `_forget`.
    forgotten: u64,
}

#[pymethods]
impl PyEngine {
    #[new]
    #[pyo3(
        signature = (level=Level::Best, *, time=Seconds(1.0), nodes=None, seed=None, threads=Omitted(None)),
        text_signature = "(level='best', *, time=1.0, nodes=None, seed=None, threads=1)"
    )]
    fn new(
        level: Level,
        time: Seconds,
        nodes: Option<&Bound<'_, PyAny>>,
        seed: Option<&Bound<'_, PyAny>>,
        threads: Omitted<'_, '_>,
    ) -> PyResult<Self> {
        let limits = checked_limits(time, nodes, search_threads(threads)?)?;
        Ok(Self { level, limits, rng: rng(seed)?, player: None, forgotten: 0 })
    }

    /// The level that the engine plays at.
    #[getter]
    fn level(slf: &Bound<'_, Self>) -> Level {
        look(slf, |this| this.level)
    }

    /// The time limit of a search in seconds, or None.
    #[getter]
    fn time(slf: &Bound<'_, Self>) -> Option<f64> {
        Some(look(slf, |this| this.limits.time)).filter(|time| time.is_finite())
    }

    /// The limit on the number of positions in a search, or None.
    #[getter]
    fn nodes(slf: &Bound<'_, Self>) -> Option<u64> {
        look(slf, |this| this.limits.nodes)
    }

    /// How many threads a search may use, or None for one on each core.
    #[getter]
    fn threads(slf: &Bound<'_, Self>) -> Threads {
        look(slf, |this| this.limits.threads)
    }

    fn __call__(slf: &Bound<'_, Self>, board: &Bound<'_, PyAny>) -> PyResult<(usize, usize)> {
        let (start, board) = (Instant::now(), &pending_copy_of(board)?);
        let (level, limits, mut rng) =
            change(slf, |this| (this.level, this.limits, this.rng.split()));
        let cell = with_player(slf, Waiting::PATIENTLY, |player, monitor| {
            player.play(level, Occasion::Move, Question { board, limits, start }, &mut rng, monitor)
        })?;
        Ok(board.shape().size().row_col(cell))
    }

    /// The best level's move in `time` seconds, with tables of at most `table_bytes`.
    fn _move_within(
        slf: &Bound<'_, Self>,
        board: &Bound<'_, PyAny>,
        time: Seconds,
        table_bytes: Option<u64>,
    ) -> PyResult<(usize, usize)> {
        let (start, board) = (Instant::now(), &pending_copy_of(board)?);
        let limits = checked_limits(time, None, Self::threads(slf))?;
        let mut rng = change(slf, |this| this.rng.split());
        let cell = with_player(slf, Waiting::PATIENTLY, |player, monitor| {
            player.keep_within(table_bytes);
            let question = Question { board, limits, start };
            player.play(Level::Best, Occasion::Move, question, &mut rng, monitor)
        })?;
        Ok(board.shape().size().row_col(cell))
    }

    /// Search the board at full strength, whatever the level, and report on it.
    ///
    /// `time` and `nodes` replace the engine's own for this call. `progress` is as for `solve`.
    /// Analysing does not advance the engine's random number generator.
    ///
    /// >>> Engine().analyse(Board(4, k=3)).ends_within
    /// 5
    #[pyo3(
        signature = (board, *, time=Omitted(None), nodes=Omitted(None), progress=None),
        text_signature = "($self, board, *, time=..., nodes=..., progress=None)"
    )]
    fn analyse(
        slf: &Bound<'_, Self>,
        board: &Bound<'_, PyAny>,
        time: Omitted<'_, '_>,
        nodes: Omitted<'_, '_>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PyAnalysis> {
        let (start, board) = (Instant::now(), &Arc::new(pending_copy_of(board)?));
        let (limits, mut rng) = for_one_call(slf, time, nodes)?;
        with_player(slf, Waiting::new(None, progress)?, |player, monitor| {
            let analysis = player.analyse(Question { board, limits, start }, &mut rng, monitor)?;
            PyAnalysis::new(&analysis, board, monitor.done())
        })
    }

    /// An Analysis of each of the `n` best moves, best first, from one search. See `analyse`.
    ///
    /// The list prints as a table, and a notebook shows the moves on the board.
    ///
    /// >>> [(top.move, top.value) for top in Engine().top_moves(Board.from_moves([0, 4, 1]), 2)]
    /// [((0, 2), 0), ((...), -1)]
    #[pyo3(
        signature = (board, n=Omitted(None), *, time=Omitted(None), nodes=Omitted(None), progress=None),
        text_signature = "($self, board, n=3, *, time=..., nodes=..., progress=None)"
    )]
    fn top_moves<'py>(
        slf: &Bound<'py, Self>,
        board: &Bound<'_, PyAny>,
        n: Omitted<'_, '_>,
        time: Omitted<'_, '_>,
        nodes: Omitted<'_, '_>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (start, board) = (Instant::now(), &Arc::new(pending_copy_of(board)?));
        let n =
            n.0.map_or(Ok(3), |n| count(&n, "n", 1))?.min(board.shape().cells() as u64) as usize;
        let (limits, mut rng) = for_one_call(slf, time, nodes)?;
        let top: Vec<_> = with_player(slf, Waiting::new(None, progress)?, |player, monitor| {
            let top = player.top_moves(Question { board, limits, start }, n, &mut rng, monitor)?;
            memory::require(top.len() * size_of::<PyAnalysis>())?;
            top.into_iter().map(|each| PyAnalysis::new(&each, board, monitor.done())).collect()
        })?;
        package::top_moves(slf.py(), (top,))
    }

    /// A Review of each of `board.moves`, at full strength.
    ///
    /// The limits are for each move. `progress` is called with the number of moves reviewed since
    /// its last call.
    ///
    /// >>> [move.verdict for move in Engine().review(Board.from_moves("b2 b3 a1")).moves]
    /// ['good', 'blunder', 'good']
    #[pyo3(
        signature = (board, *, time=Omitted(None), nodes=Omitted(None), progress=None),
        text_signature = "($self, board, *, time=..., nodes=..., progress=None)"
    )]
    fn review<'py>(
        slf: &Bound<'py, Self>,
        board: &Bound<'_, PyAny>,
        time: Omitted<'_, '_>,
        nodes: Omitted<'_, '_>,
        progress: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (board, (limits, mut rng)) = (copy_of_given(board)?, for_one_call(slf, time, nodes)?);
        let moves = with_player(slf, Waiting::new(None, progress)?, |player, monitor| {
            player.review(&board, limits, &mut rng, monitor)
        })?;
        review::to_python(slf.py(), board, &moves)
    }

    /// Frees the tables, also those of a search that is running, once that ends.
    fn _forget(slf: &Bound<'_, Self>) {
        drop(change(slf, |this| {
            this.forgotten += 1;
            this.player.take()
        }));
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let shown = |name| slf.getattr(name)?.repr();
        let nodes = Self::nodes(slf).map(|nodes| format!(", nodes={nodes}")).unwrap_or_default();
        let threads = match Self::threads(slf) {
            ONE_THREAD => String::new(),
            _ => format!(", threads={}", shown("threads")?),
        };
        Ok(format!("Engine({}, time={}{nodes}{threads})", shown("level")?, shown("time")?))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (level, limits, Rng(rng)) = look(slf, |this| (this.level, this.limits, this.rng));
        let state = (VERSION, level, limits.time, limits.nodes, rng, limits.threads);
        (slf.get_type(), PyTuple::empty(slf.py()), state).into_pyobject(slf.py())
    }

    #[pyo3(signature = (state, /))]
    fn __setstate__(slf: &Bound<'_, Self>, state: &Bound<'_, PyAny>) -> PyResult<()> {
        let engine =
            versioned("Engine pickle", first_field(state)?.as_ref(), VERSION, |version| {
                let ((_, level, time, nodes, rng), threads): (State, Option<Bound<'_, PyAny>>) =
                    if version < VERSION {
                        (state.extract()?, None)
                    } else {
                        let (version, level, time, nodes, rng, threads) = state.extract()?;
                        ((version, level, time, nodes, rng), Some(threads))
                    };
                let threads = Omitted(threads.as_ref().map(Bound::as_borrowed));
                Ok(Self { rng: Rng(rng), ..Self::new(level, time, nodes.as_ref(), None, threads)? })
            })?;
        change(slf, |this| *this = engine);
        Ok(())
    }
}

fn checked_limits(
    Seconds(time): Seconds,
    nodes: Option<&Bound<'_, PyAny>>,
    threads: Threads,
) -> PyResult<Limits> {
    let nodes = nodes.map(|nodes| count(nodes, "nodes", 1)).transpose()?;
    if time.is_infinite() && nodes.is_none() {
        return Err(PyValueError::new_err("without a limit on time, an Engine needs nodes="));
    }
    Ok(Limits { time, nodes, threads })
}

/// The limits of a call that may name its own, and a generator that leaves the engine's as it is.
fn for_one_call(
    engine: &Bound<'_, PyEngine>,
    time: Omitted<'_, '_>,
    nodes: Omitted<'_, '_>,
) -> PyResult<(Limits, Rng)> {
    let given = |argument: Omitted<'_, '_>, name| match argument.0 {
        Some(value) if !value.is(engine.py().Ellipsis()) => {
            Ok(value.to_owned().unbind().into_bound(engine.py()))
        }
        _ => engine.getattr(name),
    };
    let (time, nodes) = (given(time, "time")?.extract()?, given(nodes, "nodes")?);
    let nodes = Some(&nodes).filter(|nodes| !nodes.is_none());
    let limits = checked_limits(time, nodes, PyEngine::threads(engine))?;
    Ok((limits, look(engine, |this| this.rng).split()))
}

/// Lends the engine's player to `work`. A thread that finds it lent out gets a new one, as
/// waiting would break its time limit.
fn with_player<T: Send>(
    engine: &Bound<'_, PyEngine>,
    waiting: Waiting,
    work: impl FnOnce(&mut Player, &mut Monitor) -> Result<T, Stopped> + Send,
) -> PyResult<T> {
    let (player, forgotten) = change(engine, |this| (this.player.take(), this.forgotten));
    let mut player = player.unwrap_or_default();
    let answer = waiting.run(engine.py(), |monitor| work(&mut player, monitor));
    change(engine, |this| this.player = (this.forgotten == forgotten).then_some(player));
    answer
}

/// The argument `time`. `None` is no limit.
struct Seconds(f64);

impl FromPyObject<'_, '_> for Seconds {
    type Error = PyErr;

    fn extract(time: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let seconds = if time.is_none() { Some(f64::INFINITY) } else { real(&time)? };
        match seconds {
            Some(seconds) if !is_bool(&time)? && seconds >= 0.0 => Ok(Self(seconds)),
            Some(_) if !is_bool(&time)? => {
                Err(refusal::<PyValueError>("time must be 0 or more seconds", &time))
            }
            _ => Err(refusal::<PyTypeError>("time must be a number of seconds", &time)),
        }
    }
}
