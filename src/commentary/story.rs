//! A line of play, told by what its moves make and block.
//!
//! ```text
//! O plays i7, making an open three; after X blocks on j8, O g7 makes two open threes at once,
//! ------------ the first threat ---                       ------------ the deciding one -----
//! ```

use super::phrases::{article, number_word};
use super::threats::{self, Threat};
use crate::board::Board;
use crate::format::names;
use crate::rules::{Game, Mark, Move};

/// Up to this many moves of both sides, each threat is told.
const TOLD_WHOLE: usize = 5;

/// One move, and what it does.
pub struct Deed {
    side: Mark,
    name: String,
    /// The strongest one or two that are worth a word.
    pub made: Vec<Threat>,
    pub blocked: Option<Threat>,
}

impl Deed {
    /// A move of the side to move on a free `cell`.
    pub fn of(board: &Board, cell: usize) -> Self {
        let mut made = threats::made_by(board, cell);
        let is_worth_a_word = |second: &Threat| match &made[0] {
            first if first.gap == 0 || (first.gap == 1 && first.is_open) => false,
            first if first.is_forcing() => second.is_forcing(),
            _ => second.is_notable(),
        };
        made.truncate(1 + usize::from(made.get(1).is_some_and(is_worth_a_word)));
        let name = names::in_words(board.shape().size(), cell);
        let blocked = threats::blocked_by(board, cell).into_iter().next();
        Self { side: board.turn(), name, made, blocked }
    }

    /// Such as "a four and an open three at once", if it makes anything.
    pub fn shapes(&self) -> Option<String> {
        let with_article =
            |threat: &Threat| format!("{} {}", article(&threat.name()), threat.name());
        Some(match &self.made[..] {
            [] => return None,
            [won] if won.gap == 0 => match number_word(won.marks.len()) {
                Some(word) => format!("{word} in a row"),
                None => format!("{} in a row", won.marks.len()),
            },
            [only] => with_article(only),
            [first, second, ..] if first.rank() == second.rank() => {
                format!("two {} at once", first.plural())
            }
            [first, second, ..] => {
                format!("{} and {} at once", with_article(first), with_article(second))
            }
        })
    }

    pub fn is_forcing(&self) -> bool {
        self.made.first().is_some_and(Threat::is_forcing)
    }

    /// Whether it leaves two cells that win.
    fn wins_next(&self) -> bool {
        match &self.made[..] {
            [only] => only.gap == 1 && only.is_open,
            both => both.len() == 2 && both.iter().all(|threat| threat.gap == 1),
        }
    }

    fn is_fork(&self) -> bool {
        self.wins_next() || (self.made.len() == 2 && self.is_forcing())
    }

    /// Whether it turns one of the threats of an `earlier` move into a win.
    fn follows_up(&self, earlier: &Self) -> bool {
        let is_part = |old: &Threat| old.marks.iter().all(|mark| self.made[0].marks.contains(mark));
        self.wins_next() && earlier.made.iter().any(is_part)
    }

    /// Such as "blocks on j8", which it says only if there was something to block.
    fn verb_and_cell(&self) -> String {
        let is_a_block = self.blocked.as_ref().is_some_and(Threat::is_forcing);
        let wins = self.made.first().is_some_and(|threat| threat.gap == 0);
        format!("{} {}", if is_a_block && !wins { "blocks on" } else { "plays" }, self.name)
    }
}

/// What there is to say of a line, and to draw.
pub struct Story {
    /// One sentence.
    pub text: String,
    /// The side that moves first, and attacks.
    pub side: Mark,
    /// The line, as far as it is told.
    pub line: Vec<usize>,
    /// The marks of the last threat that is told.
    pub threat: Vec<usize>,
    /// Whether the attacker makes a threat that must be answered.
    pub is_forcing: bool,
}

