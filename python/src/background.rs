//! Long work, during which other Python threads run and Ctrl-C is heard.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{panic, thread};

use khanjar_search::resources::STACK_SIZE;
use pyo3::prelude::*;

/// How long Python may wait to handle a signal.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Runs `work` on a thread of its own, with a flag that asks it to stop and a channel for reports.
///
/// The calling thread hands `watch` each report, or nothing if none has come for a while, and `watch` tells whether
/// the work is to stop. An exception of `watch` or of a signal handler stops it too, and is then raised.
pub fn run<Report: Send, T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&AtomicBool, Sender<Report>) -> T + Send,
    mut watch: impl FnMut(Option<Report>) -> PyResult<bool>,
) -> PyResult<T> {
    let (stop, (sender, mut receiver)) = (&AtomicBool::new(false), mpsc::channel());
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, move || work(stop, sender))?;
        let mut supervise = || loop {
            let receiver = &mut receiver;
            let report = match py.detach(move || receiver.recv_timeout(POLL_INTERVAL)) {
                Err(RecvTimeoutError::Disconnected) => return PyResult::Ok(()),
                report => report.ok(),
            };
            py.check_signals()?;
            stop.fetch_or(watch(report)?, Ordering::Relaxed);
        };
        let ending = supervise();
        stop.fetch_or(ending.is_err(), Ordering::Relaxed);
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| panic::resume_unwind(panic));
        ending.map(|()| result)
    })
}
