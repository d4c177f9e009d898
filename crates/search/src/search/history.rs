//! The history heuristic: butterfly, threat, continuation and capture history.

use khanjar_rules::board::{Bitboard, Color};
use khanjar_rules::{GameState, Move};

use super::parameters::MAX_HISTORY;
use crate::resources::{ResourceError, zeros};

/// Squares beyond this share their entries, which keeps the tables small on the largest boards.
const SQUARES: usize = 128;
/// So do kinds of piece beyond this.
const KINDS: usize = 8;
pub const PIECE_TO: usize = KINDS * SQUARES;

// The sizes of the tables of quiet moves, which lie one after the other. Each has a half for each side.
const BUTTERFLY: usize = 2 * SQUARES * SQUARES;
const THREAT_HISTORY: usize = 2 * 4 * PIECE_TO;
const CONTINUATIONS: usize = 2 * 2 * PIECE_TO * PIECE_TO;

/// Which kind of piece went where.
#[derive(Clone, Copy, Default)]
pub struct PieceTo(u16);

impl PieceTo {
    #[inline(always)]
    pub fn of(mv: Move) -> Self {
        Self((mv.piece().index() * SQUARES + mv.to().index() % SQUARES) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % PIECE_TO
    }
}

/// The circumstances of a quiet move.
#[derive(Clone, Copy)]
pub struct HistoryContext {
    pub side: Color,
    /// The opponent's first.
    pub previous_moves: [PieceTo; 2],
    /// The squares that the opponent attacks.
    pub threats: Bitboard<2>,
    /// Whether a move may place a wall.
    pub has_walls: bool,
}

impl HistoryContext {
    /// The entries of a move: butterfly, by whether its squares are attacked, and the continuation history of one and of
    /// two plies.
    #[inline(always)]
    fn entries(self, mv: Move) -> [usize; 4] {
        let (side, piece_to) = (self.side.index(), PieceTo::of(mv).index());
        let butterfly = (side * SQUARES + mv.from().index() % SQUARES) * SQUARES + mv.to().index() % SQUARES;
        let threatened =
            2 * usize::from(self.threats.contains(mv.from())) + usize::from(self.threats.contains(mv.to()));
        // No game with walls knows its threats, so their table is free for the history of a wall's square.
        let (threatened, key) = match mv.wall().filter(|_| self.has_walls) {
            Some(wall) => (3, wall.index() % PIECE_TO),
            None => (threatened, piece_to),
        };
        let continuation = |back: usize| (2 * side + back) * PIECE_TO + self.previous_moves[back].index();
        [
            butterfly,
            BUTTERFLY + (4 * side + threatened) * PIECE_TO + key,
            BUTTERFLY + THREAT_HISTORY + continuation(0) * PIECE_TO + piece_to,
            BUTTERFLY + THREAT_HISTORY + continuation(1) * PIECE_TO + piece_to,
        ]
    }
}

/// The entry of the capture history: by the victim, if there is one, the piece and its destination.
#[inline(always)]
fn noisy_entry(state: &impl GameState, mv: Move) -> usize {
    state.victim_of(mv).map_or(2 * KINDS, |victim| victim.index() % (2 * KINDS)) * PIECE_TO + PieceTo::of(mv).index()
}

/// One thread's tables. They outlive a search.
pub struct History {
    quiet: Box<[i16; BUTTERFLY + THREAT_HISTORY + CONTINUATIONS]>,
    noisy: Box<[i16; (2 * KINDS + 1) * PIECE_TO]>,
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
    pub fn quiet(&self, context: HistoryContext, mv: Move) -> i32 {
        let mut total = 0;
        for entry in context.entries(mv) {
            total += i32::from(self.quiet[entry]);
        }
        total
    }

    #[inline(always)]
    pub fn update_quiet(&mut self, context: HistoryContext, mv: Move, bonus: i32) {
        self.update_entries(&context.entries(mv), bonus);
    }

    /// Only the entries that do not depend on the previous moves.
    #[inline(always)]
    pub fn update_butterfly(&mut self, context: HistoryContext, mv: Move, bonus: i32) {
        self.update_entries(&context.entries(mv)[..2], bonus);
    }

    /// Only the others.
    #[inline(always)]
    pub fn update_continuations(&mut self, context: HistoryContext, mv: Move, bonus: i32) {
        self.update_entries(&context.entries(mv)[2..], bonus);
    }

    #[inline(always)]
    fn update_entries(&mut self, entries: &[usize], bonus: i32) {
        for &entry in entries {
            update_with_gravity(&mut self.quiet[entry], bonus);
        }
    }

    #[inline(always)]
    pub fn noisy(&self, state: &impl GameState, mv: Move) -> i32 {
        self.noisy[noisy_entry(state, mv)].into()
    }

    #[inline(always)]
    pub fn update_noisy(&mut self, state: &impl GameState, mv: Move, bonus: i32) {
        update_with_gravity(&mut self.noisy[noisy_entry(state, mv)], bonus);
    }
}

/// Adds less the nearer the entry is to its limit, so that recent results count most.
#[inline(always)]
pub fn update_with_gravity(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / MAX_HISTORY) as i16;
}
