//! Saves a panel or the whole stage as a picture that stands alone: SVG, PNG or an animated GIF.

mod animation;
mod layout;
mod tracing;

use downhill_plots::embed_font;
use downhill_worker::figures::outline_maths;
use js_sys::{Array, Promise, Uint8Array};
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, HtmlCanvasElement, HtmlImageElement, Url};

use self::animation::Motion;
use super::page::{self, message, outcome};
use crate::browser::asset;
use crate::download::{download, download_blob};
use crate::reactive::{effect, selector};
use crate::state::App;
use crate::widgets::{self, button, context_of, new_canvas, only_if, typed};

/// A PNG fills a slide of this many pixels.
const SLIDE: (f64, f64) = (2560.0, 1440.0);

#[derive(Clone, Copy)]
pub enum Format {
    Png,
    Svg,
}

pub struct Figure {
    pub svg: String,
    pub width: f64,
    pub height: f64,
}

pub struct Fonts {
    words: Vec<u8>,
    maths: Vec<u8>,
}

impl Fonts {
    pub async fn load() -> Result<Self, String> {
        let bytes = async |name| {
            outcome(asset(name, &JsValue::UNDEFINED))
                .await
                .map(|file| file.unchecked_into::<Uint8Array>().to_vec())
        };
        Ok(Self {
            words: bytes("inter.woff2").await?,
            maths: downhill_worker::figures::unpacked(&bytes("downhill-math.woff2").await?)?,
        })
    }
}

impl Figure {
    /// Of the element that `subject` selects, as it is on the page now.
    pub fn of(app: App, subject: &str, title: &str, fonts: &Fonts) -> Result<Self, String> {
        let mut figure =
            layout::figure(app, &page::find(subject).ok_or("That view is no longer open.")?, title);
        // A converter's own sans-serif may be much wider than Inter, and these are not.
        figure.svg = outline_maths(&figure.svg, &fonts.maths)?
            .replace("font-family=\"Inter, ", "font-family=\"Inter, Helvetica, Arial, ");
        embed_font(&mut figure.svg, "Inter", "400 600", &fonts.words);
        Ok(figure)
    }

    pub fn blob(&self) -> Blob {
        let options = BlobPropertyBag::new();
        options.set_type("image/svg+xml");
        Blob::new_with_str_sequence_and_options(&Array::of1(&self.svg.as_str().into()), &options)
            .expect("text makes a blob")
    }

    /// Draws it into the top left of a canvas, as large as fits.
    async fn paint(&self, canvas: &HtmlCanvasElement, ground: &str) -> Result<(), String> {
        let (image, context) = (decoded(&self.blob()).await?, context_of(canvas));
        let [width, height] = [canvas.width(), canvas.height()].map(f64::from);
        let scale = (width / self.width).min(height / self.height);
        context.set_fill_style_str(ground);
        context.fill_rect(0.0, 0.0, width, height);
        context
            .draw_image_with_html_image_element_and_dw_and_dh(
                &image,
                0.0,
                0.0,
                self.width * scale,
                self.height * scale,
            )
            .map_err(message)
    }

    fn canvas(&self, scale: f64) -> HtmlCanvasElement {
        let canvas = new_canvas();
        canvas.set_width((self.width * scale).round() as u32);
        canvas.set_height((self.height * scale).round() as u32);
        canvas
    }
}

pub async fn decoded(file: &Blob) -> Result<HtmlImageElement, String> {
    let (image, address) =
        (HtmlImageElement::new().map_err(message)?, Url::create_object_url_with_blob(file).map_err(message)?);
    image.set_src(&address);
    let decoding = outcome(image.decode().unchecked_into()).await;
    let _ = Url::revoke_object_url(&address);
    decoding.map(|_| image)
}

fn file_name(subject: &str, ending: &str) -> String {
    let name = page::find(subject).and_then(|element| element.get_attribute("data-panel"));
    format!("downhill-{}.{ending}", name.unwrap_or("figure".into()))
}

pub fn save(app: App, subject: String, title: String, format: Format) {
    page::spawn(async move {
        let figure = Figure::of(app, &subject, &title, &Fonts::load().await?)?;
        if let Format::Svg = format {
            download(&file_name(&subject, "svg"), "image/svg+xml", figure.svg.as_bytes());
            return Ok(());
        }
        // A tall picture is at least as wide as the slide is high.
        let canvas = figure
            .canvas((SLIDE.0 / figure.width).min(SLIDE.1 / figure.height.min(figure.width)).max(1.0).ceil());
        figure.paint(&canvas, &layout::ground(app)).await?;
        let png = outcome(Promise::new(&mut |resolve, _| _ = canvas.to_blob(&resolve))).await?;
        download_blob(
            &file_name(&subject, "png"),
            png.dyn_ref().ok_or("The browser could not make this picture.")?,
        );
        Ok(())
    });
}

/// Open while there is a `subject`.
pub fn dialog(app: App, subject: Signal<Option<String>>) -> View {
    let (is_open, title, progress) =
        (create_signal(false), create_signal(String::new()), create_signal(None));
    effect(on(subject, move || is_open.set(subject.with(Option::is_some))));
    // Closing it cancels an animation.
    effect(on(is_open, move || progress.set(None)));
    widgets::dialog("Save a figure", is_open, move || {
        untrack(|| {
            let (chosen, doc) = (move || subject.get_clone().unwrap_or_default(), app.current());
            let field = typed("Title", "text", *title, move |text| title.set(text.into()));
            let still =
                |name, format| button("button", name, move || save(app, chosen(), title.get_clone(), format));
            let stills = vec![still("PNG", Format::Png), still("SVG", Format::Svg)];
            let moving = |(name, motion): (&'static str, Motion)| {
                motion.suits(&doc).then(|| {
                    button("button", name, move || {
                        animation::save(app, chosen(), title.get_clone(), motion, progress)
                    })
                })
            };
            let moving: Vec<View> =
                [("GIF of the timeline", Motion::Timeline), ("GIF of the learning rate", Motion::Rate)]
                    .into_iter()
                    .filter_map(moving)
                    .collect();
            let cancel = button("button", "Cancel", move || progress.set(None));
            let share = selector(move || progress.get().unwrap_or(0.0).to_string());
            let working = only_if(
                move || progress.get().is_some(),
                view! {
                    div(class="row") { progress(aria-label="Making the animation", value=share.get_clone()) (cancel) }
                },
            );
            view! {
                div(class="figure-form") {
                    h2(class="popup-title") { "Save a figure" }
                    label(class="field") { "Title, if it is to have one" (field) }
                    fieldset(class="chips", "disabled"=progress.get().map(|_| "")) { (stills) (moving) }
                    (working)
                }
            }
        })
    })
}
