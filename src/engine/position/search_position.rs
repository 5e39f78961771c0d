//! The position of the search: each free cell knows what a mark there would threaten.
//!
//! A move changes only the squares within `k - 1` steps along its four directions.

use super::mailbox::{Mailbox, NO_MOVE, Square};
use super::pattern::Pattern;
use super::threat::{TALLIES, Tally, Threat, ThreatTable};
use super::threat_sets::ThreatSets;
use super::window::{CLOSED, Window, Windows};
use crate::board::Board;
use crate::engine::rng::scramble;
use crate::rules::{Content, Game, Mark, Shape};
use crate::runtime::{Monitor, Stopped, memory};

#[derive(Clone, Copy, Default)]
struct CellState {
    /// One for each direction. All are [`CLOSED`] unless the cell is free.
    windows: [Window; 4],
    /// The sum of the [`TALLIES`] of their patterns.
    tallies: u32,
    threats: [Threat; 2],
    /// `None` in the margin.
    content: Option<Content>,
    region: u8,
}

impl CellState {
    /// Sets a window, and the threats that follow from its `patterns`. It also gives those, as to
    /// read two bytes at once just after writing them stalls the processor.
    #[inline(always)]
    fn set_window(
        &mut self,
        direction: usize,
        window: Window,
        patterns: impl Fn(Window) -> u8,
        table: &ThreatTable,
    ) -> [Threat; 2] {
        let tallies = |window| TALLIES[usize::from(patterns(window))];
        self.tallies = self.tallies - tallies(self.windows[direction]) + tallies(window);
        self.windows[direction] = window;
        let threat = |shift| table[usize::from((self.tallies >> shift) as Tally)];
        let threats = [threat(0), threat(Tally::BITS)];
        self.threats = threats;
        threats
    }
}

/// About the memory of a search, beside its tables.
pub const BYTES_A_CELL: usize = 60;

/// With a larger `k` a single move takes a good part of a millisecond.
const SLOW_K: usize = 32;

/// A square as it was before a move.
#[derive(Clone, Copy)]
struct Change {
    square: u32,
    before: CellState,
}

/// A position that can be played on and wound back.
pub struct SearchPosition {
    k: usize,
    /// Where the cells lie among the squares.
    pub mailbox: Mailbox,
    states: Vec<CellState>,
    /// Only for a small `k`. Otherwise each pattern is worked out from the cells.
    windows: Option<&'static Windows>,
    threat_table: &'static ThreatTable,
    threats: ThreatSets,
    changes: Vec<Change>,
    /// Each move, and where its changes begin.
    played: Vec<(Square, usize)>,
    turn: Mark,
    key: u64,
}

impl SearchPosition {
    /// The position of a pending game. That can take long on a large board, so it may be stopped.
    pub fn new(board: &Board, monitor: &mut Monitor) -> Result<Self, Stopped> {
        let (size, k) = (board.shape().size(), board.shape().k());
        memory::require(BYTES_A_CELL * size.cells())?;
        let windows = (k <= Windows::MAX_K).then(|| Windows::of(k));
        let margin = if windows.is_some() { (k - 1).max(1) } else { 1 };
        let mailbox = Mailbox::new(size, margin);
        let squares = mailbox.places.len();
        let mut position = Self {
            k,
            mailbox,
            states: Vec::with_capacity(squares),
            windows,
            threat_table: Threat::table(),
            threats: ThreatSets::new(squares),
            changes: vec![],
            played: vec![],
            turn: board.turn(),
            key: board.first() as u64,
        };
        for (cell, &content) in board.cells().iter().enumerate() {
            let (square, (row, col)) = (position.mailbox.square(cell), size.row_col(cell));
            position.states.resize(square, CellState::default());
            let region = (third(row, size.rows()) * 3 + third(col, size.cols())) as u8;
            position.states.push(CellState {
                content: Some(content),
                region,
                ..CellState::default()
            });
            position.key ^= content.map_or(0, |mark| zobrist_key(square, mark));
            if col == 0 {
                monitor.report()?;
            }
        }
        position.states.resize(squares, CellState::default());
        for cell in board.legal_cells() {
            position.open(position.mailbox.square(cell));
            if cell % 16 == 0 {
                monitor.report()?;
            }
        }
        position.played =
            board.history().rev().take(2).rev().map(|c| (position.mailbox.square(c), 0)).collect();
        Ok(position)
    }

    /// As how many nodes it must count to make a position of this shape. That matters only where
    /// it is slow: there a move finds as many patterns as `2k` cells have.
    pub fn setup_nodes(shape: Shape) -> u64 {
        if shape.k() > SLOW_K { (shape.cells() / (2 * shape.k())) as u64 } else { 0 }
    }

