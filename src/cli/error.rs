//! The error type of the subcommands.

/// Whatever ends a command early. Its text names the cause.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;
