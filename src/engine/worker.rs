//! The thread on which a search or a perft runs while the engine goes on listening.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::{io, panic};

use crate::games::{Move, Position};
use crate::perft;
use crate::resources::STACK_SIZE;
use crate::search::{Control, Progress};

/// Delivers a [`Notice`] to the thread that owns the engine. It must not block.
pub type Courier = Arc<dyn Fn(Notice) + Send + Sync>;

/// Word from a job, to be handed to [`Engine::digest`](super::Engine::digest).
pub struct Notice {
    job: u64,
    /// None when the job is over.
    progress: Option<Progress>,
}

/// What the running job has to say about the position that it started from.
pub struct Report {
    pub root: Position,
    pub news: News,
}

pub enum News {
    Progress(Progress),
    /// The last word of a search.
    Searched(Progress),
    /// The last word of a perft.
    Counted {
        depth: u32,
        parts: Result<Vec<(Move, u128)>, perft::Error>,
    },
}

/// What the engine is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Idle,
    /// A search that ends by itself.
    Thinking,
    /// A search that waits to be stopped, or for its move to be played.
    Waiting,
    Counting,
}

/// How a running job is steered.
pub enum Reins {
    Search { control: Arc<Control>, endless: bool },
    Count { stop: Arc<AtomicBool> },
}

struct Job {
    root: Position,
    reins: Reins,
    thread: JoinHandle<News>,
}

/// Runs one job at a time. Each job gives its last word exactly once, however it is ended.
pub struct Worker {
    courier: Courier,
    /// The number of the latest job, by which the notices of earlier ones are known and dropped.
    jobs_started: u64,
    job: Option<Job>,
}

/// A job's line to the engine. Dropping it tells that the job is over, so that even a panic is noticed.
pub struct Reporter {
    job: u64,
    courier: Courier,
}

impl Reporter {
    pub fn report(&self, progress: &Progress) {
        (self.courier)(Notice { job: self.job, progress: Some(progress.clone()) });
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        (self.courier)(Notice { job: self.job, progress: None });
    }
}

impl Worker {
    pub fn new(courier: Courier) -> Self {
        Self { courier, jobs_started: 0, job: None }
    }

    /// Starts `work` in place of any job that still runs.
    pub fn start(
        &mut self,
        root: Position,
        reins: Reins,
        work: impl FnOnce(&Reporter) -> News + Send + 'static,
    ) -> io::Result<()> {
        self.halt();
        self.jobs_started += 1;
        let reporter = Reporter { job: self.jobs_started, courier: Arc::clone(&self.courier) };
        let thread =
            thread::Builder::new().name("worker".into()).stack_size(STACK_SIZE).spawn(move || work(&reporter))?;
        self.job = Some(Job { root, reins, thread });
        Ok(())
    }

    pub fn activity(&self) -> Activity {
        match self.job.as_ref().map(|job| &job.reins) {
            None => Activity::Idle,
            Some(Reins::Count { .. }) => Activity::Counting,
            Some(Reins::Search { control, endless }) if *endless || control.time_used().is_none() => Activity::Waiting,
            Some(Reins::Search { .. }) => Activity::Thinking,
        }
    }

    pub fn ponder_hit(&self) {
        if let Some(Job { reins: Reins::Search { control, .. }, .. }) = &self.job {
            control.ponder_hit();
        }
    }

    pub fn digest(&mut self, notice: Notice) -> Option<Report> {
        let job = self.job.as_ref().filter(|_| notice.job == self.jobs_started)?;
        match notice.progress {
            Some(progress) => Some(Report { root: job.root.clone(), news: News::Progress(progress) }),
            None => self.halt(),
        }
    }

    /// Ends the job, if there is one, and returns its last word.
    pub fn halt(&mut self) -> Option<Report> {
        let Job { root, reins, thread } = self.job.take()?;
        match reins {
            Reins::Search { control, .. } => control.stop(),
            Reins::Count { stop } => stop.store(true, Ordering::Relaxed),
        }
        Some(Report { root, news: thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)) })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.halt();
    }
}
