//! The games on offer, by name.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use khanjar_rules::{Description, MoveKind, Variant};
use khanjar_search::eval::{DefaultNetwork, EvalData};
use thiserror::Error;

use super::build::Blueprint;
use super::built_in::BUILT_IN;
use super::diagnostic::{Diagnostic, Source, suggestion};
use super::ini::Word;
use super::loader::{self, Author, Listing};
use super::{aliases, diagram, limits, path_list, shipped};
use crate::text::{self, EncodingWarning, ReadError};

/// What the chess-like built-in games are in the terms of the file, and the parents that are no games of their own.
static PARENTS: LazyLock<Vec<Listing>> = LazyLock::new(|| own_file("parents.ini", include_str!("parents.ini"), &[]));

static SHIPPED: LazyLock<Catalogue> = LazyLock::new(|| {
    let listed = |variant: &Variant| {
        let parent = PARENTS.iter().find(|parent| parent.variant.name() == variant.name());
        Listing { variant: variant.clone(), definition: parent.and_then(|parent| parent.definition.clone()) }
    };
    let mut listings: Vec<_> = BUILT_IN.iter().map(listed).collect();
    listings.extend(own_file("variants.ini", shipped::TEXT, &listings));
    Catalogue::new(listings)
});

fn own_file(name: &str, text: &str, known: &[Listing]) -> Vec<Listing> {
    let source = Source::new(name, text::normalize(text));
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
    #[error("'{name}' could be any of the variants {}", candidates.join(", "))]
    Ambiguous { name: String, candidates: Vec<String> },
}

/// What is wrong with the user's files of variants.
#[derive(Debug, Default)]
pub struct LoadReport {
    pub diagnostics: Vec<Diagnostic>,
    pub encoding_warnings: Vec<EncodingWarning>,
}

/// The games on offer: the built-in ones, then those of the user's files, then those of the shipped one.
#[derive(Clone, Debug)]
pub struct Catalogue {
    variants: Vec<Variant>,
    listings: Vec<Listing>,
    /// How many of the built-in games no Diagram has replaced.
    built_in_count: usize,
    /// How many games the user's files have added.
    own_count: usize,
    /// The names of their sections, skipped ones included.
    own_names: Vec<String>,
    /// The first of them that comes from a Diagram.
    pub first_diagram: Option<String>,
    /// The errors of the user's files.
    errors: Vec<Diagnostic>,
}

impl Catalogue {
    /// The games that come with the program.
    pub fn shipped() -> Self {
        SHIPPED.clone()
    }

    /// The shipped games and those of a [list of files](path_list), with what is wrong in the files. A section that
    /// has an error is skipped. One that has the name of a game of an earlier file, or of the shipped one, takes its
    /// place.
    pub fn load(list: &Path) -> Result<(Self, LoadReport), ReadError> {
        let (mut catalogue, mut report) = (Self::shipped(), LoadReport::default());
        for path in path_list::split(list) {
            let (text, warning) = text::read_at_most(&path, limits::MAX_MEGABYTES)?;
            report.encoding_warnings.extend(warning);
            report.diagnostics.extend(catalogue.add_file(&path.display().to_string(), text));
        }
        Ok((catalogue, report))
    }

    /// As [`load`](Self::load), for the text of one file with this name.
    #[cfg(any(test, feature = "fuzzing"))]
    pub fn from_text(name: &str, text: String) -> (Self, Vec<Diagnostic>) {
        let mut catalogue = Self::shipped();
        let diagnostics = catalogue.add_file(name, text);
        (catalogue, diagnostics)
    }

    /// The shipped games and those of a text from a stranger, which makes it read no file.
    pub fn from_pasted(text: &str) -> (Self, Vec<Diagnostic>) {
        let (mut catalogue, source) = (Self::shipped(), Source::new("definition", text::normalize(text)));
        let name = diagram::own_name(&source.text);
        let diagnostics = catalogue.add(source.without_files(), &name);
        (catalogue, diagnostics)
    }

    /// A Diagram's game is named after the file.
    pub fn add_file(&mut self, name: &str, text: String) -> Vec<Diagnostic> {
        self.add_text(name, text, diagram::name_after(name))
    }

    /// As [`add_file`](Self::add_file), but a Diagram's game is called `diagram_name`.
    pub fn add_text(&mut self, name: &str, text: String, diagram_name: &str) -> Vec<Diagnostic> {
        self.add(Source::new(name, text), diagram_name)
    }

    fn add(&mut self, source: Source, diagram_name: &str) -> Vec<Diagnostic> {
        let is_diagram = diagram::is_meant(&source.text);
        let (added, diagnostics) = if is_diagram {
            let reading = diagram::read(source, diagram_name);
            (reading.listings, reading.diagnostics)
        } else {
            let is_playable = |parent: &&Listing| self.error_of(parent.variant.name()).is_none();
            let known: Vec<_> = self.listings.iter().chain(PARENTS.iter().filter(is_playable)).cloned().collect();
            loader::load(source, Author::User, &known)
        };
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());

