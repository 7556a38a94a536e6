//! Neural networks and the ways they learn. Knows no link, file or browser.

#![no_std]

mod position;
mod recipe;

pub use position::{Phase, Position};
pub use recipe::*;
