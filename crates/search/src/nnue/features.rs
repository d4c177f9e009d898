//! The input features of a position.
//!
//! Each side sees the board from its own edge, mirrored horizontally if that brings its king onto the left half. The
//! "king" is whichever piece it must not lose. A piece has a piece-square feature, and a king-relative one if it is near.
//! That a perspective is Black's or mirrored is a feature too, so a game without these symmetries loses nothing.

use khanjar_rules::board::{Color, Geometry, Piece, PieceKind, Square};

/// The bits of state beyond the board, such as castling rights, that each side may have.
pub const STATE_BITS: usize = 8;

/// Beyond the features of any game. It stands in for a feature, where a branch would be hard to predict.
pub const NO_FEATURE: usize = 1 << 20;

/// All that decides the inputs of a game's network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FeatureLayout {
    pub files: usize,
    pub ranks: usize,
    pub kinds: usize,
    pub king: Option<PieceKind>,
    /// A piece is near the king if it is at most this many king's steps from it.
    pub king_radius: usize,
    /// The pieces on the board at the start.
    pub starting_pieces: usize,
    /// How many threat features its game has, or 0 if it does without them.
    pub threat_feature_count: usize,
}

impl FeatureLayout {
    pub const OUTPUT_BUCKETS: usize = 4;
    /// The [`king_radius`](Self::king_radius) of a new network.
    pub const KING_RADIUS: usize = 3;

    /// The output bucket of a board with so many pieces.
    #[inline(always)]
    pub fn output_bucket(&self, pieces: usize) -> usize {
        (1..Self::OUTPUT_BUCKETS).filter(|bucket| pieces * Self::OUTPUT_BUCKETS > bucket * self.starting_pieces).count()
    }
}

/// A square as a perspective has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Oriented {
    index: u16,
    /// Its number on a board of twice as many files, where the difference of two numbers tells the step between them.
    wide: u16,
}

/// How one side sees the board. While this stays the same, so do the features of every piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(8))]
pub struct Perspective {
    /// What turns a [wide](Oriented::wide) number into an index of [`FeatureSet::relative`].
    king_offset: u16,
    color: Color,
    is_mirrored: bool,
    cache_slot: u8,
}

impl Perspective {
    /// How many values [`cache_slot`](Self::cache_slot) takes.
    pub const CACHE_SLOTS: usize = 16;

    /// A number that changes with any short step of the king.
    #[inline(always)]
    pub fn cache_slot(self) -> usize {
        usize::from(self.cache_slot) % Self::CACHE_SLOTS
    }
}

/// The features of pieces in one perspective.
pub struct PieceFeatures<'a> {
    oriented: &'a [Oriented],
    relative: &'a [u32],
    color: Color,
    near_squares: usize,
}

impl PieceFeatures<'_> {
    /// The piece-square feature and the king-relative one, which is [`NO_FEATURE`] or more unless the king is near.
    #[inline(always)]
    pub fn of(&self, square: Square, piece: Piece) -> [usize; 2] {
        let Oriented { index, wide } = self.oriented[square.index()];
        // Even for the side's own pieces, and odd for the enemy's.
        let piece = piece.index() ^ self.color.index();
        let relative = self.relative[usize::from(wide)] as usize;
        [piece * self.oriented.len() + usize::from(index), piece * self.near_squares + relative]
    }
}

/// A virtual feature of the factoriser. Training gives it weights of its own, which several real features share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Factor {
    Piece(usize),
    OnRank(usize, usize),
    OnFile(usize, usize),
    /// The rank, and the files from the nearer edge.
    OnMirroredSquare(usize, usize, usize),
    AtDistance(usize, usize),
    /// The rank among those near the king, and the files from it.
    AtMirroredOffset(usize, usize, usize),
}

/// What a feature stands for. Files and ranks are as the perspective has them.
#[derive(Clone, Copy, Debug)]
pub enum Input {
    OnSquare {
        kind: PieceKind,
        is_enemy: bool,
        file: usize,
        rank: usize,
    },
    /// The files from the king either way, and the rank among those near it.
    NearKing {
        kind: PieceKind,
        is_enemy: bool,
        files: usize,
        rank: usize,
    },
    /// The side's own bits come first.
    StateBit(usize),
    Bias,
    /// That the perspective is mirrored, or Black's.
    Orientation,
    Threat(usize),
}

