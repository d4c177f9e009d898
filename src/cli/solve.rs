//! `khanjar solve`: a test suite.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use indicatif::{ProgressBar, ProgressStyle};
use khanjar_rules::notation::{epd, fen, san};
use khanjar_search::search::Searcher;
use serde_json::{Value, json};

use super::engine_args::{PeerArgs, read_protocol};
use super::game_args::VariantArgs;
use super::messages::printable_failure;
use super::search_args::SearchArgs;
use super::table::write_table;
use super::{Failure, interrupt};
use crate::analysis::solver::{Attempt, Solver};
use crate::analysis::suite::Test;
use crate::arena::player::{EngineProtocol, PlayerError};
use crate::arena::printable::printable;
use crate::arena::time_control::SearchLimit;
use crate::storage::OutputFile;
use crate::text;

const DEFAULT_LIMIT: SearchLimit = SearchLimit::MoveTime(std::time::Duration::from_secs(1));

const EXAMPLES: &str = "\
Examples:
  khanjar solve wac.epd --movetime 0.5
  khanjar solve mates.epd --engine stockfish --option Hash=64 --nodes 1000000 --out results.jsonl --resume

Without a limit each position gets a second. --variant serves the lines that name no `variant`.";

/// Run the bm, am and dm tests of an EPD file, and report what was solved and how soon
#[derive(Args)]
#[command(after_help = EXAMPLES, group(ArgGroup::new("peer").arg("engine")))]
pub struct SolveArgs {
    /// The positions, which may be of different variants
    #[arg(value_name = "SUITE.epd")]
    suite: PathBuf,
    #[command(flatten)]
    search: SearchArgs,
    /// Add each result to this file, as a line of JSON
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Keep the results that the file has, and run the rest
    #[arg(long, requires = "out")]
    resume: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: VariantArgs,
    /// The command that starts a UCI or XBoard engine [default: Khanjar, on one thread]
    #[arg(long, value_name = "CMD")]
    engine: Option<String>,
    /// uci or xboard [default: the first of these that the engine answers]
    #[arg(long, value_name = "NAME", value_parser = read_protocol, requires = "engine")]
    protocol: Option<EngineProtocol>,
    #[command(flatten)]
    peer: PeerArgs,
}

pub fn run(args: &SolveArgs) -> Result<(), Failure> {
    solve(args).map_err(printable_failure)
}

fn solve(args: &SolveArgs) -> Result<(), Failure> {
    let (tests, limit, stop) = (read_suite(args)?, args.search.limit_or(DEFAULT_LIMIT), interrupt::flag()?);
    let name = args.engine.as_deref().unwrap_or("Khanjar");
    let options = args.peer.option.iter().map(|(name, value)| format!("; {name}={value}"));
    let settings = format!("{name}; {limit}{}", options.collect::<String>());
    let (mut file, mut results) = (None, Vec::new());
    if let Some(path) = &args.out {
        let (opened, earlier) = OutputFile::open(path, args.resume, "run")?;
        results = recover(file.insert(opened), &earlier, &tests, &settings)?;
    }
    let mut solver = match &args.engine {
        None => Solver::Own(Searcher::new()),
        Some(command) => Solver::Other {
            config: args.peer.config(command, args.protocol, args.game.file.variants.as_deref())?,
            settings: args.peer.process_settings(&stop),
            running: None,
        },
    };

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} positions, {msg} solved, {eta} to go")?;
    let bar = ProgressBar::new(tests.len() as u64).with_style(style).with_position(results.len() as u64);
    bar.reset_eta();
    let mut solved = solved_count(&results);
    let outcome = tests[results.len()..].iter().try_for_each(|test| -> Result<(), Failure> {
        bar.set_message(solved.to_string());
        let attempt = solver.attempt(test, limit, &stop).map_err(|error| match error {
            PlayerError::Interrupted if args.out.is_some() => {
                "the run was interrupted; the same command with --resume goes on".to_owned()
            }
            PlayerError::Interrupted => "the run was interrupted".to_owned(),
            _ => format!("{}:{}: the engine '{name}' {error}", args.suite.display(), test.line),
        })?;
        let result = result_of(test, &settings, &attempt);
        file.iter_mut().try_for_each(|file| file.append(&format!("{result}\n")))?;
        solved += usize::from(attempt.solved_after.is_some());
        results.push(result);
        bar.inc(1);
        Ok(())
    });
    bar.finish_and_clear();
    let printed = if results.is_empty() { Ok(()) } else { report(&results, args.json) };
    outcome?;
    Ok(printed?)
}

