//! Fast arithmetic, kept apart from the formulas that use it. Nothing here knows what a network is.
//!
//! Results have the same bits on every platform, because only exactly rounded operations are used (no fused
//! multiply-add, no host maths library) and every sum has a fixed order.

mod exponential;
mod matrix;
mod products;
mod vector;

pub use matrix::Matrix;
pub use products::{Start, multiply, multiply_transposed, outer_products, sum_rows};
pub use vector::{Real, Vector, dot, lanes, lanes_mut, zeros};
