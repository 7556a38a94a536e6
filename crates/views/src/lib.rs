//! What the page shows of a run. Each view has a folder with its options, numbers, chart and table, and one line
//! in `registry.rs`. Knows no link or browser.

pub mod accuracy;
pub mod activation;
pub mod batch;
pub mod caption;
pub mod case;
pub mod collapse;
pub mod curves;
mod data_table;
pub mod drawing;
pub mod features;
pub mod gradient_check;
pub mod gradients;
mod grid;
mod log_axis;
pub mod loss;
mod loss_curves;
pub mod network;
mod options;
pub mod prediction;
pub mod race;
mod registry;
pub mod remap;
pub mod result;
mod run_style;
pub mod sketchpad;
mod snapshot;
pub mod steps;
mod summary;
pub mod surface;
pub mod table;
pub mod threshold;
pub mod thumbnail;
pub mod track;
mod view;
pub mod weights;

pub use data_table::*;
pub use loss_curves::*;
pub use options::*;
pub use registry::*;
pub use snapshot::*;
pub use summary::*;
pub use view::*;
