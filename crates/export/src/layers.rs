//! The network in PyTorch's terms: its modules, and its weights as named tensors.

use downhill_common::number_text;
use downhill_core::{Activation, Pooling, Shape};
use downhill_run::{Precision, Run};
use safetensors::Dtype;
use safetensors::tensor::TensorView;

pub struct Tensor {
    /// Its key in the script's `state_dict`.
    pub name: String,
    pub shape: Vec<usize>,
    /// Where each of its values lies in the flat list of weights.
    pub places: Vec<usize>,
}

fn layer_name(run: &Run, layer: usize) -> String {
    let numbering = run.numbering();
    match layer + usize::from(!numbering.is_convolved) {
        _ if layer + 1 == numbering.layers.len() => "output".into(),
        0 => "filters".into(),
        number => format!("hidden{number}"),
    }
}

/// In the order of `model.parameters()`.
pub fn tensors(run: &Run) -> Vec<Tensor> {
    let (architecture, numbering) = (run.architecture(), run.numbering());
    let mut tensors = Vec::new();
    for (layer, shape) in numbering.layers.iter().enumerate() {
        let mut add = |suffix: &str, shape: Vec<usize>, places: Vec<usize>| {
            tensors.push(Tensor { name: layer_name(run, layer) + suffix, shape, places });
        };
        let incoming = || (0..shape.units).map(|unit| numbering.incoming(layer, unit));
        let window =
            architecture.convolution.filter(|_| layer == 0).map(|c| c.window_shape(architecture.inputs));
        let sides =
            window.map_or(vec![shape.units, shape.inputs], |w| vec![shape.units, 1, w.height, w.width]);
        add(".weight", sides, incoming().flatten().collect());
        if numbering.has_bias {
            add(".bias", vec![shape.units], incoming().map(|weights| weights.start - 1).collect());
        }
        if let Some(slope) = numbering.slope(layer) {
            add("_f.weight", vec![1], vec![slope]);
        }
    }
    tensors
}

/// Little-endian, in the run's precision.
pub fn bytes(values: impl Iterator<Item = f64>, precision: Precision) -> Vec<u8> {
    match precision {
        Precision::F32 => values.flat_map(|value| (value as f32).to_le_bytes()).collect(),
        Precision::F64 => values.flat_map(f64::to_le_bytes).collect(),
    }
}

/// Averaged networks are numbered, as in an `nn.ModuleList`.
pub fn safetensors(run: &Run) -> Result<Vec<u8>, String> {
    let (precision, tensors, mut contents) = (run.config().precision, tensors(run), Vec::new());
    for member in 0..run.members() {
        let prefix = if run.members() > 1 { format!("{member}.") } else { String::new() };
        let weights = run.member_weights(member);
        for Tensor { name, shape, places } in &tensors {
            contents.push((
                format!("{prefix}{name}"),
                shape,
                bytes(places.iter().map(|&at| weights[at]), precision),
            ));
        }
    }
    let kind = if precision == Precision::F32 { Dtype::F32 } else { Dtype::F64 };
    let views =
        contents.iter().map(|(name, shape, bytes)| Ok((name, TensorView::new(kind, shape.to_vec(), bytes)?)));
    let views: Result<Vec<_>, safetensors::SafeTensorError> = views.collect();
    views.and_then(|views| safetensors::serialize(views, None)).map_err(|error| error.to_string())
}

/// The name and constructor of each module, in order.
pub fn modules(run: &Run, dropout: Option<f64>) -> Vec<(String, String)> {
    let (architecture, numbering) = (run.architecture(), run.numbering());
    let (inputs, bias) = (architecture.inputs, if numbering.has_bias { "" } else { ", bias=False" });
    let pair = |shape: Shape| format!("({}, {})", shape.height, shape.width);
    let mut modules = Vec::new();
    for (layer, shape) in numbering.layers.iter().enumerate() {
        let mut add = |suffix: &str, module: String| modules.push((layer_name(run, layer) + suffix, module));
        match architecture.convolution.filter(|_| layer == 0) {
            Some(filters) => {
                add("_image", format!("nn.Unflatten(1, (1, {}, {}))", inputs.height, inputs.width));
                add(
                    "",
                    format!("nn.Conv2d(1, {}, {}{bias})", shape.units, pair(filters.window_shape(inputs))),
                );
                add("_f", activation(run, shape.activation));
                match filters.pooling {
                    Pooling::Max => {
                        add("_pool", format!("nn.MaxPool2d({})", pair(filters.pool_shape(inputs))))
                    }
                    Pooling::Mean => {
                        add("_pool", format!("nn.AvgPool2d({})", pair(filters.pool_shape(inputs))))
                    }
                    Pooling::None => {}
                }
                add("_row", "nn.Flatten()".into());
            }
            None => {
                add("", format!("nn.Linear({}, {}{bias})", shape.inputs, shape.units));
                add("_f", activation(run, shape.activation));
            }
        }
        if let Some(share) = dropout.filter(|_| layer + 1 < numbering.layers.len()) {
            add("_dropout", format!("nn.Dropout({})", number_text(share)));
        }
    }
    modules
}

fn activation(run: &Run, activation: Activation) -> String {
    use Activation::*;
    let module = match activation {
        Linear => "nn.Identity",
        Sigmoid => "nn.Sigmoid",
        Tanh => "nn.Tanh",
        Relu => "nn.ReLU",
        LeakyRelu(_) => "nn.LeakyReLU",
        Rrelu(..) => "nn.RReLU",
        // PyTorch refuses ends that meet.
        HardTanh(low, high) if low == high => {
            return format!("Each(lambda x: 0 * x + {})", number_text(low));
        }
        HardTanh(..) => "nn.Hardtanh",
        Elu(_) => "nn.ELU",
        Selu => "nn.SELU",
        Gelu => "nn.GELU",
        Mish => "nn.Mish",
        Softsign => "nn.Softsign",
        Softplus(_) => "nn.Softplus",
        HardSigmoid => "nn.Hardsigmoid",
        HardSwish => "nn.Hardswish",
        TanhShrink => "nn.Tanhshrink",
        SoftShrink(_) => "nn.Softshrink",
        HardShrink(_) => "nn.Hardshrink",
        Prelu(_) => return "nn.PReLU()".into(),
        GeluTanh => return "nn.GELU(approximate=\"tanh\")".into(),
        Softmax => return "nn.Softmax(dim=1)".into(),
        Swish(1.0) => return "nn.SiLU()".into(),
        Swish(beta) => return format!("Each(lambda x: x * torch.sigmoid({} * x))", number_text(beta)),
        Custom => return format!("Formula(lambda x: {})", run.config().formula.python()),
        Step if run.architecture().fires_at_zero => {
            return "Each(lambda x: (x.sign() + 1).clamp(0, 1))".into();
        }
        Step => return "Each(lambda x: x.sign().relu())".into(),
    };
    let parameters: Vec<String> = activation.parameters().iter().map(|p| number_text(p.value)).collect();
    format!("{module}({})", parameters.join(", "))
}
