//! What the open run does not use is kept: in the workspace, in a lesson's tables and in drafts.

use downhill_data::{DataSet, Table};
use downhill_document::link::demo;
use downhill_document::{Document, Draft, Lesson, Setting, Workspace, link};

use crate::support::{changed, doc};

fn table(name: &str, rows: usize) -> Table {
    let text: String = (0..rows)
        .map(|at| format!("{},{},{},{}\n", at * 7 % 11, at * 5 % 13, at % 3, ["no", "yes"][at % 2]))
        .collect();
    downhill_reader::read(format!("a,b,c,label\n{text}").as_bytes(), &Default::default(), &mut |_| {})
        .1
        .unwrap()
        .table(name, &mut |_| {})
        .unwrap()
}

/// A tab, which keeps its workspace as the page does.
struct Tab {
    workspace: Workspace,
    doc: Document,
    notices: Vec<String>,
}

impl Tab {
    fn on(doc: Document) -> Self {
        let mut tab = Self { workspace: Workspace::default(), doc: Document::default(), notices: Vec::new() };
        tab.take(Ok((doc, Vec::new())));
        tab
    }

    fn take(&mut self, outcome: Result<(Document, Vec<String>), String>) {
        (self.doc, self.notices) = outcome.unwrap();
        self.workspace.keep_data(&self.doc);
    }

    fn edit(&mut self, setting: Setting, text: &str) {
        let outcome = self.workspace.edit(&self.doc, setting, text, false);
        self.take(outcome);
    }

    fn reload(&mut self) {
        let address = link::write(&self.doc.tidied()).unwrap();
        let (workspace, doc) = Workspace::read(
            &self.workspace.write(&["#newer".into(), address.clone()], &self.doc),
            &address,
            true,
        )
        .unwrap();
        (self.workspace, self.doc) = (workspace, doc.unwrap());
    }
}

#[test]
fn settings_that_wait_survive_a_reload_and_the_history() {
    let start = doc("#hidden=5,6&activation=relu&batch=32&optimizer=adam&dropout=0.2&data=blobs");
    let mut tab = Tab::on(start.clone());
    tab.edit(Setting::Learner, "perceptron");
    let address = link::write(&tab.doc.tidied()).unwrap();
    assert_eq!(address, "#v=1&data=blobs&learner=perceptron");
    assert_eq!(doc(&address).with_waiting_values(&tab.doc.waiting_values()), tab.doc);
    tab.reload();
    tab.edit(Setting::Learner, "backpropagation");
    assert_eq!(tab.doc, start);
}

#[test]
fn another_address_gets_the_data_and_not_the_document() {
    let tab = Tab::on(doc("#data=own&rows=1,2:1;3,4:0"));
    let (workspace, reopened) =
        Workspace::read(&tab.workspace.write(&["#one".into(), "#other".into()], &tab.doc), "#other", false)
            .unwrap();
    assert_eq!((workspace.has(DataSet::Own), workspace.has(DataSet::Table), reopened), (true, false, None));
    assert_eq!(Workspace::read("Downhill workspace 1\ncut", "#one", true), None);
}

#[test]
fn typed_rows_and_a_drawing_each_come_back() {
    let (typed, drawn) =
        (doc("#data=own&rows=1,2:1;3,4:0"), doc("#data=own&rows=5,5:1;-5,1:0&frame=-6,6,-6,6"));
    let mut tab = Tab::on(typed.clone());
    tab.take(Ok((drawn.clone(), Vec::new())));
    for (start, wanted) in
        [(Workspace::start_typing as fn(&mut _, &_) -> _, &typed), (Workspace::start_drawing, &drawn)]
    {
        tab.edit(Setting::Data, "formula");
        tab.reload();
        let outcome = start(&mut tab.workspace, &tab.doc);
        tab.take(outcome);
        assert_eq!(tab.doc.config(), wanted.config());
    }
}

#[test]
fn a_table_comes_back_with_its_target_after_another_link() {
    let chosen = changed(&Document::default().with_table(table("t.csv", 30)), |doc| doc.run.data.predict = 3);
    let mut tab = Tab::on(chosen.clone());
    tab.take(Ok((doc("#data=blobs"), Vec::new())));
    tab.reload();
    tab.edit(Setting::Data, "table");
    assert_eq!(tab.doc.config().data, chosen.config().data);
}

