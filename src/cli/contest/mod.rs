//! `khanjar match`.

mod conditions;
mod engines;
pub mod score;

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use self::conditions::ConditionArgs;
use self::engines::EngineArgs;
use self::score::SprtArgs;
use super::game_args::{VariantArgs, check_has_prices};
use super::{Failure, interrupt};
use crate::arena::contest::{self, Contest};
use crate::arena::ledger::Ledger;
use crate::arena::limit::Limit;
use crate::arena::openings::Openings;
use crate::arena::player::Supervision;
use crate::arena::scoresheet::Heading;
use crate::arena::standings::Standings;
use crate::games::Position;
use crate::notation::fen;

const DEFAULT_GAMES: u64 = 100;
const UNLIMITED: u64 = u64::MAX;

const EXAMPLES: &str = "Examples:
  khanjar match --variant janus --engine khanjar --engine fairymax --games 100 --tc 10+0.1 --pgn janus.pgn
  khanjar match --variant jetan --engine ./new --engine ./old --option 2:Hash=64 --nodes 20000 --sprt 0 5";

/// Referee a match between two UCI or XBoard engines
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct MatchArgs {
    #[command(flatten)]
    game: VariantArgs,
    /// The games to play, in pairs with colours swapped [default: 100, and no limit with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    #[command(flatten)]
    sprt: SprtArgs,
    /// The games to play at once
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=crate::resources::MAX_THREADS as i64), default_value = "1")]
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
    /// Decides the openings and any lot [default: a random number, written to the PGN]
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
    conditions: ConditionArgs,
}

pub fn run(args: &MatchArgs) -> Result<(), Failure> {
    let start = fen::start_position(&args.game.variant()?)?;
    let mut ledger = args.pgn.as_deref().map(|path| Ledger::open(path, args.resume)).transpose()?;
    let seed = args.seed.or_else(|| ledger.as_ref()?.seed()).unwrap_or_else(|| rand::random::<u32>().into());
    let contest = args.contest(&start, seed)?;
    let mut standings = ledger.as_mut().map(|ledger| ledger.recover(&contest.heading)).transpose()?.unwrap_or_default();

    let outcome = play(&contest, &mut standings, ledger.as_mut());
    let has_games = standings.results.count() > 0;
    let printed = if has_games { score::report(&mut io::stdout(), &standings, contest.sprt) } else { Ok(()) };
    outcome?;
    if contest.is_over(&standings) {
        return Ok(printed?);
    }
    let advice = if args.pgn.is_some() { "; the same command with --resume goes on" } else { "" };
    Err(format!("the match was interrupted{advice}").into())
}

fn play(contest: &Contest, standings: &mut Standings, ledger: Option<&mut Ledger>) -> Result<(), Failure> {
    let (bar, template) = match contest.games {
        UNLIMITED => (ProgressBar::no_length(), "{spinner} {pos} games  {elapsed}  {msg}"),
        games => (ProgressBar::new(games), "{bar:24} {pos}/{len}  {eta} left  {msg}"),
    };
    let bar = bar.with_style(ProgressStyle::with_template(template)?).with_position(standings.results.count());
    bar.reset_eta();
    bar.tick();
    let outcome = contest.run(standings, ledger, &mut |standings, forfeit| {
        if let Some((round, story)) = forfeit {
            let _ = bar.suspend(|| writeln!(io::stderr(), "Game {round}: {story}"));
        }
        bar.set_message(score::in_brief(standings, contest.sprt));
        bar.inc(1);
    });
    bar.finish_and_clear();
    Ok(outcome?)
}

impl MatchArgs {
    /// Checks all that can be checked before the first game, the engines included.
    fn contest(&self, start: &Position, seed: u64) -> Result<Contest, Failure> {
        let game = start.description();
        if self.stakes {
            check_has_prices(game)?;
        }
        let (sprt, conditions) = (self.sprt.test()?, self.conditions.conditions());
        let games = self.games.unwrap_or(if sprt.is_some() { UNLIMITED } else { DEFAULT_GAMES });
        let openings = self.openings(start, seed)?;
        let supervision = self.supervision()?;

        let mut entrants = self.engines.entrants(self.game.file.variants.as_deref())?;
        let [first, second] = entrants.each_mut().map(|it| contest::audition(it, start, conditions, &supervision));
        let clock = if let Limit::Clock(control) = conditions.limit { control.to_string() } else { "-".to_owned() };
        let heading = Heading {
            names: self.engines.names([first?, second?]),
            seed,
            settings: vec![("Variant", game.name.clone()), ("TimeControl", clock), ("Settings", self.settings())],
            for_stakes: self.stakes,
        };
        let concurrency = self.concurrency.into();
        Ok(Contest { entrants, heading, conditions, openings, games, sprt, concurrency, supervision })
    }

    fn openings(&self, start: &Position, seed: u64) -> Result<Openings, Failure> {
        let plies = self.plies.map(usize::from);
        Ok(match &self.book {
            Some(path) => Openings::book(path, start.variant(), plies, seed)?,
            None => Openings::Random { start: start.clone(), plies: plies.unwrap_or(Openings::RANDOM_PLIES), seed },
        })
    }

    fn supervision(&self) -> Result<Supervision, Failure> {
        let open = |path: &PathBuf| {
            let file = OpenOptions::new().append(true).create(true).open(path);
            file.map(Arc::new).map_err(|cause| format!("{}: {cause}", path.display()))
        };
        let log = self.log.as_ref().map(open).transpose()?;
        Ok(Supervision { timeout: self.conditions.timeout, stop: interrupt::flag()?, log })
    }

    /// All else that bears on the results, for the record and so that a match is resumed only as it began.
    fn settings(&self) -> String {
        let book = self.book.as_ref().and_then(|path| path.file_name());
        let mut settings: Vec<_> = self.conditions.settings().collect();
        settings.extend(book.map(|name| format!("book {}", name.display())));
        settings.extend(self.plies.map(|plies| format!("{plies} plies")));
        settings.extend(self.stakes.then(|| "stakes".to_owned()));
        settings.extend(self.engines.settings());
        settings.join("; ")
    }
}
