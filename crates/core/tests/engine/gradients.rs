//! Backpropagation against finite differences, and the fast kernel against plain sums, over random shapes.

use downhill_core::Activation::*;
use downhill_core::*;

use crate::support::*;

fn pick<I: Copy>(random: &mut Stream, choices: &[I]) -> I {
    choices[random.below(choices.len())]
}

fn random_architecture(random: &mut Stream) -> Architecture {
    let hidden: Vec<_> = Activation::ALL.iter().copied().filter(|a| !matches!(a, Softmax | Custom)).collect();
    let inputs = Shape { height: pick(random, &[1, 1, 3, 4]), width: 3 + random.below(4) };
    let convolution = random.chance(0.4).then(|| Convolution {
        filters: 1 + random.below(5),
        window: 1 + random.below(3),
        activation: pick(random, &hidden),
        pooling: pick(random, &[Pooling::None, Pooling::Max, Pooling::Mean]),
        pool: 1 + random.below(5),
    });
    let mut layers: Vec<_> =
        (0..random.below(4)).map(|_| (1 + random.below(9), pick(random, &hidden))).collect();
    let any = pick(random, &hidden);
    layers.push((1 + random.below(5), pick(random, &[Sigmoid, Softmax, any])));
    let bias = pick(random, &[Bias::Learned, Bias::Fixed, Bias::None]);
    Architecture { inputs, convolution, bias, ..Architecture::dense(1, &layers) }
}

#[test]
fn backpropagation_agrees_with_finite_differences() {
    let mut cornered = 0;
    for seed in 0..200 {
        let random = &mut random(seed);
        let architecture = random_architecture(random);
        let (inputs, outputs) = (architecture.inputs.len(), architecture.outputs());
        let rows = pick(random, &[1, 2, 3, 5, 7, 7, 7, 67]);
        let examples = Examples::<f64>::new(
            &draw(random, rows * inputs),
            inputs,
            &draw(random, rows * outputs),
            outputs,
        );
        let probabilities = matches!(architecture.layers.last(), Some((_, Sigmoid | Softmax)));
        let loss = if probabilities && random.chance(0.5) { Loss::CrossEntropy } else { Loss::Squared };
        let (weights, reduce) =
            (draw(random, architecture.weight_count()), pick(random, &[Reduce::Mean, Reduce::Sum]));
        let mut network = Network::new(&architecture, &weights, loss, reduce).unwrap();
        assert_eq!(network.weights(), weights);

        // Without biases, units that are off can leave the next layer exactly on a corner, which has no slope.
        let readings = network.readings(&examples);
        if readings.iter().any(|layer| (0..layer.units()).any(|unit| layer.net(unit).contains(&0.0))) {
            cornered += 1;
            continue;
        }
        let measured = network.finite_differences(&examples, 1e-7);
        let noise = 1e-7 * (1.0 + network.loss(&examples).abs());
        assert_close(&format!("seed {seed}"), &network.gradient(&examples), &measured, noise);
        assert_eq!(network.weights(), weights);
    }
    assert!(cornered < 20, "{cornered} cases were skipped");
}

/// Widths, batches and shares of zeros that reach every tile of the kernel and every edge between them.
#[test]
fn products_have_the_bits_of_plain_sums() {
    for seed in 0..150 {
        let random = &mut random(seed);
        let (inputs, units) = (pick(random, &[1, 2, 3, 5, 17, 70, 300]), 1 + random.below(80));
        let (rows, density) = (pick(random, &[1, 2, 3, 4, 5, 6, 7, 10, 64, 70]), pick(random, &[0.1, 1.0]));
        let mut x = draw(random, rows * inputs);
        x.iter_mut().for_each(|x| *x *= f64::from(random.chance(density)));
        let examples = Examples::<f32>::new(&x, inputs, &draw(random, rows * units), units);
        let architecture = Architecture::dense(inputs, &[(units, Linear)]);
        let weights = draw(random, architecture.weight_count());
        let network = Network::new(&architecture, &weights, Loss::Squared, Reduce::Sum).unwrap();

        let (mut outputs, mut gradient) = (Vec::new(), vec![0_f32; weights.len()]);
        for row in 0..rows {
            let x = [&[1.0], examples.input(row)].concat();
            let unit_weights = weights.chunks(inputs + 1).zip(gradient.chunks_mut(inputs + 1));
            for ((w, gradient), t) in unit_weights.zip(examples.target(row)) {
                let o: f32 = w.iter().zip(&x).map(|(&w, x)| w as f32 * x).sum();
                gradient.iter_mut().zip(&x).for_each(|(g, x)| *g += (o - t) * x);
                outputs.push(f64::from(o));
            }
        }
        assert_eq!(network.predict(&examples), outputs, "seed {seed}");
        assert_eq!(
            network.gradient(&examples),
            Vec::from_iter(gradient.into_iter().map(f64::from)),
            "seed {seed}"
        );
    }
}

