use downhill_coursework::READY_HOMEWORK;
use downhill_coursework::claims::Evidence;
use downhill_coursework::goal::Judgement;
use downhill_coursework::tasks::{self, Trial, try_out};
use downhill_document::homework::seed_of;
use downhill_document::{Document, Setting, Task, lecture};

use super::step;

const RING: &str = "# Ring\n\n## Small\n\n```run\ndata=ring&hidden=none&epochs=200\ncontrols: hidden, optimizer, momentum, learner\n\
    goal: test_accuracy > 0.9 and parameters <= 30\n```";

fn judged(doc: &Document, id: &str) -> Judgement {
    match try_out(&mut Evidence::default(), doc, seed_of(id)) {
        Ok(Trial::Goal(judgement)) => judgement,
        other => panic!("{other:?}"),
    }
}

/// Moves each control in turn, and plays to the end.
fn tried(start: &Document, moves: &str) -> Document {
    let moved =
        moves.split('&').filter_map(|field| field.split_once('=')).fold(start.clone(), |doc, (key, text)| {
            doc.edited(Setting::named(key).unwrap(), text, false).unwrap().0
        });
    moved.finished()
}

#[test]
fn a_goal_is_met_at_the_place_on_screen_by_the_offered_controls() {
    let start = step(RING, 1, "a1");
    let good = tried(&start, "hidden=5&optimizer=momentum&momentum=0.8&rate=0.05");
    let judgement = judged(&good, " A1 ");
    assert!(judgement.is_met(), "{judgement:?}");
    // 2 × 5 + 5 weights, and 6 biases.
    assert_eq!(
        (&*judgement.conditions[1].wanted, &*judgement.conditions[1].found),
        ("Parameters at most 30", "21")
    );
    assert_eq!(judgement.conditions[0].wanted, "Test accuracy above 90%");
    for unmet in [tried(&start, ""), tried(&start, "hidden=9"), Document { at: start.at, ..good }] {
        assert!(
            matches!(judged(&unmet, "a1"), judgement if !judgement.is_met() && judgement.objection.is_none())
        );
    }
    // The delta rule brings the full batch with it.
    assert_eq!(judged(&tried(&start, "learner=delta-rule"), "a1").objection, None);
}

#[test]
fn nothing_else_counts_and_the_cause_is_named() {
    let good = tried(&step(RING, 1, "a1"), "hidden=5");
    for (fields, cause) in [
        ("data=blobs", "“Data”"),
        ("test=0.05", "“Test share”"),
        ("features=x1,x2,x1x2", "“Features”"),
        ("noise=0&points=20", "“Noise” and “Points”"),
        ("sample=1", "the seed of the data"),
        ("seed=1", "the seed of the weights"),
        ("weights=1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1", "“Given weights”"),
        ("changes=w3:2@10", "during the run"),
        ("epochs=900&epoch=201", "allows 200 epochs"),
        ("hidden=1024,1024", "more work than"),
    ] {
        let judgement = judged(&good.with_changes(fields), "a1");
        assert!(
            !judgement.is_met() && judgement.objection.as_ref().is_some_and(|why| why.contains(cause)),
            "{fields}: {judgement:?}"
        );
    }
    assert!(judged(&good, "a2").objection.is_some());
    let fixed_rate = step(&RING.replace("epochs=200", "epochs=200&hide=rate"), 1, "");
    assert!(judged(&tried(&fixed_rate, "rate=0.3"), "").objection.is_some());
}

#[test]
fn the_ready_homework_has_five_tasks_and_no_mistake() {
    for source in READY_HOMEWORK {
        let lesson = lecture::read(source).unwrap();
        assert_eq!(lecture::mistakes(&lesson, tasks::mistakes), []);
        assert_eq!(
            downhill_document::Lesson::read(source).steps.iter().filter(|step| step.task.is_some()).count(),
            5
        );
    }
}

#[test]
fn slow_each_ready_goal_is_reachable_for_120_students_and_not_given_away() {
    let ways: [(usize, u32, &[&str]); 4] = [
        (0, 2, &["rate=0.3", "rate=0.1", "rate=0.5", "rate=0.05"]),
        (
            0,
            4,
            &[
                "hidden=4",
                "hidden=4&rate=0.3",
                "hidden=4&seed=1",
                "hidden=4&seed=2",
                "hidden=4&seed=3&rate=0.3",
            ],
        ),
        (1, 1, &["optimizer=momentum&momentum=0.7&rate=0.5", "optimizer=lbfgs"]),
        (1, 4, &["l2=0.03", "l2=0.1", "l2=0.01", "dropout=0.7"]),
    ];
    let goals =
        READY_HOMEWORK.map(|source| source.split("\n## ").filter(|step| step.contains("goal:")).count());
    assert_eq!(goals.iter().sum::<usize>(), ways.len());
    for (homework, number, ways) in ways {
        let mut needed = vec![0; ways.len()];
        for id in (0..120).map(|count| format!("s{}", 2_700_000 + 37 * count)) {
            let start = step(READY_HOMEWORK[homework], number, &id);
            assert!(!judged(&tried(&start, ""), &id).is_met(), "step {number} is given away to {id}");
            let way = ways.iter().position(|way| judged(&tried(&start, way), &id).is_met());
            needed[way.unwrap_or_else(|| {
                panic!("{id} cannot do step {number}: {:?}", judged(&tried(&start, ways[0]), &id))
            })] += 1;
        }
        println!("homework {}, step {number}: {needed:?}", homework + 1);
    }
}

#[test]
fn slow_each_ready_number_is_a_students_own_and_can_be_read_off_the_page() {
    for source in READY_HOMEWORK {
        let mut seen = std::collections::HashSet::new();
        for id in (0..100).map(|count| format!("s{count}")) {
            let (start, mut evidence) = (step(source, 3, &id), Evidence::default());
            let Some(Task::Number { expression, tolerance }) = start.open_step().unwrap().task else {
                panic!()
            };
            let mut value = |text: &str| {
                tasks::value(&mut evidence, &downhill_coursework::claims::Sum::parse(text).unwrap(), &start)
                    .unwrap()
            };
            let (first, second) = expression.split_once(" - ").unwrap();
            let [first, second] = [first, second]
                .map(|text| tasks::typed_number(&downhill_common::format::reading(value(text))).unwrap());
            let (sum, answer) =
                (downhill_coursework::claims::Sum::parse(&expression).unwrap(), (first - second).to_string());
            assert!(
                tasks::Tolerance::parse(&tolerance).unwrap().accepts(&answer, &sum, value(&expression)),
                "{id}: {answer}"
            );
            seen.insert(answer);
        }
        assert!(seen.len() > 70);
    }
}

#[test]
fn a_built_in_step_keeps_its_seeds_unless_it_has_a_task() {
    let source = "## A\n```run\nlesson=learning-rate&step=2\n```\n## B\n```run\nlesson=learning-rate&step=2\ngoal: loss < 1\n```";
    let seeds = |number, id| (step(source, number, id).run.seed, step(source, number, id).run.data.sample);
    assert_eq!(seeds(1, "s1"), seeds(1, ""));
    assert_ne!(seeds(2, "s1"), seeds(2, ""));
}
