//! Which format a file has, and how large it may be.

use super::replay::Fault;
use super::{collection, psq, sgf};
use crate::board::Board;
use crate::rules::Game;

/// The largest file.
pub const MAX_BYTES: usize = 64 << 20;

/// The most cells of all its boards together. A short header can ask for a million.
const MAX_CELLS: usize = 100_000_000;

/// Whether a file that starts with these bytes is meant as one of games.
pub fn is_record(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let text = trimmed(&text);
    text.starts_with(psq::HEADER)
        || text.strip_prefix('(').is_some_and(|rest| trimmed(rest).starts_with(';'))
}

/// Calls `each` with every game of a file, or with what is wrong with it, until that returns an error.
/// `k` is for the games that name none.
pub fn read<E>(
    bytes: &[u8],
    k: Option<usize>,
    mut each: impl FnMut(Result<Board, Fault>) -> Result<(), E>,
) -> Result<(), E> {
    let start = &bytes[..bytes.len().min(4096)];
    match start {
        _ if bytes.len() > MAX_BYTES => {
            return each(Err(format!("a file of games has at most {} MiB", MAX_BYTES >> 20)));
        }
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            return each(Err("the file is UTF-16: save it as UTF-8".into()));
        }
        _ if !is_record(start) => {
            return each(Err(format!(
                "it is neither SGF, which begins with \"(;\", nor .psq, which begins with {:?}",
                psq::HEADER
            )));
        }
        _ => {}
    }
    let text = collection::decoded(bytes);
    let mut rest = trimmed(&text);
    let games: Box<dyn Iterator<Item = _>> = if rest.starts_with('(') {
        Box::new(std::iter::from_fn(|| {
            rest = trimmed(rest);
            let game = (!rest.is_empty()).then(|| collection::next_game(&mut rest))?;
            Some(game.and_then(|(text, kind)| sgf::read(text, kind, k)))
        }))
    } else {
        Box::new(psq::games(rest).map(|text| psq::read(text, k)))
    };
    let mut cells = 0;
    for (game, number) in games.zip(1..) {
        cells += game.as_ref().map_or(0, |board| board.shape().cells());
        if cells > MAX_CELLS {
            return each(Err(format!(
                "the boards of a file have at most {MAX_CELLS} cells in all"
            )));
        }
        each(game.map_err(|fault| format!("game {number}: {fault}")))?;
    }
    Ok(())
}

/// Without the space, byte-order marks and end-of-file marks that come before or between games.
fn trimmed(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\x1a')
}