    /// The number of squares.
    pub fn squares(&self) -> usize {
        self.states.len()
    }

    /// Counts a position. On a large board each may take long, so the clock is read every time.
    #[inline]
    pub fn count_node(&self, monitor: &mut Monitor) -> Result<(), Stopped> {
        if self.windows.is_some() && self.states.len() < 2000 {
            monitor.tick()
        } else {
            monitor.add(1)
        }
    }

    /// Whether a single move takes a good part of a millisecond.
    pub fn is_slow(&self) -> bool {
        self.k > SLOW_K
    }

    /// How many in a row win.
    #[inline(always)]
    pub fn k(&self) -> usize {
        self.k
    }

    /// Who is to move.
    pub fn turn(&self) -> Mark {
        self.turn
    }

    /// The Zobrist key: the XOR of a random number for each mark on its square. It also has a bit
    /// for who began, as the marks alone do not say who is to move.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Whether a move may go there.
    #[inline]
    pub fn is_free(&self, square: Square) -> bool {
        self.states[square].content == Some(None)
    }

    /// The last move if `ago` is 1, the one before if it is 2. [`NO_MOVE`] if there was none.
    #[inline]
    pub fn played(&self, ago: usize) -> Square {
        self.played.len().checked_sub(ago).map_or(NO_MOVE, |at| self.played[at].0)
    }

    /// What a mark on a square would threaten.
    #[inline]
    pub fn threat(&self, square: Square, mark: Mark) -> Threat {
        self.states[square].threats[mark.index()]
    }

    /// What a square sees in each direction.
    #[inline(always)]
    pub fn windows(&self, square: Square) -> &[Window; 4] {
        &self.states[square].windows
    }

    /// [`Pattern::of_both`] for one of those.
    #[inline(always)]
    pub fn patterns(&self, window: Window) -> u8 {
        self.windows.map_or(window[0], |windows| windows.patterns(window))
    }

    /// Which ninth of the board a square lies in, whatever its size.
    ///
    /// ```text
    /// 0 1 2
    /// 3 4 5
    /// 6 7 8
    /// ```
    #[inline(always)]
    pub fn region(&self, square: Square) -> usize {
        self.states[square].region.into()
    }

    /// The number of squares where a mark would make this threat, a double three or more.
    #[inline]
    pub fn count(&self, mark: Mark, threat: Threat) -> u32 {
        self.threats.count(mark, threat)
    }

    /// Those squares.
    #[inline]
    pub fn with(&self, mark: Mark, threat: Threat) -> impl Iterator<Item = Square> {
        self.threats.with(mark, threat)
    }

    /// The active squares, where a mark of either side would join another. They are the candidate moves.
    #[inline]
    pub fn active(&self) -> impl Iterator<Item = Square> {
        self.threats.at_least(Threat::Weak)
    }

    /// Those of them that are more than [weak](Threat::Weak) for either side.
    #[inline]
    pub fn promising(&self) -> impl Iterator<Item = Square> {
        self.threats.at_least(Threat::Quiet)
    }

    /// Calls `visit` with each square that would win once `mark` stood on `square`.
    #[inline]
    pub fn for_wins_after(&self, square: Square, mark: Mark, mut visit: impl FnMut(Square)) {
        for (direction, &step) in self.mailbox.steps.iter().enumerate() {
            let both = self.patterns(self.states[square].windows[direction]);
            if (both >> (4 * mark.index()) & 15) < Pattern::Four as u8 {
                continue;
            }
            let marks_past = |from: Square, step: isize| {
                let at = |steps| self.states[from.wrapping_add_signed(steps * step)].content;
                (1..self.k as isize).take_while(|&steps| at(steps) == Some(Some(mark))).count()
            };
            for step in [step as isize, -(step as isize)] {
                let ahead = marks_past(square, step);
                let gap = square.wrapping_add_signed((ahead as isize + 1) * step);
                let joined = || marks_past(square, -step) + ahead + 2 + marks_past(gap, step);
                if self.is_free(gap) && joined() >= self.k {
                    visit(gap);
                }
            }
        }
    }

    /// Each square whose [windows](Self::windows) the last move changed, and what they were.
    #[inline(always)]
    pub fn last_changes(&self) -> impl Iterator<Item = (Square, &[Window; 4])> {
        let changes = &self.changes[self.played.last().map_or(0, |&(_, start)| start)..];
        changes.iter().map(|change| (change.square as Square, &change.before.windows))
    }

    /// The [key](Self::key) after a move on a free square.
    #[inline]
    pub fn key_after(&self, square: Square) -> u64 {
        self.key ^ zobrist_key(square, self.turn)
    }

