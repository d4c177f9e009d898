//! Every number that trades time for strength. Margins are in centipawns and depths in half-moves.

/// Without a number of moves to go, the clock is shared among this many.
pub const PLANNED_MOVES: u32 = 24;
/// The part of the increment that each move plans to use.
pub const INCREMENT_SHARE: f64 = 0.8;
/// No new iteration starts after this part of a move's share.
pub const SOFT_TIME_SHARE: f64 = 0.6;
/// That is multiplied by the first of these, plus the second times the part of the nodes that the best move did not take.
pub const TIME_WITHOUT_DOUBT: f64 = 0.7;
pub const TIME_FOR_DOUBT: f64 = 2.2;
/// An iteration is broken off after this many shares.
pub const HARD_TIME_SHARES: f64 = 3.0;
/// No move takes more than this part of the clock.
pub const MOST_OF_CLOCK: f64 = 0.7;

/// A capture in quiescence must come this near to the best score.
pub const QUIESCENCE_MARGIN: i32 = 150;
/// Beyond this many plies of quiescence a position tries one move.
pub const QUIESCENCE_PLIES: i32 = 6;

pub const HISTORY_LIMIT: i32 = 16_384;

/// What a cut-off at this depth adds to its move's history, and takes from the moves tried before it.
#[inline(always)]
pub fn history_bonus(depth: i32) -> i32 {
    (400 * depth - 200).min(3_600)
}

/// A noisy move gets that divided by this.
pub const NOISY_BONUS_DIVISOR: i32 = 2;

/// Orders the noisy moves: by what they take or become, then by history, then the cheapest `mover` first.
#[inline(always)]
pub fn noisy_priority(gain: i32, history: i32, mover: i32) -> i32 {
    16 * gain + history / 2 - mover / 4
}

/// In that order no piece counts for more than this.
pub const MOST_ORDERING_VALUE: i32 = 4_000;

/// Added to the history of a quiet move that puts the opponent in danger.
pub const THREAT_PRIORITY: i32 = 10_000;

/// Off the best line, a side in danger gets another ply up to this depth.
pub const DANGER_EXTENSION_DEPTH: i32 = 2;
/// From this depth the moves after one that raised `alpha` get a ply less.
pub const FIND_REDUCTION_DEPTH: i32 = 4;

pub const REDUCTION_DEPTH: i32 = 3;
pub const UNREDUCED_MOVES: usize = 2;
/// Divides the product of the logarithms of depth and move number.
pub const REDUCTION_DIVISOR: i32 = 1_250;
/// The history that is worth one ply less of reduction.
pub const HISTORY_PER_PLY: i32 = 6_000;

/// Beyond this lead nothing is pruned on the word of the evaluation.
pub const LOPSIDED: i32 = 1_200;

pub const SAFE_LEAD_DEPTH: i32 = 7;
pub const SAFE_LEAD_PER_PLY: i32 = 55;
/// A side that is improving needs this much less.
pub const SAFE_LEAD_MOMENTUM: i32 = 45;

pub const HOPELESS_LAG_DEPTH: i32 = 3;
pub const HOPELESS_LAG_PER_PLY: i32 = 300;

pub const NULL_MOVE_DEPTH: i32 = 2;
pub const NULL_MOVE_REDUCTION: i32 = 3;
/// The reduction grows by a ply for each this many.
pub const NULL_MOVE_DEPTH_DIVISOR: i32 = 4;

pub const FUTILITY_DEPTH: i32 = 6;
pub const FUTILITY_MARGIN: i32 = 70;
pub const FUTILITY_PER_PLY: i32 = 90;
/// In place of the margin, where the depth has been reduced.
pub const LATE_FUTILITY_MARGIN: i32 = 140;

/// After this many moves the quiet ones are skipped.
#[inline(always)]
pub fn moves_to_try(depth: i32, is_improving: bool) -> i32 {
    (4 + depth * depth) * if is_improving { 5 } else { 3 } / 4
}

pub const HISTORY_PRUNING_DEPTH: i32 = 4;
/// A quiet move whose history is below minus this, times the depth, is skipped.
pub const HISTORY_PRUNING_PER_PLY: i32 = 2_500;

pub const EXCHANGE_DEPTH: i32 = 8;
pub const QUIET_LOSS_PER_SQUARED_PLY: i32 = 25;
pub const NOISY_LOSS_PER_PLY: i32 = 90;
/// A move that puts the opponent in danger may be the start of a mate.
pub const THREAT_LOSS_PER_PLY: i32 = 200;

/// Turns the sum of a position's corrections into centipawns.
pub const CORRECTION_DIVISOR: i32 = 256;

/// What a search that finds `error` centipawns more than the evaluation adds to each correction.
#[inline(always)]
pub fn correction_bonus(error: i32, depth: i32) -> i32 {
    (2 * error * depth).clamp(-HISTORY_LIMIT / 4, HISTORY_LIMIT / 4)
}

pub const ASPIRATION_DEPTH: u32 = 4;
/// On either side of the last score. It doubles with each miss.
pub const ASPIRATION_WINDOW: i32 = 18;

/// From this depth a position without a remembered move is searched a ply less deep.
pub const NEW_POSITION_DEPTH: i32 = 3;

pub const SINGULAR_DEPTH: i32 = 6;
/// How much shallower than its node the remembered search may be.
pub const SINGULAR_SLACK: i32 = 3;
pub const SINGULAR_MARGIN_PER_PLY: i32 = 2;
/// A move that is better by this much more earns two plies.
pub const DOUBLE_EXTENSION_MARGIN: i32 = 30;

/// Once a win is found, every one of up to this many plies is looked for at once.
pub const SHORT_WIN: i32 = 5;
