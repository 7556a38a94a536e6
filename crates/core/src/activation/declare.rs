//! Turns the table of activations into an enum and its methods.

macro_rules! activations {
    (@type $field:ident) => { f64 };
    (
        $units:ident;
        $(
            $(#[$doc:meta])*
            $variant:ident $(($($field:ident: $symbol:literal = $default:expr, $range:expr);+))?,
            $name:literal, $label:literal => $apply:expr;
            $family:ident: $summary:literal, $value:literal, $slope:literal $(, $low:literal to $high:literal)?;
        )+
    ) => {
        /// The function f in o = f(net).
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Activation {
            $($(#[$doc])* $variant $(($(activations!(@type $field)),+))?),+
        }

        impl Activation {
            /// Every activation, with its default parameters.
            pub const ALL: &[Self] = &[$(Self::$variant $(($($default),+))?),+];

            /// Its name in a link, such as `leaky-relu`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => $name),+
                }
            }

            /// Its name for people, such as "Leaky ReLU".
            pub fn label(self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => $label),+
                }
            }

            /// Its family, summary and formulas.
            pub fn about(self) -> About {
                match self {
                    $(Self::$variant { .. } => About {
                        family: Family::$family,
                        summary: $summary,
                        value: $value,
                        slope: $slope,
                        ends: &[$($low, $high)?],
                    }),+
                }
            }

            /// In the order in which `name:a:b` gives them.
            pub fn parameters(self) -> alloc::vec::Vec<Parameter> {
                let parameters: &[Parameter] = match self {
                    $(Self::$variant $(($($field),+))? => &[$($(
                        Parameter { symbol: $symbol, value: $field, min: *$range.start(), max: *$range.end() }
                    ),+)?]),+
                };
                parameters.to_vec()
            }

            /// Sets a parameter, if there is one at `index`. [`check`](Self::check) tests its range.
            pub fn with_parameter(mut self, index: usize, value: f64) -> Self {
                let fields: &mut [&mut f64] = match &mut self {
                    $(Self::$variant $(($($field),+))? => &mut [$($($field),+)?]),+
                };
                if let Some(field) = fields.get_mut(index) {
                    **field = value;
                }
                self
            }

            #[inline(always)]
            pub(crate) fn apply<T: Real>(&self, $units: Units<T>) {
                match *self {
                    $(Self::$variant $(($($field),+))? => $apply),+
                }
            }
        }
    };
}
