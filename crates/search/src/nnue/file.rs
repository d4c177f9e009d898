//! The content of a network's file.

use bytes::{Buf, BufMut};
use khanjar_rules::board::{MAX_DIMENSION, PieceKind};

use super::{Block, FeatureLayout, FeatureSet, LANES, MAX_HIDDEN_SIZE, Network};
use crate::Malformed;

const NO_KING: usize = u16::MAX as usize;
const MAX_KING_RADIUS: usize = 8;

impl Network {
    pub fn encode(&self) -> Vec<u8> {
        let FeatureLayout { files, ranks, kinds, king, king_radius, starting_pieces, threat_feature_count } =
            *self.feature_set.layout();
        let (king, mut bytes) = (king.map_or(NO_KING, PieceKind::index), Vec::new());
        for size in [files, ranks, kinds, king, king_radius, starting_pieces, threat_feature_count, self.hidden_size] {
            bytes.put_u16_le(size as u16);
        }
        for weight in self.feature_weights.iter().chain(&self.output_weights).flat_map(|block| block.0) {
            bytes.put_i16_le(weight);
        }
        self.output_biases.into_iter().for_each(|bias| bytes.put_i32_le(bias));
        bytes
    }

    pub fn decode(mut bytes: &[u8]) -> Result<Self, Malformed> {
        let (feature_set, hidden_size) = decode_sizes(&mut bytes)?;
        let feature_weights = decode_blocks(&mut bytes, feature_set.feature_count() * hidden_size)?;
        let output_weights = decode_blocks(&mut bytes, FeatureLayout::OUTPUT_BUCKETS * 2 * hidden_size)?;
        let mut output_biases = [0; FeatureLayout::OUTPUT_BUCKETS];
        for bias in &mut output_biases {
            *bias = bytes.try_get_i32_le()?;
        }
        Malformed::unless_empty(bytes)?;
        Ok(Self { feature_set, hidden_size, feature_weights, output_weights, output_biases })
    }

    /// The bytes of the network whose content starts so.
    pub fn stated_size(start: &[u8]) -> Option<usize> {
        let mut rest = start;
        let (feature_set, hidden_size) = decode_sizes(&mut rest).ok()?;
        let weights = hidden_size * (feature_set.feature_count() + 2 * FeatureLayout::OUTPUT_BUCKETS);
        Some(start.len() - rest.len() + 2 * weights + 4 * FeatureLayout::OUTPUT_BUCKETS)
    }
}

fn decode_sizes(bytes: &mut &[u8]) -> Result<(FeatureSet, usize), Malformed> {
    let mut size = || bytes.try_get_u16_le().map(usize::from);
    let (files, ranks, kinds, king) = (size()?, size()?, size()?, size()?);
    let (king_radius, starting_pieces, threat_feature_count, hidden_size) = (size()?, size()?, size()?, size()?);
    let is_possible = [files, ranks].iter().all(|side| (1..=MAX_DIMENSION).contains(side))
        && kinds <= PieceKind::LIMIT
        && (king < kinds || king == NO_KING)
        && king_radius <= MAX_KING_RADIUS
        && (LANES..=MAX_HIDDEN_SIZE).contains(&hidden_size)
        && hidden_size.is_multiple_of(LANES);
    if !is_possible {
        return Err(Malformed("no network has its sizes"));
    }
    let king = (king < kinds).then(|| PieceKind::new(king));
    Ok((
        FeatureSet::new(FeatureLayout {
            files,
            ranks,
            kinds,
            king,
            king_radius,
            starting_pieces,
            threat_feature_count,
        }),
        hidden_size,
    ))
}

fn decode_blocks(bytes: &mut &[u8], weights: usize) -> Result<Vec<Block>, Malformed> {
    let mut bytes = bytes.split_off(..2 * weights).ok_or(Malformed::TOO_SHORT)?;
    Ok((0..weights / LANES).map(|_| Block(std::array::from_fn(|_| bytes.get_i16_le()))).collect())
}
