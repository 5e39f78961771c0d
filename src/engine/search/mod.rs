//! The search for the best move. Read in this order:
//!
//! 1. [`searcher`]: from a [`request`] to an analysis.
//! 2. `iterative_deepening`: one depth after another, with aspiration windows; `multi_pv` is the
//!    same for the best few moves.
//! 3. `alpha_beta`: principal variation search in a `window`, with its reductions and pruning.
//!    `ordering` lists and ranks its moves, and `futility` says where the static evaluation is enough.
//! 4. `vcf`: the quiescence search, which looks for a victory by continuous fours.
//! 5. `transposition`: the transposition table.
//! 6. `proofs` keeps the moves of proven wins, and `lines` plays them out.
//! 7. `lazy_smp`: the same on several threads.
//! 8. [`scout`]: very many short searches in one tree, for a proof.
//! 9. [`tuning`]: the parameters of them all.

mod alpha_beta;
mod futility;
mod iterative_deepening;
mod lazy_smp;
mod lines;
mod multi_pv;
mod ordering;
mod proofs;
pub mod request;
pub mod scout;
pub mod searcher;
mod transposition;
pub mod tuning;
mod vcf;
mod window;
