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
    if !(1..=LONGEST_ROW).contains(&(game.rules.config.connect.in_a_row as usize)) {
        let ours = connection.pieces(&state.board, us);
        let pairs = connection.steps.iter().map(|&[step, _]| Connection::runs(step, ours, 2).len());
        return trace.add(us, CONNECTED_PAIR, pairs.sum::<u32>() as i32);
    }
    let squares = (0..).zip(open_rows(game, connection, state, us)).map(|(count, rows)| (2 * count + 1) * rows);
    trace.add(us, OPEN_ROW, squares.sum::<u32>() as i32);
}

/// How many of the rows that nothing blocks have more than 0, 1, 2... of a side's pieces.
#[inline(never)]
pub fn open_rows<const W: usize>(
    game: &Configured<W>,
    connection: &Connection<W>,
    state: &State<W>,
    us: Color,
) -> [u32; LONGEST_ROW] {
    let (ours, length) = (connection.pieces(&state.board, us), game.rules.config.connect.in_a_row as usize);
    let mut rows = [0; LONGEST_ROW];
    for &[step, _] in connection.steps.iter().filter(|_| (1..=LONGEST_ROW).contains(&length)) {
        // A row is known by its last square.
        let open = Connection::runs(step, ours | !state.board.occupied(), length as u32);
        let (mut more_than, mut moved) = ([Bitboard::EMPTY; LONGEST_ROW], ours);
        for _ in 0..length {
            for count in (1..length).rev() {
                more_than[count] |= more_than[count - 1] & moved;
            }
            more_than[0] |= moved;
            moved = step.apply(moved);
        }
        rows.iter_mut().zip(more_than).for_each(|(rows, ends)| *rows += (ends & open).len());
    }
    rows
}
