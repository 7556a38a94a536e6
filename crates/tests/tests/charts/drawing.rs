//! Any chart of a link, as SVG. Every letter is taken to be equally wide.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use downhill_common::Choice;
use downhill_document::{Document, Parsed, link, summary};
use downhill_plots::{Bitmap, Colour, Font, Palette, Rect, Sketch, Svg, SvgHost};
use downhill_run::{Share, sweep};
use downhill_views::curves::chart::Quantity;
use downhill_views::prediction::Points;
use downhill_views::track::Track;
use downhill_views::{Panel, Snapshot, batch, caption, curves, drawing, prediction, thumbnail};
use downhill_worker::{Job, Reply, Request, Session};

/// In ems. Inter's digits are this wide.
pub const LETTER: f64 = 0.6;

struct Host;

impl SvgHost for Host {
    fn address(&self, bitmap: &Bitmap, _: usize) -> String {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, bitmap.width as u32, bitmap.height() as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&bitmap.rgba).unwrap();
        format!("data:image/png;base64,{}", STANDARD.encode(file))
    }

    fn text_width(&self, text: &str, font: Font) -> f64 {
        LETTER * font.size * text.chars().count() as f64
    }
}

/// The light theme's.
pub fn palette() -> Palette {
    let tokens = include_str!("../../../../www/styles/tokens.css");
    Palette::from_tokens(|name| {
        Colour::parse(&tokens.split_once(&format!("--{name}: ")).unwrap().1[..7]).unwrap()
    })
}

fn ask(doc: &Document, job: Job) -> Reply {
    let edits = doc.differences(&Document::default());
    // A clock that stands still never interrupts.
    Session::default().respond(Request { edits, job }, &|| 0.0)
}

fn snapshot(doc: &Document) -> Snapshot {
    match ask(doc, Job::Show) {
        Reply::Done(snapshot) => *snapshot,
        other => panic!("{other:?}"),
    }
}

fn panel(sketch: &mut Sketch, panel: Panel, doc: &Document, snapshot: &Snapshot) {
    let (views, options) = (&snapshot.views, &doc.view.options);
    match panel {
        Panel::Curves => {
            let halves = sketch.area.cells(2, 1.0, 16.0);
            for (half, quantity) in halves.zip([Quantity::Value, Quantity::Slope]) {
                sketch.within(half, |sketch| {
                    curves::chart::draw(sketch, snapshot.views.curves.as_ref().unwrap(), quantity)
                });
            }
        }
        _ => views.draw(sketch, panel, options, &doc.shown(&snapshot.summary)),
    }
    if let (Panel::Result, Some(batch), Some(result)) = (panel, views.batch(), &views.result) {
        batch::draw(sketch, batch, result);
    }
}

fn track(sketch: &mut Sketch, doc: &Document) {
    let Reply::Swept(sweep) = ask(doc, Job::Sweep { share: Share::WHOLE, from_here: false }) else {
        panic!()
    };
    let (span, rate) = (sweep::span(&doc.run), doc.run.rate);
    Track {
        sweep: &sweep,
        span,
        rate,
        loss: sweep.loss_at(rate),
        pinned: None,
        noun: "rate",
        is_bare: false,
    }
    .draw(sketch);
}

fn tile(sketch: &mut Sketch, doc: &Document) {
    let Reply::Studied(study) = ask(doc, Job::Study) else { panic!() };
    curves::chart::tile(sketch, &study.comparison.curves[0], true);
}

/// `chart` is a panel's name, which is drawn under its caption as when it is saved, or one of the other charts.
pub fn svg(chart: &str, link: &str, (width, height): (f64, f64)) -> String {
    let Parsed { mut doc, notices } = link::read(link);
    assert_eq!(notices, [""; 0], "{link}");
    let mut svg = Svg::new(&Host);
    let sketch = &mut Sketch::new(&mut svg, palette(), width, height);
    sketch.symbols = doc.symbols();
    match chart {
        "track" => track(sketch, &doc),
        "tile" => tile(sketch, &doc),
        "thumbnail" => prediction::chart::thumbnail(sketch, &Points::preview(doc.run.data.set)),
        "cover" => {
            let snapshot = snapshot(&doc);
            thumbnail::draw(sketch, &doc.view, &snapshot.views, &doc.shown(&snapshot.summary));
        }
        "sheet" => drawing::blank(sketch, &doc.drawing(None).unwrap()),
        name => {
            let shown = Panel::all().find(|panel| panel.name() == name).unwrap();
            doc.view.panels.insert(0, shown);
            let snapshot = snapshot(&doc);
            let above = caption::draw(
                sketch,
                shown,
                &summary::of_run(&doc),
                (&doc.run, &doc.view.options),
                &snapshot,
            );
            sketch.within(sketch.area.inset(0.0, above, 0.0, 0.0), |sketch| {
                panel(sketch, shown, &doc, &snapshot)
            });
        }
    }
    downhill_plots::svg_file(chart, Rect::new(0.0, 0.0, width, height), palette().bg, &svg.into_shapes())
}
