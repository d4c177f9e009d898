//! Tsume: the shortest mate in which every move of the attacker is a check.
//!
//! The usual search would not do. It also wins by quiet moves, and as it prunes it cannot prove that there is no mate.

use std::collections::HashMap;
use std::time::Duration;

use khanjar_rules::board::Color;
use khanjar_rules::{Move, Position};
use khanjar_search::eval::Score;
use khanjar_search::search::{Control, SearchInfo};

const MAX_PLIES: usize = 199;

/// What is known of a position, when looked at to some depth.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    /// In exactly so many plies.
    Mate(usize),
    /// No mate within the depth.
    Open,
    /// No mate at all, short of going back to the position at this place in the path. `usize::MAX` needs no such proviso.
    Escape(usize),
}

const ESCAPE: Verdict = Verdict::Escape(usize::MAX);

struct Interrupted;

struct Solver<'c> {
    attacker: Color,
    /// By the key of each position with the attacker to move, its verdict and the depth of that.
    table: HashMap<u64, (Verdict, usize)>,
    capacity: usize,
    /// The keys of the attacker's positions that lead to the present one.
    path: Vec<u64>,
    nodes: u64,
    control: &'c Control,
    time: Option<Duration>,
}

/// The score is a win if the line mates, a loss if there is no such mate, and a draw if that is still unknown.
pub fn solve(root: &Position, time: Option<Duration>, hash_mb: usize, control: &Control) -> SearchInfo {
    // A map that grows holds its old and its new table for a moment, and neither is full.
    let capacity = (hash_mb << 20) / (4 * size_of::<(u64, (Verdict, usize))>());
    let mut solver =
        Solver { attacker: root.side(), table: HashMap::new(), capacity, path: Vec::new(), nodes: 0, control, time };
    let (score, pv) = match solver.attack(root, MAX_PLIES) {
        Ok(Verdict::Mate(plies)) => solver.line(root, plies).map(|line| (Score::win_in(plies), line)).ok(),
        Ok(Verdict::Escape(_)) => Some((Score::loss_in(0), Vec::new())),
        Ok(Verdict::Open) | Err(Interrupted) => None,
    }
    .unwrap_or((Score::DRAW, Vec::new()));
    let (depth, elapsed) = (pv.len() as u32, control.time_used().unwrap_or_default());
    SearchInfo { multipv: 1, depth, seldepth: depth, score, pv, nodes: solver.nodes, elapsed, ..SearchInfo::default() }
}

impl Solver<'_> {
    /// Deepens at every node, so that each mate found is the shortest, and no return to the path can be part of one.
    fn attack(&mut self, position: &Position, plies: usize) -> Result<Verdict, Interrupted> {
        let key = position.key();
        if let Some(place) = self.path.iter().position(|&earlier| earlier == key) {
            return Ok(Verdict::Escape(place));
        }
        let mut depth = match self.table.get(&key) {
            Some(&(Verdict::Open, known)) if known < plies => known + 2,
            Some(&(Verdict::Mate(length), _)) if length > plies => return Ok(Verdict::Open),
            Some(&(verdict, _)) => return Ok(verdict),
            None => 1,
        };
        let checks = self.successors(position)?;
        let place = self.path.len();
        self.path.push(key);
        let mut verdict = self.best_check(&checks, depth)?;
        while verdict == Verdict::Open && depth < plies {
            depth += 2;
            verdict = self.best_check(&checks, depth)?;
        }
        self.path.pop();
        match verdict {
            // It holds for this path alone.
            Verdict::Escape(earlier) if earlier < place => return Ok(verdict),
            Verdict::Escape(_) => verdict = ESCAPE,
            _ => {}
        }
        if self.table.len() >= self.capacity {
            self.table.clear();
        }
        self.table.insert(key, (verdict, depth));
        Ok(verdict)
    }

    fn best_check(&mut self, checks: &[(Move, Position)], plies: usize) -> Result<Verdict, Interrupted> {
        let mut best = ESCAPE;
        for (_, after) in checks {
            best = match (self.defend(after, plies - 1)?, best) {
                (Verdict::Mate(length), _) => return Ok(Verdict::Mate(length + 1)),
                (Verdict::Escape(one), Verdict::Escape(other)) => Verdict::Escape(one.min(other)),
                _ => Verdict::Open,
            };
        }
        Ok(best)
    }

    fn defend(&mut self, position: &Position, plies: usize) -> Result<Verdict, Interrupted> {
        if let Some(outcome) = position.outcome() {
            return Ok(if outcome.winner == Some(self.attacker) { Verdict::Mate(0) } else { ESCAPE });
        }
        let (mut longest, mut is_open) = (0, plies == 0);
        for (_, after) in if is_open { Vec::new() } else { self.successors(position)? } {
            // Once one defence holds out, the others get only a glance, in case they escape for good.
            match self.attack(&after, if is_open { (plies / 4) | 1 } else { plies - 1 })? {
                Verdict::Mate(length) => longest = longest.max(length + 1),
                Verdict::Open if plies < 6 => return Ok(Verdict::Open),
                Verdict::Open => is_open = true,
                escape => return Ok(escape),
            }
        }
        Ok(if is_open { Verdict::Open } else { Verdict::Mate(longest) })
    }

    /// The attacker's checks or all the defender's moves, captures first, each with the position after it.
    fn successors(&mut self, position: &Position) -> Result<Vec<(Move, Position)>, Interrupted> {
        if self.control.is_stopped() || self.time.is_some_and(|time| self.control.time_used() >= Some(time)) {
            return Err(Interrupted);
        }
        let mut moves = position.legal_moves();
        moves.sort_by_key(|&mv| position.victim_of(mv).is_none());
        self.nodes += moves.len() as u64;
        let is_defending = position.side() != self.attacker;
        let all = moves.into_iter().map(|mv| (mv, position.play(mv)));
        Ok(all.filter(|(_, after)| is_defending || after.in_check()).collect())
    }

    /// The moves of a mate in `plies`, against the longest defence.
    fn line(&mut self, root: &Position, plies: usize) -> Result<Vec<Move>, Interrupted> {
        let (mut position, mut line) = (root.clone(), Vec::new());
        for left in (0..plies).rev() {
            for (mv, after) in self.successors(&position)? {
                let verdict = if left % 2 == 0 { self.defend(&after, left)? } else { self.attack(&after, left)? };
                if verdict == Verdict::Mate(left) {
                    line.push(mv);
                    position = after;
                    break;
                }
            }
        }
        Ok(line)
    }
}
