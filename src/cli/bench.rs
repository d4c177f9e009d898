//! `khanjar bench`.

use std::io::{Write, stdout};

use clap::Args;
use khanjar_rules::Record;
use khanjar_rules::notation::{epd, fen};
use khanjar_search::cpu::Cpu;
use khanjar_search::search::{Control, Limits, Request, SearchInfo, Searcher};

use super::Failure;
use crate::variants::Catalogue;

/// Search fixed positions of the six built-in games; the node count identifies the search
#[derive(Args)]
#[command(after_help = "Example:\n  khanjar bench")]
pub struct BenchArgs {
    /// The depth of each search, in half-moves
    #[arg(default_value_t = 11)]
    depth: u32,
}

/// Three positions of each built-in game.
pub fn positions() -> Result<Vec<Record>, Failure> {
    let read = |line: epd::Line| {
        let variant = Catalogue::shipped().find(line.get("variant").unwrap_or_default())?;
        Ok(Record::new(fen::parse(&variant, &line.fen)?))
    };
    epd::parse(include_str!("bench.epd")).map(read).collect()
}

pub fn run(args: &BenchArgs) -> Result<(), Failure> {
    let request = Request::limited_by(Limits { depth: Some(args.depth), ..Limits::default() });
    let mut searcher = Searcher::new();
    let mut total = SearchInfo::default();
    writeln!(stdout(), "Processor path: {}", Cpu::current().name())?;
    for record in positions()? {
        searcher.clear();
        let best = searcher.search(&record, &request, &Control::new(), &mut |_| ());
        let name = record.position().variant().name();
        writeln!(stdout(), "{name:<10} {:>9} searched, {:>9} a second", best.nodes, best.nodes_per_second())?;
        total.nodes += best.nodes;
        total.elapsed += best.elapsed;
    }
    Ok(writeln!(stdout(), "{} nodes {} nps", total.nodes, total.nodes_per_second())?)
}
