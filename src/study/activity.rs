//! What the pieces did: counts that add up over games.

use super::MIN_GAMES;
use crate::games::{Description, Move, MoveKind, Position, Record};

/// Legal moves are counted for this many moves of each side.
const MOVES_FOLLOWED: usize = 150;

/// The deeds of one kind of piece, of both sides together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PieceActivity {
    pub moves: u64,
    pub kills: u64,
    pub deaths: u64,
}

/// The use of one special rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleActivity {
    pub name: &'static str,
    /// None for the change of type, which any kind of move may bring.
    kind: Option<MoveKind>,
    pub uses: u64,
    pub games_used: u64,
    /// The games in which a player had the chance.
    pub games_possible: u64,
}

/// The positions seen at one move number, and their legal moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    games: u64,
    positions: u64,
    legal_moves: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Activity {
    /// Indexed by [`PieceKind`].
    pub pieces: Vec<PieceActivity>,
    pub rules: Vec<RuleActivity>,
    /// The moves that ended on each square.
    pub arrivals: Vec<u64>,
    /// The pieces that died on each square.
    pub deaths: Vec<u64>,
    /// By move number, from the first.
    choice_by_move: Vec<Choice>,
    pub choice: Choice,
}

impl Activity {
    pub fn new(game: &Description) -> Self {
        let moves = game.special_moves.iter().map(|&kind| (kind.name(), Some(kind)));
        let rules = moves.chain(game.promotion_name.map(|name| (name, None)));
        Self {
            pieces: vec![PieceActivity::default(); game.pieces.len()],
            rules: rules
                .map(|(name, kind)| RuleActivity { name, kind, uses: 0, games_used: 0, games_possible: 0 })
                .collect(),
            arrivals: vec![0; game.geometry.area()],
            deaths: vec![0; game.geometry.area()],
            choice_by_move: vec![Choice::default(); MOVES_FOLLOWED],
            choice: Choice::default(),
        }
    }

    pub fn add_game(&mut self, record: &Record) {
        let mut possible = vec![false; self.rules.len()];
        for (ply, (pair, &mv)) in record.positions().windows(2).zip(record.moves()).enumerate() {
            let legal = pair[0].legal_moves();
            for (possible, rule) in possible.iter_mut().zip(&self.rules) {
                *possible = *possible || legal.iter().any(|&mv| rule.covers(mv));
            }
            self.choice.add(ply == 0, legal.len());
            if let Some(choice) = self.choice_by_move.get_mut(ply / 2) {
                choice.add(ply % 2 == 0, legal.len());
            }
            self.add_move(mv, &pair[0], &pair[1]);
        }
        for (rule, possible) in self.rules.iter_mut().zip(possible) {
            let uses = record.moves().iter().filter(|&&mv| rule.covers(mv)).count() as u64;
            rule.uses += uses;
            rule.games_used += u64::from(uses > 0);
            rule.games_possible += u64::from(possible);
        }
    }

    /// The mean number of legal moves at each move number that enough games reached.
    pub fn choice_over_time(&self) -> Vec<f64> {
        let enough = MIN_GAMES.max(self.choice.games / 10);
        self.choice_by_move.iter().take_while(|choice| choice.games >= enough).map(Choice::mean).collect()
    }

    fn add_move(&mut self, mv: Move, before: &Position, after: &Position) {
        if mv.kind() == MoveKind::Pass {
            return;
        }
        self.pieces[mv.piece().index()].moves += 1;
        self.arrivals[mv.to().index()] += u64::from(mv.from() != mv.to());
        for (square, victim) in before.killed_by(mv, after) {
            self.pieces[mv.piece().index()].kills += 1;
            self.pieces[victim.kind().index()].deaths += 1;
            self.deaths[square.index()] += 1;
        }
    }
}

impl RuleActivity {
    fn covers(&self, mv: Move) -> bool {
        self.kind.map_or(mv.becomes().is_some(), |kind| mv.kind() == kind)
    }
}

impl Choice {
    /// The mean number of legal moves.
    pub fn mean(&self) -> f64 {
        self.legal_moves as f64 / self.positions.max(1) as f64
    }

    fn add(&mut self, is_new_game: bool, legal_moves: usize) {
        self.games += u64::from(is_new_game);
        self.positions += 1;
        self.legal_moves += legal_moves as u64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::{coordinates, fen};
    use crate::variants::Catalogue;

    fn activity_of(name: &str, start: &str, line: &str) -> (Description, Activity) {
        let variant = Catalogue::shipped().find(name).unwrap();
        let mut activity = Activity::new(variant.description());
        activity.add_game(&coordinates::replay(fen::parse(&variant, start).unwrap(), line).unwrap());
        (variant.description().clone(), activity)
    }

    fn deeds(game: &Description, activity: &Activity, symbol: &str) -> [u64; 3] {
        let PieceActivity { moves, kills, deaths } =
            activity.pieces[game.piece_of_symbol(symbol).unwrap().kind().index()];
        [moves, kills, deaths]
    }

    #[test]
    fn a_rule_can_be_used_or_only_possible_or_neither() {
        let (game, activity) = activity_of("chess", "4k3/3p4/8/4P3/8/8/8/4K2R b K - 0 1", "d7d5 e5d6 e8d8");
        let rules: Vec<_> =
            activity.rules.iter().map(|rule| (rule.name, rule.games_possible, rule.games_used)).collect();
        assert_eq!(rules, [("castling", 1, 0), ("en passant", 1, 1), ("promotion", 0, 0)]);
        assert_eq!(deeds(&game, &activity, "P"), [2, 1, 1]);
        assert_eq!(activity.deaths[game.geometry.parse_square("d5").unwrap().index()], 1);
        assert_eq!(activity.choice_by_move[0], Choice { games: 1, positions: 2, legal_moves: 6 + 17 });
    }

    #[test]
    fn a_wound_is_no_kill_and_a_shot_is_no_arrival() {
        let start =
            "*****e*****/****l2****/***5***/**7**/*4s1j2*/5J5/*6A2*/**7**/***5***/****3****/*****E***** w - - 0 1";
        let (game, activity) = activity_of("maetakai", start, "f6f7,f7f6 f11g10 h5h7,h7h5");
        assert_eq!(["J", "S", "A"].map(|symbol| deeds(&game, &activity, symbol)), [[1, 0, 1], [0, 0, 0], [1, 1, 0]]);
        assert_eq!(activity.arrivals.iter().sum::<u64>(), 1);
    }
}