        let skipped = errors.clone().filter_map(|error| error.section.as_deref());
        let mut folded = HashSet::new();
        let mut names: Vec<_> = added.iter().map(|listing| listing.variant.name()).chain(skipped).collect();
        names.retain(|name| folded.insert(name.to_ascii_lowercase()));
        if is_diagram && self.first_diagram.is_none() {
            self.first_diagram = names.first().map(|&name| name.to_owned());
        }
        let is_kept = |name: &str| !folded.contains(&name.to_ascii_lowercase());
        self.own_names.retain(|name| is_kept(name));
        self.own_names.extend(names.into_iter().map(str::to_owned));
        self.errors.retain(|error| error.section.as_deref().is_none_or(is_kept));
        self.errors.extend(errors.cloned());

        let mut classics = self.listings.split_off(self.built_in_count + self.own_count);
        let mut own = self.listings.split_off(self.built_in_count);
        // A section that is refused for having a built-in name leaves that game alone.
        let is_added = |name: &str| added.iter().any(|listing| listing.variant.name().eq_ignore_ascii_case(name));
        self.listings
            .retain(|old| if is_diagram { is_kept(old.variant.name()) } else { !is_added(old.variant.name()) });
        self.built_in_count = self.listings.len();
        for listings in [&mut own, &mut classics] {
            listings.retain(|listing| is_kept(listing.variant.name()));
        }
        self.own_count = own.len() + added.len();
        self.listings.extend(own.into_iter().chain(added).chain(classics));
        self.variants = self.listings.iter().map(|listing| listing.variant.clone()).collect();
        diagnostics
    }

    fn new(listings: Vec<Listing>) -> Self {
        Self {
            variants: listings.iter().map(|listing| listing.variant.clone()).collect(),
            listings,
            built_in_count: BUILT_IN.len(),
            own_count: 0,
            own_names: Vec::new(),
            first_diagram: None,
            errors: Vec::new(),
        }
    }

    pub fn variants(&self) -> &[Variant] {
        &self.variants
    }

    /// The games of the user's files.
    pub fn own(&self) -> &[Variant] {
        &self.variants[self.built_in_count..][..self.own_count]
    }

    pub fn own_names(&self) -> &[String] {
        &self.own_names
    }

    /// The game that a user, a file or another program means. In order: its name; its name with other spacing; an
    /// [alias](aliases); its title; either without "Chess"; and any of these with "960", as pychess names shuffled games.
    pub fn find(&self, name: &str) -> Result<Variant, UnknownVariant> {
        let folded = aliases::fold(name);
        let shuffled = || {
            let base = self.find_folded(name, folded.strip_suffix("960")?)?;
            Some(base.map(|base| self.with_chess960_castling(&base, "960")))
        };
        self.find_exact(name).or_else(|| self.find_folded(name, &folded)).or_else(shuffled).unwrap_or_else(|| {
            let hint = suggestion(name, &self.variants.iter().map(Variant::name).collect::<Vec<_>>());
            Err(UnknownVariant::Missing { name: name.to_owned(), hint })
        })
    }

    /// None if no section has this name, in any letter case.
    fn find_exact(&self, name: &str) -> Option<Result<Variant, UnknownVariant>> {
        let skipped = || Some(Err(UnknownVariant::Skipped(self.error_of(name)?.to_string())));
        self.listing(name).map(|listing| Ok(listing.variant.clone())).or_else(skipped)
    }

    fn find_folded(&self, name: &str, folded: &str) -> Option<Result<Variant, UnknownVariant>> {
        let titled = self.variants.iter().map(|variant| [variant.name(), &variant.description().title]);
        let skipped = self.errors.iter().filter_map(|error| Some([error.section.as_deref()?; 2]));
        let games: Vec<_> = titled.chain(skipped).map(|words| (words[0], words.map(aliases::fold))).collect();
        let only = |fits: &dyn Fn(&[String; 2]) -> bool| {
            let found: BTreeSet<_> = games.iter().filter(|(_, words)| fits(words)).map(|&(name, _)| name).collect();
            if found.len() > 1 {
                let candidates = found.into_iter().map(str::to_owned).collect();
                return Some(Err(UnknownVariant::Ambiguous { name: name.to_owned(), candidates }));
            }
            self.find_exact(found.first()?)
        };
        only(&|[name, _]| name == folded)
            .or_else(|| self.find_exact(aliases::canonical(folded)?))
            .or_else(|| only(&|[_, title]| title == folded))
            .or_else(|| only(&|words| words.iter().any(|word| aliases::stem(word) == aliases::stem(folded))))
    }

    /// Why the section of this name was skipped.
    fn error_of(&self, name: &str) -> Option<&Diagnostic> {
        self.errors
            .iter()
            .find(|error| error.section.as_ref().is_some_and(|section| section.eq_ignore_ascii_case(name)))
    }

    /// The same game with the castling of Chess960: from any files, and written as the king taking its rook.
    /// A game without castling is its own such form.
    pub fn chess960(&self, variant: &Variant) -> Variant {
        self.with_chess960_castling(variant, "")
    }

    /// If the rules change, `suffix` goes on the name and the title, so that a saved game leads back to them.
    fn with_chess960_castling(&self, variant: &Variant, suffix: &str) -> Variant {
        let game = variant.description();
        if !game.allows(MoveKind::CASTLING) || game.castles_onto_rook {
            return variant.clone();
        }
        let (name, title) =
            (format!("{}{suffix}", game.name), format!("{} {suffix}", game.title).trim_end().to_owned());
        let network = EvalData::of(game).network.clone();
        if matches!(network, DefaultNetwork::Embedded(_)) {
            // Only the hand-written game has that network's inputs.
            return variant.redescribed(Description { name, title, castles_onto_rook: true, ..game.clone() });
        }
        let definition = self.listing(&game.name).and_then(|listing| listing.definition.as_deref());
        let blueprint = definition.cloned().and_then(|mut definition| {
            definition.config.castling.chess960 = true;
            Blueprint::new(&name, &title, &definition).ok()
        });
        let Some(Blueprint { mut description, rules }) = blueprint else { return variant.clone() };
        description.attachments.insert(EvalData::of(&description).with_network(network));
        Variant::configured(description, rules)
    }

    /// Whether pyffish writes the moves of this game as shogi players do.
    pub fn has_shogi_template(&self, name: &str) -> bool {
        self.listing(name).and_then(|listing| listing.definition.as_deref()).is_some_and(|game| game.has_shogi_template)
    }

    /// The moves of a game's piece in Betza's notation, if its definition has them.
    pub fn betza(&self, game: &str, symbol: &str) -> Option<&str> {
        let definition = self.listing(game)?.definition.as_deref()?;
        Some(&definition.pieces[&definition.slot_of(Word::whole(symbol)).ok()?].betza)
    }

    fn listing(&self, name: &str) -> Option<&Listing> {
        self.listings.iter().find(|listing| listing.variant.name().eq_ignore_ascii_case(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(catalogue: &Catalogue, name: &str) -> String {
        catalogue.find(name).map_or_else(|error| error.to_string(), |variant| variant.name().to_owned())
    }

    #[test]
    fn every_shipped_game_is_found_by_its_title() {
        let catalogue = Catalogue::shipped();
        for variant in catalogue.variants() {
            assert_eq!(resolve(&catalogue, &variant.description().title), variant.name());
        }
    }

    #[test]
    fn the_spellings_of_other_programs_are_known() {
        for (name, spellings) in [
            ("chess", "Standard,normal,Classical,From Position,fromPosition,Standard Chess"),
            ("fischerandom", "Chess960,chess 960,Fischer Random,fischerrandom,Fischer Random Chess"),
            ("caparandom", "Caparandom,capablanca960,Capablanca Random"),
            ("3check", "Three-check,threeCheck,Three check chess,3-check,3 check"),
            ("3check960", "3check960,Three-check 960"),
            ("seirawan", "S-Chess,Seirawan Chess"),
            ("kingofthehill", "King of the Hill,kingOfTheHill,KOTH"),
            ("racingkings", "Racing Kings,Racing,Race"),
            ("antichess", "Anti chess,Anti,antichess960"),
            ("giveaway", "Give away,Give away chess"),
            ("crazyhouse", "Crazy House,ZH"),
            ("atomic", "Atomic chess,atom"),
            ("horde", "Horde chess"),
            ("misere", "MISÈRE"),
        ] {
            for spelling in spellings.split(',') {
                assert_eq!(resolve(&Catalogue::shipped(), spelling), name, "{spelling}");
            }
        }
        assert!(Catalogue::shipped().find("3check960").unwrap().description().castles_onto_rook);
        for spelling in ["", "960", "-", "chess+"] {
            assert!(resolve(&Catalogue::shipped(), spelling).starts_with("there is no variant"), "{spelling}");
        }
    }

    #[test]
    fn an_exact_name_wins_and_a_tie_is_refused() {
        let ini =
            "[standard:chess]\n[koth:chess]\nmaxFile = 99\n[a-b:chess]\ntitle = Janus\n[a_b:chess]\ntitle = Normal";
        let (catalogue, _) = Catalogue::from_text("a.ini", ini.to_owned());
        let found = ["Standard", "a-b", "a_b", "Janus", "Normal"].map(|name| resolve(&catalogue, name));
        assert_eq!(found, ["standard", "a-b", "a_b", "janus", "chess"]);
        assert!(resolve(&catalogue, "koth").contains("koth is skipped"));
        assert_eq!(resolve(&catalogue, "A B"), "'A B' could be any of the variants a-b, a_b");
    }
}