impl Story {
    /// The story of a `line` from the `board`, unless it is empty. `is_won` says that it is a proven
    /// win for the side to move.
    pub fn of(board: &Board, line: &[usize], is_won: bool) -> Option<Self> {
        let deeds = deeds(board, line);
        let attacks = || (0..deeds.len()).step_by(2);
        let strength = |&ply: &usize| {
            let deed: &Deed = &deeds[ply];
            (!deed.is_fork(), deed.made.first().map_or(usize::MAX, Threat::rank))
        };
        let deciding = deciding(&deeds).filter(|_| is_won);
        let last = deciding.or(attacks().min_by_key(strength))?;
        let first = attacks().find(|&ply| deeds[ply].is_forcing());

        let is_told = |&ply: &usize| {
            let is_on_the_way = last < TOLD_WHOLE && deeds[ply].is_forcing();
            is_on_the_way || [Some(0), first, Some(last)].contains(&Some(ply))
        };
        let told: Vec<_> = attacks().take_while(|&ply| ply <= last).filter(is_told).collect();
        let mut text = opening_clause(&deeds[0]);
        for pair in told.windows(2) {
            text += &next_clause(&deeds, pair[0], pair[1]);
        }
        let (last_deed, defender) = (&deeds[last], board.turn().other());
        let ending = match &last_deed.made[..] {
            [won] if won.gap == 0 => String::new(),
            [_] if deciding.is_some() => format!(", and {defender} cannot block both ends"),
            _ if deciding.is_some() => format!(", and {defender} cannot stop both"),
            _ if is_won => ", and goes on to win".to_owned(),
            _ => String::new(),
        };

        let mut threat: Vec<_> = last_deed.made.iter().flat_map(|it| it.marks.clone()).collect();
        threat.sort_unstable();
        threat.dedup();
        let (side, line) = (board.turn(), line[..=last].to_vec());
        Some(Self {
            text: format!("{text}{ending}."),
            side,
            line,
            threat,
            is_forcing: first.is_some(),
        })
    }
}

/// The moves of a line for as long as they are legal, as a stored review may hold anything.
fn deeds(board: &Board, line: &[usize]) -> Vec<Deed> {
    let mut board = board.without_history();
    let mut deeds = vec![];
    for &cell in line {
        let deed = Deed::of(&board, cell);
        if board.play(Move::Number(cell as i64)).is_err() {
            break;
        }
        deeds.push(deed);
    }
    deeds
}

/// The fork that the defender cannot meet, or else the winning move, if the line comes that far.
fn deciding(deeds: &[Deed]) -> Option<usize> {
    let mut attacks = (0..deeds.len()).step_by(2);
    let Some(end) = attacks.clone().find(|&ply| deeds[ply].wins_next()) else {
        return attacks.find(|&ply| deeds[ply].made.first().is_some_and(|it| it.gap == 0));
    };
    // An open four is mostly the end of a fork with a three, and a player sees that sooner.
    let fork = attacks.take_while(|&ply| ply < end).filter(|&ply| deeds[ply].is_fork()).last();
    Some(fork.filter(|&fork| deeds[end].follows_up(&deeds[fork])).unwrap_or(end))
}

fn opening_clause(deed: &Deed) -> String {
    let making = deed.shapes().map(|shapes| format!(", making {shapes}")).unwrap_or_default();
    format!("{} {}{making}", deed.side, deed.verb_and_cell())
}

/// From the attacker's move on the `told` ply to that on the `next`.
fn next_clause(deeds: &[Deed], told: usize, next: usize) -> String {
    let (reply, deed) = (&deeds[told + 1], &deeds[next]);
    let reply = format!("{} {}", reply.side, reply.verb_and_cell());
    let what = match deed.shapes() {
        Some(shapes) => format!("{} {} makes {shapes}", deed.side, deed.name),
        None => format!("{} {}", deed.side, deed.verb_and_cell()),
    };
    match next - told {
        2 => format!("; after {reply}, {what}"),
        plies => format!("; {reply}, and {} moves later {what}", plies - 1),
    }
}
