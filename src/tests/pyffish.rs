//! Random games in every game of the catalogue, judged by Fairy-Stockfish through its Python module.
//!
//! `KHANJAR_TEST_INI` names a further file whose games are compared, `KHANJAR_TEST_GAMES` lists the only games to
//! compare, and `KHANJAR_TEST_ROUNDS` multiplies the work.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;
use std::{env, fs};

use khanjar_rules::notation::{coordinates, fen, san};
use khanjar_rules::{Move, Position, Reason, Record};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::variants::Catalogue;

/// The game so far, and some of the legal moves after it.
struct Question {
    record: Record,
    to_spell: Vec<Move>,
}

/// Some games prefer captures, to reach endings, and some go to and fro, to repeat.
fn random_game(start: &Position, rng: &mut ChaCha8Rng) -> Record {
    let mut record = Record::new(start.clone());
    let (greed, inertia) = *[(0.0, 0.0), (0.6, 0.0), (0.3, 0.7), (0.1, 0.9)].choose(rng).unwrap();
    let restless_plies = rng.random_range(0..80);
    while record.outcome().is_none() && record.moves().len() < 400 {
        let (position, plies) = (record.position(), record.moves().len());
        let moves = position.legal_moves();
        let earlier = plies.checked_sub(2).filter(|_| plies > restless_plies).map(|ply| record.moves()[ply]);
        let back = moves
            .iter()
            .find(|mv| earlier.is_some_and(|earlier| (mv.from(), mv.to()) == (earlier.to(), earlier.from())));
        let noisy: Vec<_> = moves.iter().copied().filter(|&mv| position.is_noisy(mv)).collect();
        let preferred =
            back.filter(|_| rng.random_bool(inertia)).or(noisy.choose(rng).filter(|_| rng.random_bool(greed)));
        record.push(*preferred.or(moves.choose(rng)).unwrap());
    }
    record
}

/// On the last two positions of a game, and on some earlier ones.
fn questions(mut record: Record, rng: &mut ChaCha8Rng) -> Vec<Question> {
    let (plies, mut questions) = (record.moves().len(), Vec::new());
    for ply in (0..=plies).rev() {
        if ply + 2 > plies || rng.random_ratio(4, plies.max(4) as u32) {
            let mut moves = record.position().legal_moves();
            let special = moves
                .iter()
                .copied()
                .filter(|mv| !mv.is_simple())
                .collect::<Vec<_>>()
                .sample(rng, 4)
                .copied()
                .collect::<Vec<_>>();
            moves = moves.sample(rng, 4).copied().chain(special).collect();
            questions.push(Question { record: record.clone(), to_spell: moves });
        }
        record.undo();
    }
    questions
}

