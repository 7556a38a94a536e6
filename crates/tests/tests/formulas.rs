//! Typed formulas, against closed forms.

use downhill_core::{Activation, Position};
use downhill_document::{Document, link};
use downhill_run::Run;
use downhill_views::curves::Study;

use crate::support::{data_of, doc};

#[test]
fn a_bad_formula_names_its_cause_and_changes_nothing() {
    for (formula, cause) in [("sin(x", "“)” is missing"), ("x1 * x2", "only one input")] {
        let mut doc = Document::default();
        let message = doc.set("formula", formula).unwrap_err();
        assert!(message.contains(cause), "{message}");
        assert_eq!(doc, Document::default());
    }
    let refusal = Run::new(&doc("activation=custom&formula=log(x)").run).err().unwrap().to_string();
    assert!(refusal.contains("no value or derivative at x = −0.05"), "{refusal}");
}

#[test]
fn a_typed_tanh_trains_like_the_built_in_one_and_survives_its_link() {
    let typed = doc("precision=f64&activation=custom&formula=(e^x - e^-x)/(e^x + e^-x)");
    assert_eq!(link::read(&link::write(&typed.tidied()).unwrap()).doc, typed);
    let [typed, built_in] = [typed, doc("precision=f64")].map(|doc| {
        let mut run = Run::new(&doc.run).unwrap();
        run.go_to(Position::epoch(5)).unwrap();
        run.weights()
    });
    assert!(typed.iter().zip(built_in).all(|(a, b)| (a - b).abs() < 1e-10));
}

#[test]
fn a_target_formula_is_sampled_where_it_has_a_value() {
    let data = |link| data_of(&doc(link));
    let product = data("data=formula&function=x1*x2&noise=0&points=40&test=0.25").unwrap();
    assert_eq!((product.train.len(), product.test.len()), (30, 10));
    assert!(
        (0..30).all(|row| product.train.target(row)[0] == product.train.input(row).iter().product::<f64>())
    );
    let root = data("data=formula&function=sqrt(x)&span=9").unwrap().train;
    assert!(root.input_width == 1 && root.inputs.iter().all(|x| (0.0..=9.0).contains(x)));
    assert!(data("data=formula&function=sqrt(-1-x^2)").unwrap_err().contains("no finite value"));
}

#[test]
fn the_study_reads_each_curve_at_the_probe() {
    let mut doc = doc("page=activations&study=elu:0.5&versus=relu,custom&formula=x^3&probe=-1");
    let study = Study::of(&doc.study, &doc.view.options.curves, Some(&doc.run.formula));
    assert_eq!(
        study.comparison.summary(),
        "At x = −1. ELU (0.5): value −0.316, derivative 0.184. ReLU: value 0.000, derivative 0.000. \
         Your own: value −1.000, derivative 3.000."
    );
    assert_eq!(study.gallery.len(), Activation::ALL.len());
    doc.study.toggle_pin(Activation::Elu(1.0));
    assert_eq!(doc.text("versus"), "custom,elu:0.5");
}
