//! Keeps two workers busy: one with the run on screen, the other with the learning-rate sweep.

mod covers;
pub mod mnist;
mod player;
mod scribe;
mod sweeper;
mod worker;

pub use covers::covers;
pub use scribe::{order, written};

use crate::state::App;

pub fn connect(app: App) {
    player::connect(app);
    sweeper::connect(app);
}
