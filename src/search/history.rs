//! How well each move has done, as a guide to the order of moves.

use super::tuning::HISTORY_LIMIT;
use crate::board::{Bitboard, Color};
use crate::games::{GameState, Move};
use crate::resources::{ResourceError, zeros};

/// Squares beyond this share their entries, which keeps the tables small on the largest boards.
const SQUARES: usize = 128;
/// So do kinds of piece beyond this.
const KINDS: usize = 8;
const ARRIVALS: usize = KINDS * SQUARES;

// The sizes of the tables of quiet moves, which lie one after the other. Each has a half for each side.
const BY_SQUARES: usize = 2 * SQUARES * SQUARES;
const BY_EXPOSURE: usize = 2 * 4 * ARRIVALS;
const CONTINUATIONS: usize = 2 * 2 * ARRIVALS * ARRIVALS;

/// Which kind of piece went where.
#[derive(Clone, Copy, Default)]
pub struct Arrival(u16);

impl Arrival {
    #[inline(always)]
    pub fn of(mv: Move) -> Self {
        Self((mv.piece().index() * SQUARES + mv.to().index() % SQUARES) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % ARRIVALS
    }
}

/// The circumstances of a quiet move.
#[derive(Clone, Copy)]
pub struct Context {
    pub side: Color,
    /// The opponent's first.
    pub last_moves: [Arrival; 2],
    /// By the opponent.
    pub attacked: Bitboard<2>,
}

impl Context {
    /// The entries of a move: by its squares; by whether they are attacked; as a reply to the opponent's last move;
    /// and as a sequel to its own side's.
    #[inline(always)]
    fn entries(self, mv: Move) -> [usize; 4] {
        let (side, arrival) = (self.side.index(), Arrival::of(mv).index());
        let by_squares = (side * SQUARES + mv.from().index() % SQUARES) * SQUARES + mv.to().index() % SQUARES;
        let exposure =
            2 * usize::from(self.attacked.contains(mv.from())) + usize::from(self.attacked.contains(mv.to()));
        let continuation = |back: usize| (2 * side + back) * ARRIVALS + self.last_moves[back].index();
        [
            by_squares,
            BY_SQUARES + (4 * side + exposure) * ARRIVALS + arrival,
            BY_SQUARES + BY_EXPOSURE + continuation(0) * ARRIVALS + arrival,
            BY_SQUARES + BY_EXPOSURE + continuation(1) * ARRIVALS + arrival,
        ]
    }
}

/// The entry of a noisy move: by its victim, if it has one, and its arrival.
#[inline(always)]
fn noisy_entry(state: &impl GameState, mv: Move) -> usize {
    state.victim_of(mv).map_or(2 * KINDS, |victim| victim.index() % (2 * KINDS)) * ARRIVALS + Arrival::of(mv).index()
}

/// What one thread has learnt. It outlives a search.
pub struct History {
    quiet: Box<[i16; BY_SQUARES + BY_EXPOSURE + CONTINUATIONS]>,
    noisy: Box<[i16; (2 * KINDS + 1) * ARRIVALS]>,
}

impl History {
    pub fn new() -> Result<Self, ResourceError> {
        Ok(Self { quiet: zeros()?, noisy: zeros()? })
    }

    pub fn clear(&mut self) {
        self.quiet.fill(0);
        self.noisy.fill(0);
    }

    #[inline(always)]
    pub fn of_quiet(&self, context: Context, mv: Move) -> i32 {
        let mut total = 0;
        for entry in context.entries(mv) {
            total += i32::from(self.quiet[entry]);
        }
        total
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, context: Context, mv: Move, bonus: i32) {
        for entry in context.entries(mv) {
            nudge(&mut self.quiet[entry], bonus);
        }
    }

    #[inline(always)]
    pub fn of_noisy(&self, state: &impl GameState, mv: Move) -> i32 {
        self.noisy[noisy_entry(state, mv)].into()
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, state: &impl GameState, mv: Move, bonus: i32) {
        nudge(&mut self.noisy[noisy_entry(state, mv)], bonus);
    }
}

/// Adds less the nearer the entry is to its limit, so that recent results count most.
#[inline(always)]
pub fn nudge(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / HISTORY_LIMIT) as i16;
}
