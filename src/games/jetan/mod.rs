//! Jetan, the chess of Barsoom: every piece walks a fixed number of steps, and there is no check.

mod evaluate;
mod generate;
mod gui;
mod guide;
mod reach;
mod walk;

use super::exchange::{RULER_VALUE, swap_off};
use super::own_network::shipped;
use super::state::{COUNTER_LIMIT, State};
use super::variant::BuiltIn;
use super::{
    Description, Game, Location, Move, MoveKind, MoveSink, Outcome, Phase, PieceInfo, Reason, Selection, Setup,
    SetupError, Tally,
};
use crate::board::{Bitboard, Color, Geometry, Piece, PieceKind, Square, SquareMap};
use reach::Reach;

type Squares = Bitboard<2>;
type JetanState = State<2, KINDS>;

const GEOMETRY: Geometry = Geometry::rectangle(10, 10);
const START: &str = "wadfqcfdaw/tppppppppt/10/10/10/10/10/10/TPPPPPPPPT/WADFCQFDAW w Qq - 0 1";
/// The right to escape, for each side.
const RIGHTS: &str = "Qq";

const PANTHAN: PieceKind = PieceKind::new(0);
const WARRIOR: PieceKind = PieceKind::new(1);
const PADWAR: PieceKind = PieceKind::new(2);
const THOAT: PieceKind = PieceKind::new(3);
const DWAR: PieceKind = PieceKind::new(4);
const FLIER: PieceKind = PieceKind::new(5);
const CHIEF: PieceKind = PieceKind::new(6);
const PRINCESS: PieceKind = PieceKind::new(7);
const KINDS: usize = 8;

const FEATHERS: [u32; KINDS] = [1, 2, 2, 2, 3, 3, 0, 0];
/// Small, equal armies have this many half-moves after a capture to settle the game.
const SMALL_ARMY_LIMIT: u32 = 10;
const SMALL_ARMY: u32 = 3;

const PRINCESS_TAKEN: Reason = Reason("the Princess is taken");
const CHIEF_TAKES_CHIEF: Reason = Reason("Chief takes Chief");
const CHIEF_TAKEN: Reason = Reason("the Chief is taken by a lesser piece");
const SMALL_ARMIES: Reason = Reason("ten moves with small, equal armies");
const NO_CAPTURE: Reason = Reason("100 half-moves without a capture");

pub struct Jetan {
    description: Description,
    reach: Reach,
    locations: SquareMap<Location, 2>,
}

impl BuiltIn for Jetan {
    fn describe() -> Description {
        let fighters =
            [("P", "Panthan"), ("W", "Warrior"), ("A", "Padwar"), ("T", "Thoat"), ("D", "Dwar"), ("F", "Flier")];
        let priced =
            fighters.iter().zip(FEATHERS).map(|((symbol, name), price)| PieceInfo::new(symbol, name).priced(price));
        let pieces = priced.chain([PieceInfo::new("C", "Chief").royal(), PieceInfo::new("Q", "Princess").royal()]);
        Description {
            sides: ["Black", "Orange"],
            special_moves: vec![MoveKind::Escape],
            starts_by_lot: true,
            guide: guide::describe(),
            gui: gui::describe(),
            weights: evaluate::weights(),
            network: shipped!("jetan"),
            ..Description::new("jetan", "Jetan", GEOMETRY, START, pieces.collect())
        }
    }

    fn new(description: Description) -> Self {
        Self { description, reach: Reach::new(), locations: Location::table(&GEOMETRY) }
    }
}

/// Calls `visit` with each kind that captures, Panthans apart, cheapest first.
#[inline(always)]
fn each_fighter(mut visit: impl FnMut(PieceKind)) {
    visit(PADWAR);
    visit(WARRIOR);
    visit(THOAT);
    visit(DWAR);
    visit(FLIER);
    visit(CHIEF);
}

/// Whether both Chiefs and both Princesses are on the board.
#[inline(always)]
fn goes_on(state: &JetanState) -> bool {
    (state.board.of_kind(CHIEF) | state.board.of_kind(PRINCESS)).len() == 4
}

#[inline(always)]
fn square_of(state: &JetanState, color: Color, kind: PieceKind) -> Square {
    state.board.pieces(color, kind).first().unwrap_or_default()
}

fn feathers(state: &JetanState, color: Color) -> u32 {
    (0..KINDS).map(|kind| FEATHERS[kind] * state.board.pieces(color, PieceKind::new(kind)).len()).sum()
}

impl Jetan {
    /// The cheapest piece of `side` that could capture on `target`, if only the squares of `occupied` held pieces.
    #[inline(always)]
    fn attacker(
        &self,
        state: &JetanState,
        target: Square,
        side: Color,
        occupied: Squares,
    ) -> Option<(Square, PieceKind)> {
        let near = state.board.of_color(side) & occupied & self.reach.within_three(target);
        if near.is_empty() {
            return None;
        }
        let panthans = self.reach.panthan(!side, target) & state.board.of_kind(PANTHAN) & near;
        let mut found = panthans.first().map(|from| (from, PANTHAN));
        each_fighter(
            #[inline(always)]
            |kind| {
                let candidates = state.board.of_kind(kind) & near;
                if found.is_none() && !candidates.is_empty() {
                    // A path can be walked both ways.
                    let from = (self.reach.of(kind, target, occupied | Squares::of(target)) & candidates).first();
                    found = from.map(|from| (from, kind));
                }
            },
        );
        found
    }

