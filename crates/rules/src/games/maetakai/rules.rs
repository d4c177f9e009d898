//! The description, what house rules add to a move, and how a game ends.

use super::attacks::Attacks;
use super::house_rules::HouseRules;
use super::null_move_counting::NullMoveReplies;
use super::play::play_by_default;
use super::setup::*;
use super::{Maetakai, ending};
use crate::board::{Color, Piece};
use crate::games::{BuiltIn, State};
use crate::{
    Description, GenType, Move, MoveCount, MoveSink, Outcome, PieceInfo, Reason, ReplyCounter, Rules, Setup,
    SetupError, SpecialMove,
};

const START: &str = "*****e*****/****ltl****/***jmjmj***/**a1sss1a**/*9*/11/*9*/**A1SSS1A**/***JMJMJ***/****LTL****/*****E***** w Ee - 0 1";
const NO_PROGRESS: Reason = Reason("100 half-moves without a kill, a wound or a raising");

impl BuiltIn for Maetakai {
    fn describe() -> Description {
        let pieces = vec![
            PieceInfo::new("E", "Emperor").royal(),
            PieceInfo::new("T", "Talik"),
            PieceInfo::new("A", "Archer"),
            PieceInfo::new("L", "Lord"),
            PieceInfo::new("H", "Heir").royal(),
            PieceInfo::new("M", "Messenger"),
            PieceInfo::new("S", "Shield bearer"),
            PieceInfo::new("W", "Wounded shield bearer"),
            PieceInfo::new("J", "Janshi"),
        ];
        Description {
            sides: ["South", "North"],
            special_moves: vec![
                SpecialMove::new(COMMAND, "command"),
                SpecialMove::new(LAST_RESORT, "last resort"),
                SpecialMove::new(SHOT, "shot"),
                SpecialMove::new(STRIKE, "strike"),
                SpecialMove::new(KHANJAR, "khanjar"),
                SpecialMove { spares_victim: true, ..SpecialMove::new(WOUND, "wound") },
            ],
            promotion_name: Some("raising"),
            ..Description::new("maetakai", "Maetakai", GEOMETRY, START, pieces)
        }
    }

    fn new(description: Description) -> Self {
        let house = HouseRules::of(&description);
        Self { description, attacks: Attacks::new(&house), house, has_default_moves: house.has_default_moves() }
    }
}

impl Maetakai {
    /// The right to command dies with the last piece that could give one.
    fn drop_orphaned_rights(&self, state: &mut MaetakaiState) {
        for color in Color::BOTH {
            let has_commander = self.commanders(&state.board).intersects(state.board.of_color(color));
            state.set_right(color, state.has_right(color) && has_commander);
        }
    }

    /// Amends the state that a move leads to by default.
    #[inline(never)]
    fn apply_house_rules(&self, state: &MaetakaiState, mv: Move, mut next: MaetakaiState) -> MaetakaiState {
        let (us, them) = (state.side, !state.side);
        if self.house.wounds_heal {
            for square in state.board.pieces(them, WOUNDED) & next.board.pieces(them, WOUNDED) {
                next.board.take(square);
                next.board.put(Piece::new(them, SHIELD), square);
            }
            if mv.kind() == WOUND {
                // A wound that will heal is no progress.
                next.halfmove_clock = state.halfmove_clock.saturating_add(1);
            }
        }
        if self.house.heir_moves_as_emperor {
            let has_stepped = mv.piece() == HEIR && self.attacks.ferz[mv.from()].contains(mv.to());
            next.set_right(us, next.has_right(us) || has_stepped);
            next.set_right(them, state.has_right(them));
            self.drop_orphaned_rights(&mut next);
        }
        next
    }
}

impl Rules for Maetakai {
    type State = MaetakaiState;

    #[inline(always)]
    fn description(&self) -> &Description {
        &self.description
    }

    fn validate(&self, setup: &Setup) -> Result<MaetakaiState, SetupError> {
        let mut state = State::from_setup(setup, RIGHTS)?;
        state.check_single(&self.description, EMPEROR, false)?;
        if rulers(&state.board).is_empty() {
            return Err(SetupError::Impossible("neither side has an Emperor or an Heir".to_owned()));
        }
        self.drop_orphaned_rights(&mut state);
        Ok(state)
    }

    fn setup(&self, state: &MaetakaiState) -> Setup {
        state.to_setup(RIGHTS)
    }

    #[inline(always)]
    fn generate(&self, state: &MaetakaiState, gen_type: GenType, sink: &mut impl MoveSink) {
        if self.immediate_outcome(state).is_some() {
            return;
        }
        if self.has_default_moves {
            self.ordinary_moves::<false>(state, gen_type, sink);
            self.last_resorts(state, gen_type, sink);
        } else {
            sink.push_all(&self.house_moves(state, gen_type));
        }
    }

    #[inline(always)]
    fn reply_counter<'a>(&'a self, state: &'a Self::State) -> Option<impl ReplyCounter> {
        NullMoveReplies::new(self, state)
    }

    #[inline(always)]
    fn play(&self, state: &MaetakaiState, mv: Move) -> MaetakaiState {
        let next = play_by_default(state, mv);
        if self.has_default_moves { next } else { self.apply_house_rules(state, mv, next) }
    }

    /// A call for house rules, even one that is never made, would keep the state out of registers.
    #[inline(always)]
    fn count_replies(&self, state: &MaetakaiState, mv: Move, replies: &mut MoveCount) {
        let next = play_by_default(state, mv);
        if self.immediate_outcome(&next).is_none() {
            self.ordinary_moves::<false>(&next, GenType::All, replies);
            self.last_resorts(&next, GenType::All, replies);
        }
    }

    #[inline(always)]
    fn has_house_moves(&self) -> bool {
        !self.has_default_moves
    }

    #[inline(always)]
    fn immediate_outcome(&self, state: &MaetakaiState) -> Option<Outcome> {
        ending::decided(&state.board)
    }

    #[inline(always)]
    fn outcome_without_moves(&self, state: &MaetakaiState) -> Outcome {
        self.house.draws.without_moves(state.side)
    }

    #[inline(always)]
    fn repetitions_to_end(&self) -> Option<usize> {
        self.house.draws.repetitions_to_end()
    }

    #[inline(always)]
    fn repetition_outcome(&self, _: &MaetakaiState, _: &[Move]) -> Outcome {
        self.house.draws.by_repetition()
    }

    #[inline(always)]
    fn move_rule_outcome(&self, state: &MaetakaiState) -> Option<Outcome> {
        self.house.draws.by_move_limit(state.halfmove_clock, NO_PROGRESS)
    }

    #[inline(always)]
    fn in_check(&self, state: &MaetakaiState) -> bool {
        self.last_ruler_is_threatened(state, state.side)
    }

    /// Only by a Janshi or an Archer that moves.
    #[inline(always)]
    fn gives_check(&self, state: &MaetakaiState, mv: Move) -> bool {
        let kills = self.attacks.king[mv.to()].only_if(mv.piece() == JANSHI)
            | self.attacks.arrows[mv.to()].only_if((mv.piece() == ARCHER) & self.house.arrows_jump);
        let rulers = rulers(&state.board) & state.board.of_color(!state.side);
        kills.intersects(rulers) & !rulers.more_than_one() & (mv.from() != mv.to())
    }

    #[inline(always)]
    fn can_capture_royal(&self, state: &MaetakaiState) -> bool {
        self.last_ruler_is_threatened(state, !state.side)
    }
}
