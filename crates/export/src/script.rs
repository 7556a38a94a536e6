//! A PyTorch script that repeats a run: the code first, and then its data and starting weights.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use downhill_common::{Choice, number_text};
use downhill_core::{Activation, Bias, Loss, Phase, Position, Reduce};
use downhill_data::{Feature, Rows};
use downhill_run::{Failure, Precision, Run};
use miniz_oxide::deflate::compress_to_vec_zlib;

use crate::training::Training;
use crate::{caveats, layers};

const HELPERS: &str = include_str!("helpers.py");
/// More numbers than this are packed, since nobody would read them.
const MOST_READABLE: usize = 20_000;

pub fn write(run: &Run, link: Option<&str>) -> Result<String, Failure> {
    let (config, data) = (run.config(), run.data());
    let reached = Some(run.position()).filter(|at| at.phase == Phase::Training).unwrap_or(Position::epoch(0));
    let training = Training::new(run, reached);
    let (inputs, outputs) = (run.architecture().inputs.len(), run.architecture().outputs());

    let (mut main, mut blocks) = (String::new(), format!("# A row for each example: {}\n", columns(run)));
    let mut report = "    print(\"training loss\", loss(inputs, targets).item())\n".to_owned();
    for (name, prefix, rows) in [("TRAIN", "", &data.train), ("TEST", "test_", &data.test)] {
        if !rows.is_empty() {
            let (read, block) = literal(name, &as_given(run, rows), inputs + outputs, config.precision);
            main += &format!(
                "    {prefix}inputs, {prefix}targets = {read}.view(-1, {}).split([{inputs}, {outputs}], dim=1)\n",
                inputs + outputs
            );
            blocks += &block;
        }
    }
    if !data.test.is_empty() {
        report.insert_str(0, "    print(\"test loss\", loss(test_inputs, test_targets).item())\n");
    }

    let weights = run.replayed(Position::epoch(0), false)?.weights();
    let places = layers::tensors(run).into_iter().flat_map(|tensor| tensor.places);
    let (read, block) =
        literal("START", &places.map(|at| weights[at]).collect::<Vec<_>>(), 5, config.precision);
    blocks += &format!("# The starting weights, in the order of model.parameters().\n{block}");
    main += "    layers = OrderedDict(\n";
    for (name, module) in layers::modules(run, training.dropout()) {
        main += &format!("        {name}={module},\n");
    }
    main += &format!(
        "    )\n    model = nn.Sequential(layers)\n    nn.utils.vector_to_parameters({read}, model.parameters())\n"
    );
    if config.bias == Bias::Fixed {
        main += "    for name, parameter in model.named_parameters():\n        parameter.requires_grad_(\"bias\" not in name)\n";
    }
    let result = match run.members() {
        1 => "model".into(),
        members => format!("Average([deepcopy(model) for _ in range({members})])"),
    };
    main += &format!("{}\n{}\n    model.eval()\n{report}    return {result}\n", loss(run), training.write());

    let is_named = |helper: &&str| {
        helper.split([' ', '(']).nth(1).is_some_and(|name| main.contains(&format!("{name}(")))
    };
    let helpers: String = HELPERS
        .trim_end()
        .split("\n\n\n")
        .skip(1)
        .filter(is_named)
        .map(|code| format!("{code}\n\n\n"))
        .collect();
    let imports = [
        ("base64.", "import base64\nimport zlib\n"),
        ("", "from collections import OrderedDict\n"),
        ("Callable", "from collections.abc import Callable\n"),
        ("class Average", "from copy import deepcopy\n"),
    ];
    let imports: String =
        imports.iter().filter(|(sign, _)| helpers.contains(sign)).map(|(_, line)| *line).collect();
    let precision =
        if config.precision == Precision::F64 { "\ntorch.set_default_dtype(torch.float64)\n" } else { "" };
    Ok(format!(
        "{}\n{imports}\nimport torch\nfrom torch import Tensor, nn\n{precision}\n\ndef main() -> nn.Module:\n{main}\n\n{helpers}{blocks}\n\
         if __name__ == \"__main__\":\n    main()\n",
        preface(run, reached, link)
    ))
}

