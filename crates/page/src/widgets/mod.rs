//! Small parts that know nothing of what they are used for.

mod canvas;
mod chart;
mod fields;
mod icons;
#[allow(dead_code)]
pub mod maths;
mod popup;

pub use chart::{Chart, Layer};
pub use fields::{Options, menu, rich, slider, stepper, switch, typed};
pub use icons::{Icon, icon, icon_button};
pub use popup::popup;
