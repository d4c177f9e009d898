//! The threat features: what each side has to fear from the other. Each is in the perspective of the side in danger.

use khanjar_rules::board::{Color, Square, Step};
use khanjar_rules::games::maetakai::*;

use crate::eval::threat_features::{FeatureGroup, ThreatFeatures};

/// Janshi, Archers, Lords, and rulers with a successor and without one.
const CLASSES: usize = 5;

/// A piece that is not attacked: its class, its safe moves, and whether an Archer, and a Janshi, can safely come to
/// attack it.
const SAFETY: FeatureGroup<4> = FeatureGroup::new(0, [CLASSES, 6, 2, 2]);
/// One that is: its class, its safe moves, whether from afar, and whether a Janshi that landed there could be killed.
const THREAT: FeatureGroup<4> = FeatureGroup::new(SAFETY.end(), [CLASSES, 4, 2, 2]);
/// Whether an Archer, and a Janshi, can safely come to attack two such pieces.
const FORKS: FeatureGroup<2> = FeatureGroup::new(THREAT.end(), [2, 2]);
/// The shields that can be killed, those that can be wounded, and the attacked Messengers and Taliks.
const LESSER_THREATS: FeatureGroup<3> = FeatureGroup::new(FORKS.end(), [3, 3, 3]);
/// The side's Janshi and Archers, and the enemy's.
const MATERIAL: FeatureGroup<4> = FeatureGroup::new(LESSER_THREATS.end(), [4, 3, 4, 3]);
pub const COUNT: usize = MATERIAL.end();

/// The squares on which one side can kill, and those that its Archers and Janshi can go to.
#[derive(Default)]
struct AttackMaps {
    by_janshi: Squares,
    by_archers: Squares,
    /// By Lords, Heirs and Messengers, who spare Janshi and shields.
    by_others: Squares,
    archer_steps: Squares,
}

impl AttackMaps {
    #[inline(always)]
    fn of(game: &Maetakai, board: &Board, us: Color) -> Self {
        let (attacks, own, mut maps) = (&game.attacks, board.of_color(us), Self::default());
        for from in board.of_kind(JANSHI) & own {
            maps.by_janshi |= attacks.king[from];
        }
        for from in board.of_kind(ARCHER) & own {
            maps.by_archers |= attacks.arrows[from];
            maps.archer_steps |= attacks.king[from];
        }
        for from in nobles(board) & own {
            maps.by_others |=
                neighbours(attacks.lord.get(from, board.occupied()) & !board.occupied()) | attacks.wazir[from];
        }
        let (messengers, empty) = (board.of_kind(MESSENGER) & own, !board.occupied());
        for (shift, landings) in const { [leap(1, 1), leap(1, -1), leap(-1, 1), leap(-1, -1)] } {
            maps.by_others |= messengers.shifted(shift) & (empty & landings).shifted(-shift);
        }
        maps
    }

    /// Where any piece would be killed.
    #[inline(always)]
    fn on_janshi(&self) -> Squares {
        self.by_janshi | self.by_archers
    }

    #[inline(always)]
    fn on_unarmoured(&self) -> Squares {
        self.on_janshi() | self.by_others
    }
}

const FILES: i32 = GEOMETRY.files() as i32;

/// The shift to what a Messenger leaps over in one direction, and where it may land.
const fn leap(files: i32, ranks: i32) -> (i32, Squares) {
    (files + ranks * FILES, GEOMETRY.landings(Step::new(2 * files, 2 * ranks)))
}

/// A straight step off the diamond lands in a hole, so no edge needs a mask.
#[inline(always)]
fn neighbours(squares: Squares) -> Squares {
    squares.shifted(1) | squares.shifted(-1) | squares.shifted(FILES) | squares.shifted(-FILES)
}

/// The squares on which the opponent can kill.
#[inline(always)]
pub fn threats(game: &Maetakai, state: &MaetakaiState) -> Squares {
    AttackMaps::of(game, &state.board, !state.side).on_unarmoured()
}

