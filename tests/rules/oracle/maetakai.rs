//! Maetakai, one action at a time.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::board::{Board, EMPTY, Square, draw_pieces, letter, name, plus, win_for};
use super::paths::{Path, any_direction, diagonal, open_ends, orthogonal, riding, steps, straight, walk};
use super::{DRAW, Moves, Oracle, Successor};

const SHIELDS: &str = "SW";
/// What neither a Lord nor a Messenger can kill.
const ARMOURED: &str = "JSW";
const RAISING_SQUARES: [Square; 2] = [(0, 5), (10, 5)];

/// The rules of Maetakai.
pub struct Maetakai;

/// One turn, before it is made.
#[derive(Clone, Copy)]
struct Action {
    from: Square,
    to: Square,
    /// The enemy that it kills or wounds, on the destination or elsewhere.
    victim: Option<Square>,
    sort: &'static str,
}

impl Action {
    fn step(from: Square, to: Square) -> Self {
        Self { from, to, victim: None, sort: "move" }
    }

    fn against(self, victim: Square, sort: &'static str) -> Self {
        Self { victim: Some(victim), sort, ..self }
    }

    fn raises(self, board: &Board) -> bool {
        board.kind(self.from) == 'L' && self.to != self.from && RAISING_SQUARES.contains(&self.to)
    }

    fn text(self, board: &Board) -> String {
        let aside = self.victim.filter(|&victim| victim != self.to).map(|at| format!("{0},{0}", name(at)));
        let suffix = if self.raises(board) { "h" } else { "" };
        format!("{}{}{}{suffix}", name(self.from), aside.unwrap_or_default(), name(self.to))
    }

    fn make(self, board: &Board) -> Successor {
        let mut next = board.moved(self.from, self.to);
        if let Some(victim) = self.victim.filter(|&victim| victim != self.to) {
            next.set(victim, if self.sort == "wound" { letter('W', next.white) } else { EMPTY });
            next.clock = 0;
        }
        if self.raises(board) {
            next.set(self.to, letter('H', board.white));
            next.clock = 0;
        }
        if self.sort == "command" {
            next.drop_right('E', board.white);
        } else if board.kind(self.from) == 'E' && !board.has_right('E') {
            next.rights.push(letter('E', board.white));
        }
        Successor { board: next.without_orphaned('E'), sort: if self.raises(board) { "raising" } else { self.sort } }
    }
}

fn steps_along(board: &Board, from: Square, paths: &[Path]) -> Vec<Action> {
    open_ends(board, from, paths).filter(|&to| board.is_empty(to)).map(|to| Action::step(from, to)).collect()
}

/// The enemies one of `offsets` away that are of none of the `spared` kinds.
fn prey(board: &Board, from: Square, offsets: &[Square], spared: &str) -> Vec<Square> {
    let squares = offsets.iter().map(|&offset| plus(from, offset));
    squares.filter(|&at| board.is_enemy(at) && !spared.contains(board.kind(at))).collect()
}

fn talik(board: &Board, from: Square) -> Vec<Action> {
    let action = |path: &Path| {
        let to = walk(board, from, path, |square| board.kind(square) != 'A')?;
        let kills = path.len() >= 2 && board.is_enemy(to) && "MSW".contains(board.kind(to));
        let step = Action::step(from, to);
        if kills { Some(step.against(to, "Talik's kill")) } else { board.is_empty(to).then_some(step) }
    };
    riding(&orthogonal()).iter().filter_map(action).collect()
}

fn archer(board: &Board, from: Square) -> Vec<Action> {
    let targets = prey(board, from, &[steps(0, 2), diagonal()].concat(), "");
    let shots = targets.into_iter().map(|victim| Action::step(from, from).against(victim, "shot"));
    shots.chain(steps_along(board, from, &straight(&any_direction(), 1))).collect()
}

fn lord(board: &Board, from: Square) -> Vec<Action> {
    let mut actions = steps_along(board, from, &straight(&orthogonal(), 2));
    for step in [actions.clone(), vec![Action::step(from, from)]].concat() {
        let sort = if step.to == from { "standing strike" } else { "moving strike" };
        actions.extend(prey(board, step.to, &orthogonal(), ARMOURED).iter().map(|&victim| step.against(victim, sort)));
    }
    actions
}

