//! Ctrl-C as a request to stop, for the commands that have work to save.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Failure;

/// A flag that Ctrl-C sets from now on, in place of ending the process. A process can have only one.
pub fn flag() -> Result<Arc<AtomicBool>, Failure> {
    let pressed = Arc::new(AtomicBool::new(false));
    let on_interrupt = Arc::clone(&pressed);
    ctrlc::set_handler(move || on_interrupt.store(true, Ordering::Relaxed))?;
    Ok(pressed)
}
