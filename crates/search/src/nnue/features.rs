//! The input features of a position.
//!
//! Each side sees the board from its own edge, mirrored horizontally if that brings its king onto the left half. The
//! "king" is whichever piece it must not lose. A piece has a piece-square feature, and a king-relative one if it is near.
//! That a perspective is Black's or mirrored is a feature too, so a game without these symmetries loses nothing.

use std::hint::select_unpredictable;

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Oriented {
    file: u8,
    rank: u8,
    index: u16,
}

/// How one side sees the board. While this stays the same, so do the features of every piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective {
    color: Color,
    is_mirrored: bool,
    /// The file and rank at which the squares near the king begin. Without a king that is far off the board.
    corner: [u8; 2],
}

impl Perspective {
    /// How many values [`cache_slot`](Self::cache_slot) takes.
    pub const CACHE_SLOTS: usize = 16;

    /// A number that changes with any short step of the king.
    #[inline(always)]
    pub fn cache_slot(self) -> usize {
        usize::from(self.corner[0] % 4 * 4 + self.corner[1] % 4)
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
    area: usize,
    /// The side of the square of squares that are near the king.
    span: usize,
    first_relative: usize,
    first_state: usize,
}

impl FeatureSet {
    pub fn new(layout: FeatureLayout) -> Self {
        let board = Geometry::rectangle(layout.files, layout.ranks);
        let orient = |color, is_mirrored: bool, square| {
            let file = if is_mirrored { layout.files - 1 - board.file_of(square) } else { board.file_of(square) };
            let rank = board.relative_rank(color, board.rank_of(square));
            Oriented { file: file as u8, rank: rank as u8, index: board.square(file, rank).index() as u16 }
        };
        let table = |color, is_mirrored| board.squares().map(|square| orient(color, is_mirrored, square)).collect();
        let oriented = Color::BOTH.map(|color| [false, true].map(|is_mirrored| table(color, is_mirrored)));
        let (area, span) = (board.area(), 2 * layout.king_radius + 1);
        let first_relative = 2 * layout.kinds * area;
        let first_state = first_relative + 2 * layout.kinds * span * span;
        Self { layout, oriented, area, span, first_relative, first_state }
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
        let Some(square) = king else { return Perspective { color, is_mirrored: false, corner: [128; 2] } };
        let tables = &self.oriented[color.index()];
        let is_mirrored = 2 * usize::from(tables[0][square.index()].file) >= self.layout.files;
        let (Oriented { file, rank, .. }, king_radius) =
            (tables[usize::from(is_mirrored)][square.index()], self.layout.king_radius as u8);
        Perspective { color, is_mirrored, corner: [file.wrapping_sub(king_radius), rank.wrapping_sub(king_radius)] }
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

    /// The piece-square and the king-relative feature of each of `pieces` on one square. Where there is no piece, or it
    /// is not near the king, that is [`NO_FEATURE`] or more.
    #[inline(always)]
    pub fn piece_features<const N: usize>(
        &self,
        perspective: Perspective,
        square: Square,
        pieces: [Option<Piece>; N],
    ) -> [[usize; 2]; N] {
        let oriented = self.oriented[perspective.color.index()][usize::from(perspective.is_mirrored)][square.index()];
        let file = usize::from(oriented.file.wrapping_sub(perspective.corner[0]));
        let rank = usize::from(oriented.rank.wrapping_sub(perspective.corner[1]));
        let relative =
            select_unpredictable(file.max(rank) < self.span, self.first_relative + rank * self.span + file, NO_FEATURE);
        let mut features = [[0; 2]; N];
        for (features, piece) in features.iter_mut().zip(pieces) {
            // Even for the side's own pieces, and odd for the enemy's.
            let index = piece.map_or(0, Piece::index) ^ perspective.color.index();
            let piece = select_unpredictable(piece.is_some(), index, NO_FEATURE);
            *features = [piece * self.area + usize::from(oriented.index), piece * (self.span * self.span) + relative];
        }
        features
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
