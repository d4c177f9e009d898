//! The ends of a game, in the three classes that pyffish has for them.

use khanjar_rules::board::Color;
use khanjar_rules::{Outcome, Position, Reason, Rules, with_rules};

use super::counting;
use super::history::History;

const COUNT: Reason = Reason("counting rule");

fn on_the_board(position: &Position) -> Option<Outcome> {
    with_rules!(position, |game, state| game.immediate_outcome(state))
}

/// An end by a rule of the variant, after which no move is legal.
pub fn immediate(position: &Position) -> Option<Outcome> {
    on_the_board(position).filter(|outcome| outcome.reason != Reason::INSUFFICIENT_MATERIAL)
}

/// The end, if the side to move has no legal move.
pub fn without_moves(position: &Position) -> Outcome {
    immediate(position).unwrap_or_else(|| with_rules!(position, |game, state| game.outcome_without_moves(state)))
}

/// An end that a player has to claim.
pub fn optional(history: &History, count_started: i32) -> Option<Outcome> {
    let position = history.position();
    if position.in_check() && position.legal_moves().is_empty() {
        return None;
    }
    let by_count = || {
        let mut setup = position.setup();
        counting::restart(position.variant().ruleset()?, &mut setup, count_started);
        (setup.clock > setup.count_limit?.into()).then_some(Outcome::draw(COUNT))
    };
    let by_move_rule = with_rules!(position, |game, state| game.move_rule_outcome(state));
    by_move_rule.filter(|outcome| outcome.reason != COUNT).or_else(|| by_repetition(history)).or_else(by_count)
}

fn by_repetition(history: &History) -> Option<Outcome> {
    let position = history.position();
    let needed = with_rules!(position.variant(), |game| game.repetitions_to_end())?;
    let mut earlier = (0..history.moves.len()).rev().filter(|&ply| history.positions[ply].key() == position.key());
    let cycle = &history.moves[earlier.nth(needed.saturating_sub(2))?..];
    Some(with_rules!(position, |game, state| game.repetition_outcome(state, cycle)))
}

/// For the hand-written games, which pyffish has no opinion on.
pub fn cannot_win(position: &Position, color: Color) -> bool {
    !position.can_win(color) || on_the_board(position).is_some_and(|end| end.reason == Reason::INSUFFICIENT_MATERIAL)
}
