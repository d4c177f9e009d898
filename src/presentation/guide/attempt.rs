//! Why a move is illegal. No rule is stated here again: the generator is asked what would have to be different.

use std::ops::Deref;

use khanjar_rules::board::{Piece, Square};
use khanjar_rules::notation::illegal::{Attempt, Explainer};
use khanjar_rules::{Description, GenType, Move, MoveKind, PieceInfo, Setup, SetupError};

use super::Guide;
use super::bare_board::BareBoard;

pub const EXPLAINER: Explainer = Explainer {
    reason: |attempt| IllegalMove(attempt).objection(),
    is_in_reach: |attempt| IllegalMove(attempt).on_bare_board().is_some(),
    reminder: |game, piece| Guide::of(game).reminder(piece),
};

/// An [`Attempt`] under examination.
pub struct IllegalMove<'a>(pub &'a Attempt<'a>);

impl<'a> Deref for IllegalMove<'a> {
    type Target = Attempt<'a>;

    fn deref(&self) -> &Attempt<'a> {
        self.0
    }
}

impl IllegalMove<'_> {
    /// The reason, as a clause.
    pub fn objection(&self) -> String {
        let own_rule = || (Guide::of(self.game()).objection)(self);
        self.missing_square()
            .or_else(|| self.wall())
            .or_else(|| self.castling())
            .or_else(|| self.wrong_occupant())
            .or_else(own_rule)
            .unwrap_or_else(|| match self.on_bare_board() {
                Some(mv) => self.hindrance(mv),
                None => self.inability(),
            })
    }

    /// The move as it would be with nothing on the board but its victims and the rulers, far from the scene.
    pub fn on_bare_board(&self) -> Option<Move> {
        let setup = self.position.setup();
        let victims: Vec<_> = setup.pieces.iter().copied().filter(|&(square, _)| self.is_victim(square)).collect();
        self.bare_board(&setup.rights).moves_among(&victims).find(|&mv| self.is(mv))
    }

    /// The move as it would be in a changed position, if it is legal there.
    pub fn after_change(&self, change: impl FnOnce(&mut Setup)) -> Option<Move> {
        let mut setup = self.position.setup();
        change(&mut setup);
        let moves = self.position.variant().position(&setup).ok()?.moves(GenType::From(self.from));
        moves.into_iter().find(|&mv| self.is(mv))
    }

    /// The pieces, walls and hands after the move, with the same side to move and no rights.
    pub fn setup_after(&self, mv: Move) -> Setup {
        let Setup { mut pieces, walls, hands, side, .. } = self.position.setup();
        pieces.retain(|&(square, _)| square != self.from && !self.is_victim(square));
        pieces.push((self.to, Piece::new(side, mv.piece_after())));
        Setup { pieces, walls, hands, ..Setup::empty(side) }
    }

    fn game(&self) -> &Description {
        self.position.description()
    }

    fn info(&self, piece: Piece) -> &PieceInfo {
        self.game().piece(piece.kind())
    }

    fn name(&self, square: Square) -> String {
        self.game().geometry.name(square)
    }

    fn side(&self) -> &'static str {
        self.game().side_name(self.piece.color())
    }

    fn mover(&self) -> String {
        format!("the {} on {}", self.info(self.piece).name, self.name(self.from))
    }

    fn is(&self, mv: Move) -> bool {
        mv.to() == self.to && (self.via.is_none() || mv.victim() == self.via)
    }

    fn is_victim(&self, square: Square) -> bool {
        square != self.from && (square == self.to || Some(square) == self.via)
    }

    fn bare_board<'a>(&'a self, rights: &'a str) -> BareBoard<'a> {
        BareBoard::new(self.position.variant(), (self.from, self.piece), rights)
    }

    fn missing_square(&self) -> Option<String> {
        let hole = self.via.into_iter().chain([self.to]).find(|&square| !self.game().geometry.exists(square))?;
        Some(format!("{} is not on the board", self.name(hole)))
    }

    fn wall(&self) -> Option<String> {
        self.position.setup().walls.contains(&self.to).then(|| format!("there is a wall on {}", self.name(self.to)))
    }

    fn wrong_occupant(&self) -> Option<String> {
        let is_ours = |piece: &Piece| piece.color() == self.piece.color();
        if let Some(via) = self.via.filter(|&via| self.position.piece_at(via).is_none_or(|piece| is_ours(&piece))) {
            return Some(format!("there is no enemy on {}", self.name(via)));
        }
        if self.to == self.from {
            return self.via.is_none().then(|| "it ends where it begins".to_owned());
        }
        let friend = self.position.piece_at(self.to).filter(is_ours)?;
        Some(format!("{}'s own {} stands on {}", self.side(), self.info(friend).name, self.name(self.to)))
    }

    /// Answers a ruler's long move along its first rank, in a game that has castling.
    fn castling(&self) -> Option<String> {
        let (game, side) = (self.game(), self.piece.color());
        let is_at_home = |square| game.geometry.relative_rank(side, game.geometry.rank_of(square)) == 0;
        let is_long = is_at_home(self.from) && is_at_home(self.to) && game.geometry.distance(self.from, self.to) > 1;
        if !(is_long && self.info(self.piece).royal && game.allows(MoveKind::CASTLING)) {
            return None;
        }
        let is_rook_square = |at| is_at_home(at) && [0, game.geometry.files() - 1].contains(&game.geometry.file_of(at));
        let is_needed = |&(at, piece): &(Square, Piece)| self.info(piece).royal || is_rook_square(at);
        let clear = |setup: &mut Setup| {
            setup.pieces.retain(is_needed);
            setup.walls.clear();
        };
        let Some(rook) = self.after_change(clear).and_then(Move::castling_rook) else {
            return Some(format!("{} has no right to castle to {}", self.side(), self.name(self.to)));
        };
        let mut between = (self.from.min(rook).index() + 1..self.from.max(rook).index()).map(Square::new);
        let walls = self.position.setup().walls;
        Some(match between.find(|&square| self.position.piece_at(square).is_some() || walls.contains(&square)) {
            Some(square) => format!("castling needs {} empty", self.name(square)),
            None if self.position.in_check() => format!("{} may not castle out of check", self.side()),
            None => format!("{} may not castle across or onto an attacked square", self.side()),
        })
    }

    /// What in this position stands against a move that the piece has.
    fn hindrance(&self, mv: Move) -> String {
        if self.exposes_king(mv) {
            format!("it would leave {} in check", self.side())
        } else if self.position.victim_of(mv).is_none() && self.position.must_capture() {
            format!("{} must capture", self.side())
        } else if self.is_blocked() {
            format!("{} is blocked on its way to {}", self.mover(), self.name(self.via.unwrap_or(self.to)))
        } else {
            format!("the rules forbid {} that move in this position", self.mover())
        }
    }

    fn exposes_king(&self, mv: Move) -> bool {
        let (variant, after) = (self.position.variant(), self.setup_after(mv));
        // A pseudo-royal piece may be left attacked in a FEN, so its side is asked whether it is in check.
        let is_pseudo_royal = variant.ruleset().is_some_and(|rules| rules.config.extinction.pseudo_royal);
        (is_pseudo_royal && variant.position(&after).is_ok_and(|after| after.in_check()))
            || matches!(variant.position(&Setup { side: !after.side, ..after }), Err(SetupError::OpponentInCheck))
    }

    /// Whether a piece or a wall stands on the straight line between.
    pub fn is_obstructed(&self) -> bool {
        let (geometry, setup) = (&self.game().geometry, self.position.setup());
        let step = geometry.step_between(self.from, self.to);
        let is_in_line = |&square: &Square| {
            let part = geometry.step_between(self.from, square);
            part.files * step.ranks == part.ranks * step.files
        };
        let obstacles = setup.pieces.iter().map(|&(square, _)| square).chain(setup.walls.iter().copied());
        obstacles.filter(is_in_line).any(|square| self.is_other(square) && self.detour(square) == 0)
    }

    /// Whether something stands between, or the move comes right once the walls and the pieces nearby are gone.
    fn is_blocked(&self) -> bool {
        let length = self.game().geometry.distance(self.from, self.to);
        let stays = |&(at, piece): &(Square, Piece)| {
            !self.is_other(at) || self.info(piece).royal || self.detour(at) > 2 * length
        };
        let clear = |setup: &mut Setup| {
            setup.pieces.retain(stays);
            setup.walls.clear();
        };
        self.is_obstructed() || self.after_change(clear).is_some()
    }

    fn is_other(&self, square: Square) -> bool {
        square != self.from && !self.is_victim(square)
    }

    /// How many more steps of a king the move would take by way of a square.
    fn detour(&self, square: Square) -> i32 {
        let distance = |a, b| self.game().geometry.distance(a, b);
        distance(self.from, square) + distance(square, self.to) - distance(self.from, self.to)
    }

    /// What is wrong with a move that the piece could not make on an open board either.
    fn inability(&self) -> String {
        let (board, target) = (self.bare_board(""), self.via.unwrap_or(self.to));
        let attacks_some_kind = board.attacks_on(target).any(|mv| self.is(mv));
        let fault = match self.position.piece_at(target) {
            Some(enemy) if attacks_some_kind => format!("cannot take the {}", self.info(enemy).name),
            None if attacks_some_kind => "makes that move only to capture".to_owned(),
            Some(_) if board.moves_among(&[]).any(|mv| self.is(mv)) => "cannot capture with that move".to_owned(),
            _ => "has no such move".to_owned(),
        };
        format!("{} {fault}{}", self.mover(), Guide::of(self.game()).reminder(self.info(self.piece)))
    }
}
