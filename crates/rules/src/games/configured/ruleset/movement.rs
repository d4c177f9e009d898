//! How a piece moves, as a tree of straight legs. Betza notation is one way to write it.

use crate::board::{MAX_DIMENSION, Step};

/// One first leg of a piece, with everything that may follow it. Steps are White's; Black's are turned half round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub origins: Origins,
    pub leg: Leg,
}

/// The squares from which a route may be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origins {
    Anywhere,
    DoubleStepRegion,
    TripleStepRegion,
    /// From the rank on which a soldier gains its sideways step.
    AcrossTheRiver,
    /// From one point on the diagonals of a palace, and only to another.
    PalaceDiagonals,
}

/// One step, repeated over empty squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    pub step: Step,
    pub length: Length,
    /// The first steps, which ignore what they land on and cannot end the leg.
    pub skips: u8,
    pub blockers: Blockers,
    pub hop: Hop,
    pub ends: Ends,
    /// The legs of which one must follow. The move ends with a leg that has none.
    pub next: Vec<Leg>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    UpTo(u8),
    /// Exactly as many steps as the last leg that had a choice.
    AsBefore,
}

/// What a step asks of the squares that it passes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blockers {
    Ignored,
    AllEmpty,
    SomeOccupied,
}

/// Whether a last leg must first jump one piece, the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hop {
    Never,
    /// It goes any distance beyond the screen.
    Cannon,
    /// It ends directly behind the screen.
    Grasshopper,
}

/// What may stand on the square where a leg ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ends {
    pub on_empty: bool,
    /// An enemy, which is captured.
    pub by_capture: bool,
    /// Any piece, which stays. Not for a last leg.
    pub on_piece: bool,
}

impl Route {
    pub fn is_initial(&self) -> bool {
        matches!(self.origins, Origins::DoubleStepRegion | Origins::TripleStepRegion)
    }
}

impl Length {
    pub const UNLIMITED: Self = Self::UpTo(MAX_DIMENSION as u8);

    /// The fewest and the most steps, after a leg of `before` steps.
    pub fn bounds(self, before: u8) -> (u8, u8) {
        match self {
            Self::UpTo(most) => (1, most),
            Self::AsBefore => (before, before),
        }
    }

    /// What [`AsBefore`](Self::AsBefore) means after `count` steps of this length.
    pub fn remembered(self, before: u8, count: u8) -> u8 {
        if self == Self::UpTo(1) { before } else { count }
    }
}

impl Leg {
    pub fn is_last(&self) -> bool {
        self.next.is_empty()
    }

    pub fn without_captures(&self) -> Self {
        let next = self.next.iter().map(Self::without_captures).collect();
        Self { ends: Ends { by_capture: false, ..self.ends }, next, ..*self }
    }

    /// Whether this leg or a later one captures and goes on.
    pub fn captures_on_the_way(&self) -> bool {
        !self.is_last() && (self.ends.by_capture || self.next.iter().any(Self::captures_on_the_way))
    }
}

/// The squares that a step passes over: straight until the rest is diagonal, as the horse of xiangqi goes.
pub fn squares_passed(step: Step) -> impl Iterator<Item = Step> {
    let length = step.files.abs().max(step.ranks.abs());
    let along = move |whole: i32, count: i32| whole.signum() * (count - (length - whole.abs())).max(0);
    (1..length).map(move |count| Step::new(along(step.files, count), along(step.ranks, count)))
}
