//! Where a PyTorch script cannot do what Downhill does.

use downhill_core::{Activation, Learner, Optimizer, Position};
use downhill_run::Config;

/// The configuration in force from the start, and from each change up to `end`.
pub(super) fn stages(config: &Config, end: Position) -> Vec<(Position, Config)> {
    let changes = config.changes.iter().map(|change| change.at).filter(|&at| at <= end);
    let mut starts: Vec<Position> = [Position::epoch(0)].into_iter().chain(changes).collect();
    starts.dedup();
    starts.into_iter().map(|at| (at, config.in_force(at).effective())).collect()
}

/// Each way in which the script would depart from the run up to `end`, and what it does instead.
pub fn caveats(config: &Config, end: Position) -> Vec<&'static str> {
    let (effective, stages) = (config.effective(), stages(config, end));
    let ever = |holds: fn(&Config) -> bool| stages.iter().any(|(_, stage)| holds(stage));
    let uses = |is: fn(Activation) -> bool| {
        effective.architecture().layer_shapes().any(|layer| is(layer.activation))
    };
    let learner = match effective.learner {
        Learner::Backpropagation | Learner::DeltaRule | Learner::Perceptron => "",
        Learner::LinearProgramming => {
            "PyTorch has no linear programming. The script uses the perceptron rule."
        }
        Learner::Perturbation => "PyTorch has no random perturbation. The script uses gradient descent.",
        Learner::Bayesian => {
            "PyTorch has no Hamiltonian Monte Carlo. The script trains one network by gradient descent."
        }
        Learner::FiniteDifferences => {
            "PyTorch has no finite differences. The script uses the exact gradient."
        }
    };
    let caveats = [
        (!learner.is_empty(), learner),
        (
            ever(|stage| stage.optimizer == Optimizer::Lbfgs),
            "PyTorch's L-BFGS has its own line search, so its steps differ.",
        ),
        (ever(|stage| stage.dropout > 0.0), "PyTorch drops other units, so its losses differ by chance."),
        (
            uses(|a| matches!(a, Activation::Rrelu(..))),
            "PyTorch draws other slopes for RReLU, so its losses differ by chance.",
        ),
        (
            effective.members > 1,
            "The script trains only the first of the averaged networks, on the whole training set.",
        ),
        (
            effective.pretrain > 0,
            "PyTorch has no contrastive divergence. The script starts from the pre-trained weights.",
        ),
    ];
    caveats.into_iter().filter(|(applies, _)| *applies).map(|(_, caveat)| caveat).collect()
}
