//! A formula as a PyTorch expression. It is written from the tree, so none of the typed text reaches the script.
//!
//! Python's precedence is the parser's, so the typed brackets are enough. The exported script defines `guarded` and
//! `extreme`, which give corners the slopes that `evaluate.rs` gives them.

use std::f64::consts::{E, PI};

use downhill_common::number_text;

use crate::tree::{Extremum, Function, Operator, Tree};

pub(crate) fn write(tree: &Tree) -> String {
    expression(tree, false).text
}

struct Expression {
    text: String,
    /// `None` for a tensor.
    scalar: Option<Scalar>,
}

/// A plain Python number, whose arithmetic differs from a tensor's.
#[derive(Clone, Copy)]
struct Scalar {
    value: f64,
    is_int: bool,
}

impl Expression {
    fn tensor(text: String) -> Self {
        Self { text, scalar: None }
    }

    fn scalar(text: String, value: f64) -> Self {
        let is_int = text.bytes().all(|byte| byte.is_ascii_digit());
        Self { text, scalar: Some(Scalar { value, is_int }) }
    }

    /// PyTorch's functions take no plain numbers.
    fn into_tensor_text(self) -> String {
        if self.scalar.is_some() { format!("x.new_tensor({})", self.text) } else { self.text }
    }
}

/// Inputs are guarded beneath anything that can have an infinite slope.
fn expression(tree: &Tree, is_guarded: bool) -> Expression {
    let input =
        |name: &str| Expression::tensor(if is_guarded { format!("guarded({name})") } else { name.into() });
    match tree {
        Tree::Number(number) => Expression::scalar(number_text(*number), *number),
        Tree::Pi => Expression::scalar("torch.pi".into(), PI),
        Tree::E => Expression::scalar("torch.e".into(), E),
        Tree::X1 => input("x"),
        Tree::X2 => input("x2"),
        Tree::Brackets(inner) => {
            let Expression { text, scalar } = expression(inner, is_guarded);
            Expression { text: format!("({text})"), scalar }
        }
        Tree::Negation(inner) => {
            let Expression { text, scalar } = expression(inner, is_guarded);
            let scalar = scalar.map(|scalar| Scalar { value: -scalar.value, ..scalar });
            Expression { text: format!("-{text}"), scalar }
        }
        Tree::Operation(operator, pair) => operation(*operator, pair, is_guarded),
        Tree::Call(function, argument) => Expression::tensor(call(*function, argument, is_guarded)),
        Tree::Extremum(extremum, pair) => {
            let wins = match extremum {
                Extremum::Min => "torch.lt",
                Extremum::Max => "torch.gt",
            };
            let [a, b] = pair.each_ref().map(|argument| expression(argument, is_guarded).into_tensor_text());
            Expression::tensor(format!("extreme({wins}, {a}, {b}, x)"))
        }
    }
}

fn operation(operator: Operator, pair: &[Tree; 2], is_guarded: bool) -> Expression {
    let by_positive_integer =
        matches!(pair[1], Tree::Number(number) if number >= 1.0 && number.fract() == 0.0);
    let (symbol, can_be_steep) = match operator {
        Operator::Add => ("+", false),
        Operator::Subtract => ("-", false),
        Operator::Multiply => ("*", false),
        Operator::Divide => ("/", !by_positive_integer),
        Operator::Power => ("**", !by_positive_integer),
    };
    let [left, right] = pair.each_ref().map(|operand| expression(operand, is_guarded || can_be_steep));
    let (left, scalar) = match left.scalar.zip(right.scalar).map(|(a, b)| scalar_result(operator, a, b)) {
        None => (left.text, None),
        Some(Ok(scalar)) => (left.text, Some(scalar)),
        Some(Err(NeedsTensor)) => (left.into_tensor_text(), None),
    };
    Expression { text: format!("{left} {symbol} {}", right.text), scalar }
}

/// With plain numbers Python would raise (`1 / 0`), go complex (`(-8) ** 0.5`) or make an int too long for PyTorch
/// (`10 ** 30`). A tensor's arithmetic is IEEE 754, as the evaluator's is.
struct NeedsTensor;

fn scalar_result(operator: Operator, a: Scalar, b: Scalar) -> Result<Scalar, NeedsTensor> {
    let (value, _) = operator.apply((a.value, 0.0), (b.value, 0.0));
    let are_ints = a.is_int && b.is_int;
    let (is_int, fails) = match operator {
        Operator::Add | Operator::Subtract | Operator::Multiply => (are_ints, false),
        Operator::Divide => (false, b.value == 0.0),
        Operator::Power => (are_ints && b.value >= 0.0, !value.is_finite()),
    };
    let is_too_long = is_int && value.abs() >= i64::MAX as f64;
    if fails || is_too_long { Err(NeedsTensor) } else { Ok(Scalar { value, is_int }) }
}

fn call(function: Function, argument: &Tree, is_guarded: bool) -> String {
    use Function::*;
    let can_be_steep = matches!(function, Sqrt | Exp | Ln | Log | Sinh | Cosh);
    let argument = expression(argument, is_guarded || can_be_steep).into_tensor_text();
    match function {
        Ln => format!("torch.log({argument})"),
        Softplus => format!("nn.functional.softplus({argument})"),
        Step => format!("torch.sign({argument}).relu()"),
        Abs | Sqrt | Exp | Log | Sin | Cos | Tan | Atan | Sinh | Cosh | Tanh | Erf | Sigmoid | Relu
        | Sign | Floor => {
            format!("torch.{}({argument})", function.name())
        }
    }
}
