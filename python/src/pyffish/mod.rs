//! What `khanjar/pyffish.py` is built on. Where Khanjar and pyffish spell a thing differently, this follows pyffish.

mod catalogue;
mod check;
mod classes;
mod counting;
mod en_passant;
mod endings;
mod fen;
mod history;
mod marks;
mod material;
mod moves;
mod notation;
mod san;
mod validation;

pub use catalogue::{load_variant_files, load_variants, loaded_variants};
pub use classes::{Line, Variant};
