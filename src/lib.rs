//! Khanjar is a chess-variant engine. It plays Janus Chess, J-Chess, Sissa Style Chess, Jetan, Maetakai, chess and
//! the games of its `variants.ini`.
//!
//! Most people use the `khanjar` program. The library offers the rules as [`Game`] and the search as [`Searcher`]:
//!
//! ```
//! use khanjar::{Game, Limit, Searcher};
//!
//! let mut game = Game::new("maetakai")?;
//! let best = Searcher::new().search(&game, Limit::Nodes(10_000));
//! game.play(&best.line[0])?;
//! assert!(game.ending().is_none());
//! # Ok::<(), khanjar::Error>(())
//! ```
//!
//! The default feature `cli` holds the program. Without it the library also builds for WebAssembly.

#![warn(missing_docs)]
// Some of the catalogue and of the file formats serves the program alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod presentation;
mod stack;
mod storage;
mod text;
mod variants;

#[cfg(feature = "service")]
mod analysis;
#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod engine;
#[cfg(all(feature = "cli", any(test, feature = "fuzzing")))]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod internals;
#[cfg(feature = "cli")]
mod learn;
#[cfg(feature = "cli")]
mod protocol;
#[cfg(feature = "service")]
#[doc(hidden)]
pub mod service;
#[cfg(feature = "cli")]
mod study;
#[cfg(all(feature = "cli", test))]
mod tests;
#[cfg(feature = "cli")]
mod web;

pub use api::{Analysis, Board, Ending, Error, Game, Limit, PgnGame, Searcher, read_pgn, variants};
#[cfg(feature = "cli")]
pub use cli::main as run_command_line;
