//! How near each side is to the rules that end a game without mate: as threat features, and for the search.

use khanjar_rules::board::{Bitboard, Color, PieceKind};
use khanjar_rules::games::configured::{
    Board, CheckTables, Configured, Connection, ExtinctionGroups, Role, State, Targets, Wdl,
};
use khanjar_rules::{GenType, Move, Rules};

use super::attack_maps::{AttackMaps, AttackTables};
use super::connection;
use super::features::{EXTINCTION, FLAG, FLAG_DISTANCES, OPEN_ROWS};
use crate::eval::ThreatFeatures;

/// A kind of piece that can take the flag.
struct Runner<const W: usize> {
    kind: PieceKind,
    /// Its place in [`AttackTables::ranked`].
    rank: usize,
    /// The squares from which it needs at most 0, 1, 2... moves on an empty board.
    within: [Bitboard<W>; FLAG_DISTANCES],
}

pub struct Goals<const W: usize> {
    runners: [Vec<Runner<W>>; 2],
    pub extinction: Option<ExtinctionGroups>,
    /// The groups whose loss loses the game, if a move can bring it about.
    vital: Option<ExtinctionGroups>,
    pub connection: Option<Connection<W>>,
}

impl<const W: usize> Goals<W> {
    pub fn new(game: &Configured<W>, attack_tables: &AttackTables<W>) -> Self {
        let (rules, geometry) = (&game.rules, game.geometry());
        let runners = |color: Color| {
            let flag: Bitboard<W> = rules.config.sides[color.index()].flag_region.on(geometry);
            let runner = |(rank, kind): (usize, PieceKind)| {
                let (tables, mut within) = (&game.side(color).by_kind[kind.index()], [flag; FLAG_DISTANCES]);
                for moves in 1..FLAG_DISTANCES {
                    let nearer = Targets { moves: within[moves - 1], captures: Bitboard::EMPTY };
                    let gets_nearer = |&from: &_| {
                        !tables.look_up(&game.lines, &Board::EMPTY, from, Bitboard::EMPTY, nearer).is_empty()
                    };
                    within[moves] = nearer.moves | geometry.squares().filter(gets_nearer).collect();
                }
                Runner { kind, rank, within }
            };
            let kinds = attack_tables.ranked.iter().map(|ranked| ranked.kind).enumerate();
            kinds
                .filter(|&(_, kind)| !flag.is_empty() && rules.has_role(color, kind, Role::FlagPiece))
                .map(runner)
                .collect()
        };
        let extinction = &rules.config.extinction;
        let is_fatal = extinction.value == Some(Wdl::Loss) && (!extinction.pseudo_royal || rules.config.blast);
        Self {
            vital: is_fatal.then(|| ExtinctionGroups::new(rules)),
            runners: Color::BOTH.map(runners),
            extinction: rules.config.extinction.result().map(|_| ExtinctionGroups::new(rules)),
            connection: rules.config.connect.is_active().then(|| Connection::new(game)),
        }
    }

    /// A move with which `us` would win at once if it were its turn. It may miss a discovered check.
    #[inline(never)]
    pub fn winning_move(
        &self,
        game: &Configured<W>,
        attacks: &AttackTables<W>,
        checks: &CheckTables<W>,
        state: &State<W>,
        us: Color,
    ) -> Option<Move> {
        let (board, config) = (&state.board, &game.rules.config);
        let victims = self.fatal_captures(game, attacks, board, !us);
        let (mut runners, mut flag) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for runner in &self.runners[us.index()] {
            runners |= runner.within[1] & board.pieces(us, runner.kind);
            flag = runner.within[0];
        }
        let needs_one_check = config.counts_checks && state.checks_left[us.index()] == 1;
        let origins = if needs_one_check { runners | Self::may_check(game, checks, board, us) } else { runners };
        let lacks_one_in_a_row = self.connection.as_ref().is_some_and(|connection| {
            let rows = connection::open_rows(game, connection, state, us);
            config.connect.result == Wdl::Win && rows.get((config.connect.in_a_row as usize).wrapping_sub(2)) > Some(&0)
        });
        let needs_all = lacks_one_in_a_row || (needs_one_check && !state.hands.is_empty(us));
        if !needs_all && origins.is_empty() && victims.is_empty() {
            return None;
        }

        let state = if state.side == us { state } else { &state.pass_turn() };
        let wins = |&mv: &Move| {
            let may_win = lacks_one_in_a_row
                || (victims | flag).contains(mv.to())
                || (needs_one_check && game.gives_check(state, mv));
            may_win && game.immediate_outcome(&game.play_cold(state, mv)).is_some_and(|end| end.winner == Some(us))
        };
        let find = |gen_type| game.list_moves(state, gen_type).into_iter().find(wins);
        if needs_all {
            return find(GenType::All);
        }
        origins.map(GenType::From).chain((!victims.is_empty()).then_some(GenType::Noisy)).find_map(find)
    }

