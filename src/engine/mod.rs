//! One game in progress, its options and its running search. Knows no protocol.
//!
//! An [`Engine`] belongs to one thread, and never makes it wait for longer than a search takes to stop. Its jobs
//! run on a thread of their own and send [`Notice`]s, which the owner hands back to [`Engine::digest`].

mod evaluation;
mod options;
mod worker;

use std::cell::OnceCell;
use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use thiserror::Error;

pub use options::{Domain, OptionError, Remarks, Setting};
pub use worker::{Activity, News, Notice, Report};

use crate::games::{Move, Position, Record, Variant};
use crate::notation::fen;
use crate::perft;
use crate::search::{Control, Limits, Noise, Request, Searcher};
use crate::storage::FileError;
use crate::variants::Catalogue;
use evaluation::Evaluation;
use options::Options;
use worker::{Reins, Worker};

pub const NO_POSITION: &str = "there is no valid position";

/// With `Opening Variety`, the moves up to this number are chosen among those within so much of the best.
const VARIED_MOVES: u32 = 8;
const VARIETY_CENTIPAWNS: i32 = 25;

/// What a search is for, which decides when it answers and whether it plays as well as it can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// A move, at the chosen skill.
    #[default]
    Play,
    /// The same, but the clock does not run and there is no answer before [`Engine::ponder_hit`].
    Ponder,
    /// The best move, whatever the chosen skill.
    Advise,
    /// The same, with no answer before [`Engine::halt`].
    Analyse,
}

/// One search, as a client asks for it.
#[derive(Clone, Debug, Default)]
pub struct Order {
    pub purpose: Purpose,
    pub limits: Limits,
    /// The moves to choose among; all of them if empty.
    pub moves: Vec<Move>,
    /// A legal move that is taken as played first.
    pub after: Option<Move>,
}

#[derive(Debug, Error)]
pub enum StartError {
    #[error("{NO_POSITION}")]
    NoPosition,
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
}

pub struct Engine {
    /// The games on offer before any `VariantPath`.
    first_catalogue: Catalogue,
    catalogue: Catalogue,
    options: Options,
    evaluation: Evaluation,
    /// The game as the catalogue has it.
    chosen: Variant,
    /// The game as it is played, which `UCI_Chess960` may have changed.
    variant: Variant,
    /// Unset until it is needed, as the start position builds the game's tables; none after a refused position.
    record: OnceCell<Option<Record>>,
    /// Locked by a search for as long as it runs. Made when needed, as filling its table would delay the greeting.
    searcher: Arc<Mutex<Option<Searcher>>>,
    worker: Worker,
}

impl Engine {
    /// The game in which every GUI expects an engine to start.
    pub const FIRST_GAME: &str = "chess";

    /// An engine whose jobs send their notices to `courier`, which must not block.
    pub fn new(catalogue: Catalogue, courier: impl Fn(Notice) + Send + Sync + 'static) -> Self {
        let variant = Self::first_game(&catalogue);
        Self {
            first_catalogue: catalogue.clone(),
            catalogue,
            options: Options::default(),
            evaluation: Evaluation::default(),
            chosen: variant.clone(),
            variant,
            record: OnceCell::new(),
            searcher: Arc::default(),
            worker: Worker::new(Arc::new(courier)),
        }
    }

    pub fn first_game(catalogue: &Catalogue) -> Variant {
        catalogue.find(Self::FIRST_GAME).expect("every catalogue has the built-in games")
    }

    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Sets up the start of another game. What was learnt in the last one is forgotten.
    /// Returns why the file of `EvalFile` is not used, if it is not.
    pub fn choose(&mut self, variant: Variant) -> Option<FileError> {
        self.record = OnceCell::new();
        self.adopt(variant)
    }

    /// Makes `variant` the game of the next position that is set up.
    fn adopt(&mut self, variant: Variant) -> Option<FileError> {
        self.clear_hash();
        self.variant = if self.options.chess960 { self.catalogue.chess960(&variant) } else { variant.clone() };
        self.chosen = variant;
        self.evaluation.switch_to(&self.variant).err()
    }

    /// The game so far, unless the last position was refused.
    pub fn record(&self) -> Option<&Record> {
        self.record.get_or_init(|| fen::start_position(&self.variant).ok().map(Record::new)).as_ref()
    }

