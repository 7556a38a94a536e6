//! What leaves the browser of a user's table.

use downhill_common::format;
use downhill_core::{Purpose, stream};
use downhill_data::{DataSet, Table};
use downhill_document::link::demo;
use downhill_document::{Document, Parsed, link};
use downhill_export::Export;
use downhill_run::Run;

use super::table;
use crate::support::{changed, data_of, exported};

/// Every name and cell of column k holds `MARKS[k]`, and no other does.
const MARKS: [&str; 7] = ["pupil", "@example", "1111", "2222", "3333", "town", "grade"];

fn class_list(rows: usize) -> Table {
    let row = |at: usize| {
        let (a, b, c) = (at * 7 % 41, at * 5 % 37, at * 3 % 43);
        format!("pupil{at},{at}@example.org,{a}.1111,{b}.2222,{c}.3333,town{},grade{}\n", at % 3, at % 2)
    };
    let header = "pupil name,mail @example,a1111,b2222,c3333,town,grade\n".to_owned();
    table(&(0..rows).map(row).fold(header, |text, row| text + &row), "class.csv")
}

fn on(table: &Table, fields: &[(&str, &str)]) -> Document {
    let mut doc = Document::default().with_table(table.clone());
    fields.iter().for_each(|(key, text)| doc.set(key, text).unwrap());
    doc
}

/// The columns, from 1, of which anything is in a table's text. Its first line is a checksum and the file's name.
fn columns_in(table: &Table) -> Vec<usize> {
    let text = table.text().split_once('\n').unwrap_or_default().1;
    (1..=MARKS.len()).filter(|column| text.contains(MARKS[column - 1])).collect()
}

fn sent(doc: &Document) -> Document {
    let Parsed { doc, notices } = link::read(&link::write(doc).unwrap());
    assert_eq!(notices, [""; 0]);
    doc
}

#[test]
fn any_choice_of_columns_sends_just_those_and_gives_the_same_examples() {
    let (whole, random) = (class_list(40), &mut stream(1, Purpose::Data, 0));
    assert_eq!(columns_in(&sent(&on(&whole, &[])).run.data.table), [3, 4, 5, 6, 7]);
    for _ in 0..200 {
        let mut doc = on(&whole, &[]);
        for _ in 0..random.below(6) {
            match (random.below(3), random.below(MARKS.len())) {
                (0, column) => doc.run.data.choose_target(column),
                (_, column) if column != doc.run.data.selection().unwrap().target => {
                    doc.run.data.toggle_input(column)
                }
                _ => {}
            }
        }
        let chosen = doc.run.data.selection().unwrap();
        let mut used: Vec<usize> = chosen.inputs.iter().chain([&chosen.target]).map(|at| at + 1).collect();
        used.sort_unstable();
        let file = demo::write(&doc).unwrap();
        let from_file = demo::read(&demo::split(file.as_bytes()).unwrap().unwrap().0).doc;
        for opened in [sent(&doc), from_file] {
            assert_eq!(columns_in(&opened.run.data.table), used);
            assert_eq!(data_of(&opened), data_of(&doc));
            assert_eq!(link::write(&opened), link::write(&doc));
        }
    }
}

#[test]
fn compared_runs_and_lesson_steps_bring_their_own_columns() {
    let whole = class_list(40);
    let with = |key, text| columns_in(&sent(&on(&whole, &[("columns", "3"), (key, text)])).run.data.table);
    assert_eq!(with("race", "columns:3;columns:4"), [3, 4, 7]);
    assert_eq!(with("pin", "data:table~predict:6~columns:5"), [3, 5, 6, 7]);
    assert_eq!(
        with("notes", "## A\n```run\ndata=ring\n```\n## B\n```run\ndata=table&columns=4\n```"),
        [3, 4, 7]
    );
    assert!(
        sent(&changed(&on(&whole, &[]), |doc| doc.run.data.set = DataSet::Ring)).run.data.table.is_empty()
    );
}

#[test]
fn a_large_tables_address_and_demo_file_hold_no_unused_column() {
    let held = on(&class_list(20_000), &[("columns", "3,4")]);
    let page = changed(&held, |doc| doc.map_tables(Table::for_link));
    let address = link::read(&link::write_outlined(&page).unwrap()).doc;
    assert_eq!(
        (columns_in(&address.run.data.table), &address.run.data.table.id),
        (vec![3, 4, 7], &held.run.data.table.id)
    );

    let (link, cells) = demo::split(demo::write(&held).unwrap().as_bytes()).unwrap().unwrap();
    assert_eq!(columns_in(&demo::read(&link).doc.run.data.table), [3, 4, 7]);
    assert_eq!(columns_in(&cells.unwrap()), [3, 4, 7]);
}

#[test]
fn sharing_says_what_goes() {
    assert_eq!(
        on(&class_list(40), &[("columns", "3,6")]).data_sent(),
        "This shares 40 rows of “class.csv”, in the columns a1111, town and grade. \
         The 4 unused columns stay in this browser."
    );
    assert_eq!(Document::default().data_sent(), "This shares the settings, and no data of yours.");
}

#[test]
fn long_names_and_categories_are_kept_whole() {
    let long = "Agrees with the statement that the course was well";
    let rows: String =
        (0..12).map(|at| format!("{}.5,{long} {}\n", at * at, ["paced", "taught"][at % 2])).collect();
    let doc = on(&table(&format!("{long} or not: hours,{long} or not: answer\n{rows}"), "survey.csv"), &[]);
    let csv = exported(&Run::new(&sent(&doc).run).unwrap(), Export::Data).unwrap();
    let csv = String::from_utf8(csv).unwrap();
    assert!(csv.starts_with(&format!("{long} or not: hours,{long} or not: answer,set\n")));
    assert_eq!(["paced", "taught"].map(|end| csv.matches(&format!("{long} {end},")).count()), [6, 6]);
    assert_eq!(format::abridged(doc.run.data.selection().unwrap().class_names()), ["…paced", "…taught"]);
}
