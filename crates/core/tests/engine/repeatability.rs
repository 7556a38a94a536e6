//! A run has the same bits however it is paused, rewound, watched or traced.

use downhill_core::Activation::*;
use downhill_core::*;

use crate::support::*;

const END: Position = Position::epoch(4);

/// A run of each kind, on more examples than fit in a chunk.
fn runs() -> (Vec<Trainer<f32>>, Sets<f32>) {
    let quadrants = |seed, rows| examples(seed, rows, 3, |x, _| f64::from(x[0] * x[1] > 0.0));
    let sets = Sets { train: quadrants(1, 150), validation: quadrants(2, 70), unlabelled: quadrants(3, 140) };
    let deep = |activation| Architecture::dense(3, &[(3, activation), (2, activation), (1, Sigmoid)]);
    let convolution =
        Convolution { filters: 2, window: 2, activation: Rrelu(0.1, 0.3), pooling: Pooling::Max, pool: 2 };
    let by = |learner| Recipe { learner, ..Recipe::default() };
    let plain = Recipe { batch: Batch::Of(100), loss: Loss::CrossEntropy, ..Recipe::default() };
    let watched = Recipe { schedule: Schedule::Adaptive, early_stopping: true, ..plain.clone() };
    let sampling = Sampling { leaps: 3, warm_up: 2, ..Sampling::default() };
    let pretraining = Some(Pretraining { epochs: 2, batch: 70, ..Pretraining::default() });
    let runs = [
        (deep(Tanh), Recipe { batch: Batch::Of(10), ..plain.clone() }),
        (
            deep(Prelu(0.2)),
            Recipe { optimizer: Optimizer::Adam, dropout: 0.2, members: 3, resample: true, ..watched },
        ),
        (
            Architecture { convolution: Some(convolution), ..deep(Gelu) },
            Recipe { dropout: 0.2, l1: 0.01, ..plain.clone() },
        ),
        (deep(Mish), Recipe { optimizer: Optimizer::Lbfgs, l2: 0.01, members: 2, ..plain.clone() }),
        (deep(Sigmoid), Recipe { pretraining, members: 2, ..plain }),
        (Architecture::dense(3, &[(1, Step)]), by(Learner::Perceptron)),
        (linear_unit(3), Recipe { optimizer: Optimizer::Rprop, batch: Batch::All, ..by(Learner::DeltaRule) }),
        (deep(Elu(1.0)), Recipe { members: 2, ..by(Learner::Perturbation) }),
        (deep(Selu), Recipe { optimizer: Optimizer::Nesterov, ..by(Learner::FiniteDifferences) }),
        (linear_unit(3), Recipe { optimizer: Optimizer::Lbfgs, ..by(Learner::FiniteDifferences) }),
        (deep(Softplus(1.0)), Recipe { sampling, ..by(Learner::Bayesian) }),
    ];
    (runs.map(|(architecture, recipe)| start(&architecture, recipe, &sets)).into(), sets)
}

fn finish(trainer: &mut Trainer<f32>, sets: &Sets<f32>) -> Vec<u64> {
    assert_eq!(trainer.advance(sets, END, &mut { u64::MAX }), Progress::Reached);
    let figures = [trainer.loss(&sets.train), trainer.rate(), trainer.passes(), trainer.updates() as f64];
    let weights = (0..trainer.member_count()).flat_map(|member| trainer.member_weights(member));
    weights.chain(figures).map(f64::to_bits).collect()
}

#[test]
fn pauses_and_evaluations_change_nothing() {
    let (runs, sets) = runs();
    for (index, first) in runs.into_iter().enumerate() {
        let expected = finish(&mut first.clone(), &sets);
        for fuel in [0, 40_000] {
            let (mut trainer, mut pauses) = (first.clone(), 0);
            while trainer.advance(&sets, END, &mut { fuel }) == Progress::OutOfFuel {
                pauses += 1;
                trainer.gradient(&sets.validation);
                trainer.score(&sets.validation);
                trainer.generate(1, 1, 0);
            }
            assert!(pauses >= if fuel == 0 { 11 } else { 1 }, "run {index} paused {pauses} times");
            assert_eq!(finish(&mut trainer, &sets), expected, "run {index}");
        }
    }
}

