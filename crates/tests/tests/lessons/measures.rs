//! What a claim can measure. Numbers after `@` are its arguments: `gradient@1` is that of the first layer.

use downhill_common::extent;
use downhill_core::Position;
use downhill_run::{Config, OptionalFeatures, Run};

use crate::support::changed;

fn root_mean_square(values: impl IntoIterator<Item = f64>) -> f64 {
    let squares: Vec<f64> = values.into_iter().map(|value| value * value).collect();
    (squares.iter().sum::<f64>() / squares.len() as f64).sqrt()
}

fn largest_gap(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).fold(0.0, |most, (a, b)| (a - b).abs().max(most))
}

/// How often the loss rose from one position to the next.
fn rises(run: &mut Run, positions: Vec<Position>) -> f64 {
    let losses: Vec<f64> =
        positions.into_iter().map(|at| run.go_to(at).map(|()| run.loss()).unwrap()).collect();
    losses.windows(2).filter(|pair| pair[1] > pair[0] * (1.0 + 1e-5)).count() as f64
}

/// Evenly spaced points across the region that is drawn, for data with one input.
fn across(run: &Run) -> Vec<f64> {
    let inputs = &run.data().train.inputs;
    let (low, high) = extent(inputs.iter().copied());
    (0..=100).map(|step| low + (high - low) * f64::from(step) / 100.0).collect()
}

/// For each generated image, the class of the nearest test image and its distance in a typical pixel.
fn likenesses(run: &Run) -> Vec<(usize, f64)> {
    let test = &run.data().test;
    let nearest = |image: &[f64]| {
        let distance = |row| root_mean_square(image.iter().zip(test.input(row)).map(|(a, b)| a - b));
        (0..test.len()).map(|row| (test.class(row), distance(row))).min_by(|a, b| a.1.total_cmp(&b.1))
    };
    run.generate(12).chunks(test.input(0).len()).filter_map(nearest).collect()
}

