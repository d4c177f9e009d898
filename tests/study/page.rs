//! The HTML page.

use crate::Sandbox;

#[test]
fn the_page_needs_no_other_file_and_shows_both_games() {
    let sandbox = Sandbox::new();
    let summary = sandbox.study("--variant gardner --compare losalamos --games 30 --nodes 10");
    assert!(summary.lines().any(|line| line.split_whitespace().eq("At a glance gardner losalamos Change".split(' '))));

    let page = sandbox.read("study-gardner-losalamos.html");
    for part in ["Drawn games</text>", "Length of a game</text>", "Where pieces die</figcaption>", "class=\"moves\""] {
        assert_eq!(page.matches(part).count(), 2, "{part}");
    }
    assert_eq!(page.matches("href=\"").count(), page.matches("href=\"#").count());
    for part in ["src=", "url(", "@import", "NaN", "\"inf\""] {
        assert!(!page.contains(part), "{part}");
    }
}

#[test]
fn names_stay_text() {
    let sandbox = Sandbox::with("[odd:gardner]\ntitle = </title><i>\"T\"\npieceNames = p:</script><i> k:'\"><i>&amp");
    sandbox.study("--variant odd --compare odd --games 30 --nodes 10");
    let page = sandbox.read("study-odd-odd.html");
    assert!(!page.contains("<i>") && !page.contains("\"T\""));
    assert_eq!(page.matches("</script>").count(), 1);
    for name in ["&lt;/title&gt;&lt;i&gt;&quot;T&quot;", "&lt;/script&gt;&lt;i&gt;", "&amp;amp"] {
        assert!(page.contains(name), "{name}");
    }
}
