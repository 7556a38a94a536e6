//! Saves a panel's charts as one picture, laid out as they are on screen.

use std::rc::Rc;

use downhill_plots::{Bitmap, Font, Host, Rect, Sketch, Svg, SvgHost, embed_font};
use js_sys::{Array, Promise, Uint8Array};
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Element, HtmlCanvasElement};

use super::Layer;
use super::canvas::{CanvasHost, context_of, new_canvas, paint};
use crate::browser::{asset, when_settled};
use crate::download::{download, download_blob};
use crate::state::App;

const MARGIN: f64 = 16.0;
/// A PNG fills a slide of this many pixels.
const SLIDE: (f64, f64) = (2560.0, 1440.0);
const FONTS: [(&str, &str, &str); 2] =
    [("Inter", "400 600", "inter.woff2"), ("Downhill Math", "400", "downhill-math.woff2")];

type Layers = Rc<[Layer]>;
/// Draws above a saved picture, and returns the height that it takes.
pub type Caption = Rc<dyn Fn(&mut Sketch) -> f64>;

/// The charts inside one panel. Each registers itself, so a panel need do nothing to be saved.
#[derive(Clone, Copy)]
pub struct Charts(Signal<Vec<(Element, Layers)>>);

impl Charts {
    /// Gathers the charts that are made in the present scope from now on.
    pub fn gather() -> Self {
        let charts = Self(create_signal(Vec::new()));
        provide_context(charts);
        charts
    }

    pub(super) fn enrol(element: Element, layers: Layers) {
        let Some(Self(list)) = try_use_context() else { return };
        list.update(|list| list.push((element.clone(), layers)));
        on_cleanup(move || {
            if list.is_alive() {
                list.update(|list| list.retain(|(other, _)| *other != element));
            }
        });
    }

    pub fn is_empty(self) -> bool {
        self.0.with(Vec::is_empty)
    }

    /// The whole picture, and the place in it of each layer that is on screen.
    fn arrange(self, caption: Caption) -> (Rect, Vec<(Rect, Layers)>) {
        let place = |(element, layers): (Element, Layers)| {
            let (bounds, width) = (element.get_bounding_client_rect(), f64::from(element.client_width()));
            // The page is enlarged while it is presented.
            let scale = width / bounds.width();
            let rect =
                Rect::new(scale * bounds.left(), scale * bounds.top(), width, element.client_height().into());
            (rect.width().min(rect.height()) >= 1.0).then_some((rect, layers))
        };
        let mut placed: Vec<_> = self.0.get_clone().into_iter().filter_map(place).collect();
        let whole = placed.iter().map(|(rect, _)| *rect).reduce(|a, b| Rect {
            left: a.left.min(b.left),
            top: a.top.min(b.top),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        });
        let (charts, measurer) = (whole.unwrap_or_default(), Measurer(new_canvas()));
        let height =
            caption(&mut Sketch::new(&mut Svg::new(&measurer), Default::default(), charts.width(), 0.0));
        let above = Rect::new(charts.left, charts.top - height, charts.width(), height);
        let caption_layer: Layer = Box::new(move |sketch| {
            caption(sketch);
        });
        placed.push((above, Rc::new([caption_layer])));
        let whole = Rect { top: above.top, ..charts }.grown(MARGIN);
        for (rect, _) in &mut placed {
            *rect = Rect::new(rect.left - whole.left, rect.top - whole.top, rect.width(), rect.height());
        }
        (Rect::new(0.0, 0.0, whole.width(), whole.height()), placed)
    }

    pub fn save_png(self, app: App, name: &str, caption: Caption) {
        let ((area, placed), palette) = (self.arrange(caption), app.palette.get());
        // A tall picture is at least as wide as the slide is high.
        let ratio = (SLIDE.0 / area.width()).min(SLIDE.1 / area.height().min(area.width())).max(1.0).ceil();
        let (picture, scratch) = (new_canvas(), new_canvas());
        paint(&picture, area, ratio, palette, &|sketch| sketch.block(area.grown(1.0), 0.0, palette.bg));
        let context = context_of(&picture);
        let _ = context.reset_transform();
        for (rect, layers) in placed {
            paint(
                &scratch,
                rect,
                ratio,
                palette,
                &app.in_symbols(|sketch| layers.iter().for_each(|draw| draw(sketch))),
            );
            let _ = context.draw_image_with_html_canvas_element(
                &scratch,
                (rect.left * ratio).round(),
                (rect.top * ratio).round(),
            );
        }
        let name = format!("downhill-{name}.png");
        let encoded = Promise::new(&mut |resolve, _| {
            let _ = picture.to_blob(&resolve);
        });
        when_settled(encoded, move |blob| match blob.ok().and_then(|blob| blob.dyn_into::<Blob>().ok()) {
            Some(blob) => download_blob(&name, &blob),
            None => app.notify(vec!["The browser could not make this picture.".into()]),
        });
    }

    pub fn save_svg(self, app: App, name: &str, title: &str, caption: Caption) {
        let ((area, placed), palette, measurer) =
            (self.arrange(caption), app.palette.get(), Measurer(new_canvas()));
        let mut svg = Svg::new(&measurer);
        for (rect, layers) in placed {
            svg.within(rect, |svg| {
                let mut sketch = Sketch::new(svg, palette, rect.width(), rect.height());
                layers.iter().for_each(|draw| app.in_symbols(draw)(&mut sketch));
            });
        }
        let (mut svg, name) = (svg.finish(title, area, palette.bg), format!("downhill-{name}.svg"));
        let fonts: Vec<_> = FONTS.into_iter().filter(|(family, ..)| svg.contains(family)).collect();
        let files: Array = fonts.iter().map(|(.., file)| asset(file, &JsValue::UNDEFINED)).collect();
        when_settled(Promise::all(&files).unchecked_into(), move |files| {
            let files: Array = match files {
                Ok(files) => files.unchecked_into(),
                Err(cause) => return app.notify(vec![cause]),
            };
            for ((family, weights, _), file) in fonts.into_iter().zip(files) {
                embed_font(&mut svg, family, weights, &file.unchecked_into::<Uint8Array>().to_vec());
            }
            download(&name, "image/svg+xml", svg.as_bytes());
        });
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
