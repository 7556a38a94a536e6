//! Any chart of a link, as SVG. Every letter is taken to be equally wide.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use downhill_lab::messages::{Job, Reply, Request};
use downhill_lab::pictures::{Points, Snapshot};
use downhill_lab::session::Session;
use downhill_lab::settings::{Choice, Panel, Settings};
use downhill_lab::sharing::Share;
use downhill_lab::{Extras, link, numbering::Numbering, sweep};
use downhill_plots::charts::curves::Quantity;
use downhill_plots::charts::diagnostics::{check, gradients, remap, weights};
use downhill_plots::charts::loss::LossChart;
use downhill_plots::charts::surface::{map, relief};
use downhill_plots::charts::track::Track;
use downhill_plots::charts::*;
use downhill_plots::drawing::{Bitmap, Colour, Font, Palette, Rect, Sketch, Svg, SvgHost};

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

fn ask(settings: &Settings, job: Job) -> Reply {
    let edits = settings.differences(&Settings::default());
    // A clock that stands still never interrupts.
    Session::new(Extras::ALL).respond(Request { edits, job }, &|| 0.0)
}

fn snapshot(settings: &Settings) -> Snapshot {
    match ask(settings, Job::Show) {
        Reply::Done(snapshot) => *snapshot,
        other => panic!("{other:?}"),
    }
}

fn panel(sketch: &mut Sketch, panel: Panel, settings: &Settings, snapshot: &Snapshot) {
    let (insights, contestants) = (&snapshot.insights, &snapshot.contestants);
    let surface = || insights.surface.as_ref().unwrap();
    match panel {
        Panel::Network => network::draw(sketch, snapshot.network.as_ref().unwrap(), None, ""),
        Panel::Result => {
            result::miniature(sketch, snapshot.result.as_ref().unwrap());
            batch::draw(sketch, snapshot);
        }
        Panel::Loss => LossChart::new(settings, snapshot).draw(sketch),
        Panel::Activation => activation::draw(sketch, snapshot.activation.as_ref().unwrap()),
        Panel::Curves => {
            let halves = sketch.area.cells(2, 1.0, 16.0);
            for (half, quantity) in halves.zip([Quantity::Value, Quantity::Slope]) {
                sketch.within(half, |sketch| {
                    curves::draw(sketch, snapshot.comparison.as_ref().unwrap(), quantity)
                });
            }
        }
        Panel::Features => gallery::first_layer(sketch, snapshot.features.as_ref().unwrap()),
        Panel::Sketchpad => {
            sketchpad::pad(sketch, &settings.sketch, None);
            sketchpad::answer(sketch, snapshot.sketchpad.as_ref());
        }
        Panel::Race => race::draw(sketch, contestants),
        Panel::Surface => {
            let angle = relief::Angle { turn: settings.turn, tilt: settings.tilt };
            relief::ground(sketch, &surface().terrain, angle);
            relief::runs(sketch, &surface().terrain, angle, surface(), contestants);
        }
        Panel::Contours => {
            map::ground(sketch, &surface().terrain);
            map::runs(sketch, &surface().terrain, surface(), contestants);
        }
        Panel::GradientCheck => {
            check::draw(sketch, insights.check.as_ref().unwrap(), &Numbering::new(&settings.architecture()))
        }
        Panel::Gradients => gradients::draw(sketch, &insights.gradients, contestants),
        Panel::Weights => weights::draw(sketch, insights.weights.as_ref().unwrap(), contestants),
        Panel::Remap => remap::draw(sketch, insights.remap.as_ref().unwrap()),
        Panel::Signals => {
            signals::draw(sketch, &snapshot.step.as_ref().unwrap().diagram);
            signals::plain_tags(sketch, &snapshot.step.as_ref().unwrap().diagram);
        }
        Panel::Table | Panel::Collapse | Panel::Numbers | Panel::Algorithm => panic!("{panel:?} is text"),
    }
}

fn track(sketch: &mut Sketch, settings: &Settings) {
    let Reply::Swept(sweep) = ask(&sweep::subject(settings, false).unwrap(), Job::Sweep(Share::WHOLE)) else {
        panic!()
    };
    let (span, rate) = (sweep::span(settings), settings.rate);
    Track { sweep: &sweep, span, rate, loss: sweep.loss_at(rate), pinned: None, noun: "rate" }.draw(sketch);
}

fn tile(sketch: &mut Sketch, settings: &Settings) {
    let Reply::Studied(study) = ask(settings, Job::Study) else { panic!() };
    curves::tile(sketch, &study.comparison.curves[0], true);
}

/// `chart` is a panel's name, which is drawn under its caption as when it is saved, or one of the other charts.
pub fn svg(chart: &str, link: &str, (width, height): (f64, f64)) -> String {
    let link::Reading { mut settings, notices } = link::read(link);
    assert_eq!(notices, [""; 0], "{link}");
    let mut svg = Svg::new(&Host);
    let sketch = &mut Sketch::new(&mut svg, palette(), width, height);
    match chart {
        "track" => track(sketch, &settings),
        "tile" => tile(sketch, &settings),
        "thumbnail" => result::thumbnail(sketch, &Points::preview(settings.data)),
        "cover" => cover::draw(sketch, &settings, &snapshot(&settings)),
        "sheet" => sheet::blank(sketch, &downhill_lab::data::Sheet::of(&settings, None).unwrap()),
        name => {
            let shown = Panel::all().find(|panel| panel.name() == name).unwrap();
            settings.views.insert(0, shown);
            let snapshot = snapshot(&settings);
            let above = caption::draw(sketch, shown, &settings, &snapshot);
            sketch.within(sketch.area.inset(0.0, above, 0.0, 0.0), |sketch| {
                panel(sketch, shown, &settings, &snapshot)
            });
        }
    }
    svg.finish(chart, Rect::new(0.0, 0.0, width, height), palette().bg)
}
