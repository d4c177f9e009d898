//! `khanjar perft`.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use clap::Args;
use khanjar_rules::notation::coordinates;
use khanjar_rules::{Description, Move, Position};
use khanjar_search::perft::{self, PerftOptions, Stats};

use super::game_args::PositionArgs;
use super::messages::printable_failure;
use super::perft_against::AgainstArgs;
use super::{Failure, perft_suite};

const EXAMPLES: &str = "\
Examples:
  khanjar perft --variant jetan 4
  khanjar perft --suite tests/data/perft.epd
  khanjar perft --variant crazyhouse --against ./my-engine --random 1000 2";

/// Count the sequences of legal moves
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct PerftArgs {
    #[command(flatten)]
    position: PositionArgs,
    /// The length of the sequences, in half-moves
    #[arg(required_unless_present_any = ["suite", "against"])]
    depth: Option<u32>,
    /// Print the count after each first move
    #[arg(long)]
    divide: bool,
    /// Threads to count with
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// Megabytes for remembering counts, or 0 for none
    #[arg(long, value_name = "MB", default_value_t = 0)]
    hash: usize,
    /// Make every last move, rather than only count it
    #[arg(long)]
    no_bulk: bool,
    /// Count the captures, checks, promotions and special moves among the last moves
    #[arg(long, conflicts_with = "hash")]
    stats: bool,
    /// Check every count (`D1 20; D2 400`) of an EPD file; --variant serves the lines that name no `variant`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["depth", "fen", "moves", "divide", "stats"])]
    suite: Option<PathBuf>,
    /// Skip the suite's counts beyond this depth
    #[arg(long, value_name = "N", requires = "suite")]
    max_depth: Option<u32>,
    #[command(flatten)]
    comparison: AgainstArgs,
}

pub fn run(args: &PerftArgs) -> Result<(), Failure> {
    let options = PerftOptions { threads: args.threads, hash_mb: args.hash, bulk: !args.no_bulk };
    if let Some(command) = &args.comparison.against {
        let (record, variant_path) = (args.position.record()?, args.position.game.file.variants.as_deref());
        return args.comparison.run(command, &record, args.depth, variant_path, &options).map_err(printable_failure);
    }
    match &args.suite {
        Some(path) => perft_suite::run(path, &args.position.game, args.max_depth.unwrap_or(u32::MAX), &options),
        None => count(args, args.position.record()?.position(), args.depth.unwrap_or_default(), &options),
    }
}

fn count(args: &PerftArgs, position: &Position, depth: u32, options: &PerftOptions) -> Result<(), Failure> {
    let start = Instant::now();
    let mut stats = Stats::default();
    let parts = if args.stats {
        let parts = perft::stats(position, depth, options.threads)?;
        parts.iter().for_each(|(_, part)| stats.add(part));
        parts.iter().map(|(mv, part)| (*mv, part.nodes)).collect()
    } else {
        perft::divide(position, depth, options, &AtomicBool::new(false))?
    };
    let (nodes, seconds) = (perft::total(depth, &parts), start.elapsed().as_secs_f64());

    let out = &mut stdout().lock();
    if args.divide {
        write_parts(out, position.description(), &parts)?;
    }
    writeln!(out, "Nodes: {nodes}\nTime: {seconds:.3} s\nRate: {:.1} million nodes/s", nodes as f64 / seconds / 1e6)?;
    if args.stats {
        write_stats(out, position.description(), &stats)?;
    }
    Ok(())
}

fn write_parts(out: &mut impl Write, game: &Description, parts: &[(Move, u128)]) -> std::io::Result<()> {
    let mut lines: Vec<_> =
        parts.iter().map(|&(mv, count)| format!("{}: {count}\n", coordinates::format(game, mv))).collect();
    lines.sort();
    writeln!(out, "{}", lines.concat())
}

fn write_stats(out: &mut impl Write, game: &Description, stats: &Stats) -> std::io::Result<()> {
    writeln!(out, "\nAmong the last moves\n  capture: {}\n  check: {}", stats.captures, stats.checks)?;
    if let Some(name) = game.promotion_name {
        writeln!(out, "  {name}: {}", stats.promotions)?;
    }
    let count = |kind| stats.by_kind.get(&kind).copied().unwrap_or(0);
    game.special_moves.iter().try_for_each(|special| writeln!(out, "  {}: {}", special.name, count(special.kind)))
}
