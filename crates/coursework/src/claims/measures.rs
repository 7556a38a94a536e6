//! Takes each measure of a run.

use downhill_common::extent;
use downhill_core::Position;
use downhill_run::{Config, Run};

use super::Measure;

fn root_mean_square(values: impl IntoIterator<Item = f64>) -> f64 {
    let squares: Vec<f64> = values.into_iter().map(|value| value * value).collect();
    (squares.iter().sum::<f64>() / squares.len() as f64).sqrt()
}

fn largest_gap(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).fold(0.0, |most, (a, b)| (a - b).abs().max(most))
}

/// How often the loss rose from one position to the next.
fn rises(run: &mut Run, positions: impl Iterator<Item = Position>) -> Option<f64> {
    let losses: Vec<f64> =
        positions.map(|at| run.go_to(at).ok().map(|()| run.loss())).collect::<Option<_>>()?;
    Some(losses.windows(2).filter(|pair| pair[1] > pair[0] * (1.0 + 1e-5)).count() as f64)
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

/// `None` where the run has no such thing. [`Measure::need`] has been met.
pub(super) fn take(measure: Measure, arguments: &[f64], run: &mut Run) -> Option<f64> {
    let (now, numbering, weights, here) = (run.now(), run.numbering(), run.weights(), run.position());
    let first = arguments.first().copied().unwrap_or_default();
    let index = (first >= 0.0 && first.fract() == 0.0).then_some(first as usize);
    let layer = index.and_then(|layer| layer.checked_sub(1)).filter(|&layer| layer < numbering.layers.len());
    let point = Some(arguments).filter(|point| point.len() == run.data().train.input_width);
    let is_bias = |at: usize| numbering.connection(at).is_none_or(|connection| connection.input == 0);
    let without_biases = || (0..weights.len()).filter(|&at| !is_bias(at)).map(|at| weights[at]);
    let has_diverged = run.has_diverged();
    Some(match measure {
        Measure::Loss | Measure::TestLoss if has_diverged => f64::INFINITY,
        Measure::Loss => now.train.loss,
        Measure::TestLoss => now.test?.loss,
        Measure::ValidationLoss => now.validation?,
        Measure::ExactLoss => run.least_squares_loss()?,
        Measure::Accuracy => now.train.right?,
        Measure::TestAccuracy => now.test?.right?,
        Measure::TestR2 => run.scores().test?,
        Measure::Baseline => run.scores().baseline,
        Measure::Examples => run.data().train.len() as f64,
        Measure::Images => run.data().unlabelled.len() as f64,
        Measure::Precision | Measure::Recall => {
            let rows = run.data().judged();
            let outputs = run.predict(&rows.inputs);
            let count = |wanted: &dyn Fn(bool, bool) -> bool| {
                (0..rows.len()).filter(|&row| wanted(rows.class(row) == 1, outputs[row] > first)).count()
                    as f64
            };
            count(&|is, called| is && called)
                / count(&|is, called| if measure == Measure::Recall { is } else { called })
        }
        Measure::Confused => {
            let (test, class) = (&run.data().test, index?);
            let is_confused = |&row: &usize| {
                (test.class(row) == class) != (downhill_core::class(&run.predict(test.input(row))) == class)
            };
            (0..test.len()).filter(is_confused).count() as f64
        }
        Measure::Delta => {
            let (layer, unit) = numbering.locate(index?)?;
            *run.trace(0).layers.get(layer)?.delta.get(unit)?
        }
        Measure::UnitGap => {
            let layer = layer.filter(|&layer| numbering.layers[layer].units > 1)?;
            largest_gap(&weights[numbering.incoming(layer, 0)], &weights[numbering.incoming(layer, 1)])
        }
        // 2 / λ_max, under the full batch.
        Measure::DivergentRate => {
            let examples = run.preprocessing().examples(&run.data().train);
            2.0 / downhill_core::largest_curvature(&examples, numbering.has_bias, run.config().reduce)
        }
        Measure::Output => run.predict(point?)[0],
        Measure::SecondOutput => *run.predict(point?).get(1)?,
        Measure::OutputSum => run.predict(point?).iter().sum(),
        Measure::Epochs => now.epochs,
        Measure::Updates => now.updates,
        Measure::Passes => now.passes,
        Measure::Rate => run.rate(),
        Measure::BestEpoch => run.best_epoch()?.into(),
        Measure::Acceptance => run.acceptance()?,
        Measure::Diverged => has_diverged.into(),
        Measure::Stopped => (run.has_ended() && !has_diverged).into(),
        Measure::Separable => run.separation()?.is_separable().into(),
        Measure::Parameters => run.config().architecture().weight_count() as f64,
        Measure::Weight => *weights.get(index?)?,
        Measure::WeightSize => root_mean_square(without_biases()),
        Measure::ShareNearZero => {
            without_biases().filter(|w| w.abs() < 0.01).count() as f64 / without_biases().count() as f64
        }
        Measure::Moved => {
            largest_gap(&weights[numbering.span(layer?)], &run.starting_weights()[numbering.span(layer?)])
        }
        Measure::Gradient => root_mean_square(run.gradient()[numbering.span(layer?)].to_vec()),
        Measure::GradientGap => {
            let loss_with = |at: usize, shift: f64| {
                let mut moved = Config { weights: weights.clone(), ..run.config().clone() };
                moved.weights[at] += shift;
                Some(Run::new(&moved).ok()?.loss())
            };
            let slope = |at| Some((loss_with(at, first)? - loss_with(at, -first)?) / (2.0 * first));
            largest_gap(&run.gradient(), &(0..weights.len()).map(slope).collect::<Option<Vec<_>>>()?)
        }
        // Hidden units that are off, with no slope, for every training example.
        Measure::Dead => {
            let mut hidden = run.layer_values(&run.data().train.inputs);
            hidden.pop();
            let units = hidden.iter().flat_map(|layer| layer.slope.chunks(layer.rows));
            units.filter(|slopes| slopes.iter().all(|&slope| slope == 0.0)).count() as f64
        }
        Measure::Slope => run.curve(run.activation(0), &[first]).1[0],
        Measure::Spread => {
            let (point, mean) = (point?, run.predict(point?)[0]);
            root_mean_square((0..run.members()).map(|member| run.predict_member(member, point)[0] - mean))
        }
        Measure::MemberTestLoss => {
            let test = &run.data().test;
            let errors = |member| {
                run.predict_member(member, &test.inputs).into_iter().zip(&test.targets).map(|(o, t)| o - t)
            };
            0.5 * root_mean_square((0..run.members()).flat_map(errors)).powi(2)
        }
        Measure::Dropped => {
            let units = run.dropped().concat();
            units.iter().filter(|&&is_dropped| is_dropped).count() as f64 / units.len().max(1) as f64
        }
        // Speckle gives about 0.
        Measure::Patchiness => {
            let width = run.architecture().inputs.width;
            let images = (0..numbering.layers[0].units).map(|unit| &weights[numbering.incoming(0, unit)]);
            let pairs = images.flat_map(|image| image.iter().zip(image.iter().skip(width)));
            let (products, squares) = pairs.fold((0.0, 0.0), |(p, s), (a, b)| (p + a * b, s + a * a));
            products / squares
        }
        Measure::GeneratedClasses => {
            let likenesses = likenesses(run);
            (0..10).filter(|&class| likenesses.iter().any(|like| like.0 == class)).count() as f64
        }
        Measure::GeneratedGap => root_mean_square(likenesses(run).into_iter().map(|like| like.1)),
        Measure::Wiggle => run.predict(&across(run)).windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum(),
        Measure::RedrawGap => {
            let mut redrawn = run.config().clone();
            redrawn.data.sample = redrawn.data.sample.wrapping_add(1);
            let mut other = Run::new(&redrawn).ok()?;
            other.go_to(here).ok()?;
            root_mean_square(
                run.predict(&across(run)).into_iter().zip(other.predict(&across(run))).map(|(a, b)| a - b),
            )
        }
        // These four points are a parallelogram's corners.
        Measure::Bend => {
            let nets = run.layer_values(&[-3.0, -2.0, 4.0, -1.0, -1.0, 3.0, 6.0, 4.0]).pop()?.net;
            (nets[0] + nets[3] - nets[1] - nets[2]).abs()
        }
        Measure::EpochRises => rises(run, (0..=here.epoch).map(Position::epoch))?,
        Measure::UpdateRises => {
            let each = (now.updates / now.epochs).round() as u32;
            let position = |at| Position { update: at % each, ..Position::epoch(at / each) };
            rises(run, (0..here.epoch.checked_mul(each)?).map(position))?
        }
        // Infinite if it never was.
        Measure::EpochsTo | Measure::PassesTo => {
            let is_below = |&epoch: &u32| run.go_to(Position::epoch(epoch)).is_ok() && run.loss() < first;
            let epoch = (0..=here.epoch).find(is_below);
            epoch.map_or(f64::INFINITY, |epoch| {
                if measure == Measure::EpochsTo { epoch.into() } else { run.now().passes }
            })
        }
    })
}