    /// Moves on a free square.
    pub fn play(&mut self, square: Square) {
        let (mark, before) = (self.turn, self.states[square]);
        self.played.push((square, self.changes.len()));
        (self.turn, self.key) = (mark.other(), self.key_after(square));
        let (content, threats) = (Some(Some(mark)), [Threat::Idle; 2]);
        self.states[square] =
            CellState { windows: [CLOSED; 4], tallies: 0, threats, content, ..before };
        self.threats.update(square, before.threats, threats);
        self.changes.push(Change { square: square as u32, before });
        match self.windows {
            // With a constant `k` the loops are unrolled.
            Some(windows) if self.k == 5 => self.look_up_around(square, mark, 5, windows),
            Some(windows) => self.look_up_around(square, mark, self.k, windows),
            None => self.compute_around(square),
        }
    }

    /// Gives the turn to the other side. It is taken back like a move.
    pub fn pass(&mut self) {
        self.played.push((NO_MOVE, self.changes.len()));
        (self.turn, self.key) = (self.turn.other(), self.key_after(NO_MOVE));
    }

    /// How many moves [`Self::played`] knows.
    pub fn plies(&self) -> usize {
        self.played.len()
    }

    /// Takes back the last move of [`Self::play`].
    pub fn undo(&mut self) {
        let Some((square, start)) = self.played.pop() else { return };
        let states = &mut self.states[..];
        for &Change { square, before } in &self.changes[start..] {
            let after = std::mem::replace(&mut states[square as Square], before);
            self.threats.update(square as Square, after.threats, before.threats);
        }
        self.changes.truncate(start);
        self.turn = self.turn.other();
        self.key = self.key_after(square);
    }

    /// Takes back every move of [`Self::play`].
    pub fn rewind(&mut self) {
        while !self.changes.is_empty() {
            self.undo();
        }
    }

    /// Renews the windows around a new mark from the table.
    #[inline(always)]
    fn look_up_around(&mut self, square: Square, mark: Mark, k: usize, windows: &Windows) {
        // The squares that change are first only listed, as a branch on each would be hard to predict.
        let (mut changed, mut count) = ([(0, 0, CLOSED); 8 * Windows::MAX_K], 0);
        let states = &mut self.states[..];
        for (direction, step) in self.mailbox.steps.into_iter().enumerate() {
            for place in 0..k - 1 {
                let distance = (place + 1) * step;
                for (side, other) in [square + distance, square - distance].into_iter().enumerate()
                {
                    let mut window = states[other].windows[direction];
                    let half = window[side];
                    window[side] = windows.marked(half, place, mark);
                    changed[count] = (other as u32, direction as u16, window);
                    count += usize::from(window[side] != half);
                }
            }
        }
        for &(square, direction, window) in &changed[..count] {
            let state = &mut states[square as Square];
            self.changes.push(Change { square, before: *state });
            let (before, patterns) = (state.threats, |window| windows.patterns(window));
            let after =
                state.set_window(usize::from(direction) % 4, window, patterns, self.threat_table);
            self.threats.update(square as Square, before, after);
        }
    }

    /// The same from the cells.
    fn compute_around(&mut self, square: Square) {
        for (direction, step) in self.mailbox.steps.into_iter().enumerate() {
            for step in [step as isize, -(step as isize)] {
                for other in (1..self.k as isize).map(|n| square.wrapping_add_signed(n * step)) {
                    match self.states[other].content {
                        None => break,
                        Some(None) => self.compute(other, direction),
                        Some(Some(_)) => {}
                    }
                }
            }
        }
    }

    /// Finds one window of a free square from the cells.
    #[inline]
    fn compute(&mut self, square: Square, direction: usize) {
        let step = self.mailbox.steps[direction] as isize;
        let at = |steps: isize| self.states[square.wrapping_add_signed(steps * step)].content;
        let cells = |sign: isize| (1..self.k as isize).map_while(move |steps| at(sign * steps));
        let window = match self.windows {
            Some(windows) => [windows.half(cells(-1)), windows.half(cells(1))],
            None => [Pattern::of_both(self.k, at), 0],
        };
        let (before, mut after) = (self.states[square], self.states[square]);
        after.set_window(direction, window, |window| self.patterns(window), self.threat_table);
        self.states[square] = after;
        self.threats.update(square, before.threats, after.threats);
        self.changes.push(Change { square: square as u32, before });
    }

    /// Finds them all, for a square of the first position.
    fn open(&mut self, square: Square) {
        (0..4).for_each(|direction| self.compute(square, direction));
        self.changes.clear();
    }
}

/// Which third of `len` cells the middle of the one `at` this place lies in.
fn third(at: usize, len: usize) -> usize {
    3 * (2 * at + 1) / (2 * len)
}

#[inline]
fn zobrist_key(square: Square, mark: Mark) -> u64 {
    scramble((2 * square + mark.index()) as u64)
}
