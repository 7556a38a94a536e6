//! The points and starting weights that TensorFlow Playground makes from a seed. One stream of random numbers
//! gives the points, then their order, then the weights, so every draw here must keep its place.

use std::f64::consts::{PI, TAU};

use downhill_core::{Architecture, Init, Numbering};
use libm::{cos, hypot, log, sin, sqrt};
use rc4::{KeyInit, Rc4, StreamCipher};

use crate::rows::Rows;
use crate::sets::DataSet;
use crate::spec::DataSpec;

/// The default generator of the JavaScript library `seedrandom`.
struct Random(Rc4);

impl Random {
    fn new(seed: &str) -> Self {
        let key: Vec<u8> = seed.encode_utf16().take(256).map(|unit| unit as u8).collect();
        let mut cipher = Rc4::new_from_slice(&key).expect("a seed is not empty");
        cipher.apply_keystream(&mut [0; 256]);
        Self(cipher)
    }

    /// Bytes read as a fraction in base 256, cut to 53 significant bits.
    fn uniform(&mut self) -> f64 {
        let (mut digits, mut places) = (0_u64, 0);
        while digits < 1 << 52 {
            let mut byte = [0];
            self.0.apply_keystream(&mut byte);
            (digits, places) = (digits << 8 | u64::from(byte[0]), places + 8);
        }
        let spare = digits.ilog2() as i32 - 52;
        libm::scalbn((digits >> spare) as f64, spare - places)
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.uniform() * (high - low) + low
    }

    fn pair_within(&mut self, reach: f64) -> [f64; 2] {
        [self.between(-reach, reach), self.between(-reach, reach)]
    }

    /// Marsaglia's polar method.
    fn normal(&mut self) -> f64 {
        loop {
            let [x, y] = self.pair_within(1.0);
            let square = x * x + y * y;
            if square <= 1.0 {
                return sqrt(-2.0 * log(square) / square) * x;
            }
        }
    }

    fn stray(&mut self, point: [f64; 2], reach: f64, noise: f64) -> [f64; 2] {
        let offset = self.pair_within(reach);
        [point[0] + offset[0] * noise, point[1] + offset[1] * noise]
    }
}

/// A point and its target. In four of the sets the noise alters only the target.
fn example(spec: &DataSpec, row: usize, random: &mut Random) -> ([f64; 2], f64) {
    let (noise, half) = (spec.noise, spec.points.div_ceil(2) as usize);
    let is_first_half = row < half;
    let polar = |radius: f64, angle: f64| [radius * sin(angle), radius * cos(angle)];
    match spec.set {
        DataSet::Ring => {
            let radius = if is_first_half { random.between(0.0, 2.5) } else { random.between(3.5, 5.0) };
            let point = polar(radius, random.between(0.0, TAU));
            let [x, y] = random.stray(point, 5.0, noise);
            (point, f64::from(hypot(x, y) < 2.5))
        }
        DataSet::Xor => {
            let point = random.pair_within(5.0).map(|x| x + if x > 0.0 { 0.3 } else { -0.3 });
            let [x, y] = random.stray(point, 5.0, noise);
            (point, f64::from(x * y >= 0.0))
        }
        DataSet::Blobs => {
            let centre = if is_first_half { 2.0 } else { -2.0 };
            ([(); 2].map(|()| centre + sqrt(0.5 + 7.0 * noise) * random.normal()), f64::from(is_first_half))
        }
        DataSet::Spiral => {
            let along = (row % half) as f64 / half as f64;
            let point = polar(5.0 * along, 3.5 * PI * along + if is_first_half { 0.0 } else { PI });
            (random.stray(point, 1.0, noise), f64::from(is_first_half))
        }
        _ => {
            let point = random.pair_within(6.0);
            let [x, y] = random.stray(point, 6.0, noise);
            (point, if spec.set == DataSet::Plane { (x + y) / 10.0 } else { cones(x, y) })
        }
    }
}

/// Six cones that do not overlap, up and down by turns.
fn cones(x: f64, y: f64) -> f64 {
    let cone = |across: f64, up: f64| (1.0 - hypot(x - across, y - up) / 2.0).max(0.0);
    let row = |up: f64| cone(-4.0, up) - cone(0.0, up) + cone(4.0, up);
    row(2.5) - row(-2.5)
}

fn draw(spec: &DataSpec, random: &mut Random) -> Rows {
    let mut examples: Vec<_> = (0..spec.points as usize).map(|row| example(spec, row, random)).collect();
    for count in (1..=examples.len()).rev() {
        examples.swap(count - 1, (random.uniform() * count as f64) as usize);
    }
    let mut rows = Rows::empty(2, 1);
    examples.iter().for_each(|(point, target)| rows.push(point, &[*target]));
    rows
}

/// Every example, training ones first. The first sample is that site's own.
pub fn points(spec: &DataSpec) -> Rows {
    let seed = match spec.sample {
        1 => spec.playground.clone(),
        sample => format!("{sample} sample {}", spec.playground),
    };
    draw(spec, &mut Random::new(&seed))
}

/// Weights within ±0.5 and biases of 0.1. With the first `seed` they are that site's own, which it draws after
/// its points.
pub fn weights(spec: &DataSpec, architecture: &Architecture, seed: u32) -> Vec<f64> {
    let mut random = Random::new(&format!("{seed} weights {}", spec.playground));
    if seed == 1 && spec.has_playground_points() {
        random = Random::new(&spec.playground);
        draw(spec, &mut random);
    }
    let (numbering, mut weights) = (Numbering::new(architecture), Init::Zero.weights(architecture, 0, 0));
    for (layer, shape) in numbering.layers.iter().enumerate() {
        for incoming in (0..shape.units).map(|unit| numbering.incoming(layer, unit)) {
            if numbering.has_bias {
                weights[incoming.start - 1] = 0.1;
            }
            weights[incoming].fill_with(|| random.uniform() - 0.5);
        }
    }
    weights
}