#[test]
fn a_checkpoint_from_any_moment_leads_to_the_same_end() {
    let (runs, sets) = runs();
    for (index, mut trainer) in runs.into_iter().enumerate() {
        let mut other = trainer.clone();
        let expected = finish(&mut other, &sets);
        let mut checkpoints = vec![trainer.checkpoint()];
        while trainer.advance(&sets, END, &mut 0) == Progress::OutOfFuel {
            checkpoints.push(trainer.checkpoint());
        }
        // Whatever a diverged run left behind must not leak into the next.
        other.set_weights(&vec![f64::NAN; other.weights().len()]).unwrap();
        other.gradient(&sets.train);
        for checkpoint in checkpoints.iter().step_by(1 + checkpoints.len() / 60) {
            other.restore(checkpoint);
            assert_eq!(finish(&mut other, &sets), expected, "run {index} from {:?}", checkpoint.position());
        }
    }
}

#[test]
fn a_trace_shows_the_update_that_training_makes() {
    let (runs, sets) = runs();
    for (index, mut trainer) in runs.into_iter().enumerate() {
        while trainer.position() < Position::epoch(2) {
            let trace = trainer.trace(&sets, 80);
            assert_eq!(trace.before, trainer.weights(), "run {index}");
            next_update(&mut trainer, &sets);
            assert_eq!(trace.after, trainer.weights(), "run {index}");
        }
    }
}

#[test]
fn the_traced_examples_add_up_to_the_update() {
    let (sets, architecture) = (noisy_plane::<f64>(150), Architecture::dense(2, &[(3, Tanh), (1, Linear)]));
    let trainer =
        start(&architecture, Recipe { batch: Batch::Of(140), dropout: 0.3, ..Recipe::default() }, &sets);
    let mut weights = trainer.weights();
    for example in 0..140 {
        let trace = trainer.trace(&sets, example);
        assert_eq!(trace.inputs, sets.train.input(trace.rows[example]));
        assert_eq!(trace.layers[1].delta[0], trace.targets[0] - trace.layers[1].output[0]);
        let layers = [&trace.inputs, &trace.layers[0].output].into_iter().zip(&trace.layers);
        let terms = layers.flat_map(|(x, layer)| {
            layer.delta.iter().flat_map(move |delta| [1.0].iter().chain(x).map(move |x| delta * x))
        });
        weights.iter_mut().zip(terms).for_each(|(w, term)| *w += trace.rate * term / 140.0);
    }
    assert_close("weights", &weights, &trainer.trace(&sets, 0).after, 1e-14);
}

/// Links depend on these numbers, so they must never change.
#[test]
fn random_streams_are_pinned() {
    let mut random = stream(7, Purpose::Data, 3);
    let mut order = [0, 1, 2, 3, 4, 5];
    let draws = (random.uniform(), random.normal(), random.below(1000), random.chance(0.5));
    random.shuffle(&mut order);
    assert_eq!((draws, order), ((0.21605590010144404, 1.9404076118301237, 50, true), [2, 5, 4, 3, 0, 1]));
    let weights =
        [Init::Uniform(1.0), Init::Xavier, Init::He].map(|init| init.weights(&linear_unit(1), 7, 0)[1]);
    assert_eq!(weights, [0.658382501618042, 0.3386950240622837, 0.49360357878844185]);
}

#[test]
fn random_draws_have_their_distributions() {
    let mut random = random(1);
    let normals: Vec<f64> = (0..100_000).map(|_| random.normal()).collect();
    let moments = [1, 2, 4].map(|power| mean(normals.iter().map(|x| x.powi(power))));
    assert_close("moments", &moments, &[0.0, 1.0, 3.0], 0.015);

    // Across neighbouring streams, as in training, every order of three things is as likely as any other.
    let mut counts = std::collections::BTreeMap::new();
    for index in 0..60_000 {
        let mut order = [0, 1, 2];
        stream(1, Purpose::Shuffle, index).shuffle(&mut order);
        *counts.entry(order).or_insert(0.0) += 1e-4;
    }
    assert_close("shares", &Vec::from_iter(counts.into_values()), &[1.0; 6], 0.015);
}
