//! From a table to a run, its link and its demo file.

use std::assert_matches;

use downhill_core::Position;
use downhill_data::{Table, Task};
use downhill_document::link::demo;
use downhill_document::{Document, link};
use downhill_export::Export;
use downhill_run::Run;
use downhill_views::prediction::Prediction;
use downhill_worker::Opened;

use super::table;
use crate::support::{changed, data_of, exported};

/// A price of 1000 + 20 × area, and 500 more in the north. Rows 4 and 9 have gaps.
fn houses(rows: usize) -> String {
    let line = |row: usize| {
        let (area, side) = (50 + row * 37 % 101, row % 3);
        let price = (1000 + 20 * area + 500 * usize::from(side == 0)).to_string();
        let (area, price) =
            (if row == 4 { "NA".into() } else { area.to_string() }, if row == 9 { "" } else { &price });
        format!(
            "{},Owner {row},{price},{area},{},{}\n",
            row + 1,
            ["north", "east", "south"][side],
            row * 7 % 5
        )
    };
    (0..rows).map(line).fold("no,owner,price,area,side,floor\n".into(), |text, line| text + &line)
}

fn on(text: &str) -> Document {
    Document::default().with_table(table(text, "test.csv"))
}

fn trained(doc: &Document) -> Run {
    let mut run = Run::new(&doc.run).unwrap();
    run.go_to(Position::epoch(doc.run.epochs)).unwrap();
    run
}

#[test]
fn built_in_tables_are_what_the_reader_makes_of_their_sources() {
    for name in ["Iris", "Penguins"] {
        let path = format!("{}/../../www/data/{}", env!("CARGO_MANIFEST_DIR"), name.to_lowercase());
        let made = table(&std::fs::read_to_string(format!("{path}.csv")).unwrap(), name);
        if std::env::var_os("UPDATE").is_some() {
            std::fs::write(format!("{path}.table"), made.text()).unwrap();
        }
        assert_eq!(std::fs::read_to_string(format!("{path}.table")).unwrap(), made.text());
    }
}

#[test]
fn built_in_tables_train_well_by_default() {
    for (data, rows, inputs) in [("iris", 150, 4), ("penguins", 344, 9)] {
        let doc = link::read(&format!("#data={data}")).doc;
        let layout = doc.run.data.shape();
        assert_eq!((layout.rows, layout.inputs.len(), layout.task), (rows, inputs, Task::Classes(3)));
        assert!(trained(&doc).now().test.unwrap().right.unwrap() > 0.9, "{data}");
    }
}

#[test]
fn ids_are_left_out_and_gaps_are_counted() {
    let doc = on(&houses(120));
    let chosen = doc.run.data.selection().unwrap();
    assert_eq!((chosen.target, chosen.task), (2, Task::Regression));
    let names: Vec<String> = chosen.input_names().collect();
    assert_eq!(names, ["area", "side: east", "side: north", "side: south", "floor"]);
    let coding = data_of(&doc).unwrap().coding.unwrap();
    assert_eq!((doc.run.data.shape().rows, coding.filled, coding.dropped), (119, 1, 1));
}

#[test]
fn only_the_training_rows_set_the_scale() {
    let data = data_of(&on(&houses(120))).unwrap();
    let mean =
        |values: &[f64], power| values.iter().map(|x| x.powi(power)).sum::<f64>() / values.len() as f64;
    let floors: Vec<f64> = data.train.inputs.iter().copied().skip(4).step_by(5).collect();
    for values in [&floors, &data.train.targets] {
        assert!(mean(values, 1).abs() < 1e-12 && (mean(values, 2) - 1.0).abs() < 1e-12);
    }
    assert!(mean(&data.test.targets, 1).abs() > 1e-3);
}

#[test]
fn answers_and_slices_are_in_the_tables_units() {
    let run = trained(&on(&houses(120)));
    let answer = run.data().in_units(vec![100.0, 0.0, 1.0, 0.0, 2.0], |inputs| run.predict(inputs))[0];
    assert!((answer - 3500.0).abs() < 100.0, "{answer}");

    let Prediction::Table(picture) = Prediction::of(&run, &[5, 4], 20) else { panic!("not a table") };
    assert_eq!(
        (picture.across.categories.join(" "), picture.up.name),
        ("east north south".into(), "area".into())
    );
    let Prediction::Map(map) = picture.slice else { panic!("not a map") };
    let (low, high) = map.points.bounds.y;
    assert!((40.0..50.0).contains(&low) && (150.0..160.0).contains(&high));
    let actual = picture.agreement.unwrap().train.0.into_iter().step_by(3);
    assert!(actual.into_iter().all(|price| (1999.0..4501.0).contains(&price)));
}

