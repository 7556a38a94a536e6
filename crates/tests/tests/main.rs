//! Tests that start from a link, and so span the crates.

mod advice;
mod charts;
mod controls;
mod coursework;
mod drawing;
mod exchange;
mod figures;
mod formulas;
mod generated;
mod layout;
mod lectures;
mod lessons;
mod links;
mod playback;
mod released;
mod runs;
mod sessions;
mod stepping;
mod support;
mod tables;
mod views;
mod working;
mod workspace;
