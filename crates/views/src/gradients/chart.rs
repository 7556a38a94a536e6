//! The size of the gradient in each layer, on a log scale: bars for one run, and a line each for several.

use downhill_common::{Bounds, Floats, format};
use downhill_plots::{Frame, Label, Pen, Rect, Sketch, spread_apart};

use crate::log_axis::{decades, log_grid};
use crate::run_style::RunStyle;
use crate::summary::ComparedResult;
use crate::view::OfRun;

pub fn draw(sketch: &mut Sketch, runs: &[OfRun<Floats>], compared: &[ComparedResult]) {
    let (palette, name) = (sketch.palette, Label::new(sketch.palette.ink).sized(14.0).bold());
    let styles: Vec<RunStyle> = runs.iter().map(|run| RunStyle::of(&palette, compared, run.place)).collect();
    let Some(layers) = runs.iter().map(|run| run.value.len()).max() else { return };
    let (low, high) = decades(runs.iter().flat_map(|run| run.value.iter().copied()).chain([0.5]), 4.0);
    let rect = sketch.area.inset(44.0, 16.0, 0.0, 26.0);
    // The names stand beside the first layer, where the runs differ most.
    let widest = styles.iter().map(|style| sketch.text_width(&style.name, name)).fold(0.0, f64::max);
    let names =
        if runs.len() > 1 { (widest + 20.0 - rect.width() / layers as f64 / 2.0).max(0.0) } else { 0.0 };
    let mut frame = Frame::new(rect, Bounds { x: (0.5, layers as f64 + 0.5), y: (low, high) });
    (frame.y.is_log, frame.x.pixels.0) = (true, rect.left + names.min(rect.width() / 2.0));
    let pitch = frame.x.pixel(1.0) - frame.x.pixel(0.0);

    log_grid(sketch, &frame);
    sketch.x_axis(&frame, &[]);
    let is_alike = runs.iter().all(|run| run.value.len() == layers);
    for layer in 1..=layers {
        let text = match pitch {
            _ if layer == layers && is_alike => if pitch > 40.0 { "output" } else { "out" }.into(),
            56.0.. => format!("layer {layer}"),
            _ => layer.to_string(),
        };
        sketch.text(
            &text,
            (frame.x.pixel(layer as f64), rect.bottom + 16.0),
            Label::new(palette.ink2).centred(),
        );
    }

    let mut firsts = Vec::new();
    for (run, style) in runs.iter().zip(&styles) {
        let tops = frame.clamped((1..).map(f64::from).zip(run.value.iter().copied()));
        firsts.push(tops[0].1);
        if runs.len() > 1 {
            sketch.line(&tops, Pen::new(style.colour, 3.0));
        }
        for (&(x, y), &size) in tops.iter().zip(run.value.iter()) {
            if runs.len() > 1 {
                sketch.marker(style.shape, (x, y), 5.5, style.colour, size == 0.0);
                continue;
            }
            let half = (0.34 * pitch).min(36.0);
            sketch.block(Rect::new(x - half, y, 2.0 * half, rect.bottom - y), 3.0, palette.accent.faded(0.8));
            if pitch > 46.0 || size == 0.0 {
                let text = if size == 0.0 { "0".into() } else { format::reading(size) };
                sketch.text(&text, (x, y - 10.0), name.sized(13.0).centred());
            }
        }
    }
    if runs.len() > 1 {
        for (style, y) in styles.iter().zip(spread_apart(&firsts, 18.0, rect.top, rect.bottom - 8.0)) {
            sketch.name(
                &style.name,
                (frame.x.pixel(1.0) - 13.0, y),
                frame.x.pixel(1.0) - 13.0 - rect.left,
                Label { colour: style.ink, ..name }.right(),
            );
        }
    }
}