    /// The pieces that can reach a square from which their kind gives check, or whose moves no table holds.
    #[inline(always)]
    fn may_check(game: &Configured<W>, checks: &CheckTables<W>, board: &Board<W>, us: Color) -> Bitboard<W> {
        let Some(king) = game.king.and_then(|king| board.pieces(!us, king).first()) else { return Bitboard::EMPTY };
        let (squares, mut found) = (checks.against(&game.lines, board.occupied(), king, us), Bitboard::EMPTY);
        for tables in &game.side(us).by_kind {
            let pieces = board.pieces(us, tables.piece.kind());
            let targets = Targets::new(squares.of(tables.piece.kind()) & !board.of_color(us), board.occupied());
            found |= pieces & !tables.simple_origins;
            for from in pieces {
                let reached = tables.look_up(&game.lines, board, from, board.occupied(), targets);
                found |= Bitboard::of(from).only_if(!reached.is_empty());
            }
        }
        found
    }

    /// The pieces of `side` that are attacked, and whose capture may cost it the game.
    #[inline(always)]
    fn fatal_captures(
        &self,
        game: &Configured<W>,
        attacks: &AttackTables<W>,
        board: &Board<W>,
        side: Color,
    ) -> Bitboard<W> {
        let Some(groups) = &self.vital else { return Bitboard::EMPTY };
        let last = groups.union(board, side, |group| group.len() <= game.rules.config.extinction.count + 1);
        let blown_up = last.only_if(game.rules.config.blast).fold(last, |all, square| all | attacks.rings[square][0]);
        let victims = blown_up & board.of_color(side);
        victims.only_if(game.any_attacked(board, side, victims))
    }

    /// Tells both sides how near one of them is to each goal.
    #[inline(never)]
    pub fn add_features(
        &self,
        game: &Configured<W>,
        state: &State<W>,
        us: Color,
        [ours, theirs]: [&AttackMaps<W>; 2],
        features: &mut [ThreatFeatures; 2],
    ) {
        let mut tell_both = |feature: &dyn Fn(u32) -> usize| {
            features[us.index()].add(feature(0));
            features[(!us).index()].add(feature(1));
        };
        let progress = |runner: &Runner<W>| {
            let pieces = state.board.pieces(us, runner.kind);
            let moves = runner.within.iter().position(|squares| squares.intersects(pieces))?;
            let nearer = runner.within[moves.saturating_sub(1)] & ours.by_kind[runner.rank].destinations;
            Some((moves as u32, std::cmp::Reverse((nearer & !theirs.by_any).len())))
        };
        if let Some((moves, safe)) = self.runners[us.index()].iter().filter_map(progress).min() {
            tell_both(&|owner| FLAG.index([owner, moves, safe.0]));
        }
        for size in self.extinction.iter().flat_map(|groups| groups.sizes(state, us)) {
            let losses = size.saturating_sub(game.rules.config.extinction.count);
            tell_both(&|owner| EXTINCTION.index([owner, losses.saturating_sub(1)]));
        }
        if let Some(connection) = &self.connection {
            let rows = connection::open_rows(game, connection, state, us);
            let lacking = rows.iter().take(game.rules.config.connect.in_a_row.saturating_sub(1) as usize).rev();
            for (lacks, &count) in (0..3).zip(lacking) {
                tell_both(&|owner| OPEN_ROWS.index([owner, lacks, count]));
            }
        }
    }
}
