use downhill_data::mnist;
use downhill_document::{Document, Setting, link};
use downhill_run::Run;
use downhill_views::Panel;
use downhill_views::sketchpad::SketchpadData;

use super::run;

const FILE: &[u8] = include_bytes!("../../../../www/data/mnist.bin");

/// The digits from 0 to 9, in all sizes and corners of the pad.
const DRAWINGS: [&str; 10] = [
    "25,5,14,10,10,25,14,40,25,45,36,40,40,25,36,10,25,5",
    "80,10,78,90",
    "25,28,35,14,55,12,66,26,58,50,25,85,50,84,80,85",
    "60,54,72,50,84,54,82,65,70,71,84,76,86,88,72,95,58,91",
    "35,10,22,52,75,52;64,12,60,92",
    "72,12,35,14,32,44,55,44,70,58,66,80,45,90,26,82",
    "58,8,40,28,30,58,36,84,56,90,70,74,62,56,45,56,32,68",
    "10,52,40,52,22,96",
    "50,48,32,30,38,12,60,10,68,28,50,48,32,68,38,88,60,90,68,68,50,48",
    "68,22,52,10,34,16,30,36,46,46,66,38,68,22,68,60,62,92",
];

fn choose(doc: &Document, data: &str) -> Document {
    doc.edited(Setting::named("data").unwrap(), data, false).unwrap().0
}

/// The run after choosing some data at the end of the usual timeline.
fn trained_on(data: &str) -> Run {
    run(&link::write(&choose(&link::read("#epoch=500").doc, data)).unwrap())
}

fn readings(run: &Run) -> Vec<usize> {
    let read = |drawing| {
        SketchpadData::of(run, &link::read(&format!("#sketch={drawing}")).doc.view.options.sketchpad.sketch)
    };
    DRAWINGS.iter().map(|drawing| read(drawing).unwrap().answer()).collect()
}

#[test]
fn the_file_holds_mnists_test_set() {
    mnist::keep(FILE.to_vec());
    let rows = mnist::rows().unwrap();
    let count = |digit| (0..rows.len()).filter(|&row| rows.class(row) == digit).count();
    assert_eq!(
        (0..10).map(count).collect::<Vec<_>>(),
        [980, 1135, 1032, 1010, 982, 892, 958, 1028, 974, 1009]
    );
    assert!((rows.inputs.iter().sum::<f64>() / rows.inputs.len() as f64 - 0.1325).abs() < 1e-4);
}

#[test]
fn a_missing_or_damaged_file_is_named() {
    let refusal = || Run::new(&link::read("#data=mnist").doc.run).err().unwrap();
    assert!(refusal().to_string().contains("loadData"));
    mnist::keep(FILE[..FILE.len() / 2].to_vec());
    assert!(refusal().to_string().contains("damaged"));
}

#[test]
fn choosing_mnist_gives_a_network_that_reads_test_digits_and_drawings() {
    mnist::keep(FILE.to_vec());
    let run = trained_on("mnist");
    let right = run.now().test.unwrap().right.unwrap();
    assert!(right >= 0.94, "{right}");
    assert_eq!(readings(&run), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
}

#[test]
fn nearly_all_drawings_are_read_as_8_by_8_digits_too() {
    let read = readings(&trained_on("digits"));
    assert!(read.iter().zip(0..).filter(|&(&answer, digit)| answer == digit).count() >= 9, "{read:?}");
}

#[test]
fn leaving_mnist_undoes_only_what_choosing_it_did() {
    let mut chosen = choose(&Document::default(), "mnist");
    assert!(chosen.view.open_panels().contains(&Panel::Sketchpad));
    chosen.run.rate = 0.05;
    assert_eq!(link::write(&choose(&chosen, "spiral")).unwrap(), "#v=1&rate=0.05");
}

#[test]
fn a_dot_is_a_drawing_and_half_a_point_is_not() {
    let dot = link::read("#sketch=5,5").doc.view.options.sketchpad.sketch;
    let picture = SketchpadData::of(&run("#data=digits"), &dot).unwrap();
    assert!(picture.seen.shades().iter().any(|&shade| shade > 0));
    assert!(link::read("#sketch=5,5,7").notices[0].contains("pairs"));
}
