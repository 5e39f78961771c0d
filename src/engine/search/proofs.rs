//! The winning move of each position that the search has proven won.
//!
//! The transposition table forgets, and these must not be forgotten: a proven line is played out
//! from them, and a player keeps to the bound that it has announced.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::engine::position::Square;
use crate::runtime::memory;

/// The most proofs, which take 9 MB.
const CAPACITY: usize = 7 << 16;

/// A move that wins, and the most plies that the win takes.
#[derive(Clone, Copy)]
pub struct Win {
    square: u32,
    plies: u16,
}

impl Win {
    pub fn new(square: Square, plies: usize) -> Self {
        Self { square: square as u32, plies: plies as u16 }
    }

    pub fn square(self) -> Square {
        self.square as Square
    }

    pub fn plies(self) -> usize {
        self.plies.into()
    }
}

/// The quickest known win of each position, by Zobrist key. The threads of a search share it.
#[derive(Default)]
pub struct Proofs(Mutex<HashMap<u64, Win>>);

impl Proofs {
    fn wins(&self) -> MutexGuard<'_, HashMap<u64, Win>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: u64) -> Option<Win> {
        self.wins().get(&key).copied()
    }

    /// Keeps a win, and tells whether there was room for it.
    #[inline(never)]
    pub fn record(&self, key: u64, win: Win) -> bool {
        let mut wins = self.wins();
        let may_grow = wins.len() < wins.capacity().max(CAPACITY);
        let has_room = may_grow && memory::reserve_entry(&mut wins).is_ok();
        if has_room {
            let known = wins.entry(key).or_insert(win);
            *known = if win.plies < known.plies { win } else { *known };
        }
        has_room
    }

    /// The same for all of `others`.
    pub fn adopt(&self, others: &Self) -> bool {
        others.wins().iter().all(|(&key, &win)| self.record(key, win))
    }

    pub fn clear(&self) {
        self.wins().clear();
    }

    pub fn is_half_full(&self) -> bool {
        self.wins().len() > CAPACITY / 2
    }
}
