use downhill_common::Choice;
use downhill_coursework::claims::{Claim, Evidence, Measure, Sum};
use downhill_coursework::tasks::{self, Tolerance};
use downhill_document::{lecture, link};

/// Hinton's cafeteria: one update takes the prices from 50 each to 70, 100 and 80.
const CAFETERIA: &str = "#data=own&rows=2,5,3:850&test=0&learner=delta-rule&bias=none&weights=50,50,50&rate=1/35&precision=f64&epoch=1";

#[test]
fn a_claim_is_read_however_it_is_spaced() {
    let (doc, mut evidence) = (link::read(CAFETERIA).doc, Evidence::default());
    for (text, holds) in [
        ("weight@0=70", true),
        ("weight@1 - weight@0 >= 29.99", true),
        ("2*weight@0+5 * weight@1+3*weight@2 = output@2,5,3", true),
        ("output@2, 5, 3[epoch=0] ≈ 5e2", true),
        ("output@-2,-5,-3 < -849", true),
        ("loss[epoch=0] ≈ 61250", true),
        ("rate ≈ 2.9%", true),
        ("rate ≈ 2.8%", false),
        ("Parameters ≤ 3", true),
        ("parameters < 3", false),
    ] {
        assert_eq!(evidence.weigh(&doc, &Claim::parse(text).unwrap()).unwrap().holds, holds, "{text}");
    }
    assert_eq!(Claim::parse_all("loss < 1 and output@1,2,3 > 0, epochs <= 5").unwrap().len(), 3);
}

#[test]
fn each_mistake_in_a_task_is_named_at_its_line() {
    for (lines, expected) in [
        ("goal: test_acuracy > 0.9", "no measure “test_acuracy”. There are test_accuracy"),
        ("goal: test_accuracy > 95", "Write 0.95 or 95%"),
        ("goal: test_accuracy", "ends where one of <"),
        ("goal: loss < 1 please", "“please” stands where the end"),
        ("goal: weight < 1", "weight needs its place"),
        ("goal: loss[rat=1] < 1", "no setting “rat”"),
        ("goal: loss[race=2] < 1", "no lane 2"),
        ("goal: 1 < 2", "measures nothing"),
        ("goal: test_loss < 1\ntest=0", "needs a test set"),
        ("goal: accuracy > 0.5\ndata=wave", "needs data with classes"),
        ("goal: loss < 1\nviews=none", "this step is a slide"),
        ("number: loss ± lots", "no tolerance"),
        ("number:", "which number is right"),
        ("practice: hebb", "no problem “hebb”"),
        ("choice: a\nchoice: b", "marked right"),
        ("right: a", "two options"),
        ("written\npoints: many", "points takes a number"),
    ] {
        let found = lecture::mistakes(
            &lecture::read(&format!("# T\n\n## S\n\n```run\n{lines}\n```")).unwrap(),
            tasks::mistakes,
        );
        assert!(
            matches!(&found[..], [only] if only.line == 6 && only.text.contains(expected)),
            "{lines}: {found:?}"
        );
    }
    let found = lecture::mistakes(
        &lecture::read("```run\nwritten\n```\n## S\n```run\nwritten\nnumber: loss\n```").unwrap(),
        tasks::mistakes,
    );
    assert_eq!(found.iter().map(|mistake| mistake.line).collect::<Vec<_>>(), [2, 7]);
}

#[test]
fn no_measure_panics_on_a_run_that_it_does_not_suit() {
    let links = [
        "hidden=2&points=12",
        "data=wave&hidden=none&points=8&test=0",
        "data=surface",
        "data=iris&hidden=2&members=2",
        "data=bars&filters=1&hidden=none&points=12",
        "points=12&hidden=2&activation=sigmoid&pretrain=1",
        "learner=linear-programming&points=8",
    ];
    for (address, epoch) in links.into_iter().flat_map(|address| [(address, 0), (address, 1)]) {
        let (doc, mut evidence) = (link::read(&format!("#{address}&epoch={epoch}")).doc, Evidence::default());
        let mut taken = 0;
        for measure in Measure::all() {
            let arguments: &[&str] =
                if measure.argument().is_some() { &["@0", "@1", "@-1", "@0.5,2", "@1e9"] } else { &[""] };
            for argument in arguments {
                taken += usize::from(
                    evidence
                        .value(&doc, &Sum::parse(&format!("{}{argument}", measure.name())).unwrap())
                        .is_ok(),
                );
            }
        }
        assert!(taken > 20, "{address}");
    }
}

#[test]
fn a_number_may_be_rounded_and_written_as_people_do() {
    for (expression, tolerance, value, right, wrong) in [
        (
            "loss",
            "",
            0.12345,
            &["0.123", "0,1234", ".124", " 1.23e-1 "][..],
            &["0.12", "-0.123", "", "x"][..],
        ),
        ("loss", "", 0.01249, &["0.012"], &["0.01"]),
        ("parameters", "", 1250.0, &["1250", "1,250"], &["1249"]),
        ("accuracy", "", 0.9633, &["96%", "96", "0.96", "96.3 %"], &["97%", "0.95"]),
        ("loss", "5%", -2.0, &["−1.9", "-2.1"], &["-1.89"]),
        ("loss", "0.5", 0.0, &["1/2", "-0.5"], &["0.51"]),
    ] {
        let accepts = |answer: &&str| {
            Tolerance::parse(tolerance).unwrap().accepts(answer, &Sum::parse(expression).unwrap(), value)
        };
        assert!(right.iter().all(accepts) && !wrong.iter().any(accepts), "{expression} = {value}");
    }
}
