//! Arranges a figure: its title, and each panel under its caption and between the titles of its axes.

use downhill_common::format;
use downhill_document::{Setting, summary};
use downhill_plots::{Colour, Rect, escaped, svg_file};
use web_sys::Element;

use super::Figure;
use super::tracing::{Tracing, box_of};
use crate::author::page::find_all;
use crate::state::App;
use crate::tracing::{Caption, TRACE, dispatch};

const MARGIN: f64 = 16.0;
/// The room for a line of words.
const LINE: f64 = 22.0;

/// That of a panel with a headline.
const LONGEST_TITLE: f64 = 160.0;

/// Shapes whose top left corner is the origin.
#[derive(Default)]
struct Block {
    shapes: String,
    width: f64,
    height: f64,
}

impl Block {
    fn place(&mut self, shapes: &str, (x, y): (f64, f64), (width, height): (f64, f64)) {
        self.shapes += &format!("<g transform=\"translate({x:.1} {y:.1})\">{shapes}</g>\n");
        (self.width, self.height) = (self.width.max(x + width), self.height.max(y + height));
    }

    fn place_traced(&mut self, traced: &Tracing, (x, y): (f64, f64)) {
        let bounds = traced.bounds.unwrap_or_default();
        self.place(&traced.shapes, (x - bounds.left, y - bounds.top), (bounds.right, bounds.bottom));
    }
}

fn hex(Colour { rgb: [red, green, blue], .. }: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn ground(app: App) -> String {
    hex(app.palette.get().bg)
}

fn words(text: &str, size: f64, colour: Colour, more: &str) -> String {
    format!(
        r#"<text font-family="Inter, sans-serif" font-size="{size}" fill="{}" {more}>{}</text>"#,
        hex(colour),
        escaped(text)
    )
}

fn panel(app: App, panel: &Element, names_run: bool) -> Block {
    let part = |selector| find_all(panel, selector).first().map_or_default(Tracing::of);
    let (body, headline) = (part(".panel-body"), part(".panel-head .figure:not([hidden], [hidden] *)"));
    let bounds = body.bounds.unwrap_or_default();
    let width =
        bounds.width().max(find_all(panel, ".panel-body").first().map_or(0.0, |body| box_of(body).width()));
    let Caption { shapes, height, axes } =
        serde_wasm_bindgen::from_value(dispatch(panel, TRACE, &(width, names_run))).unwrap_or_default();
    let (mut block, indent) = (Block::default(), if axes.is_some() { LINE } else { 0.0 });
    block.place(&shapes, (0.0, 0.0), (width, height));
    let beside_title = (indent + width - headline.bounds.unwrap_or_default().width()).max(LONGEST_TITLE);
    if headline.bounds.is_some() {
        block.place_traced(&headline, (beside_title, 0.0));
    }
    block.place_traced(&body, (indent, height));
    if let (Some((across, up)), Some(chart)) = (axes, body.chart) {
        let label = |text: &str, turn| {
            words(
                text,
                13.0,
                app.palette.get().ink2,
                &format!("text-anchor=\"middle\" transform=\"rotate({turn})\""),
            )
        };
        let (x, y) = (indent + chart.left - bounds.left, height + chart.top - bounds.top);
        block.place(&label(&up, -90), (12.0, y + chart.height() / 2.0), (0.0, 0.0));
        block.place(&label(&across, 0), (x + chart.width() / 2.0, block.height + 14.0), (0.0, 4.0));
    }
    block
}

/// Each panel keeps its column, and goes below those that are above it on the page.
fn stage(app: App, panels: &[Element]) -> Block {
    let (mut block, mut placed) = (Block::default(), Vec::<(Rect, f64, f64)>::new());
    let left = panels.iter().map(|panel| box_of(panel).left).fold(f64::MAX, f64::min);
    for element in panels {
        let (rect, drawn) = (box_of(element), panel(app, element, false));
        let is_above = |other: &Rect| {
            other.top < rect.top - 1.0 && other.left < rect.right - 1.0 && rect.left < other.right - 1.0
        };
        let y = placed
            .iter()
            .filter(|(other, ..)| is_above(other))
            .map(|(.., bottom)| bottom + MARGIN)
            .fold(0.0, f64::max);
        let x = placed
            .iter()
            .filter(|(other, ..)| other.right <= rect.left + 1.0)
            .map(|(_, right, _)| right + MARGIN)
            .fold(rect.left - left, f64::max);
        block.place(&drawn.shapes, (x, y), (drawn.width, drawn.height));
        placed.push((rect, x + drawn.width, y + drawn.height));
    }
    block
}

/// `subject` is a panel, the grid of panels, or the Activations page's plots.
pub fn figure(app: App, subject: &Element, title: &str) -> Figure {
    let (doc, palette, mut whole) = (app.current(), app.palette.get(), Block::default());
    if !title.is_empty() {
        whole.place(
            &words(title, 20.0, palette.ink, "font-weight=\"600\""),
            (0.0, 18.0),
            (11.5 * title.chars().count() as f64, 14.0),
        );
    }
    let mut panels = find_all(subject, ".panel");
    panels.retain(|panel| box_of(panel).height() > 1.0);
    let mut drawn = Block::default();
    match subject.has_attribute("data-panel") {
        true => drawn = panel(app, subject, true),
        false if panels.is_empty() => drawn.place_traced(&Tracing::of(subject), (0.0, 0.0)),
        false => drawn = stage(app, &panels),
    }
    whole.place(&drawn.shapes, (0.0, whole.height), (drawn.width, drawn.height));
    let epoch = crate::author::page::find("[aria-label='Epoch']")
        .and_then(|readout| readout.text_content())
        .filter(|_| !panels.is_empty());
    let run = epoch.map(|epoch| format!("{} · epoch {epoch}", summary::of_run(&doc)));
    let has_rate = Setting::Rate.applies(&doc) && (!panels.is_empty() || subject.has_attribute("data-panel"));
    let rate =
        has_rate.then(|| format!("learning rate {}", format::short(doc.run.in_force(doc.position()).rate)));
    let foot = run.into_iter().chain(rate).collect::<Vec<_>>().join(" · ");
    if !foot.is_empty() && doc.view.open_panels() != [downhill_views::Panel::Study] {
        whole.place(
            &words(
                &foot.replacen("learning", if panels.is_empty() { "Learning" } else { "learning" }, 1),
                13.0,
                palette.ink2,
                "",
            ),
            (0.0, whole.height + LINE - 2.0),
            (0.0, 4.0),
        );
    }
    let area = Rect::new(0.0, 0.0, (whole.width + 2.0 * MARGIN).ceil(), (whole.height + 2.0 * MARGIN).ceil());
    let shapes = format!("<g transform=\"translate({MARGIN} {MARGIN})\">{}</g>\n", whole.shapes);
    let name = if title.is_empty() {
        subject.get_attribute("aria-label").unwrap_or("Downhill".into())
    } else {
        title.into()
    };
    Figure { svg: svg_file(&name, area, palette.bg, &shapes), width: area.width(), height: area.height() }
}
