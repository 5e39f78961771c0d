//! The story of a reviewed game: how it went, and its errors.

use std::cmp::Reverse;

use super::error::Error;
use super::phrases::{counted, listed, rounded};
use crate::board::Board;
use crate::engine::review::{MoveReview, has_recovered, is_lost};
use crate::engine::verdict::Verdict;
use crate::format::names;
use crate::format::picture::board::Picture;
use crate::format::picture::diagram::Diagram;
use crate::format::picture::graph::{Dot, Graph};
use crate::format::picture::html;
use crate::rules::{Game, Mark};

/// A game with a review of each move of its history.
pub struct Commentary {
    /// The position after the last move.
    pub board: Board,
    /// The reviews.
    pub moves: Vec<MoveReview>,
    /// As [`turning_point`](crate::engine::review::turning_point) gives it.
    pub turning_point: Option<usize>,
}

impl Commentary {
    /// The position before the move with this index.
    pub fn before(&self, at: usize) -> Board {
        let mut board = self.board.clone();
        for _ in at..self.moves.len() {
            board.undo();
        }
        board
    }

    /// The indexes of the moves that were not good: the turning point, and then the worst.
    pub fn errors(&self) -> Vec<usize> {
        let is_error = |&at: &usize| self.moves[at].verdict != Verdict::Good;
        let mut errors: Vec<_> = (0..self.moves.len()).filter(is_error).collect();
        let cost = |at: usize| self.moves[at].before - self.moves[at].after;
        errors.sort_by(|&a, &b| cost(b).total_cmp(&cost(a)));
        errors.sort_by_key(|&at| (Some(at) != self.turning_point, Reverse(self.moves[at].verdict)));
        errors
    }

    /// Who won, and where the loser went wrong.
    pub fn summary(&self) -> String {
        let Some(winner) = self.board.winner() else {
            let is_over = self.board.outcome().is_over();
            return if is_over { "A draw." } else { "The game is not over." }.to_owned();
        };
        let loser = winner.other();
        let is_theirs = |&at: &usize| self.moves[at].mark == loser;
        let first_score = self.moves.iter().find(|each| each.mark == loser).map(|it| it.before);
        let how = match (self.errors().into_iter().find(is_theirs), self.turning_point) {
            (Some(error), Some(at)) if error == at => self.how_it_turned(at),
            (Some(_), _) | (_, None) => return format!("{winner} won."),
            _ if first_score.is_some_and(|score| score >= 0.0) => "made no clear error".to_owned(),
            _ => "was behind from the start".to_owned(),
        };
        format!("{winner} won. {loser} {how}.")
    }

    /// What the turning point, which has this index, meant for the loser.
    fn how_it_turned(&self, at: usize) -> String {
        let (MoveReview { before, after, .. }, number) = (&self.moves[at], at + 1);
        if is_lost(*before) {
            format!("was lost already by move {number}, where it could have held out longer")
        } else if *after > 0.0 {
            format!("still led after its error on move {number}, and lost in small steps")
        } else if has_recovered(&self.moves, at) {
            format!("recovered from its error on move {number}, and then lost in small steps")
        } else {
            format!("never recovered from move {number}")
        }
    }

    /// Such as "2 blunders and 1 inaccuracy".
    pub fn errors_of(&self, mark: Mark) -> String {
        let in_words = |verdict: Verdict| {
            let theirs = self.moves.iter().filter(|it| (it.mark, it.verdict) == (mark, verdict));
            match theirs.count() {
                0 => None,
                count @ 2.. if verdict == Verdict::Inaccuracy => {
                    Some(format!("{count} inaccuracies"))
                }
                count => Some(counted(count as u64, verdict.word())),
            }
        };
        let counts: Vec<_> = Verdict::ERRORS.into_iter().rev().filter_map(in_words).collect();
        if counts.is_empty() { "no error".to_owned() } else { listed(&counts) }
    }

    /// What there is to say of the errors that are not among the first that are `shown`.
    pub fn rest(&self, shown: usize) -> Option<String> {
        match self.errors().len() {
            0 => Some("Every move was good.".to_owned()),
            count if count <= shown => None,
            count => Some(format!("And {}.", counted((count - shown) as u64, "smaller error"))),
        }
    }

    /// The number, the move, the verdict, the better move, and the scores before and after.
    pub fn row(&self, at: usize) -> [String; 6] {
        let MoveReview { mark, cell, best, verdict, before, after, .. } = self.moves[at];
        let played = format!("{mark} {}", self.name(cell));
        let number = (at + 1).to_string();
        [
            number,
            played,
            verdict.word().to_owned(),
            self.name(best),
            rounded(before),
            rounded(after),
        ]
    }

    /// Why the move with this index was an error.
    pub fn explanation(&self, at: usize) -> String {
        self.error(at).explanation()
    }

    /// What to draw on the board after that move.
    pub fn diagram(&self, at: usize) -> Diagram {
        self.error(at).diagram()
    }

    /// What the signs of that diagram mean.
    pub fn key(&self, at: usize) -> String {
        self.error(at).key()
    }

    /// The HTML of the graph of the score, if there is a move.
    pub fn graph(&self) -> Option<String> {
        let for_x = |each: &MoveReview, score: f64| f64::from(each.mark.sign()) * score;
        let first = self.moves.first()?;
        let mut scores = vec![for_x(first, first.before)];
        scores.extend(self.moves.iter().map(|each| for_x(each, each.after)));
        let dot = |(at, each): (usize, &MoveReview)| {
            let gravity = Verdict::ERRORS.iter().position(|&verdict| verdict == each.verdict)?;
            Some(Dot { number: at + 1, mark: each.mark, gravity })
        };
        let dots = self.moves.iter().enumerate().filter_map(dot).collect();
        let graph = Graph { scores, dots, gravities: Verdict::ERRORS.map(Verdict::word) };
        Some(html::image(&graph.svg()))
    }

    /// The HTML of the board after an error, with its diagram, if that can be drawn.
    pub fn figure(&self, at: usize) -> Option<String> {
        let (after, error) = (self.before(at + 1), self.error(at));
        if !Picture::fits(after.shape().size()) {
            return None;
        }
        Some(html::figure(&Picture::of_error(&after, &error.diagram()).svg(), &[error.key()]))
    }

    fn error(&self, at: usize) -> Error<'_> {
        Error::new(self.before(at), &self.moves[at])
    }

    fn name(&self, cell: usize) -> String {
        names::in_words(self.board.shape().size(), cell)
    }
}
