//! What a game tells the rest of the program about itself.

use super::{Gui, Guide, MoveKind, OwnNetwork, Weights};
use crate::board::{Color, Geometry, Piece, PieceKind};
use crate::network::Layout;

/// Everything about a game that is data. Making one builds no tables.
#[derive(Clone, Debug)]
pub struct Description {
    /// As given to `--variant`.
    pub name: String,
    /// As players call it.
    pub title: String,
    pub geometry: Geometry,
    pub start_fen: String,
    /// Indexed by [`PieceKind`].
    pub pieces: Vec<PieceInfo>,
    /// What the game calls White and Black.
    pub sides: [&'static str; 2],
    /// The kinds of move, other than plain ones and long pawn steps, that the rules allow.
    pub special_moves: Vec<MoveKind>,
    /// What the game calls a change of type, if it has any.
    pub promotion_name: Option<&'static str>,
    /// Whether the side that starts is drawn by lot.
    pub starts_by_lot: bool,
    /// Whether castling is written as the king taking its rook, as in Chess960.
    pub castles_onto_rook: bool,
    /// The distances over which it is written so anyway, as the king's own squares would spell another move.
    pub ambiguous_castling: Vec<usize>,
    /// Whether a FEN tells how many checks each side must still give.
    pub counts_checks: bool,
    pub gui: Gui,
    pub guide: Guide,
    pub weights: Weights,
    /// How many different [`Cues`](super::Cues) it has.
    pub cues: usize,
    pub network: OwnNetwork,
}

/// One kind of piece.
#[derive(Clone, Debug)]
pub struct PieceInfo {
    /// White's spelling in a FEN, such as `Q`.
    pub symbol: String,
    pub name: String,
    /// Whether losing it, or the last of its like, ends the game.
    pub royal: bool,
    /// What its owner pays for losing it, in a game played for stakes.
    pub price: Option<u32>,
    /// What it turns into in the manner of shogi: a move writes that as `+`, and a FEN may as `+` and this symbol.
    pub promotes_to: Option<PieceKind>,
}

impl PieceInfo {
    pub fn new(symbol: &str, name: &str) -> Self {
        Self { symbol: symbol.to_owned(), name: name.to_owned(), royal: false, price: None, promotes_to: None }
    }

    pub fn royal(self) -> Self {
        Self { royal: true, ..self }
    }

    pub fn priced(self, price: u32) -> Self {
        Self { price: Some(price), ..self }
    }
}

impl Description {
    /// A game of White and Black with no special moves, and no weights yet.
    pub fn new(name: &str, title: &str, geometry: Geometry, start_fen: &str, pieces: Vec<PieceInfo>) -> Self {
        Self {
            name: name.to_owned(),
            title: title.to_owned(),
            geometry,
            start_fen: start_fen.to_owned(),
            pieces,
            sides: ["White", "Black"],
            special_moves: Vec::new(),
            promotion_name: None,
            starts_by_lot: false,
            castles_onto_rook: false,
            ambiguous_castling: Vec::new(),
            counts_checks: false,
            gui: Gui::Unfit,
            guide: Guide::default(),
            weights: Weights::default(),
            cues: 0,
            network: OwnNetwork::None,
        }
    }

    pub fn kinds(&self) -> impl Iterator<Item = PieceKind> + use<> {
        (0..self.pieces.len()).map(PieceKind::new)
    }

    pub fn piece(&self, kind: PieceKind) -> &PieceInfo {
        &self.pieces[kind.index()]
    }

    /// The inputs of a new network, for a game that starts with so many pieces.
    pub fn network_layout(&self, full_board: usize) -> Layout {
        let royals = self.kinds().filter(|&kind| self.piece(kind).royal);
        Layout {
            files: self.geometry.files(),
            ranks: self.geometry.ranks(),
            kinds: self.pieces.len(),
            anchor: royals.max_by_key(|&kind| self.weights.value(kind)),
            reach: Layout::REACH,
            full_board,
            cues: self.cues,
        }
    }

    /// The cheapest kind of piece that is no ruler.
    pub fn humblest_kind(&self) -> PieceKind {
        let humblest = self.kinds().min_by_key(|&kind| (self.piece(kind).royal, self.weights.value(kind)));
        humblest.unwrap_or(PieceKind::new(0))
    }

    pub fn side_name(&self, color: Color) -> &'static str {
        self.sides[color.index()]
    }

    /// A piece as a FEN spells it.
    pub fn symbol(&self, piece: Piece) -> String {
        piece.color().spell(&self.piece(piece.kind()).symbol)
    }

    /// The piece that a FEN spells this way.
    pub fn piece_of_symbol(&self, symbol: &str) -> Option<Piece> {
        let spelt = |symbol: &str| self.kinds().find(|&kind| self.piece(kind).symbol.eq_ignore_ascii_case(symbol));
        let kind = spelt(symbol).or_else(|| self.piece(spelt(symbol.strip_prefix('+')?)?).promotes_to)?;
        let is_black = symbol.bytes().any(|byte| byte.is_ascii_lowercase());
        Some(Piece::new(if is_black { Color::Black } else { Color::White }, kind))
    }
}
