//! What a game tells a GUI that speaks the XBoard protocol.

use khanjar_rules::{Description, MoveKind};

/// How XBoard learns a game.
#[derive(Clone, Debug)]
pub enum Gui {
    /// XBoard cannot show the game, or would refuse some of its moves, so it is not offered. The words follow "XBoard".
    Unfit(&'static str),
    /// XBoard has the same rules built in, under this name.
    Known(&'static str),
    /// The engine describes the game. XBoard then changes a type only when a [`Picture::Pawn`] promotes, or from
    /// `L` to `+L`. A game with too large a board or a misleading name is left out without being marked unfit.
    Defined(GuiDesign),
}

impl Gui {
    pub fn of(game: &Description) -> &Self {
        game.attachments.get().expect("the catalogue tells of every game how XBoard shows it")
    }
}

/// The contents of the `setup` and `piece` lines.
#[derive(Clone, Debug)]
pub struct GuiDesign {
    /// The game of XBoard's own that supplies the rules which the pieces do not, such as castling.
    pub parent: &'static str,
    /// Every kind of piece.
    pub pieces: Vec<GuiPiece>,
    pub rights: Vec<GuiRight>,
    /// The kinds of move whose destinations are marked in a colour of their own.
    pub marked_moves: Vec<MoveKind>,
}

/// One kind of piece as XBoard sees it.
#[derive(Clone, Debug)]
pub struct GuiPiece {
    /// As in [`PieceInfo`](khanjar_rules::PieceInfo), or `+` and the symbol of the piece that promotes to it.
    pub symbol: String,
    /// Its moves in XBetza. They may allow too much, as the engine has the last word; a move that they lack forfeits.
    /// Without them it moves as its picture does in the parent game.
    pub moves: Option<String>,
    /// Without one, a free picture is chosen that suits its moves.
    pub picture: Option<Picture>,
    /// XBoard's spelling, where that differs: it changes no type but a pawn's, except from `L` to `+L`.
    pub alias: Option<&'static str>,
    /// Whether it arises in a way that XBoard cannot be told, so that a dot must mark it.
    pub dotted: bool,
    /// Whether XBoard must tell one that has been a pawn, as in crazyhouse. That takes the eleventh place after its own.
    pub has_shadow: bool,
}

/// A right that belongs to one piece. XBoard forgets all rights but castling, so the piece is spelt another way
/// once it has lost it.
#[derive(Clone, Debug)]
pub struct GuiRight {
    /// White's letter in the third field of a FEN, which is also the symbol of the piece.
    pub letter: char,
    /// The piece without the right.
    pub spent: GuiPiece,
}

/// XBoard's piece types, by their place in its table. The place decides the picture, and for some also a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Picture {
    /// Takes en passant, resets the move counter, and must promote on the last rank.
    Pawn = 0,
    /// Alone with its king it is taken for insufficient material, as is the bishop.
    Knight = 1,
    Bishop = 2,
    Rook = 3,
    /// What a pawn becomes unless the player chooses otherwise.
    Queen = 4,
    Fers = 5,
    Alfil = 6,
    Archbishop = 7,
    Star = 8,
    Wazir = 9,
    Commoner = 10,
    Cannon = 11,
    Nightrider = 12,
    CrownedBishop = 13,
    CrownedRook = 14,
    Coronet = 15,
    Chancellor = 16,
    Hawk = 17,
    Unicorn = 20,
    Sword = 22,
    Zebra = 23,
    Camel = 24,
    Tower = 25,
    Wolf = 26,
    Arrowhead = 29,
    Dragon = 30,
    Gnu = 31,
    Shield = 33,
    Pegasus = 34,
    Wizard = 35,
    CrestedHelmet = 36,
    Helmet = 37,
    HornedHelmet = 38,
    Axe = 40,
    Leopard = 42,
    TurnedShield = 49,
    /// Looks like the king, but may be left to be taken.
    Ruler = 50,
    /// A second kind of ruler, which looks like the queen.
    Consort = 51,
    Elephant = 53,
    /// May not be left in check. Without one, there is no check.
    King = 65,
}

impl Picture {
    /// The picture at one of the first places of XBoard's table, the pawn's apart.
    pub fn at(place: usize) -> Option<Self> {
        use Picture::*;
        let first = [
            Knight,
            Bishop,
            Rook,
            Queen,
            Archbishop,
            Star,
            Commoner,
            Cannon,
            Nightrider,
            CrownedBishop,
            CrownedRook,
            Coronet,
            Chancellor,
            Hawk,
            Unicorn,
        ];
        first.into_iter().find(|&picture| picture as usize == place)
    }
}

impl GuiDesign {
    /// A game that takes no rules from a parent, and has no rights but castling.
    pub fn new(pieces: Vec<GuiPiece>) -> Self {
        Self { parent: "fairy", pieces, rights: Vec::new(), marked_moves: Vec::new() }
    }
}

impl GuiPiece {
    /// A piece that moves as `moves` says.
    pub fn new(symbol: &str, moves: &str) -> Self {
        Self {
            symbol: symbol.to_owned(),
            moves: Some(moves.to_owned()),
            picture: None,
            alias: None,
            dotted: false,
            has_shadow: false,
        }
    }

    /// A piece that XBoard's parent game has.
    pub fn inherited(symbol: &str, picture: Picture) -> Self {
        Self { moves: None, ..Self::new(symbol, "").shown_as(picture) }
    }

    pub fn shown_as(self, picture: Picture) -> Self {
        Self { picture: Some(picture), ..self }
    }

    /// White's spelling in XBoard's FEN.
    pub fn spelling(&self) -> &str {
        self.alias.unwrap_or(&self.symbol)
    }
}