    #[inline(always)]
    fn princess_is_threatened(&self, state: &JetanState, color: Color) -> bool {
        goes_on(state)
            && self.attacker(state, square_of(state, color, PRINCESS), !color, state.board.occupied()).is_some()
    }
}

impl Game for Jetan {
    type State = JetanState;

    const DRAW_RELUCTANCE: i32 = 90;

    #[inline(always)]
    fn description(&self) -> &Description {
        &self.description
    }

    fn validate(&self, setup: &Setup) -> Result<JetanState, SetupError> {
        let mut state = State::from_setup(setup, RIGHTS)?;
        state.check_single(&self.description, CHIEF, false)?;
        state.check_single(&self.description, PRINCESS, false)?;
        if state.board.of_kind(PRINCESS).is_empty() {
            return Err(SetupError::Impossible("neither side has a Princess".to_owned()));
        }
        state.drop_rights_without(PRINCESS);
        Ok(state)
    }

    fn setup(&self, state: &JetanState) -> Setup {
        state.to_setup(RIGHTS)
    }

    #[inline(always)]
    fn generate(&self, state: &JetanState, selection: Selection, sink: &mut impl MoveSink) {
        if goes_on(state) {
            self.generate_legal(state, selection, sink);
        }
    }

    #[inline(always)]
    fn play(&self, state: &JetanState, mv: Move) -> JetanState {
        let mut next = state.passed();
        if let Some(victim) = next.board.take(mv.to()) {
            next.clock = 0;
            if victim.kind() == PRINCESS {
                next.set_right(victim.color(), false);
            } else if victim.kind() == CHIEF && mv.piece() == CHIEF {
                next.winner = Some(state.side);
            }
        }
        next.board.relocate(Piece::new(state.side, mv.piece()), mv.from(), mv.to());
        if mv.kind() == MoveKind::Escape {
            next.set_right(state.side, false);
        }
        next
    }

    #[inline(always)]
    fn decided(&self, state: &JetanState) -> Option<Outcome> {
        if goes_on(state) {
            return None;
        }
        let bereft = Color::BOTH.into_iter().find(|&color| state.board.pieces(color, PRINCESS).is_empty());
        Some(match (bereft, state.winner) {
            (Some(loser), _) => Outcome::win(!loser, PRINCESS_TAKEN),
            (None, Some(winner)) => Outcome::win(winner, CHIEF_TAKES_CHIEF),
            (None, None) => Outcome::draw(CHIEF_TAKEN),
        })
    }

    #[inline(always)]
    fn without_moves(&self, _: &JetanState) -> Outcome {
        Outcome::draw(Reason::NO_MOVE)
    }

    #[inline(always)]
    fn by_counter(&self, state: &JetanState) -> Option<Outcome> {
        let small = |color| state.board.of_color(color).len() <= SMALL_ARMY;
        if state.clock >= SMALL_ARMY_LIMIT
            && small(Color::White)
            && small(Color::Black)
            && feathers(state, Color::White) == feathers(state, Color::Black)
        {
            return Some(Outcome::draw(SMALL_ARMIES));
        }
        (state.clock >= COUNTER_LIMIT).then_some(Outcome::draw(NO_CAPTURE))
    }

    #[inline(always)]
    fn in_danger(&self, state: &JetanState) -> bool {
        self.princess_is_threatened(state, state.side)
    }

    #[inline(always)]
    fn can_take_ruler(&self, state: &JetanState) -> bool {
        let (chief, theirs) = (square_of(state, state.side, CHIEF), state.board.pieces(!state.side, CHIEF));
        self.princess_is_threatened(state, !state.side)
            || (self.reach.within_three(chief).meets(theirs)
                && self.reach.of(CHIEF, chief, state.board.occupied()).meets(theirs))
    }

    #[inline(always)]
    fn null_move(&self, state: &JetanState) -> Option<JetanState> {
        Some(state.passed())
    }

    #[inline(always)]
    fn exchange(&self, state: &JetanState, mv: Move) -> i32 {
        let value = |kind| self.description.weights.value(kind);
        let gain = match state.board.at(mv.to()).map(Piece::kind) {
            // It ends the game, and only the search knows whether a draw is welcome.
            Some(CHIEF | PRINCESS) => return RULER_VALUE,
            Some(kind) => value(kind),
            None if mv.piece() == PRINCESS => return 0,
            None => 0,
        };
        let mut occupied = state.board.occupied() ^ Squares::of(mv.from());
        let mut side = state.side;
        swap_off(
            gain,
            value(mv.piece()),
            #[inline(always)]
            || {
                side = !side;
                let (from, kind) = self.attacker(state, mv.to(), side, occupied)?;
                occupied ^= Squares::of(from);
                Some(value(kind))
            },
        )
    }

    #[inline(always)]
    fn terms(&self, state: &JetanState, tally: &mut impl Tally) -> Phase {
        self.count_terms(state, tally)
    }

    /// The right to escape.
    #[inline(always)]
    fn marks(&self, state: &JetanState) -> [u8; 2] {
        state.rights_as_marks()
    }
}
