//! `khanjar fit`: an evaluation from games.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use khanjar_search::eval::{EvalData, Evaluation};
use khanjar_search::resources;
use khanjar_trainer::{Model, NetworkModel, TexelModel};

use super::fit_general;
use super::flags::{ModelArgs, RunArgs, TrainingSetup, WarmStart};
use crate::cli::Failure;
use crate::learn::data_loader::{DataLoader, Skipped};
use crate::learn::trainer::Trainer;
use crate::storage::{self, FileError};

const EXAMPLES: &str = "\
Examples:
  khanjar fit --variant shako --out shako.net shako-1.games shako-2.games
  khanjar fit --variant shako --weights --out shako.weights shako-1.games
  khanjar fit --general --out general.net shako-1.games grand-1.games shogi-1.games";

/// Train a network on the games of 'selfplay'
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct FitArgs {
    #[command(flatten)]
    run: RunArgs,
    /// Files of games, the oldest first
    #[arg(value_name = "GAMES", required = true)]
    files: Vec<PathBuf>,
    /// The file to write, which the option EvalFile loads
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Tune the weights of the hand-crafted evaluation in place of a network
    #[arg(long, conflicts_with = "width")]
    weights: bool,
    /// Train a general network, which serves any game that is read from a file, on files of many games
    #[arg(long, conflicts_with_all = ["width", "weights", "variant"])]
    general: bool,
    /// Also take files of other games, such as the same one with another start, as far as their positions are valid
    #[arg(long, conflicts_with = "general")]
    related: bool,
    #[command(flatten)]
    model: ModelArgs,
}

pub fn run(args: &FitArgs) -> Result<(), Failure> {
    if args.general {
        return fit_general::run(&args.run, &args.model, &args.files, &args.out);
    }
    let (setup, WarmStart { initial, prior }) = args.run.setup_for_fit()?;
    storage::check_replaceable(&args.out).map_err(FileError::at(&args.out))?;
    let game = setup.start.description();
    let fitted = match &initial {
        Evaluation::Tuned(weights) if args.weights => fit(TexelModel::new(weights), args, &setup),
        Evaluation::Network(_) if args.weights && args.run.eval.is_some() => {
            Err("--weights cannot start from a network".into())
        }
        _ if args.weights => fit(TexelModel::new(&EvalData::of(game).weights), args, &setup),
        evaluation => {
            let width = args.model.width(evaluation)?;
            let model = NetworkModel::starting_from(evaluation, prior.as_deref(), &setup.start, width, args.run.seed);
            fit(model, args, &setup)
        }
    }?;
    storage::save_evaluation(&args.out, &fitted, setup.start.variant(), &setup.label)?;
    Ok(writeln!(io::stdout(), "Wrote {}", args.out.display())?)
}

fn fit(
    model: impl Model,
    args: &FitArgs,
    TrainingSetup { start, label, .. }: &TrainingSetup,
) -> Result<Evaluation, Failure> {
    let pool = resources::thread_pool(args.run.threads())?;
    let catalogue = args.run.game.catalogue()?;
    let related = args.related.then_some(&catalogue);
    let loader = DataLoader { related, ..DataLoader::new(&args.files, start.variant(), label, args.model.lambda) };
    let trainer = Trainer::new(model, &loader, start, args.model.settings(args.run.seed))?;
    // A reader that goes away is no reason to lose the result.
    let say = |line: &dyn Display| drop(writeln!(io::stdout(), "{line}"));
    say(&format_args!("Training on {} quiet positions", trainer.training_samples()));
    let Skipped { old_positions, truncated_games } = trainer.skipped;
    if old_positions > 0 {
        say(&format_args!("The oldest {old_positions} positions are left out for want of --memory"));
    }
    if truncated_games > 0 {
        say(&format_args!("{truncated_games} of the games count only up to a move that the present rules forbid"));
    }
    let fitted = trainer.train(&pool, &|| false, &mut |loss| say(&loss));
    Ok(fitted.expect("nothing stops this fit"))
}
