//! The feature factoriser. In training, a feature's row of weights is its own row plus those of some virtual features,
//! which it shares with others.
//!
//! What a knight is worth is then learnt from every position with a knight, and only the rest from its square.

use std::collections::BTreeMap;

/// The factorised parameters are the own row of each real feature, and then the rows of the virtual ones.
pub struct Factoriser {
    hidden_size: usize,
    /// For each real feature the rows of its virtual ones, the most general first.
    virtual_rows: Vec<Vec<usize>>,
    feature_count: usize,
}

impl Factoriser {
    /// Makes a virtual feature of each distinct factor of the real features.
    pub fn new<F: Ord>(hidden_size: usize, factors: Vec<Vec<F>>) -> Self {
        let (real_count, mut rows) = (factors.len(), BTreeMap::new());
        let mut row_of = |factor| {
            let next = real_count + rows.len();
            *rows.entry(factor).or_insert(next)
        };
        let virtual_rows = factors.into_iter().map(|factors| factors.into_iter().map(&mut row_of).collect()).collect();
        Self { hidden_size, virtual_rows, feature_count: real_count + rows.len() }
    }

    /// Splits weights into parameters, giving each virtual feature the mean of what its real ones have left.
    pub fn factorise(&self, weights: &[f32]) -> Vec<f32> {
        let (hidden_size, mut parameters) = (self.hidden_size, weights.to_vec());
        parameters.resize(self.feature_count * hidden_size, 0.0);
        for level in 0..self.virtual_rows.iter().map(Vec::len).max().unwrap_or(0) {
            let mut members = BTreeMap::<usize, Vec<usize>>::new();
            for (row, virtual_rows) in self.virtual_rows.iter().enumerate() {
                virtual_rows.get(level).into_iter().for_each(|&shared| members.entry(shared).or_default().push(row));
            }
            for (shared, rows) in members {
                for neuron in 0..hidden_size {
                    let mean =
                        rows.iter().map(|row| parameters[row * hidden_size + neuron]).sum::<f32>() / rows.len() as f32;
                    rows.iter().for_each(|row| parameters[row * hidden_size + neuron] -= mean);
                    parameters[shared * hidden_size + neuron] = mean;
                }
            }
        }
        parameters
    }

    /// Adds the virtual features into the real ones.
    #[inline(always)]
    pub fn coalesce(&self, parameters: &[f32], weights: &mut [f32]) {
        weights.copy_from_slice(&parameters[..weights.len()]);
        for (row, virtual_rows) in weights.chunks_exact_mut(self.hidden_size).zip(&self.virtual_rows) {
            for shared in virtual_rows {
                add(row, &parameters[shared * self.hidden_size..][..self.hidden_size]);
            }
        }
    }

    /// The gradient of the parameters from that of the coalesced weights.
    #[inline(always)]
    pub fn backward(&self, weight_gradient: &[f32], parameter_gradient: &mut [f32]) {
        parameter_gradient[..weight_gradient.len()].copy_from_slice(weight_gradient);
        parameter_gradient[weight_gradient.len()..].fill(0.0);
        for (row, virtual_rows) in weight_gradient.chunks_exact(self.hidden_size).zip(&self.virtual_rows) {
            for shared in virtual_rows {
                add(&mut parameter_gradient[shared * self.hidden_size..][..self.hidden_size], row);
            }
        }
    }
}

#[inline(always)]
fn add(sums: &mut [f32], more: &[f32]) {
    for (sum, more) in sums.iter_mut().zip(more) {
        *sum += more;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_features_have_in_common_goes_into_their_virtual_one_and_comes_back() {
        let factoriser = Factoriser::new(1, vec![vec!['a'], vec!['a'], vec![]]);
        let parameters = factoriser.factorise(&[3.0, 5.0, 7.0]);
        assert_eq!(parameters, [-1.0, 1.0, 7.0, 4.0]);

        let (mut weights, mut gradient) = ([0.0; 3], [9.0; 4]);
        factoriser.coalesce(&parameters, &mut weights);
        factoriser.backward(&weights, &mut gradient);
        assert_eq!((weights, gradient), ([3.0, 5.0, 7.0], [3.0, 5.0, 7.0, 8.0]));
    }
}
