//! Making moves, and how a game ends.

use super::attacks::Attacks;
use super::generate::Jetan;
use super::house_rules::{Escape, HouseRules};
use super::null_move_counting::NullMoveReplies;
use super::setup::{CHIEF, ESCAPE, GEOMETRY, JetanState, KINDS, PANTHAN, PRINCESS, Squares, each_fighter, square_of};
use crate::board::{Color, Piece, PieceKind, Square};
use crate::games::configured::Wdl;
use crate::games::{BuiltIn, State};
use crate::{
    Description, GenType, Move, MoveSink, Outcome, PieceInfo, Reason, ReplyCounter, Rules, Setup, SetupError,
    SpecialMove,
};

const START: &str = "wadfqcfdaw/tppppppppt/10/10/10/10/10/10/TPPPPPPPPT/WADFCQFDAW w Qq - 0 1";
/// The right to escape, for each side.
const RIGHTS: &str = "Qq";

const PRINCESS_TAKEN: Reason = Reason("the Princess is taken");
const CHIEF_TAKES_CHIEF: Reason = Reason("Chief takes Chief");
const CHIEF_TAKEN: Reason = Reason("the Chief is taken by a lesser piece");
const SMALL_ARMIES: Reason = Reason("ten moves with small, equal armies");
const SMALL_ARMIES_BY_HOUSE_RULE: Reason = Reason("move limit for small, equal armies");
const NO_CAPTURE: Reason = Reason("100 half-moves without a capture");

impl BuiltIn for Jetan {
    fn describe() -> Description {
        let fighters =
            [("P", "Panthan"), ("W", "Warrior"), ("A", "Padwar"), ("T", "Thoat"), ("D", "Dwar"), ("F", "Flier")];
        let priced = fighters
            .iter()
            .zip(HouseRules::DEFAULT.feathers)
            .map(|((symbol, name), price)| PieceInfo::new(symbol, name).priced(price));
        let pieces = priced.chain([PieceInfo::new("C", "Chief").royal(), PieceInfo::new("Q", "Princess").royal()]);
        Description {
            sides: ["Black", "Orange"],
            special_moves: vec![SpecialMove::new(ESCAPE, "escape")],
            random_first_mover: true,
            ..Description::new("jetan", "Jetan", GEOMETRY, START, pieces.collect())
        }
    }

    fn new(description: Description) -> Self {
        let house = HouseRules::of(&description);
        Self { description, attacks: Attacks::new(&house), house, has_default_moves: house.has_default_moves() }
    }
}

/// Whether both Chiefs and both Princesses are on the board.
#[inline(always)]
fn has_all_royals(state: &JetanState) -> bool {
    (state.board.of_kind(CHIEF) | state.board.of_kind(PRINCESS)).len() == 4
}

impl Jetan {
    /// Whether no capture has ended the game.
    #[inline(always)]
    fn goes_on(&self, state: &JetanState) -> bool {
        has_all_royals(state)
            || (self.house.chief_loss.is_none() && state.winner.is_none() && state.board.of_kind(PRINCESS).len() == 2)
    }