fn messenger(board: &Board, from: Square) -> Vec<Action> {
    let victims = prey(board, from, &diagonal(), ARMOURED);
    let with_kill = |leap: Action| {
        let passed = (from.0.midpoint(leap.to.0), from.1.midpoint(leap.to.1));
        if victims.contains(&passed) { leap.against(passed, "khanjar") } else { leap }
    };
    steps_along(board, from, &straight(&steps(2, 2), 1)).into_iter().map(with_kill).collect()
}

fn janshi(board: &Board, from: Square) -> Vec<Action> {
    let attacks = prey(board, from, &any_direction(), "").into_iter().map(|victim| match board.kind(victim) {
        'S' => Action::step(from, from).against(victim, "wound"),
        _ => Action::step(from, victim).against(victim, "Janshi's kill"),
    });
    attacks.chain(steps_along(board, from, &straight(&any_direction(), 1))).collect()
}

/// What a piece can do by itself, but for the Emperor's kills.
fn own_actions(board: &Board, from: Square) -> Vec<Action> {
    match board.kind(from) {
        'E' => steps_along(board, from, &straight(&diagonal(), 1)),
        'T' => talik(board, from),
        'A' => archer(board, from),
        'L' | 'H' => lord(board, from),
        'M' => messenger(board, from),
        'J' => janshi(board, from),
        _ => steps_along(board, from, &[straight(&orthogonal(), 1), straight(&diagonal(), 2)].concat()),
    }
}

fn commands(board: &Board) -> Vec<Action> {
    let servants = board.army(board.white).filter(|&from| board.has_right('E') && !"ET".contains(board.kind(from)));
    let marches = servants.flat_map(|from| steps_along(board, from, &straight(&orthogonal(), 3)));
    marches.map(|march| Action { sort: "command", ..march }).collect()
}

/// Whether the side to move could kill the other's Emperor with any piece but its own.
fn threatens_emperor(board: &Board) -> bool {
    let mut victims = board.army(board.white).flat_map(|from| own_actions(board, from)).filter_map(|act| act.victim);
    victims.any(|victim| board.kind(victim) == 'E')
}

fn last_resorts(board: &Board, others: &[Action]) -> Vec<Action> {
    let Some(emperor) = board.find('E', board.white) else { return Vec::new() };
    let saves = |action: &Action| !threatens_emperor(&action.make(board).board);
    if !threatens_emperor(&board.moved(emperor, emperor)) || others.iter().any(saves) {
        return Vec::new();
    }
    let victims = prey(board, emperor, &diagonal(), SHIELDS).into_iter();
    victims.map(|victim| Action::step(emperor, victim).against(victim, "last resort")).filter(saves).collect()
}

fn winner(board: &Board) -> Option<bool> {
    [true, false].into_iter().find(|&white| {
        let can_rule =
            board.count("EH", white) > 0 && board.count("J", white) > 0 && board.count("ETALHMJ", white) >= 3;
        board.count("EH", !white) == 0 || (board.count("LHATJ", !white) == 0 && can_rule)
    })
}

impl Oracle for Maetakai {
    fn name(&self) -> &'static str {
        "maetakai"
    }

    fn start(&self) -> Board {
        let placement = "*****e*****/****ltl****/***jmjmj***/**a1sss1a**/*9*/11/*9*/**A1SSS1A**/***JMJMJ***/****LTL****/*****E*****";
        Board::new(placement, "Ee")
    }

    fn sorts(&self) -> Vec<&'static str> {
        let kills = ["Talik's kill", "Janshi's kill", "shot", "standing strike", "moving strike", "khanjar"];
        [&kills[..], &["move", "command", "raising", "wound", "last resort"]].concat()
    }

    fn moves(&self, board: &Board) -> Moves {
        if winner(board).is_some() {
            return Moves::new();
        }
        let mut actions = commands(board);
        actions.extend(board.army(board.white).flat_map(|from| own_actions(board, from)));
        actions.extend(last_resorts(board, &actions));
        actions.into_iter().map(|action| (action.text(board), action.make(board))).collect()
    }

    fn result(&self, board: &Board, moves: &Moves) -> Option<&'static str> {
        winner(board).map(win_for).or((moves.is_empty() || board.clock >= 100).then_some(DRAW))
    }

    fn scatter(&self, crowd: usize, rng: &mut ChaCha8Rng) -> Board {
        let mut board = self.start().cleared(rng);
        let rulers = ["Ee", "EeJj", "EeLa", "EeAl", "Eh", "He"].choose(rng).unwrap();
        board.strew(draw_pieces(rulers, "TALHMSWJ", crowd, rng), rng);
        board
    }

    fn without_false_rights(&self, board: Board) -> Board {
        board.without_orphaned('E')
    }
}
