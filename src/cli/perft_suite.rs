//! `khanjar perft --suite`.

use std::io::{Write, stdout};
use std::path::Path;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use khanjar_rules::notation::{epd, fen};
use khanjar_rules::{Position, Variant};
use khanjar_search::perft::{self, PerftOptions};

use super::Failure;
use super::game_args::VariantArgs;
use crate::text;
use crate::variants::Catalogue;

/// One count that a file expects.
struct ExpectedCount {
    line: usize,
    position: Position,
    depth: u32,
    expected: u128,
}

pub fn run(path: &Path, game: &VariantArgs, max_depth: u32, options: &PerftOptions) -> Result<(), Failure> {
    let (catalogue, default) = (game.catalogue()?, game.variant()?);
    let mut cases = Vec::new();
    for line in epd::parse(&text::read(path)?) {
        let read = cases_of(&line, &catalogue, &default);
        cases.extend(read.map_err(|cause| format!("{}:{}: {cause}", path.display(), line.number))?);
    }
    cases.retain(|case| case.depth <= max_depth);
    if cases.is_empty() {
        return Err(format!("{} holds no count to check", path.display()).into());
    }

    let start = Instant::now();
    let bar =
        ProgressBar::new(cases.len() as u64).with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} counts")?);
    let (mut wrong, mut nodes) = (0, 0);
    for ExpectedCount { line, position, depth, expected } in bar.wrap_iter(cases.iter()) {
        let found = perft::count(position, *depth, options)?;
        nodes += found;
        if found != *expected {
            wrong += 1;
            let place = format!("{}:{line}: {}", path.display(), fen::format(position));
            let _ = bar.suspend(|| writeln!(stdout(), "{place}: depth {depth} gives {found}, not {expected}"));
        }
    }
    bar.finish_and_clear();
    if wrong > 0 {
        return Err(format!("{wrong} of {} counts are wrong", cases.len()).into());
    }
    Ok(writeln!(
        stdout(),
        "All {} counts are right: {nodes} nodes in {:.1} s",
        cases.len(),
        start.elapsed().as_secs_f64()
    )?)
}

fn cases_of(line: &epd::Line, catalogue: &Catalogue, default: &Variant) -> Result<Vec<ExpectedCount>, Failure> {
    let variant = line.get("variant").map_or_else(|| Ok(default.clone()), |name| catalogue.find(name))?;
    let position = fen::parse(&variant, &line.fen)?;
    let mut cases = Vec::new();
    for (name, operand) in line.operations.iter().filter(|(name, _)| is_meant_as_count(name)) {
        let depth = name[1..].parse().map_err(|_| format!("'{name} {operand}' is no count: write it as 'D1 20'"))?;
        let count = operand.split('#').next().unwrap_or_default().trim();
        let expected = count.parse().map_err(|_| format!("the count of {name} is '{count}', not a whole number"))?;
        cases.push(ExpectedCount { line: line.number, position: position.clone(), depth, expected });
    }
    if cases.is_empty() { Err("the line has no count, such as 'D1 20'".into()) } else { Ok(cases) }
}

/// Whether a name is a `D` with no letter after it. Such an operation is never skipped, lest a wrong count pass.
fn is_meant_as_count(name: &str) -> bool {
    name.strip_prefix(['D', 'd']).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
}
