//! Guiding a person's mouse: which squares to mark, and which move the clicks meant.

use std::collections::BTreeMap;
use std::mem;

use khanjar_rules::board::{Geometry, Piece, Square};
use khanjar_rules::notation::coordinates::Written;
use khanjar_rules::{GenType, Move, MoveKind, Position};

use crate::presentation::xboard as dialect;

/// A coloured dot. Where two meet, the later one here is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Marker {
    /// A piece that XBoard's picture does not tell from another, and no destination.
    Dotted,
    Move,
    /// A move that spends a right.
    Special,
    Capture,
    /// XBoard offers a change of type.
    Promotion,
    /// XBoard waits for a second leg.
    FirstLeg,
}

impl Marker {
    const fn letter(self) -> char {
        match self {
            Self::Dotted => 'b',
            Self::Move => 'Y',
            Self::Special => 'G',
            Self::Capture => 'R',
            Self::Promotion => 'M',
            Self::FirstLeg => 'C',
        }
    }

    fn of_destination(position: &Position, mv: Move) -> Self {
        match mv.kind() {
            _ if mv.promotion().is_some() => Self::Promotion,
            _ if position.victim_of(mv).is_some() => Self::Capture,
            kind if dialect::is_marked(position.description(), kind) => Self::Special,
            _ => Self::Move,
        }
    }
}

/// A move in the making.
#[derive(Default)]
pub struct Mouse {
    /// Where the piece was picked up.
    origin: Option<Square>,
    /// Where it has just been put down.
    put: Option<Square>,
    /// Whether the last piece was picked up in the hand. To pick up one on the board next is to gate.
    is_from_hand: bool,
}

impl Mouse {
    pub fn put(&mut self, square: Option<Square>) {
        self.put = square;
    }

    /// The `highlight` for a piece that is picked up, or that goes on from the end of its first leg.
    pub fn lift(&mut self, position: &Position, square: Square) -> String {
        let origin = self.put.take().filter(|&put| put == square).and(self.origin);
        let mut markers = origin.map_or_else(Vec::new, |origin| second_legs(position, origin, square));
        if markers.is_empty() {
            self.origin = Some(square);
            markers = first_legs(position, square, mem::take(&mut self.is_from_hand));
        }
        // XBoard would take a click on a marked piece of one's own for a move there.
        let is_enemy = |at: &Square| position.piece_at(*at).is_some_and(|piece| piece.color() != position.side());
        markers.extend(dotted(position).filter(is_enemy).map(|at| (at, Marker::Dotted)));
        highlight(&position.description().geometry, markers)
    }

    /// The `highlight` for a piece that is picked up in a hand.
    pub fn lift_from_hand(&mut self, position: &Position, piece: Piece) -> String {
        *self = Self { is_from_hand: true, ..Self::default() };
        let is_drop = |mv: &Move| mv.dropped() == Some(piece.kind()) && piece.color() == position.side();
        let drops = position.legal_moves().into_iter().filter(is_drop);
        highlight(&position.description().geometry, drops.map(|mv| (mv.to(), Marker::Move)).collect())
    }

    /// The move that the clicks behind `text` meant, if XBoard has made another on its board: a wound or a shot
    /// entered as a capture, a khanjar entered as a leap, a raising declined.
    pub fn misentered(&self, position: &Position, text: &str) -> Option<Move> {
        let written = dialect::read_move(&position.description().geometry, text)?;
        let moves = position.moves(GenType::From(self.origin.filter(|&origin| origin == written.from)?));
        if moves.iter().any(|&mv| dialect::spell_move(position, mv) == written) {
            return None;
        }
        let mut fitting = moves.into_iter().filter(|&mv| is_meant_by(position, mv, &written));
        fitting.next().filter(|_| fitting.next().is_none())
    }
}

fn is_meant_by(position: &Position, mv: Move, written: &Written) -> bool {
    let spelt = dialect::spell_move(position, mv);
    let aims_at_victim = mv.from() == mv.to() && written.via.is_none() && mv.victim() == Some(written.to);
    let lands_there = spelt.to == written.to && (written.via.is_none() || written.via == spelt.via);
    aims_at_victim || lands_there
}

/// The `highlight` that has only the dots on the [`dotted`] squares.
pub fn dots(position: &Position) -> String {
    highlight(&position.description().geometry, dotted(position).map(|square| (square, Marker::Dotted)).collect())
}

/// The squares of the pieces that XBoard's pictures do not tell from others.
pub fn dotted(position: &Position) -> impl Iterator<Item = Square> {
    let game = position.description();
    game.geometry.squares().filter(move |&square| {
        position.piece_at(square).and_then(|piece| dialect::gui_piece(game, piece.kind())).is_some_and(|it| it.dotted)
    })
}

fn first_legs(position: &Position, origin: Square, may_gate: bool) -> Vec<(Square, Marker)> {
    let first_click = |mv: Move| match (mv.victim(), dialect::spell_move(position, mv)) {
        // Not the empty square that stands for it: `misentered` turns the capture into the wound.
        (Some(target), _) if position.description().spares_victim(mv) => (target, Marker::Capture),
        (_, Written { via: Some(via), .. }) => (via, Marker::FirstLeg),
        (_, Written { to, .. }) => (to, Marker::of_destination(position, mv)),
    };
    // A castling that gates on the rook's square is entered as the rook's move.
    let moves = position.moves(if may_gate { GenType::All } else { GenType::From(origin) }).into_iter();
    let is_offered =
        |mv: &Move| ![MoveKind::PASS, MoveKind::DROP].contains(&mv.kind()) && (may_gate || mv.gate().is_none());
    moves.filter(|mv| is_offered(mv) && dialect::spell_move(position, *mv).from == origin).map(first_click).collect()
}

fn second_legs(position: &Position, origin: Square, via: Square) -> Vec<(Square, Marker)> {
    let moves = position.moves(GenType::From(origin)).into_iter();
    let through = moves.filter(|&mv| dialect::spell_move(position, mv).via == Some(via));
    through.map(|mv| (mv.to(), Marker::of_destination(position, mv))).collect()
}

fn highlight(geometry: &Geometry, mut markers: Vec<(Square, Marker)>) -> String {
    markers.sort_unstable();
    let markers: BTreeMap<_, _> = markers.into_iter().collect();
    let format_rank = |rank| {
        let cells: Vec<_> = (0..geometry.files()).map(|file| markers.get(&geometry.square(file, rank))).collect();
        let runs = cells.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| run[0].map_or_else(|| run.len().to_string(), |marker| marker.letter().into()))
            .collect::<String>()
    };
    format!("highlight {}", (0..geometry.ranks()).rev().map(format_rank).collect::<Vec<_>>().join("/"))
}
