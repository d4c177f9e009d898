//! The thread on which a search or a perft runs while the engine goes on listening.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::{io, panic};

use khanjar_rules::{Move, Position};
use khanjar_search::perft;
use khanjar_search::resources::STACK_SIZE;
use khanjar_search::search::{Control, SearchInfo};

/// Delivers a [`JobMessage`] to the thread that owns the engine. It must not block.
pub type Callback = Arc<dyn Fn(JobMessage) + Send + Sync>;

/// A message from a job, to be handed to [`Engine::receive`](super::Engine::receive).
pub struct JobMessage {
    job: u64,
    /// None when the job is over.
    progress: Option<SearchInfo>,
}

/// The output of the running job, with its root position.
pub struct JobUpdate {
    pub root: Position,
    pub output: JobOutput,
}

pub enum JobOutput {
    Info(SearchInfo),
    /// The result of a search.
    SearchResult(SearchInfo),
    /// The result of a perft.
    PerftResult {
        depth: u32,
        parts: Result<Vec<(Move, u128)>, perft::PerftError>,
    },
}

/// What the engine is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineState {
    Idle,
    /// A search that ends by itself.
    Searching,
    /// A search that waits to be stopped, or for its move to be played.
    Infinite,
    Perft,
}

/// Stops a running job, or starts its clock.
pub enum JobHandle {
    Search { control: Arc<Control>, infinite: bool },
    Perft { stop: Arc<AtomicBool> },
}

struct Job {
    root: Position,
    handle: JobHandle,
    thread: JoinHandle<JobOutput>,
}

/// Runs one job at a time. Each job gives its result exactly once, however it is ended.
pub struct JobRunner {
    callback: Callback,
    /// The number of the latest job, by which the messages of earlier ones are recognised and dropped.
    jobs_started: u64,
    job: Option<Job>,
}

/// A job's channel to the engine. Dropping it signals that the job is over, so that even a panic is noticed.
pub struct InfoSender {
    job: u64,
    callback: Callback,
}

impl InfoSender {
    pub fn send(&self, progress: &SearchInfo) {
        (self.callback)(JobMessage { job: self.job, progress: Some(progress.clone()) });
    }
}

impl Drop for InfoSender {
    fn drop(&mut self) {
        (self.callback)(JobMessage { job: self.job, progress: None });
    }
}

impl JobRunner {
    pub fn new(callback: Callback) -> Self {
        Self { callback, jobs_started: 0, job: None }
    }

    /// Starts `work` in place of any job that still runs.
    pub fn start(
        &mut self,
        root: Position,
        handle: JobHandle,
        work: impl FnOnce(&InfoSender) -> JobOutput + Send + 'static,
    ) -> io::Result<()> {
        self.stop();
        self.jobs_started += 1;
        let sender = InfoSender { job: self.jobs_started, callback: Arc::clone(&self.callback) };
        let thread =
            thread::Builder::new().name("worker".into()).stack_size(STACK_SIZE).spawn(move || work(&sender))?;
        self.job = Some(Job { root, handle, thread });
        Ok(())
    }

    pub fn state(&self) -> EngineState {
        match self.job.as_ref().map(|job| &job.handle) {
            None => EngineState::Idle,
            Some(JobHandle::Perft { .. }) => EngineState::Perft,
            Some(JobHandle::Search { control, infinite }) if *infinite || control.time_used().is_none() => {
                EngineState::Infinite
            }
            Some(JobHandle::Search { .. }) => EngineState::Searching,
        }
    }

    pub fn ponder_hit(&self) {
        if let Some(Job { handle: JobHandle::Search { control, .. }, .. }) = &self.job {
            control.ponder_hit();
        }
    }

    pub fn receive(&mut self, message: JobMessage) -> Option<JobUpdate> {
        let job = self.job.as_ref().filter(|_| message.job == self.jobs_started)?;
        match message.progress {
            Some(progress) => Some(JobUpdate { root: job.root.clone(), output: JobOutput::Info(progress) }),
            None => self.stop(),
        }
    }

    /// Ends the job, if there is one, and returns its result.
    pub fn stop(&mut self) -> Option<JobUpdate> {
        let Job { root, handle, thread } = self.job.take()?;
        match handle {
            JobHandle::Search { control, .. } => control.stop(),
            JobHandle::Perft { stop } => stop.store(true, Ordering::Relaxed),
        }
        Some(JobUpdate { root, output: thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)) })
    }
}

impl Drop for JobRunner {
    fn drop(&mut self) {
        self.stop();
    }
}
