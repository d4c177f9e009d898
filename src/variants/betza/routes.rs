//! From the terms of a Betza string to the routes of a piece.

use khanjar_rules::board::Step;
use khanjar_rules::games::configured::{Blockers, Ends, Hop, Leg, Length, Route};

use super::directions::{first_steps, turns};
use super::syntax::{BetzaTerm, Modifiers, letter};
use crate::variants::diagnostic::Problem;
use crate::variants::ini::Word;
use crate::variants::limits::MAX_PATHS_OF_PIECE;

impl BetzaTerm {
    /// Refuses a term that has no move, or that brings the `paths` of its piece to more than a search could get through.
    pub fn check(&self, text: Word, paths: &mut f64) -> Result<(), Problem> {
        *paths += self.paths();
        if *paths > MAX_PATHS_OF_PIECE {
            return Err(text
                .problem(format!("this move has too many paths to be played: a piece may have {MAX_PATHS_OF_PIECE}"))
                .helped("give it fewer legs, directions or steps"));
        }
        if self.first_steps().is_empty() || self.legs[1..].iter().any(|leg| self.turns(leg).is_empty()) {
            return Err(letter(text, "h").problem("these letters select no direction"));
        }
        if self.last_leg().ends.on_piece && self.lengths().last() == Some(Length::UpTo(1)) {
            return Err(letter(text, "pg")
                .problem("a single leap has nothing to hop over")
                .helped("give it a range, as in pNN, or write j"));
        }
        if self.leaps[0].long == 1
            && self.legs.iter().zip(self.lengths()).any(|(leg, length)| length.bounds(u8::MAX).1 <= leg.jumps)
        {
            return Err(letter(text, "j").problem("'j' skips every square that this leg could reach"));
        }
        Ok(())
    }

    pub fn routes(&self) -> impl Iterator<Item = Route> {
        let lengths: Vec<_> = self.lengths().collect();
        self.first_steps()
            .into_iter()
            .map(move |step| Route { origins: self.origins, leg: self.leg(0, step, &lengths) })
    }

    pub fn first_steps(&self) -> Vec<Step> {
        let letters = &self.legs[0].directions;
        match self.leaps[..] {
            [leap] => first_steps(leap, letters, leap.short == 0),
            // XBoard gives a king's eight steps a direction each; Fairy-Stockfish, which has no further legs, does not.
            [leap, ..] if self.legs.len() > 1 && !letters.is_empty() => {
                turns(letters).into_iter().map(|turn| leap.compass()[turn]).collect()
            }
            _ => self.leaps.iter().flat_map(|&leap| first_steps(leap, letters, false)).collect(),
        }
    }

    /// The length of each leg.
    pub fn lengths(&self) -> impl Iterator<Item = Length> {
        // A lone step that hops is read as a slide, as it would have no move at all.
        let hops = self.legs.len() == 1 && self.last_leg().ends.on_piece && self.leaps[0].long == 1;
        let first = if hops && self.length == Length::UpTo(1) { Length::UNLIMITED } else { self.length };
        self.legs.iter().scan(first, |range, leg| {
            let length = if leg.same_length { Length::AsBefore } else { *range };
            if leg.toggles_range {
                *range = if *range == Length::UpTo(1) { Length::UNLIMITED } else { Length::UpTo(1) };
            }
            Some(length)
        })
    }

    /// Without letters a later leg goes any way that its atom has, but back.
    fn turns(&self, leg: &Modifiers) -> Vec<usize> {
        match self.leaps[..] {
            _ if !leg.directions.is_empty() => turns(&leg.directions),
            [leap] if !leap.is_oblique() => vec![0, 2, 6],
            _ => vec![0, 1, 2, 3, 5, 6, 7],
        }
    }

    /// A rough count of the ways to the start of the last leg, times its directions.
    pub fn paths(&self) -> f64 {
        let stops = self.lengths().take(self.legs.len() - 1).map(|length| f64::from(length.bounds(1).1.min(12)));
        let branches = self.legs[1..].iter().map(|leg| self.turns(leg).len() as f64);
        let captures = self.legs.iter().filter(|leg| leg.ends.by_capture && leg.ends.on_piece).map(|_| 2.0);
        stops.chain(branches).chain(captures).product::<f64>() * self.first_steps().len() as f64
    }

    fn leg(&self, index: usize, step: Step, lengths: &[Length]) -> Leg {
        let modifiers = &self.legs[index];
        let compass = self.leaps[0].compass();
        let heading = compass.iter().position(|&direction| direction == step).unwrap_or(0);
        let next: Vec<_> = self.legs.get(index + 1).map_or_else(Vec::new, |later| {
            self.turns(later)
                .into_iter()
                .map(|turn| self.leg(index + 1, compass[(heading + turn) % 8], lengths))
                .collect()
        });
        let hop = match (next.is_empty() && modifiers.ends.on_piece, modifiers.toggles_range) {
            (false, _) => Hop::Never,
            (true, false) => Hop::Cannon,
            (true, true) => Hop::Grasshopper,
        };
        // A single step passes over nothing, so there `j` skips the square itself.
        let is_unit = self.leaps[0].long == 1;
        Leg {
            step,
            length: lengths[index],
            skips: if is_unit { modifiers.jumps } else { 0 },
            blockers: if modifiers.jumps > 0 && !is_unit { Blockers::SomeOccupied } else { modifiers.blockers },
            hop,
            ends: Ends { on_piece: modifiers.ends.on_piece && hop == Hop::Never, ..modifiers.ends },
            next,
        }
    }
}
