//! The page's own formulas, written in a small part of TeX, as MathML. All text is escaped.
//!
//! | Write | For |
//! | --- | --- |
//! | `η δ_j x_{ji}`, `e^{-x}`, `f'(x)`, `≤`, `·`, `←` | symbols as they are, scripts and primes |
//! | `\frac{a}{b}`, `\sqrt{x}`, `∑_{k}` | a fraction (`\dfrac` is always full size), a root, a sum with its limits |
//! | `\left( … \right)` | brackets that grow; `\{` is a brace and `\right.` is nothing |
//! | `\net`, `\tanh`, `\text{if }` | an upright word, and upright text |
//! | `\num{3.2e−7}` | a number that is more than digits and a point |
//! | `\pos{…}`, `\neg{…}`, `\accent{…}`, `\dim{…}`, `\boxed{…}` | a span of that class |
//! | `\matrix{a&b;c&d}` | a matrix in square brackets |
//! | `\,`, `\quad` | space |

use std::iter::Peekable;
use std::str::Chars;

/// Where a formula among words may go on in another line. It must lie outside any group.
pub const BREAK: char = '\u{200b}';

/// Deeper groups are left flat.
const DEEPEST: usize = 64;

/// A `<math>` element. In display style, fractions are full size and a sum has its limits beneath it.
pub fn mathml(formula: &str, is_display: bool) -> String {
    let row = Reader { rest: formula.chars().peekable(), depth: 0, matrix_depth: None }.row();
    format!("<math displaystyle=\"{is_display}\">{row}</math>")
}

/// HTML for words with `$formulas$` and `*strong words*` among them.
pub fn prose(text: &str) -> String {
    let alternate = |text: &str,
                     mark: char,
                     outside: &dyn Fn(&str) -> String,
                     inside: &dyn Fn(&str) -> String| {
        let pieces = text.split(mark).enumerate();
        pieces.map(|(at, piece)| if at % 2 == 0 { outside(piece) } else { inside(piece) }).collect::<String>()
    };
    let words = |words: &str| alternate(words, '*', &escape, &|strong| element("strong", &escape(strong)));
    // An empty group keeps the space before an operator that begins a piece.
    let piece =
        |(at, piece): (usize, &str)| mathml(&format!("{}{piece}", if at > 0 { "{}" } else { "" }), false);
    alternate(text, '$', &words, &|formula| {
        formula.split(BREAK).enumerate().map(piece).collect::<Vec<_>>().join("<wbr>")
    })
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn element(tag: &str, inside: &str) -> String {
    format!("<{tag}>{inside}</{tag}>")
}

fn operator(symbol: char, attributes: &str) -> String {
    format!("<mo{attributes}>{}</mo>", escape(&symbol.to_string()))
}

struct Reader<'a> {
    rest: Peekable<Chars<'a>>,
    depth: usize,
    /// The depth of the cells of the matrix that is being read.
    matrix_depth: Option<usize>,
}

