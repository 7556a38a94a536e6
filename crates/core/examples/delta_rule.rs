//! The delta rule in plain loops, fitting a line: `cargo run -p downhill-core --example delta_rule`

/// The training set D. Each example is (x, t), and x₀ = 1 is the bias's input.
pub const EXAMPLES: [([f64; 2], f64); 4] =
    [([1.0, 1.0], 6.0), ([1.0, 2.0], 5.0), ([1.0, 3.0], 7.0), ([1.0, 4.0], 10.0)];
/// The learning rate η.
pub const ETA: f64 = 0.02;
/// Small starting weights.
pub const START: [f64; 2] = [0.03, -0.04];

pub fn train(epochs: u32) -> [f64; 2] {
    let mut w = START;
    for _ in 0..epochs {
        let mut delta_w = [0.0; 2]; // Δw_i ← 0
        for (x, t) in EXAMPLES {
            let o: f64 = (0..2).map(|i| w[i] * x[i]).sum(); // o = w · x
            for i in 0..2 {
                delta_w[i] += ETA * (t - o) * x[i]; // Δw_i ← Δw_i + η (t − o) x_i
            }
        }
        for i in 0..2 {
            w[i] += delta_w[i]; // w_i ← w_i + Δw_i
        }
    }
    w
}

fn main() {
    let [w0, w1] = train(1000);
    println!("o = {w0:.3} + {w1:.3} x, and the least-squares line is 3.5 + 1.4 x");
}
