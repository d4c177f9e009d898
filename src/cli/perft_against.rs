//! `khanjar perft --against`.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use clap::{ArgGroup, Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use khanjar_rules::Record;
use khanjar_rules::notation::{coordinates, diagram, fen};
use khanjar_search::perft::PerftOptions;
use serde_json::{Value, json};

use super::engine_args::PeerArgs;
use super::{Failure, interrupt};
use crate::analysis::perft_diff::{self, DiffError, Difference};
use crate::arena::player::PerftEngine;

const DEFAULT_DEPTH: u32 = 3;

#[derive(Args)]
#[command(next_help_heading = "Comparing with another engine", group(ArgGroup::new("peer").arg("against")))]
pub struct AgainstArgs {
    /// Compare with a UCI engine, and find the first position where the moves differ. The depth is 3 unless given
    #[arg(long, value_name = "CMD", conflicts_with_all = ["suite", "divide", "stats"])]
    pub against: Option<String>,
    /// Compare in so many positions from random games
    #[arg(long, value_name = "N", requires = "against", value_parser = value_parser!(u64).range(1..))]
    random: Option<u64>,
    /// That of the first random game. Each further one has the next
    #[arg(long, value_name = "N", default_value_t = 1, requires = "random")]
    seed: u64,
    /// Print the result as JSON
    #[arg(long, requires = "against")]
    json: bool,
    #[command(flatten)]
    peer: PeerArgs,
}

/// The sums over the positions that have been compared.
#[derive(Default)]
struct Tally {
    positions: u64,
    nodes: [u128; 2],
    difference: Option<Difference>,
}

impl AgainstArgs {
    pub fn run(
        &self,
        command: &str,
        record: &Record,
        depth: Option<u32>,
        variant_path: Option<&Path>,
        options: &PerftOptions,
    ) -> Result<(), Failure> {
        let (depth, stop, count) = (depth.unwrap_or(DEFAULT_DEPTH), interrupt::flag()?, self.random.unwrap_or(1));
        if depth == 0 {
            return Err("a comparison needs a depth of 1 or more".into());
        }
        let blame = |error| format!("the engine '{command}' {error}");
        let (config, settings) = (self.peer.config(command, None, variant_path)?, self.peer.process_settings(&stop));
        let mut engine = PerftEngine::start(&config, record.start().variant(), &settings).map_err(blame)?;

        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} positions, {elapsed}")?;
        let (bar, mut tally) =
            (ProgressBar::new(count).with_style(style).with_finish(ProgressFinish::AndClear), Tally::default());
        bar.tick();
        while tally.positions < count && tally.difference.is_none() {
            let seed = self.seed.wrapping_add(tally.positions);
            let root = self
                .random
                .map_or_else(|| record.clone(), |_| Record::new(perft_diff::random_position(record.position(), seed)));
            let position = fen::format(root.position());
            let comparison =
                perft_diff::compare(root, depth, &mut engine, options, &stop).map_err(|error| match error {
                    _ if stop.load(Relaxed) && self.random.is_some() => {
                        format!(
                            "the comparison was interrupted; --random {} --seed {seed} goes on",
                            count - tally.positions
                        )
                    }
                    _ if stop.load(Relaxed) => "the comparison was interrupted".to_owned(),
                    DiffError::Engine(error) => format!("{}, at or below {position}", blame(error)),
                    DiffError::Perft(error) => error.to_string(),
                })?;
            tally.positions += 1;
            tally.nodes = [0, 1].map(|engine| tally.nodes[engine].saturating_add(comparison.nodes[engine]));
            tally.difference = comparison.difference;
            bar.inc(1);
        }
        drop(bar);

        let printed =
            if self.json { writeln!(io::stdout(), "{:#}", json_of(&tally, depth)) } else { print(&tally, depth) };
        if tally.difference.is_some() { Err("the engines differ".into()) } else { Ok(printed?) }
    }
}

fn print(Tally { positions, nodes: [ours, theirs], difference }: &Tally, depth: u32) -> io::Result<()> {
    let out = &mut io::stdout().lock();
    let scope = format!("at depth {depth} in {positions} position{}", if *positions == 1 { "" } else { "s" });
    let Some(Difference { record, missing, extra }) = difference else {
        return writeln!(out, "Both count {ours} {scope}");
    };
    writeln!(out, "Khanjar counts {ours} {scope}, and the other engine {theirs}\n")?;
    writeln!(out, "{}\n\nFen: {}", diagram::plain(record.position()), fen::format(record.position()))?;
    if !record.moves().is_empty() {
        let (start, game) = (record.start(), record.start().description());
        writeln!(
            out,
            "Reached by: position fen {} moves {}",
            fen::format(start),
            coordinates::format_line(game, record.moves())
        )?;
    }
    let list = |moves: &[String]| if moves.is_empty() { "none".to_owned() } else { moves.join(" ") };
    writeln!(out, "Missing in the other engine: {}\nExtra in the other engine: {}", list(missing), list(extra))?;
    if missing.is_empty() && extra.is_empty() {
        writeln!(
            out,
            "It has the right moves here, and counts them otherwise within a perft: look at its unmaking of moves or its hash"
        )?;
    }
    Ok(())
}

fn json_of(tally: &Tally, depth: u32) -> Value {
    let difference = tally.difference.as_ref().map(|Difference { record, missing, extra }| {
        let moves: Vec<_> =
            record.moves().iter().map(|&mv| coordinates::format(record.start().description(), mv)).collect();
        let [start, position] = [record.start(), record.position()].map(fen::format);
        json!({ "start": start, "moves": moves, "fen": position, "missing": missing, "extra": extra })
    });
    let [nodes, other_nodes] = tally.nodes.map(|nodes| u64::try_from(nodes).ok());
    json!({ "depth": depth, "positions": tally.positions, "nodes": nodes, "other_nodes": other_nodes, "difference": difference })
}
