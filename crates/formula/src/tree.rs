//! A parsed formula, and the names of its functions.

#[derive(Debug)]
pub(crate) enum Tree {
    /// Finite, and never negative: a sign is a [`Tree::Negation`].
    Number(f64),
    Pi,
    E,
    X1,
    X2,
    /// Kept, so that TeX and Python have the brackets that were typed.
    Brackets(Box<Tree>),
    Negation(Box<Tree>),
    Operation(Operator, Box<[Tree; 2]>),
    Call(Function, Box<Tree>),
    Extremum(Extremum, Box<[Tree; 2]>),
}

impl Tree {
    /// 2 if it uses x₂, else 1.
    pub fn inputs(&self) -> usize {
        match self {
            Self::Number(_) | Self::Pi | Self::E | Self::X1 => 1,
            Self::X2 => 2,
            Self::Brackets(inner) | Self::Negation(inner) | Self::Call(_, inner) => inner.inputs(),
            Self::Operation(_, pair) | Self::Extremum(_, pair) => pair[0].inputs().max(pair[1].inputs()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

/// Declares an enum of functions with their names, so that none can be left out of `ALL`.
macro_rules! functions {
    ($(#[$doc:meta])* $enum:ident { $($variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum $enum {
            $($variant,)*
        }

        impl $enum {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|function| function.name() == name)
            }
        }
    };
}

functions! {
    /// The functions of one argument. `ln` and `log` differ only in how they are typeset.
    Function {
        Abs = "abs",
        Sqrt = "sqrt",
        Exp = "exp",
        Ln = "ln",
        Log = "log",
        Sin = "sin",
        Cos = "cos",
        Tan = "tan",
        Atan = "atan",
        Sinh = "sinh",
        Cosh = "cosh",
        Tanh = "tanh",
        Erf = "erf",
        Sigmoid = "sigmoid",
        Softplus = "softplus",
        Relu = "relu",
        Step = "step",
        Sign = "sign",
        Floor = "floor",
    }
}

functions! {
    /// The functions of two arguments.
    Extremum {
        Min = "min",
        Max = "max",
    }
}

/// Each function's name, and how many arguments it takes.
pub const FUNCTIONS: &[(&str, usize)] = &{
    let mut all = [("", 0); Function::ALL.len() + Extremum::ALL.len()];
    let mut index = 0;
    while index < all.len() {
        all[index] = match index.checked_sub(Function::ALL.len()) {
            None => (Function::ALL[index].name(), 1),
            Some(extremum) => (Extremum::ALL[extremum].name(), 2),
        };
        index += 1;
    }
    all
};
