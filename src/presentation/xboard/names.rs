//! XBoard's names for games and squares.

use khanjar_rules::Description;
use khanjar_rules::board::{Geometry, Square};

use crate::presentation::Gui;

/// XBoard takes any name that contains one of these for a game of its own.
const MATCHED_ANYWHERE: [&str; 16] = [
    "normal",
    "wildcastle",
    "nocastle",
    "fischerandom",
    "bughouse",
    "crazyhouse",
    "losers",
    "suicide",
    "giveaway",
    "twokings",
    "kriegspiel",
    "atomic",
    "3check",
    "shatranj",
    "frc",
    "960",
];

/// And any that starts with one of these, unless a letter follows.
const MATCHED_IN_FRONT: [&str; 23] = [
    "shogi",
    "chu",
    "courier",
    "gothic",
    "capablanca",
    "knightmate",
    "fairy",
    "cylinder",
    "falcon",
    "caparandom",
    "berolina",
    "janus",
    "super",
    "great",
    "twilight",
    "makruk",
    "seirawan",
    "grand",
    "spartan",
    "xiangqi",
    "asean",
    "lion",
    "elven",
];

/// The name under which XBoard asks for a game.
pub fn variant_name(game: &Description) -> &str {
    if let Gui::Known(name) = Gui::of(game) { name } else { &game.name }
}

/// The name of XBoard's own for which it would take `name`.
pub fn mistaken_for(name: &str) -> Option<&'static str> {
    let name = name.to_ascii_lowercase();
    let leads = |own: &&str| name.strip_prefix(own).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    let contained = MATCHED_ANYWHERE.into_iter().find(|own| name.contains(own));
    contained.or_else(|| MATCHED_IN_FRONT.into_iter().find(leads))
}

/// The number of the first rank: 0 on a board of exactly ten, so that each has one digit.
pub(super) fn first_rank(geometry: &Geometry) -> usize {
    usize::from(geometry.ranks() != 10)
}

pub fn square_name(geometry: &Geometry, square: Square) -> String {
    let file = char::from(b'a' + geometry.file_of(square) as u8);
    format!("{file}{}", geometry.rank_of(square) + first_rank(geometry))
}

/// Reads the name of a square off the front of `text`, and returns it with the rest.
pub(super) fn split_square<'t>(geometry: &Geometry, text: &'t str) -> Option<(Square, &'t str)> {
    if first_rank(geometry) == 1 {
        return geometry.split_square(text);
    }
    let &[file @ b'a'..=b'z', rank @ b'0'..=b'9', ..] = text.as_bytes() else { return None };
    let (file, rank) = (usize::from(file - b'a'), usize::from(rank - b'0'));
    (file < geometry.files()).then(|| (geometry.square(file, rank), &text[2..]))
}

pub fn parse_square(geometry: &Geometry, text: &str) -> Option<Square> {
    split_square(geometry, text).and_then(|(square, rest)| rest.is_empty().then_some(square))
}
