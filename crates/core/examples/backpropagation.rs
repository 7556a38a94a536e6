//! Backpropagation in plain loops, learning XOR with two sigmoid hidden units and one sigmoid output:
//! `cargo run -p downhill-core --example backpropagation`

/// The training set D. Each example is (x, t), and x₀ = 1 is the bias's input.
pub const EXAMPLES: [([f64; 3], f64); 4] =
    [([1.0, 0.0, 0.0], 0.0), ([1.0, 0.0, 1.0], 1.0), ([1.0, 1.0, 0.0], 1.0), ([1.0, 1.0, 1.0], 0.0)];
/// The learning rate η.
pub const ETA: f64 = 0.5;
/// Small starting weights w_ji, with a row for each unit j: the two hidden units, then the output unit K.
pub const START: [[f64; 3]; 3] = [[0.03, -0.04, 0.02], [-0.01, 0.05, 0.04], [0.02, -0.03, 0.05]];
const K: usize = 2;

/// Returns each unit's inputs x_ji and its output o_j = σ(Σ_i w_ji x_ji).
pub fn forward(w: &[[f64; 3]; 3], input: [f64; 3]) -> ([[f64; 3]; 3], [f64; 3]) {
    let unit = |j: usize, x: [f64; 3]| 1.0 / (1.0 + f64::exp(-(0..3).map(|i| w[j][i] * x[i]).sum::<f64>()));
    let hidden = [1.0, unit(0, input), unit(1, input)];
    ([input, input, hidden], [hidden[1], hidden[2], unit(K, hidden)])
}

pub fn train(epochs: u32) -> [[f64; 3]; 3] {
    let mut w = START;
    for _ in 0..epochs {
        for (input, t) in EXAMPLES {
            let (x, o) = forward(&w, input);
            let mut delta = [0.0; 3];
            delta[K] = o[K] * (1.0 - o[K]) * (t - o[K]); // δ_k = o_k (1 − o_k) (t_k − o_k)
            for h in 0..K {
                delta[h] = o[h] * (1.0 - o[h]) * w[K][h + 1] * delta[K]; // δ_h = o_h (1 − o_h) Σ_k w_kh δ_k
            }
            for j in 0..3 {
                for i in 0..3 {
                    w[j][i] += ETA * delta[j] * x[j][i]; // w_ji ← w_ji + η δ_j x_ji
                }
            }
        }
    }
    w
}

fn main() {
    let w = train(20_000);
    for (input, t) in EXAMPLES {
        let (_, o) = forward(&w, input);
        println!("{} XOR {} is {t}, and the network gives {:.3}", input[1], input[2], o[K]);
    }
}