fn ask(ini: &str, questions: &[Question]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let [ini_path, input] = ["variants.ini", "questions"].map(|name| folder.path().join(name));
    let line = |Question { record, to_spell }: &Question| {
        let game = record.start().description();
        let [moves, to_spell] = [record.moves(), to_spell].map(|moves| coordinates::format_line(game, moves));
        format!("{}\t{moves}\t{to_spell}\n", game.name)
    };
    fs::write(&ini_path, ini).unwrap();
    fs::write(&input, questions.iter().map(line).collect::<String>()).unwrap();
    let mut python = Command::new("python3");
    let output =
        python.arg("src/tests/ask_pyffish.py").arg(ini_path).stdin(fs::File::open(input).unwrap()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// What differs, by topic. The differences that `docs/fairy-stockfish.md` lists are left out.
fn differences(Question { record, to_spell }: &Question, answer: &str) -> Vec<(&'static str, String)> {
    let (position, game, mut found) = (record.position(), record.start().description(), Vec::new());
    let [result, their_fen, moves, spelt] = answer.split('\t').collect::<Vec<_>>()[..] else {
        return vec![("moves", format!("some move is illegal in {}", coordinates::format_line(game, record.moves())))];
    };
    let outcome = record.outcome();
    let is_dead = outcome.is_some_and(|outcome| outcome.reason == Reason::INSUFFICIENT_MATERIAL);
    let own_result = outcome.map_or("*", |outcome| outcome.result());
    let ends_alike = match result {
        // It calls some positions dead in which there is a mate or a result by points, and misses others.
        "dead" => is_dead || position.setup().pieces.len() <= 12,
        "*" if is_dead => position.setup().pieces.len() <= 4 || position.is_dead(),
        _ => result == own_result,
    };
    if !ends_alike {
        let last = coordinates::format_line(game, &record.moves()[record.moves().len().saturating_sub(8)..]);
        found.push((
            "result",
            format!("{own_result} ({:?}) against {result} after {last}", outcome.map(|outcome| outcome.reason.0)),
        ));
    }

    let legal: Vec<_> = position.legal_moves().into_iter().map(|mv| coordinates::format(game, mv)).collect();
    let (ours, mut theirs): (BTreeSet<_>, BTreeSet<_>) =
        (legal.iter().map(String::as_str).collect(), moves.split_whitespace().collect());
    if position.variant().ruleset().is_some_and(|rules| rules.config.drops.refuses_pawn_mate) {
        theirs.retain(|mv| ours.contains(mv) || !is_pawn_check(position, mv));
    }
    if ours != theirs {
        let first = |moves: BTreeSet<&str>| moves.into_iter().take(6).collect::<Vec<_>>().join(" ");
        found.push(("moves", format!("lacks [{}], adds [{}]", first(&theirs - &ours), first(&ours - &theirs))));
    }

    // Read and written again, a FEN loses an en passant square that no legal move uses.
    let (own_fen, reread) =
        (fen::format(position), fen::parse(position.variant(), their_fen).map(|read| fen::format(&read)));
    let without_en_passant = |fen: &str| {
        fen.split(' ').enumerate().filter(|&(field, _)| field != 3).map(|(_, text)| text.to_owned()).collect::<Vec<_>>()
    };
    let has_marks = position.variant().ruleset().is_some_and(|rules| rules.config.marks_piece_promotions());
    let is_spelt_alike =
        without_en_passant(&own_fen) == without_en_passant(their_fen) || (their_fen.contains('+') && !has_marks);
    if reread.as_ref() != Ok(&own_fen) || !is_spelt_alike {
        found.push(("FEN", format!("against {their_fen}")));
    }

    for (&mv, theirs) in to_spell.iter().zip(spelt.split_whitespace()).filter(|&(_, theirs)| theirs != "?") {
        let own = san::format(position, mv);
        if san::parse(position, &own) != Ok(mv) {
            found.push(("SAN", format!("{own} does not read back")));
        } else if !is_same_san(position, mv, &own, theirs) {
            found.push(("SAN", format!("{own} against {theirs}")));
        }
    }
    found
}

/// Whether `text` drops a pawn in front of the enemy king.
fn is_pawn_check(position: &Position, text: &str) -> bool {
    let game = position.description();
    let ahead = |square| game.geometry.offset(square, khanjar_rules::board::Step::new(0, position.side().sign()));
    let target = text.strip_prefix("P@").and_then(|name| position.piece_at(ahead(game.geometry.parse_square(name)?)?));
    target.is_some_and(|piece| game.piece(piece.kind()).royal && piece.color() != position.side())
}

fn is_same_san(position: &Position, mv: Move, own: &str, theirs: &str) -> bool {
    let bare = |text: &str| text.trim_end_matches(['+', '#']).to_owned();
    let is_listed = mv.kind() == khanjar_rules::MoveKind::PASS
        || (mv.castling_rook().is_some() && !own.starts_with('O'))
        || own.starts_with('+')
        || ["minixiangqi", "manchu"].contains(&position.variant().name());
    let marks_alike = position.variant().ruleset().is_none_or(|rules| !rules.config.extinction.pseudo_royal)
        && position.play(mv).outcome().is_none_or(|outcome| outcome.reason == Reason::CHECKMATE);
    is_listed || if marks_alike { own == theirs } else { bare(own) == bare(theirs) }
}

#[test]
#[ignore = "needs pyffish"]
fn random_games_agree_with_pyffish_on_moves_fen_san_and_result() {
    let ini = env::var("KHANJAR_TEST_INI")
        .map_or_else(|_| "[nothing-new:chess]".to_owned(), |path| fs::read_to_string(path).unwrap());
    let (only, rounds) = (
        env::var("KHANJAR_TEST_GAMES").ok(),
        env::var("KHANJAR_TEST_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap()),
    );
    let (catalogue, _) = Catalogue::from_text("test.ini", ini.clone());
    let (mut rng, mut asked) = (ChaCha8Rng::seed_from_u64(1), Vec::new());
    for variant in catalogue
        .variants()
        .iter()
        .filter(|variant| only.as_ref().is_none_or(|only| only.split(',').any(|name| name == variant.name())))
    {
        let start = fen::start_position(variant).unwrap();
        (0..3 * rounds).for_each(|_| asked.extend(questions(random_game(&start, &mut rng), &mut rng)));
    }
    let answers = ask(&ini, &asked);
    assert_eq!(answers.lines().count(), asked.len());

    let (mut known, mut faults) = (BTreeSet::new(), BTreeMap::new());
    for (question, answer) in asked.iter().zip(answers.lines()).filter(|&(_, answer)| answer != "unknown") {
        let position = question.record.position();
        known.insert(position.variant().name());
        for (topic, difference) in differences(question, answer) {
            // The earliest of a game comes last.
            let (count, example) = faults.entry((position.variant().name(), topic)).or_insert((0, String::new()));
            (*count, *example) = (*count + 1, format!("{}: {difference}", fen::format(position)));
        }
    }
    let report: Vec<_> =
        faults.iter().map(|((name, topic), (count, example))| format!("{name} {topic} x{count} {example}")).collect();
    assert!(report.is_empty(), "of {} positions:\n{}", asked.len(), report.join("\n"));
    assert!(only.is_some() || known.len() >= 115, "{known:?}");
}
