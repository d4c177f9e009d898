//! The legal moves of Jetan.

use super::attacks::Attacks;
use super::setup::{ESCAPE, GEOMETRY, JetanState, PANTHAN, PRINCESS, Squares, each_fighter};
use crate::board::{Color, Step};
use crate::{Description, GenType, Move, MoveSink};

pub struct Jetan {
    pub(super) description: Description,
    pub attacks: Attacks,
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
pub fn panthan_attacks(panthans: Squares, color: Color) -> Squares {
    let [a, b, c, d, e] = panthan_steps(panthans, color);
    a.1 | b.1 | c.1 | d.1 | e.1
}

impl Jetan {
    #[inline(always)]
    pub(super) fn generate_legal(&self, state: &JetanState, gen_type: GenType, sink: &mut impl MoveSink) {
        let (board, us) = (&state.board, state.side);
        let movers = board.of_color(us) & gen_type.origins();
        let targets = gen_type.targets(board.of_color(us), board.of_color(!us));

        for (shift, landings) in panthan_steps(board.of_kind(PANTHAN) & movers, us) {
            sink.push_shifted(Move::of_piece(PANTHAN), shift, landings & targets);
        }
        each_fighter(
            #[inline(always)]
            |kind| {
                (board.of_kind(kind) & movers).visit(
                    #[inline(always)]
                    |from| {
                        sink.push_targets(
                            Move::with_origin(kind, from),
                            self.attacks.of(kind, from, board.occupied()) & targets,
                        );
                    },
                );
            },
        );
        if let Some(from) = (board.of_kind(PRINCESS) & movers).first().filter(|_| gen_type.wants_quiet()) {
            let near = self.attacks.within_three(from);
            let safe = ALL & !board.occupied() & !self.threats_to_princess(state);
            sink.push_targets(Move::with_origin(PRINCESS, from), safe & near);
            sink.push_targets(
                Move::with_origin(PRINCESS, from).with_kind(ESCAPE),
                (safe & !near).only_if(state.has_right(us)),
            );
        }
    }

    /// The squares on which the enemy could take the Princess once she has left her own.
    #[inline(always)]
    fn threats_to_princess(&self, state: &JetanState) -> Squares {
        let (board, them) = (&state.board, !state.side);
        let occupied = board.occupied() ^ board.pieces(state.side, PRINCESS);
        let mut threats = panthan_attacks(board.pieces(them, PANTHAN), them);
        each_fighter(
            #[inline(always)]
            |kind| {
                board.pieces(them, kind).visit(
                    #[inline(always)]
                    |from| threats |= self.attacks.of(kind, from, occupied),
                );
            },
        );
        threats
    }
}
