use std::io::{Cursor, Write};

use downhill_coursework::marking::{Cause, Homework, Pile, Report};
use downhill_coursework::practice::Problem;
use downhill_document::homework::{HandIn, StepWork, Work, seed_of};
use downhill_document::{Exercise, Lesson, link};
use zip::write::SimpleFileOptions;

use super::practice::by_hand;
use super::step;

/// The number is 2 × 8 + 8 × 8 + 8 weights and 17 biases: 105.
const HOMEWORK: &str = "# Week 1\n\n```run\nepochs=100\n```\n<!-- secret head -->\n\n\
    ## Ring\n```run\ndata=ring&hidden=none\ncontrols: hidden\ngoal: test_accuracy > 0.9\npoints: 2\n```\n\
    ## Count\n```run\nnumber: parameters\nrigth: secret typo\nclaim: secret < 1\n```\nTry: count.\n\nAnswer: secret 105\n\n\
    ## By hand\n```run\nviews=none\npractice: logistic\npoints: 3\n```\n<!-- secret note -->\n\
    ## Pick\n```run\nviews=none\nchoice: Up\nright: Down\n```\n\
    ## Say\n```run\nviews=none\nwritten\npoints: 4\n```\nAnswer: secret model\n";

fn hand_in(id: &str, goal: &str, number: &str, slip: f64, choice: &str, written: &str) -> HandIn {
    let key = |number| step(HOMEWORK, number, id).for_students().step_key();
    let problem = Problem::of_student(Exercise::Logistic, seed_of(id).unwrap(), &key(3));
    let lines = by_hand(&problem, 3, |line, value| if line == 0 { value + slip } else { value });
    let answered = |number, answers: Vec<String>| StepWork {
        key: key(number),
        answers,
        answered: 5,
        is_done: true,
        ..StepWork::default()
    };
    let steps = vec![
        StepWork { met: Some(goal.into()), ..answered(1, vec![]) },
        answered(2, vec![number.into()]),
        answered(3, lines),
        answered(4, vec![choice.into()]),
        answered(5, vec![written.into()]),
    ];
    step(HOMEWORK, 1, id).hand_in(Work { title: "Week 1".into(), student: id.into(), saved: 5, steps })
}