pub fn measure(run: &mut Run, text: &str) -> f64 {
    let (name, arguments) = text.split_once('@').unwrap_or((text, ""));
    let arguments: Vec<f64> = arguments.split(',').filter_map(|argument| argument.parse().ok()).collect();
    let (now, numbering, weights, here) = (run.now(), run.numbering(), run.weights(), run.position());
    let layer = arguments.first().map_or(0, |&layer| (layer as usize).saturating_sub(1));
    let without_biases = || {
        (0..weights.len())
            .filter(|&at| numbering.connection(at).is_some_and(|link| link.input > 0))
            .map(|at| weights[at])
    };
    let has_diverged = run.has_diverged();
    match name {
        "loss" if has_diverged => f64::INFINITY,
        "loss" => now.train.loss,
        "test_loss" => now.test.unwrap().loss,
        "validation_loss" => now.validation.unwrap(),
        "exact_loss" => run.least_squares_loss().unwrap(),
        "right" => now.train.right.unwrap(),
        "test_right" => now.test.unwrap().right.unwrap(),
        "baseline" => run.scores().baseline,
        "examples" => run.data().train.len() as f64,
        "images" => run.data().unlabelled.len() as f64,
        // Of class 1 on the evaluation set, at a threshold.
        "precision" | "recall" => {
            let rows = run.data().judged();
            let outputs = run.predict(&rows.inputs);
            let count = |wanted: &dyn Fn(bool, bool) -> bool| {
                (0..rows.len())
                    .filter(|&row| wanted(rows.class(row) == 1, outputs[row] > arguments[0]))
                    .count() as f64
            };
            count(&|is, called| is && called)
                / count(&|is, called| if name == "recall" { is } else { called })
        }
        // The test examples of this class that are put in another, and of another that are put in this one.
        "confused" => {
            let (test, class) = (&run.data().test, arguments[0] as usize);
            let is_confused = |&row: &usize| {
                (test.class(row) == class) != (downhill_core::class(&run.predict(test.input(row))) == class)
            };
            (0..test.len()).filter(is_confused).count() as f64
        }
        // Of a unit, for the first example of the next update.
        "delta" => {
            let (layer, unit) = numbering.locate(arguments[0] as usize).unwrap();
            run.trace(0).layers[layer].delta[unit]
        }
        // The largest difference between the weights of a layer's first two units.
        "unit_gap" => {
            largest_gap(&weights[numbering.incoming(layer, 0)], &weights[numbering.incoming(layer, 1)])
        }
        // 2 / λ_max, for a linear unit under the full batch.
        "divergent_rate" => {
            let examples = run.preprocessing().examples(&run.data().train);
            2.0 / downhill_core::largest_curvature(&examples, true, run.config().reduce)
        }
        "second_output" => run.predict(&arguments)[1],
        "output_sum" => run.predict(&arguments).iter().sum(),
        "epochs" => now.epochs,
        "updates" => now.updates,
        "passes" => now.passes,
        "rate" => run.rate(),
        "best_epoch" => run.best_epoch().unwrap().into(),
        "acceptance" => run.acceptance().unwrap(),
        "diverged" => has_diverged.into(),
        "stopped" => (run.has_ended() && !has_diverged).into(),
        "separable" => run.separation().unwrap().is_separable().into(),
        "weight_count" => weights.len() as f64,
        // Its place in the flat list, from 0.
        "weight" => weights[arguments[0] as usize],
        "weight_size" => root_mean_square(without_biases()),
        "share_near_zero" => {
            without_biases().filter(|w| w.abs() < 0.01).count() as f64 / without_biases().count() as f64
        }
        // The largest change since the start in a layer's weights.
        "moved" => {
            largest_gap(&weights[numbering.span(layer)], &run.starting_weights()[numbering.span(layer)])
        }
        "gradient" => root_mean_square(run.gradient()[numbering.span(layer)].to_vec()),
        // The largest difference between backpropagation and finite differences with this ε.
        "gradient_gap" => {
            let loss_with = |at: usize, shift: f64| {
                let mut moved = Config { weights: weights.clone(), ..run.config().clone() };
                moved.weights[at] += shift;
                Run::new(&moved, OptionalFeatures::ALL).unwrap().loss()
            };
            let slope =
                |at| (loss_with(at, arguments[0]) - loss_with(at, -arguments[0])) / (2.0 * arguments[0]);
            largest_gap(&run.gradient(), &(0..weights.len()).map(slope).collect::<Vec<_>>())
        }
        // Hidden units that are off, with no slope, for every training example.
        "dead" => {
            let mut hidden = run.layer_values(&run.data().train.inputs);
            hidden.pop();
            let units = hidden.iter().flat_map(|layer| layer.slope.chunks(layer.rows));
            units.filter(|slopes| slopes.iter().all(|&slope| slope == 0.0)).count() as f64
        }
        // Of the first layer's activation, at a net input.
        "slope" => run.curve(run.activation(0), &arguments).1[0],
        // The first output at a point.
        "output" => run.predict(&arguments)[0],
        // The standard deviation of the averaged networks' outputs at a point.
        "spread" => {
            let mean = run.predict(&arguments)[0];
            root_mean_square(
                (0..run.members()).map(|member| run.predict_member(member, &arguments)[0] - mean),
            )
        }
        // The mean squared-error test loss of the averaged networks, each alone.
        "member_test_loss" => {
            let test = &run.data().test;
            let errors = |member| {
                run.predict_member(member, &test.inputs).into_iter().zip(&test.targets).map(|(o, t)| o - t)
            };
            0.5 * root_mean_square((0..run.members()).flat_map(errors)).powi(2)
        }
        // The share of the hidden units that the latest update left out.
        "dropped" => {
            let units = run.dropped().concat();
            units.iter().filter(|&&is_dropped| is_dropped).count() as f64 / units.len() as f64
        }
        // The correlation of a first-layer weight with that of the pixel below. Speckle gives about 0.
        "patchiness" => {
            let width = run.architecture().inputs.width;
            let images = (0..numbering.layers[0].units).map(|unit| &weights[numbering.incoming(0, unit)]);
            let pairs = images.flat_map(|image| image.iter().zip(&image[width..]));
            let (products, squares) = pairs.fold((0.0, 0.0), |(p, s), (a, b)| (p + a * b, s + a * a));
            products / squares
        }
        "generated_classes" => {
            let likenesses = likenesses(run);
            (0..10).filter(|&class| likenesses.iter().any(|like| like.0 == class)).count() as f64
        }
        "generated_gap" => root_mean_square(likenesses(run).into_iter().map(|like| like.1)),
        // The length of a one-input fit's ups and downs.
        "wiggle" => run.predict(&across(run)).windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum(),
        // How far a one-input fit moves when the sample is redrawn.
        "redraw_gap" => {
            let mut other = Run::new(
                &changed(&run.config().clone().into(), |doc| doc.run.data.sample += 1).run,
                OptionalFeatures::ALL,
            )
            .unwrap();
            other.go_to(here).unwrap();
            root_mean_square(
                run.predict(&across(run)).into_iter().zip(other.predict(&across(run))).map(|(a, b)| a - b),
            )
        }
        // How far the last layer's net input is from being a plane over two inputs.
        "bend" => {
            let nets = run.layer_values(&[-3.0, -2.0, 4.0, -1.0, -1.0, 3.0, 6.0, 4.0]).pop().unwrap().net;
            (nets[0] + nets[3] - nets[1] - nets[2]).abs()
        }
        "epoch_rises" => rises(run, (0..=here.epoch).map(Position::epoch).collect()),
        "update_rises" => {
            let each = (now.updates / now.epochs).round() as u32;
            rises(
                run,
                (0..here.epoch * each)
                    .map(|at| Position { update: at % each, ..Position::epoch(at / each) })
                    .collect(),
            )
        }
        // The passes over the data after which the loss was first below the argument. Infinite if it never was.
        "passes_to" | "epochs_to" => {
            let is_below =
                |&epoch: &u32| run.go_to(Position::epoch(epoch)).is_ok() && run.loss() < arguments[0];
            let epoch = (0..=here.epoch).find(is_below);
            epoch.map_or(
                f64::INFINITY,
                |epoch| if name == "epochs_to" { epoch.into() } else { run.now().passes },
            )
        }
        _ => panic!("there is no measure called {name}"),
    }
}
