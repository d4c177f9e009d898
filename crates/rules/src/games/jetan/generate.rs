//! The legal moves of Jetan.
//!
//! The generator is compiled twice: with `HOUSE` it asks the house rules, and without it pays nothing for them.

use super::attacks::Attacks;
use super::house_rules::HouseRules;
use super::setup::{ESCAPE, GEOMETRY, JetanState, PANTHAN, PRINCESS, Squares, each_fighter};
use crate::board::{Color, PieceKind, Square, Step};
use crate::{Description, GenType, Move, MoveSink};

pub struct Jetan {
    pub(super) description: Description,
    pub attacks: Attacks,
    pub house: HouseRules,
    pub(super) has_default_moves: bool,
}

const FILES: i32 = GEOMETRY.files() as i32;
pub const ALL: Squares = GEOMETRY.all();

/// Where a set of Panthans can step, for each of the five directions, with the shift that leads there.
#[inline(always)]
fn panthan_steps(panthans: Squares, color: Color) -> [(i32, Squares); 5] {
    let west = |set: Squares| set.shifted(-1) & const { GEOMETRY.landings(Step::new(-1, 0)) };
    let east = |set: Squares| set.shifted(1) & const { GEOMETRY.landings(Step::new(1, 0)) };
    let up = color.sign() * FILES;
    let ahead = if color == Color::White { panthans.shifted(FILES) & ALL } else { panthans.shifted(-FILES) };
    [(up, ahead), (up - 1, west(ahead)), (up + 1, east(ahead)), (-1, west(panthans)), (1, east(panthans))]
}

#[inline(always)]
fn panthan_steps_back(panthans: Squares, color: Color) -> [(i32, Squares); 2] {
    let [_, west, east, ..] = panthan_steps(panthans, !color);
    [west, east]
}

#[inline(always)]
fn panthan_attacks(panthans: Squares, color: Color, steps_back: bool) -> Squares {
    let ([a, b, c, d, e], [f, g]) = (panthan_steps(panthans, color), panthan_steps_back(panthans, color));
    let forward = a.1 | b.1 | c.1 | d.1 | e.1;
    if steps_back { forward | f.1 | g.1 } else { forward }
}

impl Jetan {
    #[inline(always)]
    pub fn panthan_attacks(&self, panthans: Squares, color: Color) -> Squares {
        panthan_attacks(panthans, color, self.house.panthan_steps_back)
    }

    #[inline(always)]
    fn reach<const HOUSE: bool>(&self, kind: PieceKind, from: Square, occupied: Squares) -> Squares {
        if HOUSE { self.attacks.of(kind, from, occupied) } else { self.attacks.by_default(kind, from, occupied) }
    }

    #[inline(always)]
    pub(super) fn generate_legal<const HOUSE: bool>(
        &self,
        state: &JetanState,
        gen_type: GenType,
        sink: &mut impl MoveSink,
    ) {
        self.army_moves::<HOUSE>(state, gen_type, sink);
        self.princess_moves::<HOUSE>(state, gen_type, sink);
    }

    /// Those of every piece but the Princess.
    #[inline(always)]
    pub(super) fn army_moves<const HOUSE: bool>(
        &self,
        state: &JetanState,
        gen_type: GenType,
        sink: &mut impl MoveSink,
    ) {
        let (board, us) = (&state.board, state.side);
        let movers = board.of_color(us) & gen_type.origins();
        let targets = gen_type.targets(board.of_color(us), board.of_color(!us));

        for (shift, landings) in panthan_steps(board.of_kind(PANTHAN) & movers, us) {
            sink.push_shifted(Move::of_piece(PANTHAN), shift, landings & targets);
        }
        if HOUSE && self.house.panthan_steps_back {
            for (shift, landings) in panthan_steps_back(board.of_kind(PANTHAN) & movers, us) {
                sink.push_shifted(Move::of_piece(PANTHAN), shift, landings & targets);
            }
        }
        each_fighter(
            #[inline(always)]
            |kind| {
                (board.of_kind(kind) & movers).visit(
                    #[inline(always)]
                    |from| {
                        sink.push_targets(
                            Move::with_origin(kind, from),
                            self.reach::<HOUSE>(kind, from, board.occupied()) & targets,
                        );
                    },
                );
            },
        );
    }

    #[inline(always)]
    pub(super) fn princess_moves<const HOUSE: bool>(
        &self,
        state: &JetanState,
        gen_type: GenType,
        sink: &mut impl MoveSink,
    ) {
        let (board, us) = (&state.board, state.side);
        if let Some(from) = (board.pieces(us, PRINCESS) & gen_type.origins()).first().filter(|_| gen_type.wants_quiet())
        {
            let near = self.attacks.within_three(from);
            let mut safe = ALL & !board.occupied();
            if !(HOUSE && self.house.princess_enters_attack) {
                safe &= !self.threats_to_princess::<HOUSE>(state);
            }
            let far = if HOUSE { self.attacks.escapes[from] & !near } else { !near };
            sink.push_targets(Move::with_origin(PRINCESS, from), safe & near);
            sink.push_targets(
                Move::with_origin(PRINCESS, from).with_kind(ESCAPE),
                (safe & far).only_if(state.has_right(us)),
            );
        }
    }

    /// The squares on which the enemy could take the Princess once she has left her own.
    #[inline(always)]
    fn threats_to_princess<const HOUSE: bool>(&self, state: &JetanState) -> Squares {
        let (board, them) = (&state.board, !state.side);
        let occupied = board.occupied() ^ board.pieces(state.side, PRINCESS);
        let mut threats = panthan_attacks(board.pieces(them, PANTHAN), them, HOUSE && self.house.panthan_steps_back);
        each_fighter(
            #[inline(always)]
            |kind| {
                board.pieces(them, kind).visit(
                    #[inline(always)]
                    |from| threats |= self.reach::<HOUSE>(kind, from, occupied),
                );
            },
        );
        threats
    }
}
