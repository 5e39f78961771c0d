//! One game in the Smart Game Format, FF\[4\]. Black is X, and white is O.
//!
//! ```text
//! (;FF[4]GM[4]SZ[7:6]KR[4]      gomoku on 7 columns and 6 rows; KR is our own, for a k other than 5
//! AB[cc]PL[W]                   the start, and who is to move in it
//! ;W[dc];B[dd])                 a move is a column and a row, from a at the top left
//! ```

use std::fmt::Write;

use sgf_parse::unknown_game::Prop;
use sgf_parse::{Color, GameTree, SgfNode, SgfProp};

use super::replay::{self, Fault, GOMOKU, quoted};
use crate::board::Board;
use crate::board::reach::Unreachable;
use crate::rules::{Content, Game, Mark, Move, Size};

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
const DEFAULT_SIDE: u8 = 15;

/// Reads the main line of a game, whose `GM` has the value `kind`.
pub(super) fn read(text: &str, kind: Option<&str>, k: Option<usize>) -> Result<Board, Fault> {
    let number = kind.and_then(|kind| kind.parse::<usize>().ok());
    match (kind, number.and_then(|number| GAMES.get(number.checked_sub(1)?))) {
        (_, Some(&"gomoku")) => {}
        (None, _) => return Err("it has no GM[4] for gomoku, and so is a game of Go".into()),
        (_, Some(game)) => {
            return Err(format!("it is a game of {game}, and not gomoku, which is GM[4]"));
        }
        (Some(kind), _) => return Err(format!("its GM is {}, and not 4 for gomoku", quoted(kind))),
    }
    let tree = sgf_parse::parse(text).map_err(|error| format!("it is not SGF: {error}"))?.pop();
    let Some(GameTree::Unknown(root)) = tree else {
        return Err("its GM[4] is not in its first node".into());
    };
    let properties = main_line(root);
    let mut board = start(&properties, k)?;
    for property in properties.iter().skip_while(|&property| played(property).is_none()) {
        match (property, played(property)) {
            (_, Some((mark, point))) => play(&mut board, mark, point)?,
            (Prop::AB(_) | Prop::AW(_) | Prop::AE(_), _) => {
                return Err(format!("it sets up stones after move {}", board.history().len()));
            }
            _ => {}
        }
    }
    Ok(board)
}

/// The properties along the first variation. It takes the tree apart, as dropping a long one whole
/// would recurse too deeply for a small stack.
fn main_line(root: SgfNode<Prop>) -> Vec<Prop> {
    let (mut properties, mut nodes, mut is_main) = (vec![], vec![root], true);
    while let Some(node) = nodes.pop() {
        properties.extend(node.properties.into_iter().filter(|_| is_main));
        is_main &= !node.children.is_empty();
        nodes.extend(node.children.into_iter().rev());
    }
    properties
}

fn played(property: &Prop) -> Option<(Mark, &str)> {
    match property {
        Prop::B(point) => Some((Mark::X, point)),
        Prop::W(point) => Some((Mark::O, point)),
        _ => None,
    }
}

/// The board before the first move.
fn start(properties: &[Prop], k: Option<usize>) -> Result<Board, Fault> {
    let (mut sides, mut own_k, mut turn) = ((DEFAULT_SIDE, DEFAULT_SIDE), None, None);
    for property in properties {
        match property {
            Prop::SZ(cols_and_rows) => sides = *cols_and_rows,
            Prop::RU(rule) => refuse_other_rules(&rule.text)?,
            Prop::PL(colour) => {
                turn = turn.or(Some(if *colour == Color::Black { Mark::X } else { Mark::O }));
            }
            Prop::Unknown(name, values) if name == "KR" => {
                own_k = Some(values.concat().parse().map_err(|_| "its KR is no number")?);
            }
            Prop::Invalid(name, _)
                if ["SZ", "RU", "PL", "B", "W", "AB", "AW", "AE"].contains(&&name[..]) =>
            {
                return Err(format!("its {} cannot be read", property.identifier()));
            }
            _ => {}
        }
    }
    if let Some((own, asked)) = own_k.zip(k).filter(|(own, asked)| own != asked) {
        return Err(format!("it is a game of {own} in a row, and not {asked}"));
    }
    if usize::from(sides.0.max(sides.1)) > LETTERS.len() {
        return Err(format!("SGF holds up to {} rows and columns", LETTERS.len()));
    }
    let shape = replay::shape(sides.1.into(), sides.0.into(), own_k.or(k).unwrap_or(GOMOKU))?;
    let cells = set_up(properties, shape.size())?;
    let count = |mark| cells.iter().filter(|&&cell| cell == Some(mark)).count();
    let by_counts = if count(Mark::X) > count(Mark::O) { Mark::O } else { Mark::X };
    let turn =
        properties.iter().find_map(played).map(|(mark, _)| mark).or(turn).unwrap_or(by_counts);
    let board = Board::from_cells(shape, turn.after(count(Mark::X) + count(Mark::O)), &cells);
    board.map_err(|(Unreachable::Always(flaw) | Unreachable::UnlessBegunBy(flaw, _))| {
        format!("no game reaches its set-up with {turn} to move: {flaw}")
    })
}

/// c-gomoku-cli numbers its rules as the Gomocup protocol does, and other programs name theirs.
fn refuse_other_rules(rule: &str) -> Result<(), Fault> {
    let word: String = rule.chars().filter(|c| c.is_alphanumeric()).collect();
    replay::refuse_other_rules(match &word[..] {
        "1" => "exactly five",
        "4" | "RIF" => "renju",
        "8" | "9" => "caro",
        other => other,
    })?;
    let is_free = ["", "0", "gomoku"].contains(&&word.to_lowercase()[..])
        || word.to_lowercase().contains("free");
    if is_free { Ok(()) } else { Err(replay::another_rule(&quoted(rule))) }
}

fn set_up(properties: &[Prop], size: Size) -> Result<Vec<Content>, Fault> {
    let mut cells = vec![None; size.cells()];
    for property in properties.iter().take_while(|&property| played(property).is_none()) {
        let (points, content) = match property {
            Prop::AB(points) => (points, Some(Mark::X)),
            Prop::AW(points) => (points, Some(Mark::O)),
            Prop::AE(points) => (points, None),
            _ => continue,
        };
        for points in points {
            // Two corners stand for a rectangle.
            let (first, last) = points.split_once(':').unwrap_or((points, points));
            let cell =
                |point| row_col(point).and_then(|(row, col)| Move::Pair(row, col).cell(size));
            let corners = cell(first)
                .zip(cell(last))
                .map(|(first, last)| (size.row_col(first), size.row_col(last)));
            let ((top, left), (bottom, right)) =
                corners.filter(|(first, last)| first.0 <= last.0 && first.1 <= last.1).ok_or(
                    format!("its set-up has {}, which is not on the {size} board", quoted(points)),
                )?;
            (top..=bottom).for_each(|row| cells[row * size.cols()..][left..=right].fill(content));
        }
    }
    Ok(cells)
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
