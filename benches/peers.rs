//! Perft beside shakmaty, in each game that it has. Both count the last moves in bulk, on one thread.

use criterion::{Criterion, Throughput};
use khanjar::Game;
use shakmaty::CastlingMode;
use shakmaty::fen::Fen;
use shakmaty::variant::{Variant, VariantPosition};

const OPENING: &str = "g1f3 g8f6 b1c3 b8c6 e2e3 e7e6 f1e2 f8e7 d2d4 d7d5";

/// Each game, with the depth and the moves that lead to its second position.
const GAMES: [(&str, u32, &str); 8] = [
    ("chess", 4, OPENING),
    ("3check", 4, OPENING),
    ("antichess", 5, "e2e3 e7e6 g2g3 g7g6 g1e2 g8e7"),
    ("atomic", 4, OPENING),
    ("crazyhouse", 4, "e2e4 d7d5 e4d5 d8d5 b1c3 d5a5 g1f3 c8g4 f1e2 g4f3"),
    ("horde", 5, "a4a5 e7e6 h4h5 g8e7 d4d5 e6d5"),
    ("kingofthehill", 4, OPENING),
    ("racingkings", 4, "h2h3 a2a3 g2g6 b2b5"),
];

/// The enum would cost a dispatch at each node.
fn peer_perft(position: &VariantPosition, depth: u32) -> u64 {
    match position {
        VariantPosition::Chess(position) => shakmaty::perft(position, depth),
        VariantPosition::ThreeCheck(position) => shakmaty::perft(position, depth),
        VariantPosition::Antichess(position) => shakmaty::perft(position, depth),
        VariantPosition::Atomic(position) => shakmaty::perft(position, depth),
        VariantPosition::Crazyhouse(position) => shakmaty::perft(position, depth),
        VariantPosition::Horde(position) => shakmaty::perft(position, depth),
        VariantPosition::KingOfTheHill(position) => shakmaty::perft(position, depth),
        VariantPosition::RacingKings(position) => shakmaty::perft(position, depth),
    }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for (name, depth, opening) in GAMES {
        for (label, moves) in [("start", ""), ("opening", opening)] {
            let mut game = Game::new(name).expect("a shipped game");
            moves.split_whitespace().try_for_each(|mv| game.play(mv)).expect("legal moves");
            let setup = game.fen().parse::<Fen>().expect("a FEN").into_setup();
            let variant = Variant::from_uci(name).expect("one of its games");
            let peer = VariantPosition::from_setup(variant, setup, CastlingMode::Standard).expect("a legal position");
            let nodes = peer_perft(&peer, depth);
            assert_eq!(game.perft(depth), Ok(nodes.into()), "{name}, {label}");

            let mut group = criterion.benchmark_group(format!("{name}/{label}"));
            group.throughput(Throughput::Elements(nodes));
            group.bench_function("khanjar", |bencher| bencher.iter(|| game.perft(depth)));
            group.bench_function("shakmaty", |bencher| bencher.iter(|| peer_perft(&peer, depth)));
            group.finish();
        }
    }
    criterion.final_summary();
}
