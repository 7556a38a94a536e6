//! A formula as it would be printed, which shows how it was read.

use downhill_common::number_text;

use crate::tree::{Function, Operator, Tree};

/// With two `inputs`, x takes a subscript.
pub(crate) fn write(tree: &Tree, inputs: usize) -> String {
    let tex = |tree: &Tree| write(tree, inputs);
    // A fraction or an exponent needs no brackets of its own.
    let bare = |tree: &Tree| match tree {
        Tree::Brackets(inner) => tex(inner),
        _ => tex(tree),
    };
    match tree {
        Tree::Number(number) => format!(r"\num{{{}}}", number_text(*number).replace('-', "−")),
        Tree::Pi => "π".into(),
        Tree::E => "e".into(),
        Tree::X1 if inputs == 1 => "x".into(),
        Tree::X1 => "x_1".into(),
        Tree::X2 => "x_2".into(),
        Tree::Brackets(inner) => bracketed(&tex(inner)),
        Tree::Negation(inner) => format!("-{}", tex(inner)),
        Tree::Operation(operator, pair) => {
            let [left, right] = &**pair;
            match operator {
                Operator::Add => format!("{} + {}", tex(left), tex(right)),
                Operator::Subtract => format!("{} - {}", tex(left), tex(right)),
                Operator::Multiply => product(&tex(left), &tex(right)),
                Operator::Divide => format!(r"\frac{{{}}}{{{}}}", bare(left), bare(right)),
                Operator::Power => format!("{}^{{{}}}", tex(left), bare(right)),
            }
        }
        Tree::Call(Function::Abs, argument) => format!("|{}|", tex(argument)),
        Tree::Call(Function::Sqrt, argument) => format!(r"\sqrt{{{}}}", tex(argument)),
        Tree::Call(function, argument) => format!(r"\{}{}", function.name(), bracketed(&tex(argument))),
        Tree::Extremum(extremum, pair) => {
            let arguments = format!("{}, {}", tex(&pair[0]), tex(&pair[1]));
            format!(r"\{}{}", extremum.name(), bracketed(&arguments))
        }
    }
}

/// Without a dot, 2 · 3 would read as 23, and x · −1 as a difference.
fn product(left: &str, right: &str) -> String {
    let needs_dot = right.starts_with(r"\num") || right.starts_with('-');
    format!("{left}{}{right}", if needs_dot { " · " } else { r"\," })
}

/// The brackets grow only around a fraction.
fn bracketed(inside: &str) -> String {
    if inside.contains(r"\frac") { format!(r"\left({inside}\right)") } else { format!("({inside})") }
}
