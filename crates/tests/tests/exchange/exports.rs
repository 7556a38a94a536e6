//! What the files hold. That scripts reach the same losses is checked by `tests/reference/scripts.mjs`.

use downhill_core::Position;
use downhill_data::{Heading, Kind, Role, Table};
use downhill_document::{Document, link};
use downhill_export::{Export, caveats};
use downhill_run::Run;
use safetensors::{Dtype, SafeTensors};

use super::run;
use crate::support::{changed, exported};

fn text(link: &str, export: Export) -> String {
    String::from_utf8(exported(&run(link), export).unwrap()).unwrap()
}

#[test]
fn the_loss_history_has_a_row_for_each_epoch() {
    // One weight and one example: E = ½ (1 − w)², and each epoch halves 1 − w.
    let link = "#data=own&rows=1:1;1:1&hidden=none&output=linear&bias=none&weights=0&rate=0.5&epoch=2";
    let expected =
        "epoch,updates,passes,training_loss,training_accuracy\n0,0,0,0.5,0\n1,1,2,0.125,0\n2,2,4,0.03125,1\n";
    assert_eq!(text(link, Export::Losses), expected);
}

#[test]
fn the_data_names_each_examples_set() {
    assert_eq!(
        text("#data=xor-table", Export::Data),
        "x1,x2,class,set\n0,0,0,train\n0,1,1,train\n1,0,1,train\n1,1,0,train\n"
    );
    let wave = text("#data=wave&points=40&test=0.5&early=true", Export::Data);
    assert_eq!([",train", ",validation", ",test"].map(|set| wave.matches(set).count()), [15, 5, 20]);
}

#[test]
fn a_tables_data_is_in_its_own_units() {
    let iris = text("#data=iris", Export::Data).to_lowercase();
    assert!(
        iris.lines().any(|line| line.starts_with("5.1,3.5,1.4,0.2,") && line.contains("setosa")),
        "{iris}"
    );
}

#[test]
fn weights_are_named_and_shaped_as_pytorch_has_them() {
    let run = run("#hidden=2&activation=prelu&precision=f64&weights=1,2,3,4,5,6,7,8,9,0.5");
    let file = exported(&run, Export::Weights).unwrap();
    let tensors = SafeTensors::deserialize(&file).unwrap();
    let expected: [(&str, &[usize], &[f64]); 5] = [
        ("hidden1.weight", &[2, 2], &[2.0, 3.0, 5.0, 6.0]),
        ("hidden1.bias", &[2], &[1.0, 4.0]),
        ("hidden1_f.weight", &[1], &[0.5]),
        ("output.weight", &[1, 2], &[8.0, 9.0]),
        ("output.bias", &[1], &[7.0]),
    ];
    assert_eq!(tensors.len(), expected.len());
    for (name, shape, values) in expected {
        let tensor = tensors.tensor(name).unwrap();
        let bytes: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        assert_eq!(
            (tensor.dtype(), tensor.shape(), tensor.data()),
            (Dtype::F64, shape, &bytes[..]),
            "{name}"
        );
    }
}

#[test]
fn a_script_has_only_the_code_that_its_run_needs() {
    let plain = text("#data=xor-table&epoch=3", Export::Script);
    assert!(plain.contains("for epoch in range(3):") && plain.lines().count() < 90, "{plain}");
    for absent in ["def shuffled", "penalty", "zlib", "class Each"] {
        assert!(!plain.contains(absent), "{absent}");
    }
    let changed = text("#changes=rate:0.01@2.5&epoch=3", Export::Script);
    assert!(changed.contains("if (epoch, update) == (2, 5):") && changed.contains("def shuffled"));
}

#[test]
fn what_pytorch_cannot_do_is_said_beforehand_and_in_the_script() {
    let said = |link: &str| caveats(&link::read(link).doc.run, Position::epoch(5));
    for exact in ["#optimizer=adam&l1=0.1", "#learner=perceptron&dropout=0.5", "#changes=dropout:0.5@9"] {
        assert_eq!(said(exact), [""; 0], "{exact}");
    }
    for inexact in ["#learner=bayesian", "#members=2", "#changes=dropout:0.5@2", "#optimizer=lbfgs"] {
        let [caveat] = said(inexact)[..] else { panic!("{inexact}") };
        assert!(text(&format!("{inexact}&epoch=5"), Export::Script).contains(caveat), "{inexact}");
    }
}

#[test]
fn a_users_names_stay_text() {
    let heading = |name: &str, kind, role, levels: &[&str]| Heading {
        name: name.into(),
        kind,
        role,
        missing: 0,
        first: Vec::new(),
        levels: levels.iter().map(|&level| level.into()).collect(),
    };
    let headings = [
        heading("=1+1", Kind::Number, Role::Input, &[]),
        heading("\"\"\" \\ ) \u{2028}odd", Kind::Number, Role::Input, &[]),
        heading("+kind", Kind::Text, Role::Target, &["-no", "@yes"]),
    ];
    let cells = [vec![0.0, 0.3, 7.0, 9.0], vec![4.0, 3.0, 2.0, 1.0], vec![0.0, 1.0, 0.0, 1.0]];
    let table = Table::new("\"\"\"", 4, &headings, cells.into_iter()).unwrap();
    let run = Run::new(&changed(&Document::default().with_table(table), |doc| doc.run.data.test = 0.0).run)
        .unwrap();
    let [data, script] = [Export::Data, Export::Script]
        .map(|export| String::from_utf8(exported(&run, export).unwrap()).unwrap());
    assert!(data.starts_with("'=1+1,") && data.contains(",'+kind,set\n"), "{data}");
    assert!(data.contains("\n0,4,'-no,train\n") && data.contains("\n0.3,3,'@yes,train\n"), "{data}");
    let named: Vec<&str> = script.lines().filter(|line| line.contains("odd")).collect();
    assert!(
        named.iter().any(|line| line.starts_with('#') && line.contains(r#""\"\"\" \\ ) \u{2028}odd""#)),
        "{named:?}"
    );
    assert_eq!(script.matches("\"\"\"").count() % 2, 0);
    assert!(!script.contains('\u{2028}'));
}
