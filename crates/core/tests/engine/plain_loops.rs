//! The engine against the programs in `examples/`, which use nothing from it.

use downhill_core::Activation::*;
use downhill_core::*;

use crate::support::*;

#[path = "../../examples/backpropagation.rs"]
#[expect(dead_code, reason = "its main is not called")]
mod backpropagation;
#[path = "../../examples/delta_rule.rs"]
#[expect(dead_code, reason = "its main is not called")]
mod delta_rule;
#[path = "../../examples/perceptron.rs"]
#[expect(dead_code, reason = "its main is not called")]
mod perceptron;

/// The engine supplies x₀ = 1 itself.
fn sets<const N: usize>(examples: &[([f64; N], f64)]) -> Sets<f64> {
    let inputs = Vec::from_iter(examples.iter().flat_map(|(x, _)| x[1..].to_vec()));
    Examples::new(&inputs, N - 1, &Vec::from_iter(examples.iter().map(|&(_, t)| t)), 1).into()
}

fn as_in_the_lecture(learner: Learner, batch: Batch, rate: f64) -> Recipe {
    Recipe { learner, batch, rate, reduce: Reduce::Sum, shuffle: false, ..Recipe::default() }
}

#[test]
fn the_perceptron_matches_its_example() {
    use perceptron::*;
    let (sets, recipe) = (sets(&EXAMPLES), as_in_the_lecture(Learner::Perceptron, Batch::Of(1), ETA));
    let mut trainer = start_at(&Architecture::dense(2, &[(1, Step)]), &START, recipe, &sets);
    assert_eq!(trainer.train(&sets, 1000), Progress::Stopped(StopReason::Separated));
    let (weights, epochs) = train();
    assert_eq!((trainer.weights(), trainer.position().epoch), (weights.to_vec(), epochs));
    assert_eq!(trainer.predict(&sets.train), [0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn the_delta_rule_matches_its_example() {
    use delta_rule::*;
    let (sets, recipe) = (sets(&EXAMPLES), as_in_the_lecture(Learner::DeltaRule, Batch::All, ETA));
    for epochs in [1, 10, 1000] {
        let mut trainer = start_at(&linear_unit(1), &START, recipe.clone(), &sets);
        trainer.train(&sets, epochs);
        assert_close("weights", &trainer.weights(), &train(epochs), 1e-13);
    }
    assert_close("the least-squares line", &train(1000), &[3.5, 1.4], 1e-4);
}

#[test]
fn backpropagation_matches_its_example() {
    use backpropagation::*;
    let (sets, recipe) = (sets(&EXAMPLES), as_in_the_lecture(Learner::Backpropagation, Batch::Of(1), ETA));
    let architecture = Architecture::dense(2, &[(2, Sigmoid), (1, Sigmoid)]);
    for (epochs, tolerance) in [(1, 1e-15), (100, 1e-13), (20_000, 1e-8)] {
        let mut trainer = start_at(&architecture, START.as_flattened(), recipe.clone(), &sets);
        trainer.train(&sets, epochs);
        assert_close("weights", &trainer.weights(), train(epochs).as_flattened(), tolerance);
    }
    let weights = train(20_000);
    assert_close("outputs", &EXAMPLES.map(|(x, _)| forward(&weights, x).1[2]), &XOR, 0.05);
}
