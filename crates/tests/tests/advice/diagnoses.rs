use downhill_common::Choice;
use downhill_document::CATALOGUE;
use downhill_run::diagnosis::{Cause, Finding, diagnose};

use super::trained;
use crate::support::{changed, doc};

const HOUSES: &str = "#data=own&rows=3,2,1400:1700;3,3,1550:1900;2,1,900:1200;4,3,2200:2600;1,1,600:900";

fn findings(link: &str) -> Vec<Finding> {
    diagnose(&doc(link).run).unwrap()
}

/// Each line of `diagnoses.tsv` has a link with a fault that was put there on purpose, and the causes that name it.
#[test]
fn slow_each_fault_is_named_and_its_fix_does_better() {
    let mut wrong = Vec::new();
    for line in include_str!("diagnoses.tsv").lines() {
        let (causes, link) = line.split_once('\t').unwrap();
        let first = findings(link).into_iter().next();
        let cause = first.as_ref().map_or("healthy", |first| first.cause.name());
        let gain = first.as_ref().map(|first| {
            let (before, after) = (trained(&doc(link).run), trained(&first.fix.as_ref()?.config));
            Some(match first.cause {
                Cause::Overfitting => 1.0 - after.now().test?.loss / before.now().test?.loss,
                _ => after.scores().train - before.scores().train,
            })
        });
        if !causes.split(' ').any(|expected| expected == cause) || gain.is_some_and(|gain| gain < Some(0.1)) {
            wrong.push(format!("{link}: {cause}, gaining {gain:?}: {:?}", first.map(|first| first.text)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn it_gives_the_evidence_and_the_measured_result() {
    let Finding { text, fix, .. } = findings(HOUSES).remove(0);
    assert!(text.ends_with("hidden units are saturated, and x₃ runs to 2,200."), "{text}");
    let fix = fix.unwrap();
    assert_eq!(fix.config, doc(&format!("{HOUSES}&standardise=true")).run);
    let scores = trained(&fix.config).scores();
    assert!(fix.result.ends_with(&format!("→ {}", scores.text(scores.train))), "{}", fix.result);
}

#[test]
fn outputs_that_are_right_but_all_alike_are_no_success() {
    let Finding { cause, fix, .. } =
        findings("#data=own&rows=0.001:0;0.002:0;0.003:0;0.004:1;0.005:1;0.006:1").remove(0);
    assert!(cause == Cause::Unscaled && fix.unwrap().result.starts_with("training loss 0.69"));
}

#[test]
fn it_says_so_where_no_fix_helps() {
    let Finding { text, fix, .. } = findings("#data=own&rows=0:0;0:1;1:0;1:1").remove(0);
    assert!(fix.is_none() && text.contains("No fix helped"), "{text}");
    // Noise drowns this line, and no setting of the network is to blame.
    assert_eq!(findings("#data=formula&function=x/1000&hidden=none").remove(0).cause, Cause::Unknown);
}

#[test]
fn a_fix_pins_the_old_run_and_lessons_must_ask() {
    let before = doc("#rate=10&epoch=300");
    let after = changed(&before, |doc| drop(doc.take_fix(&[("rate".into(), "0.1".into())])));
    assert_eq!((after.compared_runs().remove(0).config, after.config()), (before.config(), doc("").config()));
    for (link, is_on) in
        [("", true), ("#lesson=xor", false), ("#lesson=xor&diagnosis=on", true), ("#diagnosis=off", false)]
    {
        assert_eq!(doc(link).diagnosed_run().is_some(), is_on, "{link}");
    }
    for cause in Cause::all().filter(|&cause| cause != Cause::Unknown) {
        assert!(before.lesson_on(cause).unwrap().lesson.built_in.0 < Some(CATALOGUE.len()));
    }
}
