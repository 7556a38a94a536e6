//! Keeps the workers busy: with the run on screen, the rate's sweep and lookahead, suggestions, diagnoses, the Activations
//! page and the lessons' thumbnails.

mod diagnosis;
mod lookahead;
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
    player::connect(app, lookahead::connect(app));
    sweep::connect(app);
    study::connect(app);
    suggestion::connect(app);
}
