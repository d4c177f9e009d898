//! An engine as the user describes it.

use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineProtocol {
    Uci,
    XBoard,
}

#[derive(Clone, Debug)]
pub struct EngineConfig {
    pub command: String,
    /// If none, UCI is tried and then XBoard.
    pub protocol: Option<EngineProtocol>,
    /// Names and values.
    pub options: Vec<(String, String)>,
    /// The file that defines the variant, for an engine that can take one.
    pub variant_path: Option<PathBuf>,
}