fn right(id: &str) -> HandIn {
    hand_in(id, "hidden=6&epoch=100", "105", 0.0, "2", "Because.")
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn marked_against(homework: &str, files: &[(&str, &[u8])]) -> Report {
    let mut pile = Pile::default();
    files.iter().for_each(|(name, bytes)| pile.add(name, bytes));
    Homework::read(homework).unwrap().mark(pile, &mut |share| assert!((0.0..=1.0).contains(&share)))
}

fn points(report: &Report) -> Vec<Vec<Option<f64>>> {
    report.students.iter().map(|student| student.marks.iter().map(|mark| mark.points).collect()).collect()
}

#[test]
fn the_students_copy_has_no_key_wherever_it_goes() {
    let doc = step(HOMEWORK, 1, "");
    let file = link::demo::write(&doc.clone().as_students_file()).unwrap();
    let sent = [
        link::read(&link::write(&doc.clone().for_students()).unwrap()).doc,
        doc.clone().without_keys(),
        link::demo::whole(file.as_bytes()).unwrap(),
        link::read(&right("a").link).doc,
    ];
    for copy in sent {
        let notes = &copy.lesson.notes;
        assert!(
            !["secret", "right", "parameters"].iter().any(|key| notes.contains(key)) && !copy.has_keys(),
            "{notes}"
        );
        assert!((1..=5).all(|number| copy.at_step(number).step_key() == doc.at_step(number).step_key()));
        assert!(Homework::read(notes).is_err_and(|cause| cause.contains("students' copy")));
    }
    assert_eq!(doc.clone().without_keys().with_waiting_values(&doc.waiting_values()), doc);
    let mut lesson = Lesson::read(HOMEWORK);
    lesson.steps.iter_mut().for_each(|step| step.text += "More.");
    assert_eq!(Lesson::read(&lesson.write()).steps, lesson.steps);
}

#[test]
fn everything_is_run_again_and_nothing_in_a_file_is_believed() {
    let files = [
        right("a").write(),
        hand_in("b", "hidden=6&epoch=0", "104", 0.3, "1", " ").write(),
        hand_in("c", "data=blobs&epoch=100", "105", 0.0, "7", "x").write(),
        hand_in("d", "hidden=1000,1000&points=500000&epoch=10000000", "", 0.0, "0", "x").write(),
        right("a").write().replace("student: a", "student: e"),
    ];
    let report = marked_against(HOMEWORK, &files.each_ref().map(|file| ("file", file.as_bytes())));
    let expected = [[2.0, 1.0, 3.0, 1.0], [0.0, 0.0, 2.5, 0.0], [0.0, 1.0, 3.0, 0.0], [0.0, 0.0, 3.0, 0.0]];
    for (found, expected) in points(&report).iter().zip(expected) {
        assert_eq!(found[..4], expected.map(Some));
    }
    assert_eq!([0, 1].map(|student| points(&report)[student][4]), [None, Some(0.0)]);
    assert!(report.students[2].marks[0].remark.contains("“Data”"));
    // Another student's numbers are no use.
    assert!(points(&report)[4][2] < Some(1.5));
    let run = link::read(&report.link(0, 0).unwrap());
    assert_eq!(
        (run.doc.config(), run.doc.position().epoch, run.notices),
        (step(HOMEWORK, 1, "a").with_changes("hidden=6").config(), 100, vec![])
    );
}

#[test]
fn a_platforms_zip_is_marked_whatever_else_is_in_it() {
    let (a, b) = (right("a").write(), right("b").write());
    let mut later = hand_in("A ", "", "1", 0.0, "1", "");
    later.work.saved = 6;
    let utf16: Vec<u8> = format!("\u{feff}{}", right("c").write().replace('\n', "  \r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let zip = zipped(&[
        ("A_1_assignsubmission_file_/first.handin", a.as_bytes()),
        ("A_1_assignsubmission_file_/second.txt", later.write().as_bytes()),
        ("b.zip", &zipped(&[("b.handin", b.as_bytes()), ("__MACOSX/._b.handin", b"x")])),
        ("b again", b.as_bytes()),
        ("c.handin", &utf16),
        ("cut.handin", &a.as_bytes()[..a.len() / 2]),
        ("edited.handin", a.replace("done: true", "score: 100").as_bytes()),
        ("newer.handin", a.replace("hand-in 1", "hand-in 2").as_bytes()),
        ("other.handin", a.replace("Week 1", "Week 2").as_bytes()),
        ("essay.pdf", b"%PDF-1.7"),
        ("huge.handin", &[a.as_bytes(), &vec![b' '; 3 << 20]].concat()),
        ("deep.zip", &zipped(&[("deeper.zip", &zipped(&[("a", a.as_bytes())]))])),
    ]);
    let report = marked_against(
        HOMEWORK,
        &[("class.zip", &zip), ("broken.zip", &zip[..zip.len() / 20]), ("empty", b"")],
    );
    assert_eq!(report.students.iter().map(|student| student.total()).collect::<Vec<_>>(), [3.0, 7.0, 7.0]);
    let causes: Vec<_> = report.set_aside.iter().map(|file| (file.file.as_str(), file.cause)).collect();
    assert_eq!(
        causes,
        [
            ("essay.pdf", Cause::NotAHandIn),
            ("huge.handin", Cause::TooLarge),
            ("deep.zip/deeper.zip", Cause::TooLarge),
            ("broken.zip", Cause::Damaged),
            ("empty", Cause::Damaged),
            ("cut.handin", Cause::Damaged),
            ("edited.handin", Cause::Damaged),
            ("newer.handin", Cause::Damaged),
            ("other.handin", Cause::OtherAssignment),
            ("A_1_assignsubmission_file_/first.handin", Cause::Duplicate),
            ("b.zip/b.handin", Cause::Duplicate),
        ]
    );
}

#[test]
fn a_zip_of_too_many_files_is_cut_off_with_a_word() {
    let names: Vec<String> = (0..5100).map(|number| number.to_string()).collect();
    let report = marked_against(
        HOMEWORK,
        &[("all.zip", &zipped(&names.iter().map(|name| (name.as_str(), &b""[..])).collect::<Vec<_>>()))],
    );
    assert_eq!((report.set_aside.len(), report.set_aside.last().unwrap().cause), (5000, Cause::TooLarge));
}

#[test]
fn a_key_can_be_corrected_afterwards_but_a_changed_task_is_left_to_the_lecturer() {
    let file = right("a").write();
    let corrected = HOMEWORK
        .replace("choice: Up\nright: Down", "right: Up\nchoice: Down")
        .replace("> 0.9\npoints: 2", "> 0.8\npoints: 5");
    assert_eq!(
        points(&marked_against(&corrected, &[("a", file.as_bytes())]))[0][..4],
        [5.0, 1.0, 3.0, 0.0].map(Some)
    );
    let changed = HOMEWORK.replace("number: parameters", "hidden=3\nnumber: parameters");
    assert_eq!(
        points(&marked_against(&changed, &[("a", file.as_bytes())]))[0][..3],
        [Some(2.0), None, Some(3.0)]
    );
}

#[test]
fn names_stay_text_in_the_csv() {
    let report = marked_against(HOMEWORK, &[("@file", right("=1+1, \"Zoë\"").write().as_bytes())]);
    assert_eq!(
        String::from_utf8(report.csv().unwrap()).unwrap(),
        "\u{feff}Student,1. Ring (2),2. Count (1),3. By hand (3),4. Pick (1),5. Say (4),Total (11),Unmarked,File\n\
         \"'=1+1, \"\"Zoë\"\"\",2,1,3,1,,7,1,'@file\n"
    );
}

#[test]
fn a_hand_in_keeps_any_text_and_merges_with_later_work() {
    let earlier = hand_in("Zoë 李", "hidden=6", "1", 0.0, "1", " 100%\nend\r\nstep: x \u{1f600}");
    assert_eq!(HandIn::read(&earlier.write()).as_ref(), Ok(&earlier));
    let mut later = Work { saved: 9, steps: earlier.work.steps[..2].to_vec(), ..earlier.work.clone() };
    (later.steps[0].met, later.steps[0].answered) = (None, 1);
    (later.steps[1].answers, later.steps[1].answered) = (vec!["2".into()], 9);
    let merged = later.merged(earlier.work.clone());
    assert_eq!(
        (&merged.steps[0], &merged.steps[1].answers[0], &merged.steps[4]),
        (&earlier.work.steps[0], &"2".to_owned(), &earlier.work.steps[4])
    );
}

/// A hand-in of version 1 opens, and earns the same marks, in every release.
#[test]
fn a_released_hand_in_is_marked_as_it_was() {
    let file = include_str!("../released/week-1.handin");
    assert_eq!(
        points(&marked_against(HOMEWORK, &[("file", file.as_bytes())])),
        [[Some(2.0), Some(1.0), Some(2.5), Some(1.0), None]]
    );
    let HandIn { work, link } = HandIn::read(file).unwrap();
    let homework = link::read(&link).doc;
    assert!(work.steps.iter().zip(1..).all(|(done, number)| done.key == homework.at_step(number).step_key()));
}
