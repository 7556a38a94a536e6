use downhill_document::{Section, link, summary};
use downhill_run::Health;
use downhill_views::prediction::{Fit, Prediction};

use super::{assert_near, show};

fn fit(link: &str) -> Fit {
    let Some(Prediction::Fit(fit)) = show(link).views.result else { panic!("one input makes a fit") };
    fit
}

#[test]
fn the_best_epoch_is_marked_at_what_it_cost() {
    // One update in each of the first two epochs, and 30 in each after them.
    let link = "#data=line&points=40&test=0&hidden=none&early=true&rate=0.001&batch=all&changes=batch:1@2";
    let link = format!("{link};rate:0@4&axis=updates&epoch=9");
    assert_eq!(show(&link).summary.standing.curves.best, Some(2.0 + 2.0 * 30.0));
}

#[test]
fn a_filter_is_dropped_only_when_all_its_outputs_are() {
    // Each filter has 18 outputs, and the chance that all go is 2⁻¹⁸.
    let network =
        show("#data=bars&points=20&filters=8&pooling=none&dropout=0.5&epoch=1").views.network.unwrap();
    let has_dropped =
        |column: usize| network.columns[column].units.iter().any(|unit| unit.health == Health::Dropped);
    assert!(!has_dropped(1) && (has_dropped(2) || has_dropped(3)));
}

#[test]
fn the_band_holds_noise_only_where_the_model_expects_some() {
    // So narrow a prior leaves the samples all but alike.
    let link =
        "#data=own&rows=0:0.2;1:0.7&hidden=none&init=zero&learner=bayesian&prior=0.001&warmup=0&epoch=5";
    assert_near(&fit(&format!("{link}&scatter=0.3")).band[..1], &[0.6], 0.01);
    assert_near(&fit(&format!("{link}&output=sigmoid")).band[..1], &[0.0], 0.01);
}

#[test]
fn an_equation_is_given_only_on_the_scale_of_the_axes() {
    let link = "#data=own&rows=0:0;1:1&learner=delta-rule";
    assert!(fit(link).equation.is_some() && fit(&format!("{link}&signed=true")).equation.is_none());
}

#[test]
fn a_batch_that_holds_the_whole_set_is_called_full() {
    let words = |text| summary::of_section(&link::read(text).doc, Section::Learning);
    assert!(words("#data=xor-table").starts_with("Full batch") && words("#").starts_with("Mini-batch of 10"));
}

#[test]
fn a_curve_follows_the_target_that_its_points_show() {
    // Both outputs are their biases, and the points are drawn at the first target.
    let fit = fit("#data=own&rows=0:1,0;1:0,1&hidden=none&output=linear&weights=0.25,0,0.75,0");
    assert_eq!((fit.points.train[1], fit.outputs[0]), (1.0, 0.25));
}
