//! The recursion of perft.

use std::hint::black_box;
use std::sync::atomic::{AtomicBool, Ordering};

use khanjar_rules::{GameState, GenType, Move, MoveCount, ReplyCounter, Rules};

use super::parallel;
use super::table::PerftTable;
use crate::cpu::Cpu;
use crate::move_stack::MoveStack;
use crate::multiversion;

/// A subtree this deep is one job: long enough to be worth handing out, and there are thousands at depth 5.
const JOB_DEPTH: u32 = 3;
/// Fewer moves are made sooner than null-move counting is set up.
const MIN_COUNTED_MOVES: usize = 10;
/// In bytes.
const SMALL_STATE: usize = 256;

pub struct Counter<'a, G> {
    pub game: &'a G,
    pub cpu: Cpu,
    pub bulk: bool,
    pub table: Option<&'a PerftTable>,
    pub stop: &'a AtomicBool,
}

impl<G: Rules> Counter<'_, G> {
    /// For each of `moves`, the sequences of `depth` moves that start with it, counted in parallel.
    pub fn after_each(&self, state: &G::State, moves: &[Move], depth: u32) -> Vec<u128> {
        let after = |&mv: &Move| {
            self.count(
                &self.game.play_cold(state, mv),
                depth - 1,
                &mut MoveStack::with_capacity(512).unwrap_or_default(),
            )
        };
        parallel::map(moves, &after)
    }

    /// `stack` holds the moves of the positions above, and is left as it was found.
    fn count(&self, state: &G::State, depth: u32, stack: &mut MoveStack) -> u128 {
        if depth == 0 {
            return 1;
        }
        if let Some(pass) = self.game.forced_pass(state) {
            return self.count(&self.game.play_cold(state, pass), depth, stack);
        }
        let Some(table) = self.table.filter(|_| depth >= 2) else { return self.expand(state, depth, stack) };
        let identity = [state.key(), state.checksum()];
        table.probe(identity, depth).unwrap_or_else(|| {
            let count = self.expand(state, depth, stack);
            table.store(identity, depth, count);
            count
        })
    }

    #[inline(never)]
    fn expand(&self, state: &G::State, depth: u32, stack: &mut MoveStack) -> u128 {
        let first = stack.generate(self.cpu, self.game, state, GenType::All);
        let count = if depth == 2 && self.bulk && !self.game.has_house_moves() {
            self.bulk_count(state, stack, first).into()
        } else if depth == 1 && self.bulk {
            (stack.entries.len() - first) as u128
        } else if depth >= JOB_DEPTH && self.stop.load(Ordering::Relaxed) {
            0
        } else if depth > JOB_DEPTH {
            self.after_each(state, &stack.moves_from::<G>(first).collect::<Vec<_>>(), depth).iter().sum()
        } else {
            self.count_in_turn(state, first, depth, stack)
        };
        stack.entries.truncate(first);
        count
    }

    /// Makes the moves on the stack from `first` on, the last ply's too.
    #[inline(always)]
    fn count_in_turn(&self, state: &G::State, first: usize, depth: u32, stack: &mut MoveStack) -> u128 {
        let mut count = 0;
        for index in first..stack.entries.len() {
            let next = self.game.play(state, stack.wide.move_of::<G>(stack.entries[index]));
            count += self.count(black_box(&next), depth - 1, stack);
        }
        count
    }

    /// Nearly all of the time is spent here.
    #[inline(always)]
    fn bulk_count(&self, state: &G::State, stack: &mut MoveStack, first: usize) -> u64 {
        let game = self.game;
        // AVX-512 pays only where a state stays in registers.
        multiversion!(self.cpu, avx512: size_of::<G::State>() <= SMALL_STATE, move || {
            let counter = if stack.entries.len() - first >= MIN_COUNTED_MOVES { game.reply_counter(state) } else { None };
            let mut replies = MoveCount::default();
            if let Some(counter) = &counter {
                replies.add(take_known::<G>(counter, stack, first));
            }
            for mv in stack.moves_from::<G>(first) {
                if !matches!(&counter, Some(counter) if counter.recount(mv, &mut replies)) {
                    game.count_replies(state, mv, &mut replies);
                }
            }
            replies.total()
        })
    }
}

/// Takes the moves whose replies `counter` knows off the stack, and returns the sum of those.
#[inline(always)]
fn take_known<G: Rules>(counter: &impl ReplyCounter, stack: &mut MoveStack, first: usize) -> u64 {
    let (entries, mut kept, mut sum) = (&mut stack.entries[first..], 0, 0);
    for index in 0..entries.len() {
        // Without a branch, as the answer is hard to predict.
        let (is_known, replies) = counter.replies(stack.wide.move_of::<G>(entries[index]));
        entries[kept] = entries[index];
        kept += usize::from(!is_known);
        sum += u64::from(replies) * u64::from(is_known);
    }
    stack.entries.truncate(first + kept);
    sum
}
