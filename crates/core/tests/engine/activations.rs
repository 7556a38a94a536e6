//! What PyTorch's values do not cover: extremes, NaN, text, and curves that it lacks.

use std::sync::Arc;

use downhill_core::Activation::*;
use downhill_core::*;

use crate::support::*;

fn built_in() -> impl Iterator<Item = Activation> {
    Activation::ALL.iter().copied().filter(|&activation| activation != Custom)
}

#[test]
fn curves_stay_finite_far_from_zero() {
    for activation in built_in() {
        let singles = activation.curve_in::<f32>(&[-1e37, -1e20, -1e9, -200.0, 200.0, 1e9, 1e20, 1e37]);
        let doubles = activation.curve(&[-1e300, -1e160, -800.0, 800.0, 1e160, 1e300]);
        let all = [singles.0, singles.1, doubles.0, doubles.1].concat();
        assert!(all.iter().all(|x| x.is_finite()), "{activation}: {all:?}");
    }
}

#[test]
fn small_values_and_slopes_keep_their_digits() {
    type Exact = fn(f64) -> (f64, f64);
    let sigmoid: Exact = |x| (1.0 / (1.0 + (-x).exp()), 0.25 / (x / 2.0).cosh().powi(2));
    let curves: [(Activation, Exact); 4] = [
        (Sigmoid, sigmoid),
        (Tanh, |x| (x.tanh(), x.cosh().powi(-2))),
        (Softplus(1.0), |x| (x.exp().ln_1p(), 1.0 / (1.0 + (-x).exp()))),
        (Elu(1.0), |x| if x > 0.0 { (x, 1.0) } else { (x.exp_m1(), x.exp()) }),
    ];
    let sizes = (0..1000).map(|step| f64::from((1e-8 * 1.0223_f64.powi(step)) as f32));
    let xs: Vec<f64> = sizes.flat_map(|x| [x, -x]).collect();
    for (activation, exact) in curves {
        for ((values, slopes), epsilon) in [
            (activation.curve_in::<f32>(&xs), f64::from(f32::EPSILON)),
            (activation.curve(&xs), f64::EPSILON),
        ] {
            for ((&x, value), slope) in xs.iter().zip(values).zip(slopes) {
                // Rounding x itself moves eˣ by a share of |x| ε.
                let allowed = (4.0 + 2.0 * x.abs()) * epsilon;
                let errors = [value / exact(x).0 - 1.0, slope / exact(x).1 - 1.0];
                assert!(errors.iter().all(|error| error.abs() < allowed), "{activation} at {x}: {errors:?}");
            }
        }
    }
}

#[test]
fn both_precisions_draw_the_same_curves() {
    let xs = Vec::from_iter((-1024..=1024).map(|step| f64::from(step) / 64.0));
    for activation in built_in() {
        let (single, double) = (activation.curve_in::<f32>(&xs), activation.curve(&xs));
        assert_close(activation.name(), &[single.0, single.1].concat(), &[double.0, double.1].concat(), 4e-7);
    }
}

#[test]
fn nan_is_never_hidden() {
    for activation in built_in() {
        assert!(activation.curve(&[f64::NAN]).0[0].is_nan(), "{activation}");
        assert!(activation.curve_in::<f32>(&[-f64::NAN]).0[0].is_nan(), "{activation}");
    }
    let convolution = Convolution { filters: 1, window: 1, activation: Relu, pooling: Pooling::Max, pool: 9 };
    let architecture = Architecture { convolution: Some(convolution), ..linear_unit(3) };
    let network = Network::<f32>::new(&architecture, &[1.0; 4], Loss::Squared, Reduce::Sum).unwrap();
    assert!(network.predict(&Examples::unlabelled(&[1.0, f64::NAN, 2.0], 3))[0].is_nan());
}

#[test]
fn curves_that_pytorch_lacks() {
    assert_eq!(Step.curve(&[-1.0, 0.0, 1e-300]), (vec![0.0, 0.0, 1.0], vec![0.0; 3]));
    let (value, slope) = Swish(2.0).curve(&[3_f64.ln() / 2.0]);
    assert_close("swish", &[value[0], slope[0]], &[0.375 * 3_f64.ln(), 0.75 + 0.1875 * 3_f64.ln()], 1e-15);
    assert_close("softmax", &Softmax.curve(&[1000.0, 1000.0 + 3_f64.ln()]).0, &[0.25, 0.75], 1e-13);
}

#[test]
fn a_custom_curve_trains_like_the_built_in_one() {
    /// tanh, but undefined at 0, where the unused lanes of a vector sit.
    struct HoledTanh;
    impl Curve for HoledTanh {
        fn value_and_slope(&self, x: f64) -> (f64, f64) {
            if x == 0.0 { (f64::NAN, f64::NAN) } else { (x.tanh(), x.cosh().powi(-2)) }
        }
    }
    let sets = noisy_plane::<f64>(20);
    let [custom, built_in] = [Custom, Tanh].map(|activation| {
        let layers = [(3, activation), (3, activation), (1, activation)];
        let architecture =
            Architecture { custom: Some(Arc::new(HoledTanh)), ..Architecture::dense(2, &layers) };
        let mut trainer = start(&architecture, Recipe::default(), &sets);
        trainer.train(&sets, 5);
        trainer.weights()
    });
    assert_close("weights", &custom, &built_in, 1e-13);
}

#[test]
fn text_is_shortest_and_reads_back() {
    for &activation in Activation::ALL {
        assert_eq!(activation.to_string(), activation.name());
        assert_eq!(activation.name().parse(), Ok(activation));
    }
    for (activation, text) in
        [(Elu(0.5), "elu:0.5"), (HardTanh(0.0, 1.0), "hard-tanh:0"), (Rrelu(0.125, 0.5), "rrelu:0.125:0.5")]
    {
        assert_eq!(activation.to_string(), text);
        assert_eq!(text.parse(), Ok(activation));
    }
}

#[test]
fn bad_text_names_its_fault() {
    for (text, message) in [
        ("tan", "there is no activation called “tan”"),
        ("elu:x", "the activation's parameter “x” is not a number"),
        ("relu:1", "relu takes no parameter"),
        ("elu:1:2", "elu takes only one parameter"),
        ("softplus:0", "β of softplus must be from 0.05 to 20, not 0"),
        ("elu:nan", "α of elu must be from 0 to 10, not NaN"),
        ("rrelu:0.5:0.2", "a of rrelu must not be above b"),
    ] {
        assert_eq!(text.parse::<Activation>().unwrap_err().to_string(), message);
    }
}
