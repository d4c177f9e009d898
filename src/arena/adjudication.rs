//! Ending a game early on the word of both engines.

use khanjar_rules::board::Color;
use khanjar_rules::{Move, Outcome, Reason, Record};
use khanjar_search::eval::Score;

const AGREED_WIN: Reason = Reason("adjudicated by score");
const AGREED_DRAW: Reason = Reason("adjudicated as level");
const MOVE_LIMIT: Reason = Reason("move limit");

/// A score that both engines must keep to for some moves each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreThreshold {
    pub centipawns: i32,
    pub moves: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Adjudication {
    /// One side is at least this far ahead.
    pub win: Option<ScoreThreshold>,
    /// Neither side is further ahead than this, and each has made the given number of moves.
    pub draw: Option<(ScoreThreshold, usize)>,
    /// The moves a side after which a game is drawn, as some rules let it go on for ever.
    pub max_moves: usize,
}

impl Adjudication {
    /// Plays on from `record` until the rules or an adjudication end the game. `choose` gives each move, with the
    /// score of the side that makes it if there was a search.
    pub fn play_out(&self, mut record: Record, choose: &mut dyn FnMut(&Record) -> (Move, Option<Score>)) -> Outcome {
        let mut for_white = Vec::new();
        loop {
            if let Some(outcome) = record.outcome().or_else(|| self.adjudicate(&for_white)) {
                return outcome;
            }
            let (mv, score) = choose(&record);
            for_white
                .push(score.map(|score| Score::from_centipawns(score.centipawns() * record.position().side().sign())));
            record.push(mv);
        }
    }

    /// Judges a game by White's score after each of its half-moves, where an engine gave one.
    pub fn adjudicate(&self, scores: &[Option<Score>]) -> Option<Outcome> {
        let lasts = |streak: ScoreThreshold, holds: &dyn Fn(i32) -> bool| {
            let run = scores.iter().rev().take_while(|score| score.is_some_and(|score| holds(score.centipawns())));
            run.count() / 2 >= streak.moves
        };
        let wins = |side: &Color| self.win.is_some_and(|win| lasts(win, &|lead| lead * side.sign() >= win.centipawns));
        let moves = scores.len() / 2;
        let is_level =
            |(draw, from): (ScoreThreshold, usize)| moves >= from && lasts(draw, &|lead| lead.abs() <= draw.centipawns);

        if let Some(winner) = Color::BOTH.into_iter().find(wins) {
            Some(Outcome::win(winner, AGREED_WIN))
        } else if self.draw.is_some_and(is_level) {
            Some(Outcome::draw(AGREED_DRAW))
        } else {
            (moves >= self.max_moves).then_some(Outcome::draw(MOVE_LIMIT))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcome(centipawns: &[Option<i32>]) -> Option<Outcome> {
        let rules = Adjudication {
            win: Some(ScoreThreshold { centipawns: 500, moves: 2 }),
            draw: Some((ScoreThreshold { centipawns: 10, moves: 1 }, 3)),
            max_moves: 4,
        };
        rules.adjudicate(&centipawns.iter().map(|score| score.map(Score::from_centipawns)).collect::<Vec<_>>())
    }

    #[test]
    fn a_win_needs_both_engines_to_agree_on_every_move() {
        assert_eq!(outcome(&[-500, -600, -700, -800].map(Some)), Some(Outcome::win(Color::Black, AGREED_WIN)));
        assert_eq!(outcome(&[499, 600, 700, 800].map(Some)), None);
        assert_eq!(outcome(&[600, -600, 600, -600].map(Some)), None);
        assert_eq!(outcome(&[Some(600), None, Some(600), Some(600), Some(600)]), None);
    }

    #[test]
    fn a_draw_waits_for_its_move() {
        assert_eq!(outcome(&[Some(0); 5]), None);
        assert_eq!(outcome(&[Some(-10); 6]), Some(Outcome::draw(AGREED_DRAW)));
        assert_eq!(outcome(&[None; 7]), None);
        assert_eq!(outcome(&[None; 8]), Some(Outcome::draw(MOVE_LIMIT)));
    }
}
