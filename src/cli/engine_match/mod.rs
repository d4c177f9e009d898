//! `khanjar match`.

mod engines;
mod json;
mod limits;
mod report;
pub mod score;

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use khanjar_rules::Position;
use khanjar_rules::notation::fen;

use self::engines::EngineArgs;
use self::limits::LimitArgs;
use self::score::ReportArgs;
use super::game_args::{VariantArgs, check_has_prices};
use super::messages::{printable_failure, warn};
use super::{Failure, interrupt};
use crate::arena::book::{BookReader, Opening};
use crate::arena::crosstable::Crosstable;
use crate::arena::engine_match::{self, Match};
use crate::arena::openings::Openings;
use crate::arena::pgn_file::PgnFile;
use crate::arena::player::{Player, ProcessSettings};
use crate::arena::printable::printable;
use crate::arena::scoresheet::{MATCH, MatchHeader};
use crate::arena::scoring;
use crate::storage::OutputFile;

const DEFAULT_GAMES: u64 = 100;
const UNLIMITED: u64 = u64::MAX;

const EXAMPLES: &str = "Examples:
  khanjar match --variant janus --engine khanjar --engine fairymax --games 100 --tc 10+0.1 --pgn janus.pgn
  khanjar match --variant jetan --engine ./new --engine ./old --option 2:Hash=64 --nodes 20000 --sprt 0 5
  khanjar match --engine khanjar --engine khanjar --engine fairymax --tc 2+0.02 --limit 2:nodes=1000 --games 20";

/// Referee a match or a tournament between UCI or XBoard engines
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct MatchArgs {
    #[command(flatten)]
    game: VariantArgs,
    /// The games between each two engines, in pairs with colours swapped [default: 100, and no limit with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    #[command(flatten)]
    report: ReportArgs,
    /// The games to play at once
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=khanjar_search::resources::MAX_THREADS as i64), default_value = "1")]
    concurrency: u16,
    /// Write each game to this file as it ends
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Keep the games of the PGN file, and play the rest
    #[arg(long, requires = "pgn")]
    resume: bool,
    /// Take the openings from an EPD or PGN file [default: random moves that leave the game level]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// The half-moves of an opening [default: 8, or all that the book has]
    #[arg(long, value_name = "N")]
    plies: Option<u8>,
    /// Decides the openings and who moves first where that is random [default: a random number, written to the PGN]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep the account of the prices of the pieces taken
    #[arg(long)]
    stakes: bool,
    /// Append all that the engines hear and say to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    engines: EngineArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &MatchArgs) -> Result<(), Failure> {
    let start = fen::start_position(&args.game.variant()?)?;
    run_from(&start, args).map_err(printable_failure)
}

fn run_from(start: &Position, args: &MatchArgs) -> Result<(), Failure> {
    let mut pgn = args.pgn.as_deref().map(|path| PgnFile::open(path, args.resume, MATCH)).transpose()?;
    let seed = args.seed.or_else(|| scoring::seed_of(&pgn.as_ref()?.earlier));
    let engine_match = args.engine_match(start, seed.unwrap_or_else(|| rand::random::<u32>().into()))?;
    let mut table = Crosstable::with_players(engine_match.header.names.clone());
    if let Some(pgn) = &mut pgn {
        let scored = scoring::add_own_games(&mut table, &pgn.earlier, &engine_match.header);
        warn(pgn.file.path(), &scored.map_err(|cause| pgn.file.error(cause))?);
        pgn.prepare_to_append()?;
    }

    let outcome = play(&engine_match, &mut table, pgn.as_mut().map(|pgn| &mut pgn.file));
    let printed = if table.games() > 0 { args.report.print(&table, engine_match.sprt) } else { Ok(()) };
    outcome?;
    if engine_match.is_over(&table) {
        return Ok(printed?);
    }
    let advice = if args.pgn.is_some() { "; the same command with --resume goes on" } else { "" };
    Err(format!("the match was interrupted{advice}").into())
}

fn play(engine_match: &Match, table: &mut Crosstable, pgn_file: Option<&mut OutputFile>) -> Result<(), Failure> {
    let (bar, template) = match engine_match.total_games() {
        UNLIMITED => (ProgressBar::no_length(), "{spinner} {pos} games  {elapsed}  {msg}"),
        games => (ProgressBar::new(games), "{bar:24} {pos}/{len}  {eta} left  {msg}"),
    };
    let bar = bar.with_style(ProgressStyle::with_template(template)?).with_position(table.games());
    bar.reset_eta();
    bar.tick();
    let outcome = engine_match.run(table, pgn_file, &mut |table, forfeit| {
        if let Some((round, details)) = forfeit {
            let _ = bar.suspend(|| writeln!(io::stderr(), "Game {round}: {}", printable(details)));
        }
        bar.set_message(report::in_brief(table, engine_match.sprt));
        bar.inc(1);
    });
    bar.finish_and_clear();
    Ok(outcome?)
}

