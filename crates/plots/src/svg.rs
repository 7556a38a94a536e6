//! A surface that writes SVG. plotters' own cannot place a [`Host`]'s bitmaps among its shapes, and rescales
//! text, which would undo the layout.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::{Bitmap, Colour, Font, Host, Pen, Point, Rect, Surface};

/// Bitmap encoding and text measurement, which need a browser.
pub trait SvgHost {
    /// The bitmap as a `data:` address, with each pixel this many times as wide.
    fn address(&self, bitmap: &Bitmap, enlargement: usize) -> String;
    fn text_width(&self, text: &str, font: Font) -> f64;
}

pub struct Svg<'a> {
    host: &'a dyn SvgHost,
    shapes: String,
    images: usize,
}

/// How far a font's baseline lies below the middle of its line, in ems.
const BASELINE: f64 = 0.3;

fn length(length: f64) -> f64 {
    (length.clamp(-1e5, 1e5) * 100.0).round() / 100.0
}

fn list(points: &[Point]) -> String {
    points.iter().map(|&(x, y)| format!("{},{} ", length(x), length(y))).collect()
}

fn paint(part: &str, Colour { rgb: [red, green, blue], alpha }: Colour) -> String {
    let opacity = if alpha < 1.0 { format!(r#" {part}-opacity="{}""#, length(alpha)) } else { String::new() };
    format!(r##"{part}="#{red:02x}{green:02x}{blue:02x}"{opacity}"##)
}

fn stroke(colour: Colour, width: f64) -> String {
    format!(r#"fill="none" {} stroke-width="{}""#, paint("stroke", colour), length(width))
}

fn placed(rect: Rect) -> String {
    let [x, y, width, height] = [rect.left, rect.top, rect.width(), rect.height()].map(length);
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

/// XML has no way to write most control characters, so they are left out.
pub fn escaped(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl<'a> Svg<'a> {
    pub fn new(host: &'a dyn SvgHost) -> Self {
        Self { host, shapes: String::new(), images: 0 }
    }

    pub fn into_shapes(self) -> String {
        self.shapes
    }
}

pub fn svg_file(title: &str, area: Rect, ground: Colour, shapes: &str) -> String {
    let (width, height) = (length(area.width()), length(area.height()));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linejoin="round" xml:space="preserve">
<title>{}</title>
<rect {} {}/>
{}</svg>
"#,
        escaped(title),
        placed(area),
        paint("fill", ground),
        shapes
    )
}

/// Puts a font into a finished file, so that it looks the same on any computer.
pub fn embed_font(svg: &mut String, family: &str, weights: &str, woff2: &[u8]) {
    let source = format!("url(data:font/woff2;base64,{})", STANDARD.encode(woff2));
    let face = format!(
        "<style>@font-face {{ font-family: '{family}'; font-weight: {weights}; src: {source} }}</style>\n"
    );
    svg.insert_str(svg.rfind("</svg>").unwrap_or_default(), &face);
}

impl Surface for Svg<'_> {
    fn line(&mut self, points: &[Point], pen: Pen) {
        let dashes = if pen.is_dashed { r#" stroke-dasharray="4.5 4""# } else { "" };
        self.shapes +=
            &format!("<polyline points=\"{}\" {}{dashes}/>\n", list(points), stroke(pen.colour, pen.width));
    }

    fn fill(&mut self, points: &[Point], colour: Colour) {
        self.shapes += &format!("<polygon points=\"{}\" {}/>\n", list(points), paint("fill", colour));
    }

    fn circle(&mut self, (x, y): Point, radius: f64, colour: Colour, width: Option<f64>) {
        let look = width.map_or_else(|| paint("fill", colour), |width| stroke(colour, width));
        let [x, y, radius] = [x, y, radius].map(length);
        self.shapes += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {look}/>\n");
    }

    fn text(&mut self, text: &str, (x, y): Point, font: Font, colour: Colour) {
        let [x, y, size] = [x, y + BASELINE * font.size, font.size].map(length);
        let (family, weight) = (font.family(), if font.is_bold { "bold" } else { "normal" });
        self.shapes += &format!(
            "<text x=\"{x}\" y=\"{y}\" font-family=\"{family}\" font-size=\"{size}\" font-weight=\"{weight}\" {}>{}</text>\n",
            paint("fill", colour),
            escaped(text)
        );
    }

    fn host(&mut self) -> &mut dyn Host {
        self
    }
}

impl Host for Svg<'_> {
    fn image(&mut self, rect: Rect, radius: f64, bitmap: &Bitmap) {
        // Presentation software blurs every bitmap, so square pixels are enlarged beforehand.
        let enlargement = if bitmap.is_smooth {
            1
        } else {
            (2.0 * rect.width() / bitmap.width as f64).clamp(1.0, 32.0) as usize
        };
        let (address, place, id) = (self.host.address(bitmap, enlargement), placed(rect), self.images);
        self.images += 1;
        self.shapes += &format!(
            "<clipPath id=\"corners{id}\"><rect {place} rx=\"{}\"/></clipPath>\n\
             <image {place} preserveAspectRatio=\"none\" clip-path=\"url(#corners{id})\" xlink:href=\"{address}\"/>\n",
            length(radius)
        );
    }

    fn text_width(&self, text: &str, font: Font) -> f64 {
        self.host.text_width(text, font)
    }
}