impl Reader<'_> {
    fn take_while(&mut self, wanted: fn(&char) -> bool) -> String {
        std::iter::from_fn(|| self.rest.next_if(wanted)).collect()
    }

    /// The text between the next braces, unparsed.
    fn verbatim(&mut self) -> String {
        self.rest.next_if_eq(&'{');
        escape(&self.rest.by_ref().take_while(|&next| next != '}').collect::<String>())
    }

    /// Up to the closing brace or bracket.
    fn row(&mut self) -> String {
        let (mut row, mut follows_operand) = (String::new(), false);
        loop {
            self.take_while(|next| *next == ' ');
            let Some(&first) = self.rest.peek() else { break };
            if (self.matrix_depth == Some(self.depth) && "&;}".contains(first))
                || self.rest.next_if_eq(&'}').is_some()
            {
                break;
            }
            if self.rest.clone().take(6).eq("\\right".chars()) {
                self.rest.nth(5);
                row += &self.fence();
                break;
            }
            let base = self.atom(follows_operand);
            row += &self.scripted(base, first == '∑');
            follows_operand = !"([=←→≈≤≥<>+-−·×/,".contains(first);
        }
        row
    }

    fn matrix(&mut self) -> String {
        let (outer, mut rows, mut cells) =
            (self.matrix_depth.replace(self.depth), String::new(), String::new());
        self.rest.next_if_eq(&'{');
        loop {
            cells += &element("mtd", &self.row());
            let separator = self.rest.next();
            if separator != Some('&') {
                rows += &element("mtr", &std::mem::take(&mut cells));
            }
            if matches!(separator, Some('}') | None) {
                self.matrix_depth = outer;
                return format!("<mtable class=\"matrix\">{rows}</mtable>");
            }
        }
    }

    fn fence(&mut self) -> String {
        self.rest.next_if_eq(&'\\');
        self.rest.next().filter(|&fence| fence != '.').map_or_default(|fence| operator(fence, ""))
    }

    fn scripted(&mut self, base: String, has_limits: bool) -> String {
        let prime = self.rest.next_if(|&next| "'′".contains(next)).map(|_| element("mo", "′"));
        let mut script = |mark| self.rest.next_if_eq(&mark).map(|_| self.atom(false));
        let (below, above) = (script('_'), script('^').or(prime));
        let tags = if has_limits { ["munder", "mover", "munderover"] } else { ["msub", "msup", "msubsup"] };
        match (below, above) {
            (None, None) => base,
            (Some(below), None) => element(tags[0], &(base + &below)),
            (None, Some(above)) => element(tags[1], &(base + &above)),
            (Some(below), Some(above)) => element(tags[2], &(base + &below + &above)),
        }
    }

    /// Exactly one element.
    fn atom(&mut self, follows_operand: bool) -> String {
        if self.rest.peek().is_some_and(char::is_ascii_digit) {
            return element("mn", &self.take_while(|next| next.is_ascii_digit() || *next == '.'));
        }
        self.depth += 1;
        let atom = match self.rest.next().filter(|_| self.depth < DEEPEST) {
            None => element("mrow", ""),
            Some('{') => element("mrow", &self.row()),
            Some('\\') => self.command(),

            Some(sign @ ('-' | '−' | '+' | '±')) => operator(
                if sign == '-' { '−' } else { sign },
                if follows_operand { " form=\"infix\"" } else { " form=\"prefix\"" },
            ),
            Some(fence @ ('(' | ')' | '[' | ']' | '|' | '‖' | '/')) => {
                operator(fence, " stretchy=\"false\" lspace=\"0\" rspace=\"0\"")
            }
            Some(arrow @ ('←' | '→')) => operator(arrow, " stretchy=\"false\""),
            Some(upright @ ('Α'..='Ω' | '∇' | '∞' | '…' | '⋮' | '⋱')) => {
                format!("<mi mathvariant=\"normal\">{upright}</mi>")
            }
            Some(letter) if letter.is_alphabetic() || letter == '∂' => format!("<mi>{letter}</mi>"),
            Some(symbol) => operator(symbol, ""),
        };
        self.depth -= 1;
        atom
    }

    fn command(&mut self) -> String {
        match self.take_while(char::is_ascii_alphabetic).as_str() {
            "" => match self.rest.next() {
                Some(',') | None => "<mspace width=\"0.17em\"></mspace>".into(),
                Some(symbol) => operator(symbol, " stretchy=\"false\""),
            },
            "quad" => "<mspace width=\"1em\"></mspace>".into(),
            "frac" => element("mfrac", &(self.atom(false) + &self.atom(false))),
            "dfrac" => {
                format!("<mfrac displaystyle=\"true\">{}</mfrac>", self.atom(false) + &self.atom(false))
            }
            "matrix" => self.matrix(),
            "sqrt" => element("msqrt", &self.atom(false)),
            "left" => element("mrow", &(self.fence() + &self.row())),
            "text" => element("mtext", &self.verbatim().replace(' ', "\u{a0}")),
            "num" => element("mn", &self.verbatim()),
            class @ ("pos" | "neg" | "accent" | "dim" | "boxed") => {
                format!("<mrow class=\"{class}\">{}</mrow>", self.atom(false))
            }
            word => element("mi", word),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inside(formula: &str) -> String {
        mathml(formula, false).replace("<math displaystyle=\"false\">", "").replace("</math>", "")
    }

    #[test]
    fn formulas_become_mathml() {
        assert_eq!(inside("w_{31}^2"), "<msubsup><mi>w</mi><mrow><mn>31</mn></mrow><mn>2</mn></msubsup>");
        assert_eq!(inside(r"\frac{1}\net"), "<mfrac><mrow><mn>1</mn></mrow><mi>net</mi></mfrac>");
        assert_eq!(inside("∑_k"), "<munder><mo>∑</mo><mi>k</mi></munder>");
        assert_eq!(inside(r"\left\{x\right.y"), "<mrow><mo>{</mo><mi>x</mi></mrow><mi>y</mi>");
        assert_eq!(inside(r"\pos0.5"), "<mrow class=\"pos\"><mn>0.5</mn></mrow>");
        let cell = |digit| format!("<mtd><mn>{digit}</mn></mtd>");
        let rows = format!("<mtr>{}{}</mtr><mtr>{}{}</mtr>", cell(1), cell(2), cell(3), cell(4));
        assert_eq!(
            inside(r"\matrix{1&2;3&4}x"),
            format!("<mtable class=\"matrix\">{rows}</mtable><mi>x</mi>")
        );
        assert!(inside("a=-b").contains("prefix") && inside("a-b").contains("infix"));
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(inside(r"\text{<b>&}<"), "<mtext>&lt;b&gt;&amp;</mtext><mo>&lt;</mo>");
        assert_eq!(prose("*for* <i>"), "<strong>for</strong> &lt;i&gt;");
        assert!(mathml(&"{".repeat(100_000), true).ends_with("</math>"));
    }
}
