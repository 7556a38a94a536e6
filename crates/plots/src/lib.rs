//! Axes, marks, colours, text and SVG for every chart. Knows no network.

mod axis;
mod colour;
mod geometry;
mod key;
mod marks;
mod sketch;
mod surface;
mod svg;
mod text;

pub use axis::{Axis, Frame};
pub use colour::{Bitmap, Colour, Palette};
pub use geometry::{Point, Rect};
pub use key::{Key, Mark};
pub use marks::{corners, spread_apart};
pub use sketch::{Pen, Sketch};
pub use surface::{Host, Plotter, SUBPIXELS, Surface};
pub use svg::{Svg, SvgHost, embed_font, escaped, svg_file};
pub use text::{Align, Font, Label, Level, Piece, typeset};