#[inline(always)]
pub fn add(game: &Maetakai, state: &MaetakaiState, [of_white, of_black]: &mut [ThreatFeatures; 2]) {
    let white = AttackMaps::of(game, &state.board, Color::White);
    let black = AttackMaps::of(game, &state.board, Color::Black);
    add_dangers(game, state, Color::White, [&white, &black], of_white);
    add_dangers(game, state, Color::Black, [&black, &white], of_black);
}

#[inline(always)]
fn add_dangers(
    game: &Maetakai,
    state: &MaetakaiState,
    us: Color,
    [ours, theirs]: [&AttackMaps; 2],
    features: &mut ThreatFeatures,
) {
    let (board, attacks, own) = (&state.board, &game.attacks, state.board.of_color(us));
    let empty = ALL & !board.occupied();
    let [mut archer_moves, mut janshi_moves] = [theirs.archer_steps, theirs.by_janshi];
    if state.has_right(!us) {
        archer_moves |= command_arrivals(board.pieces(!us, ARCHER), empty);
        janshi_moves |= command_arrivals(board.pieces(!us, JANSHI), empty);
    }
    let safe_moves = [archer_moves & empty & !ours.on_unarmoured(), janshi_moves & empty & !ours.on_janshi()];

    let (mut once, mut twice) = ([Squares::EMPTY; 2], [Squares::EMPTY; 2]);
    let mut add_piece = {
        #[inline(always)]
        |square: Square, class: u32, moves: Squares, from_afar: Squares| {
            let danger = from_afar | theirs.by_janshi;
            let flights = (moves & empty & !danger).len();
            let approaches = [attacks.arrows[square] & safe_moves[0], attacks.king[square] & safe_moves[1]];
            for kind in 0..2 {
                twice[kind] |= once[kind] & approaches[kind];
                once[kind] |= approaches[kind];
            }
            features.add(if danger.contains(square) {
                THREAT.index([
                    class,
                    flights,
                    from_afar.contains(square).into(),
                    ours.on_janshi().contains(square).into(),
                ])
            } else {
                SAFETY.index([class, flights, (!approaches[0].is_empty()).into(), (!approaches[1].is_empty()).into()])
            });
        }
    };
    let (ruler, from_afar) =
        (4 - u32::from((rulers(board) & own).more_than_one()), theirs.by_archers | theirs.by_others);
    for square in board.of_kind(JANSHI) & own {
        add_piece(square, 0, attacks.king[square], theirs.by_archers);
    }
    for square in board.of_kind(ARCHER) & own {
        add_piece(square, 1, attacks.king[square], from_afar);
    }
    for square in nobles(board) & own {
        let class = if board.of_kind(HEIR).contains(square) { ruler } else { 2 };
        add_piece(square, class, attacks.lord.get(square, board.occupied()), from_afar);
    }
    for square in board.of_kind(EMPEROR) & own {
        add_piece(square, ruler, attacks.ferz[square], from_afar);
    }
    features.add(FORKS.index(twice.map(|squares| u32::from(!squares.is_empty()))));

    let killed = shields(board) & theirs.by_archers | board.of_kind(WOUNDED) & theirs.by_janshi;
    let lesser = (board.of_kind(MESSENGER) | board.of_kind(TALIK)) & theirs.on_unarmoured();
    features.add(
        LESSER_THREATS.index([killed, board.of_kind(SHIELD) & theirs.by_janshi, lesser].map(|it| (it & own).len())),
    );
    let count = |color, kind| board.pieces(color, kind).len();
    features.add(MATERIAL.index([count(us, JANSHI), count(us, ARCHER), count(!us, JANSHI), count(!us, ARCHER)]));
}

/// Where a command can send one of `pieces`, by the default rules.
#[inline(always)]
fn command_arrivals(pieces: Squares, empty: Squares) -> Squares {
    let mut arrivals = Squares::EMPTY;
    for shift in [1, -1, FILES, -FILES] {
        arrivals |= ((pieces.shifted(shift) & empty).shifted(shift) & empty).shifted(shift);
    }
    arrivals
}
