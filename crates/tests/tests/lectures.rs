//! A lecturer's own lecture: its Markdown, its file, its steps from elsewhere, and the clicker.

use downhill_core::Position;
use downhill_document::{
    CATALOGUE, Click, Document, Draft, Image, Lesson, Motion, OpenLesson, Page, Progress, lecture, link,
};
use downhill_views::Panel;
use downhill_worker::typesetting::{StepHtml, TypesetJob, fulfil};

use crate::support::doc;

const PIXEL: &str = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";

fn opened(file: &str, step: u32) -> Document {
    Document { lesson: lecture::read(file).unwrap(), ..Document::default() }.at_step(step)
}

fn html(notes: &str) -> StepHtml {
    let job = TypesetJob::Step { built_in: None, notes: notes.into(), step: 0, notation: "mitchell".into() };
    StepHtml::from_texts(fulfil(job)).unwrap()
}

#[test]
fn what_is_not_changed_is_written_as_it_was() {
    let text = "# T\n\n<!-- head -->\n```run\ndata=ring\n\ncontrols: noise\n```\n\n## A\n```run\nrate=1/2\nrte=3\n```\ntext  \n\n\n## B\n\nmore\n";
    assert_eq!(Lesson::read(text).write(), text);
    let mut second = opened(text, 2);
    second.rewrite_lesson(|_, _| {});
    assert_eq!(second.lesson.notes, text);
    second.run.seed = 7;
    second.rewrite_lesson(|_, _| {});
    assert_eq!(second.lesson.notes, text.replace("## B\n", "## B\n\n```run\nseed=7\n```\n"));

    let mut first = opened(text, 1);
    first.run.seed = 7;
    first.rewrite_lesson(|_, _| {});
    assert!(first.lesson.notes.contains("```run\nrte=3&seed=7&rate=0.5\n```"), "{}", first.lesson.notes);
}

#[test]
fn lessons_pasted_together_keep_their_shared_settings_in_any_order() {
    let text = "# One\n```run\ndata=ring\n```\n## A\n```run\nseed=2\n```\n# Two\nAbout\n```run\nrate=0.5\n```\n## B\n";
    let mut lesson = Lesson::read(text);
    let runs = |lesson: &Lesson| lesson.steps.iter().map(|step| step.run.clone()).collect::<Vec<_>>();
    assert_eq!(runs(&lesson), ["data=ring&seed=2", "rate=0.5"]);
    lesson.steps.reverse();
    assert_eq!(runs(&Lesson::read(&lesson.write())), ["rate=0.5", "data=ring&seed=2"]);
}

#[test]
fn steps_beyond_the_limit_are_kept_and_reported() {
    let text: String = (1..=120).map(|number| format!("## {number}\n\n")).collect();
    let mut long = opened(&text, 1);
    long.rewrite_lesson(|lesson, _| lesson.steps[0].title = "First".into());
    assert_eq!(long.lesson.notes.matches("## ").count(), 120);
    assert_eq!(
        lecture::mistakes(&long.lesson, downhill_coursework::tasks::mistakes)
            .iter()
            .map(|mistake| mistake.line)
            .collect::<Vec<_>>(),
        [201]
    );
}

#[test]
fn comments_are_for_the_speaker_and_stay_out_of_a_students_link() {
    let notes = "# T\n<!-- secret 0 -->\n## A\nSee <!-- secret 1 --> this `<!-- code -->`.\n<!--\nAnswer: secret 2\n-->\nTry: it\n";
    let step = &Lesson::read(notes).steps[0];
    assert_eq!((&*step.text, &*step.question, &*step.answer), ("See  this `<!-- code -->`.", "Try: it", ""));
    assert!(step.speaker_notes.contains("secret 1") && step.speaker_notes.contains("Answer: secret 2"));
    let sent = opened(notes, 1).for_students().lesson.notes;
    assert!(!sent.contains("secret") && sent.contains("Try: it"), "{sent}");
}

