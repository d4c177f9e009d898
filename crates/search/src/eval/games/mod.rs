//! The [`Heuristics`](super::Heuristics) and the hand-crafted weights of each game.

pub mod chess_like;
pub mod configured;
pub mod jetan;
pub mod maetakai;
