//! A configured game, and the seams at which mechanics join it.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};

use super::check_info::CheckInfo;
use super::dependencies::{Dependencies, ReplyTables};
use super::move_buffer::MoveBuffer;
use super::pooled::PooledVec;
use super::ruleset::{Ruleset, Species};
use super::state::{Board, State};
use super::tables::SideTables;
use crate::board::{Bitboard, Color, Geometry, Lines, Piece, PieceKind, Square};
use crate::{Description, GenType, Move, Outcome, Setup, SetupError};

/// A configured game on a board of at most `64 * W` squares.
pub struct Configured<const W: usize> {
    pub(super) description: Description,
    pub rules: Ruleset,
    pub lines: Lines<W>,
    pub(super) sides: [SideTables<W>; 2],
    pub king: Option<PieceKind>,
    /// Whether some piece has a route that no table holds.
    pub(super) has_walkers: bool,
    pub(super) mechanics: Mechanics<W>,
    /// The tables of `null_move_counting`, which are built at the first perft.
    pub(super) reply_tables: OnceLock<Option<ReplyTables<W>>>,
    /// What `helpmates` has proved so far.
    pub(super) winnable: Mutex<HashMap<(Color, Material<W>), bool>>,
}

/// Each piece on a board, with every square that it can ever reach or attack.
pub type Material<const W: usize> = Vec<(Piece, Bitboard<W>)>;

impl<const W: usize> Configured<W> {
    #[inline(always)]
    pub fn geometry(&self) -> &Geometry {
        &self.description.geometry
    }

    #[inline(always)]
    pub fn side(&self, color: Color) -> &SideTables<W> {
        &self.sides[color.index()]
    }

    pub(super) fn of_species(&self, board: &Board<W>, color: Color, species: Species) -> Bitboard<W> {
        self.rules.kind_of(species).map_or(Bitboard::EMPTY, |kind| board.pieces(color, kind))
    }

    /// Whether some piece can capture without landing, or end a move where it began.
    pub(super) fn has_side_captures(&self) -> bool {
        self.sides.iter().flat_map(|side| &side.by_kind).any(|tables| tables.has_side_captures)
    }

    pub(super) fn only_leaps_and_slides(&self) -> bool {
        self.sides.iter().flat_map(|side| &side.by_kind).all(|tables| tables.only_leaps_and_slides())
    }

    /// Whether a position can end the game although its pieces could move.
    #[inline(always)]
    pub fn has_variant_endings(&self) -> bool {
        !self.mechanics.variant_endings.is_empty()
    }
}

/// The mechanics of one game. Each list is asked in its order.
#[derive(Default)]
pub struct Mechanics<const W: usize> {
    pub fen_fields: Vec<Box<dyn FenField<W>>>,
    pub sources: Vec<Box<dyn MoveSource<W>>>,
    pub board_effects: Vec<Box<dyn BoardEffect<W>>>,
    pub effects: Vec<Box<dyn Effect<W>>>,
    /// Whether every capture calls the effects of both lists.
    pub watches_captures: bool,
    /// Whether every move does.
    pub watches_all_moves: bool,
    pub filters: Vec<Box<dyn LegalityFilter<W>>>,
    pub list_filters: Vec<Box<dyn ListFilter<W>>>,
    pub wall_rule: Option<Box<dyn WallRule<W>>>,
    /// Whether that rule gives each move just one square.
    pub one_wall_each: bool,
    /// Those that leave no legal move, however many moves the pieces have.
    pub variant_endings: Vec<Box<dyn EndRule<W>>>,
    /// Those that the board shows, and after which moves stay legal.
    pub material_endings: Vec<Box<dyn EndRule<W>>>,
    /// Those of a side without a legal move. The last one always answers.
    pub no_move_endings: Vec<Box<dyn EndRule<W>>>,
    /// Those by a count of moves, which a mate outranks.
    pub move_rule_endings: Vec<Box<dyn EndRule<W>>>,
    /// The last one always answers.
    pub repetition_rules: Vec<Box<dyn RepetitionRule<W>>>,
    pub dependents: Vec<Box<dyn Dependent<W>>>,
    /// Whether some mechanic may change the legal moves and is not among those.
    pub has_unknown_dependencies: bool,
}

impl<const W: usize> Mechanics<W> {
    /// The entries of the lists that can change the legal moves, now or after a move.
    pub fn bearing_on_moves(&self) -> usize {
        let on_the_list =
            self.sources.len() + self.filters.len() + self.list_filters.len() + self.variant_endings.len();
        on_the_list + self.board_effects.len() + self.effects.len() + usize::from(self.wall_rule.is_some())
    }
}

