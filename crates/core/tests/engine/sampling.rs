//! The two methods that sample, against distributions small enough to know exactly.

use downhill_core::Activation::*;
use downhill_core::*;

use crate::support::*;

fn bayesian(sampling: Sampling) -> Recipe {
    Recipe { learner: Learner::Bayesian, sampling, ..Recipe::default() }
}

#[test]
fn hamiltonian_samples_match_the_posterior_of_linear_regression() {
    let (xs, ts) = ([0.5, 1.0, 1.5, 2.0, 3.0], [1.2, 1.4, 2.3, 2.4, 3.9]);
    let (prior, scatter) = (0.5, 0.4);
    // The posterior's precision is XᵀX / scatter² + I / prior², and its mean is covariance · Xᵀt / scatter².
    let sum = |term: fn(f64, f64) -> f64| {
        xs.iter().zip(ts).map(|(&x, t)| term(x, t)).sum::<f64>() / (scatter * scatter)
    };
    let [a, b, c] =
        [sum(|_, _| 1.0) + 1.0 / (prior * prior), sum(|x, _| x), sum(|x, _| x * x) + 1.0 / (prior * prior)];
    let covariance = [[c, -b], [-b, a]].map(|row| row.map(|entry| entry / (a * c - b * b)));
    let centre = covariance.map(|row| row[0] * sum(|_, t| t) + row[1] * sum(|x, t| x * t));

    let sets = Sets::from(Examples::<f32>::new(&xs, 1, &ts, 1));
    let mut trainer =
        start(&linear_unit(1), bayesian(Sampling { prior, scatter, leaps: 10, warm_up: 100 }), &sets);
    trainer.train(&sets, 100);
    let offset = |_| {
        trainer.train(&sets, 1);
        [0, 1].map(|i| trainer.weights()[i] - centre[i])
    };
    let offsets: Vec<_> = (0..20_000).map(offset).collect();
    for i in 0..2 {
        assert!(mean(offsets.iter().map(|offset| offset[i])).abs() < 0.03 * covariance[i][i].sqrt());
        for j in 0..2 {
            let ratio = mean(offsets.iter().map(|offset| offset[i] * offset[j])) / covariance[i][j];
            assert_close("covariance", &[ratio], &[1.0], 0.025);
        }
    }
    assert!((30..=60).contains(&trainer.member_count()));
}

#[test]
fn default_sampling_fits_a_curve_with_a_band_that_widens() {
    let sets = Sets::from(examples::<f32>(1, 20, 1, |x, random| (3.0 * x[0]).sin() + 0.1 * random.normal()));
    let architecture = Architecture::dense(1, &[(8, Tanh), (1, Linear)]);
    for seed in 0..5 {
        let mut trainer = start(&architecture, Recipe { seed, ..bayesian(Sampling::default()) }, &sets);
        trainer.train(&sets, 400);
        assert!((0.5..0.99).contains(&trainer.acceptance().unwrap()), "{:?}", trainer.acceptance());
        assert!(trainer.loss(&sets.train) < 0.01);
        let spread = |x| {
            let at = Examples::unlabelled(&[x], 1);
            let fits = (0..trainer.member_count()).map(|sample| trainer.member_predict(sample, &at)[0]);
            mean(fits.map(|fit| (fit - trainer.predict(&at)[0]).powi(2))).sqrt()
        };
        let at_the_data = mean((0..20).map(|row| spread(sets.train.input(row)[0].into())));
        assert!(at_the_data < 0.1 && spread(3.0) > 4.0 * at_the_data, "{at_the_data}, {}", spread(3.0));
    }
}

const PATTERNS: [[f64; 6]; 3] =
    [[1.0, 1.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 1.0, 1.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 1.0, 1.0]];

fn machines(hidden: &[usize], epochs: u32) -> (Trainer<f64>, Sets<f64>) {
    let unlabelled = Examples::unlabelled(&PATTERNS.as_flattened().repeat(10), 6);
    let sets = Sets { unlabelled, ..Examples::new(&PATTERNS[0], 6, &[1.0], 1).into() };
    let layers = Vec::from_iter(hidden.iter().chain(&[1]).map(|&units| (units, Sigmoid)));
    let pretraining = Some(Pretraining { epochs, batch: 10, ..Pretraining::default() });
    (start(&Architecture::dense(6, &layers), Recipe { pretraining, ..Recipe::default() }, &sets), sets)
}

fn pretrain(trainer: &mut Trainer<f64>, sets: &Sets<f64>, epoch: u32) {
    trainer.advance(sets, Position { phase: Phase::Pretraining, epoch, update: 0 }, &mut { u64::MAX });
}

/// The mean log likelihood of the patterns, with p(v) ∝ e^(b · v) Π_j (1 + e^net_j) summed over all 64 states.
fn likelihood(trainer: &Trainer<f64>, hidden: usize) -> f64 {
    let (weights, b) = (trainer.weights(), trainer.visible_biases(0).unwrap());
    let dot = |w: &[f64], v: &[f64]| w.iter().zip(v).map(|(w, v)| w * v).sum::<f64>();
    let weight_of = |v: [f64; 6]| {
        let units = weights.chunks(7).take(hidden).map(|unit| 1.0 + (unit[0] + dot(&unit[1..], &v)).exp());
        dot(&b, &v).exp() * units.product::<f64>()
    };
    let total: f64 =
        (0..64).map(|state| weight_of(std::array::from_fn(|bit| f64::from(state >> bit & 1)))).sum();
    mean(PATTERNS.map(|pattern| (weight_of(pattern) / total).ln()))
}

#[test]
fn contrastive_divergence_raises_the_exact_likelihood() {
    let (mut trainer, sets) = machines(&[5], 300);
    let (mut previous, first_error) = (likelihood(&trainer, 5), trainer.reconstruction_error(&sets).unwrap());
    for epoch in [10, 50, 300] {
        pretrain(&mut trainer, &sets, epoch);
        assert!(likelihood(&trainer, 5) > previous);
        previous = likelihood(&trainer, 5);
    }
    // Independent pixels could reach only −3.82, and no model can beat ln ⅓ = −1.10.
    assert!(previous > -1.5, "{previous}");
    assert!(trainer.reconstruction_error(&sets).unwrap() < first_error / 100.0);
}

#[test]
fn a_stack_is_trained_layer_by_layer_and_dreams_its_data() {
    let (mut trainer, sets) = machines(&[5, 7], 300);
    let start = trainer.weights();
    pretrain(&mut trainer, &sets, 300);
    let first = trainer.weights();
    assert_eq!((trainer.pretraining_layer(), &first[35..]), (Some(0), &start[35..]));
    pretrain(&mut trainer, &sets, 599);
    assert_eq!((trainer.pretraining_layer(), &trainer.weights()[..35]), (Some(1), &first[..35]));
    pretrain(&mut trainer, &sets, 600);
    assert_eq!((trainer.pretraining_layer(), trainer.position()), (None, Position::epoch(0)));

    let dreams = trainer.generate(100, 20, 7);
    let count = |pattern: [f64; 6]| {
        dreams.chunks(6).filter(|dream| dream.iter().map(|v| v.round()).eq(pattern)).count()
    };
    let counts = PATTERNS.map(count);
    assert!(counts.iter().sum::<usize>() >= 90 && counts.iter().all(|&count| count >= 5), "{counts:?}");
    trainer.train(&sets, 20);
    assert_eq!(trainer.generate(100, 20, 7), dreams);
}
