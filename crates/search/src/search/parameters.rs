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

/// After so many moves quiescence tries only recaptures, promotions and checks.
pub const QUIESCENCE_MOVE_COUNT: usize = 2;

pub const MAX_HISTORY: i32 = 16_384;

/// What a cutoff at this depth adds to its move's history, and takes from the moves tried before it.
#[inline(always)]
pub fn history_bonus(per_ply: i32, depth: i32) -> i32 {
    (per_ply * (2 * depth - 1) / 2).min(3_000)
}

/// What a quiet move earns that has changed the static evaluation by `gain`. It has also given up the tempo.
#[inline(always)]
pub fn eval_gain_bonus(per_centipawn: i32, gain: i32) -> i32 {
    (per_centipawn * (gain + 50)).clamp(-700, 900)
}

/// A fail low is a surprise if it is this far below the static evaluation, or after so late a move.
pub const FAIL_LOW_SURPRISE: i32 = 90;
pub const FAIL_LOW_LATE_MOVE: usize = 8;

/// A noisy move gets the bonus of a cutoff divided by this.
pub const NOISY_BONUS_DIVISOR: i32 = 2;

/// MVV-LVA, with the capture history: by what a move captures or promotes to, by history, and the cheapest `mover` first.
#[inline(always)]
pub fn noisy_score(gain: i32, history: i32, mover: i32) -> i32 {
    13 * gain + history / 2 - mover / 4
}

/// In that order no piece counts for more than this.
pub const MAX_ORDERING_VALUE: i32 = 4_000;

/// Off the PV, a side in check gets another ply up to this depth.
pub const CHECK_EXTENSION_DEPTH: i32 = 2;

/// Late move reductions.
pub const LMR_DEPTH: i32 = 2;
pub const LMR_MOVE_COUNT: usize = 2;
/// In sixteenths of a ply: where the TT move is noisy, a quiet one is unlikely to be better.
pub const NOISY_TT_MOVE_REDUCTION: i32 = 16;

/// In sixteenths of a ply: a position whose evaluation needs a large `correction` is reduced less.
#[inline(always)]
pub fn complexity_extension(correction: i32) -> i32 {
    (3 * correction.abs() / 16 - 4).min(19)
}

/// Reverse futility pruning.
pub const RFP_DEPTH: i32 = 7;

pub const RAZOR_DEPTH: i32 = 3;

pub const NULL_MOVE_DEPTH: i32 = 2;

/// The lead over `beta` that a null move needs.
#[inline(always)]
pub fn null_move_margin(at_the_horizon: i32, depth: i32) -> i32 {
    (at_the_horizon - 14 * depth).max(0)
}

#[inline(always)]
pub fn null_move_reduction(depth: i32, lead: i32) -> i32 {
    4 + depth / 4 + (lead / 200).min(2)
}

/// From this depth a cutoff is verified.
pub const NULL_MOVE_VERIFICATION_DEPTH: i32 = 12;

pub const FUTILITY_DEPTH: i32 = 6;

/// When a side is so far ahead, the search looks for mates. It prunes no check and nothing on the
/// word of the evaluation, and divides the count of late move pruning by the last number.
// That costs two or three plies. From 500 it finds no more mates, and from 300 it lost 32 Elo (-6 to 71) in Janus Chess.
pub const LOPSIDED_LEAD: i32 = 800;
pub const LOPSIDED_LMP_DIVISOR: i32 = 4;
/// With fewer pieces on one side it prunes no late move, as quiet manoeuvres win such endings.
pub const LOPSIDED_LMP_PIECES: usize = 3;

pub const HISTORY_PRUNING_DEPTH: i32 = 4;

pub const SEE_PRUNING_DEPTH: i32 = 8;

/// Turns the sum of a position's corrections into centipawns.
pub const CORRECTION_DIVISOR: i32 = 280;

/// What a search that finds `error` centipawns more than the evaluation adds to each correction.
#[inline(always)]
pub fn correction_bonus(error: i32, depth: i32) -> i32 {
    (2 * error * depth).clamp(-MAX_HISTORY / 4, MAX_HISTORY / 4)
}

pub const ASPIRATION_DEPTH: u32 = 4;
/// Each fail high at the root takes a ply off its re-search, up to so many.
pub const MAX_ASPIRATION_REDUCTION: i32 = 3;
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
