//! Where a PyTorch script cannot do what Downhill does.

use downhill_core::{Activation, Optimizer, Position};

use crate::settings::{Method, Settings};

/// The settings in force from the start, and from each change up to `end`.
pub(super) fn stages(settings: &Settings, end: Position) -> Vec<(Position, Settings)> {
    let changes = settings.changes.iter().map(|change| change.at).filter(|&at| at <= end);
    let mut starts: Vec<Position> = [Position::epoch(0)].into_iter().chain(changes).collect();
    starts.dedup();
    starts.into_iter().map(|at| (at, settings.in_force(at).effective())).collect()
}

/// Each way in which the script would depart from the run up to `end`, and what it does instead.
pub fn caveats(settings: &Settings, end: Position) -> Vec<&'static str> {
    let (s, stages) = (settings.effective(), stages(settings, end));
    let ever = |holds: fn(&Settings) -> bool| stages.iter().any(|(_, stage)| holds(stage));
    let uses = |is: fn(Activation) -> bool| s.architecture().layer_shapes().any(|layer| is(layer.activation));
    let learner = match s.learner {
        Method::Backpropagation | Method::DeltaRule | Method::Perceptron => "",
        Method::LinearProgramming => {
            "PyTorch has no linear programming. The script uses the perceptron rule."
        }
        Method::Perturbation => "PyTorch has no random perturbation. The script uses gradient descent.",
        Method::Bayesian => {
            "PyTorch has no Hamiltonian Monte Carlo. The script trains one network by gradient descent."
        }
        Method::FiniteDifferences => "PyTorch has no finite differences. The script uses the exact gradient.",
    };
    let caveats = [
        (!learner.is_empty(), learner),
        (
            ever(|s| s.optimizer == Optimizer::Lbfgs),
            "PyTorch's L-BFGS has its own line search, so its steps differ.",
        ),
        (ever(|s| s.dropout > 0.0), "PyTorch drops other units, so its losses differ by chance."),
        (
            uses(|a| matches!(a, Activation::Rrelu(..))),
            "PyTorch draws other slopes for RReLU, so its losses differ by chance.",
        ),
        (
            s.members > 1,
            "The script trains only the first of the averaged networks, on the whole training set.",
        ),
        (
            s.pretrain > 0,
            "PyTorch has no contrastive divergence. The script starts from the pre-trained weights.",
        ),
    ];
    caveats.into_iter().filter(|(applies, _)| *applies).map(|(_, caveat)| caveat).collect()
}
