//! Keeps two workers busy: one with the run on screen, the other with the learning-rate sweep.

mod player;
mod sweeper;
mod worker;

use crate::state::App;

pub fn connect(app: App) {
    player::connect(app);
    sweeper::connect(app);
}
