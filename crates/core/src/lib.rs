//! Neural networks and the ways they learn. Knows no link, file or browser.

#![no_std]

extern crate alloc;

mod activation;
mod architecture;
mod examples;
mod position;
mod random;
mod real;
mod recipe;

pub use activation::{Activation, ActivationError, Curve, Parameter};
pub use architecture::*;
pub use examples::{Examples, Sets};
pub use position::{Phase, Position};
pub use random::{Purpose, Stream, stream};
pub use real::Real;
pub use recipe::*;
