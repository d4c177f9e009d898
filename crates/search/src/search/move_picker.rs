//! Staged move generation and move ordering.

use khanjar_rules::board::Piece;
use khanjar_rules::{GameState, GenType, Move};

use super::parameters::{MAX_ORDERING_VALUE, noisy_score};
use super::thread::SearchThread;
use crate::cpu::Cpu;
use crate::eval::{Heuristics, Searchable};
use crate::move_stack::{MoveStack, ScoredMove};
use crate::multiversion;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// Which quiet moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quiets {
    None,
    /// Those that [force the reply](SearchThread::is_forcing).
    Forcing,
    All,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MoveClass {
    GoodNoisy,
    Quiet,
    /// It loses its exchange.
    BadNoisy,
}

/// One position's part of the [`MoveStack`]. It must be [`finish`](Self::finish)ed.
pub struct MovePicker {
    stage: Stage,
    /// Its [fingerprint](Move::fingerprint).
    tt_move: Option<Move>,
    /// Once it has been tried. Its cutoff spares the generation of the other quiet moves.
    killer: Option<Move>,
    /// Known once the noisy moves are generated.
    key_after_pass: u64,
    /// A noisy move is good if its SEE is at least this.
    threshold: i32,
    quiets: Quiets,
    /// Whether the quiet moves on the stack all force the reply.
    has_only_forcing: bool,
    wants_bad: bool,
    start: usize,
    /// The bad noisy moves are kept from `start` to here.
    bad_end: usize,
    next: usize,
    /// Whether the best of the waiting moves is there already.
    is_next_best: bool,
}

impl MovePicker {
    /// Yields every legal move once, the TT move first if it is one.
    #[inline(always)]
    pub fn all(move_stack: &MoveStack, tt_move: Option<Move>) -> Self {
        let start = move_stack.entries.len();
        Self {
            stage: Stage::TtMove,
            tt_move,
            killer: None,
            key_after_pass: 0,
            threshold: 0,
            quiets: Quiets::All,
            wants_bad: true,
            has_only_forcing: false,
            start,
            bad_end: start,
            next: start,
            is_next_best: false,
        }
    }

    /// Yields every legal move but one.
    #[inline(always)]
    pub fn excluding(move_stack: &MoveStack, excluded: Move) -> Self {
        Self { stage: Stage::GenerateNoisy, ..Self::all(move_stack, Some(excluded)) }
    }

    /// Yields the noisy moves whose SEE is at least `threshold`, and then `quiets`.
    #[inline(always)]
    pub fn good_noisy(move_stack: &MoveStack, threshold: i32, quiets: Quiets) -> Self {
        Self { stage: Stage::GenerateNoisy, threshold, quiets, wants_bad: false, ..Self::all(move_stack, None) }
    }

    #[inline(always)]
    pub fn limit_quiets(&mut self, quiets: Quiets) {
        self.quiets = quiets;
    }

    /// Of the move that it has just yielded.
    #[inline(always)]
    pub fn class_of(&self, is_quiet: bool) -> MoveClass {
        match self.stage {
            _ if is_quiet => MoveClass::Quiet,
            Stage::BadNoisy => MoveClass::BadNoisy,
            _ => MoveClass::GoodNoisy,
        }
    }

    #[inline(always)]
    pub fn finish(self, move_stack: &mut MoveStack) {
        move_stack.entries.truncate(self.start);
    }

