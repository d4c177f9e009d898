//! The legal moves of Maetakai.
//!
//! The generator is compiled twice: with `HOUSE` it asks the house rules, and without it pays nothing for them.

use super::Maetakai;
use super::attacks::beyond;
use super::house_rules::HouseRules;
use super::setup::*;
use crate::board::{Color, PieceKind, Square, Step};
use crate::{GenType, Move, MoveSink, Rules};

const FILES: i32 = GEOMETRY.files() as i32;

/// The sets that the selected moves of one turn are drawn from.
pub(super) struct Masks<'a> {
    house: &'a HouseRules,
    board: &'a Board,
    enemy: Color,
    movers: Squares,
    /// Those of them that may be commanded, by the default rules.
    pub subjects: Squares,
    empty: Squares,
    /// The empty squares, if quiet moves are wanted.
    quiet: Squares,
    /// The enemies, if kills are wanted.
    enemies: Squares,
    /// The squares that raise a Lord, if raisings are wanted.
    thrones: Squares,
}

impl<'a> Masks<'a> {
    #[inline(always)]
    pub fn new(house: &'a HouseRules, state: &'a MaetakaiState, gen_type: GenType) -> Self {
        let board = &state.board;
        let (movers, empty) = (board.of_color(state.side) & gen_type.origins(), ALL & !board.occupied());
        Self {
            house,
            board,
            enemy: !state.side,
            movers,
            subjects: (movers & !(board.of_kind(EMPEROR) | board.of_kind(TALIK))).only_if(state.has_right(state.side)),
            empty,
            quiet: empty.only_if(gen_type.wants_quiet()),
            enemies: board.of_color(!state.side).only_if(gen_type.wants_noisy()),
            thrones: THRONES.only_if(gen_type.wants_noisy()),
        }
    }

    #[inline(always)]
    fn own(&self, kind: PieceKind) -> Squares {
        self.board.of_kind(kind) & self.movers
    }

    /// By the default rules.
    #[inline(always)]
    pub fn commands(&self, sink: &mut impl MoveSink) {
        if !self.subjects.is_empty() {
            self.commands_along(1, sink);
            self.commands_along(-1, sink);
            self.commands_along(FILES, sink);
            self.commands_along(-FILES, sink);
        }
    }

    /// Three squares along `shift`. A step off the diamond lands in a hole, so no edge needs a mask.
    #[inline(always)]
    fn commands_along(&self, shift: i32, sink: &mut impl MoveSink) {
        let step = |set: Squares| set.shifted(shift) & self.empty;
        let mut arrivals = step(step(step(self.subjects)));
        let command = |to: Square| {
            let from = to.shifted(-3 * shift);
            Move::new(self.board.kind_at(from), from, to).with_kind(COMMAND)
        };
        if shift.abs() == 1 && arrivals.intersects(THRONES) {
            let raised = arrivals & THRONES & self.board.of_kind(LORD).shifted(3 * shift);
            sink.push_each(raised & self.thrones, |to| command(to).with_promotion(HEIR));
            arrivals ^= raised;
        }
        sink.push_each(arrivals & self.quiet, command);
    }
}

impl Maetakai {
    /// Every move but the Emperor's kills and, under house rules, the commands.
    #[inline(always)]
    pub(super) fn ordinary_moves<const HOUSE: bool>(
        &self,
        state: &MaetakaiState,
        gen_type: GenType,
        sink: &mut impl MoveSink,
    ) {
        let masks = &Masks::new(if HOUSE { &self.house } else { &HouseRules::DEFAULT }, state, gen_type);
        self.janshi_moves(masks, sink);
        self.archer_moves(masks, sink);
        self.talik_moves(masks, sink);
        self.noble_moves(masks, sink);
        self.messenger_moves(masks, sink);
        if gen_type.wants_quiet() {
            self.shield_moves(masks, sink);
            self.emperor_steps(masks, sink);
        }
        if !HOUSE {
            masks.commands(sink);
        }
    }

    #[inline(always)]
    pub(super) fn janshi_moves(&self, masks: &Masks, sink: &mut impl MoveSink) {
        let unhurt = masks.board.of_kind(SHIELD).only_if(masks.house.janshi_wounds);
        for from in masks.own(JANSHI) {
            let (neighbours, stay) = (self.attacks.king[from], Move::new(JANSHI, from, from));
            sink.push_targets(Move::with_origin(JANSHI, from), neighbours & (masks.quiet | (masks.enemies & !unhurt)));
            sink.push_each(neighbours & masks.enemies & unhurt, |victim| stay.with_square(WOUND, victim));
        }
    }

    #[inline(always)]
    pub(super) fn archer_moves(&self, masks: &Masks, sink: &mut impl MoveSink) {
        for from in masks.own(ARCHER) {
            sink.push_targets(Move::with_origin(ARCHER, from), self.attacks.king[from] & masks.quiet);
            let stay = Move::new(ARCHER, from, from);
            let mut victims = self.attacks.arrows[from] & masks.enemies;
            if !masks.house.arrows_jump {
                victims = victims.filter(|&victim| !self.stops_arrow(from, victim, masks.board.occupied())).collect();
            }
            sink.push_each(victims, |victim| stay.with_square(SHOT, victim));
        }
    }

