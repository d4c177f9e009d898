//! The samples of a fit, with their features packed into one array.

/// Where a sample's features lie in its dataset, and its target.
#[derive(Clone, Copy)]
pub struct PackedSample {
    start: usize,
    length: u32,
    pub target: f32,
}

#[derive(Default)]
pub struct Dataset(Vec<u16>);

impl Dataset {
    pub fn push(&mut self, target: f32, encode: impl FnOnce(&mut Vec<u16>)) -> PackedSample {
        let start = self.0.len();
        encode(&mut self.0);
        PackedSample { start, length: (self.0.len() - start) as u32, target }
    }

    #[inline(always)]
    pub fn features(&self, sample: PackedSample) -> &[u16] {
        &self.0[sample.start..][..sample.length as usize]
    }
}
