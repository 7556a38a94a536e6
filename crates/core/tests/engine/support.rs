//! Made-up data, and comparisons.

use downhill_core::*;

/// Each value is within `tolerance` × (1 + |expected|).
#[track_caller]
pub fn assert_close(what: &str, got: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(got.len(), expected.len(), "{what}: lengths differ");
    for (index, (got, expected)) in got.iter().zip(expected).enumerate() {
        let close = (got - expected).abs() <= tolerance * (1.0 + expected.abs());
        assert!(close, "{what}[{index}] is {got}, not {expected}");
    }
}

pub fn random(seed: u32) -> Stream {
    stream(seed, Purpose::Data, 0)
}

/// Uniform between −1 and 1.
pub fn draw(random: &mut Stream, count: usize) -> Vec<f64> {
    (0..count).map(|_| random.between(-1.0, 1.0)).collect()
}

/// Random inputs, each with one target that is a function of them.
pub fn examples<T: Real>(
    seed: u32,
    rows: usize,
    width: usize,
    mut target: impl FnMut(&[f64], &mut Stream) -> f64,
) -> Examples<T> {
    let mut random = random(seed);
    let inputs = draw(&mut random, rows * width);
    let targets: Vec<f64> = inputs.chunks(width).map(|x| target(x, &mut random)).collect();
    Examples::new(&inputs, width, &targets, 1)
}

/// 1 + 2x₁ − 3x₂, with noise.
pub fn noisy_plane<T: Real>(rows: usize) -> Sets<T> {
    examples(1, rows, 2, |x, random| 1.0 + 2.0 * x[0] - 3.0 * x[1] + 0.3 * random.normal()).into()
}

pub fn truth_table<T: Real>(targets: [f64; 4]) -> Sets<T> {
    Examples::new(&[0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0], 2, &targets, 1).into()
}

pub const XOR: [f64; 4] = [0.0, 1.0, 1.0, 0.0];

pub fn linear_unit(inputs: usize) -> Architecture {
    Architecture::dense(inputs, &[(1, Activation::Linear)])
}

pub fn full_batch(rate: f64) -> Recipe {
    Recipe { batch: Batch::All, rate, ..Recipe::default() }
}

pub fn start<T: Real>(architecture: &Architecture, recipe: Recipe, sets: &Sets<T>) -> Trainer<T> {
    Trainer::new(architecture, Init::Xavier, None, recipe, sets).unwrap()
}

pub fn start_at<T: Real>(
    architecture: &Architecture,
    weights: &[f64],
    recipe: Recipe,
    sets: &Sets<T>,
) -> Trainer<T> {
    Trainer::new(architecture, Init::Zero, Some(weights), recipe, sets).unwrap()
}

pub fn next_update<T: Real>(trainer: &mut Trainer<T>, sets: &Sets<T>) -> Progress {
    let position = trainer.position();
    trainer.advance(sets, Position { update: position.update + 1, ..position }, &mut { u64::MAX })
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), x| (sum + x, count + 1.0));
    sum / count
}
