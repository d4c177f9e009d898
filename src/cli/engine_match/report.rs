//! The report of a match or a tournament, for people.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::arena::crosstable::Crosstable;
use crate::arena::printable::printable;
use crate::arena::ratings;
use crate::arena::standings::{GameResults, Standings};
use crate::arena::statistics::{Estimate, Hypothesis, Sprt};
use crate::cli::table::write_table;

/// More players than this get no column each.
const MAX_COLUMNS: usize = 20;

/// The standings in a few words, for a progress bar.
pub fn in_brief(table: &Crosstable, sprt: Option<Sprt>) -> String {
    let Some(standings) = table.only_match() else {
        let leader = ranking(table, ratings::of(table).as_deref())[0];
        return format!("{} leads", printable(&table.names[leader]));
    };
    let elo = standings.pairs.elo().map_or_else(String::new, |elo| format!("  Elo {:+.0}", elo.value));
    let llr = sprt.map_or_else(String::new, |sprt| format!("  LLR {:+.2}", sprt.llr(standings.pairs)));
    format!("{}{elo}{llr}", signed(standings.results))
}

/// The players, the best first: by rating, or without any by share of the points.
pub fn ranking(table: &Crosstable, ratings: Option<&[Estimate]>) -> Vec<usize> {
    let merit = |player: usize| ratings.map_or_else(|| share(table.total(player)), |ratings| ratings[player].value);
    let mut players: Vec<_> = (0..table.names.len()).collect();
    players.sort_by(|&one, &other| merit(other).total_cmp(&merit(one)));
    players
}

pub fn write(out: &mut impl Write, table: &Crosstable, sprt: Option<Sprt>) -> io::Result<()> {
    match table.only_match() {
        Some(standings) => write_match(out, table, standings, sprt)?,
        None => write_tournament(out, table)?,
    }
    let unpaired = table.only_match().map_or(0, |standings| standings.unpaired().count());
    for (count, note) in [
        (unpaired, "Games without a partner, which count for the score and not for Elo"),
        (table.unfinished, "Games left out for having no result"),
        (table.repeated(), "Games left out for repeating the seed and round of another"),
    ] {
        if count > 0 {
            writeln!(out, "{note}: {count}")?;
        }
    }
    Ok(())
}

fn write_match(out: &mut impl Write, table: &Crosstable, standings: &Standings, sprt: Option<Sprt>) -> io::Result<()> {
    let Standings { results, pairs, .. } = standings;
    writeln!(out, "{}", printable(format_args!("{} against {} at {}", table.names[0], table.names[1], table.variant)))?;
    let (points, games) = (results.points(), results.count());
    writeln!(out, "Score    {}, {points} of {games} ({:.1}%)", signed(*results), 100.0 * share(*results))?;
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
    write_endings(out, &standings.endings, signed)
}

fn write_tournament(out: &mut impl Write, table: &Crosstable) -> io::Result<()> {
    let ratings = ratings::of(table);
    let players = ranking(table, ratings.as_deref());
    let opponents = if players.len() <= MAX_COLUMNS { &players[..] } else { &[] };
    let has_stakes = players.iter().any(|&player| table.stakes(player).is_some());

    let mut header = ["", "Player", "Elo", "95%", "Points", "Games", "Score"].map(String::from).to_vec();
    header.extend(has_stakes.then(|| "Stakes".to_owned()));
    header.extend((1..=opponents.len()).map(|place| place.to_string()));
    let row = |(place, &player): (usize, &usize)| {
        let (total, rating) = (table.total(player), ratings.as_ref().map(|ratings| ratings[player]));
        let mut cells = vec![
            place.to_string(),
            printable(&table.names[player]),
            rating.map_or("?".to_owned(), |rating| format!("{:+}", rating.value.round() as i64)),
            rating.map_or("?".to_owned(), |rating| format!("±{:.0}", rating.high - rating.value)),
            format!("{:.1}", total.points()),
            total.count().to_string(),
            format!("{:.1}%", 100.0 * share(total)),
        ];
        cells.extend(has_stakes.then(|| format!("{:+}", table.stakes(player).unwrap_or(0))));
        let results = opponents.iter().map(|&opponent| table.results(player, opponent));
        cells.extend(
            results.map(|results| results.map_or("-".to_owned(), |it| format!("{}/{}", it.points(), it.count()))),
        );
        cells
    };
    writeln!(out, "{} players at {}, {} games", players.len(), printable(&table.variant), table.games())?;
    write_table(out, header, (1..).zip(&players).map(row), &[1])?;
    if ratings.is_none() {
        writeln!(out, "There are no ratings, as no chain of games links all the players")?;
    }

    let mut endings = BTreeMap::<String, GameResults>::new();
    for (reason, &results) in table.matches.values().flat_map(|standings| &standings.endings) {
        let total = endings.entry(reason.clone()).or_default();
        *total = [*total, results].into_iter().sum();
    }
    write_endings(out, &endings, |_| String::new())
}

fn write_endings(
    out: &mut impl Write,
    endings: &BTreeMap<String, GameResults>,
    detail: fn(GameResults) -> String,
) -> io::Result<()> {
    const WIDEST_REASON: usize = 60;
    let mut endings: Vec<_> = endings.iter().collect();
    endings.sort_by_key(|(_, results)| Reverse(results.count()));
    let width = endings.iter().map(|(reason, _)| reason.chars().count()).max().unwrap_or(0).min(WIDEST_REASON);
    writeln!(out, "Endings")?;
    for (reason, results) in endings {
        let line = format!("{:>7}  {:width$}  {}", results.count(), printable(reason), detail(*results));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn share(results: GameResults) -> f64 {
    results.points() / results.count().max(1) as f64
}

fn signed(GameResults([losses, draws, wins]): GameResults) -> String {
    format!("+{wins} ={draws} -{losses}")
}
