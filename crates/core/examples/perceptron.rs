//! The perceptron rule in plain loops, learning AND: `cargo run -p downhill-core --example perceptron`

/// The training set D. Each example is (x, t), and x₀ = 1 is the bias's input.
pub const EXAMPLES: [([f64; 3], f64); 4] =
    [([1.0, 0.0, 0.0], 0.0), ([1.0, 0.0, 1.0], 0.0), ([1.0, 1.0, 0.0], 0.0), ([1.0, 1.0, 1.0], 1.0)];
/// The learning rate η.
pub const ETA: f64 = 0.1;
/// Small starting weights.
pub const START: [f64; 3] = [0.03, -0.04, 0.02];

/// Returns the weights, and how many epochs it took.
pub fn train() -> ([f64; 3], u32) {
    let (mut w, mut epochs) = (START, 0);
    // Until an epoch has no mistake, which happens only if D is separable:
    loop {
        let mut mistaken = false;
        for (x, t) in EXAMPLES {
            let net: f64 = (0..3).map(|i| w[i] * x[i]).sum(); // net = w · x
            let o = if net > 0.0 { 1.0 } else { 0.0 }; // o = 1 if net > 0, else 0
            for i in 0..3 {
                w[i] += ETA * (t - o) * x[i]; // w_i ← w_i + η (t − o) x_i
            }
            mistaken |= o != t;
        }
        epochs += 1;
        if !mistaken {
            return (w, epochs);
        }
    }
}

fn main() {
    let ([w0, w1, w2], epochs) = train();
    println!("After {epochs} epochs, x₁ AND x₂ is 1 where {w0:.2} + {w1:.2} x₁ + {w2:.2} x₂ > 0");
}
