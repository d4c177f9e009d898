//! The `setup` and `piece` lines that teach XBoard a game.

use std::collections::BTreeMap;

use khanjar_rules::Description;
use khanjar_rules::notation::fen;

use super::names::mistaken_for;
use super::{all_pieces, design, positions};
use crate::presentation::{Gui, GuiDesign, GuiPiece, Picture};

const MAX_FILES: usize = 16;
/// XBoard stores the sixteenth rank as `@`, and takes a move from it for a drop.
const MAX_RANKS: usize = 15;
/// XBoard refuses a table with fewer places before the king's.
const MIN_PLACES: usize = 5;
/// How far a shadow is from its piece in the table.
const SHADOW_OFFSET: usize = 11;

/// The pictures by which players know some ways to move.
const CUSTOMARY: [(&str, Picture); 14] = [
    ("N", Picture::Knight),
    ("B", Picture::Bishop),
    ("R", Picture::Rook),
    ("Q", Picture::Queen),
    ("BN", Picture::Archbishop),
    ("RN", Picture::Chancellor),
    ("K", Picture::Commoner),
    ("N0", Picture::Nightrider),
    ("BW", Picture::CrownedBishop),
    ("RF", Picture::CrownedRook),
    ("C", Picture::Camel),
    ("Z", Picture::Zebra),
    ("A", Picture::Elephant),
    ("mRcpR", Picture::Cannon),
];

/// Pictures that bring no rule with them, for all other pieces.
const SPARE: [Picture; 26] = {
    use Picture::*;
    [
        Unicorn,
        Dragon,
        Hawk,
        Tower,
        Wizard,
        Pegasus,
        Wolf,
        Leopard,
        Gnu,
        Sword,
        Axe,
        CrestedHelmet,
        Shield,
        Coronet,
        Star,
        Helmet,
        HornedHelmet,
        Arrowhead,
        Elephant,
        Commoner,
        Archbishop,
        CrownedRook,
        CrownedBishop,
        Cannon,
        Rook,
        Queen,
    ]
};

/// Whether a game can be played in XBoard.
pub fn can_carry(game: &Description) -> bool {
    obstacle(game).is_none()
}

/// Why it cannot, in words that follow "XBoard".
pub fn obstacle(game: &Description) -> Option<String> {
    match (Gui::of(game), mistaken_for(&game.name)) {
        (Gui::Known(_), _) => None,
        _ if game.geometry.files() > MAX_FILES || game.geometry.ranks() > MAX_RANKS => {
            Some(format!("has at most {MAX_FILES} files and {MAX_RANKS} ranks"))
        }
        (Gui::Unfit(words), _) => Some((*words).to_owned()),
        (_, Some(own)) => Some(format!("would take the name for its own '{own}'")),
        (Gui::Defined(design), None) if seat(design).is_none() => Some("has too few pictures".to_owned()),
        _ if held_symbols(game).len() > game.geometry.ranks() => {
            Some("holds no more kinds of piece in hand than the board has ranks".to_owned())
        }
        _ => None,
    }
}

/// The pieces that have a place in the hand, in the order of those places.
pub(super) fn held_symbols(game: &Description) -> Vec<&str> {
    match Gui::of(game) {
        _ if !game.has_hands => Vec::new(),
        Gui::Known("shogi") => vec!["P", "N", "B", "R", "L", "S", "G"],
        Gui::Known("seirawan") => vec!["P", "N", "B", "R", "Q", "H", "E"],
        Gui::Known(_) => vec!["P", "N", "B", "R", "Q"],
        Gui::Defined(design) => {
            let seats = seat(design).unwrap_or_default();
            let lettered = || seats.iter().filter(|(_, piece)| !piece.symbol.starts_with('+'));
            let last =
                lettered().map(|(&place, _)| place).rfind(|place| !matches!(place, Picture::Ruler | Picture::King));
            lettered().take_while(|&(&place, _)| Some(place) <= last).map(|(_, &piece)| piece.symbol.as_str()).collect()
        }
        Gui::Unfit(_) => Vec::new(),
    }
}

/// The lines that answer `variant`: none for a game that XBoard knows.
pub fn announcement(game: &Description) -> Vec<String> {
    let Some(design) = design(game) else { return Vec::new() };
    let (Some(seats), Ok(start)) = (seat(design), fen::parse_setup(game, &game.start_fen)) else { return Vec::new() };
    let white = piece_table(&seats);
    let setup = format!(
        "setup ({white}{}) {}x{}+{}_{} {}",
        white.to_ascii_lowercase(),
        game.geometry.files(),
        game.geometry.ranks(),
        held_symbols(game).len(),
        design.parent,
        positions::format_setup(game, &start),
    );
    let piece_line = |piece: &&GuiPiece| Some(format!("piece {}& {}", piece.spelling(), piece.moves.as_ref()?));
    std::iter::once(setup).chain(seats.values().filter_map(piece_line)).collect()
}

/// Gives each piece a place of its own in XBoard's table, if there are enough.
fn seat(design: &GuiDesign) -> Option<BTreeMap<Picture, &GuiPiece>> {
    let mut waiting: Vec<_> = all_pieces(design).collect();
    let spellings: Vec<_> = waiting.iter().map(|piece| piece.spelling()).collect();
    // XBoard promotes `L` to `+L` only from the first places.
    let suits = |piece: &GuiPiece, picture| {
        picture <= Picture::Commoner || !spellings.iter().any(|other| other.strip_prefix('+') == Some(piece.spelling()))
    };
    let customary = |piece: &GuiPiece| {
        CUSTOMARY.iter().find(|(moves, _)| piece.moves.as_deref() == Some(moves)).map(|&(_, picture)| picture)
    };

    waiting.sort_by_key(|piece| (piece.picture.is_none(), customary(piece).is_none(), suits(piece, Picture::King)));
    let mut seats = BTreeMap::new();
    for piece in waiting {
        let mut wishes = piece.picture.into_iter().chain(customary(piece)).chain(SPARE);
        seats.insert(wishes.find(|&picture| !seats.contains_key(&picture) && suits(piece, picture))?, piece);
    }
    Some(seats)
}

/// White's half of the table: a letter or a dot for each place up to the last one taken, and then the king's.
fn piece_table(seats: &BTreeMap<Picture, &GuiPiece>) -> String {
    let others = || seats.range(..Picture::King).map(|(&picture, &piece)| (picture as usize, piece));
    let ends = others().map(|(place, piece)| place + 1 + if piece.has_shadow { SHADOW_OFFSET } else { 0 });
    let mut places = vec![".".to_owned(); ends.fold(MIN_PLACES, usize::max)];
    for (place, piece) in others() {
        if piece.has_shadow {
            places[place + SHADOW_OFFSET] = "~".to_owned();
        }
        places[place] = piece.spelling().replace('+', "^");
        if piece.spelling().starts_with('+') && !piece.symbol.starts_with('+') && !is_spelt(seats, &piece.symbol) {
            // A nickname lets people paste Khanjar's own FEN.
            places[place] += &format!("={}", piece.symbol);
        }
    }
    places.concat() + seats.get(&Picture::King).map_or(".", |king| king.spelling())
}

fn is_spelt(seats: &BTreeMap<Picture, &GuiPiece>, symbol: &str) -> bool {
    seats.values().any(|piece| piece.spelling() == symbol)
}
