//! The board, in colour or in plain letters, with some of its squares marked.

use std::collections::HashMap;

use anstyle::{Ansi256Color, Style};
use khanjar_rules::board::{Color, Piece, Square};
use khanjar_rules::notation::diagram::Diagram;
use khanjar_rules::{Description, Move, Position, Record};

use crate::presentation::{Guide, Palette};

/// The letter of a wounded piece, which shows on a light body and on a dark one.
const WOUND_COLOUR: u8 = 196;
const WALL_COLOUR: u8 = 240;

/// What the output can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardStyle {
    Plain,
    Coloured,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    /// Where the last move began and ended, or the piece that was asked about.
    Mover,
    Destination,
    Victim,
}

impl Mark {
    /// For a dark square and a light one: blue, green or red.
    fn colours(self) -> [u8; 2] {
        match self {
            Self::Mover => [31, 32],
            Self::Destination => [71, 114],
            Self::Victim => [160, 196],
        }
    }
}

/// The squares that stand out.
#[derive(Default)]
pub struct Marks(HashMap<Square, Mark>);

impl Marks {
    pub fn of_last_move(record: &Record) -> Self {
        let (Some(&mv), [.., before, after]) = (record.moves().last(), record.positions()) else {
            return Self::default();
        };
        // Blasts and flips strike pieces that the move does not name.
        let is_struck = |&at: &Square| before.piece_at(at).is_some_and(|piece| after.piece_at(at) != Some(piece));
        let struck = after.description().geometry.squares().filter(|_| mv.castling_rook().is_none()).filter(is_struck);
        let origin = mv.dropped().is_none().then(|| mv.from());
        let movers = [origin, Some(mv.to()), mv.wall(), mv.gate().map(|(_, gate)| gate)].into_iter().flatten();
        let victims = |square| (square, Mark::Victim);
        Self(struck.map(victims).chain(movers.map(|at| (at, Mark::Mover))).chain(mv.victim().map(victims)).collect())
    }

    /// Where the wall of a move can go, among the `forms` that the move has.
    pub fn of_walls(forms: &[Move]) -> Self {
        let walls = forms.iter().filter_map(|mv| Some((mv.wall()?, Mark::Destination)));
        Self(forms.iter().map(|mv| (mv.to(), Mark::Mover)).chain(walls).collect())
    }

    /// Where the piece on `origin`, or one in hand, can go, and what it can attack.
    pub fn of_choices(position: &Position, origin: Option<Square>, moves: &[Move]) -> Self {
        let landing = |square| if position.piece_at(square).is_some() { Mark::Victim } else { Mark::Destination };
        let landings = moves.iter().map(|mv| (mv.to(), landing(mv.to())));
        let victims = moves.iter().filter_map(|mv| Some((mv.victim()?, Mark::Victim)));
        Self(landings.chain(victims).chain(origin.map(|origin| (origin, Mark::Mover))).collect())
    }
}

impl BoardStyle {
    pub fn draw(self, position: &Position, bottom: Color, marks: &Marks) -> String {
        let (game, diagram) = (position.description(), Diagram::of(position));
        diagram.draw(bottom, |square| {
            let mark = marks.0.get(&square).copied();
            match self {
                Self::Plain => plain_cell(&diagram, square, mark),
                Self::Coloured => coloured_cell(game, &diagram, square, position.piece_at(square), mark),
            }
        })
    }
}

fn plain_cell(diagram: &Diagram, square: Square, mark: Option<Mark>) -> String {
    let vacancy = if mark == Some(Mark::Destination) { "*" } else { "." };
    let brackets = match mark {
        Some(Mark::Mover) => ['[', ']'],
        Some(Mark::Victim) => ['(', ')'],
        Some(Mark::Destination) | None => [' ', ' '],
    };
    diagram.cell(brackets, diagram.symbol(square).unwrap_or(vacancy))
}

fn coloured_cell(
    game: &Description,
    diagram: &Diagram,
    square: Square,
    piece: Option<Piece>,
    mark: Option<Mark>,
) -> String {
    let (palette, symbol) = (Guide::of(game).palette, diagram.symbol(square));
    let ground = mark.map_or(palette.squares, Mark::colours)[usize::from(game.geometry.is_light(square))];
    let (ink, ground, vacancy) = match (piece, mark) {
        (Some(piece), None) => {
            return token(game, piece, &diagram.cell([' ', ' '], symbol.unwrap_or_default()), ground);
        }
        // A token would hide most of the mark.
        (Some(piece), Some(_)) => (palette.pieces[piece.color().index()].0, ground, ""),
        (None, _) if symbol.is_some() => (Palette::WHITE, mark.map_or(WALL_COLOUR, |_| ground), ""),
        (None, Some(Mark::Destination)) => (Palette::BLACK, ground, "*"),
        (None, _) => (ground, ground, ""),
    };
    let style = paint(ink, ground).bold();
    format!("{style}{}{style:#}", diagram.cell([' ', ' '], symbol.unwrap_or(vacancy)))
}

/// A letter on a body of its side's colour, which two half blocks widen. A bare black letter would vanish on Jetan's
/// black squares.
fn token(game: &Description, piece: Piece, cell: &str, ground: u8) -> String {
    let (body, letter) = Guide::of(game).palette.pieces[piece.color().index()];
    let is_wounded = Guide::of(game).wounded == Some(&game.piece(piece.kind()).symbol);
    let (edge, face) = (paint(body, ground), paint(if is_wounded { WOUND_COLOUR } else { letter }, body).bold());
    format!("{edge}▐{face}{}{face:#}{edge}▌{edge:#}", &cell[1..cell.len() - 1])
}

fn paint(foreground: u8, background: u8) -> Style {
    Ansi256Color(foreground).on(Ansi256Color(background))
}
