//! Mistakes are named before any game is played.

use crate::Sandbox;

#[test]
fn mistakes_are_named_and_leave_no_file() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("--variant nothing", "no variant 'nothing'"),
        ("--compare nothing", "no variant 'nothing'"),
        ("--variant mated", "mated is over before its first move: checkmate"),
        ("--games 0", "--games"),
        ("--threads 0", "threads"),
        ("--out missing/page.html", "cannot write missing/page.html"),
        ("--out .", "cannot write ."),
        ("--out mine.ini", "something other than a page"),
    ] {
        let output = sandbox.run(arguments);
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && error.contains(cause), "{arguments}: {error}");
    }
    assert_eq!(sandbox.0.path().read_dir().unwrap().count(), 1);
}
