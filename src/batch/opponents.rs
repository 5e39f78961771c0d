//! The engine's levels as the opponents of many episodes at once.

use std::sync::LazyLock;
use std::time::Instant;

use super::boards::{Boards, Kind};
use super::episode::{Command, Episode, Playable, Transition, reply_is_due};
use super::general::View;
use crate::board::Board;
use crate::board::classic::Classic;
use crate::board::listing::Positions;
use crate::engine::{Level, Limits, Occasion, Player, Question, Rng};
use crate::rules::three_by_three::CELLS;
use crate::rules::{CellSet, Content, Game, Mark, Shape, cell_set};
use crate::runtime::{Monitor, Stopped, threads};
use crate::solver::tablebase::{Sides, Tablebase};

/// The best level has no clock here, so that a seed fixes its games.
const LIMITS: Limits = Limits::of(20_000);

/// About how many cells the levels that do not search look at in the time to start a thread.
const CELLS_A_PIECE: usize = 1 << 14;

/// About how many they look at in a twentieth of a second.
const QUICK_CELLS: usize = 1 << 20;

/// On up to this many cells, their moves cannot fail for want of memory.
const SMALL_CELLS: usize = 4000;

/// The move of `level` in a pending game. It takes one number from `rng`.
pub fn reply(
    level: Level,
    board: &Board,
    rng: &mut Rng,
    player: &mut Player,
    monitor: &mut Monitor,
) -> Result<usize, Stopped> {
    // The limits count from a monitor's start, so each move needs its own.
    let mut report = |count| monitor.add(count);
    let monitor = &mut Monitor::new(&mut report);
    let question = Question { board, limits: LIMITS, start: Instant::now() };
    player.play(level, Occasion::Episode, question, &mut rng.split(), monitor)
}

/// Whether a step of these games is so short that it need not be one that can be interrupted.
pub fn is_quick(level: Level, boards: &Boards) -> bool {
    match level {
        Level::Random => true,
        Level::Best => boards.shape() == Shape::CLASSIC,
        _ if boards.shape().cells() > SMALL_CELLS => false,
        _ => !level.searches() && boards.count() * boards.shape().cells() <= QUICK_CELLS,
    }
}

/// Advances each episode that has a command, on the batch itself, if that [`is_quick`].
///
/// The games are the same as with [`reply`].
#[inline]
#[expect(clippy::missing_panics_doc, reason = "`is_quick` rules that out")]
pub fn advance_in_place(
    level: Level,
    boards: &mut Boards,
    (episodes, agents): (&mut [Episode], &mut [i8]),
    command: impl Fn(usize, &Episode) -> Option<Command>,
    transitions: &mut [Transition],
) {
    let shape = boards.shape();
    let one_ply = |cells: &[Content], mover, rng: &mut Rng| {
        let cell = level.one_ply_move(shape, cells, mover, &mut rng.split());
        cell.ok().flatten().expect("the level does not search, and needs next to no memory")
    };
    // Each phase runs over all games, as a branch on how a game stands would be hard to predict.
    // It is a macro because a game is a reference in one store and a value in the other.
    macro_rules! advance_each {
        ($number:ident => $game:expr, $opponent:expr) => {{
            let (mut due, mut count) = (vec![0; episodes.len()], 0);
            let each = episodes.iter_mut().zip(&mut *agents).zip(&mut *transitions);
            for ($number, ((episode, sign), transition)) in each.enumerate() {
                let Some(command) = command($number, episode) else { continue };
                let (game, mut agent) = ($game, Mark::of_sign(*sign));
                let legal = episode.act(command, game, &mut agent);
                (*sign, transition.illegal, due[count]) = (agent.sign(), !legal, $number);
                count += usize::from(reply_is_due(game, agent, legal));
            }
            for &$number in &due[..count] {
                let game = $game;
                game.place($opponent(game, &mut episodes[$number].rng));
            }
            let each = episodes.iter_mut().zip(&*agents).zip(transitions);
            for ($number, ((episode, &sign), transition)) in each.enumerate() {
                if command($number, episode).is_some() {
                    *transition = episode.score($game, Mark::of_sign(sign), !transition.illegal);
                }
            }
        }};
    }
    match &mut boards.store {
        Kind::Packed(store) if matches!(level, Level::Random | Level::Best) => {
            let (best_cells, listed) = ((level == Level::Best).then(|| &*BEST_CELLS), &*LISTED);
            let games = store.games_mut();
            advance_each!(number => &mut games[number], |game: &Classic, rng: &mut Rng| {
                let [mover, opponent] = game.sides();
                let best = |table: &Vec<u16>| table[(mover << CELLS | opponent) as usize].into();
                let (count, cells) = &listed[best_cells.map_or(game.legal(), best) as usize];
                cells[rng.split().below(usize::from(*count))].into()
            });
        }
        Kind::Packed(store) => {
            advance_each!(number => &mut store.games_mut()[number], |game: &Classic, rng| {
                one_ply(&std::array::from_fn::<_, CELLS, _>(|cell| game.at(cell)), game.turn(), rng)
            });
        }
        Kind::General(store) => {
            advance_each!(number => &mut store.view(number), |game: &View, rng| {
                one_ply(game.cells, game.turn(), rng)
            });
        }
    }
}

/// A copy of one episode of a batch, which can advance while others use the batch.
#[expect(missing_docs, reason = "`Episode::advance` explains the fields")]
pub struct Job {
    /// Its place in the batch.
    pub number: usize,
    pub command: Command,
    pub episode: Episode,
    pub board: Board,
    pub agent: Mark,
    pub transition: Transition,
}

/// Advances each job, on all cores where that pays.
pub fn advance_jobs(
    level: Level,
    shape: Shape,
    jobs: &mut [Job],
    monitor: &mut Monitor,
) -> Result<(), Stopped> {
    let piece = if level.searches() { 1 } else { CELLS_A_PIECE.div_ceil(shape.cells()) };
    let threads = if jobs.len() <= piece { 1 } else { threads::count(None) };
    threads::for_each(jobs.chunks_mut(piece), threads, monitor, |player, jobs, monitor| {
        for Job { command, episode, board, agent, transition, .. } in jobs {
            // A batch keeps no history, and the search would be swayed by half of one.
            let opponent = |board: &Board, rng: &mut Rng| {
                let bare = level.searches().then(|| board.without_history());
                reply(level, bare.as_ref().unwrap_or(board), rng, player, monitor)
            };
            *transition = episode.advance(*command, (board, agent), opponent)?;
        }
        monitor.report()
    })
}

/// For each set of 3x3 cells, how many there are, and which.
// Like the next, it is filled with the GIL held, so no thread can fork meanwhile.
static LISTED: LazyLock<Vec<(u8, [u8; CELLS])>> = LazyLock::new(|| {
    let listed = |set: CellSet| {
        let mut cells = cell_set::cells(set);
        (set.count_ones() as u8, std::array::from_fn(|_| cells.next().unwrap_or_default() as u8))
    };
    (0..1 << CELLS).map(listed).collect()
});

/// The best cells of each 3x3 position, by the cells of the mover and then of the other side.
static BEST_CELLS: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let mut table = vec![0; 1 << (2 * CELLS)];
    for board in Positions::new(Shape::CLASSIC, false).filter(|board| !board.outcome().is_over()) {
        let sides = Sides::of(board.cells(), board.turn());
        table[(sides.mover << CELLS | sides.opponent) as usize] =
            Tablebase::classic().best_cells(sides) as u16;
    }
    table
});
