//! The parameters of a general network, and their file.

use bytes::{Buf, BufMut};
use khanjar_rules::Variant;

use super::{Expansion, ROWS, Row};
use crate::Malformed;
use crate::nnue::{LANES, Network};

/// A row is stored as multiples of a step, which is itself a multiple of this.
const STEP_UNIT: f32 = 1.0 / 4096.0;

#[derive(Clone)]
pub struct GeneralNetwork {
    /// There are [`ROWS`].
    pub parameters: Vec<Row>,
}

impl GeneralNetwork {
    /// None for a game whose rules are code.
    pub fn network_for(&self, game: &Variant) -> Option<Network> {
        let expansion = Expansion::new(game.description(), game.ruleset()?);
        let mut weights = Vec::new();
        expansion.forward(&self.parameters, &mut Vec::new(), &mut weights);
        Some(Network::quantise(expansion.feature_set, LANES, weights.as_flattened()))
    }

    /// Rows of zeros are left out.
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        bytes.put_u16_le(ROWS as u16);
        for (index, row) in self.parameters.iter().enumerate() {
            let largest = row.iter().fold(0.0, |largest, parameter| parameter.abs().max(largest));
            if largest >= STEP_UNIT {
                let units = (largest / (f32::from(i8::MAX) * STEP_UNIT)).ceil() as u16;
                bytes.put_u16_le(index as u16);
                bytes.put_u16_le(units);
                row.iter()
                    .for_each(|parameter| bytes.put_i8((parameter / (f32::from(units) * STEP_UNIT)).round() as i8));
            }
        }
        bytes
    }

    pub fn decode(mut bytes: &[u8]) -> Result<Self, Malformed> {
        if usize::from(bytes.try_get_u16_le()?) != ROWS {
            return Err(Malformed("no general network has its size"));
        }
        let mut parameters = vec![[0.0; LANES]; ROWS];
        while !bytes.is_empty() {
            let row =
                parameters.get_mut(usize::from(bytes.try_get_u16_le()?)).ok_or(Malformed("a row has no place"))?;
            let step = f32::from(bytes.try_get_u16_le()?) * STEP_UNIT;
            for parameter in row {
                *parameter = f32::from(bytes.try_get_i8()?) * step;
            }
        }
        Ok(Self { parameters })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parameters_come_back_to_within_their_step_and_zeros_take_no_room() {
        let mut parameters = vec![[0.0; LANES]; ROWS];
        (parameters[7][0], parameters[7][1], parameters[ROWS - 1][63]) = (1.5, -0.25, 0.01);
        let bytes = GeneralNetwork { parameters: parameters.clone() }.encode();
        assert_eq!(bytes.len(), 2 + 2 * (4 + LANES));

        let decoded = GeneralNetwork::decode(&bytes).unwrap().parameters;
        for (before, after) in parameters.as_flattened().iter().zip(decoded.as_flattened()) {
            assert!((before - after).abs() <= before.abs() / 40.0, "{before} {after}");
        }
        assert!(GeneralNetwork::decode(&bytes[..bytes.len() - 1]).is_err());
    }
}
