//! UCI, and the protocols that shogi and xiangqi programs have made of it.

use khanjar_rules::board::Color;

use crate::engine::Engine;
use crate::presentation::MoveSpelling;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Uci,
    /// UCI as the xiangqi engine Cyclone spoke it: ranks count from 0, and the word `position` may be left out.
    Cyclone,
    /// The Universal Shogi Interface.
    Usi,
    /// The Universal Chinese Chess Interface.
    Ucci,
}

impl Dialect {
    /// The game in which its GUIs expect an engine to start.
    pub const fn first_game(self) -> &'static str {
        match self {
            Self::Uci => Engine::DEFAULT_VARIANT,
            Self::Usi => "shogi",
            Self::Cyclone | Self::Ucci => "xiangqi",
        }
    }

    pub const fn spelling(self) -> MoveSpelling {
        match self {
            Self::Uci => MoveSpelling::Coordinates,
            Self::Usi => MoveSpelling::Usi,
            Self::Cyclone | Self::Ucci => MoveSpelling::RanksFromZero,
        }
    }

    /// The last line of the answer to the greeting.
    pub const fn ok(self) -> &'static str {
        match self {
            Self::Uci | Self::Cyclone => "uciok",
            Self::Usi => "usiok",
            Self::Ucci => "ucciok",
        }
    }

    /// The fields of `go` with a side's time and increment. In shogi it is Black who moves first.
    pub fn clock_fields(self, side: Color) -> [&'static str; 2] {
        if (side == Color::White) != (self == Self::Usi) { ["wtime", "winc"] } else { ["btime", "binc"] }
    }
}
