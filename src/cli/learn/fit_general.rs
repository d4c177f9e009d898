//! `khanjar fit --general`: one network from the games of many variants.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use khanjar_rules::Position;
use khanjar_search::eval::Evaluation;
use khanjar_search::resources;
use khanjar_trainer::GeneralModel;
use rayon::prelude::*;

use super::flags::{ModelArgs, RunArgs};
use crate::cli::Failure;
use crate::cli::game_args::playable_start;
use crate::learn::data_loader::DataLoader;
use crate::learn::general_trainer::{self, GameData};
use crate::storage::{self, Fault, FileError, Kind, evaluation};
use crate::variants::{identity, networks};

pub fn run(args: &RunArgs, model_args: &ModelArgs, files: &[PathBuf], out: &Path) -> Result<(), Failure> {
    storage::check_replaceable(out).map_err(FileError::at(out))?;
    let (catalogue, pool) = (args.game.catalogue()?, resources::thread_pool(args.threads())?);
    let model = match args.eval.as_deref() {
        None => GeneralModel::starting_from(networks::general().clone()),
        Some(path) if path == Path::new(Evaluation::HAND_CRAFTED) => GeneralModel::random(args.seed),
        Some(path) => {
            let network = storage::read(path).and_then(|file| evaluation::decode_general(&file));
            GeneralModel::starting_from(network.map_err(FileError::at(path))?)
        }
    };

    let mut files_by_game = BTreeMap::<_, Vec<_>>::new();
    for path in files {
        files_by_game
            .entry(storage::game_of(path, Kind::Games).map_err(FileError::at(path))?)
            .or_default()
            .push(path.clone());
    }
    let mut games = Vec::new();
    for (name, files) in files_by_game {
        let start = playable_start(&catalogue.find(&name)?)?;
        if start.variant().ruleset().is_none() {
            return Err(FileError::at(&files[0])(Fault::HandWritten(name)).into());
        }
        games.push((start, files));
    }
    let settings = model_args.settings(args.seed);
    let load = |(start, files): &(Position, Vec<_>)| {
        let label = &identity::label(start);
        let loader = DataLoader::new(files, start.variant(), label, model_args.lambda);
        GameData::load(&loader, start, settings.megabytes.saturating_mul(1 << 20) / games.len())
    };
    let data = pool.install(|| games.par_iter().with_max_len(1).map(load).collect::<Result<Vec<_>, _>>())?;

    // A reader that goes away is no reason to lose the result.
    let say = |line: &dyn Display| drop(writeln!(io::stdout(), "{line}"));
    let samples: usize = data.iter().map(GameData::training_samples).sum();
    say(&format_args!("Training on {samples} quiet positions of {} variants", data.len()));
    let network = general_trainer::train(model, data, settings, &pool, &mut |loss| say(&loss))?;
    storage::replace(out, &evaluation::encode_general(&network)).map_err(FileError::at(out))?;
    Ok(writeln!(io::stdout(), "Wrote {}", out.display())?)
}
