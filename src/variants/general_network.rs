//! The network that a configured game has without any training.

use std::sync::LazyLock;

use khanjar_rules::board::Geometry;
use khanjar_rules::games::configured::Ruleset;
use khanjar_search::eval::DefaultNetwork;
use khanjar_search::eval::general::GeneralNetwork;

use crate::storage::evaluation;

/// It has seen no larger game, and its threat features would not fit their list.
const MAX_SQUARES: usize = 144;
const MAX_PIECES: usize = 100;

pub fn shipped() -> &'static GeneralNetwork {
    static NETWORK: LazyLock<GeneralNetwork> = LazyLock::new(|| {
        evaluation::decode_general(include_bytes!("../../nets/general.net"))
            .expect("the tests load every embedded network")
    });
    &NETWORK
}

pub fn default_for(rules: &Ruleset, geometry: &Geometry) -> DefaultNetwork {
    let is_familiar = geometry.area() <= MAX_SQUARES && rules.start.pieces.len() <= MAX_PIECES;
    if is_familiar { DefaultNetwork::General(|game| shipped().network_for(game)) } else { DefaultNetwork::None }
}
