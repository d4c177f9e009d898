//! The lines that the engine sends, in each dialect.

use std::fmt::{Display, Write};

use khanjar_rules::{Description, Move};
use khanjar_search::eval::Score;
use khanjar_search::perft;
use khanjar_search::search::SearchInfo;

use super::dialect::Dialect;
use crate::engine::OptionType;
use crate::protocol::output::one_line;

/// How UCI writes a string that is empty.
pub const EMPTY: &str = "<empty>";

pub fn info_string(dialect: Dialect, message: impl Display) -> String {
    format!("info {} {}", if dialect == Dialect::Ucci { "message" } else { "string" }, one_line(message))
}

pub fn option(dialect: Dialect, name: &str, option_type: OptionType) -> String {
    let (kind, default, values) = match option_type {
        OptionType::Spin { default, range } => {
            ("spin", Some(default.to_string()), format!(" min {} max {}", range.start(), range.end()))
        }
        OptionType::Check { default } => ("check", Some(default.to_string()), String::new()),
        OptionType::Combo { default, choices } => {
            ("combo", Some(default.into()), format!(" var {}", choices.join(" var ")))
        }
        OptionType::File => ("string", Some(EMPTY.into()), String::new()),
        OptionType::Button => ("button", None, String::new()),
    };
    let default = default.map_or_else(String::new, |default| format!(" default {default}"));
    match dialect {
        Dialect::Ucci => format!("option {name} type {kind}{values}{default}"),
        _ => format!("option name {name} type {kind}{default}{values}"),
    }
}

pub fn info(dialect: Dialect, game: &Description, progress: &SearchInfo, wdl: Option<[u32; 3]>) -> String {
    let SearchInfo { multipv, depth, seldepth, pv: line, nodes, elapsed, hashfull, .. } = progress;
    let (score, time) = (score(dialect, progress.score), elapsed.as_millis());
    let pv =
        if line.is_empty() { String::new() } else { format!(" pv {}", dialect.spelling().format_line(game, line)) };
    if dialect == Dialect::Ucci {
        let multipv = if *multipv > 1 { format!(" multipv {multipv}") } else { String::new() };
        return format!("{}\ninfo depth {depth}{multipv} score {score}{pv}", heartbeat(dialect, progress));
    }
    let wdl = wdl.map_or_else(String::new, |[wins, draws, losses]| format!(" wdl {wins} {draws} {losses}"));
    format!(
        "info depth {depth} seldepth {seldepth} multipv {} score {score}{wdl} nodes {nodes} nps {} \
         hashfull {hashfull} time {time}{pv}",
        multipv.max(&1),
        progress.nodes_per_second(),
    )
}

fn score(dialect: Dialect, score: Score) -> String {
    let centipawns = score.centipawns();
    match (dialect, score.mate_in()) {
        (Dialect::Ucci, _) => centipawns.to_string(),
        (_, None) => format!("cp {centipawns}"),
        (Dialect::Usi, Some(_)) => {
            let plies = Score::win_in(0).centipawns() - centipawns.abs();
            format!("mate {}", centipawns.signum() * plies)
        }
        (_, Some(moves)) => format!("mate {moves}"),
    }
}

pub fn heartbeat(dialect: Dialect, progress: &SearchInfo) -> String {
    let SearchInfo { depth, seldepth, nodes, elapsed, hashfull, .. } = progress;
    let (nps, time) = (progress.nodes_per_second(), elapsed.as_millis());
    match dialect {
        Dialect::Ucci => format!("info time {time} nodes {nodes}"),
        _ => format!("info depth {depth} seldepth {seldepth} nodes {nodes} nps {nps} hashfull {hashfull} time {time}"),
    }
}

/// The first move of `line`, and the second to ponder on.
pub fn best_move(dialect: Dialect, game: &Description, line: &[Move]) -> String {
    let text = |&mv| dialect.spelling().format(game, mv);
    match (line, dialect) {
        ([], Dialect::Uci | Dialect::Cyclone) => "bestmove (none)".to_owned(),
        ([], Dialect::Usi) => "bestmove resign".to_owned(),
        ([], Dialect::Ucci) => "nobestmove".to_owned(),
        ([best], _) => format!("bestmove {}", text(best)),
        ([best, reply, ..], _) => format!("bestmove {} ponder {}", text(best), text(reply)),
    }
}

/// USI's answer to `go mate`, from the result of [`Engine::solve_tsume`](crate::engine::Engine::solve_tsume).
pub fn checkmate(game: &Description, found: &SearchInfo) -> String {
    match found.score {
        score if score.is_win() => format!("checkmate {}", Dialect::Usi.spelling().format_line(game, &found.pv)),
        score if score.is_loss() => "checkmate nomate".to_owned(),
        _ => "checkmate timeout".to_owned(),
    }
}

/// The counts of a perft, laid out as the scripts that read Stockfish's expect.
pub fn perft(dialect: Dialect, game: &Description, depth: u32, parts: &[(Move, u128)]) -> String {
    let mut text = String::new();
    for &(mv, count) in parts {
        let _ = writeln!(text, "{}: {count}", dialect.spelling().format(game, mv));
    }
    format!("{text}\nNodes searched: {}\n", perft::total(depth, parts))
}
