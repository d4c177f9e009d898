//! `khanjar speed`.

use std::io::{Write, stdout};
use std::time::Duration;

use clap::Args;
use indicatif::ProgressBar;
use khanjar_rules::notation::fen;
use khanjar_rules::{Position, Record};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{Failure, bench};
use crate::arena::player::{PlayerError, ProcessSettings, SpeedTest};
use crate::variants::Catalogue;

/// Time perft and search beside another UCI engine, on three positions of each game
#[derive(Args)]
#[command(
    after_help = "Examples:\n  khanjar speed ./fairy-stockfish\n  khanjar speed stockfish --baseline chess --variant chess\n  khanjar speed ./fairy-stockfish --same-game --variant shogi --variant xiangqi"
)]
pub struct SpeedArgs {
    /// The command that starts the other engine, which must know `go perft`
    peer: String,
    /// The game that the other engine is timed on
    #[arg(long, value_name = "NAME", default_value = "janus")]
    baseline: String,
    /// Time the other engine on each of Khanjar's games instead
    #[arg(long, conflicts_with = "baseline")]
    same_game: bool,
    /// A game to time Khanjar on; may be repeated [default: the six built-in games]
    #[arg(long, value_name = "NAME")]
    variant: Vec<String>,
    /// How often to measure everything
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// The time of each search; each perft has the first depth that takes as long
    #[arg(long, value_name = "MS", default_value_t = 500)]
    time: u32,
}

/// One engine on one game.
struct SpeedRow {
    label: String,
    command: String,
    positions: Vec<Position>,
    /// For each round, the nodes a second of perft and of search.
    rounds: Vec<[f64; 2]>,
}

pub fn run(args: &SpeedArgs) -> Result<(), Failure> {
    let mut rows = rows(args)?;
    let time = Duration::from_millis(args.time.into());
    let bar = ProgressBar::new(u64::from(args.rounds) * rows.len() as u64);
    for _ in 0..args.rounds {
        for row in &mut rows {
            let rates = row.measure(time).map_err(|error| format!("{} {error}", row.command))?;
            row.rounds.push(rates);
            bar.inc(1);
        }
    }
    bar.finish_and_clear();

    let out = &mut stdout().lock();
    writeln!(
        out,
        "Millions of nodes a second on one thread, and times the peer's: the median of {} rounds (least-most)\n",
        args.rounds
    )?;
    writeln!(out, "{:<16} {:>8}  {:<24} {:>8}", "", "perft", "", "search")?;
    for (index, row) in rows.iter().enumerate() {
        let peer = &rows[if args.same_game { index - index % 2 } else { 0 }];
        let [(perft, perft_ratio), (search, search_ratio)] = [0, 1].map(|column| row.summary(column, peer));
        writeln!(out, "{:<16} {perft:>8.1}  {perft_ratio:<24} {search:>8.2}  {search_ratio}", row.label)?;
    }
    Ok(())
}

/// Each of the peer's rows, and then ours that are compared with it.
fn rows(args: &SpeedArgs) -> Result<Vec<SpeedRow>, Failure> {
    let bench: Vec<_> = bench::positions()?.iter().map(|record| record.position().clone()).collect();
    let mut built_in: Vec<_> = bench.iter().map(|position| position.variant().name().to_owned()).collect();
    built_in.dedup();
    let row = |prefix: &str, command: &str, name: &str| -> Result<_, Failure> {
        let variant = Catalogue::shipped().find(name)?;
        let mut positions: Vec<_> =
            bench.iter().filter(|position| position.variant().name() == variant.name()).cloned().collect();
        if positions.is_empty() {
            positions = after_random_moves(fen::start_position(&variant)?);
        }
        Ok(SpeedRow { label: format!("{prefix}{name}"), command: command.to_owned(), positions, rounds: Vec::new() })
    };
    let (program, mut rows) = (super::own_path::get()?.to_string_lossy().into_owned(), Vec::new());
    for name in if args.variant.is_empty() { &built_in } else { &args.variant } {
        if args.same_game || rows.is_empty() {
            rows.push(row("peer, ", &args.peer, if args.same_game { name } else { &args.baseline })?);
        }
        rows.push(row("", &program, name)?);
    }
    Ok(rows)
}

/// The start, and two positions of a seeded random game. In a short game they come earlier.
fn after_random_moves(start: Position) -> Vec<Position> {
    let (mut record, mut rng) = (Record::new(start), ChaCha8Rng::seed_from_u64(1));
    while record.outcome().is_none() && record.moves().len() < 90 {
        let mut moves = record.position().legal_moves();
        moves.sort_by_key(|mv| mv.signature());
        record.push(moves[rng.random_range(0..moves.len())]);
    }
    [0, 1, 2].map(|sixths| record.positions()[sixths * record.moves().len() / 6].clone()).into()
}

impl SpeedRow {
    /// The geometric means over the positions.
    fn measure(&self, time: Duration) -> Result<[f64; 2], PlayerError> {
        let settings =
            ProcessSettings { timeout: Duration::from_secs(60) + 200 * time, stop: Default::default(), log: None };
        let mut engine = SpeedTest::start(&self.command, self.positions[0].variant(), &settings)?;
        let mut products = [1.0; 2];
        for position in &self.positions {
            products[0] *= engine.perft(position, time)?.nodes_per_second();
            products[1] *= engine.search(position, time)?.nodes_per_second();
        }
        Ok(products.map(|product| product.powf(1.0 / self.positions.len() as f64)))
    }

    /// The median rate in millions, and the ratio to the peer's rate in the same round with its spread.
    fn summary(&self, column: usize, peer: &Self) -> (f64, String) {
        let [_, rate, _] = spread(self.rounds.iter().map(|round| round[column] / 1e6).collect());
        let [least, median, most] =
            spread(self.rounds.iter().zip(&peer.rounds).map(|(ours, theirs)| ours[column] / theirs[column]).collect());
        (rate, format!("{median:>5.2}x ({least:.2}-{most:.2})"))
    }
}

/// The least, the median and the greatest of one value or more.
fn spread(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    let last = values.len() - 1;
    [values[0], values[last / 2].midpoint(values[last.div_ceil(2)]), values[last]]
}

#[cfg(test)]
mod tests {
    use super::spread;

    #[test]
    fn the_median_of_an_even_number_lies_between_two() {
        assert_eq!(spread(vec![5.0]), [5.0; 3]);
        assert_eq!(spread(vec![9.0, 1.0, 2.0]), [1.0, 2.0, 9.0]);
        assert_eq!(spread(vec![9.0, 1.0, 2.0, 4.0]), [1.0, 3.0, 9.0]);
    }
}
