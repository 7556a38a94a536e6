//! Neural networks and the ways they learn. Knows no link, file or browser.
//!
//! ```
//! use downhill_core::{Activation, Architecture, Examples, Init, Loss, Recipe, Sets, Trainer};
//!
//! let inputs = [0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0];
//! let xor: Sets<f32> = Examples::new(&inputs, 2, &[0.0, 1.0, 1.0, 0.0], 1).into();
//!
//! let architecture = Architecture::dense(2, &[(8, Activation::Tanh), (1, Activation::Sigmoid)]);
//! let recipe = Recipe { loss: Loss::CrossEntropy, rate: 0.5, ..Recipe::default() };
//! let mut trainer = Trainer::new(&architecture, Init::Xavier, None, recipe, &xor)?;
//!
//! trainer.train(&xor, 1000);
//! assert_eq!(trainer.score(&xor.train).accuracy, 1.0);
//! # Ok::<(), downhill_core::Error>(())
//! ```
//!
//! Each idea from the lectures has a file, which opens with its formula:
//!
//! | Idea | Files |
//! | --- | --- |
//! | A network | `forward`, `activation`, `loss`, `init` |
//! | One unit | `perceptron`, `delta_rule`, `least_squares` |
//! | Finding the gradient | `backpropagation`, `finite_differences`, `perturbation` |
//! | Taking the step | `optimizer`, `schedule`, `lbfgs`, `stopping` |
//! | Generalising | `penalty`, `convolution`, `averaging`, `hamiltonian`, `dropout`, `pretraining` |
//!
//! `trainer` runs them, and `kernel` makes them fast. A run gives the same bits on every platform.

#![no_std]

extern crate alloc;

mod activation;
mod architecture;
mod averaging;
mod backpropagation;
mod check;
mod convolution;
mod delta_rule;
mod dropout;
mod examples;
mod finite_differences;
mod forward;
mod hamiltonian;
mod init;
mod kernel;
mod layout;
mod lbfgs;
mod least_squares;
mod loss;
mod network;
mod optimizer;
mod penalty;
mod perceptron;
mod perturbation;
mod position;
mod precompiled;
mod pretraining;
mod random;
mod readings;
mod recipe;
mod schedule;
mod stopping;
mod task;
mod trainer;

pub use activation::{About, Activation, ActivationError, Curve, Family, Parameter};
pub use architecture::*;
pub use averaging::Score;
pub use check::Error;
pub use examples::{Examples, Sets};
pub use finite_differences::Difference;
pub use hamiltonian::MOST_SAMPLES;
pub use kernel::Real;
pub use least_squares::{largest_curvature, least_squares};
pub use loss::class;
pub use network::Network;
pub use perturbation::Attempt;
pub use position::{Phase, Position};
pub use precompiled::precompile;
pub use random::{Purpose, Stream, stream};
pub use readings::Reading;
pub use recipe::*;
pub use stopping::StopReason;
pub use trainer::{Checkpoint, LayerTrace, Progress, Trace, Trainer};
