//! The moves of a position, likeliest first, generated no sooner than they are needed.

use super::tuning::{MOST_ORDERING_VALUE, THREAT_PRIORITY, noisy_priority};
use super::worker::{Frame, Worker};
use crate::cpu::Cpu;
use crate::games::{Game, GameState, Move, MoveSink, Selection};
use crate::resources::{ResourceError, room_for};

/// A move with its priority in the bits above it, so that the best is simply the greatest.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Candidate(i64);

impl Candidate {
    const MOVE_BITS: i64 = (1 << Move::BITS) - 1;
    const HIGHEST: i32 = (1 << (63 - Move::BITS)) - 1;

    #[inline(always)]
    fn new(mv: Move, priority: i32) -> Self {
        Self(i64::from(priority) << Move::BITS | mv.bits() as i64)
    }

    #[inline(always)]
    fn mv(self) -> Move {
        Move::from_bits(self.0 as u64)
    }
}

/// The waiting moves of every position on the current line. It outlives a search, so a search does not allocate.
pub struct MoveStack(Vec<Candidate>);

impl MoveStack {
    pub fn new() -> Result<Self, ResourceError> {
        room_for(1 << 16).map(Self)
    }
}

impl MoveSink for MoveStack {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.0.push(Candidate::new(mv, 0));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Remembered,
    ListNoisy,
    GoodNoisy,
    ListQuiet,
    Quiet,
    BadNoisy,
}

/// One position's part of the [`MoveStack`]. It must be [`finish`](Self::finish)ed.
pub struct Picker {
    stage: Stage,
    remembered: Option<Move>,
    /// A noisy move is good if its exchange wins at least this.
    threshold: i32,
    wants_quiet: bool,
    wants_bad: bool,
    start: usize,
    /// The bad noisy moves are kept from `start` to here.
    bad_end: usize,
    next: usize,
}

impl Picker {
    /// Yields every legal move once, `remembered` first if it is one.
    #[inline(always)]
    pub fn all(stack: &MoveStack, remembered: Option<Move>) -> Self {
        let start = stack.0.len();
        Self {
            stage: Stage::Remembered,
            remembered,
            threshold: 0,
            wants_quiet: true,
            wants_bad: true,
            start,
            bad_end: start,
            next: start,
        }
    }

    /// Yields every legal move but one.
    #[inline(always)]
    pub fn rivals(stack: &MoveStack, of: Move) -> Self {
        Self { stage: Stage::ListNoisy, ..Self::all(stack, Some(of)) }
    }

    /// Yields the noisy moves whose exchange wins at least `threshold`.
    #[inline(always)]
    pub fn winning(stack: &MoveStack, threshold: i32) -> Self {
        Self { stage: Stage::ListNoisy, threshold, wants_quiet: false, wants_bad: false, ..Self::all(stack, None) }
    }

    #[inline(always)]
    pub fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    #[inline(always)]
    pub fn finish(self, stack: &mut MoveStack) {
        stack.0.truncate(self.start);
    }

    #[inline(always)]
    pub fn next<G: Game, C: Cpu>(&mut self, worker: &mut Worker<G, C>, state: &G::State, ply: usize) -> Option<Move> {
        if self.stage == Stage::Remembered {
            self.stage = Stage::ListNoisy;
            if self.remembered.is_some_and(|mv| worker.is_legal(state, mv)) {
                return self.remembered;
            }
        }
        if self.stage == Stage::ListNoisy {
            self.stage = Stage::GoodNoisy;
            worker.list_noisy(state);
        }
        while self.stage == Stage::GoodNoisy {
            match self.take_best(worker.moves) {
                Some(mv) if worker.wins_at_least(state, mv, self.threshold) => return Some(mv),
                Some(_) => {
                    worker.moves.0.swap(self.bad_end, self.next - 1);
                    self.bad_end += 1;
                }
                None => self.stage = Stage::ListQuiet,
            }
        }
        if self.stage == Stage::ListQuiet {
            self.stage = Stage::Quiet;
            if self.wants_quiet {
                worker.list_quiet(state, ply);
            }
        }
        if self.stage == Stage::Quiet {
            if self.wants_quiet
                && let Some(mv) = self.take_best(worker.moves)
            {
                return Some(mv);
            }
            (self.stage, self.next) = (Stage::BadNoisy, self.start);
            worker.moves.0.truncate(if self.wants_bad { self.bad_end } else { self.start });
        }
        self.take_best(worker.moves)
    }

