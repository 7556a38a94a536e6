//! From a table to a run, its link and its demo file.

use downhill_core::Position;
use downhill_lab::Extras;
use downhill_lab::data::{Data, Table, Task};
use downhill_lab::export::{self, Export};
use downhill_lab::link::{self, demo};
use downhill_lab::messages::Opened;
use downhill_lab::pictures::ResultPicture;
use downhill_lab::run::Run;
use downhill_lab::settings::Settings;

use crate::table;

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

fn on(text: &str) -> Settings {
    Settings::default().with_table(table(text, "test.csv"))
}

fn trained(settings: &Settings) -> Run {
    let mut run = Run::new(settings, Extras::ALL).unwrap();
    run.go_to(Position::epoch(settings.epochs)).unwrap();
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
        let settings = link::read(&format!("#data={data}")).settings;
        let layout = settings.layout();
        assert_eq!((layout.rows, layout.inputs.len(), layout.task), (rows, inputs, Task::Classes(3)));
        assert!(trained(&settings).now().test.unwrap().right.unwrap() > 0.9, "{data}");
    }
}

#[test]
fn ids_are_left_out_and_gaps_are_counted() {
    let settings = on(&houses(120));
    let chosen = settings.selection().unwrap();
    assert_eq!((chosen.target, chosen.task), (2, Task::Regression));
    let names: Vec<String> = chosen.input_names().collect();
    assert_eq!(names, ["area", "side: east", "side: north", "side: south", "floor"]);
    let coding = Data::new(&settings, Extras::ALL).unwrap().coding.unwrap();
    assert_eq!((settings.layout().rows, coding.filled, coding.dropped), (119, 1, 1));
}

#[test]
fn only_the_training_rows_set_the_scale() {
    let data = Data::new(&on(&houses(120)), Extras::ALL).unwrap();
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

    let ResultPicture::Table(picture) = ResultPicture::of(&run, &[5, 4], 20) else { panic!("not a table") };
    assert_eq!(
        (picture.across.categories.join(" "), picture.up.name),
        ("east north south".into(), "area".into())
    );
    let ResultPicture::Map(map) = picture.slice else { panic!("not a map") };
    let (low, high) = map.points.bounds.y;
    assert!((40.0..50.0).contains(&low) && (150.0..160.0).contains(&high));
    let actual = picture.agreement.unwrap().train.0.into_iter().step_by(3);
    assert!(actual.into_iter().all(|price| (1999.0..4501.0).contains(&price)));
}

#[test]
fn the_exported_data_is_the_tables_own_cells() {
    let source = houses(120);
    let run = Run::new(&on(&source), Extras::ALL).unwrap();
    let file = String::from_utf8(export::write(&run, Export::Data).unwrap()).unwrap();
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
    let mut settings = on(&houses(120));
    settings.choose_target(5);
    assert_eq!(settings.layout().task, Task::Classes(5));
    settings.set("task", "number").unwrap();
    assert_eq!(settings.layout().task, Task::Regression);
    settings.set("predict", "2").unwrap();
    assert!(settings.check().unwrap_err().contains("predict does not suit"));

    let unnamed = on("1,.5,.2\n1,.6,.1\n2,.1,.9\n2,.2,.7\n1,.8,.3");
    assert_eq!(unnamed.selection().unwrap().target, 0);
    assert_eq!(on("n,y\n1,2.5\n2,3.5\n3,1\n4,7\n5,9").selection().unwrap().inputs, [0]);
}

#[test]
fn a_small_table_travels_in_its_link_and_a_damaged_one_is_noticed() {
    let settings = on(&houses(40));
    let written = link::write(&settings).unwrap();
    let reading = link::read(&written);
    let sent = Settings { table: settings.table_to_send(), ..settings.clone() };
    assert_eq!((&reading.settings, reading.notices), (&sent, vec![]));
    assert_eq!(trained(&reading.settings).loss(), trained(&settings).loss());
    assert!(link::read(&written[..written.len() / 2]).notices.concat().contains("needs a table"));
    assert!(Table::parse(settings.table.text().replace(",87,", ",88,")).is_err());
}

#[test]
fn a_large_table_travels_in_a_demo_file() {
    let open = |bytes: &[u8]| downhill_reader::open(bytes, "houses.csv", &mut |_| {});
    let (Opened::Table { text, .. }, Some(whole)) = open(houses(20_000).as_bytes()).unwrap() else {
        panic!("small")
    };
    let settings = Settings { rate: 0.03, ..Settings::default().with_table(Table::parse(text).unwrap()) };
    assert!(link::write(&settings).unwrap_err().contains("too large"));
    assert!(Data::new(&settings, Extras::ALL).unwrap_err().contains("houses.csv"));

    assert!(demo::write(&settings).unwrap_err().contains("houses.csv"));
    let held = Settings { table: whole, ..settings };
    let file = demo::write(&held).unwrap();
    let (Opened::Demo { link }, Some(table)) = open(file.as_bytes()).unwrap() else { panic!("not a demo") };
    let opened = demo::read(&link).settings;
    assert_eq!(opened.table.outline(), table.outline());
    assert_eq!(Data::new(&Settings { table, ..opened }, Extras::ALL), Data::new(&held, Extras::ALL));
    assert!(open(&file.as_bytes()[..file.len() - 100]).unwrap_err().contains("cut or damaged"));
}