    pub fn position(&self) -> Option<&Position> {
        self.record().map(Record::position)
    }

    /// Replaces the game so far. With none, nothing is played or searched until there is one again.
    pub fn set_record(&mut self, record: Option<Record>) {
        self.record = OnceCell::from(record);
    }

    /// Makes one of the legal moves of [`position`](Self::position).
    pub fn play(&mut self, mv: Move) {
        if let Some(Some(record)) = self.record.get_mut() {
            record.push(mv);
        }
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) {
        if let Some(Some(record)) = self.record.get_mut() {
            record.undo();
        }
    }

    /// Builds what the first search would otherwise build on its clock.
    pub fn prepare(&mut self) {
        if self.activity() == Activity::Idle {
            self.record();
            built(&mut self.searcher());
        }
    }

    /// Forgets all that earlier searches found. Any running job is given up.
    pub fn clear_hash(&mut self) {
        built(&mut self.searcher()).clear();
    }

    /// Starts a search in place of any running job.
    pub fn search(&mut self, order: Order) -> Result<(), StartError> {
        let control = Arc::new(if order.purpose == Purpose::Ponder { Control::pondering() } else { Control::new() });
        let endless = order.purpose == Purpose::Analyse;
        let mut record = self.record().ok_or(StartError::NoPosition)?.clone();
        if let Some(mv) = order.after {
            record.push(mv);
        }
        let root = record.position().clone();
        let request = self.request(order, &root);
        let searcher = Arc::clone(&self.searcher);
        let reins = Reins::Search { control: Arc::clone(&control), endless };
        Ok(self.worker.start(root, reins, move |reporter| {
            let mut report = |progress: &_| reporter.report(progress);
            let found = built(&mut lock(&searcher)).search(&record, &request, &control, &mut report);
            control.wait_for_turn(endless);
            News::Searched(found)
        })?)
    }

    /// Starts a perft in place of any running job.
    pub fn count(&mut self, depth: u32) -> Result<(), StartError> {
        let root = self.position().ok_or(StartError::NoPosition)?.clone();
        let options = perft::Options { threads: self.options.threads, ..perft::Options::default() };
        let stop = Arc::new(AtomicBool::new(false));
        let reins = Reins::Count { stop: Arc::clone(&stop) };
        let position = root.clone();
        let work = move |_: &_| News::Counted { depth, parts: perft::divide(&position, depth, &options, &stop) };
        Ok(self.worker.start(root, reins, work)?)
    }

    pub fn activity(&self) -> Activity {
        self.worker.activity()
    }

    /// Starts the clock of a search that ponders.
    pub fn ponder_hit(&self) {
        self.worker.ponder_hit();
    }

    /// What a notice means, unless it comes from a job that has already given its last word.
    pub fn digest(&mut self, notice: Notice) -> Option<Report> {
        self.worker.digest(notice)
    }

    /// Ends the running job, if there is one, and returns its last word.
    pub fn halt(&mut self) -> Option<Report> {
        self.worker.halt()
    }

    fn request(&self, order: Order, root: &Position) -> Request {
        let mut request = Request {
            limits: order.limits,
            search_moves: order.moves,
            multi_pv: self.options.multi_pv,
            move_overhead: self.options.move_overhead,
            noise: None,
            evaluator: self.evaluation.for_game(root.description()),
        };
        if matches!(order.purpose, Purpose::Play | Purpose::Ponder) {
            let seed = rand::random();
            if self.options.opening_variety && root.move_number() <= VARIED_MOVES {
                request.noise = Some(Noise { centipawns: VARIETY_CENTIPAWNS, seed });
            }
            self.options.skill.apply(&mut request, seed);
        }
        request
    }

    /// The searcher, once any job that holds it is given up.
    fn searcher(&mut self) -> MutexGuard<'_, Option<Searcher>> {
        self.halt();
        lock(&self.searcher)
    }
}

fn built(searcher: &mut Option<Searcher>) -> &mut Searcher {
    searcher.get_or_insert_with(Searcher::new)
}

fn lock(searcher: &Mutex<Option<Searcher>>) -> MutexGuard<'_, Option<Searcher>> {
    searcher.lock().unwrap_or_else(PoisonError::into_inner)
}
