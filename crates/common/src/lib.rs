//! What every crate shares: limits, option names, and numbers and formulas as text.

mod bounds;
mod choice;
mod deferred;
pub mod format;
pub mod latex;
pub mod limits;
pub mod maths;
mod names;
mod notation;
mod packed;
pub mod position;
mod sort;
mod typed;

pub use bounds::*;
pub use choice::*;
pub use deferred::*;
pub use names::*;
pub use notation::*;
pub use packed::*;
pub use sort::*;
pub use typed::*;