    #[inline(always)]
    pub fn next<G: Searchable>(&mut self, thread: &mut SearchThread<G>, state: &G::State, ply: usize) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if let Some(mv) = self.tt_move.and_then(
                #[inline(always)]
                |fingerprint| thread.find_legal(state, fingerprint),
            ) {
                return Some(mv);
            }
        }
        if self.stage == Stage::GenerateNoisy {
            (self.stage, self.key_after_pass) = (Stage::GoodNoisy, state.key_after_pass());
            thread.generate_noisy(state);
        }
        while self.stage == Stage::GoodNoisy {
            match self.select_best(thread, state) {
                Some(mv) if thread.see_ge(state, mv, self.threshold) => return Some(mv),
                Some(_) => {
                    thread.move_stack.entries.swap(self.bad_end, self.next - 1);
                    self.bad_end += 1;
                    thread.count_skipped_move();
                    if thread.stopped {
                        return None;
                    }
                }
                None => self.stage = Stage::Killer,
            }
        }
        if self.stage == Stage::Killer {
            self.stage = Stage::GenerateQuiet;
            if self.quiets == Quiets::All
                && let Some(killer) = thread.stack[ply].killer
                && Some(killer.fingerprint()) != self.tt_move
                && thread.is_legal_quiet(state, killer)
            {
                thread.prefetch(self.key_after_pass ^ state.key_change(killer));
                self.killer = Some(killer);
                return self.killer;
            }
        }
        if self.stage == Stage::GenerateQuiet {
            self.stage = Stage::Quiet;
            if self.quiets != Quiets::None && !thread.stack[ply].must_capture() {
                thread.generate_quiet(state, ply);
            }
        }
        if self.stage == Stage::Quiet {
            if self.quiets == Quiets::Forcing && !std::mem::replace(&mut self.has_only_forcing, true) {
                thread.keep_forcing(state, ply, self.next);
                self.is_next_best = false;
            }
            if self.quiets != Quiets::None
                && let Some(mv) = self.select_best(thread, state)
            {
                return Some(mv);
            }
            (self.stage, self.next, self.is_next_best) = (Stage::BadNoisy, self.start, false);
            thread.move_stack.entries.truncate(if self.wants_bad { self.bad_end } else { self.start });
        }
        self.select_best(thread, state)
    }

    /// A selection sort, as most nodes need too few moves for sorting to pay. It keeps one step ahead, so that the
    /// TT entry of a move is fetched while the move before it is searched.
    #[inline(always)]
    fn select_best<G: Searchable>(&mut self, thread: &mut SearchThread<G>, state: &G::State) -> Option<Move> {
        loop {
            if !self.is_next_best && !self.bring_best_forward(thread, state) {
                return None;
            }
            let best = thread.move_stack.wide.move_of::<G>(thread.move_stack.entries[self.next]);
            self.next += 1;
            self.is_next_best = self.bring_best_forward(thread, state);
            if Some(best.fingerprint()) != self.tt_move && Some(best) != self.killer {
                return Some(best);
            }
        }
    }

    /// Of the waiting moves. False if there is none.
    #[inline(always)]
    fn bring_best_forward<G: Searchable>(&self, thread: &mut SearchThread<G>, state: &G::State) -> bool {
        let waiting = &mut thread.move_stack.entries[self.next..];
        if waiting.len() > 1 {
            waiting.swap(0, index_of_best(thread.cpu, waiting));
        }
        let Some(&best) = waiting.first() else { return false };
        thread.prefetch(self.key_after_pass ^ state.key_change(thread.move_stack.wide.move_of::<G>(best)));
        true
    }
}

/// With its index in place of its move, the greatest is found by vector code and says where it is.
#[inline(always)]
fn index_of_best(cpu: Cpu, moves: &[ScoredMove]) -> usize {
    multiversion!(cpu, avx512: true, move || {
        let mut greatest = i64::MIN;
        for (index, scored) in moves.iter().enumerate() {
            greatest = greatest.max(scored.0 & !ScoredMove::MOVE_MASK | index as i64);
        }
        (greatest & ScoredMove::MOVE_MASK) as usize
    })
}

impl<'a, G: Searchable> SearchThread<'a, G> {
    /// Asking the generator about one piece needs no second statement of the rules.
    #[inline(always)]
    fn find_legal(&mut self, state: &G::State, fingerprint: Move) -> Option<Move> {
        let start = self.move_stack.generate(self.cpu, self.game, state, GenType::From(fingerprint.from()));
        let found = self.move_stack.moves_from::<G>(start).find(|mv| mv.fingerprint() == fingerprint);
        self.move_stack.entries.truncate(start);
        found
    }

    #[inline(always)]
    fn is_legal_quiet(&mut self, state: &G::State, mv: Move) -> bool {
        let has_mover =
            mv.dropped().is_some() || state.piece_at(mv.from()) == Some(Piece::new(state.side(), mv.piece()));
        has_mover && !state.is_noisy(mv) && self.find_legal(state, mv.fingerprint()) == Some(mv)
    }

    /// Whether a quiet move gives check, or offers a piece that must be taken.
    #[inline(always)]
    pub fn is_forcing(&self, state: &G::State, ply: usize, mv: Move) -> bool {
        self.game.gives_check(state, mv)
            || (self.heuristics.forces_captures(self.game) && self.stack[ply].threats.contains(mv.to()))
    }