#[test]
fn a_comment_can_hide_a_step_or_stand_in_a_heading_or_a_run() {
    let notes = "---\ntitle: \"T\"\n---\n## A <!-- secret --> ##\n```run\nseed=2 <!-- secret -->\n```\n<!--\n## secret\n```run\nrate=3\n```\n-->\n## C#\n<!-- never closed\n## D\n<!-- secret -->\n";
    for notes in [notes.to_owned(), opened(notes, 1).for_students().lesson.notes] {
        let lesson = Lesson::read(&notes);
        assert_eq!(lesson.steps.iter().map(|step| &step.title).collect::<Vec<_>>(), ["A", "C#", "D"]);
        assert_eq!((&*lesson.title, &*lesson.summary, &*lesson.steps[0].run), ("T", "", "seed=2"));
    }
    assert!(!opened(notes, 1).for_students().lesson.notes.contains("secret"));
}

#[test]
fn shared_settings_leave_a_built_in_step_alone() {
    let (head, theirs) = ("# T\n```run\ndata=ring\ncontrols: noise\n```\n## A\n", doc("#lesson=xor&step=2"));
    let mut draft = Draft::of(&opened(head, 1), None);
    draft.add(&theirs).unwrap();
    assert_eq!(draft.doc.lesson.notes, format!("{head}\n## \n\n```run\nlesson=xor&step=2\n```\n"));
    assert_eq!(draft.open().config(), theirs.config());
    assert_eq!(draft.open().open_step().unwrap().controls, theirs.open_step().unwrap().controls);
}

#[test]
fn each_mistake_is_named_by_its_line() {
    let text = "## A\n```run\nrate=fast\nlesson=xor&step=99\ncontrols: nois\nclicker: dance\npage=write\ntable=abc\n```\n![a](a.png)\n## B\n```run\n## C\n";
    let found = lecture::mistakes(&lecture::read(text).unwrap(), downhill_coursework::tasks::mistakes);
    let expected = [
        (1, "only 5 steps"),
        (3, "rate=fast"),
        (5, "“nois”"),
        (6, "clicker takes"),
        (7, "page=write"),
        (8, "no table “abc”"),
        (10, "not loaded from elsewhere"),
        (12, "never closed"),
    ];
    assert_eq!(found.len(), expected.len(), "{found:?}");
    for (mistake, (line, words)) in found.iter().zip(expected) {
        assert!(mistake.line == line && mistake.text.contains(words), "{mistake:?}");
    }
    for source in downhill_document::SOURCES {
        assert_eq!(
            lecture::mistakes(&lecture::read(source).unwrap(), downhill_coursework::tasks::mistakes),
            []
        );
    }
}

#[test]
fn a_step_can_refer_to_a_built_in_one_and_change_it() {
    let (notes, theirs) = ("## \n```run\nlesson=xor&step=2&seed=9\n```\n", doc("#lesson=xor&step=2&seed=9"));
    let own = opened(notes, 1);
    assert_eq!((own.config(), &own.view), (theirs.config(), &theirs.view));
    assert_eq!(own.open_step().unwrap().title, theirs.open_step().unwrap().title);
    assert!(
        html(notes).text.contains("hidden units") && html(&format!("{notes}Mine")).text == "<p>Mine</p>\n"
    );

    for (index, entry) in CATALOGUE.iter().enumerate() {
        let step = Document::default().in_lesson(index, 2);
        let added = Draft::starting_with(&step).doc.lesson.notes;
        assert_eq!(Lesson::read(&added).steps[0].run, format!("lesson={}&step=2", entry.name));
    }
}

#[test]
fn a_step_can_be_a_slide_or_the_activations_page() {
    let notes = "## A\n```run\nviews=none\n```\n## B\n```run\npage=activations&study=elu\n```\n";
    assert!(
        opened(notes, 1).is_slide() && !opened(notes, 1).on_page(Page::Playground).view.panels.is_empty()
    );
    assert_eq!(
        (opened(notes, 2).view.panels, opened(notes, 2).text("study")),
        (vec![Panel::Study], "elu".into())
    );
}

