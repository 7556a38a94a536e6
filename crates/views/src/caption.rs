//! The title, run and key above a saved chart. On the page these are HTML, outside the canvas.

use downhill_common::{Choice, format};
use downhill_plots::{Key, Label, Mark, Palette, Pen, Sketch};

use downhill_run::Config;

use crate::loss_curves::Cost;
use crate::prediction;
use crate::prediction::Prediction;
use crate::registry::{Panel, PanelOptions};
use crate::snapshot::Snapshot;

const TITLE: f64 = 46.0;

/// The panel's title, any `run` and the key. Returns the height that they take.
pub fn draw(
    sketch: &mut Sketch,
    panel: Panel,
    run: &str,
    (config, options): (&Config, &PanelOptions),
    snapshot: &Snapshot,
) -> f64 {
    let (area, palette) = (sketch.area, sketch.palette);
    let title = match panel {
        Panel::Loss => format!("{} {}", snapshot.summary.metric.label(), options.loss.axis.label()),
        _ => panel.title(config).into(),
    };
    let height = if run.is_empty() { TITLE / 2.0 } else { TITLE };
    sketch.text(&title, (area.left, area.top + 10.0), Label::new(palette.ink).sized(16.0).bold());
    if !run.is_empty() {
        let run = format!("{run} · epoch {}", format::count(snapshot.summary.position.epoch.into()));
        sketch.name(&run, (area.left, area.top + 31.0), area.width(), Label::new(palette.ink2));
    }
    let key = Key::new(sketch, entries(&palette, panel, snapshot));
    sketch.within(area.inset(0.0, height, 0.0, 0.0), |sketch| key.draw(sketch));
    height + key.height() + 6.0
}

/// The titles of the horizontal and the upright axis, for the charts that leave them to their panel's head.
pub fn axes(panel: Panel, options: &PanelOptions, snapshot: &Snapshot) -> Option<(String, String)> {
    let cost = match options.loss.axis {
        Cost::Epochs => "Epoch",
        Cost::Updates => "Updates",
        Cost::Passes => "Passes over the data",
    };
    let (across, up) = match panel {
        Panel::Loss => (cost, snapshot.summary.metric.label()),
        Panel::Accuracy => ("Epoch", "Accuracy"),
        Panel::Activation => ("Net input", "Output"),
        Panel::Gradients => ("Layer", "Root mean square of the gradient"),
        Panel::Weights => ("Weight", "Count"),
        Panel::Threshold => ("Output", "Examples"),
        _ => return None,
    };
    Some((across.into(), up.into()))
}

fn entries(palette: &Palette, panel: Panel, snapshot: &Snapshot) -> Vec<(Mark, String)> {
    let line = |colour, name: &str| (Mark::Line(Pen::new(colour, 2.5)), name.to_owned());
    let examples = |data: Option<&Prediction>| {
        let legend = data.map_or_default(prediction::chart::legend);
        let class = |(class, name): (usize, String)| (Mark::Shape(class, palette.of_class(class)), name);
        let sets =
            [(Mark::Shape(1, palette.ink2), "train".into()), (Mark::Hollow(palette.ink2), "test".into())];
        legend.classes.into_iter().map(class).chain(sets.into_iter().filter(|_| legend.has_test)).collect()
    };
    match panel {
        Panel::Result => examples(snapshot.views.result.as_ref()),
        Panel::Race => examples(snapshot.summary.compared.first().and_then(|first| first.result.as_ref())),
        Panel::Network => vec![
            line(palette.edge(-1.0), "negative"),
            line(palette.edge(1.0), "positive"),
            (Mark::Shape(1, palette.signed(1.0)), "bias".into()),
        ],
        Panel::Loss if !snapshot.summary.standing.curves.test.is_empty() => {
            vec![line(palette.accent, "train"), (Mark::Line(Pen::test(palette.accent)), "test".into())]
        }
        _ => Vec::new(),
    }
}
