//! `UCI_Chess960` in the games that have networks.

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::after;
use crate::client::Client;

#[test]
fn the_network_is_kept() {
    for variant in ["janus", "jchess"] {
        let scores = |commands: &str| {
            let mut engine = Client::uci(variant);
            engine.send(&format!("{commands}\nposition startpos\ngo depth 4"));
            let score = |line: &str| line.split(" nps ").next().unwrap().to_owned();
            after(&engine.until("bestmove"), "info depth").into_iter().map(score).collect::<Vec<_>>()
        };
        assert_eq!(scores("setoption name UCI_Chess960 value true"), scores(""));
        assert_ne!(scores("setoption name EvalFile value hand-made"), scores(""));
    }
}

#[test]
fn the_hand_written_games_castle_as_their_configured_children_do() {
    let mut rng = ChaCha8Rng::seed_from_u64(960);
    for variant in ["janus", "jchess"] {
        let ini = format!("[child:{variant}]\nchess960 = true\nstartFen = ");
        for _ in 0..40 {
            let mut back_rank = |pieces: [char; 3]| {
                let mut files: Vec<_> = (0..10).collect();
                files.shuffle(&mut rng);
                let mut rank = ['1'; 10];
                files[..3].sort_unstable();
                files
                    .iter()
                    .zip("rkr".chars().chain(pieces.sample(&mut rng, 1).copied()))
                    .for_each(|(&file, piece)| rank[file] = piece);
                rank.chunk_by(|a, b| (*a, *b) == ('1', '1'))
                    .map(|run| if run[0] == '1' { run.len().to_string() } else { run[0].to_string() })
                    .collect::<String>()
            };
            let (black, white) = (back_rank(['n', 'b', 'j']), back_rank(['n', 'q', 'j']).to_uppercase());
            let pawns = if rng.random() { "pppppppppp" } else { "p1p1p1p1p1" };
            let fen = format!("{black}/{pawns}/10/10/10/10/{}/{white} w KQkq - 0 1", pawns.to_uppercase());
            let Ok(mut own) = khanjar::Game::from_fen(&format!("{variant}960"), &fen) else { continue };
            let mut child = khanjar::Game::from_ini(&format!("{ini}{fen}"), "child").unwrap();
            for _ in 0..12 {
                let [mut moves, mut expected] = [&own, &child].map(khanjar::Game::legal_moves);
                moves.sort();
                expected.sort();
                assert_eq!(
                    (own.fen(), &moves, own.perft(2).unwrap()),
                    (child.fen(), &expected, child.perft(2).unwrap())
                );
                moves.retain(|mv| mv.ends_with(['1', '8']));
                let Some(mv) = moves.choose(&mut rng) else { break };
                own.play(mv).and(child.play(mv)).unwrap();
            }
        }
    }
}
