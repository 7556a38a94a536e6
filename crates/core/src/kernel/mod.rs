//! Fast arithmetic, kept apart from the formulas that use it. Nothing here knows what a network is.
//!
//! Results have the same bits on every platform, because only exactly rounded operations are used (no fused
//! multiply-add, no host maths library) and every sum has a fixed order.

#[allow(unsafe_code)]
mod dot_products;
mod exponential;
mod matrix;
#[allow(unsafe_code)]
mod narrow_rows;
mod nonzero;
#[allow(unsafe_code)]
mod products;
#[allow(unsafe_code)]
mod tiles;
#[allow(unsafe_code)]
mod transpose;
mod vector;
#[allow(unsafe_code)]
mod wide_rows;

pub use exponential::{Decay, normal_distribution, sigmoid, tanh};
pub use matrix::Matrix;
pub use products::{Block, Start};
pub use vector::{Real, Vector, add_scaled, dot, lanes, lanes_mut, widened, zeros};