#[test]
fn dropping_edited_weights_is_said() {
    for (setting, text, is_dropped) in
        [(Setting::Hidden, "3", true), (Setting::Seed, "9", true), (Setting::Noise, "0.2", false)]
    {
        let mut tab = Tab::on(doc("#changes=w0:2@0"));
        tab.edit(setting, text);
        assert_eq!(
            (tab.notices.concat().contains("dropped"), tab.doc.run.changes.is_empty()),
            (is_dropped, is_dropped),
            "{setting:?}"
        );
    }
}

/// Its steps are of Ring, one table and another, and the first is open.
fn lesson_with_tables() -> Document {
    let mut doc = doc("#data=ring&page=write&notes=## One%0A## Two%0A## Three");
    for (step, rows) in [(2, 30), (3, 40)] {
        doc.rewrite_lesson(|_, _| {});
        doc = doc.at_step(step).with_table(table("t.csv", rows));
    }
    doc.rewrite_lesson(|_, _| {});
    doc.at_step(1)
}

#[test]
fn each_step_keeps_its_own_table_in_a_link_a_file_and_a_draft() {
    let lesson = lesson_with_tables();
    let draft = Draft::read(&Draft::of(&lesson, None).write()).unwrap();
    for mut doc in [
        doc(&link::write(&lesson.tidied()).unwrap()),
        demo::read(&demo::link(&lesson.tidied())).doc,
        draft.open(),
        lesson,
    ] {
        for (step, set, rows) in
            [(2, DataSet::Table, 30), (1, DataSet::Ring, 0), (3, DataSet::Table, 40), (2, DataSet::Table, 30)]
        {
            doc = crate::support::doc(&link::write(&doc.at_step(step).tidied()).unwrap());
            assert_eq!((doc.run.data.set, doc.run.data.table.rows), (set, rows), "step {step}");
        }
    }
}

#[test]
fn a_draft_knows_whether_its_file_is_up_to_date() {
    let lesson = lesson_with_tables();
    let mut draft = Draft::of(&lesson, None);
    assert!(!draft.is_in_a_file());
    draft.note_saved();
    let edited = changed(&lesson, |doc| doc.run.rate = 0.5);
    assert_eq!([&lesson, &edited].map(|doc| Draft::of(doc, Some(&draft)).is_in_a_file()), [true, false]);
}

#[test]
fn a_line_of_notes_may_begin_like_a_question_or_an_answer() {
    let mut lesson = Lesson::read("## One");
    lesson.steps[0].text = "First.\nAnswer: not yet.\n\nTry: this is prose.".into();
    assert_eq!(Lesson::read(&lesson.write()).steps, lesson.steps);
}

#[test]
fn a_table_opened_during_a_lesson_is_the_users_own() {
    let mut tab = Tab::on(doc("#lesson=perceptron"));
    let mut opened = tab.doc.clone();
    (opened.run.data.set, opened.run.data.table) = (DataSet::Table, table("mine.csv", 30));
    tab.take(Ok((opened, Vec::new())));
    tab.take(Ok((doc(""), Vec::new())));
    tab.edit(Setting::Data, "table");
    assert_eq!(tab.doc.run.data.table.name, "mine.csv");
}

#[test]
fn a_column_unticked_in_the_editor_is_not_sent_with_the_open_step() {
    let mut open = doc("#page=write");
    (open.lesson.notes, open.run.data.set) = ("# Mine\n\n## One".into(), DataSet::Table);
    open.run.data.table = table("mine.csv", 30);
    open.rewrite_lesson(|_, _| {});
    open.run.data.toggle_input(0);
    let sent = link::read(&link::write(&open.tidied()).unwrap()).doc;
    let names = |table: &&Table| table.present().map(|(_, heading)| heading.name.clone()).collect::<String>();
    assert_eq!(sent.tables().iter().map(names).collect::<Vec<_>>(), ["bclabel"]);
}

#[test]
fn what_was_suggested_still_leaves_with_its_data_after_a_reload() {
    let mut tab = Tab::on(doc("#data=formula"));
    let edits = [("hidden".to_owned(), "none".to_owned()), ("optimizer".into(), "adam".into())];
    tab.doc = tab.workspace.suggestions.apply(&tab.doc, &edits).0;
    tab.reload();
    tab.edit(Setting::Data, "ring");
    assert_eq!(tab.doc.config(), doc("#data=ring").config());
}
