//! How well each quiet move has done, as a guide to the order of moves.

use super::tuning::HISTORY_LIMIT;
use crate::board::Color;
use crate::games::Move;
use crate::resources::{ResourceError, zeros};

/// Squares beyond this share their entries, which keeps the tables small on the largest boards.
const SQUARES: usize = 128;
/// So do kinds of piece beyond this.
const KINDS: usize = 8;
const ARRIVALS: usize = KINDS * SQUARES;
/// For each side, and for each of the last two moves.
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

/// Who is to move, and the last two moves, the opponent's first.
#[derive(Clone, Copy)]
pub struct Context {
    pub side: Color,
    pub last_moves: [Arrival; 2],
}

impl Context {
    /// The entries of a move as a reply to the opponent's last, and as a sequel to its own side's.
    #[inline(always)]
    fn continuations(self, mv: Move) -> [usize; 2] {
        let row = |back: usize| (2 * self.side.index() + back) * ARRIVALS + self.last_moves[back].index();
        [row(0) * ARRIVALS + Arrival::of(mv).index(), row(1) * ARRIVALS + Arrival::of(mv).index()]
    }
}

/// What one thread has learnt. It outlives a search.
pub struct History {
    by_squares: Box<[[[i16; SQUARES]; SQUARES]; 2]>,
    continuations: Box<[i16; CONTINUATIONS]>,
}

impl History {
    pub fn new() -> Result<Self, ResourceError> {
        Ok(Self { by_squares: zeros()?, continuations: zeros()? })
    }

    pub fn clear(&mut self) {
        self.by_squares.fill([[0; SQUARES]; SQUARES]);
        self.continuations.fill(0);
    }

    #[inline(always)]
    pub fn of_quiet(&self, context: Context, mv: Move) -> i32 {
        let by_squares = self.by_squares[context.side.index()][mv.from().index() % SQUARES][mv.to().index() % SQUARES];
        let [reply, sequel] = context.continuations(mv);
        i32::from(by_squares) + i32::from(self.continuations[reply]) + i32::from(self.continuations[sequel])
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, context: Context, mv: Move, bonus: i32) {
        let by_squares = &mut self.by_squares[context.side.index()];
        nudge(&mut by_squares[mv.from().index() % SQUARES][mv.to().index() % SQUARES], bonus);
        for index in context.continuations(mv) {
            nudge(&mut self.continuations[index], bonus);
        }
    }
}

/// Adds less the nearer the entry is to its limit, so that recent results count most.
#[inline(always)]
pub fn nudge(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / HISTORY_LIMIT) as i16;
}
