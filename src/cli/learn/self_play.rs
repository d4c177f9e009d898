//! `khanjar selfplay`: games to learn from.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args};
use indicatif::ProgressBar;

use super::flags::{self, DatagenArgs, RunArgs, TrainingSetup};
use crate::arena::self_play::SelfPlay;
use crate::cli::Failure;
use crate::learn::datagen::DataGenerator;
use crate::learn::game_file::GameFile;

const EXAMPLES: &str = "\
Examples:
  khanjar selfplay --variant shako --minutes 10 --seed 1 --out shako-1.games
  khanjar selfplay --variant shako --games 50000 --seed 2 --eval shako.net --out shako-2.games";

/// Play games for 'fit' to learn from
#[derive(Args)]
#[command(after_help = EXAMPLES, group(ArgGroup::new("end").required(true).multiple(true)))]
pub struct SelfPlayArgs {
    #[command(flatten)]
    run: RunArgs,
    /// The file that the games are added to
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Stop after this time
    #[arg(long, value_name = "N", value_parser = flags::minutes, group = "end")]
    minutes: Option<Duration>,
    /// Stop when the file holds this many games
    #[arg(long, value_name = "N", group = "end")]
    games: Option<u64>,
    #[command(flatten)]
    datagen: DatagenArgs,
}

pub fn run(args: &SelfPlayArgs) -> Result<(), Failure> {
    let TrainingSetup { start, label, evaluation } = args.run.setup()?;
    let players = SelfPlay::new(args.run.threads())?;
    let mut file = GameFile::open(&args.out, &label, args.run.seed)?;
    let generator = DataGenerator { start, evaluation, seed: args.run.seed, soft_nodes: args.datagen.nodes };
    let games = args.games.map_or(u64::MAX, |games| games.saturating_sub(file.size().games));

    let (is_interrupted, is_late) = (flags::interruption()?, flags::timer(args.minutes));
    let spinner = ProgressBar::new_spinner();
    let generated = file.generate(&generator, &players, games, &|| is_interrupted() || is_late(), &mut |size| {
        spinner.set_message(size.to_string());
    });
    spinner.finish_and_clear();
    generated?;
    Ok(writeln!(io::stdout(), "{} holds {}", args.out.display(), file.size())?)
}
