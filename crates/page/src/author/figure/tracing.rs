//! Turns what the page has laid out into SVG shapes: its boxes, words and formulas, and each chart's own shapes.

use downhill_plots::{Rect, escaped, typeset};
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{CssStyleDeclaration, DomRect, Element, HtmlInputElement, Node};

use crate::tracing::{TRACE, dispatch};
use crate::widgets::{context_of, new_canvas};

/// Controls, and keys, which a figure has in its caption.
const LEFT_OUT: &str = "dialog, svg, select, .unseen, .key, .switches, .toolbar, .card, .anchor, .button, .chip, .icon-button, .more, \
    .stepper > button, input[type=range], .footing .row, .probe-fields, .detail-foot, .parameters, .detail .summary";

/// In the page's own pixels.
#[derive(Default)]
pub struct Tracing {
    pub shapes: String,
    pub bounds: Option<Rect>,
    /// The box of its first chart.
    pub chart: Option<Rect>,
    /// How far the present element moves down, since boxes that scroll are drawn whole.
    shift: f64,
}

/// The page is enlarged while it is presented.
fn unscaled(rect: DomRect) -> Rect {
    let root = crate::fit::root();
    let scale = f64::from(root.unchecked_ref::<web_sys::HtmlElement>().offset_width())
        / root.get_bounding_client_rect().width();
    Rect::new(scale * rect.left(), scale * rect.top(), scale * rect.width(), scale * rect.height())
}

pub fn box_of(element: &Element) -> Rect {
    unscaled(element.get_bounding_client_rect())
}

struct Style(CssStyleDeclaration);

impl Style {
    fn text(&self, name: &str) -> String {
        self.0.get_property_value(name).unwrap_or_default()
    }

    fn pixels(&self, name: &str) -> f64 {
        js_sys::parse_float(&self.text(name))
    }

    /// As an SVG attribute. A canvas turns any of CSS's ways of writing a colour into one that converters know.
    fn paint(&self, part: &str, name: &str) -> Option<String> {
        thread_local! {
            static CONTEXT: web_sys::CanvasRenderingContext2d = context_of(&new_canvas());
            static KNOWN: std::cell::RefCell<Vec<(String, [u8; 4])>> = const { std::cell::RefCell::new(Vec::new()) };
        }
        let colour = self.text(name);
        let known = KNOWN
            .with_borrow(|known| known.iter().find(|(other, _)| *other == colour).map(|(_, rgba)| *rgba));
        let [red, green, blue, alpha] = known.or_else(|| {
            CONTEXT.with(|context| {
                context.clear_rect(0.0, 0.0, 1.0, 1.0);
                context.set_fill_style_str(&colour);
                context.fill_rect(0.0, 0.0, 1.0, 1.0);
                let rgba = context.get_image_data(0.0, 0.0, 1.0, 1.0).ok()?.data().0.try_into().ok()?;
                KNOWN.with_borrow_mut(|known| known.push((colour, rgba)));
                Some(rgba)
            })
        })?;
        (alpha > 0).then(|| {
            format!(
                r##"{part}="#{red:02x}{green:02x}{blue:02x}" {part}-opacity="{:.2}""##,
                f64::from(alpha) / 255.0
            )
        })
    }
}

impl Tracing {
    pub fn of(element: &Element) -> Self {
        let mut tracing = Self::default();
        tracing.element(element);
        tracing
    }

    fn add(&mut self, rect: Rect, shape: String) {
        let rect = Rect::new(rect.left, rect.top + self.shift, rect.width(), rect.height());
        let shape = if self.shift == 0.0 {
            shape
        } else {
            format!("<g transform=\"translate(0 {})\">{shape}</g>", self.shift)
        };
        let old = self.bounds.unwrap_or(rect);
        self.bounds = Some(Rect {
            left: old.left.min(rect.left),
            top: old.top.min(rect.top),
            right: old.right.max(rect.right),
            bottom: old.bottom.max(rect.bottom),
        });
        self.shapes.extend([&shape, "\n"]);
    }

