//! Ratings from the games of several players: the Bradley-Terry model, fitted by maximum likelihood.

use std::f64::consts::LN_10;

use super::crosstable::Crosstable;
use super::matrix::{Matrix, add_scaled, diagonal, dot, invert, multiply};
use super::standings::Standings;
use super::statistics::{Estimate, Z_95};

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// Every match counts this much of a drawn game more, or a player who wins them all would have no finite rating.
const PRIOR_GAMES: f64 = 0.5;
const MAX_ITERATIONS: usize = 100;
const TOLERANCE: f64 = 1e-9;

/// Each player's Elo above the mean of all. None if some are linked to the rest by no game.
pub fn of(table: &Crosstable) -> Option<Vec<Estimate>> {
    let count = table.names.len();
    if !is_connected(table) {
        return None;
    }
    let mut ratings = vec![0.0; count];
    for _ in 0..MAX_ITERATIONS {
        let mut gradient = vec![0.0; count];
        for (&players, standings) in &table.matches {
            let (points, expected) =
                (standings.results.points() + PRIOR_GAMES / 2.0, expected_score(&ratings, players));
            gradient[players[0]] += points - games(standings) * expected;
            gradient[players[1]] -= points - games(standings) * expected;
        }
        let step = multiply(&inverse_information(table, &ratings), &gradient);
        // Newton's method overshoots where scores are lopsided.
        let longest = step.iter().fold(0.0, |longest, part| part.abs().max(longest));
        add_scaled(&mut ratings, &step, 1.0 / longest.max(1.0));
        if longest < TOLERANCE {
            break;
        }
    }

    // The sandwich estimate, which allows for draws and for the likeness of the two games of a pair.
    let spread = laplacian(table, &ratings, variance_of_points);
    let estimate = |(rating, row): (&f64, &Vec<f64>)| {
        let margin = Z_95 * dot(row, &multiply(&spread, row)).sqrt();
        let [value, low, high] = [*rating, rating - margin, rating + margin].map(|logit| ELO_PER_LOGIT * logit);
        Estimate { value, low, high }
    };
    Some(ratings.iter().zip(&inverse_information(table, &ratings)).map(estimate).collect())
}

fn is_connected(table: &Crosstable) -> bool {
    let mut reached = vec![0];
    for next in 0..table.names.len() {
        let Some(&player) = reached.get(next) else { return false };
        let met = (0..table.names.len()).filter(|&other| table.results(player, other).is_some());
        reached.extend(met.filter(|other| !reached.contains(other)).collect::<Vec<_>>());
    }
    true
}

fn games(standings: &Standings) -> f64 {
    standings.results.count() as f64 + PRIOR_GAMES
}

fn expected_score(ratings: &[f64], [first, second]: [usize; 2]) -> f64 {
    1.0 / (1.0 + (ratings[second] - ratings[first]).exp())
}

fn binomial_variance(standings: &Standings, expected: f64) -> f64 {
    games(standings) * expected * (1.0 - expected)
}

/// Results that never vary prove little, so there is a floor, as in a match of two.
fn variance_of_points(standings: &Standings, expected: f64) -> f64 {
    let squares = |counts: &[u64], games: f64| -> f64 {
        let residual = |half_points: usize| half_points as f64 / 2.0 - games * expected;
        counts.iter().enumerate().map(|(half_points, &count)| count as f64 * residual(half_points).powi(2)).sum()
    };
    let floor = binomial_variance(standings, expected).min(2.0);
    (squares(&standings.pairs.0, 2.0) + squares(&standings.unpaired().0, 1.0)).max(floor)
}

/// That of the graph whose edges are the matches, each with a `weight` from its expected score.
fn laplacian(table: &Crosstable, ratings: &[f64], weight: fn(&Standings, f64) -> f64) -> Matrix {
    let mut sum = diagonal(ratings.len(), 0.0);
    for (&[first, second], standings) in &table.matches {
        let weight = weight(standings, expected_score(ratings, [first, second]));
        for (own, other) in [(first, second), (second, first)] {
            sum[own][own] += weight;
            sum[own][other] -= weight;
        }
    }
    sum
}

/// Games settle only differences. The constant that is added keeps the mean where it is.
fn inverse_information(table: &Crosstable, ratings: &[f64]) -> Matrix {
    let mut information = laplacian(table, ratings, binomial_variance);
    information.iter_mut().flatten().for_each(|entry| *entry += 1.0);
    invert(information)
}

#[cfg(test)]
mod tests {
    use khanjar_rules::notation::pgn::{RESULTS, Tags};
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn table_of(games: impl IntoIterator<Item = (usize, usize, usize)>, players: usize) -> Crosstable {
        let mut table = Crosstable::with_players((0..players).map(|player| player.to_string()).collect());
        for (white, black, half_points) in games {
            let mut tags = Tags::default();
            [("White", white), ("Black", black)].iter().for_each(|(side, name)| tags.set(side, name));
            table.add(&tags, RESULTS[half_points]).unwrap();
        }
        table.end_file();
        table
    }

    #[test]
    fn nineteen_intervals_in_twenty_hold_the_true_rating() {
        let (mut rng, truth, mut held) = (ChaCha8Rng::seed_from_u64(1), [0.8, 0.1, -0.2, -0.7], 0);
        for _ in 0..150 {
            let mut games = Vec::new();
            for [first, second] in [[0, 1], [0, 2], [1, 2], [2, 3]].repeat(20) {
                let bias = rng.random_range(-0.2..0.2);
                for [white, black] in [[first, second], [second, first]] {
                    let chance = expected_score(&truth, [white, black]) + bias;
                    games.push((white, black, (0..2).filter(|_| rng.random_bool(chance)).count()));
                }
            }
            let ratings = of(&table_of(games, 4)).unwrap();
            held +=
                (0..4).filter(|&it| (ratings[it].low..ratings[it].high).contains(&(ELO_PER_LOGIT * truth[it]))).count();
        }
        assert!((550..=585).contains(&held), "{held} of 600");
    }

    #[test]
    fn a_chain_of_sweeps_has_finite_ratings_and_two_islands_have_none() {
        let ratings = of(&table_of([(0, 1, 2), (1, 0, 0), (1, 2, 2), (2, 1, 0)], 3)).unwrap();
        // 2.25 points to 0.25.
        let step = 400.0 * 9_f64.log10();
        for (rating, expected) in ratings.iter().zip([step, 0.0, -step]) {
            assert!((rating.value - expected).abs() < 0.01 && rating.high > rating.value + 100.0, "{rating:?}");
        }
        assert_eq!(of(&table_of([(0, 1, 2), (2, 3, 1)], 4)), None);
    }
}
