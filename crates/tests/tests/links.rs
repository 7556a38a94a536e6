use downhill_document::link::{read, write};
use downhill_document::{Document, Setting};

use crate::support::{doc, random, random_settings};

const LINK: &str = "#v=1&data=ring&hidden=4,3&rate=0.25&epoch=70";

#[test]
fn a_link_holds_only_what_differs_from_the_defaults() {
    assert_eq!(write(&Document::default()).unwrap(), "#v=1");
    assert_eq!(write(&doc(LINK)).unwrap(), LINK);
    assert_eq!(write(&doc("#data=spiral&hidden=8,8&rate=0.1&batch=10&epoch=500")).unwrap(), "#v=1&epoch=500");
    assert_eq!(
        write(&doc("#hidden=none&rate=1/8&batch=ALL")).unwrap(),
        "#v=1&hidden=none&rate=0.125&batch=all"
    );
}

#[test]
fn any_settings_survive_their_link() {
    for seed in 0..1500 {
        let doc = random_settings(seed);
        let link = write(&doc).unwrap();
        assert!(read(&link).doc == doc, "{link} reads as {:?}", read(&link).doc.differences(&doc));
        let json = doc.to_json().map(|(key, json)| (key.to_owned(), json));
        assert!(Document::from_json(json).unwrap() == doc, "{link}");
        assert_eq!(read(&write(&doc.tidied()).unwrap()).notices, [""; 0], "{link}");
        assert!(doc.tidied().compared_runs() == doc.compared_runs(), "{link}");
    }
}

#[test]
fn what_the_journey_does_to_a_link_is_forgiven() {
    for damaged in [
        "https://example.org/downhill/#v=1&data=ring&hidden=4,3&rate=0.25&epoch=70",
        "#V=1&DATA=Ring&Hidden=4,3&RATE=0.25&epoch=70",
        "#v=1&amp;data=ring&amp;hidden=4,3&amp;amp;rate=0.25&amp;epoch=70",
        "#v=1&data=ring&hidden=4%2C3&rate=0%2E25&epoch=70",
        "#v%3D1%26data%3Dring%26hidden%3D4%2C3%26rate%3D0.25%26epoch%3D70",
        " data=ring&hidden=4,3&ra\nte=0.25&&epoch=70&\n",
        "#v=1\\&data=ring\\&hidden=4,3\\&rate=0.25\\&epoch=70",
    ] {
        assert_eq!(doc(damaged), doc(LINK), "{damaged}");
    }
}

#[test]
fn each_repair_is_named() {
    for (damaged, meant, named) in [
        ("#rate=0,25", "#rate=0.25", "rate=0,25"),
        ("#epoch=70).", "#epoch=70", ")."),
        ("#hidden=4,3,", "#hidden=4,3", ","),
        ("#data=rin", "#data=ring", "data=rin"),
        ("#data=ring&hid", "#data=ring", "hid"),
        ("#data=ring&rate=", "#data=ring", "rate"),
        ("#data=banana", "", "banana"),
        ("#rate=NaN", "", "rate=NaN"),
        ("#rate=-1", "#rate=0", "rate=-1"),
        ("#colour=red", "", "colour"),
        ("#v=2&data=ring", "#data=ring", "v=2"),
        ("#rate=1&rate=2", "#rate=2", "twice"),
        ("#hidden=4,x,3", "#hidden=4,3", "hidden=4,x,3"),
        ("#batch=2.6", "#batch=3", "whole"),
        ("#activation=softmax", "", "output layer"),
        ("#hidden=3&activation=relu,tanh", "#hidden=3&activation=relu", "activation lists 2"),
        ("#data=line&loss=cross-entropy", "#data=line", "cross-entropy"),
        ("#data=line&learner=perceptron", "#data=line", "classes"),
        ("#data=own", "", "rows"),
        ("#points=10&test=0.9&early=true", "#points=10&test=0.9", "two examples"),
        ("#weights=1,2", "", "needs 105"),
        ("#changes=hidden:3@5;rate:1@2", "#changes=rate:1@2", "hidden:3@5"),
        ("#lesson=nonesuch", "", "nonesuch"),
    ] {
        let reading = read(damaged);
        assert_eq!(reading.doc, doc(meant), "{damaged}");
        assert!(
            reading.notices.iter().any(|notice| notice.contains(named)),
            "{damaged}: {:?}",
            reading.notices
        );
    }
}

#[test]
fn a_combination_that_means_nothing_gets_a_notice() {
    for (link, ignored) in [
        ("#learner=perceptron&hidden=4", "hidden"),
        ("#learner=linear-programming&dropout=0.5", "dropout"),
        ("#optimizer=lbfgs&batch=5", "batch"),
        ("#learner=bayesian&members=3", "members"),
        ("#filters=2", "filters"),
        ("#pretrain=5", "pretrain"),
    ] {
        assert!(
            matches!(&read(link).notices[..], [only] if only.starts_with(&format!("{ignored} was ignored"))),
            "{link}"
        );
    }
    doc("#learner=perceptron&hidden=none&batch=1&output=step");
    doc("#dropout=0.3&optimizer=adam&members=3&early=true&l2=0.01");
}

#[test]
fn a_link_keeps_what_only_a_lane_uses() {
    let link = "#v=1&hidden=4&learner=perceptron&race=learner:perceptron;learner:backpropagation";
    assert_eq!(write(&doc(link).tidied()).unwrap(), link);
}

#[test]
fn a_long_value_is_packed_and_its_cut_is_noticed() {
    let rows: Vec<String> = (0..300).map(|row| format!("{row},{}:{}", row % 7, row % 2)).collect();
    let own = doc(&format!("#data=own&rows={}", rows.join(";")));
    let link = write(&own).unwrap();
    assert!(link.starts_with("#v=1&data=own&rows=z~") && link.len() < rows.join(";").len());
    assert_eq!(doc(&link), own);
    assert!(read(&link[..link.len() - 9]).notices[0].contains("cut or damaged"));
}

/// A link may open without a notice only if it is what this release would write, give or take spelling.
#[test]
fn any_cut_or_mistyped_link_opens_with_a_notice_or_means_what_it_says() {
    for seed in 0..600 {
        let (link, random) = (write(&random_settings(seed).tidied()).unwrap(), &mut random(seed));
        let at = random.below(link.len());
        let typo = ["", "%", "=", "&", "é", "~", "-", "9999999", ","][random.below(9)];
        for damaged in [link[..at].to_owned(), format!("{}{typo}{}", &link[..at], &link[at + 1..])] {
            let reading = read(&damaged);
            assert_eq!(reading.doc.check(), Ok(()), "{damaged}");
            let fields = damaged.trim_start_matches('#').split('&').filter(|field| !field.is_empty());
            let is_known = |field: &str| {
                field.split_once('=').is_some_and(|(key, _)| {
                    let key = key.rsplit('#').next().unwrap();
                    key == "v" || Setting::named(key).is_some()
                })
            };
            assert!(!reading.notices.is_empty() || fields.clone().all(is_known), "{damaged}");
        }
    }
}

#[test]
fn a_pinned_run_keeps_its_rows_after_the_current_run_has_left_them() {
    let link = "#v=1&data=ring&rows=0,1:1;1,0:0&pin=data:own";
    assert_eq!(write(&doc(link).tidied()).unwrap(), link);
    assert_eq!(Document::from(doc(link).compared_runs().remove(0).config).text("rows"), "0,1:1;1,0:0");
}
