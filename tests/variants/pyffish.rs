//! Random games of random variants, judged by Fairy-Stockfish through its Python module.
//!
//! `KHANJAR_TEST_ROUNDS` multiplies the work.

use std::collections::BTreeSet;
use std::process::Command;
use std::{env, fs};

use khanjar::Game;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use super::random::{board_text, play_out, scattered};
use super::sorted_moves;

/// A line for `ask_pyffish.py`, and Khanjar's answer to it.
struct Question {
    line: String,
    fen: String,
    result: &'static str,
    is_dead: bool,
    moves: Vec<String>,
}

fn rounds() -> u64 {
    env::var("KHANJAR_TEST_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

/// Questions on the last two positions of a random game, and on some earlier ones.
fn questions(name: &str, mut game: Game, rng: &mut ChaCha8Rng, most: usize) -> Vec<Question> {
    let line = play_out(&mut game, rng, most);
    let mut questions = Vec::new();
    for ply in (0..=line.len()).rev() {
        if ply + 2 > line.len() || rng.random_ratio(3, line.len().max(3) as u32) {
            questions.push(Question {
                line: format!("{name}\t{}\t\n", line[..ply].join(" ")),
                fen: game.fen(),
                result: game.ending().map_or("*", |ending| ending.result()),
                is_dead: game.ending().is_some_and(|ending| ending.reason() == "insufficient material"),
                moves: sorted_moves(&game),
            });
        }
        game.undo();
    }
    questions
}

/// Compares the answers, and returns how many variants pyffish knew. It calls some positions dead in which there is a
/// mate, so play may go on there.
fn compare(ini: &str, questions: &[Question]) -> usize {
    let folder = TempDir::new().unwrap();
    let (ini_path, input) = (folder.path().join("variants.ini"), folder.path().join("questions"));
    fs::write(&ini_path, ini).unwrap();
    fs::write(&input, questions.iter().map(|question| question.line.as_str()).collect::<String>()).unwrap();
    let mut python = Command::new("python3");
    let output =
        python.arg("src/tests/ask_pyffish.py").arg(ini_path).stdin(fs::File::open(input).unwrap()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let answers = String::from_utf8(output.stdout).unwrap();
    assert_eq!(answers.lines().count(), questions.len());

    let (mut known, mut differences) = (BTreeSet::new(), Vec::new());
    for (question, answer) in questions.iter().zip(answers.lines()).filter(|&(_, answer)| answer != "unknown") {
        let name = question.line.split('\t').next().unwrap();
        let (result, moves) = match answer.split('\t').collect::<Vec<_>>()[..] {
            [result, _fen, moves, _san] => (result, moves),
            _ => (answer, ""),
        };
        let ends_alike = match result {
            "dead" => true,
            // It judges the material only in games that are won by mate, and only that of its predefined pieces.
            "*" if question.is_dead => {
                question.fen.split(' ').next().unwrap().matches(char::is_alphabetic).count() <= 3
            }
            _ => result == question.result,
        };
        let (theirs, ours): (BTreeSet<_>, BTreeSet<_>) =
            (moves.split_whitespace().collect(), question.moves.iter().map(String::as_str).collect());
        if !ends_alike || theirs != ours {
            let (lacking, extra) = (&theirs - &ours, &ours - &theirs);
            differences.push(format!(
                "{name} {}: {} against {result}, lacks {lacking:?}, adds {extra:?}",
                question.fen, question.result
            ));
        }
        known.insert(name);
    }
    assert!(
        differences.is_empty(),
        "{} of {} positions differ:\n{}",
        differences.len(),
        questions.len(),
        differences.join("\n")
    );
    known.len()
}

const PIECES: [&str; 22] = [
    "N", "B", "R", "Q", "WD", "FA", "C", "Z", "HG", "fhN", "fRbB", "sRvW", "R2", "B3W", "NN", "mRcpR", "gQ", "pBW",
    "nN", "nAnD", "mNcB", "fKbW",
];

const RULES: [&str; 20] = [
    "mustCapture = true",
    "checking = false",
    "checkCounting = true",
    "flyingGeneral = true",
    "pass = true",
    "passOnStalemate = true",
    "stalemateValue = loss\nstalematePieceCount = true",
    "checkmateValue = win",
    "mandatoryPawnPromotion = false\nimmobilityIllegal = true",
    "promotionLimit = a:2 b:1",
    "promotedPieceType = c:a",
    "promotedPieceType = b:c\nmandatoryPiecePromotion = true",
    "tripleStepRegionWhite = *2\ndoubleStepRegionBlack = a* b* c*",
    "mobilityRegionWhiteCustomPiece3 = *1 *2 *3 *4",
    "extinctionValue = loss\nextinctionPieceTypes = a",
    "extinctionValue = win\nextinctionPieceTypes = *\nextinctionPieceCount = 2",
    "flagPiece = b\nflagRegion = c4 d4\nflagPieceSafe = true",
    "flagPiece = k\nflagRegionWhite = *4\nflagRegionBlack = *3\nflagMove = true",
    "nFoldRule = 2\nnFoldValue = win\nnFoldValueAbsolute = true",
    "nMoveRule = 8",
];

fn random_section(name: &str, rng: &mut ChaCha8Rng) -> String {
    let (files, ranks) = (rng.random_range(5..=12), rng.random_range(7..=10));
    let mut grid = scattered(rng, files, ranks, &['a', 'b', 'c', 'a', 'b', 'c', '*'], 0.15);
    for (rank, pawn) in [(1, 'P'), (ranks - 2, 'p')] {
        grid[rank].iter_mut().filter(|_| rng.random_bool(0.7)).for_each(|cell| *cell = pawn);
    }
    let [a, b, c] = [(); 3].map(|()| PIECES.choose(rng).unwrap());
    let rules: Vec<_> = RULES.sample(rng, 2).copied().collect();
    let checks = if rules.contains(&"checkCounting = true") { "3+2 " } else { "" };
    format!(
        "[{name}]\nmaxFile = {files}\nmaxRank = {ranks}\npawn = p\nking = k\n\
         customPiece1 = a:{a}\ncustomPiece2 = b:{b}\ncustomPiece3 = c:{c}\npromotionPieceTypes = ab\n\
         promotionRank = {}\ndoubleStepRegionBlack = *{}\nstartFen = {} w - - {checks}0 1\n{}\n",
        ranks - rng.random_range(0..2),
        ranks - 1,
        board_text(&grid),
        rules.join("\n"),
    )
}

#[test]
#[ignore = "needs pyffish"]
fn random_variants_agree_with_pyffish() {
    let (mut ini, mut asked) = (String::new(), Vec::new());
    for seed in 0..150 * rounds() {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let name = format!("random{seed}");
        let section = random_section(&name, &mut rng);
        match Game::from_ini(&section, &name) {
            Err(error) if error.to_string().contains("is in check") => continue,
            loaded => asked.extend(questions(&name, loaded.unwrap(), &mut rng, 150)),
        }
        ini += &section;
    }
    assert!(compare(&ini, &asked) > 100);
}
