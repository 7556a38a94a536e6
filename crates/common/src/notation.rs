//! The conventions for symbols. Every formula is written once, in Mitchell's, and is rewritten as it is shown.
//!
//! | Mitchell | Hinton | Matrix |
//! | --- | --- | --- |
//! | o₅, net₅, δ₅ | y₅, z₅, δ₅ | a₁⁽²⁾, z₁⁽²⁾, δ₁⁽²⁾ |
//! | w₅₃, w₅₀ | w₅₃, b₅ | W₁₁⁽²⁾, b₁⁽²⁾ |
//! | x_ji | y_i | a_i |
//! | η, ε | ε, h | α, ε |

use downhill_core::{LayerShape, Numbering};

use crate::choices;

choices!(enum Notation {
    Mitchell "mitchell" "Mitchell: o, net, η",
    Hinton "hinton" "Hinton: y, z, ε",
    Matrix "matrix" "Matrix: a, z, W, α",
});

/// A notation, with the network whose units a formula's numbers refer to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Symbols(Option<(Notation, Numbering)>);

#[derive(Clone, Copy, PartialEq)]
enum Symbol {
    Output,
    Net,
    Delta,
    Target,
    Input,
    Weight,
    Rate,
    Distance,
}

/// As lessons, panels and charts write each.
const SPELLINGS: [(Symbol, &[&str]); 8] = [
    (Symbol::Output, &["o"]),
    (Symbol::Net, &[r"\text{net}", r"\net", "net"]),
    (Symbol::Delta, &[r"\delta", "δ"]),
    (Symbol::Target, &["t"]),
    (Symbol::Input, &["x"]),
    (Symbol::Weight, &["w"]),
    (Symbol::Rate, &[r"\eta", "η"]),
    (Symbol::Distance, &[r"\varepsilon", "ε"]),
];

/// Commands whose argument is no formula.
const VERBATIM: [&str; 5] = [r"\text", r"\num", r"\begin", r"\end", r"\operatorname"];

/// A group in braces, a command, a word or one character.
fn first_atom(text: &str) -> &str {
    let letters = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_alphabetic).count();
    let length = match text.chars().next() {
        None => 0,
        Some('{') => {
            let mut depth = 0;
            let is_end = |byte: u8| {
                depth += i32::from(byte == b'{') - i32::from(byte == b'}');
                depth == 0
            };
            text.bytes().position(is_end).map_or(text.len(), |end| end + 1)
        }
        Some('\\') if VERBATIM.contains(&&text[..letters(1)]) => {
            letters(1) + first_atom(&text[letters(1)..]).len()
        }
        Some('\\') => letters(1),
        Some(first) => letters(0).max(first.len_utf8()),
    };
    &text[..length]
}

/// The subscript with which some text begins, without its markup, and the text after it.
fn split_subscript(text: &str) -> (String, &str) {
    let Some(script) = text.strip_prefix('_') else { return (String::new(), text) };
    let length = if script.starts_with('{') {
        first_atom(script).len()
    } else {
        script.chars().next().map_or(0, char::len_utf8)
    };
    (script[..length].replace(r"\num", "").replace(['{', '}'], ""), &script[length..])
}

fn subscripted(letter: &str, subscript: &str) -> String {
    if subscript.is_empty() { letter.into() } else { format!("{letter}_{{{subscript}}}") }
}

impl Symbols {
    pub fn new(notation: Notation, numbering: impl FnOnce() -> Numbering) -> Self {
        Self((notation != Notation::Mitchell).then(|| (notation, numbering())))
    }

    /// Rewrites the formulas between `$` or `$$` signs.
    pub fn prose(&self, text: &str) -> String {
        if self.0.is_none() {
            return text.into();
        }
        let mut is_formula = true;
        let piece = |(at, piece): (usize, &str)| {
            is_formula ^= at == 0 || !piece.is_empty();
            if is_formula { self.formula(piece) } else { piece.to_owned() }
        };
        text.split('$').enumerate().map(piece).collect::<Vec<_>>().join("$")
    }

    pub fn formula(&self, formula: &str) -> String {
        let Some((notation, numbering)) = &self.0 else { return formula.into() };
        let (mut written, mut rest) = (String::new(), formula);
        while !rest.is_empty() {
            let atom = if rest.starts_with('{') { "{" } else { first_atom(rest) };
            rest = &rest[atom.len()..];
            let symbol = SPELLINGS.iter().find(|(_, spellings)| spellings.contains(&atom));
            let (subscript, after) = split_subscript(rest);
            let Some(new) =
                symbol.and_then(|&(symbol, _)| rewritten(symbol, &subscript, *notation, numbering))
            else {
                written += atom;
                continue;
            };
            // A letter must not run into the command before it, as in `\bar\eta`.
            if atom.starts_with('\\') && written.ends_with(|last: char| last.is_ascii_alphabetic()) {
                written.push(' ');
            }
            written += &if new.contains('^') && after.starts_with('^') { format!("({new})") } else { new };
            rest = after;
        }
        written
    }

