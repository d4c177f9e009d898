//! How near a side is to connecting its pieces.

use khanjar_rules::board::{Bitboard, Color};
use khanjar_rules::games::configured::{Configured, Connection, State};

use super::weights::{CONNECTED_PAIR, OPEN_ROW};
use crate::eval::Trace;

/// Longer rows are left to the count of pairs.
const LONGEST_ROW: usize = 8;

#[inline(never)]
pub fn trace<const W: usize>(
    game: &Configured<W>,
    connection: &Connection<W>,
    state: &State<W>,
    us: Color,
    trace: &mut impl Trace,
) {
    let (ours, length) = (connection.pieces(&state.board, us), game.rules.config.connect.in_a_row as usize);
    for &[step, _] in &connection.steps {
        if !(1..=LONGEST_ROW).contains(&length) {
            trace.add(us, CONNECTED_PAIR, Connection::runs(step, ours, 2).len() as i32);
            continue;
        }
        // By the last square of each row that nothing blocks: whether it has more than 0, 1, 2... of our pieces.
        let open = Connection::runs(step, ours | !state.board.occupied(), length as u32);
        let (mut more_than, mut moved) = ([Bitboard::EMPTY; LONGEST_ROW], ours);
        for _ in 0..length {
            for count in (1..length).rev() {
                more_than[count] |= more_than[count - 1] & moved;
            }
            more_than[0] |= moved;
            moved = step.apply(moved);
        }
        let squares = (0..).zip(more_than).map(|(count, rows)| (2 * count + 1) * (rows & open).len());
        trace.add(us, OPEN_ROW, squares.sum::<u32>() as i32);
    }
}
