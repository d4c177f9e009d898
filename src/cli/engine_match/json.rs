//! The report of a match or a tournament, for programs.

use serde_json::{Map, Value, json};

use super::report::ranking;
use crate::arena::crosstable::Crosstable;
use crate::arena::ratings;
use crate::arena::standings::{GameResults, Standings};
use crate::arena::statistics::{Estimate, Hypothesis, Sprt};

pub fn of(table: &Crosstable, sprt: Option<Sprt>) -> Value {
    let ratings = ratings::of(table);
    let player = |player: usize| {
        let rating = ratings.as_ref().map(|ratings| ratings[player]);
        let own = json!({ "name": table.names[player], "elo": interval(rating), "stakes": table.stakes(player) });
        with_results(own, table.total(player))
    };
    let matches =
        table.matches.iter().map(|(players, standings)| of_match(players.map(|it| &table.names[it]), standings));
    let sprt = sprt.zip(table.only_match()).map(|(sprt, standings)| {
        let accepted = sprt.decision(standings.pairs).map(|it| if it == Hypothesis::H0 { "H0" } else { "H1" });
        json!({ "elo0": sprt.elo0, "elo1": sprt.elo1, "llr": sprt.llr(standings.pairs), "bound": Sprt::BOUND, "accepted": accepted })
    });
    json!({
        "variant": table.variant,
        "games": table.games(),
        "unfinished": table.unfinished,
        "repeated": table.repeated(),
        "players": ranking(table, ratings.as_deref()).into_iter().map(player).collect::<Vec<_>>(),
        "matches": matches.collect::<Vec<_>>(),
        "sprt": sprt,
    })
}

fn of_match(names: [&String; 2], standings: &Standings) -> Value {
    let endings = standings.endings.iter().map(|(reason, &results)| (reason.clone(), with_results(json!({}), results)));
    let own = json!({
        "players": names,
        "pairs": standings.pairs.0,
        "elo": interval(standings.pairs.elo()),
        "stakes": standings.stakes,
        "endings": endings.collect::<Map<_, _>>(),
    });
    with_results(own, standings.results)
}

fn with_results(mut object: Value, results: GameResults) -> Value {
    for (key, count) in ["losses", "draws", "wins"].into_iter().zip(results.0).chain([("games", results.count())]) {
        object[key] = count.into();
    }
    object["points"] = results.points().into();
    object
}

/// A number that is infinite becomes null.
fn interval(estimate: Option<Estimate>) -> Value {
    estimate.map_or(Value::Null, |Estimate { value, low, high }| json!({ "estimate": value, "low": low, "high": high }))
}
