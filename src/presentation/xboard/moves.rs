//! Moves as XBoard sends and takes them.

use khanjar_rules::board::{Geometry, Square};
use khanjar_rules::notation::Symbol;
use khanjar_rules::notation::coordinates::{MoveError, Written};
use khanjar_rules::notation::drops;
use khanjar_rules::{GenType, Move, MoveKind, Position};

use super::names::{split_square, square_name};
use super::{gui_piece, spelling};

const PASS: &str = "@@@@";
const CASTLING: [&str; 2] = ["O-O", "O-O-O"];

/// The text of a legal move, with a comma between two legs.
pub fn format_move(position: &Position, mv: Move) -> String {
    let game = position.description();
    let name = |square| square_name(&game.geometry, square);
    match word_for(position, mv) {
        Some(word) if mv.kind() == MoveKind::PASS || game.castles_onto_rook => word.into(),
        _ if mv.kind() == MoveKind::DROP => drops::format(game, mv, name),
        _ => match spell_move(position, mv) {
            // A wall is a second leg, and the letter of a promotion comes last.
            spelt @ Written { via: None, wall: Some(wall), .. } => {
                Written { via: Some(spelt.to), to: wall, wall: None, ..spelt }.format(name)
            }
            spelt => spelt.format(name),
        },
    }
}

/// The moves of a legal line, with spaces between.
pub fn format_line(position: &Position, line: &[Move]) -> String {
    let mut position = position.clone();
    let mut texts = Vec::with_capacity(line.len());
    for &mv in line {
        texts.push(format_move(&position, mv));
        position = position.play(mv);
    }
    texts.join(" ")
}

/// The legal move that `text` means.
pub fn parse_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    let word = text.to_ascii_uppercase().replace('0', "O");
    if word == PASS || CASTLING.contains(&word.as_str()) {
        let found = position.legal_moves().into_iter().find(|&mv| word_for(position, mv) == Some(&word));
        return found
            .ok_or_else(|| MoveError::Illegal { text: text.to_owned(), cause: "it is not possible now".into() });
    }
    let game = position.description();
    if text.contains('@') {
        return drops::parse(position, text, |text| split_square(&game.geometry, text));
    }
    let written = read_move(&game.geometry, text).ok_or_else(|| MoveError::Unreadable(text.to_owned()))?;
    // The new piece's letter may stand for a `+`.
    let letter = |mv: Move| initial(spelling(game, mv.promotion()?));
    let is_spelt = |&mv: &Move| {
        let spelt = spell_move(position, mv);
        spelt == written || Written { suffix: letter(mv).or(spelt.suffix), ..spelt } == written
    };
    let exact = position.moves(GenType::From(written.from)).into_iter().find(is_spelt);
    let exact = exact.or_else(|| relayed_castling(position, &written));
    let mv = exact.map_or_else(|| written.resolve(position, text), Ok)?;
    if text.ends_with('=') && mv.promotion().is_some() {
        return Err(MoveError::Illegal { text: text.to_owned(), cause: "that move must promote".into() });
    }
    Ok(mv)
}

/// Whether a move is a castling that gates on the rook's square.
pub fn gates_on_rook(mv: Move) -> bool {
    mv.gate().is_some_and(|(_, gate)| Some(gate) == mv.castling_rook())
}

/// XBoard passes on a castling that gates on the rook's square with the rook past the king: `h1d1e`, `a1g1e`.
fn relayed_castling(position: &Position, written: &Written) -> Option<Move> {
    let (geometry, from, to) = (&position.description().geometry, written.from, written.to);
    let is_relayed = |&mv: &Move| {
        let passes_king = geometry.rank_of(to) == geometry.rank_of(from) && from.cmp(&mv.from()) == mv.from().cmp(&to);
        mv.castling_rook() == Some(from) && passes_king && Written { to, ..spell_move(position, mv) } == *written
    };
    position.legal_moves().into_iter().filter(|mv| mv.gate().is_some()).find(is_relayed)
}

/// One legal move or, with a comma between them, both of a turn that has two.
pub fn parse_turn(position: &Position, text: &str) -> Result<Vec<Move>, MoveError> {
    if !position.description().has_multimoves {
        return Ok(vec![parse_move(position, text)?]);
    }
    let text = text.trim_end_matches(',');
    let mut parsed = parse_move(position, text).map(|mv| vec![mv]);
    for (comma, _) in text.match_indices(',') {
        let first = parse_move(position, &text[..comma]).ok().filter(|&mv| position.keeps_turn(mv));
        if let Some(first) = first.filter(|_| parsed.is_err()) {
            parsed = parse_move(&position.play(first), &text[comma + 1..]).map(|second| vec![first, second]);
        }
    }
    parsed
}

/// What the text of a move says, before a position is asked.
pub fn read_move(geometry: &Geometry, text: &str) -> Option<Written> {
    let text = text.to_ascii_lowercase();
    // `=` declines a promotion.
    let text = text.strip_suffix('=').unwrap_or(&text);
    Written::parse(text, |text| split_square(geometry, text)).or_else(|| {
        // XBoard takes a middle square that holds no enemy for a castling partner's. It then sends the whole move
        // first, and a second leg that only starts right: its end may even be off the board.
        let (whole, second_leg) = text.split_once(',')?;
        let whole = Written::parse(whole, |text| split_square(geometry, text))?;
        let (via, _) = split_square(geometry, second_leg).filter(|&(via, _)| via != whole.to)?;
        Some(Written { via: Some(via), ..whole })
    })
}

/// The squares and the suffix by which XBoard makes a legal move, other than a drop, on its own board.
pub fn spell_move(position: &Position, mv: Move) -> Written {
    let game = position.description();
    let own = Written::of(game, mv);
    let alias = mv.promotion().and_then(|kind| initial(gui_piece(game, kind)?.alias?));
    let plain = Written { suffix: alias.or(own.suffix), ..own };
    if game.spares_victim(mv) { Written { via: stand_in(position, mv), ..plain } } else { plain }
}

fn initial(spelling: &str) -> Option<Symbol> {
    Symbol::small(spelling.get(..1)?)
}

fn word_for(position: &Position, mv: Move) -> Option<&'static str> {
    let geometry = &position.description().geometry;
    // The words would not tell of a gate or a wall.
    match mv.castling_rook().filter(|_| !mv.is_wide()) {
        Some(rook) => Some(CASTLING[usize::from(geometry.file_of(rook) < geometry.file_of(mv.from()))]),
        None => (mv.kind() == MoveKind::PASS).then_some(PASS),
    }
}

/// The empty square that stands for the target of a wound, as XBoard would remove the target itself.
///
/// The targets of one piece choose in the order of their squares, each the nearest that is left.
fn stand_in(position: &Position, wound: Move) -> Option<Square> {
    let geometry = &position.description().geometry;
    let wounds = position.moves(GenType::From(wound.from())).into_iter().filter(|mv| mv.kind() == wound.kind());
    let mut targets: Vec<_> =
        wounds.filter_map(Move::victim).filter(|&target| Some(target) <= wound.victim()).collect();
    targets.sort_unstable();

    let mut free: Vec<_> = geometry.squares().filter(|&square| position.piece_at(square).is_none()).collect();
    let mut chosen = None;
    for target in targets {
        let remoteness = |square| (geometry.distance(square, target), geometry.distance(square, wound.from()));
        chosen = free.iter().copied().min_by_key(|&square| remoteness(square));
        free.retain(|&square| Some(square) != chosen);
    }
    chosen
}
