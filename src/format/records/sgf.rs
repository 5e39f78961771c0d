//! One game in the Smart Game Format, FF\[4\]. Black is X, and white is O.
//!
//! ```text
//! (;FF[4]GM[4]SZ[7:6]KR[4]      gomoku on 7 columns and 6 rows; KR is our own, for a k other than 5
//! AB[cc]PL[W]                   the start, and who is to move in it
//! ;W[dc];B[dd])                 a move is a column and a row, from a at the top left
//! ```

use std::fmt::Write;

use super::replay::{self, Fault, quoted};
use super::syntax::Property;
use crate::board::Board;
use crate::board::reach::Unreachable;
use crate::rules::{Content, GOMOKU, Game, Mark, Move, Shape, Size};

/// The coordinates, from 0 on.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The games from `GM[1]` on.
const GAMES: [&str; 11] = [
    "Go",
    "Othello",
    "chess",
    "gomoku",
    "nine men's morris",
    "backgammon",
    "xiangqi",
    "shogi",
    "Lines of Action",
    "Ataxx",
    "Hex",
];

/// The side of a board whose file gives none.
const DEFAULT_SIDE: usize = 15;

/// What a refusal adds where an explicit `k` would lift it.
const VOUCH: &str = "if it is free-style gomoku, say so by giving k, such as k=5";

/// Reads a game from the `properties` along its main line.
pub(super) fn read(properties: &[Property], k: Option<usize>) -> Result<Board, Fault> {
    check_game(value_of("GM", properties), k.is_some())?;
    for rule in properties.iter().filter(|property| property.name == "RU") {
        check_rule(rule.value, k.is_some())?;
    }
    let mut board = start(properties, shape(properties, k)?)?;
    for property in properties.iter().skip_while(|property| !property.is_move()) {
        match property.name {
            "B" | "W" => play(&mut board, mark_of(property.name), property.value)?,
            "AB" | "AW" | "AE" => {
                return Err(format!("it sets up stones after move {}", board.history().len()));
            }
            _ => {}
        }
    }
    Ok(board)
}

fn value_of<'a>(name: &str, properties: &[Property<'a>]) -> Option<&'a str> {
    properties.iter().find(|property| property.name == name).map(|property| property.value)
}

/// Refuses another game. Gomoku engines that were made from Go engines call their games Go, which is
/// also the default, so the caller may vouch for those.
fn check_game(written: Option<&str>, is_vouched_for: bool) -> Result<(), Fault> {
    let written = written.unwrap_or("1");
    let number = written.parse::<usize>().ok();
    match number.and_then(|number| GAMES.get(number.checked_sub(1)?)) {
        Some(&"gomoku") => Ok(()),
        Some(&"Go") if is_vouched_for => Ok(()),
        Some(&"Go") => Err(format!("it has no GM[4] for gomoku, and so is a game of Go; {VOUCH}")),
        Some(game) => Err(format!("it is a game of {game}, and not gomoku, which is GM[4]")),
        None => Err(format!("its GM is {}, and not 4 for gomoku", quoted(written))),
    }
}

/// c-gomoku-cli numbers its rules as the Gomocup protocol does, and other programs name theirs.
fn check_rule(rule: &str, is_vouched_for: bool) -> Result<(), Fault> {
    let word: String = rule.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    replay::refuse_other_rules(match &word[..] {
        "1" | "3" => "exactly five",
        "2" => return Err(replay::another_rule("the continuous game")),
        "4" | "5" | "rif" => "renju",
        "8" | "9" => "caro",
        other => other,
    })?;
    if is_vouched_for || matches!(&word[..], "" | "0" | "gomoku") || word.contains("free") {
        return Ok(());
    }
    Err(format!("its rule, {}, is not one that we know; {VOUCH}", quoted(rule)))
}

fn shape(properties: &[Property], k: Option<usize>) -> Result<Shape, Fault> {
    let number = |name, text: &str| {
        text.trim().parse::<usize>().map_err(|_| format!("its {name} cannot be read"))
    };
    let (cols, rows) = match value_of("SZ", properties) {
        Some(size) => {
            let (cols, rows) = size.split_once(':').unwrap_or((size, size));
            (number("SZ", cols)?, number("SZ", rows)?)
        }
        None => (DEFAULT_SIDE, DEFAULT_SIDE),
    };
    if rows.max(cols) > LETTERS.len() {
        return Err(format!("SGF holds up to {} rows and columns", LETTERS.len()));
    }
    let own_k = value_of("KR", properties).map(|text| number("KR", text)).transpose()?;
    if let Some((own, asked)) = own_k.zip(k).filter(|(own, asked)| own != asked) {
        return Err(format!("it is a game of {own} in a row, and not {asked}"));
    }
    replay::shape(rows, cols, own_k.or(k).unwrap_or(GOMOKU))
}

