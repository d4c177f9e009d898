//! The games on offer.

use std::sync::LazyLock;

use crate::variants::Catalogue;

/// Shared, so that a game's tables are built once however many positions are read.
pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::shipped);

/// The names of the games that come with Khanjar, as `khanjar variants` lists them.
///
/// ```
/// assert!(khanjar::variants().contains(&"shogi".to_owned()));
/// ```
pub fn variants() -> Vec<String> {
    CATALOGUE.variants().iter().map(|variant| variant.name().to_owned()).collect()
}
