//! The games of the process, as pyffish plays them.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use khanjar::internals::Catalogue;
use khanjar_rules::{Description, Variant};
use pyo3::prelude::*;

use crate::error::refusal;

/// The games whose start pyffish writes without its empty fields. Programs store that text, and compare with it.
const SHORT_START_FEN: &str = "ataxx breakthrough checkshogi clobber clobber10 dobutsu euroshogi flipello flipersi \
    gorogoro judkins kyotoshogi micro mini minishogi okisakishogi shogi shoshogi torishogi yarishogi";

/// Attached to a game whose default notation is that of shogi.
pub struct ShogiTemplate;

struct Loaded {
    catalogue: Catalogue,
    /// By name, without and with the castling of Chess960. Their tables take long to build.
    adapted: HashMap<String, [Variant; 2]>,
}

fn loaded() -> MutexGuard<'static, Loaded> {
    static LOADED: LazyLock<Mutex<Loaded>> =
        LazyLock::new(|| Mutex::new(Loaded { catalogue: Catalogue::shipped(), adapted: HashMap::new() }));
    LOADED.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pyfunction]
pub fn loaded_variants() -> Vec<String> {
    loaded().catalogue.variants().iter().map(|variant| variant.name().to_owned()).collect()
}

/// Adds the games of an INI text, and tells why it has skipped any.
#[pyfunction]
pub fn load_variants(ini: &str) -> Vec<String> {
    let mut loaded = loaded();
    loaded.adapted.clear();
    loaded.catalogue.add("config", ini)
}

/// The same for a list of files.
#[pyfunction]
pub fn load_variant_files(paths: PathBuf) -> PyResult<Vec<String>> {
    let mut loaded = loaded();
    loaded.adapted.clear();
    loaded.catalogue.add_files(&paths).map_err(refusal)
}

pub fn find(name: &str, chess960: bool) -> PyResult<Variant> {
    let Loaded { catalogue, adapted } = &mut *loaded();
    if !adapted.contains_key(name) {
        let variant = catalogue.find(name).map_err(refusal)?;
        let is_shogi = catalogue.has_shogi_template(variant.name());
        let variant = with_ruleset(variant)?;
        adapted.insert(name.to_owned(), [false, true].map(|chess960| adapt(&variant, chess960, is_shogi)));
    }
    Ok(adapted[name][usize::from(chess960)].clone())
}

/// pyffish's answers follow from a game's rules as data, which the hand-written form of two of its games lacks.
fn with_ruleset(variant: Variant) -> PyResult<Variant> {
    let name @ ("chess" | "janus") = variant.name() else { return Ok(variant) };
    let mut catalogue = Catalogue::shipped();
    catalogue.add("twin", &format!("[twin:{name}]"));
    catalogue.find("twin").map_err(refusal)
}

/// In pyffish any game may have the castling of Chess960, or walls. A mate by a dropped pawn is a move, which loses.
fn adapt(variant: &Variant, chess960: bool, is_shogi: bool) -> Variant {
    let mut game = variant.description().clone();
    game.castles_onto_rook |= chess960;
    if is_shogi {
        game.attachments.insert(ShogiTemplate);
    }
    if SHORT_START_FEN.split(' ').any(|name| name == game.name) {
        game.start_fen = game.start_fen.replace("[]", "[-]").replace(" - - ", " ");
    }
    let Some(mut rules) = variant.ruleset().cloned() else { return variant.redescribed(game) };
    rules.config.castling.chess960 |= chess960;
    rules.config.drops.refuses_pawn_mate = false;
    Variant::configured(Description { has_walls: true, ..game }, rules)
}
