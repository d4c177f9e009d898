//! Waiting for what another process does.

use std::thread;
use std::time::{Duration, Instant};

#[track_caller]
pub fn wait_until(condition: impl Fn() -> bool) {
    let since = Instant::now();
    while !condition() {
        assert!(since.elapsed() < Duration::from_secs(60), "waited in vain");
        thread::sleep(Duration::from_millis(20));
    }
}
