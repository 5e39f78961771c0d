//! The private class that plays the episodes of the Gymnasium environments.
//!
//! The games and the agent's marks are public attributes of an environment, so each call gets them.

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArray2, PyReadwriteArray4};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::board::{PyBoard, copy_of, view};
use super::board_batch::{PyBoards, boards_of};
use super::convert::options::rng;
use super::convert::waiting::Waiting;
use super::shared::{change, change_both, look};
use crate::batch::episode::{Command, Episode, Transition};
use crate::batch::opponents::{self, Job};
use crate::board::Board;
use crate::engine::{Level, Player, Rng};
use crate::rules::{Game, Mark, Shape};

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The opponent, the `BoardBatch` and the agent's marks of a vector environment.
type Games<'py> = (Level, Bound<'py, PyAny>, PyReadwriteArray1<'py, i8>);

#[pyclass(name = "_Episodes", module = "tictactoe_rs._core")]
pub struct PyEpisodes {
    shape: Shape,
    side: Option<Mark>,
    episodes: Vec<Episode>,
}

#[pymethods]
impl PyEpisodes {
    /// `states` has the state of each episode's generator, and whether the episode is running.
    #[new]
    fn new(empty: &Bound<'_, PyBoard>, side: Option<Mark>, states: Vec<(u64, bool)>) -> Self {
        let episode = |(state, running)| Episode { rng: Rng(state), running };
        let episodes = states.into_iter().map(episode).collect();
        Self { shape: view(empty, Board::shape), side, episodes }
    }

    fn states(slf: &Bound<'_, Self>) -> Vec<(u64, bool)> {
        look(slf, |this| this.episodes.iter().map(|each| (each.rng.0, each.running)).collect())
    }

    fn all_running(slf: &Bound<'_, Self>) -> bool {
        look(slf, |this| this.episodes.iter().all(|episode| episode.running))
    }

    /// Seeds each episode whose seed is not None. A bad seed changes none.
    fn seed(slf: &Bound<'_, Self>, seeds: Vec<Option<Bound<'_, PyAny>>>) -> PyResult<()> {
        let seeded = |seed: &Option<_>| seed.as_ref().map(|seed| rng(Some(seed))).transpose();
        let rngs = seeds.iter().map(seeded).collect::<PyResult<Vec<_>>>()?;
        change(slf, |this| {
            for (episode, rng) in this.episodes.iter_mut().zip(rngs) {
                episode.rng = rng.unwrap_or(episode.rng);
            }
        });
        Ok(())
    }

    /// Steps the only episode by `action`, or resets it without one. Gives the new board, the
    /// agent's mark, the reward, and whether the episode has ended and the move was illegal.
    fn advance(
        slf: &Bound<'_, Self>,
        opponent: &Bound<'_, PyAny>,
        board: &Bound<'_, PyBoard>,
        mut agent: Mark,
        action: Option<usize>,
    ) -> PyResult<(PyBoard, Mark, f64, bool, bool)> {
        let (side, mut episode) = look(slf, |this| (this.side, this.episodes[0]));
        let (command, mut board) =
            (action.map_or(Command::Reset(side), Command::Step), copy_of(board));
        let reply = |board: &Board, rng: &mut Rng| {
            if opponent.is_callable() {
                return PyBoard::cell_chosen_by(opponent, board);
            }
            let level = opponent.extract()?;
            Waiting::PATIENTLY.run(slf.py(), |monitor| {
                opponents::reply(level, board, rng, &mut Player::default(), monitor)
            })
        };
        let Transition { reward, ended, illegal } =
            episode.advance(command, (&mut board, &mut agent), reply)?;
        change(slf, |this| this.episodes[0] = episode);
        Ok((PyBoard::from(board), agent, reward.into(), ended, illegal))
    }

    /// Resets the `chosen` episodes of a `BoardBatch`.
    fn reset(
        slf: &Bound<'_, Self>,
        games: Games<'_>,
        chosen: PyReadonlyArray1<'_, bool>,
    ) -> PyResult<()> {
        let (level, batch, mut agents) = games;
        let (reset, chosen) = (Command::Reset(look(slf, |this| this.side)), chosen.as_slice()?);
        let command = |number: usize, _: &Episode| chosen[number].then_some(reset);
        advance_all(slf, level, &boards_of(&batch)?, agents.as_slice_mut()?, command).map(drop)
    }

