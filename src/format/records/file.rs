//! The encoding of a file, its format, its games, and how large it may be.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::replay::Fault;
use super::{psq, sgf, syntax};
use crate::board::Board;
use crate::rules::Game;

/// The largest file.
pub const MAX_BYTES: usize = 64 << 20;

/// The most cells of all its boards together. A short header can ask for a million.
const MAX_CELLS: usize = 100_000_000;

/// The text of a file, in the encoding that its `CA` names, or else as UTF-8.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let named = charset(bytes).and_then(Encoding::for_label).map(Encoding::output_encoding);
    named.unwrap_or(UTF_8).decode(bytes).0
}

/// The value of the first `CA`, which every encoding of SGF writes in ASCII.
fn charset(bytes: &[u8]) -> Option<&[u8]> {
    let mut values = bytes.split(|&byte| byte == b']').filter_map(|property| {
        let bracket = property.iter().rposition(|&byte| byte == b'[')?;
        let before = property[..bracket].trim_ascii_end().strip_suffix(b"CA")?.trim_ascii_end();
        matches!(before, [] | [.., b';']).then_some(&property[bracket + 1..])
    });
    values.next()
}

/// Whether a game of either format begins in this text.
pub fn is_record(text: &str) -> bool {
    syntax::first_game(text).or_else(|| psq::first_game(text)).is_some()
}

/// Calls `each` with every game of a file, or with what is wrong with it, until that returns an
/// error. `k` is for the games that name none.
pub fn read<E>(
    text: &str,
    k: Option<usize>,
    mut each: impl FnMut(Result<Board, Fault>) -> Result<(), E>,
) -> Result<(), E> {
    let (sgf, psq) = (syntax::first_game(text), psq::first_game(text));
    let games: Box<dyn Iterator<Item = _>> = match (sgf, psq) {
        (_, Some(start)) if sgf.is_none_or(|other| start < other) => {
            let games = psq::games(&text[start..]).map(|game| psq::read(game, k));
            Box::new(pass_over(&text[..start]).err().map(Err).into_iter().chain(games))
        }
        (Some(_), _) => Box::new(sgf_games(text, k)),
        (None, _) => {
            return each(Err(format!(
                "it is neither SGF, whose games begin with \"(;\", nor .psq, which begins with \
                 {:?}, and no other format of game files is read",
                psq::HEADER
            )));
        }
    };
    let mut cells = 0;
    for (game, number) in games.zip(1..) {
        cells += game.as_ref().map_or(0, |board| board.shape().cells());
        if cells > MAX_CELLS {
            let limit = format!("the boards of a file have at most {MAX_CELLS} cells in all");
            return each(Err(limit));
        }
        each(game.map_err(|fault| format!("game {number}: {fault}")))?;
    }
    Ok(())
}

/// The games of an SGF file. After a fault in its grammar, no more can be read.
fn sgf_games(text: &str, k: Option<usize>) -> impl Iterator<Item = Result<Board, Fault>> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let (outside, mut game) = text.split_at(syntax::first_game(text).unwrap_or(text.len()));
        if let Err(fault) = pass_over(outside) {
            return Some(Err(fault));
        }
        if game.is_empty() {
            return None;
        }
        Some(syntax::main_line(&mut game).and_then(|properties| {
            rest = Some(game);
            sgf::read(&properties, k)
        }))
    })
}

/// Text around the games, such as a title, is passed over unless that would lose a move.
fn pass_over(text: &str) -> Result<(), Fault> {
    if syntax::holds_a_move(text) || psq::holds_a_move(text) {
        return Err("there are moves outside any game, so the file is damaged".into());
    }
    Ok(())
}
