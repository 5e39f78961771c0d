//! The steps of a strategy, and why each is sound. The drawings are of four in a row, and we are X.
//!
//! A step may pretend that the game is worse for us than it is, as an extra mark never hurts its
//! owner. If the strategy does not use our move, or plays on a mark of ours, any move will do.

use super::grid::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Free,
    Ours,
    Theirs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// `. X * .` We move on a free cell. Sound: it is a legal move.
    Play(usize),
    /// `O a b .` From now on we answer either cell with the other, which kills the lines through
    /// both. Sound: we also give them both cells, so no later step counts on either.
    Pair(usize, usize),
    /// `X X b X` They block this line on b, and it is our move. Sound: if they play elsewhere we
    /// complete the line, as none of theirs lacks just one mark.
    Threat(usize),
    /// `X X X X` The end: we have this line. Sound: they have none, so ours came first.
    Win(usize),
    /// `O X O O` The end: every line is dead. Sound: they can never complete one.
    Hold,
    /// The end: an earlier lemma applies to the position's image under a symmetry.
    /// ```text
    /// z X X X z        . X X X .     Sound: their extra mark is outside the lemma's zone z, and
    /// . . . . .  fits  O . . . .     only on lines with slack, which is what its claim allows.
    /// ```
    Cite(usize, usize),
}

/// An error is the condition that fails.
pub type Checked<T = ()> = Result<T, &'static str>;

pub fn require(condition: bool, fault: &'static str) -> Checked {
    condition.then_some(()).ok_or(fault)
}

/// The gap of a line that they cannot complete, as it has a mark of ours or a pair.
pub const DEAD: u16 = u16::MAX;

#[derive(Clone)]
pub struct Position<'a> {
    pub grid: &'a Grid,
    pub cells: Vec<Cell>,
    /// How many marks they lack on each line.
    pub gaps: Vec<u16>,
    pub is_our_turn: bool,
}

impl<'a> Position<'a> {
    pub fn new(grid: &'a Grid, marks: &[Cell], is_our_turn: bool) -> Self {
        let (cells, gaps) = (marks.to_vec(), vec![grid.k as u16; grid.lines.len()]);
        let mut position = Self { grid, cells, gaps, is_our_turn };
        (0..marks.len()).for_each(|cell| position.count(cell));
        position
    }

    pub fn place(&mut self, cell: usize, mark: Cell) -> Checked {
        require(self.cells[cell] == Cell::Free, "the cell is not free")?;
        self.cells[cell] = mark;
        self.count(cell);
        Ok(())
    }

    fn count(&mut self, cell: usize) {
        let (lines, gaps) = (self.grid.through(cell, cell), &mut self.gaps[..]);
        match self.cells[cell] {
            Cell::Free => {}
            Cell::Ours => lines.for_each(|line| gaps[line] = DEAD),
            Cell::Theirs => lines.for_each(|line| gaps[line] -= u16::from(gaps[line] != DEAD)),
        }
    }
}

/// What is shown of a position: we hold or we win there, and still do if they get extra marks
/// outside the `zone`, with no more on a live line than its `slack`. Of our marks we need only
/// those in the zone. The checker computes every claim, and reads none.
pub struct Claim {
    pub zone: Vec<bool>,
    pub slack: Vec<i8>,
    pub wins: bool,
}

/// The claim of a position with them to move, with each of its cells beside the zone. A dead line
/// has a slack of -1, as the lemma does not apply where that line is live.
pub struct Lemma {
    cells: Box<[(Cell, bool)]>,
    slack: Box<[i8]>,
    wins: bool,
}

impl Claim {
    /// The claim before any step. Each step weakens it.
    pub fn new(grid: &Grid) -> Self {
        Self { zone: vec![false; grid.cells()], slack: vec![i8::MAX; grid.lines.len()], wins: true }
    }

