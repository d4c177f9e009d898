//! The flags that limit the search of one position.

use std::time::Duration;

use clap::{Args, value_parser};

use crate::arena::time_control::{SearchLimit, parse_some_seconds};

#[derive(Args)]
#[group(multiple = false)]
pub struct SearchArgs {
    /// The time for each position
    #[arg(long, value_name = "SECONDS", value_parser = parse_some_seconds)]
    movetime: Option<Duration>,
    /// The nodes for each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The depth of each search
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
}

impl SearchArgs {
    pub fn limit_or(&self, default: SearchLimit) -> SearchLimit {
        let given = self.movetime.map(SearchLimit::MoveTime).or(self.nodes.map(SearchLimit::Nodes));
        given.or(self.depth.map(SearchLimit::Depth)).unwrap_or(default)
    }
}
