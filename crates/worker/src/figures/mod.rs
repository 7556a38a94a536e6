//! What saved pictures need beyond their shapes.

mod animation;
mod outlines;

pub use animation::*;
pub use outlines::*;
