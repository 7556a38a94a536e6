//! A formula as a PyTorch expression in the tensor `x`. It is written from the parsed tree, so none of the typed
//! text reaches the script. `guarded` and `extreme` are in `export/helpers.py`, and give corners our slopes.

use mathexpr::{BinOp, Expr};

use super::spelling::BRACKETS;
use crate::settings::number_text;

pub(super) fn of(tree: &Expr) -> String {
    write(tree, "x")
}

/// `x` is how the input is written here: guarded, beneath anything that can have an infinite slope.
fn write(tree: &Expr, x: &str) -> String {
    const GUARDED: &str = "guarded(x)";
    match tree {
        Expr::Number(number) => number_text(*number),
        Expr::Variable(_) | Expr::CurrentValue => x.into(),
        // Python reads −x² as it is meant, and the tree holds every bracket that was typed.
        Expr::UnaryMinus(inner) => format!("-{}", write(inner, x)),
        Expr::BinaryOp { op, left, right } => {
            let is_count = matches!(**right, Expr::Number(number) if number >= 1.0 && number.fract() == 0.0);
            let (sign, x) = match op {
                BinOp::Add => ("+", x),
                BinOp::Sub => ("-", x),
                BinOp::Mul => ("*", x),
                BinOp::Div => ("/", if is_count { x } else { GUARDED }),
                BinOp::Pow => ("**", if is_count { x } else { GUARDED }),
                BinOp::Mod => ("%", x),
            };
            format!("{} {sign} {}", write(left, x), write(right, x))
        }
        Expr::FunctionCall { name, args } => match (name.as_str(), &args[..]) {
            (constant, []) => format!("torch.{constant}"),
            (BRACKETS, [inner]) => format!("({})", write(inner, x)),
            ("step", [inner]) => format!("torch.sign({}).relu()", tensor(inner, x)),
            ("min", [a, b]) => format!("extreme(torch.lt, {}, {}, x)", tensor(a, x), tensor(b, x)),
            ("max", [a, b]) => format!("extreme(torch.gt, {}, {}, x)", tensor(a, x), tensor(b, x)),
            ("softplus", [inner]) => format!("nn.functional.softplus({})", tensor(inner, x)),
            ("ln" | "log", [inner]) => format!("torch.log({})", tensor(inner, GUARDED)),
            ("sqrt" | "exp" | "sinh" | "cosh", [inner]) => {
                format!("torch.{name}({})", tensor(inner, GUARDED))
            }
            (_, arguments) => format!("torch.{name}({})", tensor(&arguments[0], x)),
        },
    }
}

/// PyTorch's functions take no plain numbers.
fn tensor(tree: &Expr, x: &str) -> String {
    let text = write(tree, x);
    let has_x = text.split(|c: char| !c.is_alphabetic()).any(|word| word == "x");
    if has_x { text } else { format!("x.new_tensor({text})") }
}
