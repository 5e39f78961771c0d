//! What a proof shows, and how far one has come.

use super::phrases::{self, counted};
use crate::format::names;
use crate::format::picture::board::Picture;
use crate::format::picture::html;
use crate::prover::{Proof, Report};
use crate::rules::{Game, Size};
use crate::runtime::{Monitor, Stopped};

/// Who wins where, in one sentence.
pub fn claim(proof: &Proof) -> String {
    let board = proof.board();
    let (size, k, mover) = (board.shape().size(), board.shape().k(), board.turn());
    let result = match proof.winner() {
        Some(winner) => format!("{winner} wins {k} in a row"),
        None => format!("Neither side can force {k} in a row"),
    };
    let place = if board.is_blank() {
        format!("on the empty {size} board")
    } else if board.outcome().is_over() {
        format!("in this {size} position")
    } else {
        format!("in this {size} position with {mover} to move")
    };
    format!("{result} {place}, by a checked proof of {}.", counted(proof.steps(), "step"))
}

/// The first move, if the proof has a strategy for the side to move.
fn first_move(proof: &Proof) -> Option<usize> {
    if proof.board().outcome().is_over() {
        return None;
    }
    Monitor::never_stopping(|monitor| proof.choose(proof.board(), monitor)).ok()?.ok()
}

/// The claim, and how the strategy begins.
pub fn sentences(proof: &Proof) -> Vec<String> {
    let board = proof.board();
    let mut sentences = vec![claim(proof)];
    if let Some(cell) = first_move(proof) {
        let name = names::in_words(board.shape().size(), cell);
        sentences.push(format!("{} begins with {name}.", board.turn()));
    }
    sentences
}

/// The sentences, under one long game against a winning strategy, or the first move of another.
pub fn html(proof: &Proof, monitor: &mut Monitor) -> Result<String, Stopped> {
    let mut board = proof.board().clone();
    let mut caption = sentences(proof);
    if !Picture::fits(board.shape().size()) {
        return Ok(html::paragraph(&caption.join(" ")));
    }
    let mut shown = proof.line(monitor)?.unwrap_or_default();
    let is_a_game = !shown.is_empty();
    if let Some(most) = proof.ends_within(monitor)?.filter(|_| is_a_game) {
        let most = counted(most as u64, "move");
        caption.push(format!("The game ends within {most}. This one takes {}.", shown.len()));
    } else {
        shown.extend(first_move(proof));
    }
    for cell in shown {
        board.place(cell);
    }
    Ok(html::figure(&Picture::new(&board, &[], is_a_game).with_any_names().svg(), &caption))
}

/// One line on the state of the work on a board of this `size`, after so many `positions`.
pub fn progress(report: &Report, size: Size, positions: u64) -> String {
    let Report { answered, replies, lemmas, line } = report;
    let searched = counted(positions, "position");
    let lemmas = counted(*lemmas as u64, "lemma");
    if *replies == 0 {
        return format!("searching, {searched}");
    }
    if answered == replies {
        return format!("checking, {lemmas}");
    }
    let counts = format!("{answered} of {replies} replies, {lemmas}, {searched}");
    if line.is_empty() {
        return counts;
    }
    let name = |cell: &Option<usize>| cell.map_or("pass".into(), |it| names::in_words(size, it));
    format!("{counts}, at {}", phrases::line(line.iter().map(name)))
}
