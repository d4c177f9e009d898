//! Whatever a generator is asked for, and whichever sink receives it, the answers agree.

use khanjar_rules::notation::{epd, fen};
use khanjar_rules::{GameState, GenType, Move, MoveCount, Position, Rules, with_rules};
use khanjar_search::eval::{EvalData, Heuristics, Searchable};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::variants::Catalogue;

fn check_gen_types<G: Rules>(position: &Position, game: &G, state: &G::State) {
    let all = position.legal_moves();
    let check = |gen_type, is_selected: &dyn Fn(Move) -> bool| {
        let mut expected: Vec<_> = all.iter().copied().filter(|&mv| is_selected(mv)).collect();
        let (mut moves, mut count) = (position.moves(gen_type), MoveCount::default());
        game.generate(state, gen_type, &mut count);
        expected.sort_unstable();
        expected.dedup();
        moves.sort_unstable();
        let place = || format!("{gen_type:?} in {} {}", position.variant().name(), fen::format(position));
        assert_eq!(moves, expected, "{}", place());
        assert_eq!(count.total() as usize, moves.len(), "{}", place());
    };
    check(GenType::All, &|_| true);
    check(GenType::Noisy, &|mv| state.is_noisy(mv));
    check(GenType::Quiet, &|mv| !state.is_noisy(mv));
    for square in game.description().geometry.squares() {
        check(GenType::From(square), &|mv| mv.from() == square);
    }
    for &mv in all.iter().filter(|&&mv| game.gives_check(state, mv)) {
        assert!(game.in_check(&game.play(state, mv)), "{mv:?} in {}", fen::format(position));
    }
}

fn check_random_game(mut position: Position, plies: usize, rng: &mut ChaCha8Rng) {
    for _ in 0..plies {
        with_rules!(&position, |game, state| check_gen_types(&position, game, state));
        let Some(&mv) = position.legal_moves().choose(rng) else { return };
        position = position.play(mv);
    }
}

#[test]
fn gen_types_partition_the_moves_in_every_game_of_the_catalogue() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for variant in Catalogue::shipped().variants() {
        for _ in 0..3 {
            check_random_game(fen::start_position(variant).unwrap(), 150, &mut rng);
        }
    }
}

#[test]
fn gen_types_partition_the_moves_in_the_corners_of_the_rules() {
    let (catalogue, mut rng) = (Catalogue::shipped(), ChaCha8Rng::seed_from_u64(2));
    let files = [include_str!("../../tests/data/moves.epd"), include_str!("../../tests/data/perft.epd")];
    for line in files.into_iter().flat_map(epd::parse) {
        let variant = catalogue.find(line.get("variant").unwrap()).unwrap();
        check_random_game(fen::parse(&variant, &line.fen).unwrap(), 6, &mut rng);
    }
}

#[test]
fn the_hints_for_the_search_see_checks_and_attacked_squares() {
    fn hints<G: Searchable>(game: &G, state: &G::State) -> (usize, u32) {
        let mut moves = Vec::new();
        game.generate(state, GenType::All, &mut moves);
        (
            moves.into_iter().filter(|&mv| game.gives_check(state, mv)).count(),
            EvalData::heuristics(game).threats(game, state).len(),
        )
    }

    // Rh8 and d7 give check, while Re1 is shut off by the pawn. Black attacks the king's five neighbours, d3 and f3.
    let position = fen::parse(&Catalogue::shipped().find("chess").unwrap(), "4k3/8/3P4/8/4p3/8/K7/7R w").unwrap();
    assert_eq!(with_rules!(&position, |game, state| hints(game, state)), (2, 7));
    // A game that is read from a file looks at pawns alone.
    let position = fen::parse(&Catalogue::shipped().find("nocastle").unwrap(), "4k3/8/3P4/8/4p3/8/K7/7R w").unwrap();
    assert_eq!(with_rules!(&position, |game, state| hints(game, state)), (2, 2));
}
