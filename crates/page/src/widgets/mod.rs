//! Small parts that know nothing of what they are used for.

mod canvas;
mod chart;
mod data_table;
mod dialog;
mod fields;
mod icons;
pub mod maths;
mod parts;
mod popup;

pub use canvas::{context_of, new_canvas, shapes};
pub use chart::{Chart, Layer, placed};
pub use data_table::data_table;
pub use dialog::dialog;
pub use fields::{Options, choices, long_text, menu, rich, slider, stepper, switch, typed};
pub use icons::{Icon, icon};
pub use parts::{button, headline, icon_button, marker, only_if, readout, subtitle, toggle, unfolder};
pub use popup::{dropdown, popup};
