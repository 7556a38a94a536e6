//! What cannot be trained is refused, with its cause.

use downhill_core::Activation::*;
use downhill_core::*;

use crate::support::*;

fn refusal(architecture: &Architecture, given: Option<&[f64]>, recipe: Recipe) -> String {
    let made = Trainer::<f32>::new(architecture, Init::Xavier, given, recipe, &noisy_plane(5));
    made.err().expect("it was accepted").to_string()
}

#[test]
fn impossible_networks() {
    let dense = |layers: &[_]| Architecture::dense(2, layers);
    let convolution =
        Some(Convolution { filters: 1, window: 3, activation: Relu, pooling: Pooling::None, pool: 1 });
    for (architecture, message) in [
        (dense(&[]), "a network needs an output layer"),
        (dense(&[(0, Tanh), (1, Linear)]), "a layer needs at least one unit"),
        (dense(&[(2, Softmax), (1, Linear)]), "softmax is only for the output layer"),
        (dense(&[(1, Custom)]), "the custom activation has no formula"),
        (dense(&[(usize::MAX, Tanh), (usize::MAX, Tanh), (1, Linear)]), "the network is too large"),
        (dense(&[(2, Linear)]), "the network has 2 outputs, not 1"),
        (linear_unit(3), "the network has 3 inputs, not 2"),
        (
            Architecture { convolution, ..linear_unit(2) },
            "the convolution's window must fit inside the inputs",
        ),
    ] {
        assert_eq!(refusal(&architecture, None, Recipe::default()), message);
    }
    assert_eq!(refusal(&linear_unit(2), Some(&[0.0]), Recipe::default()), "the network has 3 weights, not 1");
}

#[test]
fn impossible_recipes() {
    let architecture = Architecture::dense(2, &[(2, Tanh), (1, Linear)]);
    type Change = fn(&mut Recipe);
    let changes: [(Change, &str); 8] = [
        (|r| r.loss = Loss::CrossEntropy, "cross-entropy needs sigmoid or softmax outputs"),
        (|r| r.learner = Learner::Perceptron, "the perceptron rule needs step outputs"),
        (|r| r.learner = Learner::DeltaRule, "the delta rule needs linear outputs and no hidden layer"),
        (|r| r.early_stopping = true, "early stopping needs validation examples"),
        (
            |r| r.pretraining = Some(Default::default()),
            "pre-training needs sigmoid hidden layers and no convolution",
        ),
        (|r| r.rate = f64::NAN, "the learning rate must be a finite number, 0 or more"),
        (|r| r.batch = Batch::Of(0), "the batch size must be at least 1"),
        (|r| r.dropout = 1.0, "dropout must be at least 0 and below 1"),
    ];
    for (change, message) in changes {
        let mut recipe = Recipe::default();
        change(&mut recipe);
        assert_eq!(refusal(&architecture, None, recipe), message);
    }
}

#[test]
fn a_refused_change_leaves_the_run_alone() {
    let mut trainer = start(&linear_unit(2), Recipe::default(), &noisy_plane::<f32>(5));
    let weights = trainer.weights();
    let error = trainer.set_recipe(Recipe { members: 2, rate: 9.0, ..Recipe::default() }).unwrap_err();
    assert_eq!(error.to_string(), "the number of members cannot change during a run");
    assert!(trainer.set_weights(&[1.0]).is_err());
    assert_eq!((trainer.recipe(), trainer.weights()), (&Recipe::default(), weights));
}
