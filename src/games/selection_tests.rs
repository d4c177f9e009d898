//! Whatever a generator is asked for, and whichever sink receives it, the answers agree.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{Game, GameState, Move, MoveCount, Position, Selection, StateVisitor};
use crate::notation::{epd, fen};
use crate::variants::Catalogue;

struct CheckSelections<'a>(&'a Position);

impl StateVisitor for CheckSelections<'_> {
    type Output = ();

    fn visit<G: Game>(self, game: &G, state: &G::State) {
        let all = self.0.legal_moves();
        let check = |selection, is_selected: &dyn Fn(Move) -> bool| {
            let mut expected: Vec<_> = all.iter().copied().filter(|&mv| is_selected(mv)).collect();
            let (mut moves, mut count) = (self.0.moves(selection), MoveCount::default());
            game.generate(state, selection, &mut count);
            expected.sort_unstable();
            expected.dedup();
            moves.sort_unstable();
            let place = || format!("{selection:?} in {} {}", self.0.variant().name(), fen::format(self.0));
            assert_eq!(moves, expected, "{}", place());
            assert_eq!(count.total() as usize, moves.len(), "{}", place());
        };
        check(Selection::All, &|_| true);
        check(Selection::Noisy, &|mv| state.is_noisy(mv));
        check(Selection::Quiet, &|mv| !state.is_noisy(mv));
        for square in game.description().geometry.squares() {
            check(Selection::From(square), &|mv| mv.from() == square);
        }
        for &mv in all.iter().filter(|&&mv| game.endangers(state, mv)) {
            assert!(game.in_danger(&game.play(state, mv)), "{mv:?} in {}", fen::format(self.0));
        }
    }
}

fn check_random_game(mut position: Position, plies: usize, rng: &mut ChaCha8Rng) {
    for _ in 0..plies {
        position.visit(CheckSelections(&position));
        let Some(&mv) = position.legal_moves().choose(rng) else { return };
        position = position.play(mv);
    }
}

#[test]
fn selections_partition_the_moves_in_every_game_of_the_catalogue() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for variant in Catalogue::shipped().variants() {
        for _ in 0..3 {
            check_random_game(fen::start_position(variant).unwrap(), 150, &mut rng);
        }
    }
}

#[test]
fn selections_partition_the_moves_in_the_corners_of_the_rules() {
    let (catalogue, mut rng) = (Catalogue::shipped(), ChaCha8Rng::seed_from_u64(2));
    let files = [include_str!("../../tests/data/moves.epd"), include_str!("../../tests/data/perft.epd")];
    for line in files.into_iter().flat_map(epd::parse) {
        let variant = catalogue.find(line.get("variant").unwrap()).unwrap();
        check_random_game(fen::parse(&variant, &line.fen).unwrap(), 6, &mut rng);
    }
}

#[test]
fn the_hints_for_the_search_see_checks_and_attacked_squares() {
    struct Hints;

    impl StateVisitor for Hints {
        type Output = (usize, u32);

        fn visit<G: Game>(self, game: &G, state: &G::State) -> (usize, u32) {
            let mut moves = Vec::new();
            game.generate(state, Selection::All, &mut moves);
            (moves.into_iter().filter(|&mv| game.endangers(state, mv)).count(), game.attacked(state).len())
        }
    }

    // Rh8 and d7 give check, while Re1 is shut off by the pawn. Black attacks the king's five neighbours, d3 and f3.
    let position = fen::parse(&Catalogue::shipped().find("chess").unwrap(), "4k3/8/3P4/8/4p3/8/K7/7R w").unwrap();
    assert_eq!(position.visit(Hints), (2, 7));
}
