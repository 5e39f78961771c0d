//! Pairs of free cells, and the live lines that have none.

use std::collections::VecDeque;

use crate::checker::position::Position;
use crate::checker::steps::Step;

/// A live line is bare while no pair lies on it. Each has a weight, which grows while it gives trouble.
pub struct Pairs<'a> {
    position: &'a Position<'a>,
    partners: Vec<Option<u32>>,
    /// The number of pairs on each line.
    counts: Vec<u16>,
    weights: Vec<u32>,
    /// The weight of all bare lines.
    bare_weight: u64,
    /// Every bare line, the oldest first, among some that have got a pair since.
    queue: VecDeque<u32>,
}

impl<'a> Pairs<'a> {
    /// No pairs.
    pub fn new(position: &'a Position<'a>) -> Self {
        let grid = position.grid;
        let weights: Vec<_> =
            (0..grid.line_count()).map(|it| position.is_live(it).into()).collect();
        let queue: VecDeque<_> =
            (0..).zip(&weights).filter(|it| *it.1 > 0).map(|it| it.0).collect();
        Self {
            position,
            partners: vec![None; grid.cell_count()],
            counts: vec![0; grid.line_count()],
            weights,
            bare_weight: queue.len() as u64,
            queue,
        }
    }

    pub fn is_bare(&self, line: usize) -> bool {
        self.counts[line] == 0 && self.position.is_live(line)
    }

    /// The line that has been bare the longest. It weighs more from now on.
    pub fn next_bare_line(&mut self) -> Option<usize> {
        loop {
            let line = self.queue.pop_front()? as usize;
            if self.is_bare(line) {
                self.weights[line] += 1;
                self.bare_weight += 1;
                return Some(line);
            }
        }
    }

    /// Pairs two free cells, and breaks up the pairs that they were in.
    pub fn put(&mut self, a: usize, b: usize) {
        let broken = [self.part(a), self.part(b)];
        self.join(a, b);
        for (cell, partner) in broken.into_iter().flatten() {
            for line in self.position.grid.lines_through_both(cell, partner) {
                if self.is_bare(line) {
                    self.queue.push_back(line as u32);
                }
            }
        }
    }

    /// What the bare lines would weigh after [`Self::put`].
    pub fn weight_after(&mut self, a: usize, b: usize) -> u64 {
        let broken = [self.part(a), self.part(b)];
        self.join(a, b);
        let weight = self.bare_weight;
        self.part(a);
        for (cell, partner) in broken.into_iter().flatten() {
            self.join(cell, partner);
        }
        weight
    }

    /// A step for each pair that lies on a live line.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let pairs = self.partners.iter().enumerate().filter_map(|(a, &b)| Some((a, b? as usize)));
        let is_of_use = |&(a, b): &(usize, usize)| {
            a < b && self.position.grid.lines_through_both(a, b).any(|it| self.position.is_live(it))
        };
        pairs.filter(is_of_use).map(|(a, b)| Step::Pair { a, b })
    }

    fn join(&mut self, a: usize, b: usize) {
        self.partners[a] = Some(b as u32);
        self.partners[b] = Some(a as u32);
        for line in self.position.grid.lines_through_both(a, b) {
            if self.counts[line] == 0 {
                self.bare_weight -= u64::from(self.weights[line]);
            }
            self.counts[line] += 1;
        }
    }

    /// Breaks up the pair of a cell, and gives it.
    fn part(&mut self, cell: usize) -> Option<(usize, usize)> {
        let partner = self.partners[cell].take()? as usize;
        self.partners[partner] = None;
        for line in self.position.grid.lines_through_both(cell, partner) {
            self.counts[line] -= 1;
            if self.counts[line] == 0 {
                self.bare_weight += u64::from(self.weights[line]);
            }
        }
        Some((cell, partner))
    }
}
