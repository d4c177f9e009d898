//! The squares that each piece can go to or kill on.

use super::setup::{GEOMETRY, Squares};
use crate::board::leaps::{ALFIL, DABBABA, FERZ, KING, WAZIR};
use crate::board::{MagicTable, Square, SquareMap};

pub struct Attacks {
    pub wazir: SquareMap<Squares, 2>,
    pub ferz: SquareMap<Squares, 2>,
    pub king: SquareMap<Squares, 2>,
    pub messenger: SquareMap<Squares, 2>,
    pub arrows: SquareMap<Squares, 2>,
    /// Every square that a Lord could strike from here, with or without moving.
    pub strikes: SquareMap<Squares, 2>,
    /// Every square from which a Lord could strike here. Beside a hole that is another set.
    pub strikers: SquareMap<Squares, 2>,
    pub lord: MagicTable<2, 16>,
    shield_leap: MagicTable<2, 16>,
    /// The four orthogonal rays, and then all of them together.
    rays: SquareMap<[Squares; 5], 2>,
}

impl Attacks {
    pub fn new() -> Self {
        let wazir = SquareMap::of_leaps(&GEOMETRY, &WAZIR);
        let strikes = SquareMap::new(&GEOMETRY, |from| {
            GEOMETRY.leaps::<2>(from, &DABBABA).fold(wazir[from], |all, stop| all | wazir[stop])
        });
        Self {
            ferz: SquareMap::of_leaps(&GEOMETRY, &FERZ),
            king: SquareMap::of_leaps(&GEOMETRY, &KING),
            messenger: SquareMap::of_leaps(&GEOMETRY, &ALFIL),
            arrows: SquareMap::of_leaps(&GEOMETRY, &[DABBABA, FERZ].concat()),
            strikers: SquareMap::new(&GEOMETRY, |target| {
                GEOMETRY.squares().filter(|&from| strikes[from].contains(target)).collect()
            }),
            strikes,
            lord: MagicTable::straight(&GEOMETRY, &WAZIR),
            shield_leap: MagicTable::straight(&GEOMETRY, &FERZ),
            rays: SquareMap::new(&GEOMETRY, |from| {
                let [a, b, c, d]: [Squares; 4] = WAZIR.map(|step| GEOMETRY.ray(from, step).collect());
                [a, b, c, d, a | b | c | d]
            }),
            wazir,
        }
    }

    #[inline(always)]
    pub fn shield(&self, from: Square, occupied: Squares) -> Squares {
        self.wazir[from] | self.shield_leap.get(from, occupied)
    }

    /// The squares along a Talik's lines that no Archer hides.
    #[inline(always)]
    pub fn talik(&self, from: Square, archers: Squares) -> Squares {
        let rays = &self.rays[from];
        let mut open = rays[4];
        for archer in archers & rays[4] {
            let away = GEOMETRY.step_between(from, archer);
            // The order of `WAZIR`: east, north, west, south.
            let direction = usize::from(away.files == 0) + 2 * usize::from(archer < from);
            open &= !self.rays[archer][direction];
        }
        open
    }
}

/// Where a Messenger on `from` lands if it leaps over `over`. Off the board, that is no square of any table.
#[inline(always)]
pub fn beyond(from: Square, over: Square) -> Square {
    over.shifted(over.index() as i32 - from.index() as i32)
}
