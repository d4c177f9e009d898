//! Saved games. A file only grows, so that saving never loses a game.

use std::fs::File;
use std::path::Path;

use khanjar_rules::Record;
use khanjar_rules::board::Color;
use khanjar_rules::notation::pgn;
use khanjar_search::search::Skill;

use super::casual_game::CasualGame;
use crate::cli::Failure;
use crate::variants::Catalogue;
use crate::{storage, text};

/// Appends the game to a PGN file.
pub fn save(casual: &CasualGame, skill: Skill, path: &Path) -> Result<(), Failure> {
    let mut game = pgn::PgnGame::new(casual.record(), chrono::Local::now().format("%Y.%m.%d"));
    game.tags.set("Event", "Casual game");
    for (tag, side) in [("White", Color::White), ("Black", Color::Black)] {
        game.tags.set(tag, if casual.is_human(side) { "Player".to_owned() } else { format!("Khanjar, level {skill}") });
    }
    if let Some(outcome) = casual.outcome() {
        game.tags.set("Result", outcome.result());
        game.comment(casual.record().moves().len(), outcome.reason.0);
    }

    let cannot = |cause: &dyn std::fmt::Display| format!("cannot save to {}: {cause}", path.display());
    let existing = path.is_file().then(|| text::bytes_of(&File::open(path)?)).transpose();
    let mut bytes = existing.map_err(|cause| cannot(&cause))?.unwrap_or_default();
    if !can_be_extended(&bytes) {
        return Err(cannot(&"it holds something other than PGN in UTF-8").into());
    }
    let gap = if bytes.is_empty() || bytes.ends_with(b"\n\n") { "" } else { "\n\n" };
    bytes.extend(format!("{gap}{game}").bytes());
    // Half a game at the end would hide the one before it from `load`.
    Ok(storage::replace(path, &bytes).map_err(|cause| cannot(&cause))?)
}

fn can_be_extended(bytes: &[u8]) -> bool {
    let text = text::decode(bytes);
    let holds_a_game = || pgn::read(&text).any(|entry| entry.is_ok_and(|entry| entry.tags.get("Event").is_some()));
    !bytes.contains(&0) && (text.trim().is_empty() || holds_a_game())
}

/// The last game of a PGN file. One that names no variant is chess.
pub fn load(catalogue: &Catalogue, path: &Path) -> Result<Record, Failure> {
    let text = text::read(path)?;
    let replay = || -> Result<Record, Failure> {
        let entry = pgn::read(&text).last().ok_or("it holds no game")??;
        Ok(entry.replay(&catalogue.find(entry.variant().unwrap_or("chess"))?)?)
    };
    Ok(replay().map_err(|cause| format!("cannot load {}: {cause}", path.display()))?)
}
