//! A configured game, put together.

use super::game::Configured;
use super::null_move_counting::NullMoveReplies;
use super::ruleset::{Ruleset, Walling};
use super::state::{Board, Stage, State};
use super::tables::SideTables;
use super::{helpmates, mechanics};
use crate::board::{Bitboard, Color, Lines, Piece};
use crate::{Description, GenType, Move, MoveSink, Outcome, ReplyCounter, Rules, Setup, SetupError};

/// Where captured pieces return no move is irreversible. The search looks back this far.
const LONGEST_CYCLE_WITH_DROPS: usize = 48;

impl<const W: usize> Configured<W> {
    pub fn new(description: Description, rules: Ruleset) -> Self {
        let lines = Lines::new(&description.geometry);
        let sides = Color::BOTH.map(|color| SideTables::new(&rules, &description.geometry, &lines, color));
        let mut game = Self {
            king: rules.king(),
            has_walkers: sides.iter().flat_map(|side| &side.by_kind).any(|tables| tables.walks()),
            mechanics: Default::default(),
            reply_tables: Default::default(),
            winnable: Default::default(),
            description,
            rules,
            lines,
            sides,
        };
        game.mechanics = mechanics::assemble(&game);
        for tables in game.sides.iter_mut().flat_map(|side| &mut side.by_kind) {
            tables.watch(&game.description.geometry, |piece, from| {
                let at_least = Bitboard::FULL.only_if(game.mechanics.watches_all_moves);
                game.mechanics.effects.iter().fold(at_least, |all, effect| all | effect.watches(piece, from))
            });
        }
        game
    }

    /// A side keeps the king that it starts with, unless it can gain more.
    fn check_kings(&self, setup: &Setup, color: Color) -> Result<(), SetupError> {
        let Some(king) = self.king else { return Ok(()) };
        let pieces = setup.pieces.iter().map(|(_, piece)| piece).chain(&setup.hands);
        let found = pieces.filter(|&&piece| piece == Piece::new(color, king)).count() as u32;
        // A tsume problem leaves out the attacker's.
        let is_tsume = self.rules.config.drops.captures_to_hand
            && setup.pieces.iter().any(|&(_, piece)| piece == Piece::new(!color, king));
        let is_required = self.rules.starting_count(Piece::new(color, king)) > 0 && !(found == 0 && is_tsume);
        if (found > 1 && !self.rules.can_gain_king(color)) || (found == 0 && is_required) {
            return Err(SetupError::piece_count(&self.description, Piece::new(color, king), found, is_required));
        }
        Ok(())
    }
}

impl<const W: usize> Rules for Configured<W> {
    type State = State<W>;

    const HAS_WIDE_MOVES: bool = true;

    #[inline(always)]
    fn description(&self) -> &Description {
        &self.description
    }

    fn validate(&self, setup: &Setup) -> Result<State<W>, SetupError> {
        let mut board = Board::EMPTY;
        for &(square, piece) in &setup.pieces {
            board.put(piece, square);
        }
        setup.walls.iter().for_each(|&square| board.toggle_wall(square));
        if self.rules.config.walls.rule == Some(Walling::Duck)
            && setup.walls.len() > self.rules.start.walls.len().max(1)
        {
            return Err(SetupError::Impossible(format!("there is one duck, and the board has {}", setup.walls.len())));
        }
        Color::BOTH.into_iter().try_for_each(|color| self.check_kings(setup, color))?;
        let mut state = State { halfmove_clock: setup.clock, ..State::new(board, setup.side) };
        self.mechanics.fen_fields.iter().try_for_each(|field| field.read(self, setup, &mut state))?;
        let (board, waiting) = (&state.board, !setup.side);
        let is_exposed = self.king_is_attacked(board, waiting)
            || self.kings(board, waiting).any(|king| self.bars_king(board, waiting, king))
            || (self.rules.config.blast && self.is_in_check(board, waiting) && self.variant_outcome(&state).is_none());
        // A side may accept bikjang though it is in check.
        if is_exposed && state.counters.kings_facing == 0 {
            return Err(SetupError::OpponentInCheck);
        }
        Ok(state)
    }

