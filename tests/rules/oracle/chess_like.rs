//! Chess, Janus Chess, J-Chess and Sissa Style Chess: make every move, and keep those that leave the king safe.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::board::{Board, EMPTY, Square, draw_pieces, letter, name, plus, win_for};
use super::paths::{Path, any_direction, diagonal, open_ends, orthogonal, riding, steps, straight, turning, two_legs};
use super::{DRAW, Moves, Oracle, Successor};

/// The rules of one game with a king.
pub struct ChessLike {
    name: &'static str,
    placement: &'static str,
    /// The paths of each piece that a pawn may become.
    officers: BTreeMap<char, Vec<Path>>,
    king: Vec<Path>,
    pawn_rank: i32,
    castles: Vec<Castle>,
    colour_bound: &'static str,
    harmless_alone: char,
}

/// One way to castle, by files.
struct Castle {
    right: char,
    king: (i32, i32),
    rook: (i32, i32),
}

fn castle(right: char, king: &[u8; 2], rook: &[u8; 2]) -> Castle {
    let files = |letters: &[u8; 2]| (i32::from(letters[0] - b'a'), i32::from(letters[1] - b'a'));
    Castle { right, king: files(king), rook: files(rook) }
}

impl ChessLike {
    pub fn chess() -> Self {
        Self {
            name: "chess",
            placement: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR",
            officers: BTreeMap::from([
                ('N', straight(&steps(1, 2), 1)),
                ('B', riding(&diagonal())),
                ('R', riding(&orthogonal())),
                ('Q', riding(&any_direction())),
            ]),
            king: straight(&any_direction(), 1),
            pawn_rank: 1,
            castles: vec![castle('K', b"eg", b"hf"), castle('Q', b"ec", b"ad")],
            colour_bound: "B",
            harmless_alone: 'N',
        }
    }

    pub fn janus() -> Self {
        let mut game = Self {
            name: "janus",
            placement: "rjnbkqbnjr/pppppppppp/10/10/10/10/PPPPPPPPPP/RJNBKQBNJR",
            castles: vec![castle('K', b"ei", b"jh"), castle('Q', b"eb", b"ac")],
            ..Self::chess()
        };
        game.officers.insert('J', [riding(&diagonal()), straight(&steps(1, 2), 1)].concat());
        game
    }

    pub fn jchess() -> Self {
        let mut game = Self {
            name: "jchess",
            placement: "rnbjqkjbnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBJQKJBNR",
            castles: vec![castle('K', b"fi", b"jh"), castle('Q', b"fc", b"ad")],
            colour_bound: "BJ",
            ..Self::chess()
        };
        game.officers.insert('J', straight(&steps(1, 3), 1));
        game
    }

    pub fn sissa_style() -> Self {
        let (orthogonal, diagonal) = (&orthogonal(), &diagonal());
        Self {
            name: "sissastyle",
            placement: "jc6cj/1wrtsktrw1/pppppppppp/10/10/10/10/PPPPPPPPPP/1WRTSKTRW1/JC6CJ",
            officers: BTreeMap::from([
                ('W', [turning(orthogonal, 1), turning(orthogonal, 2)].concat()),
                ('T', [turning(diagonal, 1), turning(diagonal, 2)].concat()),
                ('R', [straight(&any_direction(), 1), two_legs(orthogonal, diagonal, 1)].concat()),
                ('C', two_legs(&steps(0, 2), diagonal, 1)),
                ('J', two_legs(&steps(2, 2), orthogonal, 1)),
                ('S', (1..10).flat_map(|count| two_legs(orthogonal, diagonal, count)).collect()),
            ]),
            pawn_rank: 2,
            castles: Vec::new(),
            colour_bound: "TC",
            harmless_alone: 'J',
            ..Self::chess()
        }
    }

    fn attacks(&self, board: &Board, from: Square) -> Vec<Square> {
        let forward = Board::forward(board.belongs(from, true));
        match board.kind(from) {
            'P' => vec![plus(from, (-1, forward)), plus(from, (1, forward))],
            'K' => open_ends(board, from, &self.king).collect(),
            kind => open_ends(board, from, &self.officers[&kind]).collect(),
        }
    }

    /// A piece that attacks the king of a side.
    fn checker(&self, board: &Board, white: bool) -> Option<Square> {
        let king = board.find('K', white)?;
        board.army(!white).find(|&from| self.attacks(board, from).contains(&king))
    }

    /// Keeps a move unless it leaves its own king attacked.
    fn add(&self, moves: &mut Moves, text: String, next: Board, sort: &'static str) {
        if self.checker(&next, !next.white).is_none() {
            moves.insert(text, Successor { board: self.without_false_rights(next), sort });
        }
    }

    fn add_pawn_move(&self, moves: &mut Moves, board: &Board, from: Square, to: Square) {
        let (text, mut next) = (name(from) + &name(to), board.moved(from, to));
        next.clock = 0;
        if board.own_rank(to.1, !board.white) == 0 {
            for &kind in self.officers.keys() {
                next.set(to, letter(kind, board.white));
                self.add(moves, format!("{text}{}", kind.to_ascii_lowercase()), next.clone(), "promotion");
            }
        } else if (to.1 - from.1).abs() == 2 {
            next.en_passant = Some((from.0, from.1.midpoint(to.1)));
            next.en_passant = next.en_passant.filter(|_| !self.en_passant_moves(&next).is_empty());
            let sort = if next.en_passant.is_some() { "double step past a taker" } else { "move" };
            self.add(moves, text, next, sort);
        } else {
            self.add(moves, text, next, "move");
        }
    }

