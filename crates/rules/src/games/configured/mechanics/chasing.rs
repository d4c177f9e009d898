//! Whoever repeats a position by chasing one piece with every move loses, as the Asian Xiangqi Federation has it.
//!
//! A move chases a piece if it newly threatens to win it: the capture is legal, and the victim cannot be avenged or
//! outranks the attacker. Kings and soldiers chase nothing, a soldier is not chased before it crosses the river, and a
//! piece that could take its like first is only offered an exchange.

use crate::board::{Bitboard, Color, Square};
use crate::games::configured::game::{Configured, Mechanics, RepetitionRule};
use crate::games::configured::play::move_pieces;
use crate::games::configured::ruleset::{Origins, Species};
use crate::games::configured::state::{Board, State};
use crate::{GameState, Move, Outcome, Reason};

const CHASE: Reason = Reason("perpetual chase");

pub fn install<const W: usize>(game: &Configured<W>, mechanics: &mut Mechanics<W>) {
    if game.rules.config.ending.chasing_loses {
        mechanics.repetition_rules.push(Box::new(Chasing));
    }
}

struct Chasing;

impl<const W: usize> RepetitionRule<W> for Chasing {
    fn outcome(&self, game: &Configured<W>, state: &State<W>, cycle: &[Move]) -> Option<Outcome> {
        // For each side, the enemies that all its moves so far have chased.
        let (mut state, mut chased) = (*state, [Bitboard::<W>::FULL; 2]);
        for &mv in cycle {
            let (us, next) = (state.side, game.make_cold(&state, mv));
            if mv.dropped().is_some() || state.victim_of(mv).is_some() {
                return None;
            }
            if !chased[us.index()].is_empty() {
                let mut known = threats(game, &state, us);
                known.iter_mut().filter(|(from, _)| *from == mv.from()).for_each(|(from, _)| *from = mv.to());
                let new = threats(game, &next, us).into_iter().filter(|threat| !known.contains(threat));
                chased[us.index()] &= new.map(|(_, victim)| victim).collect();
            }
            let fleeing = &mut chased[next.side.index()];
            if fleeing.contains(mv.from()) {
                *fleeing = fleeing.with(mv.to()) & !Bitboard::of(mv.from()).only_if(mv.from() != mv.to());
            }
            if chased.iter().all(|chased| chased.is_empty()) {
                return None;
            }
            state = next;
        }
        Outcome::against(chased.map(|chased| !chased.is_empty()), CHASE)
    }
}

/// The attacker and the victim of each capture by which `us` could win a piece, whoever is to move.
fn threats<const W: usize>(game: &Configured<W>, state: &State<W>, us: Color) -> Vec<(Square, Square)> {
    let (board, mut found) = (&state.board, Vec::new());
    let species = |square| board.at(square).and_then(|piece| game.rules.piece(piece.kind()).species);
    let home_soldiers = game.of_species(board, !us, Species::Soldier)
        & !game.rules.origins(game.geometry(), !us, Origins::AcrossTheRiver);
    let harmless = game.kings(board, us) | game.of_species(board, us, Species::Soldier);
    for victim in board.of_color(!us) & !game.kings(board, !us) & !home_soldiers {
        for from in game.attackers(board, us, victim) & !harmless {
            let Some(after) = capture(game, board, from, victim) else { continue };
            let is_exchange = species(from) == species(victim)
                && game.attackers(board, !us, from).contains(victim)
                && capture(game, board, victim, from).is_some();
            let is_protected =
                || game.attackers(&after, !us, victim).any(|avenger| capture(game, &after, avenger, victim).is_some());
            if rank(species(victim)) > rank(species(from)) || !(is_exchange || is_protected()) {
                found.push((from, victim));
            }
        }
    }
    found
}

/// The board after a capture, if that is legal. A check that was there already and is not by the victim does not count.
fn capture<const W: usize>(game: &Configured<W>, board: &Board<W>, from: Square, to: Square) -> Option<Board<W>> {
    let (piece, mut after) = (board.at(from)?, *board);
    let us = piece.color();
    move_pieces(&mut after, us, Move::new(piece.kind(), from, to));
    let old_checkers = game.checkers(board, us).only_if(Some(piece.kind()) != game.king);
    let is_safe = !game.checkers(&after, us).intersects(!old_checkers)
        && !game.kings(&after, us).any(|king| game.bars_king(&after, us, king));
    is_safe.then_some(after)
}

fn rank(species: Option<Species>) -> u8 {
    match species {
        Some(Species::Rook) => 3,
        Some(Species::Horse | Species::Cannon) => 2,
        _ => 1,
    }
}
