//! Null-move counting, for perft: most quiet moves leave the opponent as many replies as a null move would, but for
//! those that end where the piece was or is, and his commands, which a few sets tell. Most other moves change only the
//! replies of one or two groups of pieces.

use super::generate::Masks;
use super::play::play_by_default;
use super::setup::*;
use super::{HouseRules, Maetakai, ending};
use crate::{GenType, Move, MoveCount, ReplyCounter};

const FILES: i32 = GEOMETRY.files() as i32;

pub struct NullMoveReplies<'a> {
    game: &'a Maetakai,
    state: &'a MaetakaiState,
    count: u32,
    by_kind: [KindSets; KINDS],
    /// How many steps and leaps end on each square, if it is empty: the low bit and the high bit.
    landings: [Squares; 2],
    /// Where a piece that arrives stops one command, and a second.
    commands: [Squares; 2],
    /// The Emperor's square and those of his steps.
    court: Squares,
    /// For each [`Group`]: its replies to the null move, and the squares on which a change may change them.
    counts: [u32; GROUPS],
    sensitive: [Squares; GROUPS],
}

/// The moves that one part of the generator makes.
#[derive(Clone, Copy)]
enum Group {
    Janshis,
    Archers,
    Taliks,
    Nobles,
    Messengers,
    Shields,
    Commands,
}

const GROUPS: usize = Group::Commands as usize + 1;

impl Group {
    /// Written out, so that each call is compiled for its own group.
    #[inline(always)]
    fn each(mut visit: impl FnMut(Self)) {
        visit(Self::Janshis);
        visit(Self::Archers);
        visit(Self::Taliks);
        visit(Self::Nobles);
        visit(Self::Messengers);
        visit(Self::Shields);
        visit(Self::Commands);
    }

    #[inline(always)]
    fn count(self, game: &Maetakai, masks: &Masks, count: &mut MoveCount) {
        match self {
            Self::Janshis => game.janshi_moves(masks, count),
            Self::Archers => game.archer_moves(masks, count),
            Self::Taliks => game.talik_moves(masks, count),
            Self::Nobles => game.noble_moves(masks, count),
            Self::Messengers => game.messenger_moves(masks, count),
            Self::Shields => game.shield_moves(masks, count),
            Self::Commands => masks.commands(count),
        }
    }
}

#[derive(Clone, Copy)]
struct KindSets {
    /// Those of the moves that must be counted again.
    origins: Squares,
    destinations: Squares,
    /// Where it takes one move from the Talik.
    talik_loss: Squares,
}

