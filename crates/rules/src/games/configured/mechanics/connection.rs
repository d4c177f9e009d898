//! The game ends when a side has its pieces in a row, in a square, on one line, or joining two regions.

use super::shifts::Shift;
use crate::board::{Bitboard, Color, MAX_DIMENSION, PieceKind, Step};
use crate::games::configured::game::{Configured, EndRule, Mechanics};
use crate::games::configured::ruleset::Role;
use crate::games::configured::state::{Board, State};
use crate::games::configured::tables::pieces_of;
use crate::{Outcome, Reason};

const CONNECTED: Reason = Reason("pieces connected");

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if game.rules.config.connect.is_active() {
        mechanics.variant_endings.push(Box::new(Connection::new(game)));
    }
}

pub struct Connection<const W: usize> {
    kinds: Vec<PieceKind>,
    /// Along each line that counts, one way and the other.
    pub steps: Vec<[Shift<W>; 2]>,
    /// Towards the last file, and the last rank.
    square_steps: [Shift<W>; 2],
    regions: [[Bitboard<W>; 2]; 2],
    all: Bitboard<W>,
}

impl<const W: usize> Connection<W> {
    pub fn new(game: &Configured<W>) -> Self {
        let (config, geometry) = (&game.rules.config.connect, game.geometry());
        Self {
            kinds: game.rules.with_role(Color::White, Role::Connects).collect(),
            steps: config
                .directions()
                .map(|step| [step, step.times(-1)].map(|step| Shift::new(geometry, step)))
                .collect(),
            square_steps: [Step::new(1, 0), Step::new(0, 1)].map(|step| Shift::new(geometry, step)),
            regions: config.regions.map(|pair| pair.map(|region| region.on(geometry))),
            all: geometry.all(),
        }
    }

    /// A side's pieces of the kinds that count.
    pub fn pieces(&self, board: &Board<W>, color: Color) -> Bitboard<W> {
        pieces_of(board, color, &self.kinds)
    }

    /// The last square of each run of `length` in one direction.
    pub fn runs(step: Shift<W>, pieces: Bitboard<W>, length: u32) -> Bitboard<W> {
        (1..length.min(MAX_DIMENSION as u32 + 1)).fold(pieces, |ends, _| ends & step.apply(ends))
    }

    fn joins(&self, pieces: Bitboard<W>, [start, goal]: [Bitboard<W>; 2]) -> bool {
        let (mut reached, mut front) = (Bitboard::EMPTY, pieces & start);
        while !front.is_empty() && pieces.intersects(goal) {
            reached |= front;
            front = self.steps.iter().flatten().fold(Bitboard::EMPTY, |all, step| all | step.apply(front))
                & pieces
                & !reached;
        }
        reached.intersects(goal)
    }
}

impl<const W: usize> EndRule<W> for Connection<W> {
    fn outcome(&self, game: &Configured<W>, state: &State<W>) -> Option<Outcome> {
        let (config, mover) = (&game.rules.config.connect, !state.side);
        let (mut pieces, [east, north]) = (self.pieces(&state.board, mover), self.square_steps);
        let all = pieces;
        let has_row = |&[step, _]: &[Shift<W>; 2]| !Self::runs(step, all, config.in_a_row).is_empty();
        let leads_line = |square| {
            self.steps
                .iter()
                .any(|[step, _]| (step.fill(Bitboard::of(square), self.all) & all).len() >= config.collinear)
        };
        let is_connected = (config.in_a_row > 0 && self.steps.iter().any(has_row))
            || (config.square > 0
                && !Self::runs(north, Self::runs(east, all, config.square), config.square).is_empty())
            || (config.collinear > 0 && pieces.any(leads_line))
            || self.joins(all, self.regions[mover.index()]);
        is_connected.then(|| config.result.for_side(mover, CONNECTED))
    }
}
