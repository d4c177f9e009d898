//! `khanjar score`, and the report that ends a match.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::ArgAction::Set;
use clap::Args;

use super::messages::{printable_failure, warn};
use crate::arena::pgn_file;
use crate::arena::printable::printable;
use crate::arena::standings::{GameResults, Standings};
use crate::arena::statistics::{Estimate, Hypothesis, Sprt};
use crate::cli::Failure;
use crate::variants::Catalogue;

/// Score the games of PGN files as one match
#[derive(Args)]
#[command(after_help = "Example:\n  khanjar score seed1.pgn seed2.pgn --sprt 0 5")]
pub struct ScoreArgs {
    /// Games between the same two players
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    sprt: SprtArgs,
}

#[derive(Args)]
pub struct SprtArgs {
    /// Test whether the first engine leads by ELO0 or by ELO1; a match stops when that is decided
    #[arg(long, num_args = 2, value_names = ["ELO0", "ELO1"], allow_negative_numbers = true, action = Set)]
    sprt: Vec<f64>,
}

impl SprtArgs {
    pub fn test(&self) -> Result<Option<Sprt>, Failure> {
        match self.sprt[..] {
            [] => Ok(None),
            [elo0, elo1] if elo0 < elo1 && (elo1 - elo0).is_finite() => Ok(Some(Sprt { elo0, elo1 })),
            _ => Err("--sprt takes two numbers, the lower one first, as in --sprt 0 5".into()),
        }
    }
}

pub fn run(args: &ScoreArgs) -> Result<(), Failure> {
    let sprt = args.sprt.test()?;
    let standings = score_files(&args.files).map_err(printable_failure)?;
    Ok(report(&mut io::stdout(), &standings, sprt)?)
}

fn score_files(files: &[PathBuf]) -> Result<Standings, Failure> {
    let (catalogue, mut standings) = (Catalogue::shipped(), Standings::default());
    for path in files {
        let known = |all: &Standings| all.results.count() + all.repeated;
        let before = known(&standings);
        warn(path, &pgn_file::score_file(&mut standings, path, &catalogue)?);
        if known(&standings) == before {
            writeln!(io::stderr(), "warning: {} holds no finished game", printable(path.display()))?;
        }
    }
    if standings.results.count() == 0 { Err("there is no game to score".into()) } else { Ok(standings) }
}

/// The standings in a few words, for a progress bar.
pub fn in_brief(standings: &Standings, sprt: Option<Sprt>) -> String {
    let elo = standings.pairs.elo().map_or_else(String::new, |elo| format!("  Elo {:+.0}", elo.value));
    let llr = sprt.map_or_else(String::new, |sprt| format!("  LLR {:+.2}", sprt.llr(standings.pairs)));
    format!("{}{elo}{llr}", signed(standings.results))
}

pub fn report(out: &mut impl Write, standings: &Standings, sprt: Option<Sprt>) -> io::Result<()> {
    let Standings { names: [first, second], variant, results, pairs, .. } = standings;
    let [_, draws, wins] = results.0;
    let (points, games) = (wins as f64 + draws as f64 / 2.0, results.count());
    let title = format!("{first} against {second} at {variant}");
    writeln!(out, "{}", printable(title))?;
    writeln!(out, "Score    {}, {points} of {games} ({:.1}%)", signed(*results), 100.0 * points / games as f64)?;
    match pairs.elo() {
        Some(Estimate { value, low, high }) => writeln!(out, "Elo      {value:+.1} (95%: {low:+.1} to {high:+.1})")?,
        None => writeln!(out, "Elo      unknown, as no pair of games is complete")?,
    }
    writeln!(out, "Pairs    {} with 0, ½, 1, 1½ and 2 points", pairs.0.map(|count| count.to_string()).join(", "))?;
    if let Some(sprt) = sprt {
        let verdict = match sprt.decision(*pairs) {
            Some(Hypothesis::H0) => format!("H0 accepted, the lead is {} rather than {}", sprt.elo0, sprt.elo1),
            Some(Hypothesis::H1) => format!("H1 accepted, the lead is {} rather than {}", sprt.elo1, sprt.elo0),
            None => format!("undecided between {} and {}", sprt.elo0, sprt.elo1),
        };
        writeln!(out, "SPRT     {verdict} (LLR {:+.2}, bounds ±{:.2})", sprt.llr(*pairs), Sprt::BOUND)?;
    }
    if let Some(balance) = standings.stakes {
        writeln!(out, "Stakes   {balance:+}")?;
    }
    report_endings(out, standings)?;
    report_omissions(out, standings)
}

fn report_endings(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    const WIDEST_REASON: usize = 60;
    let mut endings: Vec<_> = standings.endings.iter().collect();
    endings.sort_by_key(|(_, results)| Reverse(results.count()));
    let width = endings.iter().map(|(reason, _)| reason.chars().count()).max().unwrap_or(0).min(WIDEST_REASON);
    writeln!(out, "Endings")?;
    for (reason, results) in endings {
        writeln!(out, "{:>7}  {:width$}  {}", results.count(), printable(reason), signed(*results))?;
    }
    Ok(())
}

fn report_omissions(out: &mut impl Write, standings: &Standings) -> io::Result<()> {
    let unpaired = standings.results.count() - 2 * standings.pairs.count();
    for (count, note) in [
        (unpaired, "Games without a partner, which count for the score and not for Elo"),
        (standings.unfinished, "Games left out for having no result"),
        (standings.repeated, "Games left out for repeating the seed and round of another"),
    ] {
        if count > 0 {
            writeln!(out, "{note}: {count}")?;
        }
    }
    Ok(())
}

fn signed(GameResults([losses, draws, wins]): GameResults) -> String {
    format!("+{wins} ={draws} -{losses}")
}