fn preface(run: &Run, reached: Position, link: Option<&str>) -> String {
    let config = run.config();
    let mut lines =
        vec![format!("A run from Downhill, where its training loss is {}.", number_text(run.loss()))];
    lines.extend(link.filter(|link| link.len() < 400).map(|link| format!("Its link ends in {link}")));
    lines.extend(config.data.set.credit().map(str::to_owned));
    lines.extend(caveats(config, reached).into_iter().map(str::to_owned));
    format!("\"\"\"{}\n\"\"\"\n", lines.join("\n"))
}

fn loss(run: &Run) -> String {
    let config = run.config();
    let total = match (config.loss_function(), config.output_activation()) {
        (Loss::Squared, _) => "0.5 * (t - model(x)).square().sum()",
        (_, Activation::Softmax) => "nn.functional.cross_entropy(net(x), t, reduction=\"sum\")",
        _ => "nn.functional.binary_cross_entropy_with_logits(net(x), t, reduction=\"sum\")",
    };
    let net = if total.contains("net(") {
        "    net = model[:-1]  # Cross-entropy applies the last activation itself.\n"
    } else {
        ""
    };
    let mean = if config.reduce == Reduce::Mean { " / len(x)" } else { "" };
    format!("{net}\n    def loss(x: Tensor, t: Tensor) -> Tensor:\n        return {total}{mean}\n")
}

/// Names the columns. A user's names are quoted and escaped, so that none can end the comment.
fn columns(run: &Run) -> String {
    const MOST: usize = 20;
    let config = run.config();
    let mut names = config.input_names();
    if let Some(features) = config.input_features() {
        let plain = |feature: Feature| match feature {
            Feature::X1 => names[0].clone(),
            Feature::X2 => names[1].clone(),
            _ => feature.label().into(),
        };
        names = features.into_iter().map(plain).collect();
    }
    let list = |names: &[String]| {
        let quoted: Vec<String> = names.iter().take(MOST).map(|name| format!("{name:?}")).collect();
        quoted.join(", ") + if names.len() > MOST { ", …" } else { "" }
    };
    let coding = if run.data().coding.is_some() || config.standardise {
        " Numbers are standardised by the training rows."
    } else {
        ""
    };
    format!("the inputs {}, and then the targets for {}.{coding}", list(&names), list(&config.target_names()))
}

/// Each example's inputs and then its targets, as the network is given them.
fn as_given(run: &Run, rows: &Rows) -> Vec<f64> {
    let examples = run.preprocessing().examples::<f64>(rows);
    let (inputs, targets) = (examples.input_width(), examples.target_width());
    (0..examples.len())
        .flat_map(|row| examples.input(row)[..inputs].iter().chain(&examples.target(row)[..targets]))
        .copied()
        .collect()
}

/// The expression that reads a list of numbers, and the constant that holds it.
fn literal(name: &str, values: &[f64], per_line: usize, precision: Precision) -> (String, String) {
    let word = |&value: &f64| {
        if precision == Precision::F32 { (value as f32).to_string() } else { number_text(value) }
    };
    let (reader, lines): (_, Vec<String>) = if values.len() <= MOST_READABLE {
        (
            "numbers",
            values.chunks(per_line).map(|line| line.iter().map(word).collect::<Vec<_>>().join(" ")).collect(),
        )
    } else {
        let deflated = compress_to_vec_zlib(&layers::bytes(values.iter().copied(), precision), 3);
        ("unpacked", deflated.chunks(75).map(|line| STANDARD.encode(line)).collect())
    };
    (format!("{reader}({name})"), format!("{name} = \"\"\"\n{}\n\"\"\"\n", lines.join("\n")))
}
