//! `khanjar train`: a network from the rules alone.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::flags::{self, ModelArgs, PracticeArgs, RunArgs, Subject};
use crate::arena::self_play::SelfPlay;
use crate::arena::statistics::Pairs;
use crate::cli::Failure;
use crate::eval::Evaluator;
use crate::learn::course::{Course, Event};
use crate::learn::folder::Folder;
use crate::learn::practice::Practice;

const EXAMPLES: &str = "\
Examples:
  khanjar train --variant shako --minutes 30
  khanjar train --variant janus --minutes 600 --nodes 1000 --dir janus-long

Ctrl-C loses no finished game, and the same command goes on from there.";

/// Learn a game: self-play, a new network, a match against the best so far, and again
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct TrainArgs {
    #[command(flatten)]
    run: RunArgs,
    /// How long to train
    #[arg(long, value_name = "N", value_parser = flags::minutes)]
    minutes: Duration,
    /// The folder for games and networks [default: NAME-training]
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    #[command(flatten)]
    practice: PracticeArgs,
    #[command(flatten)]
    model: ModelArgs,
}

pub fn run(args: &TrainArgs) -> Result<(), Failure> {
    let Subject { start, label, evaluator } = args.run.subject()?;
    let players = SelfPlay::new(args.run.threads())?;
    let folder = Folder::create(&args.dir.clone().unwrap_or_else(|| format!("{}-training", label.name).into()))?;
    let saved = |path: &Path| path.exists().then(|| Evaluator::load(path, start.description(), &label)).transpose();
    let best = saved(&folder.best())?.unwrap_or(evaluator);
    let latest = saved(&folder.latest())?.unwrap_or_else(|| best.clone());

    let style = ProgressStyle::with_template("{bar:20} {elapsed_precise} {wide_msg}")?;
    let (bar, started) = (ProgressBar::new(args.minutes.as_secs()).with_style(style), Instant::now());
    let course = Course {
        folder: &folder,
        label: &label,
        players: &players,
        practice: Practice { start, evaluator: best, seed: args.run.seed, nodes: args.practice.nodes },
        width: args.model.width_after(&latest)?,
        latest,
        hindsight: args.model.hindsight,
        plan: args.model.plan(args.run.seed),
        is_interrupted: &flags::interruption()?,
        report: &|event| show(&bar, started.elapsed(), event),
    };
    let finished = course.run(args.minutes);
    bar.finish_and_clear();
    finished?;

    let best = folder.best();
    Ok(if best.exists() {
        writeln!(io::stdout(), "The best network is {}. The option EvalFile loads it.", best.display())
    } else {
        writeln!(io::stdout(), "No network has won its match yet. Run the command again to go on.")
    }?)
}

fn show(bar: &ProgressBar, elapsed: Duration, event: Event) {
    bar.set_position(elapsed.as_secs());
    match event {
        Event::Playing(stock) => bar.set_message(format!("Self-play: {stock}")),
        Event::PassedOver(error) => bar.suspend(|| drop(writeln!(io::stderr(), "warning: {error}"))),
        Event::Fitting(epoch) => bar.set_message(epoch.to_string()),
        Event::Duelling(results) => bar.set_message(format!("Match: {}", summary(results))),
        Event::Judged { stock, results, is_best } => {
            let (minutes, verdict) = (elapsed.as_secs_f64() / 60.0, if is_best { "new best" } else { "no better" });
            // A reader that goes away is no reason to end the training.
            bar.suspend(|| drop(writeln!(io::stdout(), "{minutes:.1} min, {stock}: {}, {verdict}", summary(results))));
        }
    }
}

fn summary(results: Pairs) -> String {
    results.elo().map_or_else(String::new, |elo| {
        format!("{:+.0} Elo ({:+.0} to {:+.0}) in {} games", elo.value, elo.low, elo.high, 2 * results.count())
    })
}
