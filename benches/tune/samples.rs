//! From the text of games to the arrays that `benches/train.py` learns from.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use bytemuck::cast_slice;
use tictactoe_rs::board::Board;
use tictactoe_rs::engine::eval::inputs::{self, Features};
use tictactoe_rs::engine::position::SearchPosition;
use tictactoe_rs::engine::score::{self, Score};
use tictactoe_rs::rules::Mark;
use tictactoe_rs::runtime::Monitor;

use crate::games::square;

/// TD(λ): the share of a position's goal that is the next one's goal. The rest is its own score.
const LAMBDA: f32 = 0.8;

/// What a square is to the policy.
#[derive(Clone, Copy)]
enum Choice {
    RuledOut,
    PassedOver,
    Made,
}

/// A move of a game, with its score if a search chose it.
type Played = (usize, Option<Score>);

/// Writes three files of native numbers into a `folder`:
///
/// ```text
/// features    u16 x 4   for each feature: it with the sides exchanged, two coarser ones, and if idle
/// positions   f32 x 3   for each position: its number of squares, the mover's chance to win, and
///                       the score of its search as a logit
/// squares     u16 x 4   for each active square: its features, as if X were to move,
///             u8 x 4    its region, its gaps to the last two moves, and its Choice
/// ```
pub fn write(folder: &Path, games: &str) -> Result<(), Box<dyn Error>> {
    let exchanged = inputs::exchanged();
    let related = exchanged.iter().zip(inputs::coarser()).map(|(&other, [patterns, usable])| {
        [other, patterns, usable, inputs::is_idle(patterns).into()]
    });
    let related: Vec<_> = related.flatten().map(|feature| feature as u16).collect();
    fs::write(folder.join("features"), cast_slice(&related))?;
    let create = |name| File::create(folder.join(name)).map(BufWriter::new);
    let (mut positions, mut squares) = (create("positions")?, create("squares")?);
    for game in games.lines() {
        let (board, result, moves) = parse(game)?;
        let mut position = Monitor::never_stopping(|monitor| SearchPosition::new(&board, monitor))?;
        for (&(cell, score), goal) in moves.iter().zip(goals(&moves, result)) {
            let made = position.mailbox.square(cell);
            if let Some(score) = score.filter(|_| position.forced_move().is_none()) {
                let replies = position.is_threatened().then(|| position.threat_replies());
                for square in position.active() {
                    let choice = match &replies {
                        _ if score::is_loss(score) => Choice::RuledOut,
                        _ if square == made => Choice::Made,
                        Some(replies) if !replies.contains(&square) => Choice::RuledOut,
                        _ => Choice::PassedOver,
                    };
                    let as_x = |feature: u16| match position.turn() {
                        Mark::X => feature,
                        Mark::O => exchanged[usize::from(feature)] as u16,
                    };
                    let [last, earlier] = inputs::gaps(&position)(square);
                    let rest = [position.region(square), last, earlier, choice as usize];
                    squares.write_all(cast_slice(
                        &Features::of(&position).get(position.windows(square)).map(as_x),
                    ))?;
                    squares.write_all(&rest.map(|number| number as u8))?;
                }
                let count = position.active().count();
                positions.write_all(cast_slice(&[
                    count as f32,
                    goal,
                    score as f32 / score::UNIT,
                ]))?;
            }
            position.play(made);
        }
    }
    Ok(positions.flush().and(squares.flush())?)
}

/// The empty board, the result for X, and the moves.
fn parse(game: &str) -> Result<(Board, f32, Vec<Played>), Box<dyn Error>> {
    let words: Vec<_> = game.split(' ').collect();
    let [side, k, result, moves @ ..] = &words[..] else {
        return Err("a game is cut short".into());
    };
    let played = |word: &&str| match word.split_once(':') {
        Some((cell, score)) => Ok((cell.parse()?, Some(score.parse()?))),
        None => word.parse().map(|cell| (cell, None)),
    };
    let board = Board::new(square(side.parse()?, k.parse()?), Mark::X);
    Ok((board, result.parse()?, moves.iter().map(played).collect::<Result<_, _>>()?))
}

/// The chance to win that the network should give the maker of each move.
fn goals(moves: &[Played], result: f32) -> Vec<f32> {
    let chance = |score: Score| 1.0 / (1.0 + (-score as f32 / score::UNIT).exp());
    let last_mover = Mark::X.after(moves.len() - 1);
    // Most games without a winner were only cut short.
    let mut later =
        (result != 0.0).then(|| f32::midpoint(result * f32::from(last_mover.sign()), 1.0));
    let mut goals = vec![0.0; moves.len()];
    for (goal, (_, score)) in goals.iter_mut().zip(moves).rev() {
        // What follows a move that no search chose says nothing of the positions before it.
        let mixed = score.map(chance).map(|own| own + LAMBDA * (later.unwrap_or(own) - own));
        (*goal, later) = (mixed.unwrap_or_default(), mixed.map(|goal| 1.0 - goal));
    }
    goals
}
