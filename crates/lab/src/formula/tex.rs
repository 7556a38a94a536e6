//! A parsed formula as it would be printed, which shows how it was read.

use mathexpr::{BinOp, Expr};

use super::spelling::BRACKETS;
use crate::settings::number_text;

pub(super) fn of(tree: &Expr, inputs: usize) -> String {
    let tex = |tree| of(tree, inputs);
    // A fraction or an exponent needs no brackets of its own.
    let bare = |tree: &Expr| match tree {
        Expr::FunctionCall { name, args } if name == BRACKETS => of(&args[0], inputs),
        _ => of(tree, inputs),
    };
    match tree {
        Expr::Number(number) => format!(r"\num{{{}}}", number_text(*number).replace('-', "−")),
        Expr::Variable(name) if inputs > 1 => name.replace('x', "x_"),
        Expr::Variable(_) | Expr::CurrentValue => "x".into(),
        Expr::UnaryMinus(inner) => format!("-{}", tex(inner)),
        Expr::BinaryOp { op, left, right } => match op {
            BinOp::Add => format!("{} + {}", tex(left), tex(right)),
            BinOp::Sub => format!("{} - {}", tex(left), tex(right)),
            BinOp::Mul => {
                let right = tex(right);
                let needs_dot = right.starts_with(r"\num") || right.starts_with('-');
                format!("{}{}{right}", tex(left), if needs_dot { " · " } else { r"\," })
            }
            BinOp::Div | BinOp::Mod => format!(r"\frac{{{}}}{{{}}}", bare(left), bare(right)),
            BinOp::Pow => format!("{}^{{{}}}", tex(left), bare(right)),
        },
        Expr::FunctionCall { name, args } => {
            let inside = args.iter().map(tex).collect::<Vec<_>>().join(", ");
            let (open, close) = if inside.contains(r"\frac") { (r"\left(", r"\right)") } else { ("(", ")") };
            match name.as_str() {
                "pi" => "π".into(),
                "e" => "e".into(),
                "abs" => format!("|{inside}|"),
                "sqrt" => format!(r"\sqrt{{{inside}}}"),
                BRACKETS => format!("{open}{inside}{close}"),
                _ => format!(r"\{name}{open}{inside}{close}"),
            }
        }
    }
}