    fn feathers(&self, state: &JetanState, color: Color) -> u32 {
        (0..KINDS).map(|kind| self.house.feathers[kind] * state.board.pieces(color, PieceKind::new(kind)).len()).sum()
    }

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
                    let from = self.attacks.reaching(kind, candidates, target, occupied).first();
                    found = from.map(|from| (from, kind));
                }
            },
        );
        found
    }

    #[inline(always)]
    fn is_threatened(&self, state: &JetanState, color: Color, kind: PieceKind) -> bool {
        self.least_valuable_attacker(state, square_of(state, color, kind), !color, state.board.occupied()).is_some()
    }

    #[inline(never)]
    fn chief_is_threatened(&self, state: &JetanState, color: Color) -> bool {
        self.is_threatened(state, color, CHIEF)
    }

    /// Whether a piece is threatened whose capture by any enemy loses the game.
    #[inline(always)]
    fn is_in_danger(&self, state: &JetanState, color: Color) -> bool {
        self.goes_on(state)
            && (self.is_threatened(state, color, PRINCESS)
                || (self.house.chief_loss == Some(Wdl::Loss) && self.chief_is_threatened(state, color)))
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
        if self.house.chief_loss.is_some_and(|loss| loss != Wdl::Draw) && state.board.of_kind(CHIEF).is_empty() {
            return Err(SetupError::Impossible("neither side has a Chief".to_owned()));
        }
        state.drop_rights_without(PRINCESS);
        if self.house.escape == Escape::Nowhere {
            state.rights = 0;
        }
        Ok(state)
    }

    fn setup(&self, state: &JetanState) -> Setup {
        state.to_setup(RIGHTS)
    }

    #[inline(always)]
    fn generate(&self, state: &JetanState, gen_type: GenType, sink: &mut impl MoveSink) {
        if self.has_default_moves {
            if has_all_royals(state) {
                self.generate_legal::<false>(state, gen_type, sink);
            }
        } else if self.goes_on(state) {
            self.generate_legal::<true>(state, gen_type, sink);
        }
    }

    #[inline(always)]
    fn reply_counter<'a>(&'a self, state: &'a Self::State) -> Option<impl ReplyCounter> {
        Some(NullMoveReplies::new(self, state))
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
    fn has_house_moves(&self) -> bool {
        !self.has_default_moves
    }

    #[inline(always)]
    fn immediate_outcome(&self, state: &JetanState) -> Option<Outcome> {
        if self.goes_on(state) {
            return None;
        }
        let bereft = |kind| Color::BOTH.into_iter().find(|&color| state.board.pieces(color, kind).is_empty());
        Some(match (bereft(PRINCESS), state.winner) {
            (Some(loser), _) => Outcome::win(!loser, PRINCESS_TAKEN),
            (None, Some(winner)) => Outcome::win(winner, CHIEF_TAKES_CHIEF),
            (None, None) => self.house.chief_loss?.for_side(bereft(CHIEF)?, CHIEF_TAKEN),
        })
    }

    #[inline(always)]
    fn outcome_without_moves(&self, state: &JetanState) -> Outcome {
        self.house.draws.without_moves(state.side)
    }

    #[inline(always)]
    fn repetitions_to_end(&self) -> Option<usize> {
        self.house.draws.repetitions_to_end()
    }

    #[inline(always)]
    fn repetition_outcome(&self, _: &JetanState, _: &[Move]) -> Outcome {
        self.house.draws.by_repetition()
    }

    #[inline(always)]
    fn move_rule_outcome(&self, state: &JetanState) -> Option<Outcome> {
        let small = |color| state.board.of_color(color).len() <= self.house.small_army;
        let limit = self.house.small_army_moves;
        if state.halfmove_clock / 2 >= limit
            && small(Color::White)
            && small(Color::Black)
            && limit > 0
            && self.feathers(state, Color::White) == self.feathers(state, Color::Black)
        {
            let is_usual = limit == HouseRules::DEFAULT.small_army_moves;
            return Some(Outcome::draw(if is_usual { SMALL_ARMIES } else { SMALL_ARMIES_BY_HOUSE_RULE }));
        }
        self.house.draws.by_move_limit(state.halfmove_clock, NO_CAPTURE)
    }

    #[inline(always)]
    fn in_check(&self, state: &JetanState) -> bool {
        self.is_in_danger(state, state.side)
    }

    /// Only by a fighter, and to the Princess. Taking a Chief may end the game instead.
    #[inline(always)]
    fn gives_check(&self, state: &JetanState, mv: Move) -> bool {
        let (princess, to) = (square_of(state, !state.side, PRINCESS), Squares::of(mv.to()));
        (self.attacks.within_three(princess) & !state.board.of_kind(CHIEF)).intersects(to)
            && ![PANTHAN, PRINCESS].contains(&mv.piece())
            && !self.attacks.reaching(mv.piece(), to, princess, state.board.occupied() | to).is_empty()
    }

    #[inline(always)]
    fn can_capture_royal(&self, state: &JetanState) -> bool {
        let (chief, theirs) = (square_of(state, state.side, CHIEF), state.board.pieces(!state.side, CHIEF));
        self.is_in_danger(state, !state.side)
            || (self.attacks.within_three(chief).intersects(theirs)
                && state.board.of_kind(CHIEF).more_than_one()
                && self.attacks.of(CHIEF, chief, state.board.occupied()).intersects(theirs))
    }
}
