//! The principal variation search of one position.

use super::picker::Picker;
use super::singular::Rivalry;
use super::table::{Bound, Entry};
use super::tuning;
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::eval::Score;
use crate::games::{Game, GameState, Move};

/// The question that a search of one position answers: what is its score, if it lies between `alpha` and `beta`?
#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: Score,
    pub beta: Score,
    pub depth: i32,
    pub ply: usize,
    /// Whether the position may lie on the best line. The others have the narrowest window.
    pub is_principal: bool,
    /// Whether the position is expected to have a move that reaches `beta`.
    pub expects_cutoff: bool,
}

impl Node {
    /// What is the score of the root, whatever it may be?
    pub fn root(depth: i32) -> Self {
        Self {
            alpha: -Score::INFINITE,
            beta: Score::INFINITE,
            depth,
            ply: 0,
            is_principal: true,
            expects_cutoff: false,
        }
    }

    /// The same question about the position after a move.
    #[inline(always)]
    pub fn child(self, depth: i32) -> Self {
        let expects_cutoff = !self.is_principal && !self.expects_cutoff;
        Self { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, expects_cutoff, ..self }
    }

    /// Whether one side is so far ahead that the question is the way to win, on which evaluations are silent.
    #[inline(always)]
    pub fn is_lopsided(self) -> bool {
        self.alpha.centipawns().abs() > tuning::LOPSIDED
    }

    /// Whether the question is a win within a few plies. An estimate is no answer to it, as the search that made
    /// the estimate may have skipped the way.
    #[inline(always)]
    pub fn seeks_short_win(self) -> bool {
        let horizon = self.ply + tuning::SHORT_WIN as usize;
        self.alpha >= Score::win_in(horizon) || self.beta <= Score::loss_in(horizon)
    }

    /// Whether `alpha` is out of reach for a position that can `hope` to gain so much on its evaluation.
    #[inline(always)]
    pub fn is_beyond(self, evaluation: Option<Score>, hope: i32) -> bool {
        evaluation.is_some_and(|evaluation| evaluation + hope <= self.alpha)
    }

    /// Asks of the position after a move only whether the move beats `alpha`.
    #[inline(always)]
    pub fn scout(self, depth: i32) -> Self {
        Self { beta: self.alpha + 1, is_principal: false, ..self }.child(depth)
    }
}

/// The best that the moves tried so far have shown.
pub struct Best {
    pub score: Score,
    /// Only a move that beat `alpha`.
    pub mv: Option<Move>,
}

impl Best {
    /// The table's entry for a node that is finished.
    #[inline(always)]
    pub fn entry(&self, node: Node, evaluation: Score) -> Entry {
        let bound = match self.mv {
            _ if self.score >= node.beta => Bound::AtLeast,
            Some(_) => Bound::Exact,
            None => Bound::AtMost,
        };
        Entry { best: self.mv, score: self.score, bound, evaluation, depth: node.depth.max(0) }
    }
}

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    #[inline(always)]
    pub fn search(&mut self, state: &G::State, node: Node) -> Score {
        if node.depth <= 0 {
            return self.quiesce(state, Node { depth: 0, ..node });
        }
        self.cpu.run(
            #[inline(always)]
            move || self.search_steps(state, node),
        )
    }

    #[inline(always)]
    fn search_steps(&mut self, state: &G::State, mut node: Node) -> Score {
        // 1. The game may be over.
        if let Some(score) = self.enter(state, node.ply, node.is_principal) {
            return score;
        }

        // 2. No result here is better than a win on the move or worse than a loss now.
        if node.alpha >= Score::win_in(node.ply) || node.beta <= Score::loss_in(node.ply) {
            return Score::DRAW.clamp(node.alpha, node.beta);
        }

        // 3. An earlier search may answer. A principal node searches anyway, so that no line is cut short.
        let entry = self.recall(state, node.ply);
        if let Some(entry) = entry
            && !node.is_principal
            && entry.depth >= node.depth
            && entry.settles(node.alpha, node.beta)
            && (entry.score.is_decisive() || !node.seeks_short_win())
        {
            return entry.score;
        }

        // 4. A danger leaves few moves, so it earns another ply where it might else be misjudged.
        let in_danger = self.frames[node.ply].in_danger;
        node.depth += i32::from(in_danger && (node.is_principal || node.depth <= tuning::DANGER_EXTENSION_DEPTH));
        let (plain, evaluation) = self.appraise(state, node.ply, entry);
        self.note_evaluation(node.ply, (!in_danger).then_some(evaluation));

        // 5. A side that stands well or badly enough need not prove it move by move, while the game is open.
        if !node.is_principal && !in_danger && !node.is_lopsided() && !self.game.must_capture(state) {
            if evaluation >= node.beta {
                self.remember_evaluation(state, entry, plain);
            }
            if let Some(score) = self.safe_lead(node, evaluation) {
                return score;
            }
            if let Some(score) = self.lead_after_passing(state, node, evaluation) {
                return score;
            }
            if let Some(score) = self.hopeless_lag(state, node, evaluation) {
                return score;
            }
        }
        self.frames[node.ply].attacked = self.game.attacked(state);

        // 6. The remembered move, or the lack of one, tells how deep to look.
        node.depth -= Self::reduction_if_new(node, entry);
        let extension = match self.rivalry(state, node, entry) {
            Rivalry::Extension(plies) => plies,
            Rivalry::Cutoff(score) => return score,
        };

        // 7. Try the moves, and learn from the result.
        self.frames[node.ply + 1].killer = None;
        let picker = Picker::all(self.moves, entry.and_then(|entry| entry.best));
        let Some(best) = self.search_moves(state, node, picker, extension) else {
            return self.without_moves(state, node.ply);
        };
        if !self.aborted {
            let found = best.entry(node, plain);
            self.remember(state, node.ply, found);
            self.correct_evaluation(state, node, found, evaluation);
        }
        best.score
    }

    #[inline(always)]
    fn note_evaluation(&mut self, ply: usize, evaluation: Option<Score>) {
        let earlier = ply.checked_sub(2).and_then(|earlier| self.frames[earlier].evaluation);
        // None is less than any score.
        (self.frames[ply].evaluation, self.frames[ply].is_improving) = (evaluation, evaluation > earlier);
    }

    /// Learns from a search that proves the evaluation wrong, unless a danger or a capture is the reason.
    #[inline(always)]
    fn correct_evaluation(&mut self, state: &G::State, node: Node, found: Entry, evaluation: Score) {
        let is_calm = !self.frames[node.ply].in_danger && found.best.is_none_or(|mv| !state.is_noisy(mv));
        if is_calm && !found.score.is_decisive() && found.settles(evaluation, evaluation) {
            self.corrections.learn(state, self.pawn, found.score.centipawns() - evaluation.centipawns(), node.depth);
        }
    }
}
