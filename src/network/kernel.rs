//! The arithmetic of a network.
//!
//! It is plain loops over whole numbers. Each processor path compiles them to its own vector instructions, and all
//! give the same result. Sums wrap, so that no file can make them overflow.

use std::hint::black_box;

use super::{CENTIPAWNS_PER_LOGIT, HEAD_ONE, Network, SUM_ONE};

pub const LANES: usize = 64;
pub const MAX_WIDTH: usize = 256;

/// As many numbers as a whole count of vectors holds on every path.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub struct Block(pub [i16; LANES]);

/// The sum of the rows of one view. A narrow network leaves the last blocks unused.
#[derive(Clone, Copy)]
pub struct Sums([Block; MAX_WIDTH / LANES]);

impl Sums {
    pub const ZERO: Self = Self([Block([0; LANES]); _]);
}

impl Network {
    #[inline(always)]
    pub fn add_row(&self, sums: &mut Sums, row: usize) {
        self.combine(sums, row, i16::wrapping_add);
    }

    #[inline(always)]
    pub fn remove_row(&self, sums: &mut Sums, row: usize) {
        self.combine(sums, row, i16::wrapping_sub);
    }

    /// The centipawns for the side to move, whose view comes first.
    ///
    /// Most `cues` change with every move, so their rows are added afresh, while a block is in registers.
    #[inline(always)]
    pub fn output(&self, views: [&Sums; 2], cues: [&[u16]; 2], pieces: usize) -> i32 {
        let (head, blocks) = (self.inputs.layout().head(pieces), self.width / LANES);
        let cue_rows = &self.rows[self.inputs.first_cue_row() * blocks..];
        let mut total = 0_i32;
        for side in 0..2 {
            let heads = &self.heads[(2 * head + side) * blocks..][..blocks];
            for (block, (&(mut sums), weights)) in views[side].0.iter().zip(heads).enumerate() {
                for &cue in cues[side] {
                    sums = combined(sums, cue_rows[usize::from(cue) * blocks + block], i16::wrapping_add);
                }
                // Fused with the weighing, the loop above is compiled to half-width vectors.
                total = total.wrapping_add(weigh(&black_box(sums), weights));
            }
        }
        let logit = i64::from(total / SUM_ONE) + i64::from(self.head_biases[head]);
        (logit * i64::from(CENTIPAWNS_PER_LOGIT) / i64::from(SUM_ONE * HEAD_ONE)) as i32
    }

    #[inline(always)]
    fn combine(&self, sums: &mut Sums, row: usize, operation: impl Fn(i16, i16) -> i16 + Copy) {
        let blocks = self.width / LANES;
        for (sums, weights) in sums.0.iter_mut().zip(&self.rows[row * blocks..][..blocks]) {
            *sums = combined(*sums, *weights, operation);
        }
    }
}

/// The blocks come by value, which tells the compiler that they do not overlap.
#[inline(always)]
fn combined(mut sums: Block, weights: Block, operation: impl Fn(i16, i16) -> i16) -> Block {
    for lane in 0..LANES {
        sums.0[lane] = operation(sums.0[lane], weights.0[lane]);
    }
    sums
}

/// Squared clipped ReLU. Multiplying by the weight before squaring keeps the first product within 16 bits.
#[inline(always)]
fn weigh(sums: &Block, weights: &Block) -> i32 {
    let mut total = 0_i32;
    for lane in 0..LANES {
        let clipped = sums.0[lane].clamp(0, SUM_ONE as i16);
        total = total.wrapping_add(i32::from(clipped.wrapping_mul(weights.0[lane])) * i32::from(clipped));
    }
    total
}
