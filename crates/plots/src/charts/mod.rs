//! One module for each chart.

pub mod activation;
pub mod batch;
pub mod caption;
pub mod cover;
pub mod curves;
pub mod diagnostics;
pub mod gallery;
pub mod loss;
pub mod network;
pub mod race;
pub mod result;
pub mod sheet;
pub mod signals;
pub mod sketchpad;
pub mod surface;
pub mod table;
pub mod track;
