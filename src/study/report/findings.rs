//! What the figures come to, in a few sentences. Each claims only what its interval supports.

use super::tables::share;
use super::words::{self, NUMBER, PERCENT};
use crate::arena::statistics::Estimate;
use crate::study::Study;
use crate::study::settings::MIN_GAMES;
use crate::study::wdl::difference;

/// How far from an even score an edge is still small, and from where it makes a game lopsided.
const SMALL_EDGE: f64 = 0.06;
const LOPSIDED: f64 = 0.15;
/// A rule that is used in a smaller share of the games hardly matters.
const RARE: f64 = 0.02;

pub fn findings(study: &Study) -> Vec<String> {
    let Some(score) = study.results.all.score() else {
        return vec![format!("Too few games for any finding: that takes at least {MIN_GAMES}.")];
    };
    let mut findings = vec![balance(study, score)];
    findings.extend([draws(study), length(study), Some(values(study))].into_iter().flatten());
    findings.extend(idle_rules(study).chain(idle_pieces(study)));
    findings
}

fn balance(study: &Study, score: Estimate) -> String {
    let [first, second] = words::players(study);
    format!(
        "{} scores {}: {}.",
        words::capitalised(first),
        PERCENT.interval(Some(score)),
        verdict(score, [first, second])
    )
}

fn verdict(score: Estimate, [first, second]: [&str; 2]) -> String {
    let (leader, certain) = if score.value > 0.5 { (first, score.low - 0.5) } else { (second, 0.5 - score.high) };
    if certain <= 0.0 {
        "these games show no edge for either side".to_owned()
    } else if certain >= LOPSIDED {
        format!("the game is lopsided in favour of {leader}")
    } else if (score.value - 0.5).abs() <= SMALL_EDGE {
        format!("a small edge for {leader}")
    } else {
        format!("a clear edge for {leader}")
    }
}

fn draws(study: &Study) -> Option<String> {
    let [shallow, .., deep] = study.results.levels.map(|level| level.wdl.draw_rate());
    let trend = match shallow.zip(deep).map(|(shallow, deep)| difference(shallow, deep)) {
        Some(change) if change.low > 0.0 => ", and more as the search deepens",
        Some(change) if change.high < 0.0 => ", and fewer as the search deepens",
        _ => "",
    };
    let (reason, games) = study.results.endings.first()?;
    let rate = PERCENT.interval(study.results.all.draw_rate());
    Some(format!(
        "{rate} of the games are drawn{trend}. The commonest ending, at {}: {reason}.",
        share(study, games.games())
    ))
}

fn length(study: &Study) -> Option<String> {
    let [short, median, long] = study.results.length_percentiles()?;
    let branching = study.activity.branching.mean();
    Some(format!(
        "A typical game takes {median} moves, and four in five take {short} to {long}. \
         A player has {branching:.0} moves to choose from, on average."
    ))
}

fn values(study: &Study) -> String {
    let name = |kind| &study.game().piece(kind).name;
    let Some(unit) = study.values.unit else { return words::no_values(study) };
    let mut known: Vec<_> = study.values.known().filter(|&(kind, _)| kind != unit).collect();
    known.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    let worth = |&(kind, estimate): &(_, Estimate)| match estimate.low > 0.0 {
        true => format!("{} {}", name(kind), NUMBER.number(estimate.value)),
        false => format!("{} at most {}", name(kind), NUMBER.number(estimate.high)),
    };
    let list: Vec<_> = known.iter().map(worth).collect();
    if list.is_empty() {
        format!("No piece could be weighed against the {}.", name(unit))
    } else {
        format!("With the {} as 1, the pieces are worth about: {}.", name(unit), list.join(", "))
    }
}

fn idle_rules(study: &Study) -> impl Iterator<Item = String> {
    let games = words::games(study.settings.games);
    study.activity.rules.iter().filter_map(move |rule| match (rule.games_possible, rule.games_used) {
        (0, _) => Some(format!("The rule “{}” was never possible in {games}.", rule.name)),
        (_, 0) => Some(format!("The rule “{}” was never used in {games}, though it could have been.", rule.name)),
        (_, used) => (study.results.per_game(used)? < RARE)
            .then(|| format!("The rule “{}” was used in only {} of {games}.", rule.name, words::grouped(used))),
    })
}

fn idle_pieces(study: &Study) -> impl Iterator<Item = String> {
    let idle = study.game().pieces.iter().zip(&study.activity.pieces).filter(|(_, counts)| counts.moves == 0);
    idle.map(|(piece, counts)| match counts.occurs {
        true => format!("No {} ever moved.", piece.name),
        false => format!("No {} was ever on the board or one move from it, so it gets no value.", piece.name),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_is_claimed_only_as_far_as_the_interval_goes() {
        let of = |value: f64, margin: f64| {
            verdict(Estimate { value, low: value - margin, high: value + margin }, ["A", "B"])
        };
        assert_eq!(of(0.60, 0.15), "these games show no edge for either side");
        assert_eq!(of(0.53, 0.02), "a small edge for A");
        assert_eq!(of(0.30, 0.15), "a clear edge for B");
        assert_eq!(of(0.10, 0.05), "the game is lopsided in favour of B");
    }
}
