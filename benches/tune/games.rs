//! Games of the engine against itself.

use std::error::Error;
use std::num::ParseIntError;
use std::time::{Duration, Instant};
use std::{env, fs};

use tictactoe_rs::board::Board;
use tictactoe_rs::engine::eval::network::Network;
use tictactoe_rs::engine::eval::weights::Weights;
use tictactoe_rs::engine::score::{self, Score};
use tictactoe_rs::engine::search::tuning::Tuning;
use tictactoe_rs::engine::{Analysis, Level, Request, Rng, Searcher};
use tictactoe_rs::rules::{Game, Mark, Move, Shape, Size};
use tictactoe_rs::runtime::{Budget, Monitor, UNLIMITED, threads};

/// A game of self-play ends here at the latest, as the rest would mostly be a slow draw.
const LONGEST_GAME: usize = 80;

/// The share of the moves of self-play that no search chooses. A search meets mostly positions
/// that follow a poor move, so the network must know those too.
const EXPLORATION: f32 = 0.04;

/// How long a move may take.
#[derive(Clone, Copy)]
pub enum Effort {
    Nodes(u64),
    Milliseconds(u64),
}

impl Effort {
    /// Reads `3000` or `3ms`.
    fn parse(text: &str) -> Result<Self, ParseIntError> {
        match text.strip_suffix("ms") {
            Some(time) => time.parse().map(Self::Milliseconds),
            None => text.parse().map(Self::Nodes),
        }
    }

    /// About how many nodes it comes to, and the budget of a move that begins now.
    fn begin(self) -> (u64, Budget) {
        match self {
            Self::Nodes(nodes) => (nodes, Budget::of(nodes)),
            Self::Milliseconds(time) => {
                let deadline = Some(Instant::now() + Duration::from_millis(time));
                (2000 * time, Budget { deadline, count: UNLIMITED })
            }
        }
    }
}

/// One way to play.
#[derive(Clone, Copy)]
pub struct Side {
    pub network: &'static Network,
    pub tuning: Tuning,
    pub effort: Effort,
    pub threads: usize,
}

impl Side {
    /// Reads `WEIGHTS[,name=value...]`. `effort` and `threads` are among the names.
    pub fn parse(text: &str, effort: &str) -> Result<Self, Box<dyn Error>> {
        let mut parts = text.split(',');
        let file = fs::read(parts.next().unwrap_or_default())?;
        let network =
            Network::new(Weights::read(&file).ok_or("the weights are of another layout")?);
        let mut side = Self {
            network: Box::leak(network.into()),
            tuning: Tuning::TUNED,
            effort: Effort::parse(effort)?,
            threads: 1,
        };
        for (name, value) in parts.filter_map(|part| part.split_once('=')) {
            match side.tuning.named().into_iter().find(|(known, _)| *known == name) {
                Some((_, parameter)) => *parameter = value.parse()?,
                None if name == "effort" => side.effort = Effort::parse(value)?,
                None if name == "threads" => side.threads = value.parse()?,
                None => return Err(format!("no parameter is called {name}").into()),
            }
        }
        Ok(side)
    }

    /// A player for one game.
    pub fn player(self) -> impl FnMut(&Board, &mut Rng) -> Analysis {
        let (mut searcher, Self { network: evaluator, tuning, effort, threads }) =
            (Searcher::default(), self);
        move |board, rng| {
            let (fallback, (expected, budget)) =
                (one_ply(Level::Medium, board, rng), effort.begin());
            let request = Request { board, evaluator, tuning, expected, budget, threads };
            Monitor::never_stopping(|monitor| {
                searcher.analyse(&request, fallback, true, rng, monitor)
            })
            .expect("nothing stops it")
        }
    }
}

pub fn one_ply(level: Level, board: &Board, rng: &mut Rng) -> usize {
    let cell = level.one_ply_move(board.shape(), board.cells(), board.turn(), rng);
    cell.ok().flatten().expect("the board is small, and the level does not search")
}

/// Mostly five in a row on 15x15. Small boards teach play near the edge, and k=6 its patterns.
pub fn any_shape(rng: &mut Rng) -> Shape {
    let (side, k) = match rng.below(40) {
        0..=4 => (9, 5),
        5 => (12, 5),
        6 | 7 => (19, 6),
        8..=13 => (20, 5),
        _ => (15, 5),
    };
    square(side, k)
}

pub fn square(side: usize, k: usize) -> Shape {
    Size::new(side, side).and_then(|size| Shape::new(size, k)).expect("it is a shape")
}

/// A few marks around a random cell, after which `judge` finds neither side `lead` ahead.
pub fn opening(shape: Shape, judge: &Side, lead: f32, rng: &mut Rng) -> Board {
    loop {
        let (mut board, marks) = (Board::new(shape, Mark::X), 2 + rng.below(7));
        let (row, col) = shape.size().row_col(rng.below(shape.cells()));
        while board.marks() < marks {
            let mut near = |middle| (middle + rng.below(7)) as i64 - 3;
            _ = board.play(Move::Pair(near(row), near(col)));
        }
        let mut judge = Side { effort: Effort::Nodes(2000), threads: 1, ..*judge }.player();
        if judge(&board, rng).score.abs() <= score::from_odds(lead) {
            return board;
        }
    }
}

/// Plays until a win is proven or the board has `marks` marks, and gives 1, 0 or -1 for X.
pub fn finish(board: &mut Board, marks: usize, mut next: impl FnMut(&Board) -> Analysis) -> Score {
    while !board.outcome().is_over() && board.marks() < marks {
        let analysis = next(board);
        if let Some(value) = analysis.value {
            return (value * board.turn().sign()).into();
        }
        board.place(analysis.cell());
    }
    board.winner().map_or(0, Mark::sign).into()
}

/// Runs `job` with each number below `count`, on all cores or on `THREADS` of them.
pub fn in_parallel(count: u64, job: impl Fn(u64) + Sync) {
    let threads = threads::count(env::var("THREADS").ok().and_then(|n| n.parse().ok()));
    Monitor::never_stopping(|monitor| {
        threads::for_each(0..count as usize, threads, monitor, |(), number, _| {
            job(number as u64);
            Ok(())
        })
    })
    .expect("nothing stops it");
}

/// Prints a line for each game: the side of the board, `k`, the result for X, and the moves.
/// A move is its cell, and if the engine chose it, a colon and the score.
pub fn print_self_play(count: u64, seed: u64, side: &Side) {
    in_parallel(count, |number| {
        let mut rng = Rng(seed << 32 | number).split();
        let shape = any_shape(&mut rng);
        let mut board = opening(shape, side, 2.0, &mut rng);
        let mut moves: Vec<_> = board.history().map(|cell| cell.to_string()).collect();
        let mut player = side.player();
        let result = finish(&mut board, LONGEST_GAME, |board| {
            if rng.fraction() < EXPLORATION {
                let cell = one_ply(Level::Medium, board, &mut rng);
                moves.push(cell.to_string());
                return Analysis::scored(vec![cell], 0);
            }
            let analysis = player(board, &mut rng);
            moves.push(format!("{}:{}", analysis.cell(), analysis.score));
            analysis
        });
        println!("{} {} {result} {}", shape.size().rows(), shape.k(), moves.join(" "));
    });
}