    /// A label such as `$w_{31}$` as plain text, for a menu or a table.
    pub fn plain(&self, label: &str) -> String {
        let mut digits = "";
        let character = |character: char| {
            match character {
                '_' => digits = "₀₁₂₃₄₅₆₇₈₉₍₎",
                '^' => digits = "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾",
                '}' => digits = "",
                '{' | '$' => {}
                _ => {
                    return "0123456789()"
                        .find(character)
                        .and_then(|at| digits.chars().nth(at))
                        .or(Some(character));
                }
            }
            None
        };
        self.prose(label).chars().filter_map(character).collect()
    }
}

/// `None` where the symbol stays as it is.
fn rewritten(symbol: Symbol, subscript: &str, notation: Notation, numbering: &Numbering) -> Option<String> {
    let is_matrix = notation == Notation::Matrix;
    let locate = |unit: &str| numbering.locate(unit.parse().ok().filter(|_| is_matrix)?);
    let of_unit = |letter: &str, unit: &str| match locate(unit) {
        Some((layer, unit)) => format!("{letter}_{{{}}}^{{({})}}", unit + 1, layer + 1),
        None => subscripted(letter, unit),
    };
    let output = if is_matrix { "a" } else { "y" };
    Some(match symbol {
        Symbol::Output => of_unit(output, subscript),
        Symbol::Net => of_unit("z", subscript),
        Symbol::Delta => locate(subscript).map(|_| of_unit("δ", subscript))?,
        Symbol::Target => subscripted("t", &(locate(subscript)?.1 + 1).to_string()),
        Symbol::Input => matches!(subscript, "ji" | "hi").then(|| subscripted(output, "i"))?,
        Symbol::Rate => subscripted(if is_matrix { "α" } else { "ε" }, subscript),
        Symbol::Distance => (!is_matrix).then(|| subscripted("h", subscript))?,
        Symbol::Weight => {
            let is_lone = matches!(numbering.layers[..], [LayerShape { units: 1, .. }]);
            let (unit, input) = match subscript.split_once(',') {
                Some(pair) => pair,
                None if subscript.len() == 2 && !(is_lone && subscript.parse::<u32>().is_ok()) => {
                    subscript.split_at_checked(1)?
                }
                None => ("", subscript),
            };
            match (input, locate(unit)) {
                ("0", _) => of_unit("b", unit),
                _ if !is_matrix || unit.is_empty() => return None,
                (_, None) => subscripted("W", subscript),
                (_, Some((layer, row))) => {
                    let from_units = layer > usize::from(numbering.is_convolved);
                    let column = if from_units { locate(input)?.1 + 1 } else { input.parse().ok()? };
                    let comma = if row.max(column - 1) >= 9 { "," } else { "" };
                    format!("W_{{{}{comma}{column}}}^{{({})}}", row + 1, layer + 1)
                }
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use downhill_core::{Activation::Sigmoid, Architecture};

    use super::*;

    fn both(layers: &[usize], text: &str) -> [String; 2] {
        let layers: Vec<_> = layers.iter().map(|&units| (units, Sigmoid)).collect();
        [Notation::Hinton, Notation::Matrix].map(|notation| {
            Symbols::new(notation, || Numbering::new(&Architecture::dense(2, &layers))).prose(text)
        })
    }

    #[test]
    fn each_symbol_takes_the_other_conventions_form() {
        assert_eq!(
            both(&[2, 2], r"to $\text{net}_5 = w_{50} + w_{54} o_4$"),
            [
                "to $z_{5} = b_{5} + w_{54} y_{4}$",
                "to $z_{1}^{(2)} = b_{1}^{(2)} + W_{12}^{(2)} a_{2}^{(1)}$"
            ]
        );
        assert_eq!(
            both(&[2, 2], r"$$\Delta w_{ji} = \eta\,\delta_j\,x_{ji}$$ or $ε$"),
            [
                r"$$\Delta w_{ji} = ε\,\delta_j\,y_{i}$$ or $h$",
                r"$$\Delta W_{ji} = α\,\delta_j\,a_{i}$$ or $ε$"
            ]
        );
        assert_eq!(both(&[2, 2], "$1-o_{6}^2$")[1], "$1-(a_{2}^{(2)})^2$");
        assert_eq!(both(&[1], r"$w_0+w_{\num{10}}$"), [r"$b+w_{\num{10}}$"; 2]);
    }

    #[test]
    fn words_stay() {
        let text = r"net o $\text{if o} \cos x \cdot \operatorname{o}$ w_0";
        assert_eq!(both(&[1], text), [text; 2]);
    }
}
