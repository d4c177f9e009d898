//! The rules that end a game which gets nowhere, and what decides such a game.

use khanjar_rules::Description;
use khanjar_rules::games::configured::{Counting, Ruleset, TieBreak, Wdl};

use super::words::{say, verb};

pub fn explain(game: &Description, rules: &Ruleset) -> Vec<Option<String>> {
    let ending = &rules.config.ending;
    vec![
        repetition(game, rules),
        say(ending.perpetual_check_loses, "Perpetual check loses."),
        say(ending.chasing_loses, "Whoever repeats a position by threatening to win one piece with every move loses."),
        say(ending.shuttling_loses, "Whoever brings a piece to one square a third time by going to and fro loses."),
        (ending.move_limit > 0)
            .then(|| format!("The game is drawn after {} moves each without progress.", ending.move_limit)),
        ending.counting.map(|rule| counting(rule).to_owned()),
        say(
            ending.bikjang,
            "When the kings face each other along an open line (bikjang), the side to move must part them, or pass and \
             so draw.",
        ),
        say(rules.config.allows_passing(), "Two passes in a row draw."),
        say(ending.on_full_board, "A full board is a draw."),
        ending.tie_break.map(|rule| tie_break(game, rule)),
    ]
}

fn repetition(game: &Description, rules: &Ruleset) -> Option<String> {
    let ending = Some(&rules.config.ending).filter(|ending| ending.repetitions > 0)?;
    let result = match (ending.repetition, ending.repetition_for_white) {
        (Wdl::Draw, _) => "the game is drawn".to_owned(),
        (result, true) => format!("{} {}", game.sides[0], verb(result)),
        (result, false) => format!("the side to move {}", verb(result)),
    };
    Some(format!("When a position has arisen {} times, {result}.", ending.repetitions))
}

fn counting(rule: Counting) -> &'static str {
    match rule {
        Counting::Makruk => {
            "Once no pawn is left, the moves are counted, and the game is drawn after 64. A bare king counts on from the \
             number of pieces, and to as few as 8 against two rooks."
        }
        Counting::Cambodian => {
            "Once a side has three pieces or fewer, the moves are counted, and the game is drawn at 64. With no pawn left, \
             a bare king counts on from the number of pieces, and to as few as 8 against two rooks."
        }
        Counting::Asean => {
            "Once no pawn is left, a bare king draws unless it is mated in 16 moves against a rook, else in 44 against a \
             piece that moves as a silver general, else in 64 against a knight."
        }
    }
}

fn tie_break(game: &Description, rule: TieBreak) -> String {
    let winner = match rule {
        TieBreak::JanggiPoints => &format!(
            "the side with more points: 13 for a rook, 7 for a cannon, 5 for a horse, 3 for an elephant or an advisor, \
             2 for a soldier, and 1.5 more for {}",
            game.sides[1]
        ),
        TieBreak::PieceCount => "the side with more pieces on the board",
        TieBreak::DrawOdds(side) => game.side_name(side),
    };
    format!("But a game that would be drawn is won by {winner}.")
}
