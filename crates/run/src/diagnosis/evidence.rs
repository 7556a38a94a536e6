//! What can be measured of a failing run, and how to say it.

use downhill_common::{Choice, format};
use downhill_core::{Connection, Position};

use super::remedies::Suspect;
use super::{Finding, Fix};
use crate::features::Failure;
use crate::run::{Ending, Health, Run, Symptom};
use crate::scale::worst_column;

pub struct Evidence {
    pub symptom: Symptom,
    /// What the loss did, as a clause.
    pub course: String,
    /// The loss diverged, jumps about or has ended above its start.
    pub is_overshooting: bool,
    pub is_still_falling: bool,
    pub unscaled: Option<String>,
    pub hidden_units: usize,
    pub saturated: usize,
    pub dead: usize,
    /// Some hidden layer has lost half of its units or more.
    pub has_dying_layer: bool,
    /// The units of some hidden layer start with the same weights.
    pub is_symmetric: bool,
    /// At the start, the last layer's gradient over the first's.
    pub attenuation: f64,
    /// The weights' size as a share of that at the start.
    pub weight_size: f64,
}

fn root_mean_square(values: &[f64]) -> f64 {
    (values.iter().map(|value| value * value).sum::<f64>() / values.len() as f64).sqrt()
}

impl Evidence {
    pub fn of(run: &Run, symptom: Symptom) -> Result<Self, Failure> {
        let (start, numbering) = (run.replayed(Position::epoch(0), false)?, run.numbering());
        let (rows, last) = (run.some_examples(run.affordable_rows()), numbering.layers.len() - 1);
        let values = run.layer_values(&rows.inputs);
        let hidden = || numbering.layers[..last].iter().enumerate();
        let healths: Vec<Vec<Health>> =
            hidden().map(|(at, layer)| values[at].healths(layer.units, layer.activation)).collect();
        let count = |layer: &[Health], health| layer.iter().filter(|&&other| other == health).count();
        let (weights, gradient) = (start.weights(), start.probe(&rows).gradient());
        let of_unit = |layer: usize, unit: usize| {
            let bias = numbering.index(Connection { layer, unit, input: 0 }).map(|index| weights[index]);
            (bias, &weights[numbering.incoming(layer, unit)])
        };
        let are_alike = |layer: usize, units: usize| {
            units > 1 && (1..units).all(|unit| of_unit(layer, unit) == of_unit(layer, 0))
        };
        let [first, top] = [0, last].map(|layer| root_mean_square(&gradient[numbering.span(layer)]));

        let (was, now, roughness) = (start.loss(), run.now(), run.roughness());
        let earlier = run.records_before(0.8 * now.epochs).last().map_or(was, |record| record.train.loss);
        Ok(Self {
            symptom,
            course: course(run, symptom, was),
            is_overshooting: symptom == Symptom::Diverged || roughness > 0.015 || now.train.loss > 1.1 * was,
            is_still_falling: now.train.loss < 0.98 * earlier,
            unscaled: worst_column(run.config(), &run.data().train),
            hidden_units: healths.iter().map(Vec::len).sum(),
            saturated: count(&healths.concat(), Health::Saturated),
            dead: count(&healths.concat(), Health::Dead),
            has_dying_layer: healths.iter().any(|layer| 2 * count(layer, Health::Dead) >= layer.len()),
            is_symmetric: hidden().any(|(at, layer)| are_alike(at, layer.units)),
            attenuation: top / first,
            weight_size: root_mean_square(&run.weights()) / root_mean_square(&weights),
        })
    }

    /// “all 16 hidden units are …”, or as many as are.
    pub fn units_that_are(&self, count: usize, state: &str) -> String {
        match (count, self.hidden_units) {
            (1, 1) => format!("the hidden unit is {state}"),
            (count, all) if count == all => format!("all {all} hidden units are {state}"),
            (1, all) => format!("1 of {all} hidden units is {state}"),
            (count, all) => format!("{count} of {all} hidden units are {state}"),
        }
    }

    pub fn finding(&self, suspect: &Suspect, fix: Option<Fix>) -> Finding {
        let text = match &suspect.signs[..] {
            [] => format!("{}: {}.", suspect.cause.label(), self.course),
            [most @ .., last] => {
                let others: String = most.iter().map(|sign| format!(", {sign}")).collect();
                format!("{}: {}{others}, and {last}.", suspect.cause.label(), self.course)
            }
        };
        Finding { cause: suspect.cause, text, fix }
    }
}

/// `was` is the training loss at the start.
fn course(run: &Run, symptom: Symptom, was: f64) -> String {
    let (now, scores) = (run.now(), run.scores());
    let (is, epochs) = (now.train.loss, format::counted(now.epochs as usize, "epoch"));
    let [from, to] = [was, is].map(format::reading);
    match (symptom, run.ending(), run.best_on_test().zip(now.test)) {
        (_, Some(Ending::Diverged { epoch, .. }), _) => {
            format!("the loss overflowed at epoch {}", format::count(epoch.into()))
        }
        (Symptom::Overfit, _, Some(((best, least), test))) if test.loss > 1.25 * least => {
            let [least, latest] = [least, test.loss].map(format::reading);
            format!(
                "the test loss has risen from {least} at epoch {} to {latest}",
                format::count(best.epochs as u64)
            )
        }
        (Symptom::Overfit, ..) => {
            format!(
                "{} is {} in training but {} on the test set",
                scores.name(),
                scores.text(scores.train),
                scores.text(scores.judged())
            )
        }
        _ if is > 1.1 * was => format!("the loss has risen from {from} to {to}"),
        _ if run.roughness() > 0.015 => "the loss keeps jumping up and down".into(),
        _ if is > 0.97 * was => format!("the loss has hardly moved in {epochs}"),
        (Symptom::NotLearned, ..) => format!("after {epochs} it does no better than guessing"),
        _ => format!("training {} is only {} after {epochs}", scores.name(), scores.text(scores.train)),
    }
}
