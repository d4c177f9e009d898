//! A network while it learns.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Model;
use super::adam::Adam;
use super::sharing::Sharing;
use super::shelf::{Sample, Shelf};
use crate::board::Color;
use crate::cpu::{Cpu, with_cpu};
use crate::eval::{Evaluator, each_row};
use crate::games::{Game, GameState, Position, StateVisitor};
use crate::learn::lessons::expectation;
use crate::network::{Block, Factor, HEAD_ONE, Inputs, LANES, Layout, MAX_HEAD_WEIGHT, MAX_WIDTH, Network, SUM_ONE};

/// The greatest weight of a head that survives quantising.
const HEAD_LIMIT: f32 = MAX_HEAD_WEIGHT as f32 / HEAD_ONE as f32;

/// How far one step moves a weight.
const RATE: f32 = 0.004;
/// The weight decay of a row's own part, times the number of samples: the fewer they are, the less it may differ from
/// what it shares. With few millions of positions this matters more than any other number.
const PRIOR: f32 = 1e7;
const MAX_DECAY: f32 = 30.0;
/// The decay of a shared part, as a share of that.
const SHARED_DECAY: f32 = 0.1;

type Lanes = [f32; LANES];

/// What rows of weights have in common. Each head has two rows, one for each view.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Common {
    Input(Factor),
    HeadsOfView(usize),
}

pub struct NetworkModel {
    inputs: Inputs,
    width: usize,
    /// The rows of the inputs, those of the heads, and one that starts with the heads' biases.
    rows: Vec<f32>,
    sharing: Sharing,
    parts: Vec<f32>,
    slopes: Vec<f32>,
    adam: Adam,
}

impl NetworkModel {
    /// Goes on from what is `known`, if that is a network.
    pub fn after(known: &Evaluator, start: &Position, width: usize, seed: u64) -> Self {
        if let Evaluator::Network(network) = known {
            Self::resume(network, start)
        } else {
            Self::new(start, width, seed)
        }
    }

    /// A network that knows nothing of the game that has this start.
    fn new(start: &Position, width: usize, seed: u64) -> Self {
        let inputs = Inputs::new(start.description().network_layout(start.setup().pieces.len()));
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut noise = |count, size: f32| (0..count).map(|_| rng.random_range(-size..size)).collect::<Vec<_>>();
        let mut rows = noise(inputs.row_count() * width, 0.02);
        rows[inputs.bias_row() * width..][..width].fill(0.3);
        rows.extend(noise(2 * width, 0.2).repeat(Layout::HEADS));
        rows.resize(rows.len() + width, 0.0);
        Self::of_rows(inputs, width, rows)
    }

    /// A network that did without its game's cues gains them.
    fn resume(network: &Network, start: &Position) -> Self {
        let inputs = Inputs::new(Layout { cues: start.description().cues, ..*network.inputs.layout() });
        let real = |blocks: &[Block], one: i32| -> Vec<f32> {
            blocks.iter().flat_map(|block| block.0).map(|weight| f32::from(weight) / one as f32).collect()
        };
        let mut biases = network.head_biases.map(|bias| bias as f32 / (SUM_ONE * HEAD_ONE) as f32).to_vec();
        biases.resize(network.width, 0.0);
        let mut rows = real(&network.rows, SUM_ONE);
        rows.resize(inputs.row_count() * network.width, 0.0);
        Self::of_rows(inputs, network.width, [rows, real(&network.heads, HEAD_ONE), biases].concat())
    }

    fn of_rows(inputs: Inputs, width: usize, rows: Vec<f32>) -> Self {
        let of_inputs = (0..inputs.row_count()).map(|row| inputs.factors(row).into_iter().map(Common::Input).collect());
        let of_heads = (0..2 * Layout::HEADS).map(|row| vec![Common::HeadsOfView(row % 2)]);
        let sharing = Sharing::new(width, of_inputs.chain(of_heads).chain([Vec::new()]).collect());
        let parts = sharing.split(&rows);
        Self { inputs, width, rows, sharing, slopes: parts.clone(), adam: Adam::new(parts.len()), parts }
    }

    /// Where the heads start among the weights, and where their biases do.
    #[inline(always)]
    fn head_offsets(&self) -> (usize, usize) {
        (self.inputs.row_count() * self.width, (self.inputs.row_count() + 2 * Layout::HEADS) * self.width)
    }

