//! Why a perft gives no count.

use thiserror::Error;

use crate::resources::ResourceError;

pub const MAX_DEPTH: u32 = 64;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum PerftError {
    #[error("the perft depth must be at most {MAX_DEPTH}, not {0}")]
    TooDeep(u32),
    #[error("perft was stopped")]
    Stopped,
    #[error(transparent)]
    Resource(#[from] ResourceError),
}

pub fn check_depth(depth: u32) -> Result<(), PerftError> {
    if depth > MAX_DEPTH { Err(PerftError::TooDeep(depth)) } else { Ok(()) }
}
