//! The `.psq` files of Piskvork, which store no rule and no result.
//!
//! ```text
//! Piskvorky 20x15, 11:11, 0      the columns and the rows, and then settings of the players
//! 8,7,1520                       a move: its column and row from 1 at the top left, and milliseconds
//! alice.zip                      perhaps the players' names
//! bob.zip
//! -1                             a status
//! 1,Freestyle15_1                in Gomocup's later files, the winner and the league
//! ```

use std::fmt::Write;

use super::replay::{self, Fault, GOMOKU};
use crate::board::Board;
use crate::rules::{Game, Mark};

/// The first word of a game.
pub const HEADER: &str = "Piskvorky";

/// Each game of a text, which has several if files were joined.
pub(super) fn games(text: &str) -> impl Iterator<Item = &str> {
    let starts_a_line = |&at: &usize| at == 0 || text[..at].ends_with(['\n', '\r', '\u{feff}']);
    let is_header = |&at: &usize| sides(text[at..].lines().next().unwrap_or_default()).is_some();
    let starts = text.match_indices(HEADER).map(|(at, _)| at).filter(|&at| at > 0);
    let ends = starts.filter(starts_a_line).filter(is_header).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end]))
}

pub(super) fn read(text: &str, k: Option<usize>) -> Result<Board, Fault> {
    let lines =
        text.split(['\n', '\r']).map(|line| line.trim_matches([' ', '\t', '\u{feff}', '\x1a']));
    let mut lines = lines.filter(|line| !line.is_empty());
    let header = lines.next().unwrap_or_default();
    let (cols, rows) =
        sides(header).ok_or(format!("its header, {}, has no size", replay::quoted(header)))?;
    let mut board = Board::new(replay::shape(rows, cols, k.unwrap_or(GOMOKU))?, Mark::X);
    // The league comes last, but a move that is illegal here may be legal under its rule.
    let league = lines.clone().skip_while(|&line| line != "-1").nth(1);
    replay::refuse_other_rules(league.unwrap_or_default())?;
    let (mut fields_before, mut is_over) = (0, false);
    let mut lines = lines.take_while(|&line| line != "-1").peekable();
    while let Some(line) = lines.next() {
        let fields: Vec<_> =
            line.split(',').take(4).map(|field| field.trim().parse::<i64>().ok()).collect();
        let may_be_cut = lines.peek().is_none() && text.ends_with(line) && !is_over;
        match fields[..] {
            [Some(first), ..]
                if may_be_cut
                    && fields.len() < fields_before
                    && (fields.len() > 1 || first > 2) =>
            {
                return Err(replay::of_move(&board, line, "is cut short"));
            }
            [Some(col), Some(row)] | [Some(col), Some(row), _] if !is_over => {
                replay::play(&mut board, (row.saturating_sub(1), col.saturating_sub(1)), line)?;
            }
            [Some(_), _, ..] | [_, Some(_), Some(_)] => {
                let fault =
                    if is_over { "follows a line that is no move" } else { "is not column,row" };
                return Err(replay::of_move(&board, line, fault));
            }
            _ => is_over = true,
        }
        fields_before = fields.len();
    }
    Ok(board)
}

/// The columns and the rows in a header, which goes on past them unless it is cut.
fn sides(header: &str) -> Option<(usize, usize)> {
    let (cols, rows) = header.strip_prefix(HEADER)?.split_once(',')?.0.split_once(['x', 'X'])?;
    Some((cols.trim().parse().ok()?, rows.trim().parse().ok()?))
}

/// The file of a game of five in a row that X began on an empty board.
pub fn write(board: &Board) -> Result<String, &'static str> {
    let size = board.shape().size();
    if board.shape().k() != GOMOKU
        || board.first() != Mark::X
        || board.history().len() != board.marks()
    {
        return Err(
            "a .psq file holds only five in a row, begun by X on an empty board; SGF holds any game",
        );
    }
    let mut text = format!("{HEADER} {}x{}, 11:11, 0\r\n", size.cols(), size.rows());
    for (row, col) in board.history().map(|cell| size.row_col(cell)) {
        let _ = write!(text, "{},{},0\r\n", col + 1, row + 1);
    }
    Ok(text + "-1\r\n")
}
