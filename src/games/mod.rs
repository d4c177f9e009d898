//! The rules of every game.
//!
//! Perft and search are generic over [`Game`]. Everything else holds a [`Variant`], a [`Position`] or a
//! [`Record`], which hide the game's type.

mod chess;
mod chess_like;
pub mod configured;
mod janus;
mod jchess;
mod jetan;
mod maetakai;
mod sissa_style;

mod cues;
mod description;
mod exchange;
mod game;
mod gui;
mod guide;
mod moves;
mod outcome;
mod own_network;
mod position;
mod record;
#[cfg(test)]
mod selection_tests;
mod setup;
mod sink;
mod stakes;
mod state;
mod terms;
mod variant;

pub use cues::Cues;
pub use description::{Description, PieceInfo};
pub use exchange::RULER_VALUE;
pub use game::{Game, GameState};
pub use gui::{Gui, GuiDesign, GuiPiece, GuiRight, Picture};
pub use guide::{Attempt, Guide, Palette, Reach, Use};
pub use moves::{Move, MoveKind};
pub use outcome::{Outcome, Reason};
pub use own_network::OwnNetwork;
pub use position::{Position, StateVisitor};
pub use record::Record;
pub use setup::{Setup, SetupError};
pub use sink::{MoveCount, MoveSink, Selection};
pub use stakes::Stakes;
pub use terms::{Feature, Location, Phase, Tally, Tapered, Term, Weights};
pub use variant::Variant;
