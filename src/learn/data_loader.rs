//! From stored games to training samples: positions, each with its target.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use khanjar_rules::board::hashing::mix;
use khanjar_rules::notation::fen;
use khanjar_rules::{Position, Variant};
use khanjar_search::eval::is_quiet;
use khanjar_search::nnue::EVAL_SCALE;
use khanjar_trainer::sigmoid;

use super::game_file::{DataSize, GameFile};
use super::self_play_game::{PackedGame, SelfPlayGame};
use crate::storage::{self, Fault, FileError, GameIdentity, Kind, LogReader};
use crate::variants::{Catalogue, identity};

/// One game in this many goes into the validation set.
const VALIDATION_PERIOD: u64 = 40;

pub struct Sample<'a> {
    pub position: &'a Position,
    /// The expected points of the side to move, from 0 to 1.
    pub target: f32,
    pub is_validation: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Skipped {
    /// The positions of the oldest games, for which there was no room.
    pub old_positions: u64,
    /// The games that were cut short at an illegal move.
    pub truncated_games: u64,
}

/// A game that the files hold twice counts once.
pub struct DataLoader<'a> {
    /// The oldest first.
    pub files: &'a [PathBuf],
    /// One of them that this process is filling. On Windows its lock shuts out any other handle.
    pub open_file: Option<&'a GameFile>,
    pub variant: &'a Variant,
    pub label: &'a GameIdentity,
    /// The λ of TD(λ): the part of a position's target that comes from the next position, and not from its own
    /// search. At 0 only scores count, and at 1 only results.
    pub lambda: f32,
    /// With this a file may be of any game in it. Those of its positions count that are valid in `variant` too.
    pub related: Option<&'a Catalogue>,
}

impl<'a> DataLoader<'a> {
    pub fn new(files: &'a [PathBuf], variant: &'a Variant, label: &'a GameIdentity, lambda: f32) -> Self {
        Self { files, open_file: None, variant, label, lambda, related: None }
    }

    pub fn size(&self) -> Result<DataSize, FileError> {
        let mut size = DataSize::default();
        self.for_each_game(|game, _| {
            size = size + DataSize::of(game);
            Ok(())
        })?;
        Ok(size)
    }

    /// Skips the oldest games until `skip` positions are left out, and gives the samples of the rest to `visit`.
    pub fn load(&self, skip: u64, mut visit: impl FnMut(Sample)) -> Result<Skipped, FileError> {
        let mut skipped = Skipped::default();
        self.for_each_game(|packed, played_as| {
            if skipped.old_positions < skip {
                skipped.old_positions += packed.plies() as u64;
            } else {
                let game = packed.replay(played_as)?;
                let is_truncated = game.moves.len() < packed.plies();
                skipped.truncated_games += u64::from(is_truncated);
                self.samples(&game, is_truncated, &mut |sample| {
                    if played_as.is(self.variant) {
                        visit(sample);
                    } else if let Ok(position) = &fen::parse(self.variant, &fen::format(sample.position)) {
                        visit(Sample { position, ..sample });
                    }
                });
            }
            Ok(())
        })?;
        Ok(skipped)
    }

    /// The records of one of the files, if it is sound and of this game.
    pub fn records(&self, path: &Path) -> Result<LogReader, FileError> {
        match self.open_file.filter(|file| file.path() == path) {
            Some(file) => file.records().map_err(FileError::at(path)),
            None => LogReader::open(path, Kind::Games, self.label).map_err(FileError::at(path)),
        }
    }

    /// The game that a file was played in, and its records.
    fn open(&self, path: &Path) -> Result<(Variant, LogReader), FileError> {
        let own = self.records(path).map(|records| (self.variant.clone(), records));
        own.or_else(|refusal| {
            let find = |catalogue: &Catalogue| catalogue.find(&storage::game_of(path, Kind::Games).ok()?).ok();
            let start = self.related.and_then(find).and_then(|variant| fen::start_position(&variant).ok());
            let start = start.ok_or(refusal)?;
            let records = LogReader::open(path, Kind::Games, &identity::label(&start));
            Ok((start.variant().clone(), records.map_err(FileError::at(path))?))
        })
    }

    fn for_each_game(
        &self,
        mut visit: impl FnMut(&PackedGame, &Variant) -> Result<(), Fault>,
    ) -> Result<(), FileError> {
        let mut seen = HashSet::new();
        self.files.iter().try_for_each(|path| {
            let (played_as, mut records) = self.open(path)?;
            let visit_once = |record: Result<Vec<u8>, Fault>| {
                let record = record?;
                let game = PackedGame::parse(&record)?;
                let is_new = seen.insert((game.id, game.plies(), crc32fast::hash(&record)));
                if is_new { visit(&game, &played_as) } else { Ok(()) }
            };
            records.try_for_each(visit_once).map_err(FileError::at(path))
        })
    }

    /// The target is the λ-return, a blend of the scores of the searches that followed. It sees further than one
    /// search does, and has less variance than the result.
    fn samples(&self, game: &SelfPlayGame, is_truncated: bool, visit: &mut impl FnMut(Sample)) {
        let is_validation = mix(mix(game.id.seed) ^ game.id.number).is_multiple_of(VALIDATION_PERIOD);
        // Returns and values are White's points less a half.
        let result = game.winner.map_or(0.0, |winner| 0.5 * winner.sign() as f32);
        let mut next_return = (!is_truncated).then_some(result);
        for played in game.moves.iter().rev() {
            // What follows a random move says nothing of the positions before it.
            let Some(score) = played.score else {
                next_return = None;
                continue;
            };
            let (position, sign) = (&played.before, played.before.side().sign() as f32);
            let value = sign * (sigmoid(score.centipawns() as f32 / EVAL_SCALE as f32) - 0.5);
            let lambda_return = value + self.lambda * (next_return.unwrap_or(value) - value);
            next_return = Some(lambda_return);

            if !score.is_decisive() && is_quiet(position, played.mv) {
                visit(Sample { position, target: 0.5 + sign * lambda_return, is_validation });
            }
        }
    }
}
