//! What the commands that learn have in common.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};

use crate::cli::game_args::{VariantArgs, playable_start};
use crate::cli::{Failure, interrupt};
use crate::eval::Evaluator;
use crate::games::Position;
use crate::learn::fit::Plan;
use crate::network::{LANES, MAX_WIDTH};
use crate::resources;
use crate::storage::Label;
use crate::variants::identity;

/// A year.
const MAX_MINUTES: f64 = 525_600.0;

#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    game: VariantArgs,
    /// A network to start from, or 'hand-made' [default: the game's own evaluation]
    #[arg(long, value_name = "FILE")]
    pub eval: Option<PathBuf>,
    /// Decides all the luck of the run. Give each machine its own
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

/// The game that is learnt, and what is known of it so far.
pub struct Subject {
    pub start: Position,
    pub label: Label,
    pub evaluator: Evaluator,
}

impl RunArgs {
    pub fn subject(&self) -> Result<Subject, Failure> {
        let start = playable_start(&self.game.variant()?)?;
        let (game, label) = (start.description(), identity::label(&start));
        let evaluator = match self.eval.as_deref() {
            None => Evaluator::of(game),
            Some(path) if path == Path::new(Evaluator::HAND_MADE) => Evaluator::HandMade,
            Some(path) => Evaluator::load(path, game, &label)?,
        };
        Ok(Subject { start, label, evaluator })
    }

    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(resources::cores)
    }
}

#[derive(Args)]
pub struct PracticeArgs {
    /// The nodes after which a search of self-play starts no deeper one
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=100_000_000))]
    pub nodes: u64,
}

#[derive(Args)]
pub struct ModelArgs {
    /// The hidden neurons of a new network: 64, 128, 192 or 256 [default: 64]
    #[arg(long, value_name = "N", value_parser = width)]
    width: Option<usize>,
    /// Passes over the positions
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u16).range(1..))]
    epochs: u16,
    /// How much later searches count in a position's value, from 0 (its own score) to 1 (the game's result)
    #[arg(long, value_name = "SHARE", default_value_t = 0.65, value_parser = share)]
    pub hindsight: f32,
    /// Memory for positions. Older games give way to newer ones
    #[arg(long, value_name = "MB", default_value_t = 2048, value_parser = value_parser!(u32).range(1..))]
    memory: u32,
}

impl ModelArgs {
    /// The width of the network that goes on from what is `known`.
    pub fn width_after(&self, known: &Evaluator) -> Result<usize, String> {
        let Evaluator::Network(network) = known else { return Ok(self.width.unwrap_or(LANES)) };
        let width = network.width;
        if self.width.is_some_and(|wanted| wanted != width) {
            return Err(format!("the network to go on from has width {width}; another width needs a new network"));
        }
        Ok(width)
    }

    pub fn plan(&self, seed: u64) -> Plan {
        Plan { epochs: self.epochs.into(), megabytes: self.memory as usize, seed }
    }
}

fn width(text: &str) -> Result<usize, String> {
    let is_possible = |width: &usize| (LANES..=MAX_WIDTH).contains(width) && width.is_multiple_of(LANES);
    text.parse().ok().filter(is_possible).ok_or_else(|| format!("it must be a multiple of {LANES} up to {MAX_WIDTH}"))
}

fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("it must be a number from 0 to 1")
}

pub fn minutes(text: &str) -> Result<Duration, String> {
    let minutes = text.parse().ok().filter(|&minutes| minutes > 0.0 && minutes <= MAX_MINUTES);
    let minutes: f64 = minutes.ok_or_else(|| format!("it must be a number above 0 and at most {MAX_MINUTES}"))?;
    Ok(Duration::from_secs_f64(60.0 * minutes))
}

/// Tells whether the user has pressed Ctrl-C.
pub fn interruption() -> Result<impl Fn() -> bool + Sync, Failure> {
    let pressed = interrupt::flag()?;
    Ok(move || pressed.load(Relaxed))
}

/// Tells whether some time has passed. Without one, it never has.
pub fn timer(duration: Option<Duration>) -> impl Fn() -> bool + Sync {
    let started = Instant::now();
    move || duration.is_some_and(|duration| started.elapsed() >= duration)
}
