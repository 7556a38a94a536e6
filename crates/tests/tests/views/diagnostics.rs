use downhill_document::link;

use super::{assert_near, show};

/// o₃ = 1 + 2x₁ + 3x₂, o₄ = −1 + 0.5x₁ + 4x₂ and o₅ = 0.5 + 2o₃ − o₄.
const LINEAR: &str =
    "#data=own&rows=1,0:3;0,1:4.5&hidden=2&activation=linear&weights=1,2,3,-1,0.5,4,0.5,2,-1&precision=f64";

#[test]
fn linear_layers_collapse_as_they_do_by_hand() {
    let collapse = show(&format!("{LINEAR}&views=collapse")).views.collapse.unwrap();
    assert_near(&collapse.units[0], &[3.5, 3.5, 2.0], 0.0);
    assert_eq!(collapse.difference, 0.0);
    let term = r"$v_2 = w_{53}w_{32} + w_{54}w_{42}$ $= \pos{\num{2}}·\pos{\num{3}}+\neg{\num{(−1)}}·\pos{\num{4}}=\pos{\num{2}}$";
    let is_term = |line: &String| line.replace(downhill_common::maths::BREAK, "") == term;
    assert!(collapse.lines.iter().any(is_term), "{:?}", collapse.lines);
}

#[test]
fn only_linear_layers_collapse_however_many_there_are() {
    let link = "#data=pinwheel&hidden=5,3,4&precision=f64&epoch=3&views=collapse";
    let collapse = show(&format!("{link}&activation=linear")).views.collapse.unwrap();
    assert!(collapse.difference < 1e-13, "{}", collapse.difference);
    assert_eq!((collapse.matrix.len(), collapse.matrix[1].len()), (4, 4));
    assert_eq!(show(&format!("{link}&activation=linear,tanh,linear")).views.collapse, None);
}

/// The outputs are 7 and 5.5, so o − t is 4 and 1.
const GRADIENT: [f64; 9] = [5.0, 4.0, 1.0, -2.5, -2.0, -0.5, 2.5, 8.0, 0.5];

#[test]
fn both_gradients_are_the_one_worked_by_hand() {
    let check = show(&format!("{LINEAR}&views=gradient-check")).views.gradient_check.unwrap();
    assert_near(&check.backpropagated, &GRADIENT, 1e-12);
    assert_near(&check.measured, &GRADIENT, 1e-9);
}

#[test]
fn finite_differences_err_by_the_square_of_epsilon() {
    // For t = 1 and o = σ(w), E‴ = o(1 − o)(1 − 2o), and the error is ε²E‴/6.
    let link = "#data=own&rows=1:1;-1:0&hidden=none&bias=none&weights=1&precision=f64&views=gradient-check&epsilon=0.02";
    let (check, o) = (show(link).views.gradient_check.unwrap(), 1.0 / (1.0 + (-1.0_f64).exp()));
    let expected = 0.02 * 0.02 * (o * (1.0 - o) * (1.0 - 2.0 * o)).abs() / 6.0;
    let (_, on_curve) = check.curve.pairs().find(|&(epsilon, _)| epsilon == 0.02).unwrap();
    assert_near(&[check.difference(0), on_curve], &[expected; 2], 1e-3 * expected);
}

#[test]
fn epsilon_is_no_part_of_a_run_that_is_only_checked() {
    let run = |text| link::read(text).doc.config();
    assert_eq!(run("#views=gradient-check&epsilon=0.1"), run("#"));
}

#[test]
fn thousands_of_weights_are_all_checked_on_fewer_examples() {
    let check = show("#hidden=48,48&views=gradient-check&precision=f64").views.gradient_check.unwrap();
    assert_eq!(check.indices.len(), 3 * 48 + 49 * 48 + 49);
    assert!(check.sampled.is_some() && check.difference(check.worst()) < 1e-4);
}

#[test]
fn a_layer_s_gradient_size_is_its_root_mean_square() {
    let sizes = &show(&format!("{LINEAR}&views=gradients")).views.gradients.unwrap()[0].value;
    assert_near(sizes, &[(52.5_f64 / 6.0).sqrt(), (70.5_f64 / 3.0).sqrt()], 1e-12);
}

#[test]
fn the_histogram_counts_weights_and_not_biases() {
    let link = "#data=xor&hidden=2&weights=0,0.005,-4,0,0.02,4,0,-0.009,2&views=weights";
    let picture = show(link).views.weights.unwrap();
    let own = &picture.runs[0].value;
    assert_eq!((picture.reach, own.total, own.about_zero), (4.0, 6, 2));
    assert_eq!([0, 20, 30, 40].map(|bin| own.counts[bin]), [1.0, 3.0, 1.0, 1.0]);
}

#[test]
fn two_threshold_units_put_xor_where_a_line_divides_it() {
    let link = "#data=xor-table&hidden=2&activation=step&weights=-0.5,1,1,-1.5,1,1,-0.5,1,-1&views=remap";
    let remap = show(link).views.remap.unwrap();
    assert_near(&remap.points.train, &[0., 0., 0., 1., 0., 1., 1., 0., 1., 1., 1., 0.], 0.0);
    assert_eq!(remap.divides[0].weights, [-0.5, 1.0, -1.0]);
    assert_eq!(remap.names, ["$o_{3}$", "$o_{4}$"]);
    // tanh is ½ at ½ ln 3.
    let squashed = show(&format!("{link}&output=tanh")).views.remap.unwrap();
    assert_near(&squashed.divides[0].weights, &[-0.5 - 3_f64.ln() / 2.0, 1.0, -1.0], 1e-12);
}

#[test]
fn a_wide_layer_is_seen_along_its_principal_components_or_two_units() {
    // The layer is (0.6x₁, x₂, 0.8x₁), and x₁ has 80% of the variance.
    let link = "#data=own&rows=2,0:5;-2,0:6;0,1:7;0,-1:8&hidden=3&activation=linear&bias=none&weights=0.6,0,0,1,0.8,0,1,1,1&views=remap";
    let places = |link: &str| {
        let remap = show(link).views.remap.unwrap();
        assert!(remap.divides.is_empty());
        (
            remap.points.train.chunks(3).flat_map(|at| [at[0].abs(), at[1].abs()]).collect::<Vec<_>>(),
            remap.names,
        )
    };
    let (components, names) = places(link);
    assert_near(&components, &[2., 0., 2., 0., 0., 1., 0., 1.], 1e-6);
    assert_eq!(names[0], "component 1: 80% of the variance");
    assert_near(&places(&format!("{link}&pair=3,1")).0, &[1.6, 1.2, 1.6, 1.2, 0., 0., 0., 0.], 1e-6);
}