    fn element(&mut self, element: &Element) {
        let is = |selector| element.matches(selector).unwrap_or(false);
        let Some(style) = window().get_computed_style(element).ok().flatten().map(Style) else { return };
        if is(LEFT_OUT)
            || style.text("display") == "none"
            || style.text("visibility") == "hidden"
            || style.text("clip-path") == "inset(50%)"
        {
            return;
        }
        let (rect, opacity) = (box_of(element), style.pixels("opacity"));
        if is(".chart") {
            return self.chart(element, rect);
        }
        self.shapes += &if opacity < 1.0 { format!("<g opacity=\"{opacity}\">") } else { String::new() };
        self.decoration(element, &style, rect);
        if let Some(field) = element.dyn_ref::<HtmlInputElement>() {
            let size = style.pixels("font-size");
            self.text(
                &field.value(),
                &style,
                Rect::new(
                    rect.left + 4.0,
                    (rect.top + rect.bottom - 1.21 * size) / 2.0,
                    rect.width() - 8.0,
                    1.21 * size,
                ),
            );
        }
        let (above, out_of_view) = (element.scroll_top(), element.scroll_height() - element.client_height());
        self.shift += f64::from(above);
        for child in std::iter::successors(element.first_child(), Node::next_sibling) {
            match child.dyn_ref::<Element>() {
                Some(child) => self.element(child),
                None if child.node_type() == Node::TEXT_NODE => self.words(&child, element, &style),
                None => {}
            }
        }
        self.shift += if style.text("overflow-y") == "auto" { f64::from(out_of_view - above) } else { 0.0 };
        self.shapes += if opacity < 1.0 { "</g>" } else { "" };
    }

    fn chart(&mut self, element: &Element, rect: Rect) {
        // Each chart numbers its clipping paths from 0.
        let id = format!("corners{:.0}-{:.0}-", rect.left.abs(), rect.top.abs());
        let shapes = dispatch(element, TRACE, &())
            .as_string()
            .unwrap_or_default()
            .replace("id=\"corners", &format!("id=\"{id}"))
            .replace("url(#corners", &format!("url(#{id}"));
        self.chart.get_or_insert(rect);
        self.add(
            rect,
            format!(
                r#"<svg x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}">{shapes}</svg>"#,
                rect.left,
                rect.top,
                rect.width(),
                rect.height()
            ),
        );
    }

