//! Typed formulas, against closed forms.

use std::f64::consts::{E, PI};

use downhill_formula::{FUNCTIONS, Formula, MOST_CHARACTERS, MOST_NESTING};

fn activation(text: &str) -> Formula {
    Formula::default_activation().with_text(text).unwrap()
}

fn target(text: &str) -> Formula {
    Formula::default_target().with_text(text).unwrap()
}

fn at(text: &str, x: f64) -> (f64, f64) {
    activation(text).value_and_slope(x)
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
        ("1/2x", 1.0, 0.5),
        ("(x)3 + |x|2", 10.0, 5.0),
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
fn a_bad_formula_names_its_cause() {
    let stray_comma = "a comma only parts the two arguments of min or max; decimals take a point";
    for (text, cause) in [
        ("", "the formula is empty"),
        ("y = --", "the formula is empty"),
        ("sin(x", "a closing “)” is missing"),
        ("(|x", "a closing “|” is missing"),
        ("x)", "a “)” has nothing to close"),
        ("(|x)|", "a “)” has nothing to close"),
        ("x +", "the formula stops where a number or x should follow"),
        ("x * / 2", "a number or x is missing before “/”"),
        ("sinc(x)", "“sinc” is not a known name"),
        ("x3", "“x3” is not a known name"),
        ("sin x", "sin needs brackets straight after it"),
        ("expx", "exp needs brackets straight after it"),
        ("max(x)", "max takes two arguments, as in max(0, x)"),
        ("max(x, 1, 2)", stray_comma),
        ("0,5x", stray_comma),
        ("x 3", "an operator such as * or ^ is missing before 3"),
        ("1.2.3", "“1.2.3” is not a finite number"),
        ("1e999", "“1e999” is not a finite number"),
        ("x > 0", "“>” has no meaning in a formula"),
        ("x) > 0", "a “)” has nothing to close"),
        ("x1 * x2", "an activation has only one input, x"),
        (&"x".repeat(MOST_CHARACTERS + 1), "the limit is 200 characters"),
        (&"(".repeat(MOST_NESTING + 1), "the limit is 16 brackets inside one another"),
    ] {
        assert_eq!(Formula::default_activation().with_text(text), Err(cause.into()), "{text}");
    }
}

#[test]
fn formulas_at_the_limits_are_accepted() {
    assert_eq!(at(&"x".repeat(MOST_CHARACTERS), 1.0), (1.0, 200.0));
    assert_eq!(at(&format!("1{}", "²".repeat(MOST_CHARACTERS - 1)), 0.0).0, 1.0);
    assert_eq!(at(&format!("{}x{}", "(".repeat(MOST_NESTING), ")".repeat(MOST_NESTING)), 3.0), (3.0, 1.0));
}

#[test]
fn whatever_is_accepted_can_be_evaluated_and_written() {
    let pieces = ["x", "2", "e", "-", "+", "*", "/", "^", "(", ")", "|", "max(", ",", " ", ".", "sin(", "é"];
    // Every text of four pieces, and so with spaces every shorter one.
    let texts = (0..pieces.len().pow(4)).map(|index| {
        (0..4).map(|place| pieces[index / pieces.len().pow(place) % pieces.len()]).collect::<String>()
    });
    let accepted: Vec<_> =
        texts.filter_map(|text| Formula::default_activation().with_text(&text).ok()).collect();
    assert!(accepted.len() > 1000);
    for formula in accepted {
        let (value, (with_slope, _)) = (formula.at([0.5, 0.0]), formula.value_and_slope(0.5));
        assert!(value == with_slope || (value.is_nan() && with_slope.is_nan()), "{}", formula.text());
        assert!(!formula.tex().is_empty() && !formula.python().is_empty());
    }
}

#[test]
fn a_target_may_use_two_inputs() {
    assert_eq!([target("x").inputs(), target("x1").inputs(), target("sin(y)").inputs()], [1, 1, 2]);
    assert_eq!(target("x₁ - 2x_2").at([7.0, 3.0]), 1.0);
    assert_eq!(target("z = xy").at([7.0, 3.0]), 21.0);
}

#[test]
fn formulas_are_equal_when_their_text_and_allowed_inputs_are() {
    fn is_shareable(_: impl Send + Sync) {}
    is_shareable(Formula::default_target());
    assert_eq!(activation("  x + sin(x)^2 "), Formula::default_activation());
    assert_eq!(Formula::default_target().text(), "sin(3x)");
    assert_ne!(activation("sin(3x)"), Formula::default_target());
    assert_ne!(activation("2x"), activation("2*x"));
}

#[test]
fn a_curve_has_a_value_and_a_slope_for_each_x() {
    assert_eq!(activation("x^3").curve(&[-1.0, 2.0]), (vec![-1.0, 8.0], vec![3.0, 12.0]));
}

#[test]
fn the_undefined_x_nearest_zero_is_found() {
    assert_eq!(activation("log(x)").undefined_at(), Some(-0.05));
    assert!((activation("sqrt(4 - x)").undefined_at().unwrap() - 4.05).abs() < 1e-12);
    assert_eq!(activation("sin(x)/x").undefined_at(), None);
}

#[test]
fn tex_shows_how_the_text_was_read() {
    for (text, tex) in [
        ("1/2x", r"\frac{\num{1}}{\num{2}}\,x"),
        ("-e^(-x^2)", r"-e^{-x^{\num{2}}}"),
        ("ln((x + 1)/pi)", r"\ln\left(\frac{x + \num{1}}{π}\right)"),
        ("x*1e-7*-|x|", r"x · \num{1e−7} · -|x|"),
        ("max(x, √(y))", r"\max(x_1, \sqrt{x_2})"),
    ] {
        assert_eq!(target(text).tex(), tex);
    }
}

#[test]
fn python_guards_steep_slopes_and_gives_functions_tensors() {
    for (text, python) in [
        ("-x^2 + (x - 1)/2", "-x ** 2 + (x - 1) / 2"),
        ("ln(x) + x^0.5", "torch.log(guarded(x)) + guarded(x) ** 0.5"),
        ("step(x)sin(pi/2)", "torch.sign(x).relu() * torch.sin(x.new_tensor(torch.pi / 2))"),
        ("min(0, x)", "extreme(torch.lt, x.new_tensor(0), x, x)"),
        ("x1 x2", "x * x2"),
    ] {
        assert_eq!(target(text).python(), python);
    }
}

#[test]
fn python_uses_tensors_where_plain_numbers_would_fail() {
    for (text, python) in [
        ("atan(1/0)", "torch.atan(x.new_tensor(1) / 0)"),
        ("(-8)^0.5", "x.new_tensor((-8)) ** 0.5"),
        ("0^-1", "x.new_tensor(0) ** -1"),
        ("9^9^9", "x.new_tensor(9) ** 9 ** 9"),
        ("10^30 x", "x.new_tensor(10) ** 30 * x"),
        ("10^18 x + 2.5^70", "10 ** 18 * x + 2.5 ** 70"),
    ] {
        assert_eq!(activation(text).python(), python);
    }
}
