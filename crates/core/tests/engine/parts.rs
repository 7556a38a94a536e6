//! Which parts of a recipe each learner uses, what a change of recipe keeps, and what an epoch costs.

use downhill_core::Learner::*;
use downhill_core::*;

use crate::support::*;

const LEARNERS: [Learner; 7] =
    [Backpropagation, Perceptron, DeltaRule, Perturbation, FiniteDifferences, Bayesian, LinearProgramming];

/// Links depend on these answers. They are the conditions of the released settings, stated part by part.
#[test]
fn each_part_applies_where_links_say() {
    use Optimizer::*;
    for learner in LEARNERS {
        for optimizer in [Sgd, Momentum, Nesterov, AdaGrad, RmsProp, Adam, Rprop, Lbfgs] {
            let descends = [Backpropagation, DeltaRule, FiniteDifferences].contains(&learner);
            let stepped = descends && optimizer != Lbfgs;
            let rated = stepped || learner == Perceptron;
            let batched = stepped && learner != FiniteDifferences;
            let iterates = learner != LinearProgramming;
            for (part, expected) in [
                (Part::HiddenLayers, ![Perceptron, DeltaRule, LinearProgramming].contains(&learner)),
                (Part::Rate, rated),
                (Part::Nudge, learner == Perturbation),
                (Part::Epsilon, learner == FiniteDifferences),
                (Part::Batch, batched),
                (Part::Shuffle, batched || learner == Perceptron),
                (Part::Optimizer, descends),
                (Part::Momentum, descends && [Momentum, Nesterov].contains(&optimizer)),
                (Part::Schedule, rated && !(descends && optimizer == Rprop)),
                (Part::Penalties, descends),
                (Part::Dropout, batched && learner == Backpropagation),
                (Part::Sampling, learner == Bayesian),
                (Part::Stop, iterates),
                (Part::EarlyStopping, iterates && learner != Bayesian),
                (Part::Members, iterates && learner != Bayesian),
                (Part::Pretraining, learner == Backpropagation),
            ] {
                assert_eq!(learner.uses(part, optimizer), expected, "{learner:?}, {optimizer:?}, {part:?}");
            }
        }
    }
}

fn pretrained(learner: Learner) -> Recipe {
    Recipe {
        learner,
        pretraining: Some(Pretraining { epochs: 2, ..Pretraining::default() }),
        ..Recipe::default()
    }
}

fn sigmoids() -> Architecture {
    Architecture::dense(2, &[(3, Activation::Sigmoid), (1, Activation::Sigmoid)])
}

#[test]
fn an_unused_part_changes_no_weight() {
    let sets = truth_table::<f32>(XOR);
    let trained = |recipe| {
        let mut trainer = start(&sigmoids(), recipe, &sets);
        trainer.train(&sets, 20);
        trainer.weights()
    };
    let unused = Recipe {
        l2: 10.0,
        l1: 10.0,
        rate: 5.0,
        dropout: 0.5,
        optimizer: Optimizer::Adam,
        ..Recipe::default()
    };
    for learner in [Perturbation, Bayesian] {
        assert_eq!(
            trained(Recipe { learner, ..unused.clone() }),
            trained(Recipe { learner, ..Recipe::default() })
        );
    }
    for learner in [Perturbation, FiniteDifferences, Bayesian] {
        assert_eq!(trained(pretrained(learner)), trained(Recipe { learner, ..Recipe::default() }));
    }
}

#[test]
fn a_change_of_learner_neither_adds_nor_removes_pretraining() {
    let sets = truth_table::<f32>(XOR);
    for (first, second, epochs) in [(Backpropagation, Perturbation, 2), (Perturbation, Backpropagation, 0)] {
        let mut trainer = start(&sigmoids(), pretrained(first), &sets);
        next_update(&mut trainer, &sets);
        trainer.set_recipe(pretrained(second)).unwrap();
        trainer.set_recipe(trainer.recipe().clone()).unwrap();
        assert_eq!((trainer.train(&sets, 3), trainer.pretraining_epochs()), (Progress::Reached, epochs));
    }
    let mut plain = start(&sigmoids(), Recipe::default(), &sets);
    assert!(plain.set_recipe(pretrained(Backpropagation)).is_err());
    assert!(start(&sigmoids(), pretrained(Backpropagation), &sets).set_recipe(Recipe::default()).is_err());
}

#[test]
fn momentum_carries_over_a_change_of_learner() {
    let sets = noisy_plane::<f64>(10);
    let recipe = Recipe { optimizer: Optimizer::Momentum, ..full_batch(0.1) };
    let [mut changed, mut steady] = [(); 2].map(|()| start(&linear_unit(2), recipe.clone(), &sets));
    for learner in [Backpropagation, DeltaRule, FiniteDifferences] {
        changed.set_recipe(Recipe { learner, ..recipe.clone() }).unwrap();
        changed.train(&sets, 3);
    }
    steady.train(&sets, 9);
    assert_close("weights", &changed.weights(), &steady.weights(), 1e-9);
}

#[test]
fn costs_match_counts_by_hand() {
    // Eight units of 2 inputs, and one unit (counted as four) of 8, each with 16 for its activation.
    let architecture = Architecture::dense(2, &[(8, Activation::Tanh), (1, Activation::Sigmoid)]);
    assert_eq!(architecture.cost(), 8 * 18 + 4 * 24);
    let passes = LEARNERS.map(|learner| Recipe { learner, ..Recipe::default() }.passes_per_epoch(33));
    assert_eq!(passes, [3, 3, 3, 1, 66, 90, 0]);
}
