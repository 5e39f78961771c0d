//! What both formats share: the rule, the board, and each move checked.

use crate::board::Board;
use crate::format::names;
use crate::rules::{GOMOKU, Game, Illegal, MAX_SIDE, Move, Shape, Size};

/// What is wrong with a game, in words.
pub type Fault = String;

pub fn shape(rows: usize, cols: usize, k: usize) -> Result<Shape, Fault> {
    let size =
        Size::new(rows, cols).ok_or(format!("a board has 1 to {MAX_SIDE} rows and columns"))?;
    Shape::new(size, k).ok_or(format!("{k} in a row does not fit its {size} board: give another k"))
}

/// Refuses a rule that is known to be another, by a word in its `name`.
pub fn refuse_other_rules(name: &str) -> Result<(), Fault> {
    let rules = [
        ("renju", "renju"),
        ("连珠", "renju"),
        ("連珠", "renju"),
        ("standard", "exactly five"),
        ("exact", "exactly five"),
        ("caro", "caro"),
    ];
    let rule = rules.iter().find(|(word, _)| name.to_lowercase().contains(word));
    rule.map_or(Ok(()), |(_, rule)| Err(another_rule(rule)))
}

pub fn another_rule(rule: &str) -> Fault {
    format!("its rule is {rule}, and only free-style is played here, where a longer line wins too")
}

/// Text from a file, cut short and with no control character.
pub fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(24).collect::<String>())
}

/// The fault of the next move, which the file has as `written`.
pub fn of_move(board: &Board, written: &str, fault: impl std::fmt::Display) -> Fault {
    format!("move {}, {}, {fault}", board.history().len() + 1, quoted(written))
}

/// Plays the move on a row and a column from 0.
pub fn play(board: &mut Board, (row, col): (i64, i64), written: &str) -> Result<(), Fault> {
    let Err(why) = board.play(Move::Pair(row, col)) else { return Ok(()) };
    let size = board.shape().size();
    let name = Move::Pair(row, col).cell(size).and_then(|cell| names::name(size, cell).ok());
    let cell = name.map(|name| format!("is {name}, which ")).unwrap_or_default();
    let doubt = if matches!(why, Illegal::GameOver(_)) && has_overline(board) {
        ". The line is longer than five, so the game may have had another rule, such as exactly five or renju"
    } else {
        ""
    };
    Err(of_move(board, written, format_args!("{cell}{why}{doubt}")))
}

/// Whether the winner has two lines that overlap.
fn has_overline(board: &Board) -> bool {
    let (shape, Some(line)) = (board.shape(), board.winning_line()) else { return false };
    let mut lines =
        shape.lines().filter(|other| other.cells().all(|cell| board.at(cell) == board.winner()));
    shape.k() == GOMOKU
        && lines
            .any(|other| other.cells().filter(|&cell| line.contains(cell)).count() == GOMOKU - 1)
}
