//! Making moves, and how a game ends.

use super::attacks::Attacks;
use super::generate::Jetan;
use super::setup::{CHIEF, ESCAPE, GEOMETRY, JetanState, KINDS, PANTHAN, PRINCESS, Squares, each_fighter, square_of};
use crate::board::{Color, Piece, PieceKind, Square};
use crate::games::{BuiltIn, MOVE_RULE_PLIES, State};
use crate::{Description, GenType, Move, MoveSink, Outcome, PieceInfo, Reason, Rules, Setup, SetupError, SpecialMove};

const START: &str = "wadfqcfdaw/tppppppppt/10/10/10/10/10/10/TPPPPPPPPT/WADFCQFDAW w Qq - 0 1";
/// The right to escape, for each side.
const RIGHTS: &str = "Qq";

const FEATHERS: [u32; KINDS] = [1, 2, 2, 2, 3, 3, 0, 0];
/// Small, equal armies have this many half-moves after a capture to settle the game.
const SMALL_ARMY_LIMIT: u32 = 10;
const SMALL_ARMY: u32 = 3;

const PRINCESS_TAKEN: Reason = Reason("the Princess is taken");
const CHIEF_TAKES_CHIEF: Reason = Reason("Chief takes Chief");
const CHIEF_TAKEN: Reason = Reason("the Chief is taken by a lesser piece");
const SMALL_ARMIES: Reason = Reason("ten moves with small, equal armies");
const NO_CAPTURE: Reason = Reason("100 half-moves without a capture");

impl BuiltIn for Jetan {
    fn describe() -> Description {
        let fighters =
            [("P", "Panthan"), ("W", "Warrior"), ("A", "Padwar"), ("T", "Thoat"), ("D", "Dwar"), ("F", "Flier")];
        let priced =
            fighters.iter().zip(FEATHERS).map(|((symbol, name), price)| PieceInfo::new(symbol, name).priced(price));
        let pieces = priced.chain([PieceInfo::new("C", "Chief").royal(), PieceInfo::new("Q", "Princess").royal()]);
        Description {
            sides: ["Black", "Orange"],
            special_moves: vec![SpecialMove::new(ESCAPE, "escape")],
            random_first_mover: true,
            ..Description::new("jetan", "Jetan", GEOMETRY, START, pieces.collect())
        }
    }

    fn new(description: Description) -> Self {
        Self { description, attacks: Attacks::new() }
    }
}

/// Whether both Chiefs and both Princesses are on the board.
#[inline(always)]
fn has_all_royals(state: &JetanState) -> bool {
    (state.board.of_kind(CHIEF) | state.board.of_kind(PRINCESS)).len() == 4
}

fn feathers(state: &JetanState, color: Color) -> u32 {
    (0..KINDS).map(|kind| FEATHERS[kind] * state.board.pieces(color, PieceKind::new(kind)).len()).sum()
}

impl Jetan {
    /// The cheapest piece of `side` that could capture on `target`, if only the squares of `occupied` held pieces.
    #[inline(always)]
    pub fn least_valuable_attacker(
        &self,
        state: &JetanState,
        target: Square,
        side: Color,
        occupied: Squares,
    ) -> Option<(Square, PieceKind)> {
        let near = state.board.of_color(side) & occupied & self.attacks.within_three(target);
        if near.is_empty() {
            return None;
        }
        let panthans = self.attacks.panthan(!side, target) & state.board.of_kind(PANTHAN) & near;
        let mut found = panthans.first().map(|from| (from, PANTHAN));
        each_fighter(
            #[inline(always)]
            |kind| {
                let candidates = state.board.of_kind(kind) & near;
                if found.is_none() && !candidates.is_empty() {
                    // A path can be walked both ways.
                    let from = (self.attacks.of(kind, target, occupied | Squares::of(target)) & candidates).first();
                    found = from.map(|from| (from, kind));
                }
            },
        );
        found
    }

    #[inline(always)]
    fn princess_is_threatened(&self, state: &JetanState, color: Color) -> bool {
        has_all_royals(state)
            && self
                .least_valuable_attacker(state, square_of(state, color, PRINCESS), !color, state.board.occupied())
                .is_some()
    }
}

impl Rules for Jetan {
    type State = JetanState;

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
    fn generate(&self, state: &JetanState, gen_type: GenType, sink: &mut impl MoveSink) {
        if has_all_royals(state) {
            self.generate_legal(state, gen_type, sink);
        }
    }

    #[inline(always)]
    fn play(&self, state: &JetanState, mv: Move) -> JetanState {
        let mut next = state.pass_turn();
        if let Some(victim) = next.board.take(mv.to()) {
            next.halfmove_clock = 0;
            if victim.kind() == PRINCESS {
                next.set_right(victim.color(), false);
            } else if victim.kind() == CHIEF && mv.piece() == CHIEF {
                next.winner = Some(state.side);
            }
        }
        next.board.relocate(Piece::new(state.side, mv.piece()), mv.from(), mv.to());
        if mv.kind() == ESCAPE {
            next.set_right(state.side, false);
        }
        next
    }

    #[inline(always)]
    fn immediate_outcome(&self, state: &JetanState) -> Option<Outcome> {
        if has_all_royals(state) {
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
    fn outcome_without_moves(&self, _: &JetanState) -> Outcome {
        Outcome::draw(Reason::NO_MOVE)
    }

    #[inline(always)]
    fn move_rule_outcome(&self, state: &JetanState) -> Option<Outcome> {
        let small = |color| state.board.of_color(color).len() <= SMALL_ARMY;
        if state.halfmove_clock >= SMALL_ARMY_LIMIT
            && small(Color::White)
            && small(Color::Black)
            && feathers(state, Color::White) == feathers(state, Color::Black)
        {
            return Some(Outcome::draw(SMALL_ARMIES));
        }
        (state.halfmove_clock >= MOVE_RULE_PLIES).then_some(Outcome::draw(NO_CAPTURE))
    }

    #[inline(always)]
    fn in_check(&self, state: &JetanState) -> bool {
        self.princess_is_threatened(state, state.side)
    }

    #[inline(always)]
    fn can_capture_royal(&self, state: &JetanState) -> bool {
        let (chief, theirs) = (square_of(state, state.side, CHIEF), state.board.pieces(!state.side, CHIEF));
        self.princess_is_threatened(state, !state.side)
            || (self.attacks.within_three(chief).intersects(theirs)
                && self.attacks.of(CHIEF, chief, state.board.occupied()).intersects(theirs))
    }
}
