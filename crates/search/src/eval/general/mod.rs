//! The general network: one set of parameters, fitted on many games, from which any configured game gets a network.
//!
//! The rules give a game and each of its kinds of piece [`attributes`], such as "captures explode" or "worth about a
//! rook". An input of the game's network is a sum of [`slots`], which mean the same on every board, such as "an enemy
//! piece two steps before the king". There is a row of parameters for each attribute and slot. The [`Expansion`] adds
//! them up once, so a search pays no more than for a trained network, and training can go on from the result.

mod attributes;
mod expansion;
mod network;
mod slots;

pub use expansion::{Expansion, ROWS, Row};
pub use network::GeneralNetwork;