    #[inline(always)]
    pub(super) fn talik_moves(&self, masks: &Masks, sink: &mut impl MoveSink) {
        let (attacks, archers) = (&self.attacks, masks.board.of_kind(ARCHER));
        for from in masks.own(TALIK) {
            let prey = masks.enemies & talik_prey(masks.board);
            let mut ends = attacks.talik(from, archers) & (masks.quiet | (prey & !attacks.wazir[from]));
            if masks.house.talik_wraps {
                // The step from one end of a line to the other is a single one, too.
                let is_far = |&to: &Square| !is_end_to_end(from, to);
                let round = attacks.talik_round_the_edge(from, archers);
                ends |= (round & masks.quiet) | (round & prey).filter(is_far).collect();
            }
            sink.push_targets(Move::with_origin(TALIK, from), ends);
        }
    }

    #[inline(always)]
    pub(super) fn shield_moves(&self, masks: &Masks, sink: &mut impl MoveSink) {
        for from in shields(masks.board) & masks.movers {
            let ends = self.attacks.shield(from, masks.board.occupied()) & masks.empty;
            sink.push_targets(Move::with_origin(masks.board.kind_at(from), from), ends);
        }
    }

    #[inline(always)]
    fn emperor_steps(&self, masks: &Masks, sink: &mut impl MoveSink) {
        if let Some(from) = masks.own(EMPEROR).first() {
            sink.push_targets(Move::with_origin(EMPEROR, from), self.attacks.ferz[from] & masks.empty);
        }
        for from in masks.own(HEIR).only_if(masks.house.heir_moves_as_emperor) {
            sink.push_targets(Move::with_origin(HEIR, from), self.attacks.ferz[from] & masks.empty);
        }
    }

    #[inline(always)]
    pub(super) fn noble_moves(&self, masks: &Masks, sink: &mut impl MoveSink) {
        let prey = masks.enemies & unarmoured(masks.board);
        for from in nobles(masks.board) & masks.movers {
            let leaving = Move::with_origin(masks.board.kind_at(from), from);
            let stops = self.attacks.lord.get(from, masks.board.occupied()) & masks.empty;
            let raised = (stops & THRONES).only_if(masks.own(LORD).intersects(Squares::of(from)));
            let mut peaceful = stops;
            if masks.house.lord_must_strike {
                peaceful = stops.filter(|&to| !self.attacks.wazir[to].intersects(prey)).collect();
            }
            sink.push_targets(leaving, peaceful & masks.quiet & !raised);
            sink.push_targets(leaving.with_promotion(HEIR), peaceful & raised & masks.thrones);
            if self.attacks.strikes[from].intersects(prey) {
                for to in stops | Squares::of(from).only_if(masks.house.lord_strikes_standing) {
                    // A throne's one neighbour is the square that the Lord has crossed, so only a jump strikes there.
                    let raises = masks.house.lord.jumps && raised.contains(to);
                    let mv = if raises { leaving.with_promotion(HEIR) } else { leaving };
                    sink.push_each(self.attacks.wazir[to] & prey, |victim| mv.with_to(to).with_square(STRIKE, victim));
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn messenger_moves(&self, masks: &Masks, sink: &mut impl MoveSink) {
        let prey = unarmoured(masks.board) & masks.board.of_color(masks.enemy);
        for from in masks.own(MESSENGER) {
            let mut landings = self.attacks.messenger[from] & masks.empty;
            for victim in self.attacks.ferz[from] & prey {
                let to = beyond(from, victim);
                if landings.contains(to) && masks.enemies.contains(victim) {
                    sink.push(Move::new(MESSENGER, from, to).with_square(KHANJAR, victim));
                }
                landings &= !Squares::of(to).only_if(masks.house.messenger_must_kill);
            }
            sink.push_targets(Move::with_origin(MESSENGER, from), landings & masks.quiet);
        }
    }

    /// The Emperor's kills, which he may make only when it is that or death.
    #[inline(always)]
    pub(super) fn last_resorts(&self, state: &MaetakaiState, gen_type: GenType, sink: &mut impl MoveSink) {
        let (board, us) = (&state.board, state.side);
        let Some(from) = (board.pieces(us, EMPEROR) & gen_type.origins()).first() else { return };
        let victims = self.attacks.ferz[from] & board.of_color(!us) & !shields(board);
        if gen_type.wants_noisy() && !victims.is_empty() {
            sink.push_targets(
                Move::with_origin(EMPEROR, from).with_kind(LAST_RESORT),
                self.saving_kills(state, from, victims),
            );
        }
    }

    #[cold]
    #[inline(never)]
    fn saving_kills(&self, state: &MaetakaiState, emperor: Square, victims: Squares) -> Squares {
        let mut rescue = Rescue { game: self, state, found: false };
        if !self.emperor_is_threatened(state, state.side) {
            return Squares::EMPTY;
        }
        self.ordinary_moves::<false>(state, GenType::All, &mut rescue);
        victims.filter(|&to| !rescue.found && rescue.succeeds(Move::new(EMPEROR, emperor, to))).collect()
    }
}

/// Whether two squares of one line are its two ends.
fn is_end_to_end(a: Square, b: Square) -> bool {
    let (length, step) = (GEOMETRY.distance(a, b), GEOMETRY.step_between(a, b));
    let is_end = |square, sign| {
        GEOMETRY.offset(square, Step::new(sign * step.files / length, sign * step.ranks / length)).is_none()
    };
    is_end(a, -1) && is_end(b, 1)
}

/// Looks for a move that leaves the Emperor unthreatened.
struct Rescue<'a> {
    game: &'a Maetakai,
    state: &'a MaetakaiState,
    found: bool,
}

impl Rescue<'_> {
    #[inline(never)]
    fn succeeds(&self, mv: Move) -> bool {
        !self.game.emperor_is_threatened(&self.game.play(self.state, mv), self.state.side)
    }
}

impl MoveSink for Rescue<'_> {
    fn push(&mut self, mv: Move) {
        self.found = self.found || self.succeeds(mv);
    }
}
