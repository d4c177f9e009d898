//! A network's judgement, kept up to date as the search moves from one position to the next.

use crate::board::{Color, Piece};
use crate::games::{Cues, Game, GameState};
use crate::network::{Inputs, Network, Sums, View};

/// The sums of the position that was last seen in one view.
struct Snapshot<S> {
    view: View,
    state: S,
    marks: [u8; 2],
    sums: Sums,
}

/// Judges positions by what differs from those before, which in a search is a few pieces. So it needs to know
/// nothing of moves, and serves every game.
pub struct Neural<'a, G: Game> {
    network: &'a Network,
    /// For each side, by the place of its anchor, so that trying a move of the anchor loses nothing.
    snapshots: [[Option<Snapshot<G::State>>; View::SLOTS]; 2],
}

impl<'a, G: Game> Neural<'a, G> {
    /// The network must be one of the game.
    pub fn new(network: &'a Network) -> Self {
        Self { network, snapshots: [const { [const { None }; _] }; 2] }
    }

    /// The centipawns for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, game: &G, state: &G::State) -> i32 {
        let (network, marks) = (self.network, game.marks(state));
        let mut views = [&Sums::ZERO; 2];
        for (color, snapshots) in Color::BOTH.into_iter().zip(&mut self.snapshots) {
            let view = view_of(&network.inputs, state, color);
            views[usize::from(color != state.side())] =
                update(network, &mut snapshots[view.slot()], view, state, marks);
        }
        let cues = cues_of(&network.inputs, game, state);
        let cues = [cues[state.side().index()].numbers(), cues[(!state.side()).index()].numbers()];
        network.output(views, cues, state.army_size(Color::White) + state.army_size(Color::Black))
    }
}

/// Calls `visit` with every row of each side's view of a position, the mover's first.
pub fn each_row<G: Game>(inputs: &Inputs, game: &G, state: &G::State, mut visit: impl FnMut(Color, usize)) {
    let cues = cues_of(inputs, game, state);
    for color in [state.side(), !state.side()] {
        let view = view_of(inputs, state, color);
        let mut visit = |row| visit(color, row);
        inputs.rows_of_view(view, &mut visit);
        inputs.rows_of_marks(view, game.marks(state), &mut visit);
        state.pieces_beyond(None, |piece, square| inputs.rows_of_piece(view, piece, square, &mut visit));
        for &cue in cues[color.index()].numbers() {
            visit(inputs.first_cue_row() + usize::from(cue));
        }
    }
}

#[inline(always)]
fn cues_of<G: Game>(inputs: &Inputs, game: &G, state: &G::State) -> [Cues; 2] {
    let mut cues = [Cues::NONE; 2];
    if inputs.layout().cues > 0 {
        game.cues(state, &mut cues);
    }
    cues
}

#[inline(always)]
fn view_of(inputs: &Inputs, state: &impl GameState, color: Color) -> View {
    let anchor = match inputs.layout().anchor {
        Some(kind) => state.square_of(Piece::new(color, kind)),
        None => None,
    };
    inputs.view(color, anchor)
}

#[inline(always)]
fn update<'s, S: GameState>(
    network: &Network,
    slot: &'s mut Option<Snapshot<S>>,
    view: View,
    state: &S,
    marks: [u8; 2],
) -> &'s Sums {
    let inputs = &network.inputs;
    let is_known = slot.as_ref().is_some_and(|snapshot| snapshot.view == view);
    if !is_known {
        *slot = None;
    }
    let Snapshot { state: old, marks: old_marks, sums, .. } = match slot {
        Some(snapshot) => snapshot,
        None => slot.insert(Snapshot { view, state: state.clone(), marks: [0; 2], sums: Sums::ZERO }),
    };

    if is_known {
        let mut remove = inlined(
            #[inline(always)]
            |row| network.remove_row(sums, row),
        );
        inputs.rows_of_marks(view, [old_marks[0] & !marks[0], old_marks[1] & !marks[1]], &mut remove);
        old.pieces_beyond(
            Some(state),
            #[inline(always)]
            |piece, square| inputs.rows_of_piece(view, piece, square, &mut remove),
        );
    }
    let mut add = inlined(
        #[inline(always)]
        |row| network.add_row(sums, row),
    );
    if !is_known {
        inputs.rows_of_view(view, &mut add);
    }
    inputs.rows_of_marks(view, [marks[0] & !old_marks[0], marks[1] & !old_marks[1]], &mut add);
    state.pieces_beyond(
        is_known.then_some(old),
        #[inline(always)]
        |piece, square| inputs.rows_of_piece(view, piece, square, &mut add),
    );
    (*old, *old_marks) = (state.clone(), marks);
    sums
}

/// Rust takes an attribute on a closure only where that is an argument.
#[inline(always)]
fn inlined<F: FnMut(usize)>(visit: F) -> F {
    visit
}
