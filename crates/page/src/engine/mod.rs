//! Keeps the workers busy: with the run on screen, the learning-rate sweep, suggestions, diagnoses, the Activations
//! page and the lessons' thumbnails.

mod diagnosis;
mod player;
mod study;
mod suggestion;
mod sweep;
mod task;
mod thumbnails;

pub use diagnosis::{Diagnosed, diagnosis};
pub use task::trial;
pub use thumbnails::thumbnails;

use crate::state::App;

pub fn connect(app: App) {
    player::connect(app);
    sweep::connect(app);
    study::connect(app);
    suggestion::connect(app);
}
