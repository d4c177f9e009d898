//! What a file holds.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Network,
    Weights,
    Games,
    General,
}

impl Kind {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Network => "a network",
            Self::Weights => "weights of the hand-crafted evaluation",
            Self::Games => "self-play games",
            Self::General => "a general network",
        }
    }

    /// The format version that is written.
    pub(super) const fn version(self) -> u32 {
        match self {
            Self::Network => 2,
            Self::Weights | Self::Games | Self::General => 1,
        }
    }

    pub(super) const fn tag(self) -> [u8; 4] {
        match self {
            Self::Network => *b"NETW",
            Self::Weights => *b"WGHT",
            Self::Games => *b"GAME",
            Self::General => *b"GENL",
        }
    }
}