    /// The same for many moves of one position.
    #[inline(always)]
    fn forcing_test<'s>(&self, state: &'s G::State, ply: usize) -> impl Fn(Move) -> bool + use<'a, 's, G>
    where
        'a: 's,
    {
        let gives_check = self.heuristics.check_test(self.game, state);
        let (has_offers, threats) = (self.heuristics.forces_captures(self.game), self.stack[ply].threats);
        #[inline(always)]
        move |mv: Move| gives_check(mv) | (has_offers && threats.contains(mv.to()))
    }

    /// Takes the moves that do not force the reply off the stack, from `start` on.
    #[inline(never)]
    fn keep_forcing(&mut self, state: &G::State, ply: usize, start: usize) {
        let (is_forcing, mut end) = (self.forcing_test(state, ply), start);
        for index in start..self.move_stack.entries.len() {
            let scored = self.move_stack.entries[index];
            self.move_stack.entries[end] = scored;
            let mv = self.move_stack.wide.move_of::<G>(scored);
            end += usize::from(is_forcing(mv));
        }
        self.move_stack.entries.truncate(end);
    }

    #[inline(always)]
    pub fn has_moves(&mut self, state: &G::State) -> bool {
        self.count_moves(state) > 0
    }

    #[inline(always)]
    pub fn count_moves(&mut self, state: &G::State) -> usize {
        let start = self.move_stack.generate(self.cpu, self.game, state, GenType::All);
        let count = self.move_stack.entries.len() - start;
        self.move_stack.entries.truncate(start);
        count
    }

    /// Often a move reaches `threshold` even if the piece is lost for nothing.
    #[inline(always)]
    pub fn see_ge(&self, state: &G::State, mv: Move, threshold: i32) -> bool {
        let value = |kind| self.weights.value(kind);
        let at_worst = state.victim_of(mv).map_or(0, |victim| value(victim.kind())) - value(mv.piece());
        let Self { game, heuristics, weights, .. } = *self;
        (at_worst >= threshold && heuristics.risks_only_the_mover())
            || multiversion!(self.cpu, move || heuristics.see_ge(game, weights, state, mv, threshold))
    }

    #[inline(never)]
    fn generate_noisy(&mut self, state: &G::State) {
        let start = self.move_stack.generate(self.cpu, self.game, state, GenType::Noisy);
        let value = |kind| self.weights.value(kind).clamp(0, MAX_ORDERING_VALUE);
        for scored in &mut self.move_stack.entries[start..] {
            let mv = self.move_stack.wide.move_of::<G>(*scored);
            let gain = state.victim_of(mv).map_or(0, |victim| value(victim.kind())) + mv.promotion().map_or(0, value);
            *scored = scored.with_score(noisy_score(gain, self.history.noisy(state, mv), value(mv.piece())));
        }
    }

    #[inline(always)]
    fn generate_quiet(&mut self, state: &G::State, ply: usize) {
        let start = self.move_stack.generate(self.cpu, self.game, state, GenType::Quiet);
        multiversion!(self.cpu, move || self.score_quiet(state, ply, start));
    }

    /// By history, favouring forcing moves. In check, the moves of a royal piece come first.
    #[inline(always)]
    fn score_quiet(&mut self, state: &G::State, ply: usize, start: usize) {
        let history = self.history.quiet(self.history_context(state.side(), ply));
        let is_forcing = self.forcing_test(state, ply);
        let (bonus, MoveStack { entries, wide }) = (self.tunables.forcing_order_bonus, &mut *self.move_stack);
        macro_rules! score_each {
            ($move_of:expr) => {
                for scored in &mut entries[start..] {
                    let mv = $move_of(*scored);
                    *scored = scored.with_score(history.of(mv) + bonus * i32::from(is_forcing(mv)));
                }
            };
        }
        if G::HAS_WIDE_MOVES && !wide.is_empty() {
            score_each!(|scored| wide.move_of::<G>(scored));
        } else {
            score_each!(|scored: ScoredMove| Move::from_bits(scored.0 as u64));
        }
        if self.stack[ply].in_check {
            for scored in &mut entries[start..] {
                let is_royal = self.royal_kinds >> wide.move_of::<G>(*scored).piece().index() & 1;
                *scored = scored.raised_by(is_royal as i32 * (ScoredMove::HIGHEST / 2));
            }
        }
    }
}
