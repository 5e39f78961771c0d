//! How long the loser can hold out against a proof of a win.

use super::branch::Branch;
use super::player::Uncovered;
use super::proof::Proof;
use super::symmetry::{inverse, step_image};
use crate::board::Board;
use crate::checker::grid::IDENTITY;
use crate::checker::steps::Step;
use crate::rules::{Game, Mark};
use crate::runtime::{Monitor, Stopped, memory};

impl Proof {
    /// The side that wins, unless it is a draw.
    pub fn winner(&self) -> Option<Mark> {
        match self.value() {
            0 => None,
            1 => Some(self.board().turn()),
            _ => Some(self.board().turn().other()),
        }
    }

    /// The most moves of both sides that the winner's strategy allows.
    pub fn ends_within(&self, monitor: &mut Monitor) -> Result<Option<usize>, Stopped> {
        let Some(steps) = self.winner().and_then(|winner| self.strategy(winner)) else {
            return Ok(None);
        };
        let most = plies(&steps, self.value() == 1, self.lemma_plies(monitor)?);
        Ok(Some(most.min(self.board().legal_cells().count())))
    }

    /// One long game against the winner's strategy. A draw has none.
    pub fn line(&self, monitor: &mut Monitor) -> Result<Result<Vec<usize>, Uncovered>, Stopped> {
        let Some(winner) = self.winner() else { return Ok(Ok(vec![])) };
        let mut defence = self.longest_defence(winner, monitor)?.into_iter();
        let mut board = self.board().clone();
        let mut line = vec![];
        while !board.outcome().is_over() {
            let cell = if board.turn() == winner {
                match self.choose(&board, monitor)? {
                    Ok(cell) => cell,
                    Err(why) => return Ok(Err(why)),
                }
            } else {
                let planned = defence.next().filter(|&cell| board.at(cell).is_none());
                planned.unwrap_or_else(|| self.last_stand(&board))
            };
            board.place(cell);
            line.push(cell);
        }
        Ok(Ok(line))
    }

    /// The block of a four, or else any move.
    fn last_stand(&self, board: &Board) -> usize {
        let block = self.winning_cell(board, board.turn().other());
        block.or(board.legal_cells().next()).expect("the game is pending")
    }

    /// The loser's moves through the longest branch of each lemma.
    fn longest_defence(&self, winner: Mark, monitor: &mut Monitor) -> Result<Vec<usize>, Stopped> {
        let grid = self.grid();
        let lemma_plies = self.lemma_plies(monitor)?;
        let mut is_free: Vec<_> = self.board().cells().iter().map(Option::is_none).collect();
        let mut defence = vec![];
        let mut steps = self.strategy(winner).expect("the winner has a strategy");
        let mut to_board = IDENTITY;
        while !steps.is_empty() {
            for step in std::mem::take(&mut steps) {
                let their_move = match step_image(grid, step, to_board) {
                    Step::Play { cell } => {
                        is_free[cell] = false;
                        None
                    }
                    Step::Threat { line } => grid.cells_of(line).find(|&cell| is_free[cell]),
                    Step::Cite { lemma, symmetry } => {
                        to_board = inverse(symmetry);
                        let branches = self.branches(lemma);
                        let free = (0..grid.cell_count()).filter(|&cell| is_free[cell]);
                        let branch_of = |&cell: &usize| {
                            Branch::answering(&branches, Some(grid.cell_image(cell, symmetry)))
                        };
                        let length = |branch: &Branch| plies(&branch.steps, true, lemma_plies);
                        let longest = free.max_by_key(|cell| branch_of(cell).map(length));
                        steps = longest
                            .as_ref()
                            .and_then(branch_of)
                            .map_or(vec![], |it| it.steps.clone());
                        longest
                    }
                    Step::Pair { .. } | Step::Win { .. } | Step::Hold => None,
                };
                if let Some(cell) = their_move {
                    is_free[cell] = false;
                    defence.push(cell);
                }
            }
        }
        Ok(defence)
    }

    /// The most moves from each lemma's position. They are found once, from the first lemma on.
    fn lemma_plies(&self, monitor: &mut Monitor) -> Result<&[u32], Stopped> {
        if let Some(known) = self.known_plies.get() {
            return Ok(known);
        }
        let mut of_lemmas = vec![];
        memory::reserve(&mut of_lemmas, self.lemma_count())?;
        for lemma in 0..self.lemma_count() {
            monitor.tick()?;
            let branches = self.branches(lemma);
            let longest = branches.iter().map(|it| plies(&it.steps, true, &of_lemmas)).max();
            of_lemmas.push(1 + longest.unwrap_or(0) as u32);
        }
        Ok(self.known_plies.get_or_init(|| of_lemmas))
    }
}

/// The most moves of both sides from the first of some `steps` to the end of the game.
fn plies(steps: &[Step], mut is_our_turn: bool, lemma_plies: &[u32]) -> usize {
    let mut total = 0;
    for &step in steps {
        // A threat or a lemma leaves our turn unused, and then any move of ours comes first.
        let spare = usize::from(is_our_turn);
        match step {
            Step::Play { .. } => {
                total += 1;
                is_our_turn = false;
            }
            Step::Threat { .. } => {
                total += spare + 1;
                is_our_turn = true;
            }
            Step::Pair { .. } => total += 2,
            Step::Cite { lemma, .. } => total += spare + lemma_plies[lemma] as usize,
            Step::Win { .. } | Step::Hold => {}
        }
    }
    total
}
