//! Each learner against something known without it.

use downhill_core::Activation::*;
use downhill_core::*;

use crate::support::*;

fn perceptron() -> (Architecture, Recipe) {
    let recipe = Recipe { learner: Learner::Perceptron, rate: 0.5, shuffle: false, ..Recipe::default() };
    (Architecture::dense(2, &[(1, Step)]), recipe)
}

#[test]
fn the_perceptron_moves_only_after_a_mistake() {
    let ((architecture, recipe), sets) = (perceptron(), truth_table::<f32>([0.0, 1.0, 1.0, 1.0]));
    let mut trainer = start_at(&architecture, &[0.0; 3], recipe, &sets);
    for expected in [[0.0, 0.0, 0.0], [0.5, 0.0, 0.5], [0.5, 0.0, 0.5], [0.5, 0.0, 0.5], [0.0, 0.0, 0.5]] {
        next_update(&mut trainer, &sets);
        assert_eq!(trainer.weights(), expected);
    }
}

#[test]
fn the_perceptron_stops_only_on_separable_data() {
    let (architecture, recipe) = perceptron();
    for seed in 0..10 {
        let sets = Sets::from(examples::<f64>(seed, 40, 2, |x, _| f64::from(x[0] + 2.0 * x[1] > 0.3)));
        let mut trainer = start(&architecture, recipe.clone(), &sets);
        assert_eq!(trainer.train(&sets, 10_000), Progress::Stopped(StopReason::Separated));
        assert_eq!(trainer.loss(&sets.train), 0.0);
    }
    let xor = truth_table::<f64>(XOR);
    assert_eq!(start(&architecture, recipe, &xor).train(&xor, 1000), Progress::Reached);
}

#[test]
fn threshold_units_stop_gradients_but_not_perturbation() {
    let (architecture, sets) = (Architecture::dense(2, &[(8, Step), (1, Step)]), truth_table::<f32>(XOR));
    let hidden_weights_move = |learner| {
        let mut trainer = start(&architecture, Recipe { learner, ..Recipe::default() }, &sets);
        let before = trainer.weights();
        trainer.train(&sets, 100);
        trainer.weights()[..24] != before[..24]
    };
    assert!(!hidden_weights_move(Learner::Backpropagation) && !hidden_weights_move(Learner::Perceptron));

    for seed in 0..5 {
        let recipe = Recipe {
            learner: Learner::Perturbation,
            nudge: 2.0,
            stop: Stop::Loss(0.0),
            seed,
            ..Recipe::default()
        };
        let mut trainer = start(&architecture, recipe, &sets);
        assert_eq!(trainer.train(&sets, 10_000), Progress::Stopped(StopReason::LossReached));
        assert_eq!(trainer.predict(&sets.train), XOR);
    }
}

#[test]
fn perturbation_keeps_a_nudge_unless_the_error_rose() {
    let (sets, architecture) = (noisy_plane::<f64>(10), Architecture { bias: Bias::Fixed, ..linear_unit(2) });
    let mut trainer =
        start(&architecture, Recipe { learner: Learner::Perturbation, ..Recipe::default() }, &sets);
    for _ in 0..50 {
        let (mut nudged, attempt) = (trainer.network(), trainer.trace(&sets, 0).attempt.unwrap());
        assert_ne!(attempt.index, 0, "the bias is fixed");
        nudged.set_weight(attempt.index, trainer.weights()[attempt.index] + attempt.nudge);
        assert_eq!((attempt.before, attempt.after), (trainer.loss(&sets.train), nudged.loss(&sets.train)));
        assert_eq!(attempt.kept, attempt.after <= attempt.before);
        trainer.train(&sets, 1);
        assert_eq!(trainer.loss(&sets.train), attempt.before.min(attempt.after));
    }
}

#[test]
fn least_squares_gives_known_fits() {
    // The line nearest (1, 6), (2, 5), (3, 7) and (4, 10) is 3.5 + 1.4x, and through the origin 77/30 x.
    let line = Examples::new(&[1.0, 2.0, 3.0, 4.0], 1, &[6.0, -6.0, 5.0, -5.0, 7.0, -7.0, 10.0, -10.0], 2);
    assert_close("with a bias", &least_squares(&line, true), &[3.5, 1.4, -3.5, -1.4], 1e-14);
    assert_close("without", &least_squares(&line, false), &[77.0 / 30.0, -77.0 / 30.0], 1e-14);

    let collinear = [1.0, 2.0, 3.0, 4.0].map(|x| [0.0, x, 0.1 * x + 0.7, 3.0]);
    let collinear = Examples::new(collinear.as_flattened(), 4, &[6.0, 5.0, 7.0, 10.0], 1);
    assert_close("collinear", &least_squares(&collinear, true), &[3.5, 0.0, 1.4, 0.0, 0.0], 1e-14);
}

#[test]
fn descent_and_lbfgs_reach_the_least_squares_fit() {
    let sets = noisy_plane::<f64>(90);
    let lbfgs = Recipe { optimizer: Optimizer::Lbfgs, ..Recipe::default() };
    for (recipe, epochs) in [
        (Recipe { learner: Learner::DeltaRule, ..full_batch(0.5) }, 300),
        (Recipe { learner: Learner::FiniteDifferences, ..full_batch(0.5) }, 300),
        (Recipe { learner: Learner::FiniteDifferences, ..lbfgs.clone() }, 15),
        (lbfgs, 15),
    ] {
        let mut trainer = start(&linear_unit(2), recipe, &sets);
        trainer.train(&sets, epochs);
        assert_close("weights", &trainer.weights(), &least_squares(&sets.train, true), 1e-7);
    }
}