#[derive(Clone, PartialEq)]
pub struct FeatureSet {
    layout: FeatureLayout,
    /// For each colour, plain and then mirrored.
    oriented: [[Vec<Oriented>; 2]; 2],
    /// For each colour, by the square of its king, and last without one.
    perspectives: [Vec<Perspective>; 2],
    /// The king-relative feature of the first kind, by the step from the king. It ends in a board that is nowhere near.
    relative: Vec<u32>,
    area: usize,
    /// The side of the square of squares that are near the king.
    span: usize,
    first_relative: usize,
    first_state: usize,
}

impl FeatureSet {
    pub fn new(layout: FeatureLayout) -> Self {
        let FeatureLayout { files, ranks, kinds, king_radius, .. } = layout;
        let board = Geometry::rectangle(files, ranks);
        let (area, span) = (board.area(), 2 * king_radius + 1);
        let first_relative = 2 * kinds * area;
        let first_state = first_relative + 2 * kinds * span * span;

        let wide = |file, rank| rank * 2 * files + file;
        let place = |color, is_mirrored: bool, square| {
            let file = if is_mirrored { files - 1 - board.file_of(square) } else { board.file_of(square) };
            (file, board.relative_rank(color, board.rank_of(square)))
        };
        let table = |color, is_mirrored| {
            let orient = |(file, rank)| Oriented { index: (rank * files + file) as u16, wide: wide(file, rank) as u16 };
            board.squares().map(|square| orient(place(color, is_mirrored, square))).collect()
        };
        let oriented = Color::BOTH.map(|color| [false, true].map(|is_mirrored| table(color, is_mirrored)));

        // The king stands on the last file and rank of a board in `relative`.
        let perspectives = Color::BOTH.map(|color| {
            let with_king = board.squares().map(|king| {
                let is_mirrored = 2 * board.file_of(king) >= files;
                let (file, rank) = place(color, is_mirrored, king);
                let king_offset = wide(files - 1 - file, ranks - 1 - rank) as u16;
                Perspective {
                    king_offset,
                    color,
                    is_mirrored,
                    cache_slot: (board.file_of(king) % 4 * 4 + rank % 4) as u8,
                }
            });
            let without =
                Perspective { king_offset: wide(0, 2 * ranks) as u16, color, is_mirrored: false, cache_slot: 0 };
            with_king.chain([without]).collect()
        });
        let mut relative = vec![NO_FEATURE as u32; wide(0, 3 * ranks)];
        for (file, rank) in (0..2 * files - 1).flat_map(|file| (0..2 * ranks - 1).map(move |rank| (file, rank))) {
            let near = [(file, files), (rank, ranks)].map(|(at, size)| (at + king_radius).wrapping_sub(size - 1));
            if near[0].max(near[1]) < span {
                relative[wide(file, rank)] = (first_relative + near[1] * span + near[0]) as u32;
            }
        }
        Self { layout, oriented, perspectives, relative, area, span, first_relative, first_state }
    }

    #[inline(always)]
    pub fn layout(&self) -> &FeatureLayout {
        &self.layout
    }

    /// Those of the pieces, of the state, the three of a perspective, and those of the threats.
    pub fn feature_count(&self) -> usize {
        self.first_threat_feature() + self.layout.threat_feature_count
    }

    #[inline(always)]
    pub fn first_threat_feature(&self) -> usize {
        self.bias_feature() + 3
    }

    pub fn first_state_feature(&self) -> usize {
        self.first_state
    }

    /// The piece-square and king-relative features of one kind.
    pub fn placement_features(&self, kind: PieceKind) -> impl Iterator<Item = usize> {
        let of_kind = |first: usize, squares: usize| (first + 2 * kind.index() * squares..).take(2 * squares);
        of_kind(0, self.area).chain(of_kind(self.first_relative, self.span * self.span))
    }

    /// The feature that is always active. Its weights are the biases of the hidden layer.
    #[inline(always)]
    pub fn bias_feature(&self) -> usize {
        self.first_state + 2 * STATE_BITS
    }

    /// The perspective of a side whose king stands on that square.
    #[inline(always)]
    pub fn perspective(&self, color: Color, king: Option<Square>) -> Perspective {
        self.perspectives[color.index()][king.map_or(self.area, Square::index)]
    }

    /// The features that every position has in this perspective.
    #[inline(always)]
    pub fn perspective_features(&self, perspective: Perspective, visit: &mut impl FnMut(usize)) {
        let bias = self.bias_feature();
        visit(bias);
        if perspective.is_mirrored {
            visit(bias + 1);
        }
        if perspective.color == Color::Black {
            visit(bias + 2);
        }
    }

