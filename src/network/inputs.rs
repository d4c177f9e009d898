//! Which rows of weights a position calls for.
//!
//! Each side sees the board from its own edge, and mirrored if that brings its anchor, the piece that it must not lose,
//! onto the left half. A piece has a row for its square, and another for its offset from the anchor if it is near.
//! That the view is Black's or mirrored has a row too, so a game without these symmetries loses nothing.

use crate::board::{Color, Geometry, Piece, PieceKind, Square};

/// The bits of state beyond the board that each side may have.
const MARKS: usize = 8;

/// All that decides the inputs of a game's network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub files: usize,
    pub ranks: usize,
    pub kinds: usize,
    pub anchor: Option<PieceKind>,
    /// A piece is near the anchor if it is at most this many king's steps from it.
    pub reach: usize,
    /// The pieces on the board at the start.
    pub full_board: usize,
    /// How many different cues its game has, or 0 if it does without them.
    pub cues: usize,
}

impl Layout {
    pub const HEADS: usize = 4;
    /// The [`reach`](Self::reach) of a new network.
    pub const REACH: usize = 3;

    /// The head that judges a board with so many pieces.
    #[inline(always)]
    pub fn head(&self, pieces: usize) -> usize {
        (1..Self::HEADS).filter(|head| pieces * Self::HEADS > head * self.full_board).count()
    }
}

/// A square as a view has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Seen {
    file: u8,
    rank: u8,
    index: u16,
}

/// How one side sees the board. While this stays the same, so do the rows of every piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    color: Color,
    is_mirrored: bool,
    /// The file and rank at which the squares near the anchor begin. Without an anchor that is far off the board.
    corner: [u8; 2],
}

impl View {
    /// How many values [`slot`](Self::slot) takes.
    pub const SLOTS: usize = 16;

    /// A number that changes with any short step of the anchor.
    #[inline(always)]
    pub fn slot(self) -> usize {
        usize::from(self.corner[0] % 4 * 4 + self.corner[1] % 4)
    }
}

/// Something that several rows have in common. Training gives it weights of its own, which they all share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Factor {
    Piece(usize),
    OnRank(usize, usize),
    OnFile(usize, usize),
    /// The rank, and the files from the nearer edge.
    OnEitherWing(usize, usize, usize),
    AtDistance(usize, usize),
    /// The rank among those near the anchor, and the files from it.
    OnEitherHand(usize, usize, usize),
}

#[derive(Clone, PartialEq)]
pub struct Inputs {
    layout: Layout,
    /// For each colour, plain and then mirrored.
    seen: [[Vec<Seen>; 2]; 2],
    area: usize,
    /// The side of the square of squares that are near the anchor.
    span: usize,
    first_near_row: usize,
    first_mark_row: usize,
}

impl Inputs {
    pub fn new(layout: Layout) -> Self {
        let board = Geometry::rectangle(layout.files, layout.ranks);
        let see = |color, is_mirrored: bool, square| {
            let file = if is_mirrored { layout.files - 1 - board.file_of(square) } else { board.file_of(square) };
            let rank = board.relative_rank(color, board.rank_of(square));
            Seen { file: file as u8, rank: rank as u8, index: board.square(file, rank).index() as u16 }
        };
        let table = |color, is_mirrored| board.squares().map(|square| see(color, is_mirrored, square)).collect();
        let seen = Color::BOTH.map(|color| [false, true].map(|is_mirrored| table(color, is_mirrored)));
        let (area, span) = (board.area(), 2 * layout.reach + 1);
        let first_near_row = 2 * layout.kinds * area;
        let first_mark_row = first_near_row + 2 * layout.kinds * span * span;
        Self { layout, seen, area, span, first_near_row, first_mark_row }
    }

    #[inline(always)]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The rows of the pieces, of the marks, of the three ways of looking, and of the cues.
    pub fn row_count(&self) -> usize {
        self.first_cue_row() + self.layout.cues
    }

    #[inline(always)]
    pub fn first_cue_row(&self) -> usize {
        self.bias_row() + 3
    }

    /// The row that every view has.
    #[inline(always)]
    pub fn bias_row(&self) -> usize {
        self.first_mark_row + 2 * MARKS
    }

    /// The view of a side whose anchor stands on that square.
    #[inline(always)]
    pub fn view(&self, color: Color, anchor: Option<Square>) -> View {
        let Some(square) = anchor else { return View { color, is_mirrored: false, corner: [128; 2] } };
        let tables = &self.seen[color.index()];
        let is_mirrored = 2 * usize::from(tables[0][square.index()].file) >= self.layout.files;
        let (Seen { file, rank, .. }, reach) =
            (tables[usize::from(is_mirrored)][square.index()], self.layout.reach as u8);
        View { color, is_mirrored, corner: [file.wrapping_sub(reach), rank.wrapping_sub(reach)] }
    }

    /// The rows that every position has in this view.
    #[inline(always)]
    pub fn rows_of_view(&self, view: View, visit: &mut impl FnMut(usize)) {
        let bias = self.bias_row();
        visit(bias);
        if view.is_mirrored {
            visit(bias + 1);
        }
        if view.color == Color::Black {
            visit(bias + 2);
        }
    }

    #[inline(always)]
    pub fn rows_of_piece(&self, view: View, piece: Piece, square: Square, visit: &mut impl FnMut(usize)) {
        // Even for the side's own pieces, and odd for the enemy's.
        let piece = piece.index() ^ view.color.index();
        let seen = self.seen[view.color.index()][usize::from(view.is_mirrored)][square.index()];
        visit(piece * self.area + usize::from(seen.index));
        let file = usize::from(seen.file.wrapping_sub(view.corner[0]));
        let rank = usize::from(seen.rank.wrapping_sub(view.corner[1]));
        if file.max(rank) < self.span {
            visit(self.first_near_row + (piece * self.span + rank) * self.span + file);
        }
    }

    /// The rows of the bits that are set in White's and Black's marks.
    #[inline(always)]
    pub fn rows_of_marks(&self, view: View, marks: [u8; 2], visit: &mut impl FnMut(usize)) {
        let mut bits = u16::from_le_bytes(marks).rotate_left((MARKS * view.color.index()) as u32);
        while bits != 0 {
            visit(self.first_mark_row + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }

    /// What a row has in common with others, the most general first.
    pub fn factors(&self, row: usize) -> Vec<Factor> {
        let Layout { files, reach, .. } = self.layout;
        if row < self.first_near_row {
            let (piece, rank, file) = (row / self.area, row % self.area / files, row % files);
            let on_wing = Factor::OnEitherWing(piece, rank, file.min(files - 1 - file));
            vec![Factor::Piece(piece), Factor::OnRank(piece, rank), Factor::OnFile(piece, file), on_wing]
        } else if row < self.first_mark_row {
            let (index, span) = (row - self.first_near_row, self.span);
            let (piece, rank, aside) = (index / (span * span), index / span % span, (index % span).abs_diff(reach));
            vec![Factor::AtDistance(piece, aside.max(rank.abs_diff(reach))), Factor::OnEitherHand(piece, rank, aside)]
        } else {
            Vec::new()
        }
    }
}
