//! Small parts that know nothing of what they are used for.

mod canvas;
mod chart;
mod dialog;
mod fields;
mod figures;
mod icons;
pub mod maths;
mod popup;
mod saving;

pub use chart::{Chart, Layer};
pub use dialog::dialog;
pub use fields::{Options, long_text, menu, rich, slider, stepper, switch, typed};
pub use figures::figures;
pub use icons::{Icon, icon, icon_button};
pub use popup::popup;
pub use saving::{Caption, Charts};
