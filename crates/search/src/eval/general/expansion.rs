//! The linear map from the parameters of a general network to the weights of one game's network.

use khanjar_rules::Description;
use khanjar_rules::games::configured::Ruleset;

use super::attributes::{Attributes, GAME_ATTRIBUTES, PIECE_ATTRIBUTES};
use super::slots::{self, GAME_SLOTS, PIECE_SLOTS, Terms};
use crate::eval::EvalData;
use crate::nnue::{FeatureLayout, FeatureSet, LANES};

/// A number for each hidden neuron.
pub type Row = [f32; LANES];

/// The parameters: for each attribute of a game its slots, and then the same for those of a piece.
pub const ROWS: usize = GAME_ROWS + PIECE_ATTRIBUTES * PIECE_SLOTS;
const GAME_ROWS: usize = GAME_ATTRIBUTES * GAME_SLOTS;

/// A matrix that multiplies rows, in compressed sparse row form.
#[derive(Default)]
struct SparseMatrix {
    entries: Vec<(u32, f32)>,
    /// For each row of the product, where its entries end.
    ends: Vec<u32>,
}

impl SparseMatrix {
    fn push(&mut self, terms: &Terms) {
        let nonzero = terms.iter().filter(|&&(_, factor)| factor != 0.0);
        self.entries.extend(nonzero.map(|&(column, factor)| (column as u32, factor)));
        self.ends.push(self.entries.len() as u32);
    }

    #[inline(always)]
    fn multiply(&self, rows: &[Row], product: &mut Vec<Row>) {
        product.clear();
        let mut start = 0;
        for &end in &self.ends {
            let mut sum = [0.0; LANES];
            for &(column, factor) in &self.entries[start..end as usize] {
                add_scaled(&mut sum, &rows[column as usize], factor);
            }
            product.push(sum);
            start = end as usize;
        }
    }

    /// Adds the product of its transpose with `rows` to `sums`.
    #[inline(always)]
    fn add_transposed(&self, rows: &[Row], sums: &mut [Row]) {
        let mut start = 0;
        for (&end, &row) in self.ends.iter().zip(rows) {
            // Most features occur in no position of a batch.
            if row.iter().fold(0, |any, lane| any | lane.to_bits()) != 0 {
                for &(column, factor) in &self.entries[start..end as usize] {
                    add_scaled(&mut sums[column as usize], &row, factor);
                }
            }
            start = end as usize;
        }
    }
}

#[inline(always)]
fn add_scaled(sum: &mut Row, row: &Row, factor: f32) {
    for lane in 0..LANES {
        sum[lane] += factor * row[lane];
    }
}

pub struct Expansion {
    pub feature_set: FeatureSet,
    /// From the parameters to the game's slots, and from those to its weights.
    by_attributes: SparseMatrix,
    by_slots: SparseMatrix,
}

impl Expansion {
    /// The rows of the parameters that every game has in full: the biases of the hidden layer, and the output weights
    /// of the side to move and of the other.
    pub const BIAS_ROW: usize = Attributes::CONSTANT * GAME_SLOTS + slots::BIAS;
    pub const OUTPUT_ROWS: [usize; 2] = {
        let first = Attributes::CONSTANT * GAME_SLOTS + slots::OUTPUT;
        [first, first + 1]
    };

    pub fn new(game: &Description, rules: &Ruleset) -> Self {
        let attributes = Attributes::new(game, rules);
        let layout = EvalData::network_layout(game, rules.most_pieces(&game.geometry));
        let feature_set = FeatureSet::new(FeatureLayout { king: attributes.king, ..layout });

        let (mut by_attributes, mut by_slots) = (SparseMatrix::default(), SparseMatrix::default());
        let mut push_slots = |attributes: &[f32], first_row: usize, slots: usize| {
            for slot in 0..slots {
                by_attributes.push(&(first_row + slot..).step_by(slots).zip(attributes.iter().copied()).collect());
            }
        };
        push_slots(&attributes.game, 0, GAME_SLOTS);
        attributes.pieces.iter().for_each(|piece| push_slots(piece, GAME_ROWS, PIECE_SLOTS));
        slots::each_row(game, rules, &feature_set, &mut |terms| by_slots.push(terms));
        Self { feature_set, by_attributes, by_slots }
    }

    /// Whether a row of the parameters belongs to no attribute but the one that is 1 everywhere.
    pub fn is_shared_by_all(row: usize) -> bool {
        Attributes::CONSTANT == if row < GAME_ROWS { row / GAME_SLOTS } else { (row - GAME_ROWS) / PIECE_SLOTS }
    }

    /// Gives the feature weights, the output weights, and a row that starts with the output biases. `slots` is scratch.
    #[inline(always)]
    pub fn forward(&self, parameters: &[Row], slots: &mut Vec<Row>, weights: &mut Vec<Row>) {
        self.by_attributes.multiply(parameters, slots);
        self.by_slots.multiply(slots, weights);
    }

    /// Adds the gradient of the parameters, given that of the weights.
    #[inline(always)]
    pub fn backward(&self, weight_gradient: &[Row], slots: &mut Vec<Row>, parameter_gradient: &mut [Row]) {
        slots.clear();
        slots.resize(self.by_attributes.ends.len(), [0.0; LANES]);
        self.by_slots.add_transposed(weight_gradient, slots);
        self.by_attributes.add_transposed(slots, parameter_gradient);
    }
}
