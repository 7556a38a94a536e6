//! Labels, with maths between dollar signs: `derivative $f′(net)$`, `$w_{31}$`, `$x_1^2$`.

use super::Colour;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    pub size: f64,
    pub is_bold: bool,
    pub is_maths: bool,
}

impl Font {
    pub fn family(self) -> &'static str {
        if self.is_maths { "'Downhill Math', serif" } else { "Inter, sans-serif" }
    }
}

/// How a line of text is set. It is centred vertically on its point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label {
    pub colour: Colour,
    pub size: f64,
    pub is_bold: bool,
    pub align: Align,
    /// A dollar sign is only a dollar sign, as in a user's text.
    pub is_verbatim: bool,
}

impl Label {
    pub fn new(colour: Colour) -> Self {
        Self { colour, size: 13.0, is_bold: false, align: Align::Start, is_verbatim: false }
    }

    pub fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub fn verbatim(self) -> Self {
        Self { is_verbatim: true, ..self }
    }

    pub fn centred(self) -> Self {
        Self { align: Align::Middle, ..self }
    }

    pub fn right(self) -> Self {
        Self { align: Align::End, ..self }
    }

    pub(super) fn font(self, piece: &Piece) -> Font {
        let scale =
            if piece.is_maths { 1.14 } else { 1.0 } * if piece.level == Level::Base { 1.0 } else { 0.72 };
        Font { size: self.size * scale, is_bold: self.is_bold && !piece.is_maths, is_maths: piece.is_maths }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    Base,
    Below,
    Above,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub text: String,
    pub is_maths: bool,
    pub level: Level,
}

/// Splits a label into pieces that each have one font. A dollar sign without a partner is only a dollar sign.
pub fn typeset(label: &str) -> Vec<Piece> {
    let (mut pieces, mut rest) = (Vec::new(), label);
    let mut push = |text: String, is_maths, level| {
        if !text.is_empty() {
            pieces.push(Piece { text, is_maths, level });
        }
    };
    while let Some((before, (mut maths, after))) =
        rest.split_once('$').and_then(|(a, b)| Some((a, b.split_once('$')?)))
    {
        push(before.into(), false, Level::Base);
        while let Some(at) = maths.find(['_', '^', '′']) {
            push(italic(&maths[..at]), true, Level::Base);
            let level = if maths[at..].starts_with('_') { Level::Below } else { Level::Above };
            let tail = maths[at..].strip_prefix(['_', '^']).unwrap_or(&maths[at..]);
            let braced = tail.strip_prefix('{').and_then(|tail| tail.split_once('}'));
            let (script, tail) =
                braced.unwrap_or(tail.split_at(tail.chars().next().map_or(0, char::len_utf8)));
            push(italic(script), true, level);
            maths = tail;
        }
        push(italic(maths), true, Level::Base);
        rest = after;
    }
    push(rest.into(), false, Level::Base);
    pieces
}

/// Single letters become Unicode's mathematical italics. Words such as “sin” stay upright.
fn italic(maths: &str) -> String {
    let letters: Vec<char> = maths.chars().collect();
    let is_latin =
        |at: Option<usize>| at.and_then(|at| letters.get(at)).is_some_and(char::is_ascii_alphabetic);
    let slant = |(at, &letter): (usize, &char)| {
        let shifted =
            |from: char, to: u32| char::from_u32(to + letter as u32 - from as u32).unwrap_or(letter);
        match letter {
            'α'..='ω' => shifted('α', 0x1D6FC),
            _ if is_latin(at.checked_sub(1)) || is_latin(Some(at + 1)) => letter,
            'h' => 'ℎ',
            'a'..='z' => shifted('a', 0x1D44E),
            'A'..='Z' => shifted('A', 0x1D434),
            _ => letter,
        }
    };
    letters.iter().enumerate().map(slant).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maths_is_split_into_scripts_and_slanted() {
        let pieces = typeset("by $sin x_{12}^2$ for $5");
        let texts: Vec<_> = pieces.iter().map(|piece| (piece.text.as_str(), piece.level)).collect();
        use Level::*;
        assert_eq!(texts, [("by ", Base), ("sin 𝑥", Base), ("12", Below), ("2", Above), (" for $5", Base)]);
    }
}
