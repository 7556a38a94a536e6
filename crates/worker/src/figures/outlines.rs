//! Maths in an SVG file as outlines. Converters ignore embedded fonts, and few computers have one with italic maths letters.

use downhill_plots::escaped;
use ttf_parser::{Face, OutlineBuilder};

/// The OpenType font inside a WOFF2 file.
pub fn unpacked(woff2: &[u8]) -> Result<Vec<u8>, String> {
    wuff::decompress_woff2(woff2).map_err(|_| "The font for formulas is damaged.".into())
}

#[derive(Default)]
struct Outline {
    path: String,
    /// Where the present glyph starts, in the font's units.
    x: f32,
}

impl Outline {
    fn add(&mut self, command: char, points: &[(f32, f32)]) {
        self.path.push(command);
        self.path.extend(points.iter().map(|(x, y)| format!("{:.0} {y:.0} ", self.x + x)));
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add('M', &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add('L', &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.add('Q', &[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add('C', &[(x1, y1), (x2, y2), (x, y)]);
    }

    fn close(&mut self) {
        self.add('Z', &[]);
    }
}

/// `None` where the font lacks one of its characters.
fn as_path(text: roxmltree::Node, face: &Face) -> Option<String> {
    let mut outline = Outline::default();
    for letter in text.text()?.chars() {
        let glyph = face.glyph_index(if letter.is_whitespace() { ' ' } else { letter })?;
        face.outline_glyph(glyph, &mut outline);
        outline.x += f32::from(face.glyph_hor_advance(glyph)?);
    }
    let scale = text.attribute("font-size")?.parse::<f64>().ok()? / f64::from(face.units_per_em());
    let paint: String = text
        .attributes()
        .filter(|a| a.name().starts_with("fill"))
        .map(|a| format!(" {}=\"{}\"", a.name(), a.value()))
        .collect();
    let place =
        format!("translate({} {}) scale({scale:.5} -{scale:.5})", text.attribute("x")?, text.attribute("y")?);
    Some(format!(
        "<path transform=\"{place}\"{paint} d=\"{}\"><desc>{}</desc></path>",
        outline.path,
        escaped(text.text()?)
    ))
}

pub fn outline_maths(svg: &str, font: &[u8]) -> Result<String, String> {
    let face = Face::parse(font, 0).map_err(|error| error.to_string())?;
    let tree = roxmltree::Document::parse(svg).map_err(|error| error.to_string())?;
    let (mut outlined, mut done) = (String::new(), 0);
    for text in tree
        .descendants()
        .filter(|node| node.attribute("font-family").is_some_and(|family| family.contains("Math")))
    {
        if let Some(path) = as_path(text, &face) {
            outlined.extend([&svg[done..text.range().start], &path]);
            done = text.range().end;
        }
    }
    Ok(outlined + &svg[done..])
}
