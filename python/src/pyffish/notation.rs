//! pyffish's notations, and the names that each has for squares and pieces.

use khanjar_rules::board::{Color, PieceKind, Square};
use khanjar_rules::games::configured::{PieceClass, Species};
use khanjar_rules::{Description, Position};

use super::catalogue::ShogiTemplate;

const THAI_FILES: [char; 12] = ['ก', 'ข', 'ค', 'ง', 'จ', 'ฉ', 'ช', 'ญ', 'ต', 'ถ', 'ธ', 'น'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    San,
    Lan,
    /// `P76`
    Hosking,
    /// `P-7f`
    Hodges,
    /// `P-76`
    HodgesNumber,
    /// `H02-83`
    Janggi,
    /// `H2+3`, of the World Xiangqi Federation.
    Wxf,
    ThaiSan,
    ThaiLan,
}

use Notation::{Hodges, HodgesNumber, Hosking, Janggi, Lan, San, ThaiLan, ThaiSan, Wxf};

impl Notation {
    /// The one that a `NOTATION_` constant stands for.
    pub fn of(number: i64, game: &Description) -> Result<Self, String> {
        let default = if game.attachments.get::<ShogiTemplate>().is_some() { HodgesNumber } else { San };
        let all = [default, San, Lan, Hosking, Hodges, HodgesNumber, Janggi, Wxf, ThaiSan, ThaiLan];
        match usize::try_from(number).ok().and_then(|index| all.get(index)) {
            Some(notation) if notation.is_thai() && game.geometry.files() > THAI_FILES.len() => {
                Err(format!("Thai notation has letters for only {} files", THAI_FILES.len()))
            }
            Some(&notation) => Ok(notation),
            None => Err(format!("there is no notation {number}: use one of the NOTATION_ constants")),
        }
    }

    pub fn is_shogi(self) -> bool {
        matches!(self, Hosking | Hodges | HodgesNumber)
    }

    pub fn is_thai(self) -> bool {
        matches!(self, ThaiSan | ThaiLan)
    }

    pub fn file(self, position: &Position, square: Square) -> String {
        let geometry = &position.description().geometry;
        let file = geometry.file_of(square);
        match self {
            San | Lan => char::from(b'a' + file as u8).into(),
            ThaiSan | ThaiLan => THAI_FILES[file].into(),
            Wxf if position.side() == Color::Black => (file + 1).to_string(),
            Janggi => (file + 1).to_string(),
            Hosking | Hodges | HodgesNumber | Wxf => (geometry.files() - file).to_string(),
        }
    }

    pub fn rank(self, position: &Position, square: Square) -> String {
        let geometry = &position.description().geometry;
        let rank = geometry.rank_of(square);
        let from_the_top = geometry.ranks() - rank;
        match self {
            San | Lan => (rank + 1).to_string(),
            ThaiSan | ThaiLan => {
                (rank + 1).to_string().bytes().filter_map(|digit| ('๐'..='๙').nth(usize::from(digit - b'0'))).collect()
            }
            Hosking | HodgesNumber => from_the_top.to_string(),
            Hodges => char::from(b'a' + from_the_top as u8 - 1).into(),
            Janggi => (from_the_top % 10).to_string(),
            Wxf => (geometry.relative_rank(position.side(), rank) + 1).to_string(),
        }
    }

    pub fn square(self, position: &Position, square: Square) -> String {
        let (file, rank) = (self.file(position, square), self.rank(position, square));
        if self == Janggi { rank + &file } else { file + &rank }
    }

    pub fn letter(self, position: &Position, kind: PieceKind, is_promoted: bool) -> &str {
        let (info, rules) = (position.description().piece(kind), position.variant().ruleset());
        let (class, species) = rules.map(|rules| (rules.piece(kind).class, rules.piece(kind).species)).unzip();
        let is_xiangqi = rules.is_some_and(|rules| rules.config.flying_general);
        match (self.is_thai(), species.flatten()) {
            (false, Some(Species::Horse)) if is_xiangqi && info.symbol == "N" => "H",
            (false, Some(Species::Elephant)) if is_xiangqi && info.symbol == "B" => "E",
            (false, _) => info.synonym.as_ref().unwrap_or(&info.symbol),
            (true, Some(Species::Silver)) => "ค",
            (true, Some(Species::Fers)) if is_promoted => "ง",
            (true, Some(Species::Fers)) => "ม็",
            (true, Some(Species::Knight)) => "ม",
            (true, Some(Species::Rook)) => "ร",
            (true, _) if class == Some(PieceClass::King) => "ข",
            (true, _) if class == Some(PieceClass::Pawn) => "บ",
            (true, _) if info.name == "Ai-Wok" => "ว",
            (true, _) => "X",
        }
    }
}
