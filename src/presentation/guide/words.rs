//! A game's prose and colours.

use khanjar_rules::board::Color;
use khanjar_rules::notation::illegal::Attempt;
use khanjar_rules::{Description, MoveKind, PieceInfo};

/// A game's words and colours. The default suits a game of which nothing is known but its generator.
#[derive(Clone, Debug)]
pub struct Guide {
    /// The rules apart from the pieces' moves, a paragraph each.
    pub summary: Vec<String>,
    /// By symbol, words that follow the name of a piece: "steps to any neighbouring square".
    pub pieces: Vec<(String, String)>,
    /// White's letters in the third field of a FEN, and words that follow the name of a side which holds them all.
    /// The first entry that fits is the one said.
    pub rights: &'static [(&'static str, &'static str)],
    /// Words that follow the name of a side which is [in check](khanjar_rules::Rules::in_check).
    pub danger: &'static str,
    /// The symbol of the piece that a wound makes.
    pub wounded: Option<&'static str>,
    /// The kinds of move that a player calls out by name.
    pub announced_moves: &'static [MoveKind],
    /// The kinds of move that arise only in a rare plight, and so belong in no diagram.
    pub emergency_moves: &'static [MoveKind],
    pub palette: Palette,
    /// The reason for an illegal move, where it breaks a rule of this game's own.
    pub objection: fn(&Attempt) -> Option<String>,
}

/// Numbers among the 256 colours of a terminal.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    /// The squares of a1's colour, and the others.
    pub squares: [u8; 2],
    /// The body of each side's pieces, and the letter on it.
    pub pieces: [(u8, u8); 2],
}

impl Palette {
    pub const BLACK: u8 = 16;
    pub const WHITE: u8 = 231;
    /// Unlike white, it stands out from a white terminal.
    const IVORY: u8 = 230;
    /// Ivory and black pieces on two shades of wood.
    pub const WOOD: Self =
        Self { squares: [137, 180], pieces: [(Self::IVORY, Self::BLACK), (Self::BLACK, Self::WHITE)] };
}

impl Default for Guide {
    fn default() -> Self {
        Self {
            summary: Vec::new(),
            pieces: Vec::new(),
            rights: &[("KQ", "may castle either way"), ("K", "may castle kingside"), ("Q", "may castle queenside")],
            danger: "is in check",
            wounded: None,
            announced_moves: &[],
            emergency_moves: &[],
            palette: Palette::WOOD,
            objection: |_| None,
        }
    }
}

impl Guide {
    pub fn of(game: &Description) -> &Self {
        game.attachments.get().expect("the catalogue attaches a guide to every game")
    }

    /// What a player calls out with a move of this kind, if anything.
    pub fn announcement(game: &Description, kind: MoveKind) -> Option<&'static str> {
        game.special_move(kind).filter(|_| Self::of(game).announced_moves.contains(&kind)).map(|special| special.name)
    }

    /// A guide with a summary and words for the pieces.
    pub fn new(summary: &[&str], pieces: &[(&str, &str)]) -> Self {
        let pieces = pieces.iter().map(|&(symbol, words)| (symbol.to_owned(), words.to_owned())).collect();
        Self { summary: summary.iter().map(ToString::to_string).collect(), pieces, ..Self::default() }
    }

    /// What the rights of a FEN mean for one side, if that is worth a word.
    /// Letters that the game does not list name the files of castling rooks, as in Chess960.
    pub fn words_for_rights(&self, rights: &str, side: Color) -> Option<String> {
        let own = rights.chars().filter(|letter| letter.is_ascii_uppercase() == (side == Color::White));
        let held = own.collect::<String>().to_ascii_uppercase();
        if held.chars().any(|letter| self.rights.iter().all(|(letters, _)| !letters.contains(letter))) {
            return Some(format!("may castle (FEN rights {held})"));
        }
        let fits = |letters: &str| letters.chars().all(|letter| held.contains(letter));
        self.rights.iter().find(|(letters, _)| fits(letters)).map(|(_, words)| words.to_string())
    }

    /// How a piece moves, if the game has words for it.
    pub fn explanation(&self, piece: &PieceInfo) -> Option<&str> {
        self.pieces.iter().find(|(symbol, _)| *symbol == piece.symbol).map(|(_, words)| words.as_str())
    }

    /// The [`explanation`](Self::explanation) in brackets, to end a refusal with; empty if there is none.
    pub fn reminder(&self, piece: &PieceInfo) -> String {
        self.explanation(piece).map(|words| format!(" (it {words})")).unwrap_or_default()
    }
}
