//! The engine's search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use khanjar_rules::Variant;
use khanjar_rules::notation::coordinates;
use khanjar_search::search;

use super::game::Game;

/// How often a search looks at its stop flag.
const STOP_INTERVAL: Duration = Duration::from_millis(5);

/// When a search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// After the iteration of this many half-moves.
    Depth(u32),
    /// After this many moves made.
    Nodes(u64),
    /// After this long.
    Time(Duration),
    /// When [`Searcher::analyse`] is stopped, or has reached the greatest depth.
    Infinite,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The best move and the play expected after it, in coordinates. Empty if there is no legal move.
    pub line: Vec<String>,
    /// Own moves to a forced win, the winning one included; negative for a loss. It is 0 in a game that is over,
    /// where the sign of `centipawns` tells who has won.
    pub mate_in: Option<i32>,
    /// The value for the side to move; beyond 30,000 either way for a forced result.
    pub centipawns: i32,
    /// The moves made while searching.
    pub nodes: u64,
    /// The iteration that found the line, in half-moves.
    pub depth: u32,
}

impl Analysis {
    fn of(game: &Game, info: &search::SearchInfo) -> Self {
        Self {
            line: info.pv.iter().map(|&mv| coordinates::format(game.0.position().description(), mv)).collect(),
            mate_in: info.score.mate_in(),
            centipawns: info.score.centipawns(),
            nodes: info.nodes,
            depth: info.depth,
        }
    }
}

/// The engine's search, on one thread. It learns from one search for the next of the same variant.
///
/// ```
/// use khanjar::{Game, Limit, Searcher};
///
/// let game = Game::from_fen("janus", "6j2k/6Kppj/10/10/10/10/10/10 b - - 0 1")?;
/// let analysis = Searcher::new().search(&game, Limit::Depth(6));
/// assert_eq!((analysis.line[0].as_str(), analysis.mate_in), ("j7h6", Some(2)));
/// # Ok::<(), khanjar::Error>(())
/// ```
pub struct Searcher {
    searcher: search::Searcher,
    last_variant: Option<Variant>,
}

impl Searcher {
    /// A searcher that has learnt nothing yet.
    pub fn new() -> Self {
        Self { searcher: search::Searcher::new(), last_variant: None }
    }

    /// Finds the best move. Under a limit of depth or nodes, a new searcher always gives the same answer.
    pub fn search(&mut self, game: &Game, limit: Limit) -> Analysis {
        self.run(game, limit, 1, |_, _| ())
    }

    /// Finds the best `lines` moves, or as many as there are, each with its line. The best comes first, and there is
    /// always one.
    ///
    /// `progress` gets the lines of each iteration, on the search's own thread. Once `stop` is set, from any thread,
    /// the search ends within milliseconds and returns what it has.
    ///
    /// ```
    /// use std::sync::atomic::{AtomicBool, Ordering};
    ///
    /// use khanjar::{Game, Limit, Searcher};
    ///
    /// let stop = AtomicBool::new(false);
    /// let lines = Searcher::new().analyse(&Game::new("janus")?, Limit::Infinite, 3, &stop, |lines| {
    ///     println!("depth {}: {}", lines[0].depth, lines[0].line.join(" "));
    ///     stop.store(lines[0].depth >= 5, Ordering::Relaxed);
    /// });
    /// assert_eq!((lines.len(), lines[0].depth), (3, 5));
    /// # Ok::<(), khanjar::Error>(())
    /// ```
    pub fn analyse(
        &mut self,
        game: &Game,
        limit: Limit,
        lines: usize,
        stop: &AtomicBool,
        mut progress: impl FnMut(&[Analysis]) + Send,
    ) -> Vec<Analysis> {
        let (multi_pv, mut found) = (lines.min(game.0.position().legal_moves().len()).max(1), Vec::new());
        let best = self.run(game, limit, multi_pv, |info, control| {
            if !info.is_heartbeat() {
                found.truncate(info.multipv - 1);
                found.push(Analysis::of(game, info));
            }
            if info.multipv == multi_pv && !control.is_stopped() {
                progress(&found);
            }
            if stop.load(Ordering::Relaxed) {
                control.stop();
            }
        });
        found[0] = best;
        found
    }

    fn run(
        &mut self,
        game: &Game,
        limit: Limit,
        multi_pv: usize,
        mut report: impl FnMut(&search::SearchInfo, &search::Control) + Send,
    ) -> Analysis {
        let variant = game.0.position().variant();
        if self.last_variant.replace(variant.clone()).is_some_and(|last| !last.is(variant)) {
            self.searcher.clear();
        }
        let mut limits = search::Limits::default();
        match limit {
            Limit::Depth(depth) => limits.depth = Some(depth),
            Limit::Nodes(nodes) => limits.nodes = Some(nodes),
            Limit::Time(time) => limits.move_time = Some(time),
            Limit::Infinite => {}
        }
        let request =
            search::Request { multi_pv, heartbeat: Some(STOP_INTERVAL), ..search::Request::limited_by(limits) };
        let best = crate::stack::on_large_stack(|| {
            let control = search::Control::new();
            self.searcher.search(&game.0, &request, &control, &mut |info| report(info, &control))
        });
        Analysis::of(game, &best)
    }
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tsume_problem_needs_only_the_defenders_king() {
        let mut game =
            Game::from_fen("shogi", "4k4/9/4P4/9/9/9/9/9/9[Grrbbgggssssnnnnllllppppppppppppppppp] w").unwrap();
        assert_eq!(Searcher::new().search(&game, Limit::Depth(4)).line[0], "G@e8");
        game.play("G@e8").unwrap();
        assert_eq!(game.ending().unwrap().result(), "1-0");
        assert!(Game::from_fen("shogi", "9/9/4P4/9/9/9/9/9/9[G] w").is_err());
    }

    #[test]
    fn a_search_owes_nothing_to_one_of_another_variant() {
        let search = |searcher: &mut Searcher, name| searcher.search(&Game::new(name).unwrap(), Limit::Depth(4));
        let mut used = Searcher::new();
        search(&mut used, "kingofthehill");
        let first = search(&mut used, "misere");
        assert_eq!(first, search(&mut Searcher::new(), "misere"));
        assert_ne!(search(&mut used, "misere").nodes, first.nodes);
    }
}
