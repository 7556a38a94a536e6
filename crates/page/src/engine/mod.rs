//! Keeps the workers busy: with the run on screen, the learning-rate sweep, the Activations page and the lessons'
//! thumbnails.

mod player;
mod study;
mod sweep;
mod thumbnails;

pub use thumbnails::thumbnails;

use crate::state::App;

pub fn connect(app: App) {
    player::connect(app);
    sweep::connect(app);
    study::connect(app);
}
