//! The `.psq` files of Piskvork, which store no rule and no result.
//!
//! ```text
//! Piskvorky 20x15, 0:0, 0        the columns and the rows, and then the players: 0 is a person
//! 8,7,1520                       a move: its column and row from 1 at the top left, and milliseconds
//! alice.zip                      perhaps the players' names
//! bob.zip
//! -1                             a status
//! 1,Freestyle15_1                in Gomocup's later files, the winner and the league
//! ```

use std::fmt::Write;

use super::replay::{self, Fault};
use super::syntax;
use crate::board::Board;
use crate::rules::{GOMOKU, Game, Mark};

/// The first word of a game.
pub const HEADER: &str = "Piskvorky";

/// The status line that Gomocup's league follows.
const STATUS: &str = "-1";

/// A line below the header.
enum Line {
    /// A column and a row from 1, and perhaps a time.
    Move { col: i64, row: i64 },
    /// It has numbers as a move does, but is none.
    Damaged,
    /// A name or a status, after which no move may come.
    Other,
}

impl Line {
    fn parse(text: &str) -> Self {
        let number = |field: &str| field.trim().parse().ok();
        let fields: Vec<_> = text.split(',').take(4).map(number).collect();
        match fields[..] {
            [Some(col), Some(row)] | [Some(col), Some(row), _] => Self::Move { col, row },
            [Some(_), _, ..] | [_, Some(_), Some(_)] => Self::Damaged,
            _ => Self::Other,
        }
    }
}

/// Where the first game of a `text` begins.
pub(super) fn first_game(text: &str) -> Option<usize> {
    let has_sides = |&at: &usize| sides(first_line(&text[at..])).is_some();
    // A header that is cut short has no sides, and is refused as such.
    headers(text).find(has_sides).or_else(|| headers(text).next())
}

/// Each game of a text that begins with one. It has several if files were joined.
pub(super) fn games(text: &str) -> impl Iterator<Item = &str> {
    let begins_another = |&at: &usize| at > 0 && sides(first_line(&text[at..])).is_some();
    let ends = headers(text).filter(begins_another).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end]))
}

/// Whether a text has a line that is a move.
pub(super) fn holds_a_move(text: &str) -> bool {
    lines(text).any(|line| matches!(Line::parse(line), Line::Move { .. }))
}

/// Reads one game.
pub(super) fn read(text: &str, k: Option<usize>) -> Result<Board, Fault> {
    let header = first_line(text);
    let no_size = || format!("its header, {}, has no size", replay::quoted(header));
    let (cols, rows) = sides(header).ok_or_else(no_size)?;
    let mut board = Board::new(replay::shape(rows, cols, k.unwrap_or(GOMOKU))?, Mark::X);

    // The league comes last, but a move that is illegal here may be legal under its rule.
    let league = lines(text).skip_while(|&line| line != STATUS).nth(1);
    replay::refuse_other_rules(league.unwrap_or_default())?;

    let mut rest = lines(text).skip(1).peekable();
    let mut previous = "";
    while let Some(line) = rest.next() {
        let is_unended = rest.peek().is_none() && text.ends_with(line);
        match Line::parse(line) {
            _ if is_unended && is_cut_short(line, previous) => {
                return Err(replay::of_move(&board, line, "is cut short"));
            }
            Line::Move { col, row } => {
                replay::play(&mut board, (row.saturating_sub(1), col.saturating_sub(1)), line)?;
            }
            Line::Damaged => return Err(replay::of_move(&board, line, "is not column,row")),
            Line::Other => break,
        }
        previous = line;
    }
    match rest.find(|line| holds_a_move(line) || syntax::holds_a_move(line)) {
        Some(line) => Err(replay::of_move(&board, line, "follows a line that is no move")),
        None => Ok(board),
    }
}

/// Whether the last `line` of a file is the start of a move like the `previous` one.
fn is_cut_short(line: &str, previous: &str) -> bool {
    let fields = |line: &str| line.split(',').count();
    let first = line.split(',').next().and_then(|field| field.trim().parse::<i64>().ok());
    // A lone number of up to 2 is a status.
    let begins_a_move = first.is_some_and(|first| fields(line) > 1 || first > 2);
    begins_a_move && fields(line) < fields(previous)
}

/// Where each line begins that starts with [`HEADER`].
fn headers(text: &str) -> impl Iterator<Item = usize> {
    let starts_a_line = |&at: &usize| {
        let before = text[..at].trim_end_matches(is_padding);
        before.is_empty() || before.ends_with(['\n', '\r'])
    };
    text.match_indices(HEADER).map(|(at, _)| at).filter(starts_a_line)
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '\r']).map(|line| line.trim_matches(is_padding));
    lines.filter(|line| !line.is_empty())
}

fn first_line(text: &str) -> &str {
    lines(text).next().unwrap_or_default()
}

/// Whether `c` is a space, a byte-order mark or an end-of-file mark.
fn is_padding(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{feff}' | '\x1a')
}

/// The columns and the rows in a header, which goes on past them unless it is cut.
fn sides(header: &str) -> Option<(usize, usize)> {
    let (size, _players) = header.strip_prefix(HEADER)?.split_once(',')?;
    let (cols, rows) = size.split_once(['x', 'X'])?;
    Some((cols.trim().parse().ok()?, rows.trim().parse().ok()?))
}

/// The file of a game of five in a row that X began on an empty board.
pub fn write(board: &Board) -> Result<String, &'static str> {
    let size = board.shape().size();
    let began_empty = board.history().len() == board.marks();
    if board.shape().k() != GOMOKU || board.first() != Mark::X || !began_empty {
        return Err(
            "a .psq file holds only five in a row, begun by X on an empty board; SGF holds any game",
        );
    }
    let mut text = format!("{HEADER} {}x{}, 0:0, 0\r\n", size.cols(), size.rows());
    for (row, col) in board.history().map(|cell| size.row_col(cell)) {
        let _ = write!(text, "{},{},0\r\n", col + 1, row + 1);
    }
    Ok(text + STATUS + "\r\n")
}
