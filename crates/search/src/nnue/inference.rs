//! Inference.
//!
//! It is plain loops over integers. Each processor path compiles them to its own vector instructions, and all give
//! the same result. Sums wrap, so that no file can make them overflow.

use std::hint::{black_box, select_unpredictable};

use khanjar_rules::board::{Color, Piece, Square};

use super::features::{Perspective, PieceFeatures};
use super::network::{Block, EVAL_SCALE, LANES, MAX_HIDDEN_SIZE, Network, QA, QB};
use crate::cpu::Cpu;
use crate::multiversion;

const ZERO: Block = Block([0; LANES]);

/// The hidden layer of one perspective, before its activation and without the threat features. A narrow network
/// leaves the last blocks unused.
pub struct Accumulator {
    blocks: [Block; MAX_HIDDEN_SIZE / LANES],
    perspective: Perspective,
    state_bits: [u8; 2],
}

/// What a position gives to one perspective.
pub struct Update<'a> {
    pub accumulator: &'a mut Accumulator,
    /// The pieces that have gone since the accumulator's last position, and those that have come.
    pub changes: [&'a [(Square, Piece)]; 2],
    /// Most of these change with every move, so they are added afresh.
    pub threats: &'a [u16],
}

impl Accumulator {
    /// That of an empty board.
    #[inline(never)]
    pub fn new(network: &Network, perspective: Perspective) -> Self {
        let mut accumulator = Self { blocks: [ZERO; _], perspective, state_bits: [0; 2] };
        let mut add = |feature| accumulator.apply(network, feature, i16::wrapping_add);
        network.feature_set.perspective_features(perspective, &mut add);
        accumulator
    }

    #[inline(always)]
    pub fn perspective(&self) -> Perspective {
        self.perspective
    }

    #[inline(always)]
    pub fn set_state_bits(&mut self, network: &Network, bits: [u8; 2]) {
        if bits != self.state_bits {
            self.change_state_bits(network, bits);
        }
    }

    #[inline(never)]
    fn change_state_bits(&mut self, network: &Network, new: [u8; 2]) {
        let (features, perspective) = (&network.feature_set, self.perspective);
        let old = std::mem::replace(&mut self.state_bits, new);
        let [lost, gained] = [(old, new), (new, old)].map(|(with, without)| [0, 1].map(|i| with[i] & !without[i]));
        features.state_features(perspective, lost, &mut |feature| self.apply(network, feature, i16::wrapping_sub));
        features.state_features(perspective, gained, &mut |feature| self.apply(network, feature, i16::wrapping_add));
    }

    fn apply(&mut self, network: &Network, feature: usize, operation: impl Fn(i16, i16) -> i16 + Copy) {
        let blocks = network.hidden_size / LANES;
        for (block, weights) in self.blocks.iter_mut().zip(&network.feature_weights[feature * blocks..][..blocks]) {
            *block = zip_with(*block, *weights, operation);
        }
    }
}

impl Network {
    /// Brings White's and Black's accumulator up to date, and returns the centipawns for the side to move.
    ///
    /// It knows no game, so it is compiled once for all of them.
    pub fn forward(&self, cpu: Cpu, updates: &mut [Update; 2], side: Color, pieces: usize) -> i32 {
        let bucket = self.feature_set.layout().output_bucket(pieces);
        let total = multiversion!(cpu, avx512: true, move || match self.hidden_size / LANES {
            1 => self.output::<1>(updates, side, bucket),
            2 => self.output::<2>(updates, side, bucket),
            3 => self.output::<3>(updates, side, bucket),
            _ => self.output::<4>(updates, side, bucket),
        });
        let output = i64::from(total / QA) + i64::from(self.output_biases[bucket]);
        (output * i64::from(EVAL_SCALE) / i64::from(QA * QB)) as i32
    }

    /// With its `B` blocks known, a perspective stays in registers from its first row to its last.
    #[inline(always)]
    fn output<const B: usize>(&self, updates: &mut [Update; 2], side: Color, bucket: usize) -> i32 {
        let rows = self.feature_weights.as_chunks::<B>().0;
        let threat_rows = &rows[self.feature_set.first_threat_feature()..];
        let mut total = 0_i32;
        for (index, update) in updates.iter_mut().enumerate() {
            let weights = &self.output_weights.as_chunks::<B>().0[2 * bucket + (index ^ side.index())];
            let features = self.feature_set.piece_features(update.accumulator.perspective);
            let stored = &mut update.accumulator.blocks.as_chunks_mut::<B>().0[0];
            let mut hidden = *stored;
            apply_pieces(&mut hidden, rows, &features, update.changes[0], i16::wrapping_sub);
            apply_pieces(&mut hidden, rows, &features, update.changes[1], i16::wrapping_add);
            *stored = hidden;
            for &threat in update.threats {
                // An older network lacks the last features.
                if let Some(row) = threat_rows.get(usize::from(threat)) {
                    apply_row(&mut hidden, row, i16::wrapping_add);
                }
            }
            // Fused with the dot product, the loops above are compiled to half-width vectors.
            for (block, weights) in black_box(hidden).iter().zip(weights) {
                total = total.wrapping_add(screlu_dot(block, weights));
            }
        }
        total
    }
}

#[inline(always)]
fn apply_pieces<const B: usize>(
    hidden: &mut [Block; B],
    rows: &[[Block; B]],
    features: &PieceFeatures,
    pieces: &[(Square, Piece)],
    operation: impl Fn(i16, i16) -> i16 + Copy,
) {
    for &(square, piece) in pieces {
        let [on_square, near_king] = features.of(square, piece);
        apply_row(hidden, &rows[on_square], operation);
        let (row, zeros) = (rows.get(near_king), &const { [ZERO; B] });
        apply_row(hidden, select_unpredictable(row.is_some(), row.unwrap_or(zeros), zeros), operation);
    }
}

#[inline(always)]
fn apply_row<const B: usize>(hidden: &mut [Block; B], row: &[Block; B], operation: impl Fn(i16, i16) -> i16 + Copy) {
    for index in 0..B {
        hidden[index] = zip_with(hidden[index], row[index], operation);
    }
}

/// The blocks come by value, which tells the compiler that they do not overlap.
#[inline(always)]
fn zip_with(mut block: Block, weights: Block, operation: impl Fn(i16, i16) -> i16) -> Block {
    for lane in 0..LANES {
        block.0[lane] = operation(block.0[lane], weights.0[lane]);
    }
    block
}

/// Squared clipped ReLU, and the dot product with the weights. Multiplying by the weight before squaring keeps the
/// first product within 16 bits.
#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn screlu_dot(hidden: &Block, weights: &Block) -> i32 {
    let mut total = 0_i32;
    for lane in 0..LANES {
        let clipped = hidden.0[lane].clamp(0, QA as i16);
        total = total.wrapping_add(i32::from(clipped.wrapping_mul(weights.0[lane])) * i32::from(clipped));
    }
    total
}

/// For WebAssembly the compiler does not find the instruction for a dot product.
#[cfg(target_feature = "simd128")]
#[inline(always)]
fn screlu_dot(hidden: &Block, weights: &Block) -> i32 {
    use wide::{i16x8, i32x4};

    let mut total = i32x4::ZERO;
    for (&hidden, &weights) in hidden.0.as_chunks().0.iter().zip(weights.0.as_chunks().0) {
        let clipped = i16x8::new(hidden).max(i16x8::ZERO).min(i16x8::splat(QA as i16));
        total += (clipped * i16x8::new(weights)).dot(clipped);
    }
    total.to_array().into_iter().fold(0, i32::wrapping_add)
}
