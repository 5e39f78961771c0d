//! The shapes that a player can see, by the names that gomoku gives them, for any `k`.
//!
//! ```text
//! . X X X X .     an open four       O X X X X .     a four
//! . X . X X .     an open three      O X X X . .     a three
//! . X X . . .     an open two        O X X . . .     a two
//! ```
//!
//! A shape is open if its marks lie within `k - 1` cells that have a free cell at both ends.

use super::phrases::number_word;
use crate::board::Board;
use crate::rules::{Content, DIRECTIONS, Game, Mark};

/// Marks of one side, on a line where the other has none.
#[derive(Clone, PartialEq)]
pub struct Threat {
    pub marks: Vec<usize>,
    /// How many more it needs to win.
    pub gap: usize,
    pub is_open: bool,
}

impl Threat {
    /// Lower is stronger: a four, an open three, a three, an open two.
    pub fn rank(&self) -> usize {
        2 * self.gap + usize::from(!self.is_open)
    }

    /// Whether it wins unless it is answered at once.
    pub fn is_forcing(&self) -> bool {
        self.gap <= 1 || (self.gap == 2 && self.is_open)
    }

    /// Whether a player would give it a thought.
    pub fn is_notable(&self) -> bool {
        self.gap <= 2 || self.is_open
    }

    /// Such as "open three".
    pub fn name(&self) -> String {
        self.name_with("")
    }

    /// Such as "open threes".
    pub fn plural(&self) -> String {
        self.name_with("s")
    }

    fn name_with(&self, ending: &str) -> String {
        let open = if self.is_open { "open " } else { "" };
        match (self.marks.len(), number_word(self.marks.len())) {
            (1, _) => format!("{open}threat{ending}"),
            (6, _) if !ending.is_empty() => format!("{open}sixes"),
            (_, Some(word)) => format!("{open}{word}{ending}"),
            (count, None) => format!("{open}line{ending} of {count}"),
        }
    }
}

/// What the side to move makes with a mark on a free `cell`, the strongest first.
pub fn made_by(board: &Board, cell: usize) -> Vec<Threat> {
    let side = board.turn();
    let mut made = vec![];
    for direction in DIRECTIONS {
        let strip = Strip::around(board, cell, direction).with(cell, side);
        made.extend(strip.threats_of(cell, side));
    }
    made.sort_by_key(Threat::rank);
    made
}

/// The threats of the other side that a mark on a free `cell` weakens, the strongest first.
pub fn blocked_by(board: &Board, cell: usize) -> Vec<Threat> {
    let (side, other) = (board.turn(), board.turn().other());
    let mut blocked = vec![];
    for direction in DIRECTIONS {
        for mark in Strip::around(board, cell, direction).nearest_marks(cell) {
            let strip = Strip::around(board, mark, direction);
            let before = strip.threats_of(mark, other);
            let after = strip.with(cell, side).threats_of(mark, other);
            let is_weakened = |old: &Threat| {
                after.len() < before.len() || after.iter().all(|new| new.rank() > old.rank())
            };
            blocked
                .extend(before.iter().filter(|it| is_weakened(it) && !after.contains(it)).cloned());
        }
    }
    blocked.sort_by_key(Threat::rank);
    blocked
}

/// The cells within `k` of one cell in one direction, with their contents.
struct Strip {
    cells: Vec<(usize, Content)>,
    k: usize,
}

impl Strip {
    fn around(board: &Board, cell: usize, (down, right): (isize, isize)) -> Self {
        let (size, k) = (board.shape().size(), board.shape().k());
        let (row, col) = size.row_col(cell);
        let at = |steps: isize| {
            let row = row.checked_add_signed(steps * down).filter(|&row| row < size.rows())?;
            let col = col.checked_add_signed(steps * right).filter(|&col| col < size.cols())?;
            Some(row * size.cols() + col)
        };
        let cells = (-(k as isize)..=k as isize).filter_map(at);
        Self { cells: cells.map(|cell| (cell, board.at(cell))).collect(), k }
    }

    fn with(mut self, cell: usize, side: Mark) -> Self {
        if let Some(place) = self.cells.iter_mut().find(|(at, _)| *at == cell) {
            place.1 = Some(side);
        }
        self
    }

    /// The first mark on each side of a `cell`.
    fn nearest_marks(&self, cell: usize) -> Vec<usize> {
        let marks = self.cells.iter().filter(|(_, content)| content.is_some()).map(|&(at, _)| at);
        let (before, after): (Vec<_>, Vec<_>) = marks.partition(|&at| at < cell);
        before.last().into_iter().chain(after.first()).copied().collect()
    }

    /// The strongest threat that a mark of this `side` is part of. Two fours may be as strong:
    ///
    /// ```text
    /// X . X X X . X
    /// ```
    fn threats_of(&self, mark: usize, side: Mark) -> Vec<Threat> {
        let threat_in = |cells: &[(usize, Content)], is_open| {
            let marks: Vec<_> =
                cells.iter().filter(|(_, it)| *it == Some(side)).map(|&(at, _)| at).collect();
            let is_live = cells.iter().all(|&(_, content)| content != Some(side.other()));
            let gap = self.k - marks.len();
            // One mark alone is no shape, unless two in a row win.
            let is_a_shape = marks.contains(&mark) && (marks.len() > 1 || gap <= 1);
            (is_live && is_a_shape).then_some(Threat { marks, gap, is_open })
        };
        let open = self.cells.windows(self.k + 1).filter_map(|span| match span {
            [(_, None), inside @ .., (_, None)] => threat_in(inside, true),
            _ => None,
        });
        let closed = self.cells.windows(self.k).filter_map(|line| {
            let free = line.iter().find(|(_, content)| content.is_none()).map(|&(at, _)| at);
            Some((threat_in(line, false)?, free))
        });

        let mut found: Vec<_> = open.map(|threat| (threat, None)).chain(closed).collect();
        let strongest = found.iter().map(|(threat, _)| threat.rank()).min();
        found.retain(|(threat, _)| Some(threat.rank()) == strongest);
        // Fours are different if different cells complete them.
        found.dedup_by_key(|(threat, free)| free.filter(|_| threat.gap == 1));
        found.into_iter().map(|(threat, _)| threat).collect()
    }
}
