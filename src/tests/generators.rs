//! Whatever a generator is asked for, and whichever sink receives it, the answers agree.

use khanjar_rules::notation::{epd, fen};
use khanjar_rules::{GameState, GenType, Move, MoveCount, Position, ReplyCounter, Rules, with_rules};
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
        assert!(game.in_check(&game.play_cold(state, mv)), "{mv:?} in {}", fen::format(position));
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
fn the_key_for_a_prefetch_is_right_for_most_moves() {
    fn is_right<G: Rules>(game: &G, state: &G::State, mv: Move) -> bool {
        state.key_after_pass() ^ state.key_change(mv) == game.play_cold(state, mv).key()
    }
    let (catalogue, mut rng) = (Catalogue::shipped(), ChaCha8Rng::seed_from_u64(3));
    for name in ["janus", "sissastyle", "jetan", "maetakai", "capablanca", "shogi"] {
        let mut position = fen::start_position(&catalogue.find(name).unwrap()).unwrap();
        let (mut right, mut all) = (0, 0);
        for _ in 0..100 {
            let moves = position.legal_moves();
            let Some(&next) = moves.choose(&mut rng) else { break };
            right +=
                moves.iter().filter(|&&mv| with_rules!(&position, |game, state| is_right(game, state, mv))).count();
            (all, position) = (all + moves.len(), position.play(next));
        }
        assert!(3 * right > 2 * all, "{name}: {right} of {all}");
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

/// Checks what null-move counting says of each move, and returns how many it knew, recounted and left.
fn check_reply_counter<G: Rules>(position: &Position, game: &G, state: &G::State) -> [usize; 3] {
    let (mut tally, moves) = ([0; 3], position.legal_moves());
    let counter = (!game.has_house_moves() && !moves.is_empty()).then(|| game.reply_counter(state)).flatten();
    for (counter, &mv) in counter.iter().flat_map(|counter| moves.iter().map(move |mv| (counter, mv))) {
        let ((is_known, known), mut recount) = (counter.replies(mv), MoveCount::default());
        let claims = [is_known.then_some(known.into()), counter.recount(mv, &mut recount).then(|| recount.total())];
        tally[claims.iter().position(Option::is_some).unwrap_or(2)] += 1;
        for claim in claims.into_iter().flatten() {
            let replies = game.list_moves(&game.play_cold(state, mv), GenType::All).len() as u64;
            assert_eq!(claim, replies, "{mv:?} in {} {}", position.variant().name(), fen::format(position));
        }
    }
    tally
}

#[test]
fn null_move_counting_is_exact_and_spares_many_moves() {
    let (mut rng, mut served) = (ChaCha8Rng::seed_from_u64(3), Vec::new());
    for variant in Catalogue::shipped().variants() {
        let (start, mut tally) = (fen::start_position(variant).unwrap(), [0; 3]);
        for _ in 0..if variant.ruleset().is_some() { 8 } else { 40 } {
            let mut position = start.clone();
            for _ in 0..120 {
                let counts = with_rules!(&position, |game, state| check_reply_counter(&position, game, state));
                tally = std::array::from_fn(|way| tally[way] + counts[way]);
                let Some(&mv) = position.legal_moves().choose(&mut rng) else { break };
                position = position.play(mv);
            }
            if tally == [0; 3] {
                break;
            }
        }
        if 4 * (tally[0] + tally[1]) > tally[2] {
            served.push(variant.name().to_owned());
        }
    }
    for name in
        "janus jchess sissastyle jetan maetakai chess capablanca grand shako 3check kingofthehill makruk".split(' ')
    {
        assert!(served.iter().any(|served| served == name), "{name} is not among {served:?}");
    }
}

#[test]
fn the_hints_for_the_search_see_checks_and_attacked_squares() {
    fn hints<G: Searchable>(game: &G, state: &G::State) -> (usize, u32) {
        let moves = game.list_moves(state, GenType::All);
        let (heuristics, checks) =
            (EvalData::heuristics(game), moves.iter().filter(|&&mv| game.gives_check(state, mv)));
        let gives_check = heuristics.check_test(game, state);
        assert!(checks.clone().eq(moves.iter().filter(|&&mv| gives_check(mv))));
        (checks.count(), heuristics.threats(game, state).len())
    }

    // Rh8 and d7 give check, while Re1 is shut off by the pawn. Black attacks the king's five neighbours, d3 and f3.
    for name in ["chess", "nocastle"] {
        let position = fen::parse(&Catalogue::shipped().find(name).unwrap(), "4k3/8/3P4/8/4p3/8/K7/7R w").unwrap();
        assert_eq!(with_rules!(&position, |game, state| hints(game, state)), (2, 7));
    }
    // The Warrior reaches the Princess from a3, b2 and c1, of which it can go to the first two.
    let text = "C8Q/10/10/10/5w4/10/1W8/10/10/q8c w -";
    let jetan = fen::parse(&Catalogue::shipped().find("jetan").unwrap(), text).unwrap();
    assert_eq!(with_rules!(&jetan, |game, state| hints(game, state)).0, 2);
    // The Thoat can go to b3 and c2, but from there its first step would meet the Panthan. The way back is open.
    let (catalogue, _) = Catalogue::from_text("mine.ini", "[mine:jetan]\nthoatFirstStep = straight\n".to_owned());
    let ordered = fen::parse(&catalogue.find("mine").unwrap(), "C8Q/10/10/10/10/10/3T6/10/1p8/q8c w -").unwrap();
    assert_eq!(with_rules!(&ordered, |game, state| hints(game, state)).0, 0);
    // The Janshi can step beside the Emperor on e10, f10 and g10. The Archer shoots at eight squares.
    let text = "*****e*****/****3****/***2J2***/**7**/*9*/5a5/*9*/**7**/***5***/****3****/*****E***** w -";
    let maetakai = fen::parse(&Catalogue::shipped().find("maetakai").unwrap(), text).unwrap();
    assert_eq!(with_rules!(&maetakai, |game, state| hints(game, state)), (3, 8));
}

#[test]
fn a_win_by_the_flag_or_a_direct_last_check_is_seen_without_a_search() {
    fn sees_win<G: Searchable>(game: &G, state: &G::State, by_check: bool) -> bool {
        let wins = |&mv: &Move| {
            let outcome = game.immediate_outcome(&game.play_cold(state, mv));
            outcome.is_some_and(|end| end.winner == Some(state.side())) && (!by_check || game.gives_check(state, mv))
        };
        let found = EvalData::heuristics(game).winning_move(game, state, state.side());
        assert_eq!(found.is_some(), game.list_moves(state, GenType::All).iter().any(wins));
        found.is_some()
    }

    let mut rng = ChaCha8Rng::seed_from_u64(4);
    for (name, by_check) in [("3check", true), ("checkshogi", true), ("kingofthehill", false), ("breakthrough", false)]
    {
        let start = fen::start_position(&Catalogue::shipped().find(name).unwrap()).unwrap();
        let (mut position, mut wins) = (start.clone(), 0);
        for _ in 0..3_000 {
            wins += usize::from(with_rules!(&position, |game, state| sees_win(game, state, by_check)));
            let next = position.play(*position.legal_moves().choose(&mut rng).unwrap());
            position = if next.outcome().is_none() { next } else { start.clone() };
        }
        assert!(wins >= 10, "{name}: {wins}");
    }
}