/// The gradient of one example's squared loss in a ReLU network, unit by unit. Gives the error at each input.
fn plain_backpropagation(
    x: &[f64],
    t: &[f64],
    widths: &[usize],
    weights: &[f64],
    gradient: &mut [f64],
) -> Vec<f64> {
    let Some((&units, widths)) = widths.split_first() else {
        return x.iter().zip(t).map(|(o, t)| o - t).collect();
    };
    let x = [&[1.0], x].concat();
    let ((own, weights), (own_gradient, gradient)) =
        (weights.split_at(units * x.len()), gradient.split_at_mut(units * x.len()));
    let net = |w: &[f64]| w.iter().zip(&x).map(|(w, x)| w * x).sum::<f64>();
    let outputs: Vec<f64> = own.chunks(x.len()).map(|w| net(w).max(0.0)).collect();
    let errors = plain_backpropagation(&outputs, t, widths, weights, gradient);
    let mut sent_back = vec![0.0; x.len()];
    for j in (0..units).filter(|&j| outputs[j] > 0.0) {
        for i in 0..x.len() {
            own_gradient[j * x.len() + i] += errors[j] * x[i];
            sent_back[i] += errors[j] * own[j * x.len() + i];
        }
    }
    sent_back.split_off(1)
}

#[test]
fn skipping_silent_units_leaves_the_gradient_as_it_was() {
    fn check<T: Real>(seed: u32, tolerance: f64) {
        let random = &mut random(seed);
        let widths = [(); 3].map(|()| pick(random, &[3, 17, 29, 32, 45, 64, 67, 131]));
        let (inputs, rows) = (pick(random, &[3, 30, 141]), pick(random, &[1, 7, 8, 33, 64, 70, 75]));
        let architecture = Architecture::dense(inputs, &widths.map(|units| (units, Relu)));
        // Sixteenths keep every net exact, so that no unit is silent in one precision and not in the other.
        let mut coarse = |count| Vec::from_iter(draw(random, count).iter().map(|x| (4.0 * x).round() / 16.0));
        let (x, t, weights) =
            (coarse(inputs * rows), coarse(widths[2] * rows), coarse(architecture.weight_count()));

        let mut expected = vec![0.0; weights.len()];
        for (x, t) in x.chunks(inputs).zip(t.chunks(widths[2])) {
            plain_backpropagation(x, t, &widths, &weights, &mut expected);
        }
        let network = Network::<T>::new(&architecture, &weights, Loss::Squared, Reduce::Sum).unwrap();
        let gradient = network.gradient(&Examples::new(&x, inputs, &t, widths[2]));
        assert_close(&format!("seed {seed}"), &gradient, &expected, tolerance);
    }
    for seed in 0..40 {
        check::<f32>(seed, 1e-4);
        check::<f64>(seed, 1e-12);
    }
}

#[test]
fn cross_entropy_is_exact_where_outputs_saturate() {
    for (layer, weights, targets) in
        [((1, Sigmoid), &[0.0, 500.0][..], &[0.0][..]), ((2, Softmax), &[0.0, 500.0, 0.0, 0.0], &[0.0, 1.0])]
    {
        let architecture = Architecture::dense(1, &[layer]);
        let network = Network::<f32>::new(&architecture, weights, Loss::CrossEntropy, Reduce::Mean).unwrap();
        let examples = Examples::new(&[1.0], 1, targets, targets.len());
        assert_eq!(network.score(&examples), Score { loss: 500.0, accuracy: 0.0 });
        assert_eq!(network.gradient(&examples)[1], 1.0);
    }
}

#[test]
fn readings_of_a_convolution_go_filter_by_filter() {
    let convolution =
        Convolution { filters: 2, window: 2, activation: Relu, pooling: Pooling::Max, pool: 99 };
    let architecture = Architecture { convolution: Some(convolution), bias: Bias::None, ..linear_unit(4) };
    let sets = Sets::from(Examples::<f32>::new(&[1.0, 2.0, 4.0, 8.0], 4, &[0.0], 1));
    let trainer = start_at(&architecture, &[1.0, 1.0, 1.0, -1.0, 1.0, 1.0], full_batch(0.1), &sets);
    let nets = [3.0, 6.0, 12.0, -1.0, -2.0, -4.0];
    let filters = &trainer.readings(&sets.train)[0];
    assert_eq!(Vec::from_iter((0..filters.units()).map(|unit| f64::from(filters.net(unit)[0]))), nets);

    let trace = trainer.trace(&sets, 0);
    assert_eq!(trace.layers[0].net, nets);
    assert_eq!(trace.pooled, [12.0, 0.0]);
    assert_eq!(trace.layers[0].delta, [0.0, 0.0, -12.0, 0.0, 0.0, 0.0]);
}

#[test]
fn readings_over_several_chunks_match_predictions() {
    let sets = noisy_plane::<f32>(150);
    let trainer = start(&Architecture::dense(2, &[(5, Tanh), (1, Linear)]), Recipe::default(), &sets);
    let outputs = Vec::from_iter(trainer.readings(&sets.train)[1].output(0).iter().map(|&o| f64::from(o)));
    assert_eq!(trainer.predict(&sets.train), outputs);
}
