//! What a chart writes and marks can be read, and told apart.

use downhill_common::{format, limits};
use downhill_plots::corners;
use downhill_views::prediction;
use downhill_views::prediction::{Points, Prediction};
use format::axis_value;

use super::drawing::{LETTER, palette, svg};

/// Each number that is written, with where it begins. A point or a comma is half as wide as the tests take it.
fn numbers(svg: &str) -> Vec<(f64, &str)> {
    let texts = svg.lines().filter_map(|line| line.strip_circumfix("<text x=\"", "</text>"));
    let texts = texts
        .map(|text| (text.split('"').next().unwrap().parse().unwrap(), text.rsplit('>').next().unwrap()));
    let begins =
        |(x, text): (f64, &'_ str)| x + 0.55 * LETTER * 13.0 * text.matches([',', '.']).count() as f64;
    texts
        .filter(|(_, text)| text.ends_with(|c: char| c.is_ascii_digit()))
        .map(|text| (begins(text), text.1))
        .collect()
}

#[test]
fn no_axis_value_loses_a_digit() {
    for scale in ["e3", "e6", "e-4"] {
        let data = format!("#data=own&rows=1:1{scale};2:2.5{scale};3:-2{scale}&hidden=2&rate=0.001&epoch=3");
        let line = format!("#data=own&rows=1:1{scale};2:2.5{scale};3:2{scale}&learner=delta-rule&epoch=3");
        for (chart, link) in
            [("result", &data), ("loss", &data), ("gradient-check", &data), ("contours", &line)]
        {
            let drawn = svg(chart, link, (480.0, 360.0));
            assert!(
                numbers(&drawn).iter().all(|&(x, _)| x >= -0.5),
                "{chart} of {link}: {:?}",
                numbers(&drawn)
            );
        }
    }
    let houses = svg("result", "#data=own&rows=1000:1100;2200:2500", (480.0, 360.0));
    assert!(numbers(&houses).iter().any(|&(_, text)| text == "2,500"));
    let values = [2500.0, -12_000.0, 1000.5, 2024.25, 0.30000000000000004, 1.2345e9, 2e-5].map(axis_value);
    assert_eq!(values, ["2,500", "−12,000", "1000.5", "2024.25", "0.3", "1.2345e9", "2e−5"]);
}

#[test]
fn every_class_has_its_own_mark_and_a_place_in_the_key() {
    let (palette, most) = (palette(), limits::CATEGORIES);
    for (a, b) in (0..most).flat_map(|a| (0..a).map(move |b| (a, b))) {
        assert!(
            palette.of_class(a) != palette.of_class(b) || (a >= 12 && corners(a) != corners(b)),
            "{a} and {b}"
        );
        assert!(a >= 12 || palette.fills[a] != palette.fills[b]);
        assert!(a >= 9 || corners(a) != corners(b));
    }
    let picture = Prediction::Agreement(Points { classes: 8, ..Points::default() });
    assert_eq!(prediction::chart::legend(&picture).classes.len(), 8);
}
