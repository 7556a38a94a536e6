//! The one place that talks to a plotters backend.

use plotters::element::{DashedPathElement, Drawable};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontDesc, FontFamily, FontStyle, RGBAColor, ShapeStyle};
use plotters_backend::{BackendCoord, DrawingBackend};

use super::{Bitmap, Colour, Font, Pen, Point, Rect};

/// plotters takes whole coordinates, which would make curves wobble. So a backend's unit is this fraction of
/// a CSS pixel, and whoever makes the backend scales it down to match.
pub const SUBPIXELS: f64 = 8.0;

/// What a plotters backend cannot do well, and its owner does instead.
pub trait Host {
    /// Draws a bitmap stretched over a rectangle with rounded corners.
    fn image(&mut self, rect: Rect, radius: f64, bitmap: &Bitmap);
    /// In CSS pixels.
    fn text_width(&self, text: &str, font: Font) -> f64;
}

/// Keeps the backend's type out of every chart.
pub trait Surface {
    fn line(&mut self, points: &[Point], pen: Pen);
    fn fill(&mut self, points: &[Point], colour: Colour);
    /// Filled, or outlined where it has a line `width`.
    fn circle(&mut self, centre: Point, radius: f64, colour: Colour, width: Option<f64>);
    fn text(&mut self, text: &str, left: Point, font: Font, colour: Colour);
    fn host(&mut self) -> &mut dyn Host;
}

pub struct Plotter<B, H> {
    pub backend: B,
    pub host: H,
}

fn fine(length: f64) -> i32 {
    (length * SUBPIXELS).round().clamp(-1e6, 1e6) as i32
}

fn coord((x, y): Point) -> BackendCoord {
    (fine(x), fine(y))
}

fn style(Colour { rgb: [red, green, blue], alpha }: Colour, width: f64) -> ShapeStyle {
    ShapeStyle { color: RGBAColor(red, green, blue, alpha), filled: false, stroke_width: fine(width) as u32 }
}

// Backend errors are ignored: a failed stroke only leaves a gap in one frame.
impl<B: DrawingBackend, H: Host> Surface for Plotter<B, H> {
    fn line(&mut self, points: &[Point], pen: Pen) {
        let (path, style) = (points.iter().copied().map(coord), style(pen.colour, pen.width));
        let _ = match pen.is_dashed {
            false => self.backend.draw_path(path, &style),
            true => DashedPathElement::new(path.clone(), fine(4.5), fine(4.0), style).draw(
                path,
                &mut self.backend,
                (0, 0),
            ),
        };
    }

    fn fill(&mut self, points: &[Point], colour: Colour) {
        let _ = self.backend.fill_polygon(points.iter().copied().map(coord), &style(colour, 0.0));
    }

    fn circle(&mut self, centre: Point, radius: f64, colour: Colour, width: Option<f64>) {
        let style = style(colour, width.unwrap_or(0.0));
        let _ = self.backend.draw_circle(coord(centre), fine(radius) as u32, &style, width.is_none());
    }

    fn text(&mut self, text: &str, left: Point, font: Font, colour: Colour) {
        let weight = if font.is_bold { FontStyle::Bold } else { FontStyle::Normal };
        let face = FontDesc::new(FontFamily::Name(font.family()), font.size * SUBPIXELS, weight);
        let style = face.color(&style(colour, 0.0).color).pos(Pos::new(HPos::Left, VPos::Center));
        let _ = self.backend.draw_text(text, &style, coord(left));
    }

    fn host(&mut self) -> &mut dyn Host {
        &mut self.host
    }
}
