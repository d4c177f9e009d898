//! Jetan, one path at a time.

use std::collections::BTreeMap;

use rand::rngs::ChaCha8Rng;

use super::board::{Board, Square, draw_pieces, name, win_for};
use super::paths::{Path, any_direction, diagonal, orthogonal, straight, turning, two_legs, walk};
use super::{DRAW, Moves, Oracle, Successor};

/// The rules of Jetan.
pub struct Jetan {
    /// By the letter of a piece of either side.
    paths: BTreeMap<char, Vec<Path>>,
}

impl Jetan {
    pub fn new() -> Self {
        let panthan = |forward| straight(&[(-1, 0), (1, 0), (-1, forward), (0, forward), (1, forward)], 1);
        let mut paths = BTreeMap::from([('P', panthan(1)), ('p', panthan(-1))]);
        for (kind, ways) in [
            ('W', turning(&orthogonal(), 2)),
            ('A', turning(&diagonal(), 2)),
            ('T', two_legs(&orthogonal(), &diagonal(), 1)),
            ('D', turning(&orthogonal(), 3)),
            ('F', turning(&diagonal(), 3)),
            ('C', turning(&any_direction(), 3)),
            ('Q', turning(&any_direction(), 3)),
        ] {
            paths.extend([(kind, ways.clone()), (kind.to_ascii_lowercase(), ways)]);
        }
        Self { paths }
    }

    fn reach(&self, board: &Board, from: Square) -> impl Iterator<Item = Square> {
        let jumps = "FQ".contains(board.kind(from));
        let paths = self.paths[&board.at(from)].iter();
        paths.filter_map(move |path| walk(board, from, path, |square| jumps || board.is_empty(square)))
    }

    /// Whether the side to move could capture on a square.
    fn threatens(&self, board: &Board, target: Square) -> bool {
        let mut fighters = board.army(board.white).filter(|&from| board.kind(from) != 'Q');
        fighters.any(|from| self.reach(board, from).any(|to| to == target))
    }

    fn add_princess_moves(&self, moves: &mut Moves, board: &Board, from: Square) {
        let ordinary: Vec<_> = self.reach(board, from).collect();
        for to in board.squares().filter(|&to| board.is_empty(to)) {
            let escapes = !ordinary.contains(&to);
            let mut next = board.moved(from, to);
            if (!escapes || board.has_right('Q')) && !self.threatens(&next, to) {
                if escapes {
                    next.drop_right('Q', board.white);
                }
                let sort = if escapes { "escape" } else { "move" };
                moves.insert(name(from) + &name(to), Successor { board: next, sort });
            }
        }
    }

    fn land(&self, board: &Board, from: Square, to: Square) -> Successor {
        let mut next = self.without_false_rights(board.moved(from, to));
        let sort = match (board.kind(from), board.kind(to)) {
            ('C', 'C') => {
                next.verdict = Some(win_for(board.white));
                "Chief takes Chief"
            }
            (_, 'C') => "another takes the Chief",
            (_, 'Q') => "Princess taken",
            _ if board.is_enemy(to) => "capture",
            _ => "move",
        };
        Successor { board: next, sort }
    }
}

fn decided_by_capture(board: &Board) -> Option<&'static str> {
    let side_without = |kind| [true, false].into_iter().find(|&white| board.find(kind, white).is_none());
    board.verdict.or(side_without('Q').map(|loser| win_for(!loser))).or(side_without('C').map(|_| DRAW))
}

fn feathers(board: &Board, white: bool) -> usize {
    board.count("P", white) + 2 * board.count("WAT", white) + 3 * board.count("DF", white)
}

impl Oracle for Jetan {
    fn name(&self) -> &'static str {
        "jetan"
    }

    fn start(&self) -> Board {
        Board::new("wadfqcfdaw/tppppppppt/10/10/10/10/10/10/TPPPPPPPPT/WADFCQFDAW", "Qq")
    }

    fn sorts(&self) -> Vec<&'static str> {
        vec!["move", "capture", "escape", "Chief takes Chief", "another takes the Chief", "Princess taken"]
    }

    fn moves(&self, board: &Board) -> Moves {
        let mut moves = Moves::new();
        if decided_by_capture(board).is_some() {
            return moves;
        }
        for from in board.army(board.white) {
            if board.kind(from) == 'Q' {
                self.add_princess_moves(&mut moves, board, from);
                continue;
            }
            for to in self.reach(board, from).filter(|&to| !board.belongs(to, board.white)) {
                moves.entry(name(from) + &name(to)).or_insert_with(|| self.land(board, from, to));
            }
        }
        moves
    }

    fn result(&self, board: &Board, moves: &Moves) -> Option<&'static str> {
        let few = board.army(true).count() <= 3 && board.army(false).count() <= 3;
        let limit = if few && feathers(board, true) == feathers(board, false) { 10 } else { 100 };
        decided_by_capture(board).or((moves.is_empty() || board.clock >= limit).then_some(DRAW))
    }

    fn scatter(&self, crowd: usize, rng: &mut ChaCha8Rng) -> Board {
        let mut board = self.start().cleared(rng);
        board.strew(draw_pieces("CQcq", "PWATDF", crowd, rng), rng);
        board
    }

    fn without_false_rights(&self, board: Board) -> Board {
        board.without_orphaned('Q')
    }
}
