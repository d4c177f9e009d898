//! The history heuristic: butterfly, threat, continuation and capture history.

use bytemuck::fill_zeroes;
use khanjar_rules::board::{Bitboard, Color};
use khanjar_rules::{GameState, Move};

use super::parameters::MAX_HISTORY;
use crate::resources::{ResourceError, zeros};

/// Squares beyond this share their entries, which keeps the tables small on the largest boards.
const SQUARES: usize = 128;
/// So do kinds of piece beyond this.
const KINDS: usize = 8;
pub const PIECE_TO: usize = KINDS * SQUARES;

/// Which kind of piece went where.
#[derive(Clone, Copy, Default)]
pub struct PieceTo(u16);

impl PieceTo {
    #[inline(always)]
    pub fn of(mv: Move) -> Self {
        Self((mv.piece().index() % KINDS * SQUARES + mv.to().index() % SQUARES) as u16)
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
    /// A move's index in the butterfly table, in the threat history, and in a row of the continuation history.
    #[inline(always)]
    fn indices(&self, mv: Move) -> [usize; 3] {
        let piece_to = PieceTo::of(mv).index();
        let butterfly = mv.from().index() % SQUARES * SQUARES + mv.to().index() % SQUARES;
        let threatened =
            2 * usize::from(self.threats.contains(mv.from())) + usize::from(self.threats.contains(mv.to()));
        // No game with walls knows its threats, so their table is free for the history of a wall's square.
        let (threatened, key) = match mv.wall().filter(|_| self.has_walls) {
            Some(wall) => (3, wall.index() % PIECE_TO),
            None => (threatened, piece_to),
        };
        [butterfly, threatened * PIECE_TO + key, piece_to]
    }
}

/// The history of the quiet moves of one position.
pub struct QuietHistory<'a> {
    context: HistoryContext,
    butterfly: &'a [i16; SQUARES * SQUARES],
    threats: &'a [i16; 4 * PIECE_TO],
    continuations: [&'a [i16; PIECE_TO]; 2],
}

impl QuietHistory<'_> {
    #[inline(always)]
    pub fn of(&self, mv: Move) -> i32 {
        let [butterfly, threat, piece_to] = self.context.indices(mv);
        i32::from(self.butterfly[butterfly])
            + i32::from(self.threats[threat])
            + i32::from(self.continuations[0][piece_to])
            + i32::from(self.continuations[1][piece_to])
    }
}

/// The entry of the capture history: by the victim, if there is one, the piece and its destination.
#[inline(always)]
fn noisy_entry(state: &impl GameState, mv: Move) -> usize {
    state.victim_of(mv).map_or(2 * KINDS, |victim| victim.index() % (2 * KINDS)) * PIECE_TO + PieceTo::of(mv).index()
}

/// One thread's tables. They outlive a search.
pub struct History {
    /// This and the next two have a half for each side.
    butterfly: Box<[[i16; SQUARES * SQUARES]; 2]>,
    /// By whether a move's squares are attacked.
    threats: Box<[[i16; 4 * PIECE_TO]; 2]>,
    /// By the move one ply before, and by that two plies before.
    continuations: Box<[[[[i16; PIECE_TO]; PIECE_TO]; 2]; 2]>,
    noisy: Box<[i16; (2 * KINDS + 1) * PIECE_TO]>,
}

impl History {
    pub fn new() -> Result<Self, ResourceError> {
        Ok(Self { butterfly: zeros()?, threats: zeros()?, continuations: zeros()?, noisy: zeros()? })
    }

    pub fn clear(&mut self) {
        fill_zeroes(&mut *self.butterfly);
        fill_zeroes(&mut *self.threats);
        fill_zeroes(&mut *self.continuations);
        self.noisy.fill(0);
    }

    #[inline(always)]
    pub fn quiet(&self, context: HistoryContext) -> QuietHistory<'_> {
        let (side, [last, before]) = (context.side.index(), context.previous_moves);
        let continuations = [&self.continuations[side][0][last.index()], &self.continuations[side][1][before.index()]];
        QuietHistory { context, butterfly: &self.butterfly[side], threats: &self.threats[side], continuations }
    }

    #[inline(always)]
    pub fn update_quiet(&mut self, context: HistoryContext, mv: Move, bonus: i32) {
        self.update_butterfly(context, mv, bonus);
        self.update_continuations(context, mv, bonus);
    }

    /// Only the entries that do not depend on the previous moves.
    #[inline(always)]
    pub fn update_butterfly(&mut self, context: HistoryContext, mv: Move, bonus: i32) {
        let (side, [butterfly, threat, _]) = (context.side.index(), context.indices(mv));
        update_with_gravity(&mut self.butterfly[side][butterfly], bonus);
        update_with_gravity(&mut self.threats[side][threat], bonus);
    }

    /// Only the others.
    #[inline(always)]
    pub fn update_continuations(&mut self, context: HistoryContext, mv: Move, bonus: i32) {
        for (table, previous) in self.continuations[context.side.index()].iter_mut().zip(context.previous_moves) {
            update_with_gravity(&mut table[previous.index()][PieceTo::of(mv).index()], bonus);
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
