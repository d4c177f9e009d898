//! What the results of a match prove.
//!
//! The two games of a pair share an opening and are not independent, so the pair is the unit of every figure.

/// The normal deviate that leaves 2.5% on either side.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// A measured value and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// How many pairs of games brought the first player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pentanomial(pub [u64; 5]);

impl Pentanomial {
    pub fn add(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// The first player's share of the points, once there is a pair.
    pub fn score(self) -> Option<Estimate> {
        let (mean, variance_of_mean) = self.moments()?;
        let margin = Z_95 * variance_of_mean.sqrt();
        Some(Estimate { value: mean, low: (mean - margin).max(0.0), high: (mean + margin).min(1.0) })
    }

    /// The first player's lead in logistic Elo. It is infinite where the score is none or all of the points.
    pub fn elo(self) -> Option<Estimate> {
        self.score().map(|Estimate { value, low, high }| Estimate { value: elo(value), low: elo(low), high: elo(high) })
    }

    /// The mean score of a game, and the variance of that mean.
    fn moments(self) -> Option<(f64, f64)> {
        let count = Some(self.count()).filter(|&count| count > 0)? as f64;
        let average = |of: &dyn Fn(f64) -> f64| {
            (0..5).map(|half_points| self.0[half_points] as f64 * of(half_points as f64 / 4.0)).sum::<f64>() / count
        };
        let mean = average(&|score| score);
        // Pairs that all end alike have no variance, yet prove little. The floor allows for two pairs unseen that
        // differ by a point, and stops mattering as soon as results vary.
        let variance = average(&|score| (score - mean).powi(2)).max(0.5 / count);
        Some((mean, variance / count))
    }

    /// Up to a constant, the greatest log-likelihood of these counts under any distribution whose mean is `score`.
    ///
    /// That distribution divides each frequency by `1 + t * (its score - score)`, where the Lagrange multiplier `t`
    /// is the one root of a falling function.
    fn log_likelihood(self, score: f64) -> f64 {
        /// Stands for a count of none, as in fishtest and fastchess, so that the root exists.
        const PSEUDOCOUNT: f64 = 1e-3;
        let score = score.clamp(1e-6, 1.0 - 1e-6);
        let cells = [0, 1, 2, 3, 4].map(|index| ((self.0[index] as f64).max(PSEUDOCOUNT), index as f64 / 4.0 - score));
        let (mut low, mut high) = (-1.0 / (1.0 - score), 1.0 / score);
        for _ in 0..60 {
            let t = low.midpoint(high);
            let excess: f64 = cells.iter().map(|(count, deviation)| count * deviation / (1.0 + t * deviation)).sum();
            if excess > 0.0 { low = t } else { high = t }
        }
        -cells.iter().map(|(count, deviation)| count * (low.midpoint(high) * deviation).ln_1p()).sum::<f64>()
    }
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The generalised sequential probability ratio test of a lead of `elo0` against a greater one of `elo1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

/// The hypothesis that a test accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from zero: ln(0.95 / 0.05), for 5% of either error.
    pub const BOUND: f64 = 2.944_438_979_166_440_3;

    /// The generalised log-likelihood ratio: each hypothesis is represented by its most likely pentanomial distribution.
    pub fn llr(self, pairs: Pentanomial) -> f64 {
        if pairs.count() == 0 {
            return 0.0;
        }
        pairs.log_likelihood(expected_score(self.elo1)) - pairs.log_likelihood(expected_score(self.elo0))
    }

    pub fn decision(self, pairs: Pentanomial) -> Option<Hypothesis> {
        let llr = self.llr(pairs);
        (llr.abs() >= Self::BOUND).then_some(if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 })
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn assert_near(found: f64, expected: f64) {
        assert!((found - expected).abs() < 0.005, "{found} is not {expected}");
    }

    /// The half-points of a pair whose opening favours one colour, as real openings do.
    fn simulate_pair(lead: f64, rng: &mut ChaCha8Rng) -> usize {
        let bias = rng.random_range(-0.3..0.3);
        let expected = expected_score(lead);
        [bias, bias, -bias, -bias].iter().filter(|&bias| rng.random_bool(expected + bias)).count()
    }

    /// 100 pairs with a mean of 0.55 and a mean square of 0.365: the variance is 1/16, so the standard error is 0.025.
    #[test]
    fn worked_values() {
        let pairs = Pentanomial([5, 17, 41, 27, 10]);
        let (score, elo) = (pairs.score().unwrap(), pairs.elo().unwrap());
        assert_near(100.0 * score.low, 50.10);
        assert_near(100.0 * score.high, 59.90);
        assert_near(elo.value, 34.86);
        assert_near(elo.low, 0.70);
        assert_near(elo.high, 69.71);
        assert_near(Sprt::BOUND, 19f64.ln());
    }

    #[test]
    fn the_llr_is_that_of_the_generalised_test() {
        let llr = |elo0, elo1, counts| Sprt { elo0, elo1 }.llr(Pentanomial(counts));
        assert_near(llr(0.0, 5.0, [0, 0, 0, 0, 21]), 0.30);
        assert_near(llr(0.0, 5.0, [2, 10, 30, 40, 25]), 1.354);
        assert_near(llr(-5.0, 0.0, [25, 40, 30, 10, 2]), -1.354);
        assert_eq!(llr(0.0, 5.0, [0; 5]), 0.0);
        for counts in [[1, 0, 0, 0, 0], [0, 0, 0, 0, 1 << 30], [0, 0, 1 << 30, 0, 0]] {
            assert!(llr(-1e9, 1e9, counts).is_finite() && llr(0.0, 5.0, counts).is_finite(), "{counts:?}");
        }
    }

    #[test]
    fn results_that_never_vary_still_have_an_interval() {
        assert_eq!(Pentanomial::default().elo(), None);
        let level = Pentanomial([0, 0, 10, 0, 0]).elo().unwrap();
        assert_eq!(level.value, 0.0);
        assert_near(level.high, 98.89);
        let sweep = Pentanomial([0, 0, 0, 0, 10]).elo().unwrap();
        assert_eq!((sweep.value, sweep.high), (f64::INFINITY, f64::INFINITY));
        assert_near(sweep.low, 317.39);
        assert_eq!(Sprt { elo0: 0.0, elo1: 5.0 }.decision(Pentanomial([0, 0, 0, 0, 3])), None);
    }

    #[test]
    fn nineteen_intervals_in_twenty_hold_the_true_lead() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for (lead, count) in [(0.0, 50), (100.0, 200)] {
            let holds_lead = |_: &usize| {
                let mut pairs = Pentanomial::default();
                (0..count).for_each(|_| pairs.add(simulate_pair(lead, &mut rng)));
                pairs.elo().is_some_and(|elo| (elo.low..elo.high).contains(&lead))
            };
            let held = (0..2000).filter(holds_lead).count();
            assert!((1870..=1930).contains(&held), "{held} of 2000 at {lead} Elo");
        }
    }

    #[test]
    fn the_test_errs_about_once_in_twenty_either_way() {
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        let sprt = Sprt { elo0: 0.0, elo1: 30.0 };
        for (lead, wrong) in [(sprt.elo0, Hypothesis::H1), (sprt.elo1, Hypothesis::H0)] {
            let errs = |_: &usize| {
                let mut pairs = Pentanomial::default();
                while sprt.decision(pairs).is_none() {
                    pairs.add(simulate_pair(lead, &mut rng));
                }
                sprt.decision(pairs) == Some(wrong)
            };
            let errors = (0..1000).filter(errs).count();
            assert!((30..=70).contains(&errors), "{errors} of 1000 at {lead} Elo");
        }
    }
}
