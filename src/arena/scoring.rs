//! Scoring the games of a PGN text.

use std::error::Error;

use khanjar_rules::Variant;
use khanjar_rules::notation::pgn::{self, PgnEntry};

use super::crosstable::Crosstable;
use super::pgn_file::{ResumeError, check_tags};
use super::scoresheet::{MATCH, MatchHeader, Round};
use crate::variants::Catalogue;

type ScoringError = Box<dyn Error + Send + Sync>;

/// The seed of the games of an earlier run.
pub fn seed_of(text: &str) -> Option<u64> {
    Some(Round::in_tags(&pgn::read(text).next()?.ok()?.tags)?.0)
}

/// Adds the games of an earlier run, which must be of this match. Returns a warning for each doubtful result.
pub fn add_own_games(table: &mut Crosstable, text: &str, header: &MatchHeader) -> Result<Vec<String>, ScoringError> {
    add_games(table, text, |entry| {
        let (_, round) = Round::in_tags(&entry.tags).ok_or(ResumeError::Foreign(MATCH))?;
        let players = ["White", "Black"].map(|side| entry.tags.get(side).unwrap_or_default());
        check_tags(entry, header.tags(header.nearest_encounter(round.by_color(players)), round), MATCH)?;
        Ok(None)
    })
}

/// Adds games that any program may have written. Returns a warning for each doubtful result.
pub fn add_any_games(table: &mut Crosstable, text: &str, catalogue: &Catalogue) -> Result<Vec<String>, ScoringError> {
    add_games(table, text, |entry| {
        let variant = catalogue.find(entry.variant().unwrap_or("chess")).ok();
        variant.iter().for_each(|variant| entry.tags.set("Variant", variant.name()));
        Ok(variant)
    })
}

/// `prepare` checks a game, and gives its rules if they are known.
fn add_games(
    table: &mut Crosstable,
    text: &str,
    prepare: impl Fn(&mut PgnEntry) -> Result<Option<Variant>, ResumeError>,
) -> Result<Vec<String>, ScoringError> {
    let mut warnings = Vec::new();
    for entry in pgn::read(text) {
        let mut entry = entry?;
        let variant = prepare(&mut entry)?;
        let (line, result) = (entry.line, entry.result());
        table.add(&entry.tags, result).map_err(|mismatch| format!("line {line}: {mismatch}"))?;
        let conflict = entry.conflict_of_results(variant.as_ref());
        warnings.extend(conflict.map(|conflict| format!("line {line}: {conflict}; it is taken as {result}")));
    }
    table.end_file();
    Ok(warnings)
}