impl<'a> NullMoveReplies<'a> {
    /// By the default rules.
    #[inline(always)]
    pub fn new(game: &'a Maetakai, state: &'a MaetakaiState) -> Option<Self> {
        let (null, board, attacks) = (&state.pass_turn(), &state.board, &game.attacks);
        let (theirs, taliks) = (board.of_color(null.side), board.pieces(null.side, TALIK));
        let emperor_steps = board.pieces(null.side, EMPEROR).first().map_or(Squares::EMPTY, |from| attacks.ferz[from]);
        // A last resort depends on all the other moves.
        if emperor_steps.intersects(board.of_color(state.side)) || taliks.more_than_one() {
            return None;
        }
        let (masks, mut counts) = (&Masks::new(&HouseRules::DEFAULT, null, GenType::All), [0; GROUPS]);
        Group::each(
            #[inline(always)]
            |group| {
                let mut count = MoveCount::default();
                group.count(game, masks, &mut count);
                counts[group as usize] = count.total() as u32;
            },
        );
        let mut sensitive = [Squares::EMPTY; GROUPS];
        sensitive[Group::Janshis as usize] = theirs;

        // A Janshi has as many moves whether or not an enemy stands beside it, and so has a Messenger.
        let (mut blockers, mut strikes) = (emperor_steps, Squares::EMPTY);
        let (mut landings, mut too_many) = ([Squares::EMPTY; 2], Squares::EMPTY);
        let mut add_landings = |squares: Squares| {
            let carry = landings[0] & squares;
            too_many |= landings[1] & carry;
            landings = [landings[0] ^ squares, landings[1] ^ carry];
        };
        for from in theirs & board.of_kind(ARCHER) {
            // On a diagonal neighbour a shot takes the place of a step.
            add_landings(attacks.wazir[from]);
            blockers |= attacks.arrows[from] & !attacks.king[from];
            sensitive[Group::Archers as usize] |= attacks.arrows[from] | attacks.wazir[from] | Squares::of(from);
        }
        for from in theirs & nobles(board) {
            let stops = attacks.lord.get(from, board.occupied());
            let has_prey = attacks.strikes[from].intersects(unarmoured(board) & !theirs);
            add_landings(stops);
            blockers |= attacks.wazir[from] | stops.only_if(has_prey);
            strikes |= attacks.strikes[from];
            sensitive[Group::Nobles as usize] |= attacks.strikes[from] | stops | Squares::of(from);
        }
        for from in theirs & board.of_kind(MESSENGER) {
            add_landings(attacks.messenger[from]);
            sensitive[Group::Messengers as usize] |= attacks.messenger[from] | Squares::of(from);
        }
        for from in theirs & shields(board) {
            let ends = attacks.shield(from, board.occupied());
            add_landings(ends);
            blockers |= attacks.ferz[from];
            sensitive[Group::Shields as usize] |= ends | attacks.ferz[from] | Squares::of(from);
        }
        blockers |= too_many;

        let (empty, mut in_the_way, mut commands) = (ALL & !board.occupied(), Squares::EMPTY, [Squares::EMPTY; 2]);
        for shift in [1, -1, FILES, -FILES] {
            let first = masks.subjects.shifted(shift);
            let second = (first & empty).shifted(shift);
            let third = (second & empty).shifted(shift);
            in_the_way |= first | second | third;
            let arrivals = third & empty;
            let paths = arrivals | arrivals.shifted(-shift) | arrivals.shifted(-2 * shift);
            blockers |= commands[1] & paths;
            commands = [commands[0] | paths, commands[1] | commands[0] & paths];
        }

        let [lines, beside] = match taliks.first() {
            Some(from) => [attacks.talik(from, board.of_kind(ARCHER)), attacks.wazir[from]],
            None => [Squares::EMPTY; 2],
        };
        let sets = |unknown: Squares, talik_loss| KindSets {
            origins: unknown | in_the_way,
            destinations: unknown | !empty,
            talik_loss,
        };
        let mut by_kind = [sets(blockers | strikes, lines); KINDS];
        let whole_lines = taliks.first().map_or(Squares::EMPTY, |from| attacks.talik(from, Squares::EMPTY));
        by_kind[ARCHER.index()] = sets(blockers | strikes | whole_lines, lines);
        by_kind[MESSENGER.index()] = sets(blockers | strikes, lines & beside);
        by_kind[SHIELD.index()] = sets(blockers, lines & beside);
        by_kind[WOUNDED.index()] = by_kind[SHIELD.index()];
        by_kind[JANSHI.index()] = sets(blockers, lines);
        sensitive[Group::Taliks as usize] = whole_lines | taliks;
        sensitive[Group::Commands as usize] = in_the_way | masks.subjects;
        let count = counts.iter().sum::<u32>() + (emperor_steps & empty).len();
        let court = emperor_steps | board.pieces(null.side, EMPEROR);
        Some(Self { game, state, count, by_kind, landings, commands, court, counts, sensitive })
    }
}

impl ReplyCounter for NullMoveReplies<'_> {
    #[inline(always)]
    fn replies(&self, mv: Move) -> (bool, u32) {
        let (KindSets { origins, destinations, talik_loss }, to) = (&self.by_kind[mv.piece().index()], mv.to());
        let is_quiet = mv.victim().is_none() & mv.promotion().is_none();
        let bit = |set: &Squares, square| u32::from(set.contains(square));
        let stopped = |at| bit(talik_loss, at) + bit(&self.landings[0], at) + 2 * bit(&self.landings[1], at);
        let lost = stopped(to) + bit(&self.commands[0], to) + bit(&self.commands[1], to);
        let count = (self.count + stopped(mv.from())).wrapping_sub(lost);
        (is_quiet & !origins.contains(mv.from()) & !destinations.contains(to), count)
    }

    #[inline(always)]
    fn recount(&self, mv: Move, replies: &mut MoveCount) -> bool {
        let touched = Squares::of(mv.from()) | Squares::of(mv.to()) | Squares::of(mv.victim().unwrap_or(mv.to()));
        let next = play_by_default(self.state, mv);
        if touched.intersects(self.court) || ending::decided(&next.board).is_some() {
            return false;
        }
        let (masks, mut unchanged) = (&Masks::new(&HouseRules::DEFAULT, &next, GenType::All), self.count);
        Group::each(
            #[inline(always)]
            |group| {
                if self.sensitive[group as usize].intersects(touched) {
                    unchanged -= self.counts[group as usize];
                    group.count(self.game, masks, replies);
                }
            },
        );
        replies.add(unchanged.into());
        true
    }
}
