//! Draws charts on a canvas, or with its help as SVG.

use downhill_plots::{Bitmap, Font, Host, Palette, Plotter, Rect, SUBPIXELS, Sketch, Svg, SvgHost};
use plotters_canvas::CanvasBackend;
use sycamore::web::document;
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

pub fn context_of(canvas: &HtmlCanvasElement) -> CanvasRenderingContext2d {
    canvas.get_context("2d").ok().flatten().expect("a canvas has a 2-D context").unchecked_into()
}

pub fn new_canvas() -> HtmlCanvasElement {
    document().create_element("canvas").expect("a valid tag").unchecked_into()
}

/// Setting a size is slow even when it is the same.
fn resize(canvas: &HtmlCanvasElement, width: u32, height: u32) {
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
}

thread_local! {
    /// Where a bitmap is put so that it can be drawn stretched.
    static SCRATCH: HtmlCanvasElement = new_canvas();
}

struct CanvasHost(CanvasRenderingContext2d);

impl CanvasHost {
    fn stretch(
        &self,
        scratch: &HtmlCanvasElement,
        rect: Rect,
        radius: f64,
        bitmap: &Bitmap,
    ) -> Result<(), JsValue> {
        let (context, width) = (&self.0, bitmap.width as u32);
        resize(scratch, width, bitmap.height() as u32);
        context_of(scratch).put_image_data(
            &ImageData::new_with_u8_clamped_array(Clamped(&bitmap.rgba), width)?,
            0.0,
            0.0,
        )?;
        context.scale(SUBPIXELS, SUBPIXELS)?;
        context.begin_path();
        context.round_rect_with_f64(rect.left, rect.top, rect.width(), rect.height(), radius)?;
        context.clip();
        context.set_image_smoothing_enabled(bitmap.is_smooth);
        context.draw_image_with_html_canvas_element_and_dw_and_dh(
            scratch,
            rect.left,
            rect.top,
            rect.width(),
            rect.height(),
        )
    }
}

impl Host for CanvasHost {
    fn image(&mut self, rect: Rect, radius: f64, bitmap: &Bitmap) {
        self.0.save();
        let _ = SCRATCH.with(|scratch| self.stretch(scratch, rect, radius, bitmap));
        self.0.restore();
    }

    fn text_width(&self, text: &str, font: Font) -> f64 {
        let weight = if font.is_bold { "bold" } else { "normal" };
        self.0.set_font(&format!("{weight} {}px {}", font.size * SUBPIXELS, font.family()));
        self.0.measure_text(text).map_or(0.0, |metrics| metrics.width() / SUBPIXELS)
    }
}

/// Clears the canvas and draws on it, with `pixel_ratio` of its own pixels to each of the sketch's.
pub fn paint(
    canvas: &HtmlCanvasElement,
    area: Rect,
    pixel_ratio: f64,
    palette: Palette,
    draw: &dyn Fn(&mut Sketch),
) {
    let [width, height] = [area.width(), area.height()].map(|length| (length * pixel_ratio).round() as u32);
    resize(canvas, width, height);
    let (context, scale) = (context_of(canvas), pixel_ratio / SUBPIXELS);
    let _ = context.set_transform(scale, 0.0, 0.0, scale, 0.0, 0.0);
    context.clear_rect(0.0, 0.0, f64::from(width + 1) / scale, f64::from(height + 1) / scale);
    context.set_line_join("round");
    if let Some(backend) = CanvasBackend::with_canvas_object(canvas.clone()) {
        let mut plotter = Plotter { backend, host: CanvasHost(context) };
        draw(&mut Sketch::new(&mut plotter, palette, area.width(), area.height()));
    }
}

struct Measurer(HtmlCanvasElement);

impl SvgHost for Measurer {
    fn address(&self, bitmap: &Bitmap, enlargement: usize) -> String {
        let area = Rect::new(0.0, 0.0, bitmap.width as f64, bitmap.height() as f64);
        paint(&self.0, area, enlargement as f64, Default::default(), &|sketch| {
            sketch.image(area, 0.0, bitmap)
        });
        self.0.to_data_url().unwrap_or_default()
    }

    fn text_width(&self, text: &str, font: Font) -> f64 {
        CanvasHost(context_of(&self.0)).text_width(text, font)
    }
}

pub fn shapes(palette: Palette, width: f64, height: f64, draw: &dyn Fn(&mut Sketch)) -> String {
    let measurer = Measurer(new_canvas());
    let mut svg = Svg::new(&measurer);
    draw(&mut Sketch::new(&mut svg, palette, width, height));
    svg.into_shapes()
}