    fn setup(&self, state: &State<W>) -> Setup {
        let pieces = state.board.occupied().filter_map(|square| Some((square, state.board.at(square)?))).collect();
        let mut setup = Setup {
            pieces,
            walls: state.board.walls().collect(),
            clock: state.halfmove_clock,
            ..Setup::empty(state.side)
        };
        self.mechanics.fen_fields.iter().for_each(|field| field.write(self, state, &mut setup));
        setup
    }

    #[inline(always)]
    fn generate(&self, state: &State<W>, gen_type: GenType, sink: &mut impl MoveSink) {
        self.generate_legal(state, gen_type, sink);
    }

    fn list_moves(&self, state: &State<W>, gen_type: GenType) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.variant_outcome(state).is_none() {
            self.listed_moves(state, gen_type, &mut moves);
        }
        moves
    }

    #[inline(always)]
    fn reply_counter<'a>(&'a self, state: &'a State<W>) -> Option<impl ReplyCounter> {
        NullMoveReplies::new(self, state)
    }

    #[inline(always)]
    fn play(&self, state: &State<W>, mv: Move) -> State<W> {
        self.make(state, mv)
    }

    #[inline(always)]
    fn play_into(&self, state: &State<W>, mv: Move, next: &mut State<W>) {
        next.pass_turn_in_place();
        self.finish(state, mv, next);
    }

    #[inline(always)]
    fn play_cold(&self, state: &State<W>, mv: Move) -> State<W> {
        self.make_cold(state, mv)
    }

    #[inline(always)]
    fn forced_pass(&self, state: &State<W>) -> Option<Move> {
        (state.stage == Stage::Waiting).then(|| mechanics::forced_pass(self))
    }

    #[inline(always)]
    fn has_house_moves(&self) -> bool {
        self.rules.config.multimoves
    }

    #[inline(always)]
    fn immediate_outcome(&self, state: &State<W>) -> Option<Outcome> {
        let by_material = || self.mechanics.material_endings.iter().find_map(|ending| ending.outcome(self, state));
        self.variant_outcome(state).or_else(by_material)
    }

    fn outcome_without_moves(&self, state: &State<W>) -> Outcome {
        let outcome = self.mechanics.no_move_endings.iter().find_map(|ending| ending.outcome(self, state));
        outcome.expect("every game has a rule for stalemate")
    }

    #[inline(always)]
    fn move_rule_outcome(&self, state: &State<W>) -> Option<Outcome> {
        self.mechanics.move_rule_endings.iter().find_map(|ending| ending.outcome(self, state))
    }

    fn can_win(&self, state: &State<W>, color: Color) -> bool {
        helpmates::can_win(self, state, color)
    }

    #[inline(always)]
    fn repetitions_to_end(&self) -> Option<usize> {
        Some(self.rules.config.ending.repetitions as usize).filter(|&limit| limit > 0)
    }

    #[inline(always)]
    fn repetition_horizon(&self, state: &State<W>) -> usize {
        // The clock does not count forced passes.
        let plies = (state.halfmove_clock as usize) << u8::from(self.rules.config.multimoves);
        if self.rules.config.drops.captures_to_hand { LONGEST_CYCLE_WITH_DROPS } else { plies }
    }

    #[inline(never)]
    fn repetition_outcome(&self, state: &State<W>, cycle: &[Move]) -> Outcome {
        let outcome = self.mechanics.repetition_rules.iter().find_map(|rule| rule.outcome(self, state, cycle));
        self.break_tie(&state.board, outcome.expect("every game has a rule for a plain repetition"))
    }

    #[inline(always)]
    fn in_check(&self, state: &State<W>) -> bool {
        self.is_in_check(&state.board, state.side)
    }

    #[inline(always)]
    fn gives_check(&self, state: &State<W>, mv: Move) -> bool {
        self.gives_direct_check(state, mv)
    }

    #[inline(always)]
    fn forced_captures(&self, state: &State<W>) -> usize {
        if self.rules.config.must_capture { self.count_captures(state) } else { 0 }
    }
}
