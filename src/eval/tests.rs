use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::neural::Neural;
use super::{Evaluator, each_row};
use crate::board::Color;
use crate::games::{Cues, Game, GameState, Selection, StateVisitor};
use crate::network::{Block, Inputs, LANES, Layout, Network, Sums};
use crate::notation::fen;
use crate::variants::{Catalogue, identity};

fn network_by_lot(layout: Layout, rng: &mut ChaCha8Rng) -> Network {
    let inputs = Inputs::new(layout);
    let mut blocks = |count| (0..count).map(|_| Block([(); LANES].map(|()| rng.random_range(-40..50)))).collect();
    let (rows, heads) = (blocks(2 * inputs.row_count()), blocks(2 * 2 * Layout::HEADS));
    Network { inputs, width: 2 * LANES, rows, heads, head_biases: [1, 2_000, -3_000, 4] }
}

/// Jumps about in a tree of positions, as a search does.
struct Wander(ChaCha8Rng);

impl StateVisitor for Wander {
    type Output = ();

    fn visit<G: Game>(self, game: &G, start: &G::State) {
        let (Self(mut rng), description) = (self, game.description());
        let full_board = Color::BOTH.map(|color| start.army_size(color)).iter().sum();
        let network = network_by_lot(description.network_layout(full_board), &mut rng);
        assert!(Network::decode(&network.encode()).is_ok_and(|decoded| decoded == network));

        let (mut neural, mut line) = (Neural::<G>::new(&network), vec![start.clone()]);
        for _ in 0..1_500 {
            let state = line.last().unwrap();
            let (mut own, mut other) = (Sums::ZERO, Sums::ZERO);
            each_row(&network.inputs, game, state, |color, row| {
                network.add_row(if color == state.side() { &mut own } else { &mut other }, row);
            });
            let pieces = Color::BOTH.map(|color| state.army_size(color)).iter().sum();
            assert_eq!(
                neural.evaluate(game, state),
                network.output([&own, &other], [&[]; 2], pieces),
                "{}",
                description.name
            );

            let mut moves = Vec::new();
            game.generate(state, Selection::All, &mut moves);
            match moves.choose(&mut rng) {
                Some(&mv) if rng.random_bool(0.9) => line.push(game.play(state, mv)),
                _ => line.truncate(line.len().saturating_sub(rng.random_range(1..12)).max(1)),
            }
        }
    }
}

#[test]
fn an_updated_network_gives_what_a_fresh_one_does() {
    for name in ["janus", "jchess", "sissastyle", "jetan", "maetakai", "chess", "shako", "antichess", "3check"] {
        let start = fen::start_position(&Catalogue::shipped().find(name).unwrap()).unwrap();
        start.visit(Wander(ChaCha8Rng::seed_from_u64(1)));
    }
}

struct CuesOf;

impl StateVisitor for CuesOf {
    type Output = [Vec<u16>; 2];

    fn visit<G: Game>(self, game: &G, state: &G::State) -> Self::Output {
        let mut cues = [Cues::NONE; 2];
        game.cues(state, &mut cues);
        cues.map(|cues| cues.numbers().to_vec())
    }
}

/// Users' networks depend on these numbers.
#[test]
fn cues_keep_their_meaning() {
    let chess = Catalogue::shipped().find("chess").unwrap();
    let cues = |text| fen::parse(&chess, text).unwrap().visit(CuesOf);
    let (rook_with_13_squares, rook_with_10, knight_with_4) = (93, 90, 44);
    let (safe_rook_check, two_flights, many_flights) = (257, 280, 290);
    let (loose_knight_under_rook, passer, sound_pawns) = (359, 480, 495);

    let [white, black] = cues("r5k1/8/8/8/8/8/5PPP/6K1 w");
    assert_eq!(white, [rook_with_13_squares, two_flights, safe_rook_check, sound_pawns]);
    assert_eq!(black, [many_flights, sound_pawns, passer, passer, passer]);
    assert_eq!(cues("6k1/5ppp/8/8/8/8/8/R5K1 b"), [black, white]);

    let [white, black] = cues("r5k1/8/8/8/N7/8/5PPP/6K1 w");
    assert_eq!(white, [rook_with_10, two_flights, loose_knight_under_rook, sound_pawns]);
    assert_eq!(black[0], knight_with_4);
    assert_eq!(chess.description().cues, 510);
}

/// This also pins the identities of the five games, on which users' files depend.
#[test]
fn the_five_games_ship_small_networks_of_their_own_rules() {
    for name in ["janus", "jchess", "sissastyle", "jetan", "maetakai"] {
        let start = fen::start_position(&Catalogue::shipped().find(name).unwrap()).unwrap();
        let file = std::fs::read(format!("{}/nets/{name}.net", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let stored = Evaluator::from_file(&file, start.description(), &identity::label(&start)).unwrap();
        let built_in: Option<Arc<Network>> = start.description().network.get();
        assert!(
            file.len() < 1_000_000
                && matches!(stored, Evaluator::Network(network) if Some(&network) == built_in.as_ref())
        );
    }
}
