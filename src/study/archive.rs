//! The games of a study as PGN. A study that is resumed replays those that it finds there.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use khanjar_rules::notation::pgn::{self, PgnGame};
use khanjar_rules::{Move, Outcome, Position, Record};

use super::play::outcome_of;
use super::settings::StudySettings;
use crate::arena::pgn_file::{PgnFile, ResumeError, check_tags, event};
use crate::arena::scoresheet::{REASON, SEED};
use crate::storage::{OutputFile, OutputFileError};

const STUDY: &str = "study";

/// Without a file it keeps nothing.
#[derive(Default)]
pub struct Archive {
    /// The file, until a write fails.
    file: Option<Mutex<Result<OutputFile, OutputFileError>>>,
    tags: Vec<(&'static str, String)>,
    /// By variant and number: the start and the moves.
    earlier: HashMap<(String, u64), (Position, Vec<Move>)>,
}

impl Archive {
    pub fn open(
        path: &Path,
        resume: bool,
        starts: &[Position],
        settings: StudySettings,
    ) -> Result<Self, OutputFileError> {
        let mut pgn = PgnFile::open(path, resume, STUDY)?;
        let StudySettings { games, nodes, seed } = settings;
        let tags = vec![
            ("Event", event(STUDY)),
            (SEED, seed.to_string()),
            ("Settings", format!("{games} games; {nodes} nodes")),
        ];
        let mut earlier = HashMap::new();
        for entry in pgn::read(&pgn.earlier) {
            let entry = entry.map_err(|cause| pgn.file.error(cause))?;
            check_tags(&entry, tags.clone(), STUDY).map_err(|cause| pgn.file.error(cause))?;
            let foreign = || pgn.file.error(ResumeError::Foreign(STUDY));
            let start = starts.iter().find(|start| entry.tags.get("Variant") == Some(start.variant().name()));
            let round = entry.tags.get("Round").and_then(|round| round.parse::<u64>().ok()?.checked_sub(1));
            let (variant, number) = start.map(Position::variant).zip(round).ok_or_else(foreign)?;
            let record = entry.replay(variant).map_err(|cause| pgn.file.error(cause))?;
            outcome_of(&record).ok_or_else(foreign)?;
            earlier.insert((variant.name().to_owned(), number), (record.start().clone(), record.moves().to_vec()));
        }
        pgn.prepare_to_append()?;
        Ok(Self { file: Some(Mutex::new(Ok(pgn.file))), tags, earlier })
    }

    /// The game of this number, as it was saved or else as `play` makes it with so many `nodes` a move.
    pub fn get_or_play(
        &self,
        start: &Position,
        number: u64,
        nodes: u64,
        play: impl FnOnce() -> Option<Record>,
    ) -> Option<(Record, Outcome)> {
        let saved = self.earlier.get(&(start.variant().name().to_owned(), number));
        let record = match saved {
            None => play()?,
            Some((start, moves)) => {
                let mut record = Record::new(start.clone());
                moves.iter().for_each(|&mv| record.push(mv));
                record
            }
        };
        let outcome = outcome_of(&record).expect("games are played to their end");
        if saved.is_none() {
            self.save(&record, outcome, number, nodes);
        }
        Some((record, outcome))
    }

    /// Tells of the first write that failed.
    pub fn close(self) -> Result<(), OutputFileError> {
        self.file.map_or(Ok(()), |file| file.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop))
    }

    fn save(&self, record: &Record, outcome: Outcome, number: u64, nodes: u64) {
        let Some(file) = &self.file else { return };
        let mut game = PgnGame::new(record, chrono::Local::now().format("%Y.%m.%d"));
        self.tags.iter().for_each(|(name, value)| game.tags.set(name, value));
        ["White", "Black"].iter().for_each(|side| game.tags.set(side, format_args!("Khanjar, {nodes} nodes")));
        game.tags.set("Round", number + 1);
        game.tags.set("Result", outcome.result());
        game.tags.set(REASON, outcome.reason);
        let (text, mut file) = (game.to_string(), file.lock().unwrap_or_else(PoisonError::into_inner));
        if let Ok(Err(error)) = file.as_mut().map(|file| file.append(&text)) {
            *file = Err(error);
        }
    }
}
