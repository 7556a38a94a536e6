//! The figures from the slides, and what the main plot says of a point, against closed forms.

use std::assert_matches;

use downhill_document::{Document, SURFACES, Setting};
use downhill_run::Run;
use downhill_views::prediction::Prediction;
use downhill_views::{Panel, Snapshot};
use downhill_worker::Session;

use crate::stepping::show;
use crate::support::{assert_close, doc, run};

fn snapshot(link: &str) -> Snapshot {
    let doc = doc(link);
    show(&mut Session::default(), &doc, doc.place())
}

const BOWL: &str = "#data=surface&weights=3,-2&precision=f64&rate=0.1";

#[test]
fn optimizers_descend_a_typed_surface() {
    // Each step of descent multiplies both weights by 1 − 2η.
    let descent = run(&format!("{BOWL}&epoch=5"));
    assert_close(&descent.weights(), &[3.0 * 0.8_f64.powi(5), -2.0 * 0.8_f64.powi(5)], 1e-12);
    assert_close(&[descent.loss()], &[13.0 * 0.8_f64.powi(10)], 1e-12);
    // v = 6, w = 2.4; v = 0.9·6 + 4.8, w = 1.38.
    assert_close(&run(&format!("{BOWL}&optimizer=momentum&epoch=2")).weights()[..1], &[1.38], 1e-12);
    // Adam's first step is the rate, whatever the gradient.
    assert_close(&run(&format!("{BOWL}&optimizer=adam&epoch=1")).weights(), &[2.9, -1.9], 1e-7);
    assert_close(&run(&format!("{BOWL}&learner=finite-differences&epoch=1")).weights(), &[2.4, -1.6], 1e-9);
    let rosenbrock = "#data=surface&surface=(1-w1)^2%2B100(w2-w1^2)^2&weights=-1.2,1&precision=f64&optimizer=lbfgs&epoch=80";
    assert_close(&run(rosenbrock).weights(), &[1.0, 1.0], 1e-4);
}

#[test]
fn a_saddle_falls_without_limit_and_says_so() {
    let saddle = run("#data=surface&surface=w1^2-w2^2&weights=1,0.1&epoch=500");
    assert!(saddle.ending().unwrap().to_string().contains("falls without limit"));
    let terrain = snapshot("#data=surface&surface=w1^2-w2^2&views=contours").views.surface.unwrap().terrain;
    assert_close(&[terrain.error_at((1.0, 2.0))], &[-3.0], 0.01);
    assert_eq!(terrain.names, ["$w_{1}$", "$w_{2}$"]);
}

#[test]
fn choosing_a_surface_brings_its_views_and_leaving_it_takes_them_away() {
    let (surface, notices) = Document::default().edited(Setting::Data, "surface", false).unwrap();
    assert_eq!(
        (surface.shown_panels(), notices),
        (vec![Panel::Surface, Panel::Contours, Panel::Loss], vec![])
    );
    for (_, formula) in SURFACES {
        assert!(Run::new(&surface.edited(Setting::Surface, formula, false).unwrap().0.run).is_ok());
    }
    assert_eq!(surface.edited(Setting::Data, "spiral", false).unwrap().0, Document::default());
    let undefined = Run::new(&doc("#data=surface&surface=log(w1)").run);
    assert!(undefined.err().unwrap().to_string().contains("has no value at w₁ = −4.75"));
}

/// AND from zero weights with η = 1, worked by hand for a unit that fires at net ≥ 0.
#[test]
fn a_perceptron_can_fire_at_zero() {
    let link = "#data=and-table&learner=perceptron&init=zero&rate=1&shuffle=false";
    assert_eq!(run(&format!("{link}&fires=true&update=1")).weights(), [-1.0, 0.0, 0.0]);
    assert_eq!(run(&format!("{link}&fires=true&epoch=1")).weights(), [0.0, 1.0, 1.0]);
    assert_eq!(run(&format!("{link}&epoch=1")).weights(), [1.0, 1.0, 1.0]);
}

#[test]
fn a_kernel_shows_the_sum_at_its_position() {
    let link = "#data=own&rows=1,2,4,8:1&hidden=none&filters=1&window=2&pool=all&activation=relu&weights=0.5,3,-1,0,1";
    let kernel = snapshot(&format!("{link}&views=kernel&position=3")).views.kernel.unwrap();
    let text: String =
        kernel.working.chars().filter(|c| c.is_ascii_digit() || "+·=.−".contains(*c)).collect();
    assert_eq!((kernel.corner, &text[..]), ((2, 0), "=0.5+3·4+−1·8=4.5=04.5=4.5"));
}

const UNIT: &str = "#data=blobs&hidden=none&weights=1,2,-0.5&precision=f64";

fn sigmoid(net: f64) -> f64 {
    1.0 / (1.0 + (-net).exp())
}

#[test]
fn a_single_unit_gives_its_boundary_and_a_point_its_output() {
    let result = snapshot(UNIT).views.result.unwrap();
    let Prediction::Map(map) = &result else { panic!() };
    let line = map.line.as_ref().unwrap();
    assert_eq!(line.equation, r"\num{1.00} + \num{2.00}\,x_1 − \num{0.50}\,x_2 = 0");
    assert_close(&[1.0 + 2.0 * line.foot.0 - 0.5 * line.foot.1], &[0.0], 1e-12);
    let reading = result.reading_near((-0.52, 3.31)).unwrap();
    assert_close(&[reading.at.0, reading.at.1, reading.output], &[-0.55, 3.35, sigmoid(-1.775)], 1e-9);
    assert_eq!(result.describe(&reading), ["(−0.55, 3.35)", "0.14"]);
    assert_eq!(result.case_at(reading.at), Some(vec![-0.55, 3.35]));
}

#[test]
fn a_chosen_point_goes_through_every_unit() {
    let xor = "#data=xor-table&hidden=2&activation=relu&output=linear&weights=0,1,1,-1,1,1,0,1,-2";
    let views = snapshot(&format!("{xor}&case=1,0.5")).views;
    let values = views
        .network
        .unwrap()
        .columns
        .into_iter()
        .flat_map(|column| column.units)
        .map(|unit| unit.value.unwrap());
    assert_eq!(values.collect::<Vec<_>>(), [1.0, 0.5, 1.5, 0.5, 0.5]);
    assert_eq!(views.result.unwrap().case().map(|case| (case.at, case.output)), Some(((1.0, 0.5), 0.5)));
}

#[test]
fn hard_decisions_have_two_colours_and_test_points_can_be_hidden() {
    let Some(Prediction::Map(map)) = snapshot(&format!("{UNIT}&hard=true&heldout=false")).views.result else {
        panic!()
    };
    let is_right = |(&shade, &output): (&i8, &f64)| shade == if output > 0.5 { 127 } else { -127 };
    assert!(map.field.shades().iter().zip(map.outputs.iter()).all(is_right));
    assert_eq!((map.points.train.len(), map.points.held_out.len()), (3 * 280, 0));
}

#[test]
fn one_input_with_three_classes_is_a_map() {
    let result = snapshot("#data=own&rows=1:1;2:1;3:2;4:2;5:3;6:3&task=classes").views.result;
    assert_matches!(result, Some(Prediction::Map(map)) if map.points.classes == 3);
}
