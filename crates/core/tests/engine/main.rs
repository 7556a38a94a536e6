//! The engine's tests, as one program so that they build quickly.

mod activations;
mod generalising;
mod gradients;
mod learners;
mod linear_programming;
mod numbering;
mod parts;
mod plain_loops;
mod pytorch;
mod refusals;
mod repeatability;
mod sampling;
mod schedules;
mod support;
mod worked_examples;