/// The board before the first move.
fn start(properties: &[Property], shape: Shape) -> Result<Board, Fault> {
    let cells = set_up(properties, shape.size())?;
    let count = |mark| cells.iter().filter(|&&cell| cell == Some(mark)).count();
    let first_move = properties.iter().find(|property| property.is_move());
    let turn = match first_move.map(|property| property.name).or(value_of("PL", properties)) {
        Some(colour @ ("B" | "W")) => mark_of(colour),
        Some(_) => return Err("its PL cannot be read".into()),
        None if count(Mark::X) > count(Mark::O) => Mark::O,
        None => Mark::X,
    };
    let board = Board::from_cells(shape, turn.after(count(Mark::X) + count(Mark::O)), &cells);
    board.map_err(|(Unreachable::Always(flaw) | Unreachable::UnlessBegunBy(flaw, _))| {
        format!("no game reaches its set-up with {turn} to move: {flaw}")
    })
}

fn set_up(properties: &[Property], size: Size) -> Result<Vec<Content>, Fault> {
    let mut cells = vec![None; size.cells()];
    for &Property { name, value } in properties.iter().take_while(|it| !it.is_move()) {
        let content = match name {
            "AB" => Some(Mark::X),
            "AW" => Some(Mark::O),
            "AE" => None,
            _ => continue,
        };
        let off_board =
            || format!("its set-up has {}, which is not on the {size} board", quoted(value));
        let [(top, left), (bottom, right)] = corners(value, size).ok_or_else(off_board)?;
        for row in top..=bottom {
            cells[row * size.cols()..][left..=right].fill(content);
        }
    }
    Ok(cells)
}

/// The top left and the bottom right of a rectangle such as `aa:cb`, or of one point.
fn corners(points: &str, size: Size) -> Option<[(usize, usize); 2]> {
    let corner = |point| {
        let (row, col) = row_col(point)?;
        Some(size.row_col(Move::Pair(row, col).cell(size)?))
    };
    let (first, last) = points.split_once(':').unwrap_or((points, points));
    let (first, last) = (corner(first)?, corner(last)?);
    (first.0 <= last.0 && first.1 <= last.1).then_some([first, last])
}

fn play(board: &mut Board, mark: Mark, point: &str) -> Result<(), Fault> {
    let (size, written) = (board.shape().size(), format!("{}[{point}]", colour(mark)));
    let fault = match row_col(point) {
        _ if point.is_empty() || point == "tt" && size.rows().max(size.cols()) <= 19 => {
            "is a pass, which gomoku does not have"
        }
        None => "is not a column and a row",
        Some(_) if mark != board.turn() => "is the same side's second in a row",
        Some(place) => return replay::play(board, place, &written),
    };
    Err(replay::of_move(board, &written, fault))
}

fn row_col(point: &str) -> Option<(i64, i64)> {
    let mut numbers = point.trim().chars().map(|letter| LETTERS.find(letter).map(|at| at as i64));
    let (col, row) = (numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some((row, col))
}

fn mark_of(colour: &str) -> Mark {
    if colour == "B" { Mark::X } else { Mark::O }
}

fn colour(mark: Mark) -> char {
    if mark == Mark::X { 'B' } else { 'W' }
}

/// The file of a whole board: its shape, its start and its moves.
pub fn write(board: &Board) -> Result<String, Fault> {
    let (size, k, mut start) = (board.shape().size(), board.shape().k(), board.clone());
    if size.rows().max(size.cols()) > LETTERS.len() {
        return Err(format!("SGF holds up to {} rows and columns, not {size}", LETTERS.len()));
    }
    while start.undo().is_some() {}
    let point = |cell| {
        let (row, col) = size.row_col(cell);
        format!("[{}{}]", &LETTERS[col..=col], &LETTERS[row..=row])
    };
    let rows = if size.rows() == size.cols() { String::new() } else { format!(":{}", size.rows()) };
    let mut text = format!("(;FF[4]GM[4]SZ[{}{rows}]RU[0]", size.cols());
    text.extend((k != GOMOKU).then(|| format!("KR[{k}]")));
    text.extend(board.winner().map(|winner| format!("RE[{}+]", colour(winner))));
    for mark in [Mark::X, Mark::O] {
        let points: String =
            (0..size.cells()).filter(|&cell| start.at(cell) == Some(mark)).map(point).collect();
        text.extend((!points.is_empty()).then(|| format!("A{}{points}", colour(mark))));
    }
    let is_usual = start.is_blank() && start.turn() == Mark::X;
    text.extend((!is_usual).then(|| format!("PL[{}]", colour(start.turn()))));
    for (ply, cell) in board.history().enumerate() {
        let gap = if ply % 10 == 0 { "\n" } else { "" };
        let _ = write!(text, "{gap};{}{}", colour(start.turn().after(ply)), point(cell));
    }
    Ok(text + ")\n")
}
