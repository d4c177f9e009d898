//! Putting a test to Khanjar or to another engine.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use khanjar_rules::{Move, Record, Variant};
use khanjar_search::eval::Score;
use khanjar_search::search::{Control, Request, SearchInfo, Searcher};

use super::HEARTBEAT;
use super::suite::Test;
use crate::arena::player::{Action, EngineConfig, MoveRequest, Player, PlayerError, ProcessSettings, ReportedSearch};
use crate::arena::time_control::SearchLimit;

/// How far a search had come.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub time: Duration,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

#[derive(Default)]
pub struct Attempt {
    /// None if the engine resigned or claimed a result.
    pub chosen: Option<Move>,
    pub score: Option<Score>,
    /// From when on the engine kept to a solution.
    pub solved_after: Option<Effort>,
}

impl Attempt {
    fn observe(&mut self, test: &Test, chosen: Option<Move>, score: Option<Score>, effort: Effort) {
        let is_solved = chosen.is_some_and(|mv| test.is_solved_by(mv, score));
        *self = Self { chosen, score, solved_after: self.solved_after.or(Some(effort)).filter(|_| is_solved) };
    }

    fn observe_own(&mut self, test: &Test, info: &SearchInfo) {
        let effort = Effort { time: info.elapsed, depth: Some(info.depth), nodes: Some(info.nodes) };
        self.observe(test, info.best_move(), Some(info.score), effort);
    }
}

pub enum Solver {
    Own(Searcher),
    Other { config: EngineConfig, settings: ProcessSettings, running: Option<(Variant, Box<Player>)> },
}

impl Solver {
    pub fn attempt(&mut self, test: &Test, limit: SearchLimit, stop: &AtomicBool) -> Result<Attempt, PlayerError> {
        match self {
            Self::Own(searcher) => search(searcher, test, limit, stop),
            Self::Other { config, settings, running } => {
                let variant = test.position.variant();
                let player = match running.take().filter(|(last, player)| last.is(variant) && player.is_reusable()) {
                    Some((_, player)) => player,
                    None => Box::new(Player::start(config, variant, settings)?),
                };
                config.protocol = Some(player.protocol);
                let allowed =
                    if let SearchLimit::MoveTime(time) = limit { Some(time + settings.timeout) } else { None };
                ask(&mut running.insert((variant.clone(), player)).1, test, limit, allowed)
            }
        }
    }
}

fn search(searcher: &mut Searcher, test: &Test, limit: SearchLimit, stop: &AtomicBool) -> Result<Attempt, PlayerError> {
    let request = Request { heartbeat: Some(HEARTBEAT), ..Request::limited_by(limit.limits()) };
    let mut attempt = Attempt::default();
    searcher.clear();
    let control = Control::new();
    let found = searcher.search(&Record::new(test.position.clone()), &request, &control, &mut |info| {
        if !info.is_heartbeat() {
            attempt.observe_own(test, info);
        }
        // A win that has been found stays one.
        if stop.load(Relaxed) || (test.asks_for_win() && attempt.solved_after.is_some()) {
            control.stop();
        }
    });
    attempt.observe_own(test, &found);
    if stop.load(Relaxed) { Err(PlayerError::Interrupted) } else { Ok(attempt) }
}

fn ask(
    player: &mut Player,
    test: &Test,
    limit: SearchLimit,
    allowed: Option<Duration>,
) -> Result<Attempt, PlayerError> {
    if !player.can_set_up(&test.position) {
        return Err(PlayerError::Unsupported("has no 'setboard', and 'edit' cannot tell it this position".to_owned()));
    }
    player.start_game(&test.position, limit)?;
    let (record, mut attempt) = (&Record::new(test.position.clone()), Attempt::default());
    let effort = |info: Option<ReportedSearch>, time| Effort {
        time,
        depth: info.map(|it| it.depth),
        nodes: info.and_then(|it| it.nodes),
    };
    let reply = player.think_aloud(
        &MoveRequest { record, limit, clocks: Default::default() },
        allowed,
        &mut |info, time| {
            if info.best_move.is_some() {
                attempt.observe(test, info.best_move, Some(info.score), effort(Some(info), time));
            }
        },
    )?;
    let chosen = if let Action::Move(mv) = reply.action { Some(mv) } else { None };
    attempt.observe(test, chosen, reply.info.map(|info| info.score), effort(reply.info, reply.spent));
    Ok(attempt)
}
