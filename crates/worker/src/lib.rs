//! What workers do, and the state machines with which the page directs them. Knows no browser.

mod advice;
pub mod figures;
mod lookahead;
mod messages;
mod opening;
mod pacing;
mod playback;
mod pool;
mod session;
mod status;
mod supervision;
pub mod typesetting;

pub use downhill_reader::{Assumed, Choices, ColumnType};
pub use lookahead::*;
pub use messages::*;
pub use opening::*;
pub use playback::*;
pub use pool::*;
pub use session::*;
pub use status::*;
pub use supervision::*;
