//! A pawn hash table: what the threat features know of a pawn structure, which few moves change.

use khanjar_rules::board::Bitboard;
use khanjar_rules::board::hashing::set_key;

const INDEX_BITS: u32 = 8;

#[derive(Clone, Copy)]
pub struct PawnStructure {
    /// Those of both sides.
    pub passed_pawns: Bitboard<2>,
    /// White's, and Black's.
    pub features: [[u16; 3]; 2],
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Entry {
    pawns: [Bitboard<2>; 2],
    structure: PawnStructure,
}

/// It holds the pawns themselves in place of a key, so no entry is ever wrong. The default one has no entries.
#[derive(Default)]
pub struct PawnHashTable(Vec<Entry>);

impl PawnHashTable {
    pub fn new() -> Self {
        let structure = PawnStructure { passed_pawns: Bitboard::EMPTY, features: [[0; _]; 2] };
        Self(vec![Entry { pawns: [Bitboard::FULL; 2], structure }; 1 << INDEX_BITS])
    }

    /// The structure of White's and Black's `pawns`, which is computed unless it is known.
    #[inline(always)]
    pub fn probe(&mut self, pawns: [Bitboard<2>; 2], compute: impl FnOnce() -> PawnStructure) -> PawnStructure {
        let entry = self.0.get_mut((set_key(pawns[0] | pawns[1]) >> (u64::BITS - INDEX_BITS)) as usize);
        if let Some(entry) = &entry
            && ((entry.pawns[0] ^ pawns[0]) | (entry.pawns[1] ^ pawns[1])).is_empty()
        {
            return entry.structure;
        }
        let structure = compute();
        if let Some(entry) = entry {
            *entry = Entry { pawns, structure };
        }
        structure
    }
}
