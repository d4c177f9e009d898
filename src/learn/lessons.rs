//! From stored games to positions, each with the value that it should be given.

use std::collections::HashSet;
use std::path::PathBuf;

use super::played::{Origin, Played};
use crate::board::hashing::mix;
use crate::games::{Position, Variant};
use crate::network::CENTIPAWNS_PER_LOGIT;
use crate::storage::{Fault, FileError, Kind, Label, LogReader};

/// One game in this many is kept out of training, to show how well what is learnt carries over.
const HELD_OUT: u64 = 40;

pub struct Lesson<'a> {
    pub position: &'a Position,
    /// The expected points of the side to move.
    pub target: f32,
    pub is_held_out: bool,
}

/// Files of games, the oldest first.
pub struct Sources<'a> {
    pub files: &'a [PathBuf],
    pub variant: &'a Variant,
    pub label: &'a Label,
    /// The part of a position's target that comes from the next position, and not from its own search. At 0 only
    /// scores count, and at 1 only results.
    pub hindsight: f32,
}

impl Sources<'_> {
    /// Passes over the oldest games until `surplus` plies are left out, teaches the rest, and returns how many plies
    /// were left out. A game that the files hold twice counts once.
    pub fn teach(&self, surplus: usize, mut learn: impl FnMut(Lesson)) -> Result<usize, FileError> {
        let (mut left_out, mut seen) = (0, HashSet::new());
        self.each_record(|record| {
            let (origin, plies) = Origin::and_length_of(record)?;
            if left_out < surplus {
                left_out += plies;
            } else if seen.insert((origin, plies, crc32fast::hash(record))) {
                self.teach_game(&Played::decode(record, self.variant)?, &mut learn);
            }
            Ok(())
        })?;
        Ok(left_out)
    }

    /// How many the files hold.
    pub fn plies(&self) -> Result<usize, FileError> {
        let mut total = 0;
        self.each_record(|record| {
            total += Origin::and_length_of(record)?.1;
            Ok(())
        })?;
        Ok(total)
    }

    fn each_record(&self, mut visit: impl FnMut(&[u8]) -> Result<(), Fault>) -> Result<(), FileError> {
        self.files.iter().try_for_each(|path| {
            let records = LogReader::open(path, Kind::Games, self.label);
            records.and_then(|mut records| records.try_for_each(|record| visit(&record?))).map_err(FileError::at(path))
        })
    }

    /// TD(λ): a target blends the scores of the searches that followed, which sees further than one search does
    /// and has less luck in it than the result.
    fn teach_game(&self, game: &Played, learn: &mut impl FnMut(Lesson)) {
        let is_held_out = mix(mix(game.origin.seed) ^ game.origin.number).is_multiple_of(HELD_OUT);
        // White's points less a half, as far as the rest of the game tells.
        let mut sequel = Some(game.winner.map_or(0.0, |winner| 0.5 * winner.sign() as f32));
        for ply in game.plies.iter().rev() {
            // What follows a move by lot says nothing of the positions before it.
            let Some(score) = ply.score else {
                sequel = None;
                continue;
            };
            let sign = ply.before.side().sign() as f32;
            let own = sign * (expectation(score.centipawns() as f32 / CENTIPAWNS_PER_LOGIT as f32) - 0.5);
            let blend = own + self.hindsight * (sequel.unwrap_or(own) - own);
            sequel = Some(blend);

            // The search asks for an evaluation only where nothing is about to be taken.
            if !ply.before.is_noisy(ply.mv) && !ply.before.in_danger() && !score.is_decisive() {
                learn(Lesson { position: &ply.before, target: 0.5 + sign * blend, is_held_out });
            }
        }
    }
}

/// The points that a lead is expected to bring.
#[inline(always)]
pub fn expectation(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
