//! An opening book: the first moves of the games of a PGN file.

use std::collections::HashMap;
use std::path::Path;

use khanjar_rules::notation::pgn::{self, RESULTS};
use khanjar_rules::{Move, Position, Variant};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::text::{self, ReadError};
use crate::variants::Catalogue;

const MAX_MEGABYTES: u64 = 32;
const MAX_PLIES: usize = 40;

#[derive(Default)]
pub struct Book {
    name: String,
    text: String,
    /// The moves of the game that is played, by the keys of their positions, each with its weight.
    moves: HashMap<u64, Vec<(Move, usize)>>,
}

impl Book {
    /// It has no moves before [`switch_to`](Self::switch_to). Also gives any warning of its encoding.
    pub fn read(path: &Path) -> Result<(Self, Option<String>), ReadError> {
        let (text, warning) = text::read_at_most(path, MAX_MEGABYTES)?;
        Ok((Self { name: path.display().to_string(), text, moves: HashMap::new() }, warning.map(|it| it.to_string())))
    }

    /// Takes the games of `variant`, and those that name none and are legal in it. Returns what the user should know.
    pub fn switch_to(&mut self, variant: &Variant, catalogue: &Catalogue) -> Option<String> {
        self.moves.clear();
        let (mut is_named, mut first_error, mut errors) = (HashMap::new(), None, 0);
        for entry in pgn::read(&self.text) {
            let mut is_variant = |name: &str| {
                let matches = || catalogue.find(name).is_ok_and(|found| found.name() == variant.name());
                *is_named.entry(name.to_owned()).or_insert_with(matches)
            };
            if entry.as_ref().is_ok_and(|entry| entry.variant().is_some_and(|name| !is_variant(name))) {
                continue;
            }
            match entry.and_then(|entry| Ok((entry.replay_up_to(variant, MAX_PLIES)?.record, entry.result()))) {
                Ok((record, result)) => {
                    let whites = RESULTS.iter().position(|&known| known == result).unwrap_or(1);
                    for (position, &mv) in record.positions().iter().zip(record.moves()) {
                        let weight = 1 + [whites, 2 - whites][position.side().index()];
                        let known = self.moves.entry(position.key()).or_default();
                        match known.iter_mut().find(|(other, _)| *other == mv) {
                            Some((_, total)) => *total += weight,
                            None => known.push((mv, weight)),
                        }
                    }
                }
                Err(error) => (first_error, errors) = (first_error.or(Some(error)), errors + 1),
            }
        }
        let (name, game) = (&self.name, variant.name());
        match first_error {
            Some(error) => {
                Some(format!("{name}: games left out of the book of {game}: {errors}; the first at {error}"))
            }
            None => (self.moves.is_empty() && !name.is_empty()).then(|| format!("{name} holds no opening of {game}")),
        }
    }

    /// One of the moves of the book that are `allowed`, as often as it was played and the more the better it scored.
    pub fn choose(&self, position: &Position, allowed: &[Move], rng: &mut impl Rng) -> Option<Move> {
        let known: Vec<_> = self.moves.get(&position.key())?.iter().filter(|(mv, _)| allowed.contains(mv)).collect();
        known.choose_weighted(rng, |(_, weight)| *weight).ok().map(|(mv, _)| *mv)
    }
}
