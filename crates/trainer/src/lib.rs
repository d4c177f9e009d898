//! Evaluations as models with floating-point parameters: their forward and backward passes, and their optimiser.
//!
//! This crate is a part of `khanjar`, and may change in any release. It stands apart to be compiled for speed.

mod adamw;
mod dataset;
mod factoriser;
mod float_network;
mod general;
mod model;
mod network;
mod texel;

pub use dataset::{Dataset, PackedSample};
pub use general::{GeneralModel, GeneralWorker};
pub use model::{Model, add_gradient, sigmoid};
pub use network::NetworkModel;
pub use texel::TexelModel;
