//! A plot of compared activations, with a probe to move along it.

use downhill_common::{number_text, parse_number};
use downhill_document::{Setting, SliderScale};
use downhill_views::curves;
use downhill_views::curves::Comparison;
use downhill_views::curves::chart::Quantity;
use sycamore::prelude::*;
use web_sys::{KeyboardEvent, PointerEvent};

use crate::browser::{arrow, capture};
use crate::reactive::selector;
use crate::state::App;
use crate::widgets::{Chart, rich, typed};

#[inline(never)]
pub fn plot(app: App, comparison: ReadSignal<Option<Comparison>>, quantity: Quantity) -> View {
    let chart = Chart::new(app);
    let picture = chart.unlabelled(move |sketch| {
        comparison.with(|shown| {
            if let Some(shown) = shown {
                curves::chart::draw(sketch, shown, quantity);
            }
        });
    });
    let reach = selector(move || comparison.with(|shown| shown.as_ref().map_or(1.0, |shown| shown.reach)));
    // The probe goes `steps` slider steps on from the one nearest to x. The axis stays as it is meanwhile.
    let place = move |x: f64, steps: i32| {
        let scale = SliderScale::between(-reach.get(), reach.get());
        let position = scale.nearest(&number_text(x)).saturating_add_signed(steps).min(scale.last);
        let probe = parse_number(&scale.text(position)).unwrap_or(x);
        app.adjust(|doc| {
            (doc.view.options.curves.probe, doc.view.options.curves.reach) = (probe, reach.get())
        });
    };
    let follow = move |event: PointerEvent| {
        if let Some(shown) = comparison.get_clone().filter(|_| event.buttons() == 1) {
            capture(&event);
            place(curves::chart::frame(chart.area.get(), &shown, quantity).value(chart.locate(&event)).0, 0);
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let steps = match event.key().as_str() {
            key if let Some((right, down)) = arrow(key) => (right - down) as i32,
            // In a lesson these are the clicker's.
            "PageUp" if !app.current().has_lesson() => 10,
            "PageDown" if !app.current().has_lesson() => -10,
            "End" => i32::MAX,
            "Home" => i32::MIN,
            _ => return,
        };
        event.prevent_default();
        place(app.current().view.options.curves.probe, steps);
    };
    let (probe, name) = (
        app.watch(|doc| doc.view.options.curves.probe),
        if quantity == Quantity::Value { "Probe on the values" } else { "Probe on the derivatives" },
    );
    view! {
        div(class="overlaid probed") {
            (picture)
            div(class="fill", data-drags="", role="slider", tabindex="0", aria-label=name,
                aria-valuemin=number_text(-reach.get()), aria-valuemax=number_text(reach.get()),
                aria-valuenow=number_text(probe.get()),
                aria-valuetext=comparison.with(|shown| shown.as_ref().map(Comparison::summary)),
                on:pointerdown=follow, on:pointermove=follow, on:keydown=on_key)
        }
    }
}

/// Boxes for the probe's x and for the ends of the axis.
#[inline(never)]
pub fn probe_field(app: App) -> View {
    let field = |name: &'static str, setting: Setting| {
        let text = app.watch(move |doc| setting.text(doc).replace('-', "−"));
        typed(name, "text", text, move |text| app.edit(setting, text))
    };
    let words = rich("Probe at $x$");
    let (probe, reach) = (field("Probe at x", Setting::Probe), field("Plot to ±", Setting::Reach));
    view! {
        span(class="probe-fields") {
            label(class="wide-only") { "Plot to ±" (reach) }
            label { span { (words) } (probe) }
        }
    }
}
