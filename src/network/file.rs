//! The content of a network's file.

use super::{Block, Inputs, LANES, Layout, MAX_WIDTH, Network};
use crate::board::{MAX_SIDE, PieceKind};
use crate::storage::{Bytes, Malformed};

const NO_ANCHOR: usize = u16::MAX as usize;
const MAX_REACH: usize = 8;

impl Network {
    pub fn encode(&self) -> Vec<u8> {
        let Layout { files, ranks, kinds, anchor, reach, full_board, cues } = *self.inputs.layout();
        let anchor = anchor.map_or(NO_ANCHOR, PieceKind::index);
        let sizes = [files, ranks, kinds, anchor, reach, full_board, cues, self.width].map(|size| size as u16);
        let weights = self.rows.iter().chain(&self.heads).flat_map(|block| block.0).flat_map(i16::to_le_bytes);
        let biases = self.head_biases.into_iter().flat_map(i32::to_le_bytes);
        sizes.into_iter().flat_map(u16::to_le_bytes).chain(weights).chain(biases).collect()
    }

    /// The bytes of the network whose content starts so.
    #[cfg(any(test, fuzzing))]
    pub fn stated_size(start: &[u8]) -> Option<usize> {
        let mut bytes = Bytes(start);
        let (inputs, width) = Self::decode_sizes(&mut bytes).ok()?;
        Some(start.len() - bytes.0.len() + 2 * width * (inputs.row_count() + 2 * Layout::HEADS) + 4 * Layout::HEADS)
    }

    fn decode_sizes(bytes: &mut Bytes) -> Result<(Inputs, usize), Malformed> {
        let mut size = || bytes.u16().map(usize::from);
        let (files, ranks, kinds, anchor) = (size()?, size()?, size()?, size()?);
        let (reach, full_board, cues, width) = (size()?, size()?, size()?, size()?);
        let is_possible = [files, ranks].iter().all(|side| (1..=MAX_SIDE).contains(side))
            && kinds <= PieceKind::LIMIT
            && (anchor < kinds || anchor == NO_ANCHOR)
            && reach <= MAX_REACH
            && (LANES..=MAX_WIDTH).contains(&width)
            && width.is_multiple_of(LANES);
        if !is_possible {
            return Err(Malformed("no network has its sizes"));
        }
        let anchor = (anchor < kinds).then(|| PieceKind::new(anchor));
        Ok((Inputs::new(Layout { files, ranks, kinds, anchor, reach, full_board, cues }), width))
    }

    pub fn decode(content: &[u8]) -> Result<Self, Malformed> {
        let mut bytes = Bytes(content);
        let (inputs, width) = Self::decode_sizes(&mut bytes)?;
        let rows = blocks(&mut bytes, inputs.row_count() * width)?;
        let heads = blocks(&mut bytes, Layout::HEADS * 2 * width)?;
        let mut head_biases = [0; Layout::HEADS];
        for bias in &mut head_biases {
            *bias = bytes.i32()?;
        }
        bytes.finish()?;
        Ok(Self { inputs, width, rows, heads, head_biases })
    }
}

fn blocks(bytes: &mut Bytes, numbers: usize) -> Result<Vec<Block>, Malformed> {
    let pairs: &[[u8; 2]] = bytes.take(2 * numbers)?.as_chunks().0;
    Ok(pairs.as_chunks().0.iter().map(|block| Block(block.map(i16::from_le_bytes))).collect())
}
