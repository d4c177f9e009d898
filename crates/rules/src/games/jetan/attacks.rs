//! The squares that each piece can walk to.

use super::house_rules::{Escape, HouseRules, ThoatOrder, WarriorSteps};
use super::setup::{CHIEF, DWAR, FLIER, GEOMETRY, PADWAR, Squares, THOAT, WARRIOR};
use super::walk::ThreeSteps;
use crate::board::leaps::{FERZ, KING, WAZIR};
use crate::board::{Color, MagicTable, PieceKind, Square, SquareMap, Step};

pub struct Attacks {
    panthan: [SquareMap<Squares, 2>; 2],
    warrior: MagicTable<2, 16>,
    padwar: MagicTable<2, 16>,
    /// With the straight step first, and with the diagonal one.
    thoat: [MagicTable<2, 16>; 2],
    dwar: SquareMap<ThreeSteps, 2>,
    chief: SquareMap<ThreeSteps, 2>,
    flier: SquareMap<Squares, 2>,
    /// The straight steps and the diagonal ones.
    steps: [SquareMap<Squares, 2>; 2],
    pub(super) escapes: SquareMap<Squares, 2>,
    /// The house rules, if they change a walk.
    house: Option<HouseRules>,
}

impl Attacks {
    pub fn new(house: &HouseRules) -> Self {
        let walks = |steps: &[Step]| SquareMap::new(&GEOMETRY, |from| ThreeSteps::new(from, steps));
        Self {
            panthan: Color::BOTH.map(|color| {
                let is_allowed =
                    |step: &Step| step.ranks != -color.sign() || (house.panthan_steps_back && step.files != 0);
                let steps: Vec<_> = KING.into_iter().filter(is_allowed).collect();
                SquareMap::of_leaps(&GEOMETRY, &steps)
            }),
            warrior: MagicTable::bent(&GEOMETRY, &WAZIR, &WAZIR),
            padwar: MagicTable::bent(&GEOMETRY, &FERZ, &FERZ),
            thoat: [MagicTable::bent(&GEOMETRY, &WAZIR, &FERZ), MagicTable::bent(&GEOMETRY, &FERZ, &WAZIR)],
            dwar: walks(&WAZIR),
            chief: walks(&KING),
            flier: SquareMap::new(&GEOMETRY, |from| ThreeSteps::new(from, &FERZ).ends()),
            steps: [WAZIR, FERZ].map(|steps| SquareMap::of_leaps(&GEOMETRY, &steps)),
            escapes: SquareMap::new(&GEOMETRY, |from| match house.escape {
                Escape::InLine => KING.into_iter().flat_map(|step| GEOMETRY.ray(from, step)).collect(),
                Escape::Anywhere | Escape::Nowhere => GEOMETRY.all(),
            }),
            house: Some(*house).filter(|house| !house.has_default_walks()),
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
        match &self.house {
            None => self.by_default(kind, from, occupied),
            Some(house) => self.by_house_rules(house, kind, from, occupied),
        }
    }

    /// The squares that a fighter may have to cross, by the default rules.
    #[inline(always)]
    pub(super) fn crossed(&self, kind: PieceKind, from: Square) -> Squares {
        match kind {
            WARRIOR => self.steps[0][from],
            PADWAR => self.steps[1][from],
            THOAT => self.steps[0][from] | self.steps[1][from],
            DWAR => self.dwar[from].passed,
            CHIEF => self.chief[from].passed,
            _ => Squares::EMPTY,
        }
    }

    /// Those of `candidates`, all of one kind, that can end a move on `target`.
    #[inline(always)]
    pub(super) fn reaching(&self, kind: PieceKind, candidates: Squares, target: Square, occupied: Squares) -> Squares {
        let occupied = occupied | Squares::of(target);
        // A path can be walked both ways, unless the order of its steps is fixed.
        match &self.house {
            None => self.by_default(kind, target, occupied) & candidates,
            Some(house) => self.reaching_by_house_rules(house, kind, candidates, target, occupied),
        }
    }

    #[inline(never)]
    fn reaching_by_house_rules(
        &self,
        house: &HouseRules,
        kind: PieceKind,
        candidates: Squares,
        target: Square,
        occupied: Squares,
    ) -> Squares {
        candidates.filter(|&from| self.by_house_rules(house, kind, from, occupied).contains(target)).collect()
    }

    #[inline(always)]
    pub(super) fn by_default(&self, kind: PieceKind, from: Square, occupied: Squares) -> Squares {
        match kind {
            WARRIOR => self.warrior.get(from, occupied),
            PADWAR => self.padwar.get(from, occupied),
            THOAT => self.thoat[0].get(from, occupied) | self.thoat[1].get(from, occupied),
            DWAR => self.dwar[from].orthogonally(occupied),
            FLIER => self.flier[from],
            CHIEF => self.chief[from].any_way(occupied),
            _ => self.within_three(from),
        }
    }

    #[inline(never)]
    fn by_house_rules(&self, house: &HouseRules, kind: PieceKind, from: Square, occupied: Squares) -> Squares {
        let (straight, diagonal) = (self.steps[0][from], self.steps[1][from]);
        let walk = |kind| self.by_default(kind, from, occupied);
        let thoat = |order: usize| self.thoat[order].get(from, occupied.only_if(!house.thoat_jumps));
        let any_two_steps = || walk(WARRIOR) | walk(PADWAR) | walk(THOAT);
        let (all_steps, fewer_steps) = match kind {
            WARRIOR => match house.warrior_steps {
                WarriorSteps::Straight => (walk(WARRIOR), straight),
                WarriorSteps::Either => (walk(WARRIOR) | walk(PADWAR), straight | diagonal),
                WarriorSteps::Mixed => (any_two_steps(), straight | diagonal),
            },
            PADWAR => (walk(PADWAR), diagonal),
            THOAT => match house.thoat_order {
                ThoatOrder::Either => (thoat(0) | thoat(1), straight | diagonal),
                ThoatOrder::StraightFirst => (thoat(0), straight),
                ThoatOrder::DiagonalFirst => (thoat(1), diagonal),
            },
            DWAR => (walk(DWAR), straight | walk(WARRIOR)),
            FLIER => (walk(FLIER), diagonal | self.padwar.get(from, Squares::EMPTY)),
            CHIEF => (walk(CHIEF), straight | diagonal | any_two_steps()),
            _ => return self.within_three(from),
        };
        all_steps | fewer_steps.only_if(house.stops_early[kind.index()])
    }
}