    /// Moves the best of the waiting moves to the front. Most nodes need too few of them for sorting to pay.
    #[inline(always)]
    fn take_best(&mut self, stack: &mut MoveStack) -> Option<Move> {
        loop {
            let waiting = &mut stack.0[self.next..];
            if waiting.is_empty() {
                return None;
            }
            // With its index in place of its move, the greatest is found by vector code and says where it is.
            let mut greatest = i64::MIN;
            for (index, candidate) in waiting.iter().enumerate() {
                greatest = greatest.max(candidate.0 & !Candidate::MOVE_BITS | index as i64);
            }
            waiting.swap(0, (greatest & Candidate::MOVE_BITS) as usize);
            let best = waiting[0];
            self.next += 1;
            if Some(best.mv()) != self.remembered {
                return Some(best.mv());
            }
        }
    }
}

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// Puts the selected moves on the stack, and returns where they start.
    #[inline(always)]
    fn list(&mut self, state: &G::State, selection: Selection) -> usize {
        let (game, moves) = (self.game, &mut *self.moves);
        let start = moves.0.len();
        self.cpu.run(
            #[inline(always)]
            move || game.generate(state, selection, moves),
        );
        start
    }

    /// Asking the generator about one piece needs no second statement of the rules.
    #[inline(always)]
    fn is_legal(&mut self, state: &G::State, mv: Move) -> bool {
        let start = self.list(state, Selection::From(mv.from()));
        let found = self.moves.0[start..].contains(&Candidate::new(mv, 0));
        self.moves.0.truncate(start);
        found
    }

    #[inline(always)]
    pub fn has_moves(&mut self, state: &G::State) -> bool {
        let start = self.list(state, Selection::All);
        let found = self.moves.0.len() > start;
        self.moves.0.truncate(start);
        found
    }

    /// Whether a move's exchange wins `threshold`. Often it does even if the piece is lost for nothing.
    #[inline(always)]
    pub fn wins_at_least(&self, state: &G::State, mv: Move, threshold: i32) -> bool {
        let value = |kind| self.game.description().weights.value(kind);
        let at_worst = state.victim_of(mv).map_or(0, |victim| value(victim.kind())) - value(mv.piece());
        at_worst >= threshold || self.exchange(state, mv) >= threshold
    }

    #[inline(always)]
    fn list_noisy(&mut self, state: &G::State) {
        let start = self.list(state, Selection::Noisy);
        let value = |kind| self.game.description().weights.value(kind).clamp(0, MOST_ORDERING_VALUE);
        for candidate in &mut self.moves.0[start..] {
            let mv = candidate.mv();
            let gain = state.victim_of(mv).map_or(0, |victim| value(victim.kind())) + mv.becomes().map_or(0, value);
            *candidate = Candidate::new(mv, noisy_priority(gain, self.history.of_noisy(state, mv), value(mv.piece())));
        }
    }

    /// The move that last refuted a sibling first, and then by history, favouring threats.
    /// A ruler in danger tries to flee first.
    #[inline(always)]
    fn list_quiet(&mut self, state: &G::State, ply: usize) {
        let start = self.list(state, Selection::Quiet);
        let Frame { in_danger, killer, .. } = self.frames[ply];
        let (context, history, killer) = (self.context(state, ply), &*self.history, killer.map_or(0, Move::bits));
        let fleeing = if in_danger { self.royal_kinds } else { 0 };
        for candidate in &mut self.moves.0[start..] {
            let mv = candidate.mv();
            let flight = (fleeing >> mv.piece().index() & 1) as i32 * (Candidate::HIGHEST / 2);
            let threat = THREAT_PRIORITY * i32::from(self.game.endangers(state, mv));
            let priority = history.of_quiet(context, mv) + flight + threat;
            *candidate = Candidate::new(mv, if mv.bits() == killer { Candidate::HIGHEST } else { priority });
        }
    }
}
