//! Colours, and fields painted with them. The values themselves are in the style sheet.

use downhill_common::Heatmap;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Colour {
    pub rgb: [u8; 3],
    pub alpha: f64,
}

impl Colour {
    /// From `#RRGGBB`.
    pub fn parse(text: &str) -> Option<Self> {
        let [_, rgb @ ..] = u32::from_str_radix(text.trim().strip_prefix('#')?, 16).ok()?.to_be_bytes();
        Some(Self { rgb, alpha: 1.0 })
    }

    pub fn faded(self, alpha: f64) -> Self {
        Self { alpha: self.alpha * alpha, ..self }
    }

    /// This far of the way to another colour.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let mix = |channel: usize| {
            f64::from(self.rgb[channel]) * (1.0 - share) + f64::from(other.rgb[channel]) * share
        };
        Self { rgb: [0, 1, 2].map(|channel| mix(channel).round() as u8), ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Palette {
    pub bg: Colour,
    pub rail: Colour,
    pub soft: Colour,
    pub line: Colour,
    pub ink: Colour,
    pub ink2: Colour,
    pub ghost: Colour,
    pub accent: Colour,
    pub zero: Colour,
    /// Negative, then positive.
    pub vivid: [Colour; 2],
    /// For marks and text. Class 0 is also negative and class 1 positive.
    pub classes: [Colour; 12],
    /// For surfaces.
    pub fills: [Colour; 12],
}

impl Palette {
    /// `token` gives the colour of each name in the style sheet.
    pub fn from_tokens(token: impl Fn(&str) -> Colour) -> Self {
        Self {
            bg: token("bg"),
            rail: token("rail"),
            soft: token("soft"),
            line: token("line"),
            ink: token("ink"),
            ink2: token("ink2"),
            ghost: token("ghost"),
            accent: token("accent"),
            zero: token("zero"),
            vivid: ["vivid-neg", "vivid-pos"].map(&token),
            classes: std::array::from_fn(|class| token(&Self::token_of(class))),
            fills: std::array::from_fn(|class| match class {
                0 | 1 => token(&format!("fill-{}", Self::token_of(class))),
                _ => token(&format!("fill{class}")),
            }),
        }
    }

    /// The style sheet's name for the colour of a class. Past twelve they repeat, and the shapes tell them apart.
    pub fn token_of(class: usize) -> String {
        match class % 12 {
            0 => "neg".into(),
            1 => "pos".into(),
            class => format!("class{class}"),
        }
    }

    pub fn of_class(&self, class: usize) -> Colour {
        self.classes[class % self.classes.len()]
    }

    /// The colour of a signed number's text.
    pub fn signed(&self, value: f64) -> Colour {
        self.classes[usize::from(value >= 0.0)]
    }

    /// The colour for the name of a mark. `ghost` is too faint for text.
    pub fn legible(&self, colour: Colour) -> Colour {
        if colour == self.ghost { self.ink2 } else { colour }
    }

    /// The colour of a weight's edge.
    pub fn edge(&self, weight: f64) -> Colour {
        self.vivid[usize::from(weight >= 0.0)]
    }

    /// Runs from `zero` to this `strength` of each end: negative, then positive.
    pub fn paint(&self, field: &Heatmap, ends: [Colour; 2], strength: f64) -> Bitmap {
        self.paint_by(field, &ends, strength, |_, shade| usize::from(shade >= 0))
    }

    /// As [`Self::paint`], where `pick` chooses the colour from a cell's index and shade.
    pub fn paint_by(
        &self,
        field: &Heatmap,
        ends: &[Colour],
        strength: f64,
        pick: impl Fn(usize, i8) -> usize,
    ) -> Bitmap {
        let ramp = |end: &Colour| -> [[u8; 4]; 128] {
            std::array::from_fn(|shade| {
                let [red, green, blue] = self.zero.mixed(*end, strength * shade as f64 / 127.0).rgb;
                [red, green, blue, 255]
            })
        };
        let ramps: Vec<_> = ends.iter().map(ramp).collect();
        let pixel = |(cell, &shade): (usize, &i8)| {
            ramps[pick(cell, shade) % ramps.len()][usize::from(shade.unsigned_abs() & 127)]
        };
        let pixels: Vec<[u8; 4]> = field.shades().iter().enumerate().map(pixel).collect();
        Bitmap { width: field.width, rgba: pixels.into_flattened(), is_smooth: true }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bitmap {
    pub width: usize,
    pub rgba: Vec<u8>,
    /// Samples of something continuous are blended when enlarged. An image's own pixels stay square.
    pub is_smooth: bool,
}

impl Bitmap {
    pub fn height(&self) -> usize {
        self.rgba.len() / 4 / self.width.max(1)
    }

    pub fn pixelated(self) -> Self {
        Self { is_smooth: false, ..self }
    }
}
