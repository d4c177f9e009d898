//! The engine's search.

use std::sync::Mutex;
use std::sync::mpsc::Sender;
use std::time::Duration;

use khanjar::Limit;
use pyo3::prelude::*;

use crate::background;
use crate::error::refusal;
use crate::game::Game;

/// What a search found.
#[pyclass(module = "khanjar", frozen, eq, get_all)]
#[derive(PartialEq)]
pub struct Analysis {
    /// The best move and the play expected after it, in coordinates. Empty if there is no legal move.
    line: Vec<String>,
    /// Own moves to a forced win; negative for a loss, and 0 in a game that is over.
    mate_in: Option<i32>,
    /// The value for the side to move; beyond 30,000 either way for a forced result.
    centipawns: i32,
    /// The moves made while searching.
    nodes: u64,
    /// The iteration that found the line, in half-moves.
    depth: u32,
}

#[pymethods]
impl Analysis {
    fn __repr__(&self) -> String {
        format!("<Analysis depth {}, {} centipawns: {}>", self.depth, self.centipawns, self.line.join(" "))
    }
}

fn for_python(lines: &[khanjar::Analysis]) -> Vec<Analysis> {
    let convert = |khanjar::Analysis { line, mate_in, centipawns, nodes, depth, .. }| Analysis {
        line,
        mate_in,
        centipawns,
        nodes,
        depth,
    };
    lines.iter().cloned().map(convert).collect()
}

/// The engine's search, on one thread. It learns from one search for the next of the same variant.
#[pyclass(module = "khanjar", frozen)]
pub struct Searcher(Mutex<khanjar::Searcher>);

#[pymethods]
impl Searcher {
    #[new]
    fn new() -> Self {
        Self(Mutex::default())
    }

    /// Finds the best move, within one of the three limits. Other threads run meanwhile, and Ctrl-C stops it.
    #[pyo3(signature = (game, *, depth = None, nodes = None, seconds = None))]
    fn search(
        &self,
        py: Python<'_>,
        game: Game,
        depth: Option<u32>,
        nodes: Option<u64>,
        seconds: Option<f64>,
    ) -> PyResult<Analysis> {
        if limit(depth, nodes, seconds)? == Limit::Infinite {
            return Err(refusal("give one of depth, nodes and seconds"));
        }
        Ok(self.analyse(py, game, depth, nodes, seconds, 1, None, None)?.swap_remove(0))
    }

    /// Finds the best `lines` moves, the best first. It ends at its limit, if it has one, or once the event `stop` is set.
    /// `progress` is called on this thread with the lines of each iteration.
    #[pyo3(signature = (game, *, depth = None, nodes = None, seconds = None, lines = 1, progress = None, stop = None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn analyse(
        &self,
        py: Python<'_>,
        game: Game,
        depth: Option<u32>,
        nodes: Option<u64>,
        seconds: Option<f64>,
        lines: usize,
        progress: Option<&Bound<'_, PyAny>>,
        stop: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Vec<Analysis>> {
        let limit = limit(depth, nodes, seconds)?;
        if lines == 0 {
            return Err(refusal("lines must be at least 1"));
        }
        let mut held = self.0.try_lock().map_err(|_| refusal("this searcher is busy: give each thread its own"))?;
        let searcher = &mut *held;
        let search = |stopped: &_, reports: Sender<_>| {
            searcher.analyse(&game.0, limit, lines, stopped, |lines| drop(reports.send(for_python(lines))))
        };
        let watch = |report: Option<Vec<Analysis>>| {
            if let Some((progress, lines)) = progress.zip(report) {
                progress.call1((lines,))?;
            }
            stop.map_or(Ok(false), |stop| stop.call_method0("is_set")?.is_truthy())
        };
        Ok(for_python(&background::run(py, search, watch)?))
    }
}

fn limit(depth: Option<u32>, nodes: Option<u64>, seconds: Option<f64>) -> PyResult<Limit> {
    match (depth, nodes, seconds) {
        (None, None, None) => Ok(Limit::Infinite),
        (Some(depth), None, None) => Ok(Limit::Depth(depth)),
        (None, Some(nodes), None) => Ok(Limit::Nodes(nodes)),
        (None, None, Some(seconds)) => Duration::try_from_secs_f64(seconds)
            .map(Limit::Time)
            .map_err(|_| refusal(format_args!("a search cannot last {seconds:?} seconds"))),
        _ => Err(refusal("give only one of depth, nodes and seconds")),
    }
}
