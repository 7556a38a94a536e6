//! The built-in sets. A link must give the same points in every release, so nothing here may change.

use std::f64::consts::{PI, TAU};

use downhill_core::{Purpose, Stream, stream};
use libm::{cos, exp, sin, sqrt};

use crate::rows::Rows;
use crate::sets::DataSet;
use crate::shape::{BAR_ROW, ENCODER_ROWS, Task};
use crate::spec::DataSpec;

/// Every example of a set that needs no file. Classes take turns, so they are balanced.
pub fn generate(spec: &DataSpec) -> Rows {
    let shape = spec.shape();
    let mut rows = Rows::empty(shape.inputs.len(), shape.targets);
    let random = &mut stream(spec.sample, Purpose::Data, 0);
    let first_for_testing = shape.rows - spec.split(None).test;
    for row in 0..shape.rows {
        match shape.task {
            Task::Classes(classes) => {
                let (input, class) = labelled(spec, row, classes, row >= first_for_testing, random);
                rows.push_class(&input, class);
            }
            // With this one example, a linear network's outputs are its weights.
            Task::Regression if spec.set == DataSet::Surface => rows.push(&[1.0], &[0.0, 0.0]),
            Task::Regression => {
                let (input, target) = measured(spec.set, random);
                rows.push(&input, &[target + spec.noise * random.normal()]);
            }
        }
    }
    rows
}

fn labelled(
    spec: &DataSpec,
    row: usize,
    classes: usize,
    is_for_testing: bool,
    random: &mut Stream,
) -> (Vec<f64>, usize) {
    let class = row % classes;
    let side = if class == 1 { 1.0 } else { -1.0 };
    let polar = |radius: f64, angle: f64| vec![radius * cos(angle), radius * sin(angle)];
    let truth = |gate: fn(bool, bool) -> bool| {
        let (a, b) = (row & 2 != 0, row & 1 != 0);
        (vec![f64::from(a), f64::from(b)], usize::from(gate(a, b)))
    };
    let (u, v, noise) = (random.uniform(), random.uniform(), spec.noise);
    let (mut point, jitter) = match spec.set {
        DataSet::AndTable => return truth(|a, b| a & b),
        DataSet::OrTable => return truth(|a, b| a | b),
        DataSet::XorTable => return truth(|a, b| a ^ b),
        DataSet::Encoder => return ((0..ENCODER_ROWS).map(|k| f64::from(k == row)).collect(), row),
        DataSet::Bars => (bar(class, u, spec.shift.then_some(is_for_testing)), noise),
        DataSet::Blobs => (vec![2.2 * side, 2.2 * side], 0.5 + 2.5 * noise),
        DataSet::Ring => {
            (polar(if class == 1 { 2.2 * sqrt(u) } else { 3.6 + 1.2 * u }, TAU * v), 1.5 * noise)
        }
        DataSet::Xor => {
            let across = if row & 2 == 0 { 1.0 } else { -1.0 };
            (vec![across * (0.6 + 4.2 * u), -side * across * (0.6 + 4.2 * v)], 1.5 * noise)
        }
        DataSet::Moons => {
            (vec![side * (3.2 * cos(PI * u) - 1.6), side * (3.6 * sin(PI * u) - 0.9)], 2.5 * noise)
        }
        DataSet::Pinwheel => {
            (polar(0.8 + 4.2 * u, TAU * class as f64 / classes as f64 + 2.0 * u), 2.0 * noise)
        }
        _ => (polar(0.5 + 4.5 * u, 2.5 * PI * u + PI * class as f64), 1.25 * noise),
    };
    point.iter_mut().for_each(|x| *x += jitter * random.normal());
    (point, class)
}

/// A solid bar or a broken one, with as much ink in each. `right_half` confines it to one half of the row.
fn bar(class: usize, offset: f64, right_half: Option<bool>) -> Vec<f64> {
    let pattern = [[1.0, 1.0, 0.0, 1.0, 1.0], [0.0, 1.0, 1.0, 1.0, 1.0]][class];
    let (first, width) =
        right_half.map_or((0, BAR_ROW), |right| (usize::from(right) * BAR_ROW / 2, BAR_ROW / 2));
    // A blank at each end keeps both edges of the bar in view.
    let start = first + 1 + (offset * (width - pattern.len() - 1) as f64) as usize;
    let mut row = vec![0.0; BAR_ROW];
    row[start..][..pattern.len()].copy_from_slice(&pattern);
    row
}

fn measured(data: DataSet, random: &mut Stream) -> (Vec<f64>, f64) {
    let (u, v) = (random.between(-1.0, 1.0), random.between(-1.0, 1.0));
    let hill = |x: f64, y: f64| exp(-7.0 * ((u - x) * (u - x) + (v - y) * (v - y)));
    match data {
        DataSet::Line => (vec![0.3 + 1.7 * u], 0.6 + 0.9 * (0.3 + 1.7 * u)),
        DataSet::Valley => (vec![3.0 + 2.0 * u], 2.0 - 0.5 * (3.0 + 2.0 * u)),
        DataSet::Wave => (vec![3.0 * u], sin(4.0 * u)),
        DataSet::Plane => (vec![5.0 * u, 5.0 * v], 0.6 * u + 0.4 * v),
        _ => (
            vec![5.0 * u, 5.0 * v],
            hill(-0.45, 0.45) + hill(0.45, -0.45) - hill(0.45, 0.45) - hill(-0.45, -0.45),
        ),
    }
}

/// The 8×8 digits, with pixels from 0 to 1.
pub fn digits() -> Rows {
    const RECORDS: &[u8] = include_bytes!("../../../www/data/digits.bin");
    let mut rows = Rows::empty(64, 10);
    for [pixels @ .., digit] in RECORDS.as_chunks::<65>().0 {
        rows.push_class(&pixels.map(|ink| f64::from(ink) / 16.0), usize::from(*digit));
    }
    rows
}