    /// The error of one sample. A sample is its head, the number of rows of the first view, and the rows of both.
    #[inline(always)]
    fn error(&self, words: &[u16], target: f32, gradient: Option<&mut [f32]>) -> f32 {
        let (head, (own, other)) = (usize::from(words[0]), words[2..].split_at(words[1].into()));
        let (views, blocks) = ([own, other], self.width / LANES);
        let (heads, biases) = self.head_offsets();
        let (weights, first_of_head) = (self.rows.as_chunks::<LANES>().0, heads / LANES + 2 * head * blocks);

        let mut clipped = [[0.0; LANES]; 2 * MAX_WIDTH / LANES];
        let mut products: Lanes = [0.0; LANES];
        for (index, clipped) in clipped[..2 * blocks].iter_mut().enumerate() {
            let (rows, block) = if index < blocks { (views[0], index) } else { (views[1], index - blocks) };
            let mut sums: Lanes = [0.0; LANES];
            for &row in rows {
                add(&mut sums, &weights[usize::from(row) * blocks + block]);
            }
            for lane in 0..LANES {
                clipped[lane] = sums[lane].clamp(0.0, 1.0);
                products[lane] += clipped[lane] * clipped[lane] * weights[first_of_head + index][lane];
            }
        }
        let points = expectation(total(&products) + self.rows[biases + head]);
        let Some(gradient) = gradient else { return points - target };

        let slope = (points - target) * points * (1.0 - points);
        gradient[biases + head] += slope;
        let gradient = gradient.as_chunks_mut::<LANES>().0;
        for (index, clipped) in clipped[..2 * blocks].iter().enumerate() {
            let (rows, block) = if index < blocks { (views[0], index) } else { (views[1], index - blocks) };
            let (mut of_sums, mut of_head): (Lanes, Lanes) = ([0.0; LANES], [0.0; LANES]);
            for lane in 0..LANES {
                let rise = if clipped[lane] < 1.0 { 2.0 * clipped[lane] } else { 0.0 };
                of_sums[lane] = slope * rise * weights[first_of_head + index][lane];
                of_head[lane] = slope * clipped[lane] * clipped[lane];
            }
            add(&mut gradient[first_of_head + index], &of_head);
            for &row in rows {
                add(&mut gradient[usize::from(row) * blocks + block], &of_sums);
            }
        }
        points - target
    }

    #[inline(always)]
    fn step(&mut self, gradient: &[f32], pace: f32, samples: usize) {
        let (own, all, (heads, biases)) = (self.rows.len(), self.parts.len(), self.head_offsets());
        let decay = (PRIOR / samples as f32).min(MAX_DECAY);
        self.sharing.spread(gradient, &mut self.slopes);
        self.adam.start_step();
        self.adam.step(&mut self.parts, &self.slopes, 0..own, RATE * pace, decay);
        self.adam.step(&mut self.parts, &self.slopes, own..all, RATE * pace, decay * SHARED_DECAY);
        self.sharing.join(&self.parts, &mut self.rows);
        for (weight, own_part) in self.rows[heads..biases].iter_mut().zip(&mut self.parts[heads..biases]) {
            let excess = *weight - weight.clamp(-HEAD_LIMIT, HEAD_LIMIT);
            (*weight, *own_part) = (*weight - excess, *own_part - excess);
        }
    }
}

impl Model for NetworkModel {
    fn describe(&self, position: &Position, words: &mut Vec<u16>) {
        struct Describe<'a>(&'a Inputs, &'a mut Vec<u16>);

        impl StateVisitor for Describe<'_> {
            type Output = ();

            fn visit<G: Game>(self, game: &G, state: &G::State) {
                let Self(inputs, words) = self;
                let head = inputs.layout().head(Color::BOTH.map(|color| state.army_size(color)).iter().sum());
                words.extend([head as u16, 0]);
                let own_rows = words.len() - 1;
                each_row(inputs, game, state, |color, row| {
                    words.push(row as u16);
                    words[own_rows] += u16::from(color == state.side());
                });
            }
        }

        position.visit(Describe(&self.inputs, words));
    }

    /// Few positions have more pieces than the first. In a game with cues, later ones have some more of those.
    fn most_words(&self, start: &Position) -> usize {
        let mut words = Vec::new();
        self.describe(start, &mut words);
        words.len()
    }

    fn gradient_size(&self) -> usize {
        self.rows.len()
    }

    fn measure(&self, shelf: &Shelf, samples: &[Sample], mut gradient: Option<&mut [f32]>) -> f32 {
        with_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || {
                let mut squares = 0.0;
                for &sample in samples {
                    squares += self.error(shelf.words(sample), sample.target, gradient.as_deref_mut()).powi(2);
                }
                squares
            }
        ))
    }

    fn descend(&mut self, gradient: &[f32], pace: f32, samples: usize) {
        with_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || self.step(gradient, pace, samples)
        ));
    }

    fn finish(&self) -> Evaluator {
        let whole = |weights: &[f32], one: i32| {
            let block = |lanes: &Lanes| Block(lanes.map(|weight| (weight * one as f32).round() as i16));
            weights.as_chunks().0.iter().map(block).collect()
        };
        let (heads, biases) = self.head_offsets();
        Evaluator::Network(Arc::new(Network {
            inputs: self.inputs.clone(),
            width: self.width,
            rows: whole(&self.rows[..heads], SUM_ONE),
            heads: whole(&self.rows[heads..biases], HEAD_ONE),
            head_biases: std::array::from_fn(|head| (self.rows[biases + head] * (SUM_ONE * HEAD_ONE) as f32) as i32),
        }))
    }
}

#[inline(always)]
fn add(sums: &mut Lanes, more: &Lanes) {
    for lane in 0..LANES {
        sums[lane] += more[lane];
    }
}

/// Adds in a fixed order that vector code can follow.
#[inline(always)]
fn total(lanes: &Lanes) -> f32 {
    let mut eight = [0.0; 8];
    for part in lanes.as_chunks::<8>().0 {
        for lane in 0..8 {
            eight[lane] += part[lane];
        }
    }
    eight.iter().sum()
}
