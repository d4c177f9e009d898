//! The games on offer, by name.

use std::path::Path;
use std::sync::LazyLock;

use thiserror::Error;

use super::build::Blueprint;
use super::diagnostic::{Diagnostic, Source, suggestion};
use super::loader::{self, Author, BUILT_IN, Listing};
use super::{limits, unsupported};
use crate::games::{MoveKind, Variant, configured};
use crate::notation::text::{self, ReadError};

/// What the chess-like built-in games are in the terms of the file, and the parents that are no games of their own.
static PARENTS: LazyLock<Vec<Listing>> = LazyLock::new(|| own_file("parents.ini", include_str!("parents.ini"), &[]));

static SHIPPED: LazyLock<Catalogue> = LazyLock::new(|| {
    let listed = |variant: &Variant| {
        let parent = PARENTS.iter().find(|parent| parent.variant.name() == variant.name());
        Listing { variant: variant.clone(), definition: parent.and_then(|parent| parent.definition.clone()) }
    };
    let mut listings: Vec<_> = BUILT_IN.iter().map(listed).collect();
    listings.extend(own_file("variants.ini", include_str!("../../variants.ini"), &listings));
    Catalogue::new(listings)
});

fn own_file(name: &str, text: &str, known: &[Listing]) -> Vec<Listing> {
    let source = Source::new(name, text::decode(text.as_bytes()));
    let (listings, diagnostics) = loader::load(source, Author::Khanjar, known);
    debug_assert!(diagnostics.is_empty(), "{}", diagnostics[0]);
    listings
}

/// A name that no playable game has.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum UnknownVariant {
    #[error("there is no variant '{name}'{}", hint.as_ref().map_or_else(String::new, |hint| format!(" ({hint})")))]
    Missing { name: String, hint: Option<String> },
    /// The file has it, and this is why it was skipped.
    #[error("{0}")]
    Skipped(String),
}

/// The games on offer: the built-in ones, then those of the user's file, then those of the shipped one.
#[derive(Clone, Debug)]
pub struct Catalogue {
    variants: Vec<Variant>,
    listings: Vec<Listing>,
    /// How many games the user's file has added.
    own_count: usize,
    /// The errors of the user's file.
    errors: Vec<Diagnostic>,
}

impl Catalogue {
    /// The games that come with the program.
    pub fn shipped() -> Self {
        SHIPPED.clone()
    }

    /// The shipped games and those of a file, with the problems of the file. A section that has an error is skipped,
    /// and one that has the name of a game of the shipped file takes its place.
    pub fn load(path: &Path) -> Result<(Self, Vec<Diagnostic>), ReadError> {
        Ok(Self::from_text(&path.display().to_string(), text::read_at_most(path, limits::MAX_MEGABYTES)?))
    }

    /// As [`load`](Self::load), for the text of a file with this name.
    pub fn from_text(name: &str, text: String) -> (Self, Vec<Diagnostic>) {
        let known: Vec<_> = SHIPPED.listings.iter().chain(PARENTS.iter()).cloned().collect();
        let (own, diagnostics) = loader::load(Source::new(name, text), Author::User, &known);
        let errors: Vec<_> = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).cloned().collect();

        let names = || {
            own.iter()
                .map(|listing| listing.variant.name())
                .chain(errors.iter().filter_map(|error| error.section.as_deref()))
        };
        let is_kept = |listing: &&Listing| !names().any(|name| name.eq_ignore_ascii_case(listing.variant.name()));
        let (built_in, classics) = SHIPPED.listings.split_at(BUILT_IN.len());
        let listings = built_in.iter().chain(&own).chain(classics.iter().filter(is_kept)).cloned().collect();
        (Self { own_count: own.len(), errors, ..Self::new(listings) }, diagnostics)
    }

    fn new(listings: Vec<Listing>) -> Self {
        Self {
            variants: listings.iter().map(|listing| listing.variant.clone()).collect(),
            listings,
            own_count: 0,
            errors: Vec::new(),
        }
    }

    pub fn variants(&self) -> &[Variant] {
        &self.variants
    }

    pub fn own_count(&self) -> usize {
        self.own_count
    }

    pub fn find(&self, name: &str) -> Result<Variant, UnknownVariant> {
        if let Some(listing) = self.listing(name) {
            return Ok(listing.variant.clone());
        }
        let is_about_it =
            |error: &&Diagnostic| error.section.as_ref().is_some_and(|section| section.eq_ignore_ascii_case(name));
        if let Some(error) = self.errors.iter().find(is_about_it) {
            return Err(UnknownVariant::Skipped(error.to_string()));
        }
        let alike = || suggestion(name, &self.variants.iter().map(Variant::name).collect::<Vec<_>>());
        let hint = unsupported::mechanic_of_game(name)
            .map(|mechanic| format!("Khanjar does not play {mechanic}"))
            .or_else(alike);
        Err(UnknownVariant::Missing { name: name.to_owned(), hint })
    }

    /// The same game with the castling of Chess960: from any files, and written as the king taking its rook.
    /// A game without castling is its own such form.
    pub fn chess960(&self, variant: &Variant) -> Variant {
        let game = variant.description();
        let would_change = game.special_moves.contains(&MoveKind::Castling) && !game.castles_onto_rook;
        let definition =
            self.listing(&game.name).and_then(|listing| listing.definition.as_deref()).filter(|_| would_change);
        let blueprint = definition.cloned().and_then(|mut definition| {
            definition.laws.castling.chess960 = true;
            Blueprint::new(&game.name, &game.title, &definition).ok()
        });
        blueprint
            .map_or_else(|| variant.clone(), |blueprint| configured::variant(blueprint.description, blueprint.rules))
    }

    fn listing(&self, name: &str) -> Option<&Listing> {
        self.listings.iter().find(|listing| listing.variant.name().eq_ignore_ascii_case(name))
    }
}
