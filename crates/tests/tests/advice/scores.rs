//! Expected values are worked by hand from the given weights.

use downhill_data::DataSet;
use downhill_document::Document;
use downhill_export::Export;
use downhill_run::Run;
use downhill_views::Snapshot;
use downhill_worker::{Job, Reply, Request, Session};

use crate::support::{assert_close, changed, data_of, doc, exported, run};
use crate::tables::table;

/// o = σ(x), so the outputs are 0.12, 0.27, 0.62, 0.73 and 0.88.
const LOGISTIC: &str = "#data=own&rows=-2:0;-1:1;0.5:0;1:1;2:1&hidden=none&weights=0,1";

fn snapshot(doc: &Document) -> Box<Snapshot> {
    let request = Request { edits: doc.differences(&Document::default()), job: Job::Show };
    let Reply::Done(snapshot) = Session::default().respond(request, &|| 0.0) else { panic!("no picture") };
    snapshot
}

fn on_table(text: &str, link: &str) -> Document {
    changed(&doc(link), |doc| (doc.run.data.set, doc.run.data.table) = (DataSet::Table, table(text, "t")))
}

#[test]
fn r_squared_and_the_error_are_in_the_datas_units() {
    // The errors are 0, 0 and 30, and the targets' squared deviations add up to 1,400.
    for extra in ["", "&reduce=sum"] {
        let scores = run(&format!("#data=own&rows=1:10;2:20;3:60&hidden=none&weights=0,10{extra}")).scores();
        assert_close(
            &[scores.train, scores.baseline, scores.error.unwrap()],
            &[1.0 - 900.0 / 1400.0, 0.0, 300f64.sqrt()],
            1e-6,
        );
    }
    // With no weights it gives the mean, 30.
    let standardised = run("#data=own&rows=1:10;2:20;3:60&hidden=none&init=zero&standardise=true");
    let scores = standardised.scores();
    assert_close(
        &[standardised.predict(&[7.0])[0], scores.train, scores.error.unwrap()],
        &[30.0, 0.0, (1400f64 / 3.0).sqrt()],
        1e-5,
    );
    assert_close(&[standardised.loss()], &[0.5], 1e-6);
}

#[test]
fn accuracy_precision_and_recall_follow_the_threshold() {
    let scores = run(LOGISTIC).scores();
    assert_eq!((scores.train, scores.test, scores.baseline), (0.6, None, 0.6));
    for (threshold, precision, recall) in [
        (0.2, Some(0.75), 1.0),
        (0.5, Some(2.0 / 3.0), 2.0 / 3.0),
        (0.8, Some(1.0), 1.0 / 3.0),
        (0.9, None, 0.0),
    ] {
        let views =
            snapshot(&doc(&format!("{LOGISTIC}&views=threshold,accuracy&threshold={threshold}"))).views;
        let decisions = views.threshold.unwrap();
        assert_eq!((decisions.precision(), decisions.recall()), (precision, Some(recall)));
        assert_eq!(views.accuracy.unwrap()[0].value.train[..], [0.0, 0.6]);
    }
}

#[test]
fn a_new_case_is_predicted_and_extrapolation_is_named() {
    let case = snapshot(&doc(&format!("{LOGISTIC}&views=case&case=3"))).views.case.unwrap();
    assert_eq!((&case.prediction[..], &case.beyond[..]), ("1", &["x1".to_owned()][..]));
    assert_close(&[case.probabilities[0].1], &[0.952_574], 1e-6);

    let rents = "size,side,rent\n2,west,120\n1,east,10\n3,east,30\n4,west,140\n5,east,50.5\n";
    let case =
        snapshot(&on_table(rents, "#hidden=none&test=0&epoch=500&views=case&case=2.5,1")).views.case.unwrap();
    assert_eq!((&case.target[..], case.beyond.len()), ("rent", 0));
    assert_close(&[case.prediction.parse().unwrap()], &[125.0], 0.2);
}

#[test]
fn every_row_is_predicted_in_its_first_order() {
    let text: String = (0..30)
        .map(|at| {
            format!(
                "{},{}\n",
                at * 7 % 31,
                if at == 4 {
                    ""
                } else if at * 7 % 31 > 15 {
                    "=big"
                } else {
                    "small"
                }
            )
        })
        .collect();
    let doc = on_table(&format!("x,size\n{text}"), "#hidden=none");
    let file = String::from_utf8(exported(&super::trained(&doc.run), Export::Predictions).unwrap()).unwrap();
    let rows: Vec<Vec<&str>> = file.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(
        rows[0],
        ["x", "size", "set", "predicted size", "probability of =big", "probability of small"]
    );
    assert!(rows[1..].iter().zip(0..).all(|(row, at)| row[0] == (at * 7 % 31).to_string()));
    assert_eq!((&rows[5][..4], rows.len()), (&["28", "", "", "'=big"][..], 31));

    let data = String::from_utf8(exported(&Run::new(&doc.run).unwrap(), Export::Data).unwrap()).unwrap();
    assert!(data.lines().skip(1).all(|line| rows.iter().any(|row| row[..3].join(",") == line)));
}

#[test]
fn a_stratified_split_tests_a_rare_class_in_every_sample() {
    let text: String =
        (0..100).map(|at| format!("{},{}\n", at * 7 % 31, ["yes", "no"][usize::from(at > 2)])).collect();
    for sample in 1..=20 {
        let mut doc = on_table(&format!("x,label\n{text}"), &format!("#sample={sample}"));
        doc.run.data.stratify = true;
        let test = data_of(&doc).unwrap().test;
        assert_eq!((test.len(), test.targets.iter().sum::<f64>()), (30, 1.0));
    }
}
