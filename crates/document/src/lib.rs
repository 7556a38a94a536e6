//! All that a link can say, and what is done with it: reading and writing links, files and lessons, editing, and
//! the workspace that keeps the rest. Knows no browser.
//!
//! ```
//! use downhill_run::{Run};
//!
//! let doc = downhill_document::link::read("#data=ring&hidden=4&epoch=100").doc;
//! let mut run = Run::new(&doc.run)?;
//! run.go_to(doc.position())?;
//! assert!(run.now().train.loss < 0.1);
//! # Ok::<(), downhill_run::Failure>(())
//! ```

mod catalogue;
mod clicker;
mod compared;
mod draft;
mod editing;
mod fields;
pub mod homework;
mod json;
pub mod lecture;
mod lesson;
pub mod link;
mod markdown;
mod motion;
mod position;
mod reference;
mod repair;
mod settings;
mod slider;
mod step;
pub mod summary;
mod undo;
mod withholding;
mod workspace;

pub use catalogue::*;
pub use clicker::*;
pub use draft::*;
pub use editing::*;
pub use fields::Parsed;
pub use json::*;
pub use markdown::*;
pub use motion::*;
pub use reference::*;
pub use settings::*;
pub use slider::*;
pub use undo::*;
pub use workspace::*;