    pub fn step(&mut self, at: &mut Position, step: Step, lemmas: &[Lemma]) -> Checked {
        match step {
            Step::Play(cell) => {
                require(at.is_our_turn, "it is not our turn")?;
                (self.zone[cell], at.is_our_turn) = (true, false);
                at.place(cell, Cell::Ours)
            }
            Step::Pair(a, b) => {
                (self.zone[a], self.zone[b]) = (true, true);
                at.grid.through(a, b).for_each(|line| at.gaps[line] = DEAD);
                at.place(a, Cell::Theirs).and_then(|()| at.place(b, Cell::Theirs))
            }
            Step::Threat(line) => {
                at.is_our_turn = true;
                at.place(self.race(at, line, 1)?[0], Cell::Theirs)
            }
            Step::Win(line) => self.race(at, line, 0).map(drop),
            Step::Hold => {
                self.wins = false;
                require(at.gaps.iter().min().is_none_or(|&gap| gap == DEAD), "a line is still live")
            }
            Step::Cite(lemma, symmetry) => self.cite(at, &lemmas[lemma], symmetry),
        }
    }

    /// The cells that we lack on our `line`, which must be `gap`. Each of theirs must lack more.
    fn race(&mut self, at: &Position, line: usize, gap: u16) -> Checked<Vec<usize>> {
        let cells = at.grid.cells_of(line).inspect(|&cell| self.zone[cell] = true);
        let lacked: Vec<_> = cells.filter(|&cell| at.cells[cell] != Cell::Ours).collect();
        require(lacked.len() == usize::from(gap), "we have the wrong number of marks on it")?;
        let slack = |theirs: &u16| theirs.saturating_sub(gap).min(128).wrapping_sub(1) as i8;
        self.limit(at.gaps.iter().map(slack), "they complete a line first").map(|()| lacked)
    }

    fn cite(&mut self, at: &Position, lemma: &Lemma, symmetry: usize) -> Checked {
        let image = |line| if symmetry == 0 { line } else { at.grid.line_image(line, symmetry) };
        let of_line = |(line, &gap)| if gap == DEAD { i8::MAX } else { lemma.slack[image(line)] };
        let mut slack: Vec<_> = at.gaps.iter().enumerate().map(of_line).collect();
        for (cell, &mark) in at.cells.iter().enumerate() {
            let image = if symmetry == 0 { cell } else { at.grid.image(cell, symmetry) };
            let (was, in_zone) = lemma.cells[image];
            require(!in_zone || mark == was || mark == Cell::Ours, "the lemma needs a cell")?;
            self.zone[cell] |= in_zone;
            if mark == Cell::Theirs && was != Cell::Theirs {
                let live = at.grid.through(cell, cell).filter(|&line| at.gaps[line] != DEAD);
                live.for_each(|line| slack[line] = slack[line].saturating_sub(1));
            }
        }
        self.wins &= lemma.wins;
        self.limit(slack, "they are further along a line than the lemma allows")
    }

    /// Adds a branch of a lemma, which must also answer a move on any one of the `others`.
    /// ```text
    /// z z X X z z    If they pass, we win in the zone z. That answers each move outside it too,
    /// O O a a . .    but for a, whose line has no slack. So z and a need branches of their own.
    /// ```
    /// Sound: their move is one extra mark, so each line through it can bear one fewer.
    pub fn branch(&mut self, grid: &Grid, branch: &Self, others: &[usize]) -> Checked {
        let mut slack = branch.slack.clone();
        for &cell in others {
            require(!branch.zone[cell], "a move in the zone is not answered")?;
            grid.through(cell, cell).for_each(|line| slack[line] = branch.slack[line] - 1);
        }
        self.zone.iter_mut().zip(&branch.zone).for_each(|(own, other)| *own |= other);
        self.wins &= branch.wins;
        self.limit(slack, "a move on a line without slack is not answered")
    }

    fn limit(&mut self, slack: impl IntoIterator<Item = i8>, fault: &'static str) -> Checked {
        self.slack.iter_mut().zip(slack).for_each(|(own, other)| *own = other.min(*own));
        require(self.slack.iter().min().is_none_or(|&least| least >= 0), fault)
    }

    pub fn into_lemma(self, at: &Position) -> Lemma {
        let slack =
            at.gaps.iter().zip(self.slack).map(|(&gap, n)| if gap == DEAD { -1 } else { n });
        let cells = at.cells.iter().copied().zip(self.zone).collect();
        Lemma { cells, slack: slack.collect(), wins: self.wins }
    }
}
