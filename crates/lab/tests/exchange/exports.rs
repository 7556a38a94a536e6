//! What the files hold. That scripts reach the same losses is checked by `tests/reference/scripts.mjs`.

use downhill_core::Position;
use downhill_lab::export::{self, Export, caveats};
use downhill_lab::link;
use safetensors::{Dtype, SafeTensors};

use crate::run;

fn text(link: &str, export: Export) -> String {
    String::from_utf8(export::write(&run(link), export).unwrap()).unwrap()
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
fn weights_are_named_and_shaped_as_pytorch_has_them() {
    let run = run("#hidden=2&activation=prelu&precision=f64&weights=1,2,3,4,5,6,7,8,9,0.5");
    let file = export::write(&run, Export::Weights).unwrap();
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
    let said = |link: &str| caveats(&link::read(link).settings, Position::epoch(5));
    for exact in ["#optimizer=adam&l1=0.1", "#learner=perceptron&dropout=0.5", "#changes=dropout:0.5@9"] {
        assert_eq!(said(exact), [""; 0], "{exact}");
    }
    for inexact in ["#learner=bayesian", "#members=2", "#changes=dropout:0.5@2", "#optimizer=lbfgs"] {
        let [caveat] = said(inexact)[..] else { panic!("{inexact}") };
        assert!(text(&format!("{inexact}&epoch=5"), Export::Script).contains(caveat), "{inexact}");
    }
}
