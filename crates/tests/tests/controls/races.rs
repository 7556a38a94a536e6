//! Each lane of a race is the run that its label names.

use downhill_views::Metric;

use super::link_of;
use crate::support::doc;

fn lanes(link: &str) -> Vec<String> {
    let compared_runs = doc(link).compared_runs();
    compared_runs
        .iter()
        .map(|compared_run| {
            format!("{} {}", compared_run.label, link_of(&compared_run.config.clone().into()))
        })
        .collect()
}

#[test]
fn a_change_on_the_way_leaves_the_raced_setting_alone() {
    assert_eq!(
        lanes("#race=rate:0.01;rate:0.3&changes=rate:1@5;l2:0.1@7"),
        ["Rate 0.01 #v=1&rate=0.01&changes=l2:0.1@7", "Rate 0.3 #v=1&rate=0.3&changes=l2:0.1@7"]
    );
}

#[test]
fn an_edited_weight_stays_with_its_shape() {
    assert_eq!(
        lanes("#race=hidden:4;hidden:8,8&changes=w5:3@0"),
        ["4 units #v=1&hidden=4", "8–8 units #v=1&changes=w5:3@0"]
    );
    // Both have 13 weights.
    let given = lanes(&format!("#hidden=3&weights={}&race=hidden:2,1,1", ["1"; 13].join(",")));
    assert_eq!(given, ["2–1–1 units #v=1&hidden=2,1,1"]);
}

#[test]
fn a_variant_that_cannot_be_what_it_says_is_left_out_by_name() {
    let link = "#optimizer=lbfgs&race=batch:1;batch:10;batch:all";
    assert_eq!(lanes(link), ["Full batch #v=1&optimizer=lbfgs"]);
    assert_eq!(
        ["w0:1@3", "optimizer:sgd@3"].map(|change| lanes(&format!("{link}&changes={change}")).len()),
        [1, 3]
    );
    assert_eq!(
        doc(link).lanes_left_out().unwrap(),
        "Online and Batch size 10 are left out of the race: \
         Batch size needs backpropagation or the delta rule, without L-BFGS."
    );
    assert_eq!(
        lanes("#data=wave&race=learner:perceptron;learner:backpropagation"),
        ["Backpropagation #v=1&data=wave"]
    );
    assert_eq!(doc("#race=batch:1;batch:all").lanes_left_out(), None);
}

#[test]
fn labels_tell_lanes_apart() {
    let labels = |link| {
        doc(link).compared_runs().into_iter().map(|compared_run| compared_run.label).collect::<Vec<_>>()
    };
    assert_eq!(
        labels("#race=optimizer:adam~rate:0.01;optimizer:adam~rate:0.1;optimizer:sgd~rate:1"),
        ["Adam, Rate 0.01", "Adam, Rate 0.1", "SGD"]
    );
    assert_eq!(labels("#hidden=none&weights=1,2,3&race=seed:2"), ["Seed 2"]);
}

#[test]
fn losses_of_different_kinds_never_share_an_axis() {
    let metric = |link| Metric::common_to(&doc(link).run, &doc(link).compared_runs());
    assert_eq!(metric("#race=rate:0.1;optimizer:adam&pin=data:ring"), Metric::Loss);
    for link in ["#race=learner:delta-rule", "#race=loss:squared", "#pin=data:spiral~reduce:sum"] {
        assert_eq!(metric(link), Metric::ErrorRate, "{link}");
    }
    for link in ["#data=wave&race=reduce:sum", "#pin=data:wave", "#data=wave&reduce=sum&race=points:50"] {
        assert_eq!(metric(link), Metric::RelativeLoss, "{link}");
    }
}
