//! What a proof shows.

use super::phrases::counted;
use crate::format::names;
use crate::format::picture::board::Picture;
use crate::format::picture::html;
use crate::prover::Proof;
use crate::rules::Game;
use crate::runtime::Monitor;

/// Who wins where, in one sentence.
pub fn claim(proof: &Proof) -> String {
    let board = proof.board();
    let (size, k, mover) = (board.shape().size(), board.shape().k(), board.turn());
    let result = match proof.value() {
        0 => format!("Neither side can force {k} in a row"),
        1 => format!("{mover} wins {k} in a row"),
        _ => format!("{} wins {k} in a row", mover.other()),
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

/// The board with the first move, above the sentences.
pub fn html(proof: &Proof) -> String {
    let mut board = proof.board().clone();
    if !Picture::fits(board.shape().size()) {
        return html::paragraph(&sentences(proof).join(" "));
    }
    if let Some(cell) = first_move(proof) {
        board.place(cell);
    }
    html::figure(&Picture::new(&board, &[], false).with_any_names().svg(), &sentences(proof))
}
