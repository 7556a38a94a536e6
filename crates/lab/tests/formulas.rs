//! Typed formulas, against closed forms.

mod support;

use std::f64::consts::{E, PI};

use downhill_core::{Activation, Position};
use downhill_lab::data::Data;
use downhill_lab::formula::FUNCTIONS;
use downhill_lab::pictures::Study;
use downhill_lab::run::Run;
use downhill_lab::settings::Settings;
use downhill_lab::{Extras, link};
use support::settings;

fn at(formula: &str, x: f64) -> (f64, f64) {
    let mut settings = Settings::default();
    settings.set("formula", formula).unwrap();
    settings.formula.expression(Extras::ALL).unwrap().value_and_slope(x)
}

#[test]
fn formulas_are_read_as_people_mean_them() {
    let gauss = (-4.0_f64).exp();
    for (formula, value, slope) in [
        ("sin(3x)", 6_f64.sin(), 3.0 * 6_f64.cos()),
        ("f(x) = 2X² − x", 6.0, 7.0),
        ("-x^2", -4.0, -4.0),
        ("(-x)**2", 4.0, 4.0),
        ("e^-x^2", gauss, -4.0 * gauss),
        ("2^x^2", 16.0, 64.0 * 2_f64.ln()),
        ("1 - -x - 3", 0.0, 1.0),
        ("--x", 2.0, 1.0),
        ("8/x/2", 2.0, -1.0),
        ("pix₁ + e", 2.0 * PI + E, PI),
        ("1e-1x + .5", 0.7, 0.1),
        ("2e-x", 2.0 * E - 2.0, -1.0),
        ("2exp(x - 2)", 2.0, 2.0),
        ("xsin(πx)", 0.0, 2.0 * PI),
        ("(x + 1)(x - 1)", 3.0, 4.0),
        ("max(0, min(3, x)) + max(x^2, 1)", 6.0, 5.0),
        ("x/(1 + |1 - |x||)", 1.0, 0.0),
        ("sqrt(relu(-x))", 0.0, 0.0),
    ] {
        let found = at(formula, 2.0);
        assert!((found.0 - value).abs() + (found.1 - slope).abs() < 1e-12, "{formula}: {found:?}");
    }
    assert_eq!([at("max(0,x)", 0.0), at("max(x,0)", 0.0), at("x^2", 0.0)], [(0.0, 0.0); 3]);
}

#[test]
fn every_slope_matches_a_central_difference() {
    for (name, arguments) in FUNCTIONS {
        let formula = format!("{name}(x^2{})", ", 0.3".repeat(arguments - 1));
        for x in [-1.1, 0.4] {
            let difference = (at(&formula, x + 1e-6).0 - at(&formula, x - 1e-6).0) / 2e-6;
            assert!((at(&formula, x).1 - difference).abs() < 1e-6, "{formula} at {x}");
        }
    }
}

#[test]
fn a_bad_formula_names_its_cause_and_changes_nothing() {
    for (formula, cause) in [
        ("", "empty"),
        ("sin(x", "“)” is missing"),
        ("x)", "nothing to close"),
        ("x +", "stops where"),
        ("x * / 2", "missing before “/”"),
        ("sinc(x)", "“sinc” is not a known name"),
        ("sin x", "sin needs brackets"),
        ("max(x)", "two arguments"),
        ("0,5x", "decimals take a point"),
        ("x 3", "missing before 3"),
        ("1.2.3", "not a finite number"),
        ("x > 0", "“>” has no meaning"),
        ("x1 * x2", "only one input"),
        (&"x+".repeat(101), "200 characters"),
        (&"(".repeat(17), "16 brackets"),
    ] {
        let mut settings = Settings::default();
        let message = settings.set("formula", formula).unwrap_err();
        assert!(message.contains(cause), "{message}");
        assert_eq!(settings, Settings::default());
    }
    let refusal = Run::new(&settings("activation=custom&formula=log(x)"), Extras::ALL).err().unwrap();
    assert!(refusal.contains("no value or slope at x = −0.05"), "{refusal}");
}

#[test]
fn whatever_the_page_accepts_the_parser_reads() {
    let pieces = ["x", "2", "e", "-", "+", "*", "/", "^", "(", ")", "|", "max(", ",", " ", ".", "sin(", "é"];
    let (random, mut accepted) = (&mut downhill_core::stream(1, downhill_core::Purpose::Data, 0), 0);
    for _ in 0..40_000 {
        let formula: String = (0..=random.below(8)).map(|_| pieces[random.below(pieces.len())]).collect();
        let mut settings = Settings::default();
        if settings.set("formula", &formula).is_ok() {
            assert!(settings.formula.expression(Extras::ALL).is_ok(), "{formula}");
            accepted += 1;
        }
    }
    assert!(accepted > 1000);
}

#[test]
fn a_typed_tanh_trains_like_the_built_in_one_and_survives_its_link() {
    let typed = settings("precision=f64&activation=custom&formula=(e^x - e^-x)/(e^x + e^-x)");
    assert_eq!(link::read(&link::write(&typed.effective()).unwrap()).settings, typed);
    assert!(Extras::are_needed_by(&typed));
    let [typed, built_in] = [typed, settings("precision=f64")].map(|settings| {
        let mut run = Run::new(&settings, Extras::ALL).unwrap();
        run.go_to(Position::epoch(5)).unwrap();
        run.weights()
    });
    assert!(typed.iter().zip(built_in).all(|(a, b)| (a - b).abs() < 1e-10));
}

#[test]
fn a_target_formula_is_sampled_where_it_has_a_value() {
    let data = |link| Data::new(&settings(link), Extras::ALL);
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
    let mut settings = settings("page=activations&study=elu:0.5&versus=relu,custom&formula=x^3&probe=-1");
    let study = Study::of(&settings, Extras::ALL).unwrap();
    assert_eq!(
        study.comparison.summary(),
        "At x = −1. ELU (0.5): value −0.316, slope 0.184. ReLU: value 0.000, slope 0.000. \
         Your own: value −1.000, slope 3.000."
    );
    assert_eq!(study.gallery.len(), Activation::ALL.len() - 1);
    settings.toggle_pin(Activation::Elu(1.0));
    assert_eq!(settings.text("versus"), "custom,elu:0.5");
}
