//! `khanjar study`: what a game is like.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf, absolute};

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use khanjar_rules::{Position, Variant};
use khanjar_search::resources;

use super::Failure;
use super::game_args::{VariantArgs, playable_start};
use crate::arena::printable::printable;
use crate::arena::self_play::SelfPlay;
use crate::storage::{check_writable, replace};
use crate::study::{Archive, Study, StudySettings, report};

const EXAMPLES: &str = "\
Examples:
  khanjar study --variant jchess
  khanjar study --variant jetan --games 40 --out jetan.html
  khanjar study --variants mine.ini --variant mygame --compare mygame2";

/// Find out what a game is like: its balance, its endings, and what its pieces are worth
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct StudyArgs {
    #[command(flatten)]
    game: VariantArgs,
    /// A second game, to set beside the first
    #[arg(long, value_name = "OTHER")]
    compare: Option<String>,
    /// Games from the start position; as many again are played between uneven armies, to value the pieces
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// The page to write [default: study-NAME.html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write each game to this file as it ends
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Keep the games of the PGN file, and play the rest
    #[arg(long, requires = "pgn")]
    resume: bool,
    /// Print the figures as JSON in place of the summary
    #[arg(long)]
    json: bool,
    /// Nodes a move in the shallowest of the three searches that are compared
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u64).range(1..=10_000_000))]
    nodes: u64,
    /// The same seed gives the same figures, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

pub fn run(args: &StudyArgs) -> Result<(), Failure> {
    let mut variants = vec![args.game.variant()?];
    if let Some(other) = &args.compare {
        variants.push(args.game.catalogue()?.find(other)?);
    }
    let starts = variants.iter().map(playable_start).collect::<Result<Vec<_>, _>>()?;
    let path = args.out.clone().unwrap_or_else(|| default_path(&variants));
    let cannot_write = |error| format!("cannot write {}: {error}", path.display());
    check_writable(&path).and_then(|()| check_is_page(&path)).map_err(cannot_write)?;

    let settings = StudySettings { games: args.games, nodes: args.nodes, seed: args.seed };
    if args.pgn.as_ref().is_some_and(|pgn| absolute(pgn).ok() == absolute(&path).ok()) {
        return Err("--pgn and --out name the same file".into());
    }
    let archive = args.pgn.as_ref().map(|pgn| Archive::open(pgn, args.resume, &starts, settings)).transpose();
    let archive = archive.map_err(printable)?.unwrap_or_default();

    let studies = play(args, starts, settings, &archive)?;
    let saved = replace(&path, report::page(&studies).as_bytes());
    let figures = if args.json { report::json(&studies) } else { report::summary(&studies) };
    let printed = writeln!(io::stdout(), "{figures}");
    saved.map_err(cannot_write)?;
    archive.close()?;
    printed?;
    Ok(writeln!(io::stderr(), "The page is {}", path.display())?)
}

/// A page takes the place of another, but not of games or rules that were named by mistake.
fn check_is_page(path: &Path) -> io::Result<()> {
    const START: &[u8] = b"<!DOCTYPE html>";
    let mut start = Vec::new();
    if let Ok(file) = File::open(path) {
        file.take(START.len() as u64).read_to_end(&mut start)?;
    }
    if START.starts_with(&start) { Ok(()) } else { Err(io::Error::other("it holds something other than a page")) }
}

fn play(
    args: &StudyArgs,
    starts: Vec<Position>,
    settings: StudySettings,
    archive: &Archive,
) -> Result<Vec<Study>, Failure> {
    let players = SelfPlay::new(args.threads.unwrap_or_else(resources::cores))?;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} to go")?;
    let bar = ProgressBar::new(starts.len() as u64 * (settings.games + settings.odds_games())).with_style(style);
    let studies = Study::run_all(starts, settings, &players, archive, &|| bar.inc(1));
    bar.finish_and_clear();
    Ok(studies)
}

fn default_path(variants: &[Variant]) -> PathBuf {
    format!("study-{}.html", variants.iter().map(Variant::name).collect::<Vec<_>>().join("-")).into()
}
