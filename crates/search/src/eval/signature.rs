//! What the inputs of a game's network mean, as hashes. Games that agree in them can share a network.
//!
//! Files hold these hashes, so the way to compute them never changes.

use bytes::{Buf, BufMut};
use khanjar_rules::board::hashing::mix;
use khanjar_rules::board::{Bitboard, Color, MAX_WORDS, PieceKind};
use khanjar_rules::games::configured::{Reachability, Role, Ruleset, Wdl};
use khanjar_rules::{AnyRules, Description, Variant};

use crate::Malformed;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputSignature {
    /// The board, the zones, and the mechanics and goals that have features or change what a piece is worth.
    game: u64,
    /// How each kind of piece moves, and whether it is royal.
    kinds: Vec<u64>,
}

impl InputSignature {
    pub fn of(variant: &Variant) -> Self {
        let game = variant.description();
        let board = hash(game.geometry.squares().map(|square| square.index() as u64), game.geometry.files() as u64);
        let Some(rules) = variant.ruleset() else {
            // Its threat features are its own, so it shares with no other game.
            let own = hash(built_in_name(variant).bytes().map(u64::from), board);
            return Self { game: own, kinds: game.kinds().map(|kind| mix(own ^ kind.index() as u64)).collect() };
        };
        Self {
            game: of_rules(game, rules, board),
            kinds: game.kinds().map(|kind| of_kind(game, rules, kind)).collect(),
        }
    }

    /// Whether the two differ in nothing but their pieces.
    pub fn has_game_of(&self, other: &Self) -> bool {
        self.game == other.game
    }

    /// For each of its kinds, the one of `other` that is like it. Several that are alike pair off in order.
    pub fn kinds_in(&self, other: &Self) -> Vec<Option<PieceKind>> {
        let counterpart = |(index, own): (usize, &u64)| {
            let earlier = self.kinds[..index].iter().filter(|&kind| kind == own).count();
            let alike = (0..other.kinds.len()).filter(|&kind| other.kinds[kind] == *own);
            alike.take(earlier + 1).last().map(PieceKind::new)
        };
        self.kinds.iter().enumerate().map(counterpart).collect()
    }

    pub fn kind_count(&self) -> usize {
        self.kinds.len()
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = vec![self.kinds.len() as u8];
        [self.game].iter().chain(&self.kinds).for_each(|&hash| bytes.put_u64_le(hash));
        bytes
    }

    /// Takes one from the front of `bytes`.
    pub fn decode(bytes: &mut &[u8]) -> Result<Self, Malformed> {
        let (count, game) = (bytes.try_get_u8()?, bytes.try_get_u64_le()?);
        Ok(Self { game, kinds: (0..count).map(|_| bytes.try_get_u64_le()).collect::<Result<_, _>>()? })
    }
}

fn hash(parts: impl IntoIterator<Item = u64>, seed: u64) -> u64 {
    parts.into_iter().fold(seed, |sum, part| mix(sum ^ part))
}

/// That of the generator, which a child section keeps.
fn built_in_name(variant: &Variant) -> &'static str {
    match variant.rules() {
        AnyRules::Janus(_) => "janus",
        AnyRules::JChess(_) => "jchess",
        AnyRules::SissaStyle(_) => "sissastyle",
        AnyRules::Jetan(_) => "jetan",
        AnyRules::Maetakai(_) => "maetakai",
        AnyRules::Chess(_) => "chess",
        _ => unreachable!("{} has a ruleset", variant.name()),
    }
}

fn of_rules(game: &Description, rules: &Ruleset, board: u64) -> u64 {
    let config = &rules.config;
    let mechanics = [
        config.has_hands(),
        config.drops.captures_to_hand,
        config.blast,
        config.flips.is_some(),
        config.walls.rule.is_some(),
        config.must_capture,
        config.counts_checks,
        config.allows_checks,
        config.ending.checkmate == Wdl::Win,
        config.extinction.result() == Some(Wdl::Win),
        config.extinction.result() == Some(Wdl::Loss),
        config.connect.is_active(),
    ];
    let regions = config.sides.iter().flat_map(|side| [side.promotion_region, side.flag_region]);
    let squares = regions.map(|region| -> Bitboard<MAX_WORDS> { region.on(&game.geometry) });
    let zones = squares.map(|squares| hash(squares.map(|square| square.index() as u64), 1));
    hash(mechanics.into_iter().map(u64::from).chain(zones), board)
}

fn of_kind(game: &Description, rules: &Ruleset, kind: PieceKind) -> u64 {
    let routes = rules.piece(kind).routes.iter().filter(|route| !route.is_initial());
    let reachability = Reachability::new(&game.geometry, routes.map(|route| &route.leg));
    // Never, unless the way is blocked, or always.
    let grade = |chance: f32| u64::from(chance > 0.0) + u64::from(chance >= 1.0);
    let steps = reachability.chances().map(|(step, chances)| {
        hash([step.files as u64, step.ranks as u64, grade(chances.moves), grade(chances.captures)], 1)
    });
    let is_flag_piece = rules.config.has_flag() && rules.has_role(Color::White, kind, Role::FlagPiece);
    hash([game.piece(kind).royal.into(), is_flag_piece.into()], steps.fold(0, u64::wrapping_add))
}