    /// Steps the running episodes of a `BoardBatch`, and resets the others. Writes the new
    /// observations and masks. Gives the rewards, which episodes have ended, and which of those by
    /// an illegal move.
    fn step<'py>(
        slf: &Bound<'py, Self>,
        games: Games<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        mut planes: PyReadwriteArray4<'py, i8>,
        mut masks: PyReadwriteArray2<'py, i8>,
    ) -> PyResult<(Array<'py, f64>, Array<'py, bool>, Array<'py, bool>)> {
        let (level, batch, mut agents) = games;
        Self::check(slf, actions.clone())?;
        let (reset, actions) = (Command::Reset(look(slf, |this| this.side)), actions.as_slice()?);
        let command = |number: usize, episode: &Episode| {
            Some(if episode.running { Command::Step(actions[number] as usize) } else { reset })
        };
        let (boards, agents) = (boards_of(&batch)?, agents.as_slice_mut()?);
        let all = advance_all(slf, level, &boards, agents, command)?;
        let (planes, masks) = (planes.as_slice_mut()?, masks.as_slice_mut()?);
        look(&boards, |PyBoards(boards)| {
            boards.observe(Some(agents), bytemuck::cast_slice_mut(planes));
            boards.legal_mask(bytemuck::cast_slice_mut(masks));
        });
        let (py, all) = (slf.py(), all.iter());
        Ok((
            PyArray1::from_iter(py, all.clone().map(|transition| transition.reward.into())),
            PyArray1::from_iter(py, all.clone().map(|transition| transition.ended)),
            PyArray1::from_iter(py, all.map(|transition| transition.illegal)),
        ))
    }

    /// Refuses an action that is no cell.
    fn check(slf: &Bound<'_, Self>, actions: PyReadonlyArray1<'_, i64>) -> PyResult<()> {
        let (last, actions) =
            (look(slf, |this| this.shape.cells()) as i64 - 1, actions.as_slice()?);
        // One of these is negative just if the action is out of range, so one OR sees them all.
        let margins = |&action: &i64| action | last.wrapping_sub(action);
        if actions.iter().fold(0, |all, action| all | margins(action)) >= 0 {
            return Ok(());
        }
        let game = actions.iter().take_while(|action| margins(action) >= 0).count();
        Err(PyValueError::new_err(format!(
            "action {game} must be 0 to {last}, not {}",
            actions[game]
        )))
    }
}

/// Advances each episode that has a command. If that is interrupted, none has changed.
#[inline]
fn advance_all(
    episodes: &Bound<'_, PyEpisodes>,
    level: Level,
    boards: &Bound<'_, PyBoards>,
    agents: &mut [i8],
    command: impl Fn(usize, &Episode) -> Option<Command>,
) -> PyResult<Vec<Transition>> {
    let mut transitions = vec![Transition::default(); agents.len()];
    let left_to_do =
        change_both(episodes, boards, |PyEpisodes { shape, episodes, .. }, PyBoards(boards)| {
            let kind = (boards.shape(), boards.first(), boards.count(), agents.len());
            if kind != (*shape, Mark::X, episodes.len(), episodes.len()) {
                return Err(PyValueError::new_err(
                    "boards and marks no longer fit the environment",
                ));
            }
            if opponents::is_quick(level, boards) {
                let games = (&mut episodes[..], &mut *agents);
                opponents::advance_in_place(level, boards, games, &command, &mut transitions);
                return Ok(None);
            }
            let job = |(number, &episode)| {
                let (command, board) = (command(number, &episode)?, boards.board(number));
                let (agent, transition) = (Mark::of_sign(agents[number]), Transition::default());
                Some(Job { number, command, episode, board, agent, transition })
            };
            Ok(Some((*shape, episodes.iter().enumerate().filter_map(job).collect::<Vec<_>>())))
        })?;
    let Some((shape, mut jobs)) = left_to_do else { return Ok(transitions) };
    Waiting::PATIENTLY
        .run(episodes.py(), |monitor| opponents::advance_jobs(level, shape, &mut jobs, monitor))?;
    change_both(episodes, boards, |PyEpisodes { episodes, .. }, PyBoards(boards)| {
        for Job { number, episode, board, agent, transition, .. } in jobs {
            (episodes[number], agents[number]) = (episode, agent.sign());
            boards.set(number, &board);
            transitions[number] = transition;
        }
    });
    Ok(transitions)
}