#[test]
fn images_travel_in_links_and_files_and_only_bitmaps_do() {
    let name = Image::new(PIXEL).unwrap().name;
    let lesson = lecture::read(&format!("## A\n![one]({PIXEL}) ![two][dot]\n\n[dot]: <{PIXEL}>\n")).unwrap();
    assert_eq!(lesson.notes, format!("## A\n![one][{name}] ![two][{name}]\n"));
    assert_eq!(lecture::read(&lecture::write(&lesson)).unwrap(), lesson);
    assert!(html(&lesson.notes).text.contains(&format!("<img data-image=\"{name}\" alt=\"one\"")));
    let sent =
        |lesson: OpenLesson| link::read(&link::write(&Document { lesson, ..doc("") }).unwrap()).doc.lesson;
    assert_eq!(sent(lesson.clone()), lesson);
    // One that has been taken out of the text is not sent.
    assert_eq!(sent(OpenLesson { notes: "## A".into(), ..lesson }).images.0, []);

    for refused in ["data:image/svg+xml;base64,AAAA", "data:image/png;base64,A\"onload=\"x"] {
        assert!(
            lecture::read(&format!("a\n[b]: {refused}")).unwrap_err().starts_with("Line 2: an image must be")
        );
    }
    let large = format!("a\n[b]: data:image/png;base64,{}", "A".repeat(6 << 20));
    assert!(lecture::read(&large).unwrap_err().contains("5 MB"));
    assert!(!html("![a][image-x]\n\n[image-x]: https://example.org/a.png").text.contains("<img"));
}

#[test]
fn a_published_lecture_is_linked_by_name_and_saved_whole() {
    let (address, lesson) =
        ("#v=1&lecture=week-1&step=2&rate=0.5", lecture::read("## A\n## B\n```run\ndata=ring\n```").unwrap());
    assert_eq!(link::published_name(address).unwrap(), "week-1");
    let read = link::read_in(lesson.clone(), address);
    assert_eq!((read.doc.config(), read.notices), (doc("#data=ring&rate=0.5").config(), Vec::new()));
    assert_eq!(link::write(&read.doc).unwrap(), address);
    assert_eq!(
        link::demo::whole(link::demo::write(&read.doc).unwrap().as_bytes()).unwrap().lesson,
        OpenLesson { step: 2, ..lesson }
    );
    assert!(link::read(address).notices[0].starts_with("lecture was ignored"));
}

#[test]
fn a_clicker_goes_through_every_built_in_step_and_back_the_same_way() {
    let press = |(mut doc, is_answer_open): (Document, bool), is_forwards| {
        Some(match doc.click(is_forwards, Progress { is_answer_open, ..Progress::default() })? {
            Click::Play => (doc.finished(), false),
            Click::Seek(place) => {
                doc.travel_to(place);
                (doc, false)
            }
            Click::Answer { is_open } => (doc, is_open),
            Click::Open { step, is_answer_open } => (*step, is_answer_open),
        })
    };
    let start = (Document::default().in_lesson(0, 1), false);
    let forwards: Vec<_> = std::iter::successors(Some(start), |state| press(state.clone(), true)).collect();
    let steps: usize = CATALOGUE.iter().map(|entry| entry.outline().steps.len()).sum();
    assert_eq!(forwards.iter().filter(|(_, is_answer_open)| *is_answer_open).count(), steps);
    let backwards = std::iter::successors(forwards.last().cloned(), |state| press(state.clone(), false));
    let brief =
        |(doc, is_open): &(Document, bool)| (doc.lesson.built_in, doc.lesson.step, doc.place(), *is_open);
    assert!(backwards.map(|state| brief(&state)).eq(forwards.iter().rev().map(brief)));
}

#[test]
fn an_animation_covers_the_timeline_or_the_rates() {
    let frames = Motion::Timeline.frames(&doc("#epoch=20"));
    assert_eq!([frames[0].position(), frames.last().unwrap().position()], [0, 500].map(Position::epoch));
    let frames = Motion::Rate.frames(&doc("#changes=rate:0.5@5"));
    assert_eq!(
        [0, 8, 32].map(|frame| frames[frame].run.in_force(frames[frame].position()).rate),
        [0.001, 0.01, 10.0]
    );
}
