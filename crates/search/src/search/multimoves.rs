//! Games with two moves a turn. The search has the opponent [pass](khanjar_rules::Rules::forced_pass) between them, so
//! that the sides alternate. Its callers know nothing of that, and count mates and time in turns.

use std::borrow::Cow;

use khanjar_rules::{Move, Position, Record};

use super::node::Node;
use super::request::{Clock, Request, SearchInfo};
use super::thread::SearchThread;
use crate::eval::{Score, Searchable};

/// Two moves and the pass between them.
const PLIES_PER_TURN: u32 = 3;

impl<G: Searchable> SearchThread<'_, G> {
    /// The pass costs no depth, and no heuristic of `search` sees it.
    #[inline(never)]
    pub fn search_forced_pass(
        &mut self,
        state: &G::State,
        node: Node,
        pass: Move,
        search: fn(&mut Self, &G::State, Node) -> Score,
    ) -> Score {
        self.past_moves[self.root_index + node.ply] = pass;
        self.stack[node.ply + 1].previous_moves = self.stack[node.ply].previous_moves;
        self.stack[node.ply + 1].quiet_move_number = None;
        (self.stack[node.ply].static_eval, self.stack[node.ply].improving) = (None, false);
        let score = -search(self, &self.game.play_cold(state, pass), node.child(node.depth));
        if node.is_pv {
            self.update_pv(node.ply, pass);
        }
        score
    }
}

/// The keys of the last `most` positions of a game and the moves between them, with a ply for each pass.
pub fn past_plies(record: &Record, most: usize) -> (Vec<u64>, Vec<Move>) {
    let first = record.positions().len().saturating_sub(most);
    let (mut keys, mut moves) = (vec![record.positions()[first].key()], Vec::new());
    for ply in first + 1..record.positions().len() {
        moves.push(record.moves()[ply - 1]);
        if record.continues_turn(ply) {
            // No key is needed: where the position before the pass repeats, so does the one after it.
            keys.push(0);
            moves.push(Move::from_bits(0));
        }
        keys.push(record.positions()[ply].key());
    }
    (keys, moves)
}

/// The request for one move of the turn, with a mate counted as the search does.
pub fn for_one_move<'r>(root: &Position, request: &'r Request) -> Cow<'r, Request> {
    if !root.description().has_multimoves {
        return Cow::Borrowed(request);
    }
    let (mut request, moves_made) = (request.clone(), u32::from(!root.setup().has_two_moves));
    request.limits.mate = request.limits.mate.map(|turns| turns.saturating_mul(PLIES_PER_TURN).saturating_sub(1));
    request.limits.clock = request.limits.clock.map(|clock| Clock {
        increment: clock.increment / 2,
        moves_to_go: clock.moves_to_go.map(|turns| turns.saturating_mul(2).saturating_sub(moves_made)),
        ..clock
    });
    Cow::Owned(request)
}

/// A line without its passes, and its mate counted in turns.
pub fn in_turns<'i>(root: &Position, info: &'i SearchInfo) -> Cow<'i, SearchInfo> {
    if !root.description().has_multimoves || info.pv.is_empty() {
        return Cow::Borrowed(info);
    }
    let (mut line, mut plies) = (Record::new(root.clone()), 0);
    while let Some(&mv) = info.pv.get(plies) {
        line.push(mv);
        plies += 1 + usize::from(line.continues_turn(line.moves().len()));
    }
    let score = if info.score.is_decisive() { mate_in_turns(&line, plies, info.score) } else { info.score };
    let no_mate_in = info.no_mate_in.map(|moves| moves.saturating_add(1) / PLIES_PER_TURN);
    Cow::Owned(SearchInfo { pv: line.moves().to_vec(), score, no_mate_in, ..info.clone() })
}

/// Where the line, which is `plies` long to the search, stops short of the end, the rest is taken for whole turns.
fn mate_in_turns(line: &Record, plies: usize, score: Score) -> Score {
    let distance = (Score::win_in(0).centipawns() - score.centipawns().abs()) as usize;
    let is_mid_turn = line.continues_turn(line.moves().len());
    let rest = distance.saturating_sub(plies) + if is_mid_turn { PLIES_PER_TURN as usize - 1 } else { 0 };
    let turns = line.turns() + rest.div_ceil(PLIES_PER_TURN as usize);
    if score.is_win() { Score::win_in(turns) } else { Score::loss_in(turns) }
}
