//! Maetakai: a diamond of 61 squares, kills that do not land, wounds and heirs. There is no check.

mod ending;
mod evaluate;
mod generate;
mod gui;
mod guide;
mod reach;
mod threats;

use super::own_network::shipped;
use super::state::{COUNTER_LIMIT, State};
use super::variant::BuiltIn;
use super::{
    Description, Game, Location, Move, MoveKind, MoveSink, Outcome, Phase, PieceInfo, Reason, Selection, Setup,
    SetupError, Tally,
};
use crate::board::{Bitboard, Color, Geometry, Piece, PieceKind, Planes, SquareMap};
use reach::Reach;

type Squares = Bitboard<2>;
type Board = Planes<2, KINDS>;
type MaetakaiState = State<2, KINDS>;

const GEOMETRY: Geometry = diamond();
const ALL: Squares = GEOMETRY.all();
/// a6 and k6, where a Lord becomes an Heir.
const THRONES: Squares = Squares::EMPTY.with(GEOMETRY.square(0, 5)).with(GEOMETRY.square(10, 5));
const START: &str = "*****e*****/****ltl****/***jmjmj***/**a1sss1a**/*9*/11/*9*/**A1SSS1A**/***JMJMJ***/****LTL****/*****E***** w Ee - 0 1";
/// The right to command, for each side.
const RIGHTS: &str = "Ee";

const EMPEROR: PieceKind = PieceKind::new(0);
const TALIK: PieceKind = PieceKind::new(1);
const ARCHER: PieceKind = PieceKind::new(2);
const LORD: PieceKind = PieceKind::new(3);
const HEIR: PieceKind = PieceKind::new(4);
const MESSENGER: PieceKind = PieceKind::new(5);
const SHIELD: PieceKind = PieceKind::new(6);
const WOUNDED: PieceKind = PieceKind::new(7);
const JANSHI: PieceKind = PieceKind::new(8);
const KINDS: usize = 9;

const NO_PROGRESS: Reason = Reason("100 half-moves without a kill, a wound or a raising");

const fn diamond() -> Geometry {
    let (mut geometry, mut index) = (Geometry::rectangle(11, 11), 0_usize);
    while index < 11 * 11 {
        if (index % 11).abs_diff(5) + (index / 11).abs_diff(5) > 5 {
            let hole = geometry.square(index % 11, index / 11);
            geometry = geometry.with_hole(hole);
        }
        index += 1;
    }
    geometry
}

#[inline(always)]
fn shields(board: &Board) -> Squares {
    board.of_kind(SHIELD) | board.of_kind(WOUNDED)
}

/// Lords and Heirs, which move and kill alike.
#[inline(always)]
fn nobles(board: &Board) -> Squares {
    board.of_kind(LORD) | board.of_kind(HEIR)
}

#[inline(always)]
fn rulers(board: &Board) -> Squares {
    board.of_kind(EMPEROR) | board.of_kind(HEIR)
}

/// The pieces that a Lord or a Messenger can kill.
#[inline(always)]
fn unarmoured(board: &Board) -> Squares {
    board.occupied() & !(shields(board) | board.of_kind(JANSHI))
}

/// The pieces that a Talik can kill.
#[inline(always)]
fn talik_prey(board: &Board) -> Squares {
    shields(board) | board.of_kind(MESSENGER)
}

pub struct Maetakai {
    description: Description,
    reach: Reach,
    locations: SquareMap<Location, 2>,
}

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
        use MoveKind::{Command, Khanjar, LastResort, Shot, Strike, Wound};
        Description {
            sides: ["South", "North"],
            special_moves: vec![Command, LastResort, Shot, Strike, Khanjar, Wound],
            promotion_name: Some("raising"),
            guide: guide::describe(),
            gui: gui::describe(),
            weights: evaluate::weights(),
            network: shipped!("maetakai"),
            ..Description::new("maetakai", "Maetakai", GEOMETRY, START, pieces)
        }
    }

    fn new(description: Description) -> Self {
        Self { description, reach: Reach::new(), locations: Location::table(&GEOMETRY) }
    }
}

impl Game for Maetakai {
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
        state.drop_rights_without(EMPEROR);
        Ok(state)
    }

    fn setup(&self, state: &MaetakaiState) -> Setup {
        state.to_setup(RIGHTS)
    }

    #[inline(always)]
    fn generate(&self, state: &MaetakaiState, selection: Selection, sink: &mut impl MoveSink) {
        if self.decided(state).is_none() {
            self.ordinary_moves(state, selection, sink);
            self.last_resorts(state, selection, sink);
        }
    }

    #[inline(always)]
    fn play(&self, state: &MaetakaiState, mv: Move) -> MaetakaiState {
        let mut next = state.passed();
        let scene = mv.victim().unwrap_or(mv.to());
        if let Some(victim) = next.board.take(scene) {
            next.clock = 0;
            if mv.kind() == MoveKind::Wound {
                next.board.put(Piece::new(victim.color(), WOUNDED), scene);
            } else if victim.kind() == EMPEROR {
                next.set_right(victim.color(), false);
            }
        }
        let piece = Piece::new(state.side, mv.piece());
        if let Some(heir) = mv.becomes() {
            next.board.take(mv.from());
            next.board.put(Piece::new(state.side, heir), mv.to());
            next.clock = 0;
        } else {
            next.board.relocate(piece, mv.from(), mv.to());
        }
        let may_command = (state.has_right(state.side) & (mv.kind() != MoveKind::Command)) | (mv.piece() == EMPEROR);
        next.set_right(state.side, may_command);
        next
    }

    #[inline(always)]
    fn decided(&self, state: &MaetakaiState) -> Option<Outcome> {
        ending::decided(&state.board)
    }

    #[inline(always)]
    fn without_moves(&self, _: &MaetakaiState) -> Outcome {
        Outcome::draw(Reason::NO_MOVE)
    }

    #[inline(always)]
    fn by_counter(&self, state: &MaetakaiState) -> Option<Outcome> {
        (state.clock >= COUNTER_LIMIT).then_some(Outcome::draw(NO_PROGRESS))
    }

    #[inline(always)]
    fn in_danger(&self, state: &MaetakaiState) -> bool {
        self.last_ruler_is_threatened(&state.board, state.side)
    }

    #[inline(always)]
    fn can_take_ruler(&self, state: &MaetakaiState) -> bool {
        self.last_ruler_is_threatened(&state.board, !state.side)
    }

    #[inline(always)]
    fn null_move(&self, state: &MaetakaiState) -> Option<MaetakaiState> {
        let few = |color: Color| state.board.of_color(color).len() <= 2;
        if few(state.side) || few(!state.side) { None } else { Some(state.passed()) }
    }

    #[inline(always)]
    fn exchange(&self, state: &MaetakaiState, mv: Move) -> i32 {
        self.net_gain(state, mv)
    }

    #[inline(always)]
    fn terms(&self, state: &MaetakaiState, tally: &mut impl Tally) -> Phase {
        self.count_terms(state, tally)
    }

    /// The right to command. A wounded shield is a kind of piece, and needs no mark.
    #[inline(always)]
    fn marks(&self, state: &MaetakaiState) -> [u8; 2] {
        state.rights_as_marks()
    }
}
