//! The figures as tables of text, which the summary and the page both show.

use khanjar_rules::notation::san;

use super::words::{self, NUMBER, NumberFormat, PERCENT, TOO_FEW};
use crate::arena::statistics::Estimate;
use crate::study::Study;
use crate::study::activity::RuleActivity;
use crate::study::wdl::difference;

/// Rows of cells under a row of headings. The first cell of a row names it.
pub struct TextTable {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl TextTable {
    fn new<const N: usize>(headings: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Self {
        Self { headings: headings.map(str::to_owned).into(), rows: rows.into_iter().map(Vec::from).collect() }
    }
}

/// The main figures, with a column for each study and, if there are two, one for the change.
pub fn overview(studies: &[Study]) -> TextTable {
    let row = |name: &str, format: NumberFormat, figure: fn(&Study) -> Option<Estimate>| {
        let mut row = vec![name.to_owned()];
        row.extend(studies.iter().map(|study| format.interval(figure(study))));
        if let [old, new] = studies {
            row.push(figure(old).zip(figure(new)).map_or(TOO_FEW.to_owned(), |(old, new)| change(format, old, new)));
        }
        row
    };
    let mut headings = vec!["At a glance".to_owned()];
    headings.extend(studies.iter().map(|study| study.game().name.clone()));
    headings.extend((studies.len() == 2).then(|| "Change".to_owned()));
    let rows = vec![
        row("First player's score", PERCENT, |study| study.results.all.score()),
        row("Draws", PERCENT, |study| study.results.all.draw_rate()),
        row("Moves a game", NUMBER, |study| study.results.mean_length()),
    ];
    TextTable { headings, rows }
}

fn change(format: NumberFormat, old: Estimate, new: Estimate) -> String {
    let change = difference(old, new);
    let verdict = if change.low > 0.0 {
        "up"
    } else if change.high < 0.0 {
        "down"
    } else {
        "unclear"
    };
    format!("{verdict}: {}", format.interval(Some(change)))
}

pub fn depths(study: &Study) -> TextTable {
    let rows = study.results.levels.iter().map(|level| {
        let wdl = level.wdl;
        let [nodes, games] = [level.nodes, wdl.games()].map(words::grouped);
        [nodes, games, PERCENT.interval(wdl.score()), PERCENT.interval(wdl.draw_rate())]
    });
    TextTable::new(["Nodes a move", "Games", "First player's score", "Draws"], rows)
}

pub fn endings(study: &Study) -> TextTable {
    let rows = study.results.endings.iter().map(|(reason, wdl)| {
        let [wins, draws, losses] = [wdl.wins, wdl.draws, wdl.losses].map(words::grouped);
        [reason.to_string(), share(study, wdl.games()), wins, draws, losses]
    });
    TextTable::new(["For the first player", "Share", "Won", "Drawn", "Lost"], rows)
}

pub fn values(study: &Study) -> TextTable {
    let rows = study.values.pieces();
    let rows = rows.map(|(kind, value)| [study.game().piece(kind).name.clone(), words::value(study, kind, value)]);
    TextTable::new(["Piece", "Value"], rows)
}

pub fn pieces(study: &Study) -> TextTable {
    let rows = study.game().pieces.iter().zip(&study.activity.pieces).filter(|(_, counts)| counts.occurs).map(
        |(piece, counts)| {
            let [moves, kills, deaths] =
                [counts.moves, counts.kills, counts.deaths].map(|count| per_game(study, count));
            [format!("{} ({})", piece.name, piece.symbol), moves, kills, deaths]
        },
    );
    TextTable::new(["In a game", "Moves", "Kills", "Dies"], rows)
}

pub fn rules(study: &Study) -> TextTable {
    let row = |rule: &RuleActivity| {
        let [possible, used] = [rule.games_possible, rule.games_used].map(|games| share(study, games));
        [rule.name.to_owned(), possible, used, per_game(study, rule.uses)]
    };
    TextTable::new(
        ["Special rule", "Games with a chance", "Games with a use", "Uses a game"],
        study.activity.rules.iter().map(row),
    )
}

pub fn first_moves(study: &Study) -> TextTable {
    let rows = study.first_moves.iter().map(|first| {
        let (games, score) = (words::grouped(first.games.games()), PERCENT.interval(first.games.score()));
        [san::format(&study.start, first.mv), words::evaluation(first.score), games, score]
    });
    TextTable::new(["First move", "Engine", "Games", "Score"], rows)
}

/// What share of the study's games these are.
pub fn share(study: &Study, games: u64) -> String {
    study
        .results
        .per_game(games)
        .map_or(TOO_FEW.to_owned(), |share| rare_or(share, 0.001, PERCENT.number(share), "<0.1%"))
}

fn per_game(study: &Study, count: u64) -> String {
    study.results.per_game(count).map_or(TOO_FEW.to_owned(), |mean| rare_or(mean, 0.01, format!("{mean:.2}"), "<0.01"))
}

/// Keeps what is rare from being rounded to what never happens.
fn rare_or(value: f64, least: f64, written: String, rare: &str) -> String {
    if value > 0.0 && value < least { rare.to_owned() } else { written }
}
