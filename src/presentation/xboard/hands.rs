//! The hands, which XBoard shows beside the board and calls holdings.

use khanjar_rules::board::{Color, Piece};
use khanjar_rules::{Description, Position, Setup};

use super::names::first_rank;
use super::setup::held_symbols;

/// The piece whose place in a hand has this name. White's hand is two files to the right of the board, and counts
/// upwards; Black's is two to the left, and counts downwards.
pub fn parse_hand_square(game: &Description, text: &str) -> Option<Piece> {
    let (geometry, (file, rank)) = (&game.geometry, text.split_at_checked(1)?);
    let rank = rank.parse::<usize>().ok()?.checked_sub(first_rank(geometry))?;
    let (color, place) = match usize::from(file.as_bytes()[0]) {
        file if file == usize::from(b'a') + geometry.files() + 1 => (Color::White, rank),
        file if file == usize::from(b'a') - 2 => (Color::Black, (geometry.ranks() - 1).checked_sub(rank)?),
        _ => return None,
    };
    game.piece_of_symbol(&color.spell(held_symbols(game).get(place)?))
}

/// The position with the hands of a `holding` command, as in `[PPN] [R] BR`. Its last word only names the newest piece.
pub fn parse_holding(position: &Position, text: &str) -> Result<Position, String> {
    let game = position.description();
    if !game.has_hands {
        return Err("this game has no hands".to_owned());
    }
    let mut lists = text.split_whitespace().map(|list| list.strip_prefix('[')?.strip_suffix(']'));
    let mut hands = Vec::new();
    for color in Color::BOTH {
        for letter in lists.next().flatten().ok_or("write both hands in brackets")?.chars() {
            let piece = game.piece_of_symbol(&letter.to_string()).ok_or(format!("no piece has the letter {letter}"))?;
            hands.push(Piece::new(color, piece.kind()));
        }
    }
    position.variant().position(&Setup { hands, ..position.setup() }).map_err(|error| error.to_string())
}

/// The `holding` command for a position.
pub fn format_holding(position: &Position) -> String {
    let (game, hands) = (position.description(), position.setup().hands);
    let [white, black] = Color::BOTH.map(|color| {
        let own = hands.iter().filter(|piece| piece.color() == color);
        own.map(|piece| super::spelling(game, piece.kind())).collect::<String>()
    });
    format!("holding [{white}] [{black}]")
}
