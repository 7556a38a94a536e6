//! What fuzzing has found, with the right answers.

use downhill_document::{Lesson, link};
use downhill_worker::Opened;

#[test]
fn a_column_of_one_date_does_not_vary() {
    for text in ["a,b\n2020-01-13,2021-05-06\n", "a,b\n2020-01-13,1\n2020-01-13,2\n"] {
        let (opened, _) = downhill_worker::open(text.as_bytes(), "File", &Default::default(), &mut |_| {});
        assert!(
            matches!(opened, Opened::Refused { cause, .. } if cause.contains("categories that vary")),
            "{text}"
        );
    }
}

#[test]
fn saving_a_lesson_does_not_change_what_counts_as_its_run() {
    for (notes, epoch) in [
        ("```run\n`\n`&epoch=4<!--", 4),
        (" ```run\nepoch=4", 0),
        ("```run\n&```&epoch=4", 4),
        ("```run\n&claim:a&epoch=4", 4),
    ] {
        let saved = Lesson::read(&Lesson::read(notes).write());
        assert_eq!(saved.steps[0].run, Lesson::read(notes).steps[0].run);
        assert_eq!(saved.steps[0].open(&Default::default()).doc.position().epoch, epoch, "{notes}");
    }
}

#[test]
fn a_link_with_its_own_steps_keeps_them_beside_a_lectures_name() {
    let shared = link::write(&link::read("#notes=Mine&lecture=week-1").doc).unwrap();
    assert_eq!(link::read(&shared).doc.lesson.notes, "Mine");
}

#[test]
fn comments_and_code_inside_each_other_neither_cost_nor_add_a_step() {
    for notes in [
        "##\n<!--\n```<!-->\n<!--\n```-->\n##",
        "<!--\n```\n## <!-->\n<!--\n```-->",
        "<!---->```\n```\n<!--\n```-->\n##\n##",
    ] {
        let lesson = Lesson::read(notes);
        for text in [lesson.write(), lesson.clone().for_students().write()] {
            assert_eq!(Lesson::read(&text).steps.len(), lesson.steps.len(), "{text}");
        }
    }
}

#[test]
fn only_a_fence_that_begins_a_line_opens_a_block() {
    assert_eq!(Lesson::read("<!-- Mine. -->```").steps[0].text, "\\```");
    assert_eq!(Lesson::read("\n\t```").steps[0].text, " ```");
    let step = &Lesson::read("<!--\n```<!-->\n<!-- Mine. -->\nShown.").steps[0];
    assert!(step.text == "Shown." && step.speaker_notes.ends_with("Mine."), "{step:?}");
}
