//! Examples that are drawn, or typed into a table.

use downhill_common::Choice;
use downhill_core::{Learner, Position};
use downhill_data::{Drawing, Task, TypedTable};
use downhill_document::{Blank, Document, enter_cell, link};
use downhill_run::Run;
use downhill_worker::{Job, Reply, Request, Session};

use crate::support::data_of;

fn drawn(link: &str, points: &[(f64, f64, usize)]) -> Document {
    let mut doc = link::read(link).doc;
    for &(x, y, class) in points {
        let mut drawing = doc.drawing(None).unwrap();
        drawing.add((x, y), class).unwrap();
        doc.take_drawing(&drawing);
        doc.repair();
    }
    doc
}

#[test]
fn points_are_rounded_and_the_axes_hold_still() {
    let doc = drawn("tool=draw&blank=classes", &[(1.234, -0.04, 1), (0.29, 99.0, 0)]);
    let link = link::write(&doc).unwrap();
    assert_eq!(link, "#v=1&data=own&rows=1.2,0:1;0.3,6:0&frame=-6,6,-6,6&tool=draw");
    assert_eq!(data_of(&doc).unwrap().bounds.x, (-6.0, 6.0));
    assert_eq!(drawn("tool=draw&blank=curve", &[(1.234, -0.567, 1)]).text("rows"), "1.23:-0.57");
}

#[test]
fn a_class_may_have_no_points_and_the_last_point_leaves_a_blank_drawing() {
    let mut doc = drawn("tool=draw&blank=classes", &[(1.0, 1.0, 3)]);
    assert_eq!((doc.run.data.shape().task, doc.text("rows").as_str()), (Task::Classes(4), "1,1:0,0,0,1"));
    let emptied = Drawing { points: Vec::new(), ..doc.drawing(None).unwrap() };
    doc.take_drawing(&emptied);
    assert_eq!((doc.screen.blank, doc.check()), (Blank::Classes, Ok(())));
}

#[test]
fn every_learner_copes_with_a_single_point() {
    for learner in Learner::all().map(Learner::name) {
        for (blank, class) in [("classes", 0), ("classes", 1), ("classes", 4), ("curve", 0)] {
            let link = format!(
                "learner={learner}&tool=draw&blank={blank}&epoch=3&views=result,network,table,curves"
            );
            let edits = drawn(&link, &[(0.5, 0.5, class)]).differences(&Document::default());
            let reply = Session::default().respond(Request { edits, job: Job::Show }, &|| 0.0);
            assert!(
                matches!(reply, Reply::Done(shown) if shown.summary.standing.now.train.loss.is_finite()),
                "{link}"
            );
        }
    }
}

#[test]
fn hintons_cafeteria_can_be_typed_in() {
    let mut doc = link::read("data=xor-table&learner=delta-rule&bias=none&rate=1/35&precision=f64").doc;
    let mut table = TypedTable::of(&doc.run.data).unwrap();
    table.cells.truncate(1);
    table.set_inputs(3);
    ["2", "5", "3,0", "850"]
        .iter()
        .enumerate()
        .for_each(|(column, text)| drop(enter_cell(&mut table, 0, column, text).unwrap()));
    assert_eq!(enter_cell(&mut table, 0, 0, "fish"), Err("Row 1: “fish” is not a number.".into()));
    doc.take_typed(&table).unwrap();
    doc.run.weights = vec![50.0; 3];
    let mut run = Run::new(&doc.run).unwrap();
    run.go_to(Position::epoch(1)).unwrap();
    assert!(run.weights().iter().zip([70.0, 100.0, 80.0]).all(|(found, given)| (found - given).abs() < 1e-9));
}
