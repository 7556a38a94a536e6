//! A formula as a PyTorch expression in the tensor `x`. It is written from the parsed tree, so none of the typed
//! text reaches the script.

use mathexpr::{BinOp, Expr};

use super::spelling::BRACKETS;
use crate::settings::number_text;

pub(super) fn of(tree: &Expr) -> String {
    match tree {
        Expr::Number(number) => number_text(*number),
        Expr::Variable(_) | Expr::CurrentValue => "x".into(),
        // Python reads −x² as it is meant, and the tree holds every bracket that was typed.
        Expr::UnaryMinus(inner) => format!("-{}", of(inner)),
        Expr::BinaryOp { op, left, right } => {
            let sign = match op {
                BinOp::Add => "+",
                BinOp::Sub => "-",
                BinOp::Mul => "*",
                BinOp::Div => "/",
                BinOp::Pow => "**",
                BinOp::Mod => "%",
            };
            format!("{} {sign} {}", of(left), of(right))
        }
        Expr::FunctionCall { name, args } => match (name.as_str(), &args[..]) {
            (constant, []) => format!("torch.{constant}"),
            (BRACKETS, [inner]) => format!("({})", of(inner)),
            ("step", [inner]) => format!("torch.sign({}).relu()", tensor(inner)),
            (name, arguments) => {
                let name = match name {
                    "ln" => "log",
                    "softplus" => "nn.functional.softplus",
                    "min" => "minimum",
                    "max" => "maximum",
                    same => same,
                };
                format!("torch.{name}({})", arguments.iter().map(tensor).collect::<Vec<_>>().join(", "))
            }
        },
    }
}

/// PyTorch's functions take no plain numbers.
fn tensor(tree: &Expr) -> String {
    let text = of(tree);
    let has_x = text.split(|c: char| !c.is_alphabetic()).any(|word| word == "x");
    if has_x { text } else { format!("torch.as_tensor(1.0 * {text})") }
}
