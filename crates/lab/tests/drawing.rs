//! Examples that are drawn, or typed into a table.

use downhill_core::Position;
use downhill_lab::data::{Data, Sheet, Task, Worksheet};
use downhill_lab::messages::{Job, Reply, Request};
use downhill_lab::run::Run;
use downhill_lab::session::Session;
use downhill_lab::settings::{Blank, Choice, Method, Settings};
use downhill_lab::{Extras, link};

fn drawn(link: &str, points: &[(f64, f64, usize)]) -> Settings {
    let mut settings = link::read(link).settings;
    for &(x, y, class) in points {
        let mut sheet = Sheet::of(&settings, None).unwrap();
        sheet.add((x, y), class).unwrap();
        sheet.apply(&mut settings);
        settings.repair();
    }
    settings
}

#[test]
fn points_are_rounded_and_the_axes_hold_still() {
    let settings = drawn("tool=draw&blank=classes", &[(1.234, -0.04, 1), (0.29, 99.0, 0)]);
    let link = link::write(&settings).unwrap();
    assert_eq!(link, "#v=1&data=own&rows=1.2,0:1;0.3,6:0&frame=-6,6,-6,6&tool=draw");
    assert_eq!(Data::new(&settings, Extras::NONE).unwrap().bounds.x, (-6.0, 6.0));
    assert_eq!(drawn("tool=draw&blank=curve", &[(1.234, -0.567, 1)]).text("rows"), "1.23:-0.57");
}

#[test]
fn a_class_may_have_no_points_and_the_last_point_leaves_a_blank_sheet() {
    let mut settings = drawn("tool=draw&blank=classes", &[(1.0, 1.0, 3)]);
    assert_eq!((settings.layout().task, settings.text("rows").as_str()), (Task::Classes(4), "1,1:0,0,0,1"));
    let emptied = Sheet { points: Vec::new(), ..Sheet::of(&settings, None).unwrap() };
    emptied.apply(&mut settings);
    assert_eq!((settings.blank, settings.check()), (Blank::Classes, Ok(())));
}

#[test]
fn every_learner_copes_with_a_single_point() {
    for learner in Method::all().map(Method::name) {
        for (blank, class) in [("classes", 0), ("classes", 1), ("classes", 4), ("curve", 0)] {
            let link = format!(
                "learner={learner}&tool=draw&blank={blank}&epoch=3&views=result,network,table,curves"
            );
            let edits = drawn(&link, &[(0.5, 0.5, class)]).differences(&Settings::default());
            let reply = Session::new(Extras::ALL).respond(Request { edits, job: Job::Show }, &|| 0.0);
            assert!(
                matches!(reply, Reply::Done(shown) if shown.standing.now.train.loss.is_finite()),
                "{link}"
            );
        }
    }
}

#[test]
fn hintons_cafeteria_can_be_typed_in() {
    let mut settings =
        link::read("data=xor-table&learner=delta-rule&bias=none&rate=1/35&precision=f64").settings;
    let mut table = Worksheet::of(&settings).unwrap();
    table.cells.truncate(1);
    table.set_inputs(3);
    ["2", "5", "3,0", "850"]
        .iter()
        .enumerate()
        .for_each(|(column, text)| drop(table.set(0, column, text).unwrap()));
    assert_eq!(table.set(0, 0, "fish"), Err("Row 1: “fish” is not a number.".into()));
    table.apply(&mut settings).unwrap();
    settings.weights = vec![50.0; 3];
    let mut run = Run::new(&settings, Extras::NONE).unwrap();
    run.go_to(Position::epoch(1)).unwrap();
    assert!(run.weights().iter().zip([70.0, 100.0, 80.0]).all(|(found, given)| (found - given).abs() < 1e-9));
}
