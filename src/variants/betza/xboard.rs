//! Writing a term as XBoard reads it, which wants its modifiers in one order.

use khanjar_rules::board::Step;
use khanjar_rules::games::configured::{Blockers, Length};

use super::directions::{Leap, letters_of};
use super::syntax::{ATOMS, BetzaTerm, Modifiers};

impl BetzaTerm {
    /// The term for a `piece` line, which allows every move that the term does.
    pub fn for_xboard(&self, is_initial: bool) -> String {
        let initial = if is_initial { "i" } else { "" };
        let modes = |index: usize| self.modes(&self.legs[index], index + 1 == self.legs.len());
        if self.legs.len() == 1 && !self.legs[0].directions.is_empty() && !self.reads_alike() {
            let alone = |step: Step| {
                let (long, short) = (step.files.abs().max(step.ranks.abs()), step.files.abs().min(step.ranks.abs()));
                format!("{initial}{}{}{}", letters_of(step), modes(0), self.atom(&[Leap { long, short }]))
            };
            return self.first_steps().into_iter().map(alone).collect();
        }
        // XBoard cannot continue an oblique leap. It asks only where a move ends, so any way out and back will do.
        if self.goes_out_and_back() && self.leaps[0].is_oblique() {
            return format!("{initial}c{}mpabK", self.atom(&self.leaps));
        }
        let leg = |(index, leg): (usize, &Modifiers)| {
            format!("{}{}{}", if leg.same_length { "i" } else { "" }, leg.directions, modes(index))
        };
        let legs: Vec<_> = self.legs.iter().enumerate().map(leg).collect();
        format!("{initial}{}{}", legs.join("a"), self.atom(&self.leaps))
    }

    pub fn can_be_told_to_xboard(&self) -> bool {
        self.legs.len() == 1 || !self.leaps[0].is_oblique() || self.goes_out_and_back()
    }

    fn goes_out_and_back(&self) -> bool {
        matches!(&self.legs[..], [_, back] if back.directions == "b") && self.length == Length::UpTo(1)
    }

    /// Whether XBoard sees the same captures, and so the same checks.
    pub fn attacks_alike_in_xboard(&self) -> bool {
        let is_exact =
            |leg: &Modifiers| self.leaps[0].long < 3 || (leg.blockers == Blockers::Ignored && leg.jumps == 0);
        self.legs.iter().all(is_exact) || !self.legs.iter().any(|leg| leg.ends.by_capture)
    }

    /// Whether XBoard takes the directions of the first leg as Fairy-Stockfish does.
    fn reads_alike(&self) -> bool {
        let letters = &self.legs[0].directions;
        matches!(self.leaps[..], [leap] if letters == "f" || letters == "b" || (leap.short == 0 && !letters.contains('h')))
    }

    fn modes(&self, leg: &Modifiers, is_last: bool) -> String {
        let ends = leg.ends;
        let is_default = ends.on_empty
            && if is_last { ends.by_capture && !leg.en_passant } else { !ends.by_capture && !ends.on_piece };
        let turns_on_empty = leg.toggles_range && ends.on_empty && !is_last;
        // To XBoard `y` implies `m`, and a written `m` takes that away again.
        let turns_on_capture_alone = leg.toggles_range && !ends.on_empty && !ends.on_piece;
        // XBoard looks at only one of the squares that a leap of three passes over.
        let keeps_blockers =
            self.leaps[0].long < 3 || (leg.blockers == Blockers::AllEmpty && !self.leaps[0].is_oblique());
        let letters = [
            ('m', ends.on_empty && !is_default && !turns_on_empty || turns_on_capture_alone),
            ('c', ends.by_capture && !is_default),
            ('e', leg.en_passant),
            ('p', ends.on_piece && !leg.toggles_range),
            ('g', ends.on_piece && leg.toggles_range),
            ('y', leg.toggles_range && (turns_on_empty || !ends.on_piece)),
            ('n', leg.blockers == Blockers::AllEmpty && keeps_blockers),
        ];
        let jumps = std::iter::repeat_n('j', if keeps_blockers { leg.jumps.into() } else { 0 });
        letters.into_iter().filter(|&(_, is_set)| is_set).map(|(letter, _)| letter).chain(jumps).collect()
    }

    fn atom(&self, leaps: &[Leap]) -> String {
        let letter = ATOMS.iter().find(|&&(_, leap)| leaps == [leap]).map_or('K', |&(letter, _)| letter);
        let slider = "WFK".find(letter).map(|index| &"RBQ"[index..=index]);
        match (self.lengths().next().unwrap_or(self.length), slider) {
            (Length::UNLIMITED, Some(slider)) => slider.to_owned(),
            (Length::UpTo(1), _) => letter.to_string(),
            (Length::UNLIMITED | Length::AsBefore, _) => format!("{letter}0"),
            (Length::UpTo(most), Some(slider)) => format!("{slider}{most}"),
            (Length::UpTo(most), None) => format!("{letter}{most}"),
        }
    }
}
