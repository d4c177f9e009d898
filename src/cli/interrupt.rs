//! Ctrl-C as a request to stop, for the commands that have work to save.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Failure;

/// Signals within this time count as one: some programs pass on a signal that the terminal has sent too.
const ECHO_TIME: Duration = Duration::from_secs(1);
/// What a shell reports of a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// A flag that Ctrl-C sets from now on. Only a second one ends the process. A process can have only one flag.
pub fn flag() -> Result<Arc<AtomicBool>, Failure> {
    let pressed = Arc::new(AtomicBool::new(false));
    let (on_interrupt, mut first_time) = (Arc::clone(&pressed), None);
    ctrlc::set_handler(move || {
        on_interrupt.store(true, Ordering::Relaxed);
        if first_time.get_or_insert_with(Instant::now).elapsed() > ECHO_TIME {
            std::process::exit(INTERRUPTED);
        }
    })?;
    Ok(pressed)
}
