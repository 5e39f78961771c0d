//! A proof as a player. It keeps no state: for each move it replays their marks through the
//! strategy, in the order of the board's history, or where that does not fit, in any that does.

use super::branch::Branch;
use super::proof::Proof;
use super::symmetry::{inverse, step_image};
use crate::board::Board;
use crate::checker::steps::Step;
use crate::rules::{Game, Mark};
use crate::runtime::{Monitor, Stopped};

/// The most branches that are tried, in search of an order of their marks.
const MAX_TRIES: usize = 1 << 18;

/// Why a proof has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Uncovered {
    /// The size or `k` differs.
    #[error("its size or k is another")]
    Shape,
    /// A mark of the proof's position is missing.
    #[error("it does not follow from the proof's position")]
    Position,
    /// The side to move loses.
    #[error("the side to move loses, and the proof has a strategy only for the winner")]
    Loser,
    /// The side to move has played other moves.
    #[error("the side to move has left the proof's strategy")]
    Strategy,
}

/// How far a replay has come. All cells are those of the real board.
#[derive(Clone)]
struct Replay {
    /// Their marks that are yet to be played.
    marks: Vec<usize>,
    pairs: Vec<(usize, usize)>,
    /// The next steps, and the symmetry that takes those to the real board.
    steps: Vec<Step>,
    symmetry: usize,
    /// The answer to a move in a pair, which can only have been their last.
    owed: Option<usize>,
}

enum Next {
    Move(usize),
    AnyMove,
    Lemma(usize),
}

impl Proof {
    /// The move of the side to move, in a pending game.
    pub fn choose(
        &self,
        board: &Board,
        monitor: &mut Monitor,
    ) -> Result<Result<usize, Uncovered>, Stopped> {
        let mut stack = match self.start(board) {
            Ok(replay) => vec![replay],
            Err(why) => return Ok(Err(why)),
        };
        if let Some(cell) = self.winning_cell(board, board.turn()) {
            return Ok(Ok(cell));
        }
        for _ in 0..MAX_TRIES {
            monitor.tick()?;
            let Some(mut replay) = stack.pop() else { break };
            match self.follow(&mut replay, board) {
                None => {}
                Some(Next::Move(cell)) => return Ok(Ok(cell)),
                Some(Next::AnyMove) => {
                    return Ok(board.legal_cells().next().ok_or(Uncovered::Strategy));
                }
                Some(Next::Lemma(lemma)) => stack.extend(self.branch_out(&replay, lemma)),
            }
        }
        Ok(Err(Uncovered::Strategy))
    }

    fn start(&self, board: &Board) -> Result<Replay, Uncovered> {
        let root = self.board();
        if root.shape() != board.shape() {
            return Err(Uncovered::Shape);
        }
        if root.cells().iter().zip(board.cells()).any(|(was, is)| was.is_some() && was != is) {
            return Err(Uncovered::Position);
        }
        // Where the other side began, the marks may be the same and the turn another.
        let turn = root.turn().after(board.marks() - root.marks());
        if turn != board.turn() {
            return Err(Uncovered::Position);
        }
        let steps = self.strategy(turn).ok_or(Uncovered::Loser)?;
        let mut age = vec![0; board.shape().cells()];
        for (cell, number) in board.history().zip(1..) {
            age[cell] = number;
        }
        let is_new =
            |&cell: &usize| root.at(cell).is_none() && board.at(cell) == Some(turn.other());
        let mut marks: Vec<_> = (0..age.len()).filter(is_new).collect();
        marks.sort_by_key(|&cell| age[cell]);
        Ok(Replay { marks, pairs: vec![], steps, symmetry: 0, owed: None })
    }

    /// A free cell that completes a line of this `side`.
    pub(super) fn winning_cell(&self, board: &Board, side: Mark) -> Option<usize> {
        (0..self.grid().line_count()).find_map(|line| {
            let mut lacked = self.grid().cells_of(line).filter(|&at| board.at(at) != Some(side));
            match (lacked.next(), lacked.next()) {
                (Some(cell), None) if board.at(cell).is_none() => Some(cell),
                _ => None,
            }
        })
    }

    /// Takes the next steps, unless they do not fit the board.
    fn follow(&self, replay: &mut Replay, board: &Board) -> Option<Next> {
        let grid = self.grid();
        let is_ours = |cell| board.at(cell) == Some(board.turn());
        for step in std::mem::take(&mut replay.steps) {
            match step_image(grid, step, replay.symmetry) {
                Step::Pair { a, b } => replay.pairs.push((a, b)),
                Step::Play { cell } if is_ours(cell) => {}
                Step::Play { cell } => {
                    let is_due = replay.answer_pairs(board)? && replay.owed.is_none();
                    return (is_due && board.at(cell).is_none()).then_some(Next::Move(cell));
                }
                Step::Threat { line } => {
                    // We cannot win at once, so they have blocked it.
                    let block = grid.cells_of(line).find(|&cell| !is_ours(cell))?;
                    replay.marks.remove(replay.marks.iter().position(|&mark| mark == block)?);
                }
                Step::Cite { lemma, symmetry } => {
                    replay.symmetry = inverse(symmetry);
                    let is_done = replay.answer_pairs(board)?;
                    return Some(match replay.owed {
                        Some(cell) if is_done => Next::Move(cell),
                        _ => Next::Lemma(lemma),
                    });
                }
                Step::Hold => {
                    replay.answer_pairs(board)?;
                    return Some(replay.owed.map_or(Next::AnyMove, Next::Move));
                }
                Step::Win { .. } => return None,
            }
        }
        None
    }

    /// A replay for each of their marks that could come next, the oldest last, or else for a pass.
    fn branch_out(&self, replay: &Replay, lemma: usize) -> Vec<Replay> {
        let branches = self.branches(lemma);
        let to_lemma = inverse(replay.symmetry);
        let after = |mark: Option<usize>| {
            let image = mark.map(|cell| self.grid().cell_image(cell, to_lemma));
            let steps = Branch::answering(&branches, image).map_or(vec![], |it| it.steps.clone());
            let marks = replay.marks.iter().copied().filter(|&other| Some(other) != mark).collect();
            Replay { marks, steps, pairs: replay.pairs.clone(), ..*replay }
        };
        if replay.marks.is_empty() {
            return vec![after(None)];
        }
        replay.marks.iter().rev().map(|&mark| after(Some(mark))).collect()
    }
}

impl Replay {
    /// Plays their marks that are in pairs, and tells whether no other is left. It fails if they
    /// have both cells of a pair, or if we owe two answers.
    fn answer_pairs(&mut self, board: &Board) -> Option<bool> {
        for (mark, answer) in self.pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            let Some(at) = self.marks.iter().position(|&other| other == mark) else { continue };
            self.marks.remove(at);
            if board.at(answer) != Some(board.turn()) {
                if board.at(answer).is_some() || self.owed.is_some() {
                    return None;
                }
                self.owed = Some(answer);
            }
        }
        Some(self.marks.is_empty())
    }
}
