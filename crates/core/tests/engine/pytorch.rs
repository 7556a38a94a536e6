//! Agreement with PyTorch. `tests/reference/pytorch.py` makes the values.

use downhill_core::*;
use serde_json::Value;

use crate::support::assert_close;

fn reference(section: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("../../../../tests/reference/pytorch.json")).unwrap();
    all[section].as_array().unwrap().clone()
}

/// Every number in a value, in order.
fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        number => vec![number.as_f64().unwrap()],
    }
}

fn size(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn activation(value: &Value) -> Activation {
    value.as_str().unwrap().parse().unwrap()
}

fn choose<C: Copy>(value: &Value, choices: &[(&str, C)]) -> C {
    choices.iter().find(|(name, _)| value == name).unwrap().1
}

fn architecture(settings: &Value, inputs: usize, outputs: usize) -> Architecture {
    let hidden = settings["hidden"].as_array().unwrap().iter().enumerate();
    let hidden = hidden.map(|(index, units)| (size(units), activation(&settings["activation"][index])));
    let height = settings.get("shape").map_or(1, |shape| size(&shape[0]));
    Architecture {
        inputs: Shape { height, width: inputs / height },
        convolution: settings.get("convolution").map(|c| Convolution {
            filters: size(&c["filters"]),
            window: size(&c["window"]),
            activation: activation(&c["activation"]),
            pooling: choose(
                &c["pooling"],
                &[("none", Pooling::None), ("max", Pooling::Max), ("mean", Pooling::Mean)],
            ),
            pool: size(&c["pool"]),
        }),
        layers: hidden.chain([(outputs, activation(&settings["output"]))]).collect(),
        bias: choose(
            &settings["bias"],
            &[("learned", Bias::Learned), ("fixed", Bias::Fixed), ("none", Bias::None)],
        ),
        ..Architecture::dense(inputs, &[])
    }
}

fn recipe(settings: &Value) -> Recipe {
    use Optimizer::*;
    let optimizers = [
        ("sgd", Sgd),
        ("momentum", Momentum),
        ("nesterov", Nesterov),
        ("adagrad", AdaGrad),
        ("rmsprop", RmsProp),
        ("adam", Adam),
        ("rprop", Rprop),
    ];
    Recipe {
        loss: choose(&settings["loss"], &[("squared", Loss::Squared), ("cross-entropy", Loss::CrossEntropy)]),
        reduce: choose(&settings["reduce"], &[("mean", Reduce::Mean), ("sum", Reduce::Sum)]),
        batch: if settings["batch"] == "all" { Batch::All } else { Batch::Of(size(&settings["batch"])) },
        optimizer: choose(&settings["optimizer"], &optimizers),
        rate: settings["rate"].as_f64().unwrap(),
        l2: settings["l2"].as_f64().unwrap(),
        l1: settings["l1"].as_f64().unwrap(),
        shuffle: false,
        ..Recipe::default()
    }
}

fn check_runs<T: Real>(tolerance: f64) {
    for run in reference("runs") {
        let (settings, given) = (&run["settings"], &run["given"]);
        let check = |when: &str, what: &str, got: &[f64]| {
            assert_close(&format!("{settings}: {what} {when}"), got, &numbers(&run[when][what]), tolerance);
        };
        let (inputs, outputs) = (numbers(&given["inputs"][0]).len(), numbers(&given["targets"][0]).len());
        let sets = Sets::from(Examples::<T>::new(
            &numbers(&given["inputs"]),
            inputs,
            &numbers(&given["targets"]),
            outputs,
        ));
        let (architecture, weights) = (architecture(settings, inputs, outputs), numbers(&given["weights"]));
        let mut trainer =
            Trainer::new(&architecture, Init::Zero, Some(&weights), recipe(settings), &sets).unwrap();

        check("before", "loss", &[trainer.loss(&sets.train)]);
        check("before", "gradient", &trainer.gradient(&sets.train));
        trainer.train(&sets, size(&run["epochs"]) as u32);
        check("after", "weights", &trainer.weights());
        check("after", "loss", &[trainer.loss(&sets.train)]);
        check("after", "outputs", &trainer.predict(&sets.train));
    }
}

fn check_curves<T: Real>(tolerance: f64) {
    for curve in reference("curves") {
        let activation = activation(&curve["name"]);
        let (values, slopes) = activation.curve_in::<T>(&numbers(&curve["x"]));
        // PyTorch rounds this one slope, 1/6, to f32.
        let slope_tolerance =
            if activation == Activation::HardSigmoid { tolerance.max(1e-8) } else { tolerance };
        assert_close(&format!("{activation}"), &values, &numbers(&curve["value"]), tolerance);
        assert_close(&format!("slope of {activation}"), &slopes, &numbers(&curve["slope"]), slope_tolerance);
    }
}

#[test]
fn runs_agree_in_f64() {
    check_runs::<f64>(1e-11);
}

#[test]
fn runs_agree_in_f32() {
    check_runs::<f32>(1e-4);
}

#[test]
fn curves_agree_in_f64() {
    check_curves::<f64>(1e-14);
}

#[test]
fn curves_agree_in_f32() {
    check_curves::<f32>(1e-6);
}
