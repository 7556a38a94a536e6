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
//! | A network | `forward`, `layer`, `activation`, `loss`, `init` |
//! | One unit | `perceptron`, `linear_programming`, `delta_rule`, `least_squares` |
//! | Finding the gradient | `backpropagation`, `finite_differences`, `perturbation` |
//! | Taking the step | `optimizer`, `schedule`, `lbfgs`, `stopping` |
//! | Generalising | `penalty`, `convolution`, `averaging`, `hamiltonian`, `dropout`, `pretraining` |
//!
//! `examples/` has the perceptron, the delta rule and backpropagation in plain loops. Start there.
//! The other files support the ideas:
//!
//! | Job | Files |
//! | --- | --- |
//! | Describing a run | `architecture`, `recipe`, `examples`, `position` |
//! | What follows from the description | `numbering`, `parts`, `cost`, `check`, `error` |
//! | Running it | `trainer`, `batch`, `sums`, `random` |
//! | Evaluating a network | `network`, `readings` |
//! | Speed | `kernel`, `packing`, `precompiled` |
//!
//! A run gives the same bits on every platform.

#![no_std]

extern crate alloc;

mod activation;
mod architecture;
mod averaging;
mod backpropagation;
mod batch;
mod check;
mod convolution;
mod cost;
mod delta_rule;
mod dropout;
mod error;
mod examples;
mod finite_differences;
mod forward;
mod hamiltonian;
mod init;
mod kernel;
mod layer;
mod lbfgs;
mod least_squares;
mod linear_programming;
mod loss;
mod network;
mod numbering;
mod optimizer;
mod packing;
mod parts;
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
mod sums;
mod trainer;

pub use activation::{About, Activation, ActivationError, Curve, Family, Parameter};
pub use architecture::*;
pub use averaging::Score;
pub use error::Error;
pub use examples::{Examples, Sets};
pub use finite_differences::Difference;
pub use hamiltonian::MOST_SAMPLES;
pub use init::Init;
pub use kernel::Real;
pub use least_squares::{largest_curvature, least_squares};
pub use loss::class;
pub use network::Network;
pub use numbering::{Connection, Numbering};
pub use parts::Part;
pub use perturbation::Attempt;
pub use position::{Phase, Position};
pub use precompiled::precompile;
pub use random::{Purpose, Stream, stream};
pub use readings::Reading;
pub use recipe::*;
pub use stopping::StopReason;
pub use trainer::{Checkpoint, LayerTrace, Progress, Trace, Trainer};
