//! Typed formulas: parsed once, then evaluated, typeset or written as Python.
//!
//! ```
//! use downhill_formula::Formula;
//!
//! let formula = Formula::default_activation().with_text("2x² − |x|")?;
//! assert_eq!(formula.value_and_slope(3.0), (15.0, 11.0));
//! assert_eq!(formula.python(), "2 * x ** 2 - torch.abs(x)");
//! # Ok::<(), String>(())
//! ```
//!
//! This crate knows no network or setting. The tree is plain data, with no function pointers, so a program that
//! only parses is linked without the maths functions.

mod evaluate;
mod parse;
mod python;
mod tex;
mod tokens;
mod tree;

use std::sync::{Arc, LazyLock};

pub use parse::{MOST_CHARACTERS, MOST_NESTING};
pub use tree::FUNCTIONS;
use tree::Tree;

/// A function of x, or of x₁ and x₂, with the text that it was parsed from. Clones share both.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula(Arc<Parsed>);

#[derive(Debug)]
struct Parsed {
    text: String,
    allowed_inputs: usize,
    inputs: usize,
    tree: Tree,
}

/// The other fields follow from the text.
impl PartialEq for Parsed {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && self.allowed_inputs == other.allowed_inputs
    }
}

impl Formula {
    /// `x + sin(x)^2`. An activation may use only x.
    pub fn default_activation() -> Self {
        static DEFAULT: LazyLock<Formula> =
            LazyLock::new(|| Formula::parse("x + sin(x)^2", 1).expect("the default is well formed"));
        DEFAULT.clone()
    }

    /// `sin(3x)`. A target may use x₁ and x₂.
    pub fn default_target() -> Self {
        static DEFAULT: LazyLock<Formula> =
            LazyLock::new(|| Formula::parse("sin(3x)", 2).expect("the default is well formed"));
        DEFAULT.clone()
    }

    /// `w1^2 + w2^2`. The weights w₁ and w₂ are other names for x₁ and x₂.
    pub fn default_surface() -> Self {
        static DEFAULT: LazyLock<Formula> =
            LazyLock::new(|| Formula::parse("w1^2 + w2^2", 2).expect("the default is well formed"));
        DEFAULT.clone()
    }

    /// Parses other text, which may use as many inputs as this formula may. The error names the first mistake.
    pub fn with_text(&self, text: &str) -> Result<Self, String> {
        Self::parse(text, self.0.allowed_inputs)
    }

    fn parse(text: &str, allowed_inputs: usize) -> Result<Self, String> {
        let tree = parse::parse(text)?;
        let inputs = tree.inputs();
        if inputs > allowed_inputs {
            return Err("an activation has only one input, x".into());
        }
        Ok(Self(Arc::new(Parsed { text: text.trim().into(), allowed_inputs, inputs, tree })))
    }

    /// The text as typed, trimmed.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// 2 if it uses x₂, else 1.
    pub fn inputs(&self) -> usize {
        self.0.inputs
    }

    /// The value at (x₁, x₂).
    pub fn at(&self, inputs: [f64; 2]) -> f64 {
        self.0.tree.evaluate(&inputs.map(|input| (input, 0.0))).0
    }

    /// The value at (x₁, x₂), and its derivative by each.
    pub fn value_and_gradient(&self, [first, second]: [f64; 2]) -> (f64, [f64; 2]) {
        let (value, by_first) = self.0.tree.evaluate(&[(first, 1.0), (second, 0.0)]);
        (value, [by_first, self.0.tree.evaluate(&[(first, 0.0), (second, 1.0)]).1])
    }

    /// The value and its derivative by x, with x₂ = 0.
    pub fn value_and_slope(&self, x: f64) -> (f64, f64) {
        self.0.tree.evaluate(&[(x, 1.0), (0.0, 0.0)])
    }

    /// The values and the slopes at each x.
    pub fn curve(&self, xs: &[f64]) -> (Vec<f64>, Vec<f64>) {
        xs.iter().map(|&x| self.value_and_slope(x)).unzip()
    }

    /// An x between −10 and 10 with no value or no slope, which rules the formula out as an activation.
    pub fn undefined_at(&self) -> Option<f64> {
        // From zero outwards, on both sides, and never on a round number, where there may be a harmless hole.
        let mut xs = (0..100).map(|step| 0.05 + 0.1 * f64::from(step)).flat_map(|size| [size, -size]);
        xs.find(|&x| {
            let (value, slope) = self.value_and_slope(x);
            (value + slope).is_nan()
        })
    }

    /// TeX that shows how the text was read. It needs the macro `\num`, and one for each function's name.
    pub fn tex(&self) -> String {
        tex::write(&self.0.tree, self.0.inputs)
    }

    /// A PyTorch expression in the tensor `x`, and `x2` if there is a second input.
    pub fn python(&self) -> String {
        python::write(&self.0.tree)
    }
}
