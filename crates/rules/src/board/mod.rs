//! Squares, pieces, square sets and the tables built from them. Knows no game.

mod bitboard;
mod geometry;
pub mod hashing;
pub mod leaps;
mod lines;
mod magic;
mod mailbox;
mod piece;
mod placement;
mod planes;
mod sliders;
mod square;
mod square_map;

pub use bitboard::Bitboard;
pub use geometry::{Geometry, MAX_DIMENSION, MAX_WORDS};
pub use lines::Lines;
pub use magic::{EitherOrder, MagicTable};
pub use mailbox::{Mailbox, Pieces};
pub use piece::{Color, Piece, PieceKind};
pub use placement::Placement;
pub use planes::Planes;
pub use sliders::Sliders;
pub use square::{Square, Step};
pub use square_map::SquareMap;
