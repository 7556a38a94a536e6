//! A formula that has been parsed, and can be evaluated with its slope.

use std::f64::consts::{E, PI};
use std::sync::Arc;

use downhill_core::Curve;
use mathexpr::{BinOp, Expr};

use super::functions::{self, Binary, Sloped, Unary, chain};
use super::spelling::{BRACKETS, spell_out};
use super::{Formula, python, tex};

/// A trait, so that only a program that compiles formulas holds the code that evaluates them.
pub trait Expression: Curve {
    fn at(&self, inputs: [f64; 2]) -> f64;

    /// How it was read, in the notation of [`crate::maths`].
    fn tex(&self) -> String;

    /// The same for PyTorch, in the tensor `x`.
    fn python(&self) -> String;

    /// The value and slope at each x.
    fn curve(&self, xs: &[f64]) -> (Vec<f64>, Vec<f64>) {
        xs.iter().map(|&x| self.value_and_slope(x)).unzip()
    }
}

pub(crate) fn compile(formula: &Formula) -> Result<Arc<dyn Expression>, String> {
    let strict = spell_out(&formula.text, formula.allowed)?.strict;
    let tree = mathexpr::parse(&strict).map_err(|error| error.to_string())?;
    let term = Term::of(&tree).ok_or_else(|| format!("The formula {} cannot be read.", formula.text))?;
    Ok(Arc::new(Compiled { term, python: python::of(&tree), tex: tex::of(&tree, formula.inputs) }))
}

struct Compiled {
    term: Term,
    tex: String,
    python: String,
}

impl Curve for Compiled {
    fn value_and_slope(&self, x: f64) -> Sloped {
        self.term.at(&[(x, 1.0), (0.0, 0.0)])
    }
}

impl Expression for Compiled {
    fn at(&self, inputs: [f64; 2]) -> f64 {
        self.term.at(&inputs.map(|input| (input, 0.0))).0
    }

    fn tex(&self) -> String {
        self.tex.clone()
    }

    fn python(&self) -> String {
        self.python.clone()
    }
}

/// The parser's tree, with every name looked up.
enum Term {
    Number(f64),
    Input(usize),
    Unary(Unary, Box<Term>),
    Binary(Binary, Box<[Term; 2]>),
}

impl Term {
    fn of(tree: &Expr) -> Option<Self> {
        let pair = |apply, a, b| Some(Self::Binary(apply, Box::new([Self::of(a)?, Self::of(b)?])));
        let negated = |term| Self::Unary(|x| (-x, -1.0), Box::new(term));
        Some(match tree {
            Expr::Number(number) => Self::Number(*number),
            Expr::Variable(name) => Self::Input(usize::from(name == "x2")),
            Expr::UnaryMinus(inner) => negated(Self::of(inner)?),
            Expr::BinaryOp { op, left, right } => match (op, &**left) {
                // The parser reads −x² as (−x)².
                (BinOp::Pow, Expr::UnaryMinus(base)) => {
                    negated(pair(functions::operator(*op)?, base, right)?)
                }
                _ => pair(functions::operator(*op)?, left, right)?,
            },
            Expr::FunctionCall { name, args } => match (name.as_str(), &args[..]) {
                ("pi", []) => Self::Number(PI),
                ("e", []) => Self::Number(E),
                (BRACKETS, [inner]) => Self::of(inner)?,
                (_, [inner]) => Self::Unary(functions::unary(name)?, Box::new(Self::of(inner)?)),
                (_, [a, b]) => pair(functions::binary(name)?, a, b)?,
                _ => return None,
            },
            Expr::CurrentValue => return None,
        })
    }

    fn at(&self, inputs: &[Sloped; 2]) -> Sloped {
        match self {
            Self::Number(number) => (*number, 0.0),
            Self::Input(index) => inputs[*index],
            Self::Unary(apply, inner) => {
                let (inner, inner_slope) = inner.at(inputs);
                let (value, slope) = apply(inner);
                (value, chain(slope, inner_slope))
            }
            Self::Binary(apply, pair) => apply(pair[0].at(inputs), pair[1].at(inputs)),
        }
    }
}
