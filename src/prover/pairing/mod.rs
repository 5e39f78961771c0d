//! Pairing strategies on boards of any size. With one, we hold without any search of moves.
//!
//! `pairs` keeps a set of pairs, `periodic` gives the pairs to start from where lines are long, and
//! `search` moves pairs until each live line has one.

mod pairs;
mod periodic;
pub mod search;
