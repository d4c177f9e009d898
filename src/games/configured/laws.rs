//! The rules of a configured game that belong to no one kind of piece. Files and ranks count from 0.

use super::Region;
use crate::board::{Color, Geometry, MAX_SIDE, Square};
use crate::games::{Outcome, Reason};

/// The result for the side that a rule speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win,
    Loss,
    Draw,
}

impl Verdict {
    pub fn for_side(self, side: Color, reason: Reason) -> Outcome {
        match self {
            Self::Win => Outcome::win(side, reason),
            Self::Loss => Outcome::win(!side, reason),
            Self::Draw => Outcome::draw(reason),
        }
    }
}

/// The default is orthodox chess.
#[derive(Clone, Debug, PartialEq)]
pub struct Laws {
    pub sides: [SideLaws; 2],
    pub castling: CastlingLaws,
    pub extinction: ExtinctionLaws,
    pub flag: FlagLaws,
    pub ending: EndingLaws,
    pub pawns_must_promote: bool,
    pub pieces_must_promote: bool,
    /// Whether no piece may go, unpromoted, where it could never move again.
    pub immobility_is_illegal: bool,
    pub double_step: bool,
    /// The rank, from a side's own edge, on which [`Origins::AcrossTheRiver`](super::Origins) begins.
    pub river_rank: usize,
    pub allows_checks: bool,
    pub counts_checks: bool,
    pub must_capture: bool,
    /// Whether the kings may not face each other along an open file or rank.
    pub flying_general: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SideLaws {
    pub promotion_region: Region,
    pub double_step_region: Region,
    pub triple_step_region: Region,
    /// Where this side may land when it captures en passant.
    pub en_passant_region: Region,
    pub flag_region: Region,
    /// Whether every piece is a [`Role::FlagBearer`].
    pub any_bears_flag: bool,
    pub may_pass: bool,
    pub passes_in_stalemate: bool,
}

/// Each pair holds the file for castling towards the last file, and then towards the first.
#[derive(Clone, Debug, PartialEq)]
pub struct CastlingLaws {
    pub allowed: bool,
    pub chess960: bool,
    /// Counted from a side's own edge.
    pub rank: usize,
    /// Which king castles, if the rank holds several.
    pub king_file: usize,
    pub king_lands: [usize; 2],
    /// From where the rook is sought, towards the king.
    pub rook_files: [usize; 2],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExtinctionLaws {
    pub verdict: Option<Verdict>,
    /// Whether all of a side's pieces count as one more [`Role::Endangered`] kind.
    pub whole_army: bool,
    /// A kind is extinct when no more than this many are left...
    pub count: u32,
    /// ...and the opponent has at least this many.
    pub opponent_count: u32,
    /// Whether the side that is to move has one move in which to level the count.
    pub claimed: bool,
    /// Whether the last pieces of a kind are kept from capture as a king is, so that it never dies out.
    pub pseudo_royal: bool,
    /// Whether an attack on all the pseudo-royal kinds' pieces at once is a check.
    pub duple_check: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FlagLaws {
    /// The bearers that must stand in the region.
    pub count: u32,
    /// Whether one is enough when the region is full.
    pub blocked_wins: bool,
    /// Whether the opponent has one more move.
    pub reply: bool,
    pub must_be_safe: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EndingLaws {
    pub checkmate: Verdict,
    pub stalemate: Verdict,
    /// Whether the verdict of a stalemate is for the side with fewer pieces.
    pub stalemate_by_count: bool,
    /// Moves of each side without progress that draw the game; 0 for never.
    pub move_limit: u32,
    /// How often a position must arise to end the game; 0 for never.
    pub repetitions: u32,
    pub repetition: Verdict,
    /// Whether that verdict is for White, and not for the side to move.
    pub repetition_for_white: bool,
    pub perpetual_check_loses: bool,
}

impl Default for Laws {
    fn default() -> Self {
        Self {
            sides: [SideLaws::orthodox(7, 1), SideLaws::orthodox(0, 6)],
            castling: CastlingLaws {
                allowed: true,
                chess960: false,
                rank: 0,
                king_file: 4,
                king_lands: [6, 2],
                rook_files: [MAX_SIDE - 1, 0],
            },
            extinction: ExtinctionLaws::default(),
            flag: FlagLaws { count: 1, blocked_wins: false, reply: false, must_be_safe: false },
            ending: EndingLaws {
                checkmate: Verdict::Loss,
                stalemate: Verdict::Draw,
                stalemate_by_count: false,
                move_limit: 50,
                repetitions: 3,
                repetition: Verdict::Draw,
                repetition_for_white: false,
                perpetual_check_loses: false,
            },
            pawns_must_promote: true,
            pieces_must_promote: false,
            immobility_is_illegal: false,
            double_step: true,
            river_rank: 0,
            allows_checks: true,
            counts_checks: false,
            must_capture: false,
            flying_general: false,
        }
    }
}

impl SideLaws {
    fn orthodox(last_rank: usize, pawn_rank: usize) -> Self {
        Self {
            promotion_region: Region::of_ranks(last_rank..last_rank + 1),
            double_step_region: Region::of_ranks(pawn_rank..pawn_rank + 1),
            triple_step_region: Region::default(),
            en_passant_region: Region::EVERYWHERE,
            flag_region: Region::default(),
            any_bears_flag: true,
            may_pass: false,
            passes_in_stalemate: false,
        }
    }
}

impl Laws {
    pub fn allows_passing(&self) -> bool {
        self.sides.iter().any(|side| side.may_pass || side.passes_in_stalemate)
    }

    pub fn has_flag(&self) -> bool {
        self.sides.iter().any(|side| !side.flag_region.is_empty())
    }
}

impl CastlingLaws {
    /// The square or hole on a file of the rank where a side castles, if the board reaches that far.
    #[inline]
    pub fn square_on(&self, geometry: &Geometry, color: Color, file: usize) -> Option<Square> {
        (file < geometry.files() && self.rank < geometry.ranks())
            .then(|| geometry.square(file, geometry.relative_rank(color, self.rank)))
    }
}

impl ExtinctionLaws {
    /// The result for a side whose kind dies out, if that can happen.
    pub fn on_dying_out(&self) -> Option<Verdict> {
        self.verdict.filter(|_| !self.pseudo_royal)
    }
}
