//! The squares that each piece can walk to.

use super::setup::{CHIEF, DWAR, FLIER, GEOMETRY, PADWAR, Squares, THOAT, WARRIOR};
use super::walk::ThreeSteps;
use crate::board::leaps::{FERZ, KING, WAZIR};
use crate::board::{Color, EitherOrder, MagicTable, PieceKind, Square, SquareMap, Step};

pub struct Attacks {
    panthan: [SquareMap<Squares, 2>; 2],
    warrior: MagicTable<2, 16>,
    padwar: MagicTable<2, 16>,
    thoat: EitherOrder<2>,
    dwar: SquareMap<ThreeSteps, 2>,
    chief: SquareMap<ThreeSteps, 2>,
    flier: SquareMap<Squares, 2>,
}

impl Attacks {
    pub fn new() -> Self {
        let walks = |steps: &[Step]| SquareMap::new(&GEOMETRY, |from| ThreeSteps::new(from, steps));
        Self {
            panthan: Color::BOTH.map(|color| {
                let steps: Vec<_> = KING.into_iter().filter(|step| step.ranks != -color.sign()).collect();
                SquareMap::of_leaps(&GEOMETRY, &steps)
            }),
            warrior: MagicTable::bent(&GEOMETRY, &WAZIR, &WAZIR),
            padwar: MagicTable::bent(&GEOMETRY, &FERZ, &FERZ),
            thoat: EitherOrder::new(&GEOMETRY, &WAZIR, &FERZ),
            dwar: walks(&WAZIR),
            chief: walks(&KING),
            flier: SquareMap::new(&GEOMETRY, |from| ThreeSteps::new(from, &FERZ).ends()),
        }
    }

    #[inline(always)]
    pub fn panthan(&self, color: Color, from: Square) -> Squares {
        self.panthan[color.index()][from]
    }

    /// The Princess's ordinary reach, and the furthest that any piece strikes.
    #[inline(always)]
    pub fn within_three(&self, from: Square) -> Squares {
        self.chief[from].ends()
    }

    /// Where any piece but a Panthan can end its move, whoever stands there. `occupied` must hold `from`.
    #[inline(always)]
    pub fn of(&self, kind: PieceKind, from: Square, occupied: Squares) -> Squares {
        match kind {
            WARRIOR => self.warrior.get(from, occupied),
            PADWAR => self.padwar.get(from, occupied),
            THOAT => self.thoat.get(from, occupied),
            DWAR => self.dwar[from].orthogonally(occupied),
            FLIER => self.flier[from],
            CHIEF => self.chief[from].any_way(occupied),
            _ => self.within_three(from),
        }
    }
}
