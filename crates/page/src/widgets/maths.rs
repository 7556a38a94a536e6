//! Formulas as MathML. [`downhill_common::maths`] says how they are written, and escapes all text.

use downhill_common::{Symbols, maths};
use downhill_document::Images;
use sycamore::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::reactive::live;
use crate::state::App;

/// Words with `$formulas$` and `*strong words*` among them.
pub fn prose(text: &str) -> View {
    let text = text.to_owned();
    markup(Box::new(move |symbols| {
        let source = symbols.prose(&text);
        (maths::prose(&source), source)
    }))
}

/// A formula in display style.
pub fn formula(text: &str) -> View {
    let text = text.to_owned();
    markup(Box::new(move |symbols| {
        let source = symbols.formula(&text);
        (maths::mathml(&source, true), format!("${source}$"))
    }))
}

/// What the typesetter made of some notes, with the lesson's images put in.
pub fn typeset_html(html: &str, images: &Images) -> View {
    let html = images.0.iter().fold(html.to_owned(), |html, image| {
        html.replace(
            &format!("<img data-image=\"{}\"", image.name),
            &format!("<img src=\"{}\"", image.address),
        )
    });
    view! { div(class="prose", dangerously_set_inner_html=html) }
}

/// Gives the HTML and its source, which is kept for copying as LaTeX.
type Writer = Box<dyn Fn(&Symbols) -> (String, String)>;

#[inline(never)]
fn markup(write: Writer) -> View {
    let symbols = use_context::<App>().symbols;
    live(move || {
        let (html, source) = symbols.with(&write);
        view! { span(class="typeset", data-tex=source, dangerously_set_inner_html=html) }
    })
}

/// Shrinks each displayed formula that is wider than its box, by up to a third. Beyond that it scrolls.
pub fn fit_formulas(within: &Element) {
    let Ok(formulas) = within.query_selector_all("math[display='block']") else { return };
    for formula in
        (0..formulas.length()).filter_map(|at| formulas.item(at)).map(JsCast::unchecked_into::<Element>)
    {
        let _ = formula.remove_attribute("style");

        let (room, beyond) =
            (f64::from(formula.client_width()), f64::from(formula.scroll_width() - formula.client_width()));
        if beyond > 0.0 {
            let _ = formula
                .set_attribute("style", &format!("--fit: {}", (0.98 * room / (room + beyond)).max(0.66)));
        }
    }
}
