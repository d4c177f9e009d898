//! A file of self-play games that is being filled.

use std::collections::HashSet;
use std::ops::{Add, Sub};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::{fmt, io, thread};

use super::datagen::DataGenerator;
use super::self_play_game::PackedGame;
use crate::arena::self_play::SelfPlay;
use crate::storage::{Fault, FileError, GameIdentity, Kind, LogReader, LogWriter};

/// An amount of training data.
#[derive(Clone, Copy, Debug, Default)]
pub struct DataSize {
    pub games: u64,
    pub positions: u64,
}

impl DataSize {
    pub fn of(game: &PackedGame) -> Self {
        Self { games: 1, positions: game.plies() as u64 }
    }
}

impl Add for DataSize {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { games: self.games + other.games, positions: self.positions + other.positions }
    }
}

impl Sub for DataSize {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { games: self.games - other.games, positions: self.positions - other.positions }
    }
}

impl fmt::Display for DataSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} games, {} positions", self.games, self.positions)
    }
}

/// Other writers are locked out for as long as this lives.
pub struct GameFile {
    path: PathBuf,
    writer: LogWriter,
    size: DataSize,
    /// Every game of the seed with a lower number is in the file.
    next_number: u64,
    /// The later games that are there too. Games end out of order, but not far.
    later_numbers: HashSet<u64>,
}

impl GameFile {
    /// Opens a file for the games of one `seed`. Those that it already has will not be played again.
    pub fn open(path: &Path, label: &GameIdentity, seed: u64) -> Result<Self, FileError> {
        let open = || -> Result<Self, Fault> {
            let writer = LogWriter::open(path, Kind::Games, label)?;
            let (path, size, later_numbers) = (path.to_owned(), DataSize::default(), HashSet::new());
            let mut file = Self { path, writer, size, next_number: 0, later_numbers };
            for record in file.records()? {
                file.count(&record?, seed)?;
            }
            Ok(file)
        };
        open().map_err(FileError::at(path))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn size(&self) -> DataSize {
        self.size
    }

    pub fn records(&self) -> io::Result<LogReader> {
        self.writer.records()
    }

    /// Plays up to `games` further games, or until `should_stop`, and saves each as it ends.
    pub fn generate(
        &mut self,
        generator: &DataGenerator,
        players: &SelfPlay,
        games: u64,
        should_stop: &(dyn Fn() -> bool + Sync),
        progress: &mut dyn FnMut(DataSize),
    ) -> Result<(), FileError> {
        let played = self.later_numbers.clone();
        let numbers = (self.next_number..).filter(move |number| !played.contains(number));
        let numbers = numbers.take(games.try_into().unwrap_or(usize::MAX)).take_while(|_| !should_stop());
        let (sender, finished) = mpsc::sync_channel(4096);
        let saved = thread::scope(|scope| {
            scope.spawn(move || {
                players.stream(generator.seed, numbers, |number, player| {
                    sender.send(generator.play(number, player).encode()).is_ok()
                });
            });
            // Whatever ends while the disk is busy goes into one write. An error drops the channel, which ends the play.
            let finished = finished;
            while let Ok(first) = finished.recv() {
                let records: Vec<_> = [first].into_iter().chain(finished.try_iter()).collect();
                self.writer.append(&records)?;
                records.iter().try_for_each(|record| self.count(record, generator.seed))?;
                progress(self.size);
            }
            Ok::<(), Fault>(())
        });
        saved.map_err(FileError::at(&self.path))
    }

    fn count(&mut self, record: &[u8], seed: u64) -> Result<(), Fault> {
        let game = PackedGame::parse(record)?;
        self.size = self.size + DataSize::of(&game);
        if game.id.seed == seed && game.id.number >= self.next_number {
            self.later_numbers.insert(game.id.number);
        }
        while self.later_numbers.remove(&self.next_number) {
            self.next_number += 1;
        }
        Ok(())
    }
}
