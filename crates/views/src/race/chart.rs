//! The results of compared runs, side by side.

use downhill_common::format;
use downhill_plots::{Label, Pen, Rect, Sketch};
use downhill_run::Ending;

use crate::prediction;
use crate::prediction::{Prediction, gallery_chart};
use crate::run_style::RunStyle;
use crate::summary::ComparedResult;

const CAPTION: f64 = 42.0;

/// Where each compared run's chart goes, with its caption below.
pub fn cells(area: Rect, count: usize) -> Vec<Rect> {
    let chart = |cell: Rect| {
        let room = cell.inset(0.0, 0.0, 0.0, CAPTION);
        room.fitting((room.width() / room.height()).clamp(1.0, 1.35))
    };
    area.grown(-3.0).cells(count, 0.8, 12.0).map(chart).collect()
}

pub fn draw(sketch: &mut Sketch, compared: &[ComparedResult]) {
    let palette = sketch.palette;
    for (place, rect) in cells(sketch.area, compared.len()).into_iter().enumerate() {
        let run = &compared[place];
        sketch.within(rect, |sketch| match &run.result {
            Some(Prediction::Gallery(data)) => gallery_chart::confusion(sketch, data),
            Some(data) => prediction::chart::miniature(sketch, data),
            None => {}
        });
        let RunStyle { colour, ink, shape, .. } = RunStyle::of(&palette, compared, Some(place));
        if run.is_current {
            sketch.line(&rect.grown(2.0).outline(10.0), Pen::new(colour, 2.0));
        }
        let name = if run.lane.is_some() { run.label.clone() } else { format!("Pinned: {}", run.label) };
        let label = Label::new(ink).bold().centred();
        let (x, y) = (rect.centre().0, rect.bottom + 16.0);
        let room = (sketch.area.width() / compared.len() as f64).max(rect.width()) - 12.0;
        let half = sketch.text_width(&name, label).min(room) / 2.0;
        sketch.name(&name, (x + 6.0, y), room, label);
        sketch.shape(shape, (x - half - 4.0, y), 3.5, colour);
        let (score, label) = (score(run), Label::new(palette.ink2).centred());
        // Where captions would run together, only the figure is kept.
        let figure = score.rsplit(' ').next().filter(|_| sketch.text_width(&score, label) > room + 6.0);
        sketch.text(figure.unwrap_or(&score), (x, y + 18.0), label);
    }
}

/// On test examples, where there are any.
pub fn score(run: &ComparedResult) -> String {
    let now = run.standing.now;
    let (score, prefix) = now.test.map_or((now.train, ""), |test| (test, "test "));
    match (&run.standing.ending, score.right) {
        (Some(Ending::Diverged { .. }), _) => "diverged".into(),
        (_, Some(right)) => format!("{prefix}accuracy {}", format::percent(right)),
        (_, None) => format!("{prefix}{} {}", run.loss_name, format::reading(score.loss)),
    }
}