#[test]
fn lbfgs_steps_meet_the_strong_wolfe_conditions() {
    let sets = Sets::from(examples::<f64>(3, 40, 2, |x, _| (3.0 * x[0] * x[1]).sin()));
    let architecture = Architecture::dense(2, &[(6, Tanh), (1, Linear)]);
    let mut trainer =
        start(&architecture, Recipe { optimizer: Optimizer::Lbfgs, ..Recipe::default() }, &sets);
    let first = trainer.loss(&sets.train);
    for _ in 0..200 {
        let before = trainer.network();
        trainer.train(&sets, 1);
        let step = Vec::from_iter(trainer.weights().iter().zip(before.weights()).map(|(new, old)| new - old));
        let slope = |gradient: Vec<f64>| gradient.iter().zip(&step).map(|(g, s)| g * s).sum::<f64>();
        let (old, new) = (slope(before.gradient(&sets.train)), slope(trainer.gradient(&sets.train)));
        assert!(trainer.loss(&sets.train) <= before.loss(&sets.train) + 1e-4 * old);
        assert!(new.abs() <= -0.9 * old);
    }
    assert!(trainer.loss(&sets.train) < first / 100.0);
}

#[test]
fn lbfgs_with_weight_decay_is_ridge_regression() {
    // Without a bias, w = Σ xt / (Σ x² + l2) = 77 / (30 + 5).
    let sets = Sets::from(Examples::<f64>::new(&[1.0, 2.0, 3.0, 4.0], 1, &[6.0, 5.0, 7.0, 10.0], 1));
    let recipe = Recipe { optimizer: Optimizer::Lbfgs, reduce: Reduce::Sum, l2: 5.0, ..Recipe::default() };
    let mut trainer = start(&Architecture { bias: Bias::None, ..linear_unit(1) }, recipe, &sets);
    trainer.train(&sets, 50);
    assert_close("w", &trainer.weights(), &[2.2], 1e-9);
}

#[test]
fn descent_diverges_just_past_two_over_the_largest_curvature() {
    // XᵀX is [[4, 10], [10, 30]].
    let sets = Sets::from(Examples::new(&[1.0, 2.0, 3.0, 4.0], 1, &[6.0, 5.0, 7.0, 10.0], 1));
    for (reduce, scale) in [(Reduce::Sum, 1.0), (Reduce::Mean, 0.25)] {
        let curvature = largest_curvature(&sets.train, true, reduce);
        assert_close("λ", &[curvature], &[scale * (17.0 + 269_f64.sqrt())], 1e-12);
        for (share, outcome) in [(0.99, Progress::Reached), (1.01, Progress::Stopped(StopReason::Diverged))] {
            let recipe = Recipe { reduce, ..full_batch(share * 2.0 / curvature) };
            assert_eq!(start(&linear_unit(1), recipe, &sets).train(&sets, 5000), outcome);
        }
    }
    assert_eq!(largest_curvature(&Examples::unlabelled(&[0.0; 4], 2), false, Reduce::Sum), 0.0);
}

#[test]
fn finite_differences_follow_backpropagation() {
    let (sets, architecture) =
        (noisy_plane::<f64>(12), Architecture::dense(2, &[(3, Prelu(0.2)), (1, Linear)]));
    let recipe = Recipe { optimizer: Optimizer::Momentum, l2: 0.1, epsilon: 1e-6, ..full_batch(0.05) };
    let [measured, exact] = [Learner::FiniteDifferences, Learner::Backpropagation].map(|learner| {
        let mut trainer = start(&architecture, Recipe { learner, ..recipe.clone() }, &sets);
        trainer.train(&sets, 10);
        trainer
    });
    assert_close("weights", &measured.weights(), &exact.weights(), 1e-7);
    let differences = measured.trace(&sets, 0).differences;
    let slopes = Vec::from_iter(differences.iter().map(|difference| difference.slope(1e-6)));
    assert_close("slopes", &slopes, &measured.gradient(&sets.train), 1e-7);
}

#[test]
fn costs_are_counted_in_passes() {
    let sets = noisy_plane::<f32>(25);
    for (learner, members, updates, passes) in [
        (Learner::Backpropagation, 1, 12, 8.0),
        (Learner::DeltaRule, 3, 12, 24.0),
        (Learner::Perturbation, 1, 4, 1.0 + 4.0),
        (Learner::FiniteDifferences, 1, 4, 4.0 * 2.0 * 3.0),
        (Learner::Bayesian, 1, 4, 2.0 + 4.0 * 2.0 * f64::from(Sampling::default().leaps)),
    ] {
        let mut trainer = start(&linear_unit(2), Recipe { learner, members, ..Recipe::default() }, &sets);
        trainer.train(&sets, 4);
        assert_eq!((trainer.updates(), trainer.passes()), (updates, passes), "{learner:?}");
    }
}

#[test]
fn starting_weights_have_their_stated_spread() {
    let architecture = Architecture::dense(200, &[(100, Relu)]);
    for (init, variance) in [(Init::Uniform(0.3), 0.03), (Init::Xavier, 2.0 / 300.0), (Init::He, 2.0 / 200.0)]
    {
        let weights = init.weights(&architecture, 1, 0);
        assert_close("variance", &[mean(weights.iter().map(|w| w * w)) / variance], &[1.0], 0.02);
        assert_eq!(weights.iter().step_by(201).all(|&bias| bias == 0.0), !matches!(init, Init::Uniform(_)));
    }
}