#[test]
fn the_exported_data_is_the_tables_own_cells() {
    let source = houses(120);
    let run = Run::new(&on(&source).run).unwrap();
    let file = String::from_utf8(exported(&run, Export::Data).unwrap()).unwrap();
    let (mut written, sets): (Vec<&str>, Vec<&str>) =
        file.lines().filter_map(|line| line.rsplit_once(',')).unzip();
    let chosen = |line: &str| {
        let cells: Vec<&str> = line.split(',').collect();
        (!cells[2].is_empty()).then(|| [cells[3], cells[4], cells[5], cells[2]].join(",").replace("NA", ""))
    };
    let mut expected: Vec<String> = source.lines().filter_map(chosen).collect();

    let (data, first_test) = (run.data(), sets.iter().position(|&set| set == "test").unwrap());
    let price = data.coding.as_ref().unwrap().target.undo(data.test.targets[0]).round();
    assert!(written[first_test].ends_with(&format!(",{price}")));
    written[1..].sort_unstable();
    expected[1..].sort_unstable();
    assert_eq!(written, expected);
}

#[test]
fn the_target_decides_between_classes_and_a_number() {
    let mut doc = on(&houses(120));
    doc.run.data.choose_target(5);
    assert_eq!(doc.run.data.shape().task, Task::Classes(5));
    doc.set("task", "number").unwrap();
    assert_eq!(doc.run.data.shape().task, Task::Regression);
    doc.set("predict", "2").unwrap();
    assert!(doc.check().unwrap_err().contains("predict does not suit"));

    let unnamed = on("1,.5,.2\n1,.6,.1\n2,.1,.9\n2,.2,.7\n1,.8,.3");
    assert_eq!(unnamed.run.data.selection().unwrap().target, 0);
    assert_eq!(on("n,y\n1,2.5\n2,3.5\n3,1\n4,7\n5,9").run.data.selection().unwrap().inputs, [0]);
}

#[test]
fn a_small_table_travels_in_its_link_and_a_damaged_one_is_noticed() {
    let doc = on(&houses(40));
    let written = link::write(&doc).unwrap();
    let reading = link::read(&written);
    let sent = doc.as_sent();
    assert_eq!((&reading.doc, reading.notices), (&sent, vec![]));
    assert_eq!(trained(&reading.doc).loss(), trained(&doc).loss());
    assert!(link::read(&written[..written.len() / 2]).notices.concat().contains("needs a table"));
    assert!(Table::parse(doc.run.data.table.text().replace(",87,", ",88,")).is_err());
}

#[test]
fn a_large_table_travels_in_a_demo_file() {
    let open = |bytes: &[u8]| downhill_worker::open(bytes, "houses.csv", &Default::default(), &mut |_| {});
    let (Opened::Table { text, .. }, Some(whole)) = open(houses(20_000).as_bytes()) else { panic!("small") };
    let doc =
        changed(&Document::default().with_table(Table::parse(text).unwrap()), |doc| doc.run.rate = 0.03);
    assert!(link::write(&doc).unwrap_err().contains("too large"));
    assert!(data_of(&doc).unwrap_err().contains("houses.csv"));

    assert!(demo::write(&doc).unwrap_err().contains("houses.csv"));
    let held = changed(&doc, |doc| doc.run.data.table = whole);
    let file = demo::write(&held).unwrap();
    let (Opened::Demo { link }, Some(table)) = open(file.as_bytes()) else { panic!("not a demo") };
    let opened = demo::read(&link).doc;
    assert_eq!(opened.run.data.table.outline(), table.outline());
    assert_eq!(data_of(&changed(&opened, |doc| doc.run.data.table = table)), data_of(&held));
    let (cut, _) = open(&file.as_bytes()[..file.len() - 100]);
    assert_matches!(cut, Opened::Refused { cause, .. } if cause.contains("cut or damaged"));
    assert_matches!(open(format!("\u{feff}{file}").as_bytes()), (Opened::Demo { .. }, Some(_)));
}
