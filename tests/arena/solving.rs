//! `khanjar solve`.

use std::process::Command;

use crate::{KHANJAR, TestDir, assert_has, error, json, report};

const SUITE: &str = r#"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "back rank";
6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra7, Ra6;
4k3/8/2p5/3p4/8/8/8/3QK3 w - - am Qxd5;
4k3/8/8/3q4/8/8/8/3RK3 w - - am d1d5;
6j2k/6Kppj/10/10/10/10/10/10 b - - 0 1; variant janus; dm 2
6j2k/6Kppj/10/10/10/10/10/10 b - - 0 1; variant janus; dm 1
k7/2K5/8/8/8/8/8/1R6 b - - bm #-1;
"#;

fn solve(dir: &TestDir, flags: &str) -> Command {
    dir.khanjar(&format!("solve suite.epd --depth 5 {flags}"))
}

fn with_suite() -> TestDir {
    let dir = TestDir::new();
    dir.write("suite.epd", SUITE);
    dir
}

#[test]
fn each_kind_of_test_is_met_or_missed_over_every_protocol() {
    let dir = with_suite();
    for engine in [&[][..], &["--engine", KHANJAR], &["--engine", KHANJAR, "--protocol", "xboard"]] {
        let figures = json(solve(&dir, "").args(engine));
        let results = figures["results"].as_array().unwrap();
        let solved: Vec<_> = results.iter().map(|result| result["solved"] == true).collect();
        assert_eq!(solved, [true, false, true, false, true, false, true], "{engine:?}");
        assert!(
            results[0]["depth"] == 1 && results[0]["move"] == "Ra8#" && results[1]["depth"].is_null(),
            "{engine:?}"
        );
        assert!(results[4]["nodes"].as_u64() > results[0]["nodes"].as_u64() && figures["solved"] == 4);
    }
    let table = report(&mut solve(&dir, ""));
    assert_has(&table, "1  back rank  bm Ra8#");
    assert_has(&table, "Solved 4 of 7 (57.1%)");
}

#[test]
fn a_run_goes_on_from_its_last_whole_result() {
    let dir = with_suite();
    report(&mut solve(&dir, "--out results"));
    let kept: String = dir.read("results").split_inclusive('\n').take(2).collect::<String>().replace("false", "true");
    dir.write("results", &format!("{kept}{{\"cent"));
    assert_has(&error(&mut solve(&dir, "--out results")), "--resume");
    assert_has(&report(&mut solve(&dir, "--out results --resume")), "Solved 5 of 7");
    assert_eq!(dir.read("results").lines().count(), 7);
    for arguments in ["--out results --resume --depth 4", "--out suite.epd --resume"] {
        assert_has(&error(&mut dir.khanjar(&format!("solve suite.epd {arguments}"))), "something other");
    }
    assert_eq!(dir.read("suite.epd"), SUITE);
}

#[test]
fn a_faulty_line_is_named_before_any_search() {
    let dir = TestDir::new();
    for (operations, cause) in [
        ("bm Rb8;", "suite.epd:8: bm: "),
        ("dm soon;", "'soon' is no number of moves"),
        ("am;", "am names no move"),
        ("id \"x\";", "no bm, am or dm"),
        ("variant nothing; dm 1", "no variant 'nothing'"),
    ] {
        dir.write("suite.epd", &format!("{SUITE}6k1/5ppp/8/8/8/8/8/R3K3 w - - {operations}"));
        assert_has(&error(&mut solve(&dir, "--out results")), cause);
    }
    assert!(!dir.path("results").exists());
}
