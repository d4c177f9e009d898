//! The threat features: what each side has to fear from the other. Each is in the perspective of the side in danger.

use khanjar_rules::board::{Color, PieceKind, Planes, Square};
use khanjar_rules::games::jetan::*;

use crate::eval::threat_features::{FeatureGroup, ThreatFeatures, first_attacker, number};

/// An enemy fighter: its kind, the squares that it can use, and those that it takes from the Princess, both in halves.
const FIGHTER: FeatureGroup<3> = FeatureGroup::new(0, [KINDS, 9, 4]);
/// The Princess's safe squares, in halves, and whether she has her escape.
const PRINCESS_FLIGHTS: FeatureGroup<2> = FeatureGroup::new(FIGHTER.end(), [10, 2]);
/// The Chief's safe squares, in halves.
const CHIEF_FLIGHTS: FeatureGroup<1> = FeatureGroup::new(PRINCESS_FLIGHTS.end(), [10]);
/// A kind that can come to attack the Chief, or the Princess: which, whether it could not be taken there, and the
/// flights, in threes.
const CHECK: FeatureGroup<4> = FeatureGroup::new(CHIEF_FLIGHTS.end(), [KINDS, 2, 2, 3]);
/// An attacked piece: its kind, the first kind that attacks it, whether it is defended, and whether attacked twice.
const THREAT: FeatureGroup<4> = FeatureGroup::new(CHECK.end(), [KINDS, KINDS, 2, 2]);
pub const COUNT: usize = THREAT.end();

/// The squares that one side attacks.
struct AttackMaps {
    by_kind: [Squares; KINDS],
    /// By any piece but the Chief, who cannot take what is defended.
    by_army: Squares,
    /// The Panthans count as one piece.
    twice: Squares,
}

impl AttackMaps {
    #[inline(always)]
    fn by_any(&self) -> Squares {
        self.by_army | self.by_kind[CHIEF.index()]
    }
}

#[inline(always)]
pub fn add(game: &Jetan, state: &JetanState, [of_white, of_black]: &mut [ThreatFeatures; 2]) {
    let white = attacks_of(game, state, Color::White, of_black);
    let black = attacks_of(game, state, Color::Black, of_white);
    add_dangers(game, state, Color::White, [&white, &black], of_white);
    add_dangers(game, state, Color::Black, [&black, &white], of_black);
}

/// Finds what one side attacks, and tells its enemy of each fighter but the Chief.
#[inline(always)]
fn attacks_of(game: &Jetan, state: &JetanState, us: Color, their_features: &mut ThreatFeatures) -> AttackMaps {
    let board = &state.board;
    let mobility_area = !board.of_color(us) & !game.panthan_attacks(board.pieces(!us, PANTHAN), !us);
    let flights = game.attacks.within_three(square_of(state, !us, PRINCESS)) & !board.occupied();
    let by_panthans = game.panthan_attacks(board.pieces(us, PANTHAN), us);
    let mut maps = AttackMaps { by_kind: [Squares::EMPTY; _], by_army: by_panthans, twice: Squares::EMPTY };
    maps.by_kind[PANTHAN.index()] = by_panthans;
    each_fighter(
        #[inline(always)]
        |kind| {
            board.pieces(us, kind).visit(
                #[inline(always)]
                |from| {
                    let attacks = game.attacks.of(kind, from, board.occupied());
                    maps.twice |= maps.by_army & attacks;
                    maps.by_kind[kind.index()] |= attacks;
                    if kind != CHIEF {
                        maps.by_army |= attacks;
                        let (usable, taken) = ((attacks & mobility_area).len(), (attacks & flights).len());
                        their_features.add(FIGHTER.index([number(kind), usable.div_ceil(2), taken.div_ceil(2)]));
                    }
                },
            );
        },
    );
    maps
}

#[inline(always)]
fn add_dangers(
    game: &Jetan,
    state: &JetanState,
    us: Color,
    [ours, theirs]: [&AttackMaps; 2],
    features: &mut ThreatFeatures,
) {
    let (board, own) = (&state.board, state.board.of_color(us));
    let princess = square_of(state, us, PRINCESS);
    let of_princess = (game.attacks.within_three(princess) & !board.occupied() & !theirs.by_any()).len();
    let of_chief = (ours.by_kind[CHIEF.index()] & !own & !theirs.by_any()).len();
    features.add(PRINCESS_FLIGHTS.index([of_princess.div_ceil(2), state.has_right(us).into()]));
    features.add(CHIEF_FLIGHTS.index([of_chief.div_ceil(2)]));

    let checkers = Checkers {
        game,
        board,
        maps: theirs,
        open: !board.of_color(!us),
        safe: !ours.by_any() | (!ours.by_army & theirs.twice),
    };
    if let Some(chief) = board.pieces(us, CHIEF).first() {
        checkers.add(CHIEF, chief, of_chief, features);
    }
    checkers.add(PRINCESS, princess, of_princess, features);

    let guarded_panthans = board.of_kind(PANTHAN) & ours.by_army;
    for square in own & (theirs.by_army | theirs.by_any() & !ours.by_any()) & !(guarded_panthans & !theirs.twice) {
        features.add(THREAT.index([
            number(board.kind_at(square)),
            first_attacker(&theirs.by_kind, square),
            ours.by_any().contains(square).into(),
            theirs.twice.contains(square).into(),
        ]));
    }
}

/// The enemy's fighters, and where they could go to attack a royal piece. That is walked backwards, and so is only an
/// estimate for a Thoat whose steps have a fixed order.
struct Checkers<'a> {
    game: &'a Jetan,
    board: &'a Planes<2, KINDS>,
    maps: &'a AttackMaps,
    open: Squares,
    /// Where they could not be taken.
    safe: Squares,
}

impl Checkers<'_> {
    #[inline(always)]
    fn add(&self, royal: PieceKind, square: Square, flights: u32, features: &mut ThreatFeatures) {
        let Self { game, board, maps, open, safe } = *self;
        if !game.attacks.within_three(square).intersects(maps.by_army & open) {
            return;
        }
        each_fighter(
            #[inline(always)]
            |kind| {
                if kind != CHIEF {
                    let checks = game.attacks.of(kind, square, board.occupied()) & maps.by_kind[kind.index()] & open;
                    let (is_princess, is_safe) = (royal == PRINCESS, checks.intersects(safe));
                    let feature = CHECK.index([number(kind), is_princess.into(), is_safe.into(), flights / 3]);
                    features.add_if(!checks.is_empty(), feature);
                }
            },
        );
    }
}
