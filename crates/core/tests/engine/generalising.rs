//! Dropout, RReLU, early stopping and averaging.

use downhill_core::Activation::*;
use downhill_core::*;

use crate::support::*;

/// The traces of many updates that leave the weights where they are.
fn traces(architecture: &Architecture, dropout: f64) -> (Trainer<f64>, Sets<f64>, Vec<Trace>) {
    let sets = Sets::from(Examples::new(&[0.5, -1.0, 0.8], 3, &[0.3], 1));
    let mut trainer = start(architecture, Recipe { dropout, rate: 0.0, ..Recipe::default() }, &sets);
    let trace = |_| {
        let trace = trainer.trace(&sets, 0);
        trainer.train(&sets, 1);
        assert_eq!(trainer.dropped(), trace.dropped);
        trace
    };
    let traces = (0..4000).map(trace).collect();
    (trainer, sets, traces)
}

#[test]
fn dropout_keeps_the_expected_output() {
    let convolution =
        Convolution { filters: 3, window: 2, activation: Tanh, pooling: Pooling::None, pool: 1 };
    let convolutional = Architecture { convolution: Some(convolution), ..linear_unit(3) };
    for architecture in [Architecture::dense(3, &[(6, Tanh), (1, Linear)]), convolutional] {
        let (trainer, sets, traces) = traces(&architecture, 0.3);
        let dropped = traces.iter().flat_map(|trace| &trace.dropped[0]).map(|&dropped| f64::from(dropped));
        assert_close("share dropped", &[mean(dropped)], &[0.3], 0.01);
        let output = mean(traces.iter().map(|trace| trace.layers[1].output[0]));
        assert_close("output", &[output], &trainer.predict(&sets.train), 0.02);
    }
}

#[test]
fn dropout_follows_the_gradient_of_the_thinned_network() {
    let (trainer, sets, traces) = traces(&Architecture::dense(3, &[(6, Tanh), (1, Linear)]), 0.5);
    for trace in &traces[..20] {
        // Dropping a unit, or doubling it, is the same as doing so to its outgoing weight.
        let gates =
            [1.0; 25].into_iter().chain(trace.dropped[0].iter().map(|&dropped| 2.0 * f64::from(!dropped)));
        let gated =
            |values: &[f64]| Vec::from_iter(values.iter().zip(gates.clone()).map(|(x, gate)| x * gate));
        let mut thinned = trainer.network();
        thinned.set_weights(&gated(&trace.before)).unwrap();
        assert_close(
            "gradient",
            &trace.gradient,
            &gated(&thinned.finite_differences(&sets.train, 1e-6)),
            1e-8,
        );
    }
}

#[test]
fn rrelu_draws_its_slope_only_in_training() {
    let (trainer, sets, traces) = traces(&Architecture::dense(3, &[(6, Rrelu(0.1, 0.5)), (1, Linear)]), 0.0);
    let hidden = &trainer.readings(&sets.train)[0];
    let [off, on] = [-1.0, 1.0].map(|sign| (0..6).find(|&unit| sign * hidden.net(unit)[0] > 0.0).unwrap());
    assert_eq!(hidden.slope(off), [0.3]);
    for layer in traces.iter().map(|trace| &trace.layers[0]) {
        assert!((0.1..0.5).contains(&layer.slope[off]) && layer.slope[on] == 1.0);
        assert_eq!(layer.output[off], layer.slope[off] * layer.net[off]);
    }
    let slopes = traces.iter().map(|trace| trace.layers[0].slope[off]);
    assert_close("mean", &[mean(slopes.clone())], &[0.3], 0.005);
    assert_close("variance", &[mean(slopes.map(|slope| (slope - 0.3).powi(2)))], &[0.4 * 0.4 / 12.0], 0.001);
}

#[test]
fn early_stopping_goes_back_to_the_best_weights() {
    let noisy = |seed, rows| examples::<f32>(seed, rows, 1, |x, random| x[0] + 0.5 * random.normal());
    let sets = Sets { validation: noisy(2, 100), ..noisy(1, 10).into() };
    let architecture = Architecture::dense(1, &[(16, Tanh), (1, Linear)]);
    let recipe = Recipe { optimizer: Optimizer::Adam, patience: 30, members: 2, ..full_batch(0.02) };

    let mut stopping = start(&architecture, Recipe { early_stopping: true, ..recipe.clone() }, &sets);
    let Progress::Stopped(StopReason::EarlyStopped { best_epoch }) = stopping.train(&sets, 5000) else {
        panic!("the run did not stop early");
    };
    assert_eq!(stopping.position().epoch, best_epoch + 30);

    let mut free = start(&architecture, recipe, &sets);
    for epoch in 1..=best_epoch + 30 {
        free.train(&sets, 1);
        assert!(free.loss(&sets.validation) >= stopping.loss(&sets.validation));
        assert_eq!(free.member_weights(1) == stopping.member_weights(1), epoch == best_epoch);
    }
}

#[test]
fn an_average_is_the_mean_of_its_members() {
    let sets = Sets::from(examples::<f64>(1, 70, 2, |x, _| f64::from(x[0] * x[1] > 0.0)));
    let architecture = Architecture::dense(2, &[(4, Tanh), (1, Sigmoid)]);
    let [plain, averaged] = [1, 3].map(|members| {
        let recipe = Recipe { members, loss: Loss::CrossEntropy, dropout: 0.1, ..Recipe::default() };
        let mut trainer = start(&architecture, recipe, &sets);
        trainer.train(&sets, 50);
        trainer
    });
    assert_eq!(averaged.member_weights(0), plain.weights());
    assert_ne!(averaged.member_weights(1), averaged.member_weights(2));

    let members = [0, 1, 2].map(|member| averaged.member_predict(member, &sets.train));
    let outputs = Vec::from_iter((0..70).map(|row| mean(members.iter().map(|outputs| outputs[row]))));
    assert_close("outputs", &averaged.predict(&sets.train), &outputs, 1e-15);
    let belief =
        |row: usize| if sets.train.target(row)[0] == 1.0 { outputs[row] } else { 1.0 - outputs[row] };
    let expected =
        [mean((0..70).map(|row| -belief(row).ln())), mean((0..70).map(|row| f64::from(belief(row) > 0.5)))];
    let Score { loss, accuracy } = averaged.score(&sets.train);
    assert_close("score", &[loss, accuracy], &expected, 1e-14);
}

#[test]
fn a_resampled_member_fits_its_own_bootstrap_sample() {
    let sets = noisy_plane::<f64>(300);
    let mut trainer = start(&linear_unit(2), Recipe { members: 2, resample: true, ..full_batch(1.0) }, &sets);
    let mut rows = trainer.trace(&sets, 0).rows;
    let gather = |part: fn(&Examples<f64>, usize) -> &[f64]| {
        Vec::from_iter(rows.iter().flat_map(|&row| part(&sets.train, row)).copied())
    };
    let sample = Examples::new(&gather(Examples::input), 2, &gather(Examples::target), 1);
    trainer.train(&sets, 100);
    assert_close("weights", &trainer.weights(), &least_squares(&sample, true), 1e-9);
    assert!((trainer.member_weights(1)[1] - trainer.weights()[1]).abs() > 1e-4);

    rows.sort();
    rows.dedup();
    assert_close("share drawn", &[rows.len() as f64 / 300.0], &[1.0 - (-1_f64).exp()], 0.04);
}