    /// Its background and borders, and the rules that MathML draws.
    fn decoration(&mut self, element: &Element, style: &Style, rect: Rect) {
        let Rect { left, top, right, bottom } = rect;
        if rect.width().min(rect.height()) < 1.0 {
            return;
        }
        let radius = if style.text("border-top-left-radius").ends_with('%') {
            f64::MAX
        } else {
            style.pixels("border-top-left-radius")
        };
        let frame = format!(
            r#"<rect x="{left:.1}" y="{top:.1}" width="{:.1}" height="{:.1}" rx="{:.1}""#,
            rect.width(),
            rect.height(),
            radius.min(rect.width().min(rect.height()) / 2.0)
        );
        if let Some(fill) = style.paint("fill", "background-color") {
            self.add(rect, format!("{frame} {fill}/>"));
        }
        let [above, below, beside] =
            ["top", "bottom", "left"].map(|side| style.pixels(&format!("border-{side}-width")));
        let mut rule = |outline: String, colour: &str, width: f64| {
            if let Some(stroke) = style.paint("stroke", colour) {
                self.add(rect, format!(r#"{outline} fill="none" {stroke} stroke-width="{width:.1}"/>"#));
            }
        };
        let part = |element: Option<Element>| element.map_or(rect, |element| box_of(&element));
        let path = |moves: String| format!("<path d=\"{moves}\"");
        match &*element.local_name() {
            "mtable" if beside > 0.0 => rule(
                path(format!(
                    "M{:.1} {top:.1}h-4V{bottom:.1}h4M{:.1} {top:.1}h4V{bottom:.1}h-4",
                    left + 4.0,
                    right - 4.0
                )),
                "color",
                1.0,
            ),
            "mfrac" => {
                let middle = (part(element.first_element_child()).bottom
                    + part(element.last_element_child()).top)
                    / 2.0;
                rule(path(format!("M{left:.1} {middle:.1}H{right:.1}")), "color", 0.8);
            }
            "msqrt" => {
                let inner = part(element.first_element_child()).left;
                rule(
                    path(format!(
                        "M{left:.1} {:.1}L{:.1} {bottom:.1}L{inner:.1} {:.1}H{right:.1}",
                        (top + bottom) / 2.0,
                        (left + inner) / 2.0,
                        top + 1.0
                    )),
                    "color",
                    0.8,
                );
            }
            _ if above > 0.0 && beside > 0.0 => rule(frame, "border-top-color", above),
            _ if above > 0.0 => {
                rule(path(format!("M{left:.1} {top:.1}H{right:.1}")), "border-top-color", above)
            }
            _ if below > 0.0 => {
                rule(path(format!("M{left:.1} {bottom:.1}H{right:.1}")), "border-bottom-color", below)
            }
            _ => {}
        }
    }

    /// A text node, line by line.
    fn words(&mut self, node: &Node, parent: &Element, style: &Style) {
        let (text, Ok(range)) = (node.text_content().unwrap_or_default(), document().create_range()) else {
            return;
        };
        let (mut lines, mut start) = (Vec::<(String, Rect)>::new(), 0);
        for word in text.split_inclusive(' ') {
            let length = |text: &str| text.encode_utf16().count() as u32;
            let _ = range
                .set_start(node, start)
                .and_then(|()| range.set_end(node, start + length(word.trim_end_matches(' '))));
            start += length(word);
            let rect = unscaled(range.get_bounding_client_rect());
            match lines.last_mut() {
                _ if word.trim().is_empty() || rect.width() == 0.0 => {}
                Some((line, whole)) if (whole.top - rect.top).abs() < 2.0 => {
                    (*line, whole.right) = (format!("{line}{word}"), rect.right)
                }
                _ => lines.push((word.into(), rect)),
            }
        }
        for (line, rect) in lines {
            let is_italic = parent.local_name() == "mi"
                && line.chars().count() == 1
                && !parent.has_attribute("mathvariant");
            let line = if is_italic {
                typeset(&format!("${line}$")).into_iter().map(|piece| piece.text).collect()
            } else {
                line
            };
            // A bracket or a sum that has grown is drawn as its plain glyph, stretched.
            let (whole, size) = (box_of(parent), style.pixels("font-size"));
            if parent.local_name() == "mo" && whole.height() > 1.3 * size {
                let place = format!(
                    "translate({:.1} {:.1}) scale({:.2} {:.2})",
                    whole.left,
                    whole.top,
                    (whole.height() / size).min(1.35),
                    whole.height() / size
                );
                self.add(
                    whole,
                    format!("<g transform=\"{place}\">{}</g>", text_shape(&line, style, 0.0, 0.75 * size)),
                );
            } else {
                self.text(line.trim_end(), style, rect);
            }
        }
    }

    /// `rect` is as high as the font's ascent and descent.
    fn text(&mut self, text: &str, style: &Style, rect: Rect) {
        thread_local!(static CONTEXT: web_sys::CanvasRenderingContext2d = context_of(&new_canvas()));
        let measured = CONTEXT.with(|context| {
            context.set_font(&format!("{}px {}", style.pixels("font-size"), style.text("font-family")));
            context.measure_text(text)
        });
        let Ok(measured) = measured else { return };
        let (ascent, descent) = (measured.font_bounding_box_ascent(), measured.font_bounding_box_descent());
        // Firefox counts the space around an operator as a part of it.
        let indent =
            if text.chars().count() == 1 { (rect.width() - measured.width()).max(0.0) / 2.0 } else { 0.0 };
        self.add(
            rect,
            text_shape(
                text,
                style,
                rect.left + indent,
                rect.top + rect.height() * ascent / (ascent + descent),
            ),
        );
    }
}

fn text_shape(text: &str, style: &Style, x: f64, y: f64) -> String {
    let family = if style.text("font-family").contains("Math") {
        "'Downhill Math', serif"
    } else {
        "Inter, sans-serif"
    };
    format!(
        r#"<text x="{x:.1}" y="{y:.1}" font-family="{family}" font-size="{:.1}" font-weight="{}" {}>{}</text>"#,
        style.pixels("font-size"),
        style.pixels("font-weight"),
        style.paint("fill", "color").unwrap_or_default(),
        escaped(text)
    )
}