/// Drops the openings that an engine cannot be told.
fn keep_playable(openings: &mut Vec<Opening>, path: &Path, player: &Player, name: &str) -> Result<(), Failure> {
    let all = openings.len();
    openings.retain(|opening| player.can_set_up(opening.start()));
    let cause = format!("{name} has no 'setboard', and 'edit' cannot tell of a lost right, en passant or checks given");
    match all - openings.len() {
        0 => {}
        _ if openings.is_empty() => return Err(format!("{}: no opening can be played: {cause}", path.display()).into()),
        dropped => warn(path, &[format!("{dropped} of {all} openings are left out: {cause}")]),
    }
    Ok(())
}

impl MatchArgs {
    /// Checks all that can be checked before the first game, the engines included.
    fn engine_match(&self, start: &Position, seed: u64) -> Result<Match, Failure> {
        let game = start.description();
        if self.stakes {
            check_has_prices(game)?;
        }
        let (sprt, game_settings) = (self.report.sprt()?, self.limits.game_settings());
        let games = self.games.unwrap_or(if sprt.is_some() { UNLIMITED } else { DEFAULT_GAMES });
        let mut book = self.book.as_deref().map(|path| self.read_book(path, start)).transpose()?;
        let process_settings = self.process_settings()?;

        let mut configs = self.engines.configs(self.game.file.variants.as_deref())?;
        if sprt.is_some() && configs.len() > 2 {
            return Err(score::SPRT_NEEDS_TWO.into());
        }
        let (limits, mut own_names) = (self.engines.limits(self.limits.common_limit()), Vec::new());
        for (config, &limit) in configs.iter_mut().zip(&limits) {
            let player = engine_match::check_engine(config, start, limit, &process_settings)?;
            let name = player.name().unwrap_or_else(|| printable(&config.command));
            if let (Some(openings), Some(path)) = (&mut book, &self.book) {
                keep_playable(openings, path, &player, &name)?;
            }
            own_names.push(name);
        }
        let plies = self.plies.map_or(Openings::RANDOM_PLIES, usize::from);
        let openings = match book {
            Some(openings) => Openings::shuffled(openings, seed),
            None => Openings::Random { start: start.clone(), plies, seed },
        };
        let header = MatchHeader {
            names: self.engines.names(own_names),
            limits,
            encounters: self.engines.encounters(),
            seed,
            variant: game.name.clone(),
            settings: self.settings(),
            for_stakes: self.stakes,
        };
        let concurrency = self.concurrency.into();
        Ok(Match { configs, header, game_settings, openings, games, sprt, concurrency, process_settings })
    }

    fn read_book(&self, path: &Path, start: &Position) -> Result<Vec<Opening>, Failure> {
        let plies = self.plies.map_or(usize::MAX, usize::from);
        let book = BookReader { catalogue: &self.game.catalogue()?, variant: start.variant(), plies }.read(path)?;
        warn(path, &book.warnings);
        Ok(book.openings)
    }

    fn process_settings(&self) -> Result<ProcessSettings, Failure> {
        if self.log == self.pgn && self.log.as_deref().is_some_and(Path::is_file) {
            return Err("--pgn and --log name the same file".into());
        }
        let open = |path: &PathBuf| {
            let file = OpenOptions::new().append(true).create(true).open(path);
            file.map(Arc::new).map_err(|cause| format!("{}: {cause}", path.display()))
        };
        let log = self.log.as_ref().map(open).transpose()?;
        Ok(ProcessSettings { timeout: self.limits.timeout, stop: interrupt::flag()?, log })
    }

    /// All else that bears on the results, for the record and so that a match is resumed only as it began.
    fn settings(&self) -> String {
        let book = self.book.as_ref().and_then(|path| path.file_name());
        let mut settings: Vec<_> = self.limits.settings().collect();
        settings.extend(book.map(|name| format!("book {}", name.display())));
        settings.extend(self.plies.map(|plies| format!("{plies} plies")));
        settings.extend(self.stakes.then(|| "stakes".to_owned()));
        settings.extend(self.engines.settings());
        settings.join("; ")
    }
}
