//! The numbers that trade time for strength, but for the [tunable](super::Tunables) ones. Margins are in centipawns
//! and depths in half-moves.

use std::time::Duration;

/// Without a number of moves to go, the clock is shared among this many: at most where it must last the whole game,
/// and at least where the increment can carry it.
pub const MOST_MOVES_TO_GO: u32 = 24;
pub const FEWEST_MOVES_TO_GO: u32 = 15;
/// It is halfway between those with this many increments on the clock.
pub const INCREMENTS_AT_HALFWAY: f64 = 400.0;
/// A game that tends to be decided early shares it among this part of them.
pub const SHORT_GAME_FRACTION: f64 = 0.75;
/// The part of the increment that each move plans to use.
pub const INCREMENT_FRACTION: f64 = 0.8;
/// The soft limit, after which no iteration starts, as a multiple of a move's base time.
pub const SOFT_LIMIT_SCALE: f64 = 0.6;
/// That is multiplied by the first of these, plus the second times the part of the nodes that the best move did not take.
pub const NODE_TIME_BASE: f64 = 0.7;
pub const NODE_TIME_SCALE: f64 = 2.2;
/// The hard limit, at which an iteration is aborted, likewise.
pub const HARD_LIMIT_SCALE: f64 = 3.0;
/// No move takes more than this part of the clock.
pub const MAX_CLOCK_FRACTION: f64 = 0.7;
/// What is left on the clock for a stall of the machine. With less, a move takes too little to use up its increment.
pub const CLOCK_RESERVE: Duration = Duration::from_millis(150);

/// Beyond this many plies of quiescence a position tries one move. Forced captures cannot be pruned, so they explode sooner.
// In giveaway games 18 plies lost 52 Elo (23 to 81) against 6, and each of two steps down to 1 gained about 18.
#[inline(always)]
pub fn quiescence_full_width_plies(must_capture: bool) -> i32 {
    if must_capture { 1 } else { 6 }
}

/// So does every position once a quiescence search has made this many moves, times the depth of the iteration.
pub const QUIESCENCE_FULL_WIDTH_NODES: u64 = 512;

pub const MAX_HISTORY: i32 = 16_384;

/// What a cutoff at this depth adds to its move's history, and takes from the moves tried before it.
#[inline(always)]
pub fn history_bonus(per_ply: i32, depth: i32) -> i32 {
    per_ply * (2 * depth - 1).min(18) / 2
}

/// A noisy move gets that divided by this.
pub const NOISY_BONUS_DIVISOR: i32 = 2;

/// MVV-LVA, with the capture history: by what a move captures or promotes to, by history, and the cheapest `mover` first.
#[inline(always)]
pub fn noisy_score(gain: i32, history: i32, mover: i32) -> i32 {
    16 * gain + history / 2 - mover / 4
}

/// In that order no piece counts for more than this.
pub const MAX_ORDERING_VALUE: i32 = 4_000;

/// Off the PV, a side in check gets another ply up to this depth.
pub const CHECK_EXTENSION_DEPTH: i32 = 2;
/// From this depth the moves after one that raised `alpha` get a ply less.
pub const ALPHA_RAISE_REDUCTION_DEPTH: i32 = 4;

/// Late move reductions.
pub const LMR_DEPTH: i32 = 3;
pub const LMR_MOVE_COUNT: usize = 2;

/// Reverse futility pruning.
pub const RFP_DEPTH: i32 = 7;

pub const RAZOR_DEPTH: i32 = 3;

pub const NULL_MOVE_DEPTH: i32 = 2;
pub const NULL_MOVE_REDUCTION: i32 = 3;
/// The reduction grows by a ply for each this many.
pub const NULL_MOVE_DEPTH_DIVISOR: i32 = 4;
/// From this depth a cutoff is verified.
pub const NULL_MOVE_VERIFICATION_DEPTH: i32 = 12;

pub const FUTILITY_DEPTH: i32 = 6;

/// When the root's side is so far ahead or behind, the search looks for mates. It prunes no check and nothing on the
/// word of the evaluation, and divides the count of late move pruning by the last number.
// From 300 either way it finds a few more, but lost 32 Elo (-6 to 71) in Janus Chess.
pub const LOPSIDED_LEAD: i32 = 500;
pub const LOPSIDED_DEFICIT: i32 = 800;
pub const LOPSIDED_LMP_DIVISOR: i32 = 4;
/// With fewer pieces on one side it prunes no late move, as quiet manoeuvres win such endings.
pub const LOPSIDED_LMP_PIECES: usize = 3;

pub const HISTORY_PRUNING_DEPTH: i32 = 4;

pub const SEE_PRUNING_DEPTH: i32 = 8;

/// Turns the sum of a position's corrections into centipawns.
pub const CORRECTION_DIVISOR: i32 = 256;

/// What a search that finds `error` centipawns more than the evaluation adds to each correction.
#[inline(always)]
pub fn correction_bonus(error: i32, depth: i32) -> i32 {
    (2 * error * depth).clamp(-MAX_HISTORY / 4, MAX_HISTORY / 4)
}

pub const ASPIRATION_DEPTH: u32 = 4;
/// A bound beyond this is left open.
pub const MAX_ASPIRATION_SCORE: i32 = 800;

/// Internal iterative reduction starts at this depth.
pub const IIR_DEPTH: i32 = 3;

pub const SINGULAR_DEPTH: i32 = 6;
/// How much shallower than its node the TT entry may be.
pub const SINGULAR_TT_DEPTH_MARGIN: i32 = 3;
pub const MAX_SINGULAR_SCORE: i32 = 800;
pub const SINGULAR_MARGIN: i32 = 2;

/// Once a win is found, every one of up to this many plies is looked for at once.
pub const SHORT_MATE_PLIES: i32 = 5;

/// The share of the nodes that goes to proof-number search, and its share while a proof seems near.
pub const PROOF_PERCENT: u64 = 4;
pub const PROMISING_PROOF_PERCENT: u64 = 55;
/// It seems so while the proof number is below this times the root of the nodes spent. Level games have 17 to 45.
pub const PROMISING_PROOF_NUMBER: u64 = 12;
/// Fewer are not worth the way down the tree.
pub const MIN_PROOF_NODES: u64 = 200;
pub const MAX_PROOF_PLIES: usize = 16;
/// About 10 MB.
pub const MAX_PROOF_TREE: usize = 400_000;
pub const CHECKED_ATTACKER_COST: u32 = 4;

/// The proof number of one leaf. It grows with the ply, or the search would follow checks for ever.
pub fn proof_cost(ply: usize) -> u32 {
    (16 + 4 * ply + 2 * ply * ply) as u32
}