fn read_suite(args: &SolveArgs) -> Result<Vec<Test>, Failure> {
    let (catalogue, default, path) = (args.game.catalogue()?, args.game.variant()?, args.suite.display());
    let parse = |line: epd::Line| {
        Test::parse(&line, &catalogue, &default).map_err(|cause| format!("{path}:{}: {cause}", line.number))
    };
    let tests = epd::parse(&text::read(&args.suite)?).map(parse).collect::<Result<Vec<_>, _>>()?;
    if tests.is_empty() { Err(format!("{path} holds no position").into()) } else { Ok(tests) }
}

fn result_of(test: &Test, settings: &str, attempt: &Attempt) -> Value {
    let Attempt { chosen, score, solved_after } = attempt;
    json!({
        "line": test.line,
        "id": test.id,
        "variant": test.position.variant().name(),
        "fen": fen::format(&test.position),
        "task": test.task,
        "settings": settings,
        "solved": solved_after.is_some(),
        "move": chosen.map(|mv| san::format(&test.position, mv)),
        "mate_in": score.and_then(|score| score.mate_in()),
        "centipawns": score.filter(|score| !score.is_decisive()).map(|score| score.centipawns()),
        "seconds": solved_after.map(|effort| effort.time.as_micros() as f64 / 1e6),
        "depth": solved_after.and_then(|effort| effort.depth),
        "nodes": solved_after.and_then(|effort| effort.nodes),
    })
}

/// The results of an earlier run, which must be of the first tests. A line that was torn in the writing is cut off.
fn recover(file: &mut OutputFile, earlier: &[u8], tests: &[Test], settings: &str) -> Result<Vec<Value>, Failure> {
    let whole = earlier.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let (text, tail) = (text::decode_file(file.path(), &earlier[..whole]), &earlier[whole..]);
    let of_test = |(index, line): (usize, &str)| {
        let (found, wanted) =
            (serde_json::from_str::<Value>(line).ok()?, result_of(tests.get(index)?, settings, &Attempt::default()));
        ["variant", "fen", "task", "settings"].iter().all(|key| found[key] == wanted[key]).then_some(found)
    };
    let results = text.lines().enumerate().map(of_test).collect::<Option<Vec<_>>>();
    // Keys are written in the order of the alphabet.
    let is_torn = tail.iter().zip(br#"{"centipawns":"#).all(|(found, wanted)| found == wanted);
    let refusal = || file.error("it holds something other than the results of this suite with these settings");
    let results = results.filter(|_| is_torn).ok_or_else(refusal)?;
    if !tail.is_empty() {
        file.truncate(whole)?;
    }
    Ok(results)
}

fn solved_count(results: &[Value]) -> usize {
    results.iter().filter(|result| result["solved"] == true).count()
}

fn report(results: &[Value], as_json: bool) -> io::Result<()> {
    let (out, solved) = (&mut io::stdout().lock(), solved_count(results));
    let seconds = results.iter().filter_map(|result| result["seconds"].as_f64()).fold(0.0, |sum, part| sum + part);
    if as_json {
        return writeln!(
            out,
            "{:#}",
            json!({ "positions": results.len(), "solved": solved, "seconds": seconds, "results": results })
        );
    }
    let header = ["Line", "Id", "Task", "Result", "Move", "Score", "Seconds", "Depth", "Nodes"];
    write_table(out, header.map(String::from).to_vec(), results.iter().map(row), &[1, 2, 3, 4])?;
    let share = 100.0 * solved as f64 / results.len() as f64;
    writeln!(out, "Solved {solved} of {} ({share:.1}%), after {seconds:.3} s in all", results.len())
}

fn row(result: &Value) -> Vec<String> {
    let cell = |key: &str| match &result[key] {
        Value::Null => "-".to_owned(),
        Value::String(text) => printable(text),
        other => other.to_string(),
    };
    let verdict = if result["solved"] == true { "solved" } else { "missed" }.to_owned();
    let score = result["centipawns"].as_f64().map(|centipawns| format!("{:+.2}", centipawns / 100.0));
    let score = score.or_else(|| Some(format!("#{}", result["mate_in"].as_i64()?))).unwrap_or_else(|| "-".to_owned());
    let seconds = result["seconds"].as_f64().map_or_else(|| "-".to_owned(), |seconds| format!("{seconds:.3}"));
    vec![cell("line"), cell("id"), cell("task"), verdict, cell("move"), score, seconds, cell("depth"), cell("nodes")]
}
