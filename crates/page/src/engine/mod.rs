//! Keeps the workers busy: with the run on screen, the learning-rate sweep and the Activations page.

mod covers;
mod crew;
pub mod mnist;
mod player;
mod scribe;
mod student;
mod sweeper;
mod worker;

pub use covers::covers;
pub use scribe::{order, written};
pub use worker::{Outcome, Worker, start_worker};

use crate::state::App;

pub fn connect(app: App) {
    player::connect(app);
    sweeper::connect(app);
    student::connect(app);
}
