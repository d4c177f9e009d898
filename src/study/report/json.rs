//! The figures for a program. One that rests on too few games is `null`.

use khanjar_rules::notation::{coordinates, fen, san};
use serde_json::{Value, json};

use crate::arena::statistics::Estimate;
use crate::study::wdl::WdlCounts;
use crate::study::{Study, start_games};

/// The object of the first study, with that of the second, if there is one, under `compare`.
pub fn json(studies: &[Study]) -> String {
    let mut objects = studies.iter().map(object);
    let mut first = objects.next().unwrap_or_default();
    if let Some(second) = objects.next() {
        first["compare"] = second;
    }
    format!("{first:#}")
}

fn object(study: &Study) -> Value {
    let Study { start, settings, results, activity, .. } = study;
    let game = study.game();
    let levels = results.levels.iter().map(|level| with_wdl(json!({ "nodes": level.nodes }), level.wdl));
    let endings = results.endings.iter().map(|(reason, wdl)| {
        json!({ "reason": reason.0, "games": wdl.games(), "wins": wdl.wins, "draws": wdl.draws, "losses": wdl.losses })
    });
    let rules = activity.rules.iter().map(|rule| {
        json!({ "name": rule.name, "uses": rule.uses, "games_used": rule.games_used, "games_possible": rule.games_possible })
    });
    let squares = game.geometry.squares().map(|square| {
        let (arrivals, deaths) = (activity.arrivals[square.index()], activity.deaths[square.index()]);
        json!({ "square": game.geometry.name(square), "arrivals": arrivals, "deaths": deaths })
    });
    let figures = json!({
        "variant": game.name,
        "start": fen::format(start),
        "seed": settings.seed,
        "first_player": (!game.random_first_mover).then(|| game.side_name(start.side())),
        "by_depth": Value::from_iter(levels),
        "endings": Value::from_iter(endings),
        "length": length(study),
        "legal_moves": {
            "mean": results.all.is_enough().then(|| rounded(activity.branching.mean())),
            "by_move": Value::from_iter(activity.branching_over_time().into_iter().map(rounded)),
        },
        "values": values(study),
        "pieces": pieces(study),
        "rules": Value::from_iter(rules),
        "squares": Value::from_iter(squares),
        "first_moves": first_moves(study),
        "example": example(study),
    });
    with_wdl(figures, results.all)
}

fn length(study: &Study) -> Value {
    let percentile = |index: usize| study.results.length_percentiles().map(|lengths| lengths[index]);
    json!({
        "mean": interval(study.results.mean_length()),
        "tenth_percentile": percentile(0),
        "median": percentile(1),
        "ninetieth_percentile": percentile(2),
    })
}

fn values(study: &Study) -> Value {
    let (game, values) = (study.game(), &study.values);
    let unit = values.unit.map(|kind| &game.piece(kind).name);
    json!({ "games": values.games, "nodes": values.nodes, "unit": unit, "ini": values.ini_lines(game) })
}

fn pieces(study: &Study) -> Value {
    let game = study.game();
    let pieces = game.kinds().zip(&study.activity.pieces).map(|(kind, counts)| {
        let value = study.values.known().find(|&(valued, _)| valued == kind).map(|(_, value)| value);
        let piece = game.piece(kind);
        json!({
            "name": piece.name, "symbol": piece.symbol, "royal": piece.royal, "value": interval(value),
            "moves": counts.moves, "kills": counts.kills, "deaths": counts.deaths,
        })
    });
    pieces.collect()
}

fn first_moves(study: &Study) -> Value {
    let moves = study.first_moves.iter().map(|first| {
        let figures = json!({
            "move": coordinates::format(study.game(), first.mv),
            "san": san::format(&study.start, first.mv),
            "centipawns": (!first.score.is_decisive()).then(|| first.score.centipawns()),
            "mate_in": first.score.mate_in(),
        });
        with_wdl(figures, first.games)
    });
    moves.collect()
}

fn example(study: &Study) -> Value {
    let start_games::StudiedGame { record, outcome, .. } = &study.example;
    let moves = record.moves().iter().map(|&mv| coordinates::format(study.game(), mv));
    json!({
        "start": fen::format(record.start()),
        "moves": Value::from_iter(moves),
        "result": outcome.result(),
        "reason": outcome.reason.0,
    })
}

fn with_wdl(mut object: Value, wdl: WdlCounts) -> Value {
    object["games"] = wdl.games().into();
    object["wins"] = wdl.wins.into();
    object["draws"] = wdl.draws.into();
    object["losses"] = wdl.losses.into();
    object["score"] = interval(wdl.score());
    object["draw_rate"] = interval(wdl.draw_rate());
    object
}

fn interval(estimate: Option<Estimate>) -> Value {
    estimate.map_or(Value::Null, |Estimate { value, low, high }| {
        json!({ "estimate": rounded(value), "low": rounded(low), "high": rounded(high) })
    })
}

/// Further digits would be noise, and could differ between machines.
fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}
