//! Activation functions.

mod text;

pub use text::ActivationError;

/// A curve of the user's own, for [`Activation::Custom`].
pub trait Curve: Send + Sync {
    fn value_and_slope(&self, x: f64) -> (f64, f64);
}

/// A number that shapes an activation, and the values it may take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameter {
    pub symbol: &'static str,
    pub value: f64,
    pub min: f64,
    pub max: f64,
}

macro_rules! activations {
    ($($variant:ident $(($($field:ident: $symbol:literal = $default:expr, $range:expr);+))? $name:literal $label:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Activation { $($variant $(($(activations!(@type $field)),+))?),+ }
        impl Activation {
            pub const ALL: &[Self] = &[$(Self::$variant $(($($default),+))?),+];
            pub fn name(self) -> &'static str { match self { $(Self::$variant { .. } => $name),+ } }
            pub fn label(self) -> &'static str { match self { $(Self::$variant { .. } => $label),+ } }
            pub fn parameters(self) -> alloc::vec::Vec<Parameter> {
                match self { $(Self::$variant $(($($field),+))? => alloc::vec![$($(
                    Parameter { symbol: $symbol, value: $field, min: *$range.start(), max: *$range.end() }
                ),+)?]),+ }
            }
            pub fn with_parameter(mut self, index: usize, value: f64) -> Self {
                let fields: &mut [&mut f64] = match &mut self { $(Self::$variant $(($($field),+))? => &mut [$($($field),+)?]),+ };
                if let Some(field) = fields.get_mut(index) { **field = value; }
                self
            }
        }
    };
    (@type $field:ident) => { f64 };
}

activations! {
    Linear "linear" "Linear";
    Sigmoid "sigmoid" "Sigmoid";
    Tanh "tanh" "Tanh";
    Relu "relu" "ReLU";
    Step "step" "Step";
    LeakyRelu(a: "a" = 0.1, -1.0..=1.0) "leaky-relu" "Leaky ReLU";
    Prelu(a: "a" = 0.25, -1.0..=1.0) "prelu" "PReLU";
    Rrelu(a: "a" = 1.0 / 8.0, 0.0..=1.0; b: "b" = 1.0 / 3.0, 0.0..=1.0) "rrelu" "RReLU";
    HardTanh(a: "a" = -1.0, -10.0..=10.0; b: "b" = 1.0, -10.0..=10.0) "hard-tanh" "Hard tanh";
    Elu(alpha: "α" = 1.0, 0.0..=10.0) "elu" "ELU";
    Selu "selu" "SELU";
    Gelu "gelu" "GELU";
    GeluTanh "gelu-tanh" "GELU (tanh)";
    Mish "mish" "Mish";
    Softsign "softsign" "Softsign";
    Swish(beta: "β" = 1.0, 0.0..=20.0) "swish" "Swish";
    Softplus(beta: "β" = 1.0, 0.05..=20.0) "softplus" "Softplus";
    HardSigmoid "hard-sigmoid" "Hard sigmoid";
    HardSwish "hard-swish" "Hard swish";
    TanhShrink "tanh-shrink" "Tanh shrink";
    SoftShrink(lambda: "λ" = 0.5, 0.0..=10.0) "soft-shrink" "Soft shrink";
    HardShrink(lambda: "λ" = 0.5, 0.0..=10.0) "hard-shrink" "Hard shrink";
    Softmax "softmax" "Softmax";
    Custom "custom" "Your own";
}
