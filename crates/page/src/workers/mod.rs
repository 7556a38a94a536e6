//! The page's side of every worker. [`Client`] starts, watches and replaces one. The other modules each speak one
//! worker's messages through it.

mod client;
pub mod mnist;
mod pool;
mod trainer;
pub mod typesetter;

pub use client::Client;
pub use pool::{Workers, cores};
pub use trainer::{Trainer, run_once};
