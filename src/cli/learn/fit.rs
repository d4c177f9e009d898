//! `khanjar fit`: an evaluation from games.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::flags::{ModelArgs, RunArgs, Subject};
use crate::cli::Failure;
use crate::eval::Evaluator;
use crate::learn::fit::{Fit, Model, NetworkModel, WeightsModel};
use crate::learn::lessons::Sources;
use crate::resources;
use crate::storage::{self, FileError};

const EXAMPLES: &str = "\
Examples:
  khanjar fit --variant shako --out shako.net shako-1.games shako-2.games
  khanjar fit --variant shako --weights --out shako.weights shako-1.games";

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
    /// Fit the weights of the hand-made evaluation in place of a network
    #[arg(long, conflicts_with = "width")]
    weights: bool,
    #[command(flatten)]
    model: ModelArgs,
}

pub fn run(args: &FitArgs) -> Result<(), Failure> {
    let subject = args.run.subject()?;
    storage::check_replaceable(&args.out).map_err(FileError::at(&args.out))?;
    let game = subject.start.description();
    let fitted = match &subject.evaluator {
        Evaluator::Fitted(weights) if args.weights => fit(WeightsModel::new(weights), args, &subject),
        Evaluator::Network(_) if args.weights && args.run.eval.is_some() => {
            Err("--weights cannot start from a network".into())
        }
        _ if args.weights => fit(WeightsModel::new(&game.weights), args, &subject),
        known => {
            let model = NetworkModel::after(known, &subject.start, args.model.width_after(known)?, args.run.seed);
            fit(model, args, &subject)
        }
    }?;
    fitted.save(&args.out, game, &subject.label)?;
    Ok(writeln!(io::stdout(), "Wrote {}", args.out.display())?)
}

fn fit(model: impl Model, args: &FitArgs, Subject { start, label, .. }: &Subject) -> Result<Evaluator, Failure> {
    let pool = resources::thread_pool(args.run.threads())?;
    let sources = Sources { files: &args.files, variant: start.variant(), label, hindsight: args.model.hindsight };
    let fit = Fit::prepare(model, &sources, start, args.model.plan(args.run.seed))?;
    // A reader that goes away is no reason to lose the result.
    let say = |line: &dyn Display| drop(writeln!(io::stdout(), "{line}"));
    say(&format_args!("Learning from {} calm positions", fit.positions()));
    if fit.left_out > 0 {
        say(&format_args!("The oldest {} positions are left out for want of --memory", fit.left_out));
    }
    let fitted = fit.run(&pool, &|| false, &mut |epoch| say(&epoch));
    Ok(fitted.expect("nothing stops this fit"))
}