/// A mechanic that can tell null-move counting which moves it must hear of.
pub trait Dependent<const W: usize>: Send + Sync {
    /// Adds those of the opponent of the side to move in `null`. By default only checks and special moves matter.
    fn add_dependencies(&self, _game: &Configured<W>, _null: &State<W>, _found: &mut Dependencies<W>) {}
}

/// A part of the state beside the pieces, as a FEN holds it.
pub trait FenField<const W: usize>: Send + Sync {
    fn read(&self, game: &Configured<W>, setup: &Setup, state: &mut State<W>) -> Result<(), SetupError>;

    /// The pieces are in `setup` already.
    fn write(&self, game: &Configured<W>, state: &State<W>, setup: &mut Setup);
}

/// Moves other than a piece's going to another square and capturing there.
pub trait MoveSource<const W: usize>: Send + Sync {
    /// Adds legal moves: at least those of `gen_type`, and as sets only those from its origins.
    fn generate(&self, turn: &Turn<W>, gen_type: GenType, moves: &mut MoveBuffer<W>);
}

/// A position whose moves are being generated.
pub struct Turn<'a, const W: usize> {
    pub game: &'a Configured<W>,
    pub state: &'a State<W>,
    pub check_info: &'a CheckInfo<W>,
}

/// What a move does to other squares. The test of its legality sees the result.
pub trait BoardEffect<const W: usize>: Send + Sync {
    fn apply(&self, game: &Configured<W>, before: &State<W>, mv: Move, after: &mut Board<W>);
}

/// What a move does to the rest of the state, once the board is settled.
pub trait Effect<const W: usize>: Send + Sync {
    /// The destinations at which a normal move of `piece` may have this effect. It is asked once, for a table, so
    /// that most moves call no effect at all. Promotions, special moves and pieces with a promotion mark call them all.
    fn watches(&self, _piece: Piece, _from: Square) -> Bitboard<W> {
        Bitboard::EMPTY
    }

    fn apply(&self, game: &Configured<W>, before: &State<W>, mv: Move, after: &mut State<W>);
}

/// A demand on the position after a move, beyond that the mover's king is not attacked.
pub trait LegalityFilter<const W: usize>: Send + Sync {
    fn allows(&self, game: &Configured<W>, before: &State<W>, mv: Move, after: &Board<W>) -> bool;

    /// Tells the generator which moves to ask about, or how to settle them by masks.
    fn restrict(&self, _game: &Configured<W>, _state: &State<W>, check_info: &mut CheckInfo<W>) {
        check_info.test_all();
    }

    /// The squares on which a royal piece of `color` is safe whatever attacks it.
    fn shields(&self, _game: &Configured<W>, _board: &Board<W>, _color: Color) -> Bitboard<W> {
        Bitboard::EMPTY
    }

    /// The pieces that it keeps from attack as a king is kept.
    fn royals(&self, _game: &Configured<W>, _board: &Board<W>, _color: Color) -> Bitboard<W> {
        Bitboard::EMPTY
    }

    /// Whether it finds `color` in check, though no royal piece may be attacked.
    fn finds_check(&self, _game: &Configured<W>, _board: &Board<W>, _color: Color) -> bool {
        false
    }

    /// Whether a king may not stand on a square, or castle across it, though nothing attacks it there.
    fn bars_king(&self, _game: &Configured<W>, _board: &Board<W>, _color: Color, _square: Square) -> bool {
        false
    }
}

/// A rule by which one move's legality depends on what others there are.
pub trait ListFilter<const W: usize>: Send + Sync {
    /// Whether it may edit the list of this position. Listing the moves takes several times as long as counting them.
    fn is_active(&self, _state: &State<W>) -> bool {
        true
    }

    /// Edits the list of all the moves that are otherwise legal. Those not of `gen_type` go after the last filter.
    fn apply(&self, game: &Configured<W>, state: &State<W>, gen_type: GenType, moves: &mut PooledVec<Move>);
}

/// A rule by which every move places a wall. It multiplies the moves, and so answers with a set.
pub trait WallRule<const W: usize>: Send + Sync {
    /// Where a move that is otherwise legal may place it.
    fn squares(&self, game: &Configured<W>, state: &State<W>, mv: Move) -> Bitboard<W>;
}

/// One way for a game to end.
pub trait EndRule<const W: usize>: Send + Sync {
    fn outcome(&self, game: &Configured<W>, state: &State<W>) -> Option<Outcome>;
}

/// What a repeated position means.
pub trait RepetitionRule<const W: usize>: Send + Sync {
    /// The moves of `cycle` lead from `state` back to it.
    fn outcome(&self, game: &Configured<W>, state: &State<W>, cycle: &[Move]) -> Option<Outcome>;
}
