//! Settings and links, data sets, a run with its history, and the analyses that the page draws.
//! Knows no browser.
//!
//! ```
//! use downhill_lab::{Extras, link, run::Run};
//!
//! let settings = link::read("#data=ring&hidden=4&epoch=100").settings;
//! let mut run = Run::new(&settings, Extras::ALL)?;
//! run.go_to(settings.position())?;
//! assert!(run.now().train.loss < 0.1);
//! # Ok::<(), String>(())
//! ```

pub mod data;
pub mod export;
mod extras;
pub mod format;
pub mod formula;
pub mod lesson;
pub mod limits;
pub mod link;
pub mod maths;
pub mod messages;
pub mod numbering;
pub mod pictures;
pub mod run;
pub mod separation;
pub mod session;
pub mod settings;
pub mod sharing;
pub mod steps;
pub mod summary;
pub mod sweep;
pub mod timeline;

pub use extras::Extras;
