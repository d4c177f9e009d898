//! XBoard's dialect: its names for games and squares, its moves and its FEN. Each is read and written the same way
//! whichever side of the protocol Khanjar is on.

mod hands;
mod moves;
mod names;
mod pieces;
mod positions;
mod san;
mod setup;

pub use hands::{format_holding, parse_hand_square, parse_holding};
use khanjar_rules::notation::pgn::Dialect;
pub use moves::{format_line, format_move, gates_on_rook, parse_move, parse_turn, read_move, spell_move};
pub use names::{mistaken_for, parse_square, square_name, variant_name};
use pieces::{all_pieces, design};
pub use pieces::{gui_piece, is_marked, spelling};
pub use positions::{format_fen, format_setup, parse_fen};
pub use san::parse_san;
pub use setup::{announcement, can_carry, obstacle};

/// XBoard signs a game that an engine defined with the tag `VariantMen`.
pub const PGN_DIALECT: Dialect = Dialect {
    tag: "VariantMen",
    shows_in: san::is_shogi_san,
    parse_fen,
    parse_move: parse_san,
    short_castling_is_left: true,
};

/// The score that stands for a mate, to which the number of moves is added.
pub const MATE: i32 = 100_000;

#[cfg(test)]
mod tests;
