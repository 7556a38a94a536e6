//! The page's own formulas, as [`crate::maths`] reads them, in LaTeX that needs only amsmath.

use crate::maths::BREAK;

const SYMBOLS: &str = "α alpha β beta γ gamma δ delta ε varepsilon η eta θ theta λ lambda μ mu π pi ρ rho σ sigma τ tau φ phi \
    Δ Delta Σ Sigma Φ Phi ∂ partial ∇ nabla ∑ sum ∞ infty ← leftarrow → rightarrow ≈ approx ≤ le ≥ ge ≠ ne · cdot × times ± pm \
    ⊙ odot … ldots ⋮ vdots ⋱ ddots ∈ in ‖ | √ surd";
/// Commands that LaTeX has too. Any other is an upright word.
const SHARED: [&str; 6] = ["frac", "dfrac", "sqrt", "left", "right", "quad"];

fn symbol(letter: char) -> Option<String> {
    let words: Vec<&str> = SYMBOLS.split(' ').collect();
    let named =
        words.chunks(2).find(|pair| pair[0].starts_with(letter)).map(|pair| format!("\\{} ", pair[1]));
    let script = |digits: &str, mark: char| {
        digits.chars().position(|digit| digit == letter).map(|digit| format!("{{}}{mark}{digit}"))
    };
    let plain = [('−', "-"), ('′', "'"), ('½', r"\tfrac12 "), ('%', r"\%"), ('#', r"\#"), (BREAK, "")];
    let plain = plain.iter().find(|(other, _)| *other == letter).map(|(_, tex)| (*tex).to_owned());
    named.or(plain).or_else(|| script("₀₁₂₃₄₅₆₇₈₉", '_')).or_else(|| script("⁰¹²³⁴⁵⁶⁷⁸⁹", '^'))
}

/// The contents of the group that some text begins with, and what follows it.
fn group(text: &str) -> (&str, &str) {
    let mut depth = 0;
    let end = text.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    });
    match end {
        Some(end) if text.starts_with('{') => (&text[1..end], &text[end + 1..]),
        _ => ("", text),
    }
}

fn formula(mut rest: &str) -> String {
    let mut tex = String::new();
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        let length = rest.bytes().take_while(|byte| letter == '\\' && byte.is_ascii_alphabetic()).count();
        let (word, after) = rest.split_at(length);
        let (inside, beyond) = group(after);
        let (piece, next) = match word {
            // A script takes a whole number, and not only its first digit.
            "" if "_^".contains(letter) && rest.starts_with(|c: char| c.is_ascii_digit()) => {
                let (digits, next) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
                (format!("{letter}{{{digits}}}"), next)
            }
            "" => (symbol(letter).unwrap_or(letter.into()), rest),
            "text" => (words(inside), beyond),
            "num" => {
                (format!("{{{}}}", formula(inside).replace(',', "{,}").replace("e-", r"\text{e-}")), beyond)
            }
            "matrix" => (
                format!(r"\begin{{bmatrix}}{}\end{{bmatrix}}", formula(inside).replace(';', r" \\ ")),
                beyond,
            ),
            "pos" | "neg" | "accent" | "dim" => (String::new(), after),
            "boxed" => (r"\boxed".into(), after),
            _ if SHARED.contains(&word) => (format!("\\{word} "), after),
            _ => (format!("{{\\operatorname{{{word}}}}}"), after),
        };
        (tex, rest) = (tex + &piece, next);
    }
    tex
}

/// Words, for use inside a formula.
fn words(text: &str) -> String {
    let letter = |letter: char| match letter {
        '&' | '%' | '#' | '_' | '{' | '}' => format!("\\{letter}"),
        '\\' => r"\textbackslash{}".into(),
        '^' | '~' => format!("\\{letter}{{}}"),
        _ => symbol(letter).map_or(letter.into(), |symbol| format!("${symbol}$").replace("$$", "")),
    };
    let piece = |(at, piece): (usize, &str)| {
        let command = if at % 2 == 0 { "text" } else { "textbf" };
        if piece.is_empty() {
            String::new()
        } else {
            format!("\\{command}{{{}}}", piece.chars().map(letter).collect::<String>())
        }
    };
    text.split('*').enumerate().map(piece).collect()
}

/// Words with `$formulas$` among them, as one formula.
fn prose(text: &str) -> String {
    text.split('$')
        .enumerate()
        .map(|(at, piece)| if at % 2 == 0 { words(piece) } else { formula(piece) })
        .collect()
}

/// Each with its left and right side. Nothing for none.
pub fn equations(sides: &[(String, String)]) -> String {
    let lines: Vec<String> =
        sides.iter().map(|(left, right)| format!("  {} &{}", prose(left), prose(right))).collect();
    if lines.is_empty() {
        String::new()
    } else {
        format!("\\begin{{align*}}\n{}\n\\end{{align*}}\n", lines.join(" \\\\\n"))
    }
}

/// Nothing for no rows.
pub fn table(rows: &[Vec<String>]) -> String {
    let Some(columns) = rows.iter().map(Vec::len).max() else { return String::new() };
    let row = |cells: &Vec<String>| {
        format!("  {} \\\\[0.4ex]\n", cells.iter().map(|cell| prose(cell)).collect::<Vec<_>>().join(" & "))
    };
    format!(
        "\\[\\begin{{array}}{{{}}}\n{}\\end{{array}}\\]\n",
        "l".repeat(columns),
        rows.iter().map(row).collect::<String>()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pages_own_commands_become_latex() {
        assert_eq!(formula(r"Δw_12 = η·\pos{\num{−0.5}}"), r"\Delta w_{12} = \eta \cdot {{-0.5}}");
        assert_eq!(
            formula(r"\net\matrix{1&2;3&4}"),
            r"{\operatorname{net}}\begin{bmatrix}1&2 \\ 3&4\end{bmatrix}"
        );
        assert_eq!(prose("*for* 5% of $x$"), r"\textbf{for}\text{ 5\% of }x");
    }
}
