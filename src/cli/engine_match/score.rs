//! `khanjar score`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::ArgAction::Set;
use clap::Args;

use super::{json, report};
use crate::arena::crosstable::Crosstable;
use crate::arena::printable::printable;
use crate::arena::scoring;
use crate::arena::statistics::Sprt;
use crate::cli::Failure;
use crate::cli::messages::{printable_failure, warn};
use crate::text;
use crate::variants::Catalogue;

pub const SPRT_NEEDS_TWO: &str = "--sprt compares two players, and there are more";

/// Score the games of PGN files as one match or tournament
#[derive(Args)]
#[command(after_help = "Example:\n  khanjar score seed1.pgn seed2.pgn --sprt 0 5")]
pub struct ScoreArgs {
    /// Games of one variant
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

#[derive(Args)]
pub struct ReportArgs {
    /// Test whether the first engine leads by ELO0 or by ELO1; a match stops when that is decided
    #[arg(long, num_args = 2, value_names = ["ELO0", "ELO1"], allow_negative_numbers = true, action = Set)]
    sprt: Vec<f64>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl ReportArgs {
    pub fn sprt(&self) -> Result<Option<Sprt>, Failure> {
        match self.sprt[..] {
            [] => Ok(None),
            [elo0, elo1] if elo0 < elo1 && (elo1 - elo0).is_finite() => Ok(Some(Sprt { elo0, elo1 })),
            _ => Err("--sprt takes two numbers, the lower one first, as in --sprt 0 5".into()),
        }
    }

    pub fn print(&self, table: &Crosstable, sprt: Option<Sprt>) -> io::Result<()> {
        let out = &mut io::stdout();
        if self.json { writeln!(out, "{:#}", json::of(table, sprt)) } else { report::write(out, table, sprt) }
    }
}

pub fn run(args: &ScoreArgs) -> Result<(), Failure> {
    let sprt = args.report.sprt()?;
    let table = score_files(&args.files).map_err(printable_failure)?;
    if sprt.is_some() && table.only_match().is_none() {
        return Err(SPRT_NEEDS_TWO.into());
    }
    Ok(args.report.print(&table, sprt)?)
}

fn score_files(files: &[PathBuf]) -> Result<Crosstable, Failure> {
    let (catalogue, mut table) = (Catalogue::shipped(), Crosstable::default());
    for path in files {
        let known = |table: &Crosstable| table.games() + table.repeated();
        let before = known(&table);
        let scored = scoring::add_any_games(&mut table, &text::read(path)?, &catalogue);
        warn(path, &scored.map_err(|cause| format!("{}: {cause}", path.display()))?);
        if known(&table) == before {
            writeln!(io::stderr(), "warning: {} holds no finished game", printable(path.display()))?;
        }
    }
    if table.games() == 0 { Err("there is no game to score".into()) } else { Ok(table) }
}
