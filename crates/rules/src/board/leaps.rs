//! The elementary leaps, under their traditional names.

use super::Step;

pub const WAZIR: [Step; 4] = rotations(1, 0);
pub const FERZ: [Step; 4] = rotations(1, 1);
pub const DABBABA: [Step; 4] = rotations(2, 0);
pub const ALFIL: [Step; 4] = rotations(2, 2);
pub const KING: [Step; 8] = joined(WAZIR, FERZ);
pub const KNIGHT: [Step; 8] = joined(rotations(1, 2), rotations(2, 1));
pub const CAMEL: [Step; 8] = joined(rotations(1, 3), rotations(3, 1));

const fn rotations(files: i32, ranks: i32) -> [Step; 4] {
    [Step::new(files, ranks), Step::new(-ranks, files), Step::new(-files, -ranks), Step::new(ranks, -files)]
}

const fn joined(a: [Step; 4], b: [Step; 4]) -> [Step; 8] {
    [a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3]]
}
