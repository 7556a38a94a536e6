//! A run's configuration, history, timeline and sweep, settings to start from, and diagnosis. Knows no panel or link.
//!
//! ```
//! use downhill_core::Position;
//! use downhill_run::{Config, Run};
//!
//! let mut run = Run::new(&Config::default())?;
//! run.go_to(Position::epoch(500))?;
//! assert!(run.now().train.loss < 0.1);
//! # Ok::<(), downhill_run::Failure>(())
//! ```

mod compared;
mod config;
pub mod diagnosis;
mod features;
mod program;
mod run;
mod scale;
mod separation;
mod slice;
mod suggestion;
pub mod sweep;
mod timeline;

pub use compared::*;
pub use config::*;
pub use features::*;
pub use program::*;
pub use run::*;
pub use separation::Separation;
pub use slice::*;
pub use suggestion::suggest;
pub use timeline::*;