    #[inline(always)]
    pub fn piece_features(&self, perspective: Perspective) -> PieceFeatures<'_> {
        let Perspective { king_offset, color, is_mirrored, .. } = perspective;
        PieceFeatures {
            oriented: &self.oriented[color.index()][usize::from(is_mirrored)],
            relative: &self.relative[king_offset.into()..],
            color,
            near_squares: self.span * self.span,
        }
    }

    /// The features of the bits that are set in White's and Black's state.
    #[inline(always)]
    pub fn state_features(&self, perspective: Perspective, state: [u8; 2], visit: &mut impl FnMut(usize)) {
        let mut bits = u16::from_le_bytes(state).rotate_left((STATE_BITS * perspective.color.index()) as u32);
        while bits != 0 {
            visit(self.first_state + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }

    pub fn input(&self, feature: usize) -> Input {
        let (FeatureLayout { files, king_radius, .. }, span) = (self.layout, self.span);
        let owned = |piece: usize| (PieceKind::new(piece / 2), piece % 2 == 1);
        if feature < self.first_relative {
            let (kind, is_enemy) = owned(feature / self.area);
            Input::OnSquare { kind, is_enemy, file: feature % files, rank: feature % self.area / files }
        } else if feature < self.first_state {
            let index = feature - self.first_relative;
            let (kind, is_enemy) = owned(index / (span * span));
            Input::NearKing { kind, is_enemy, files: (index % span).abs_diff(king_radius), rank: index / span % span }
        } else if feature < self.bias_feature() {
            Input::StateBit(feature - self.first_state)
        } else if feature == self.bias_feature() {
            Input::Bias
        } else {
            feature.checked_sub(self.first_threat_feature()).map_or(Input::Orientation, Input::Threat)
        }
    }

    /// What a feature has in common with others, the most general first.
    pub fn factors(&self, feature: usize) -> Vec<Factor> {
        let piece = |kind: PieceKind, is_enemy| 2 * kind.index() + usize::from(is_enemy);
        match self.input(feature) {
            Input::OnSquare { kind, is_enemy, file, rank } => {
                let piece = piece(kind, is_enemy);
                let on_wing = Factor::OnMirroredSquare(piece, rank, file.min(self.layout.files - 1 - file));
                vec![Factor::Piece(piece), Factor::OnRank(piece, rank), Factor::OnFile(piece, file), on_wing]
            }
            Input::NearKing { kind, is_enemy, files, rank } => vec![
                Factor::AtDistance(piece(kind, is_enemy), files.max(rank.abs_diff(self.layout.king_radius))),
                Factor::AtMirroredOffset(piece(kind, is_enemy), rank, files),
            ],
            _ => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Users' networks depend on these numbers.
    #[test]
    fn piece_features_keep_their_numbers_on_any_board() {
        for (files, ranks) in [(1, 1), (2, 7), (10, 8), (11, 11), (26, 26)] {
            let (kinds, board) = (3, Geometry::rectangle(files, ranks));
            let layout = FeatureLayout {
                files,
                ranks,
                kinds,
                king_radius: 3,
                king: None,
                starting_pieces: 1,
                threat_feature_count: 0,
            };
            let features = FeatureSet::new(layout);
            for (color, king) in Color::BOTH.into_iter().flat_map(|color| {
                board.squares().step_by(1 + board.area() / 40).map(Some).chain([None]).map(move |king| (color, king))
            }) {
                let is_mirrored = king.is_some_and(|king| 2 * board.file_of(king) >= files);
                let orient = |square| {
                    let file = if is_mirrored { files - 1 - board.file_of(square) } else { board.file_of(square) };
                    (file, board.relative_rank(color, board.rank_of(square)))
                };
                // The enemy's third kind.
                let (piece, number) = (Piece::new(!color, PieceKind::new(2)), 5);
                for square in board.squares() {
                    let (file, rank) = orient(square);
                    let near = king.map(orient).filter(|king| king.0.abs_diff(file).max(king.1.abs_diff(rank)) <= 3);
                    let relative = near.map_or(NO_FEATURE, |king| {
                        2 * kinds * board.area() + number * 49 + (rank + 3 - king.1) * 7 + file + 3 - king.0
                    });
                    let found = features.piece_features(features.perspective(color, king)).of(square, piece);
                    assert_eq!(
                        found.map(|it| it.min(NO_FEATURE)),
                        [number * board.area() + rank * files + file, relative]
                    );
                }
            }
        }
    }
}
