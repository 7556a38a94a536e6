//! Charts, for any plotters backend. Knows no UI library.
//!
//! [`drawing`] is the pen and paper, in CSS pixels. Each module of [`charts`] draws one picture from `lab`.

pub mod charts;
pub mod drawing;