    fn add_pawn_moves(&self, moves: &mut Moves, board: &Board, from: Square) {
        let ahead = (0, Board::forward(board.white));
        let longest = if board.own_rank(from.1, board.white) == self.pawn_rank { 2 } else { 1 };
        let pushes: Vec<_> = (1..=longest).map(|count| vec![ahead; count]).collect();
        let pushes = open_ends(board, from, &pushes).filter(|&to| board.is_empty(to));
        for to in pushes.chain(self.attacks(board, from).into_iter().filter(|&to| board.is_enemy(to))) {
            self.add_pawn_move(moves, board, from, to);
        }
    }

    fn en_passant_moves(&self, board: &Board) -> Moves {
        let mut moves = Moves::new();
        let Some(to) = board.en_passant else { return moves };
        for from in board.army(board.white).filter(|&from| board.kind(from) == 'P') {
            if self.attacks(board, from).contains(&to) {
                let mut next = board.moved(from, to);
                next.set((to.0, from.1), EMPTY);
                next.clock = 0;
                self.add(&mut moves, name(from) + &name(to), next, "en passant");
            }
        }
        moves
    }

    fn add_castling(&self, moves: &mut Moves, board: &Board, Castle { right, king, rook }: &Castle) {
        let on = |file| (file, board.own_rank(0, board.white));
        let mut between = king.0.min(rook.0) + 1..king.0.max(rook.0);
        let mut crossed = king.0.min(king.1)..=king.0.max(king.1);
        let is_safe = |file| self.checker(&board.moved(on(king.0), on(file)), board.white).is_none();
        if board.has_right(*right) && between.all(|file| board.is_empty(on(file))) && crossed.all(is_safe) {
            let mut next = board.moved(on(king.0), on(king.1));
            next.set(on(rook.0), EMPTY);
            next.set(on(rook.1), letter('R', board.white));
            self.add(moves, name(on(king.0)) + &name(on(king.1)), next, "castling");
        }
    }

    fn is_dead(&self, board: &Board) -> bool {
        let others: Vec<_> = board.army(true).chain(board.army(false)).filter(|&at| board.kind(at) != 'K').collect();
        let is_bound_to =
            |colour, at: Square| self.colour_bound.contains(board.kind(at)) && (at.0 + at.1) % 2 == colour;
        matches!(others[..], [only] if board.kind(only) == self.harmless_alone)
            || [0, 1].into_iter().any(|colour| others.iter().all(|&at| is_bound_to(colour, at)))
    }

    /// The kings and rooks where castling needs them.
    fn castling_squares(&self, board: &Board, castle: &Castle, white: bool) -> [(Square, char); 2] {
        [(castle.king.0, 'K'), (castle.rook.0, 'R')]
            .map(|(file, kind)| ((file, board.own_rank(0, white)), letter(kind, white)))
    }
}

impl Oracle for ChessLike {
    fn name(&self) -> &'static str {
        self.name
    }

    fn start(&self) -> Board {
        Board::new(self.placement, if self.castles.is_empty() { "" } else { "KQkq" })
    }

    fn sorts(&self) -> Vec<&'static str> {
        let castling = self.castles.first().map(|_| "castling");
        ["move", "capture", "promotion", "double step past a taker", "en passant"].into_iter().chain(castling).collect()
    }

    fn moves(&self, board: &Board) -> Moves {
        let mut moves = self.en_passant_moves(board);
        for from in board.army(board.white) {
            if board.kind(from) == 'P' {
                self.add_pawn_moves(&mut moves, board, from);
                continue;
            }
            for to in self.attacks(board, from).into_iter().filter(|&to| !board.belongs(to, board.white)) {
                let sort = if board.is_empty(to) { "move" } else { "capture" };
                self.add(&mut moves, name(from) + &name(to), board.moved(from, to), sort);
            }
        }
        self.castles.iter().for_each(|castle| self.add_castling(&mut moves, board, castle));
        moves
    }

    fn result(&self, board: &Board, moves: &Moves) -> Option<&'static str> {
        if moves.is_empty() && self.checker(board, board.white).is_some() {
            return Some(win_for(!board.white));
        }
        (moves.is_empty() || self.is_dead(board) || board.clock >= 100).then_some(DRAW)
    }

    fn scatter(&self, crowd: usize, rng: &mut ChaCha8Rng) -> Board {
        let mut board = self.start().cleared(rng);
        let at_home = !self.castles.is_empty() && rng.random_bool(0.25);
        for (castle, white) in self.castles.iter().filter(|_| at_home).flat_map(|c| [(c, true), (c, false)]) {
            self.castling_squares(&board, castle, white).into_iter().for_each(|(at, piece)| board.set(at, piece));
        }
        let kinds: String = "PPP".chars().chain(self.officers.keys().copied()).collect();
        board.strew(draw_pieces(if at_home { "" } else { "Kk" }, &kinds, crowd, rng), rng);
        for file in 0..board.files {
            for (square, pawn) in [((file, board.ranks - 1), 'P'), ((file, 0), 'p')] {
                if board.at(square) == pawn {
                    board.set(square, EMPTY);
                }
            }
        }
        while let Some(checker) = self.checker(&board, !board.white) {
            if board.kind(checker) == 'K' {
                return self.scatter(crowd, rng);
            }
            board.set(checker, EMPTY);
        }
        board
    }

    fn without_false_rights(&self, mut board: Board) -> Board {
        for (castle, white) in self.castles.iter().flat_map(|castle| [(castle, true), (castle, false)]) {
            if self.castling_squares(&board, castle, white).iter().any(|&(at, piece)| board.at(at) != piece) {
                board.drop_right(castle.right, white);
            }
        }
        board
    }
}
