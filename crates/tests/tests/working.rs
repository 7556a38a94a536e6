//! Printed working adds up by hand: it is read back as text, and calculated again.

use downhill_common::Choice;
use downhill_document::Document;
use downhill_formula::Formula;
use downhill_views::steps::StepData;
use downhill_worker::Session;

use crate::stepping::{picture, show, stepped};
use crate::support::random;

/// Without markup, and as a formula is typed.
fn as_typed(text: &str) -> String {
    let marks = [r"\num", r"\pos", r"\neg", r"\accent", r"\boxed", r"\dim", r"\,", "\u{200b}", "\\"];
    let text = marks.iter().fold(text.to_owned(), |text, mark| text.replace(mark, ""));
    text.replace("^{", "^(")
        .replace("^({", "^((")
        .replace("e^((", "exp(")
        .replace("}})", "})")
        .replace(['{'], "(")
        .replace('}', ")")
}

fn value(text: &str) -> Option<f64> {
    let is_numeric = !["x", "w", "y", "t", "δ", "E"].iter().any(|symbol| {
        text.replace("max", "").replace("exp", "").replace("tanh", "").replace("step", "").contains(symbol)
    });
    Some(Formula::default_target().with_text(text).ok().filter(|_| is_numeric)?.at([0.0; 2]))
}

/// Half a unit in the last printed place, if the text is one number.
fn half_unit(text: &str) -> Option<f64> {
    let digits = text.trim_matches(['(', ')', ' ']).replace('−', "-");
    digits.parse::<f64>().ok()?;
    let (mantissa, exponent) = digits.split_once('e').unwrap_or((&digits, "0"));
    let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i32);
    Some(0.5 * 10_f64.powi(exponent.parse::<i32>().unwrap() - decimals))
}

#[derive(Default)]
struct Tally {
    exact: usize,
    approximate: usize,
}

impl Tally {
    fn check(&mut self, line: &str, place: &str) {
        self.approximate += line.matches('≈').count();
        for formula in line.split('$').skip(1).step_by(2) {
            let sides: Vec<String> = formula.split(['=', '←']).map(as_typed).collect();
            for [left, right] in sides.array_windows() {
                if let (Some(left), Some(right), Some(half)) = (value(left), value(right), half_unit(right)) {
                    assert!((left - right).abs() < half, "{place}: {formula} gives {left}");
                    self.exact += 1;
                }
            }
        }
    }

    fn check_all(&mut self, data: &StepData, place: &str) {
        let lines = data.listing.iter().filter_map(|line| line.numbers.as_ref());
        data.working
            .iter()
            .flatten()
            .map(|row| &row.right)
            .chain(lines)
            .for_each(|line| self.check(line, place));
    }
}

fn random_run(seed: u32) -> String {
    let random = &mut random(seed);
    let mut pick = |options: &[&'static str]| options[random.below(options.len())];
    let run = pick(&[
        "data=line&points=5&test=0&learner=delta-rule",
        "data=blobs&points=6&test=0&learner=perceptron",
        "data=blobs&points=6&test=0&hidden=none",
        "data=blobs&points=6&test=0&hidden=none&loss=squared",
        "data=xor-table&hidden=2&activation=sigmoid&loss=squared",
        "data=xor-table&hidden=3,2&activation=tanh&dropout=0.3",
        "data=pinwheel&points=6&test=0&hidden=8&activation=relu",
        "data=pinwheel&points=6&test=0&hidden=2&loss=squared",
        "data=wave&points=5&test=0&hidden=4&optimizer=adam&l2=0.01",
        "data=own&rows=2,5,3:850;1,0.5,7:1234.5&learner=delta-rule&standardise=true",
        "data=xor-table&hidden=2&learner=finite-differences",
        "data=xor-table&hidden=2&learner=perturbation",
    ]);
    let choices = [
        pick(&["f32", "f64"]),
        pick(&["1", "3", "all"]),
        pick(&["0.3", "0.05", "0.0123"]),
        pick(&["mean", "sum"]),
    ];
    format!(
        "{run}&seed={seed}&precision={}&batch={}&rate={}&reduce={}",
        choices[0], choices[1], choices[2], choices[3]
    )
}

#[test]
fn printed_operands_give_the_printed_result() {
    let mut tally = Tally::default();
    for seed in 0..120 {
        let (run, random) = (random_run(seed), &mut random(1000 + seed));
        let mut doc: Document = stepped(&run);
        doc.run.epochs = 40;
        let (timeline, mut session) = (doc.timeline(), Session::default());
        let first = random.below(timeline.last_stop() as usize - 12) as u64;
        for stop in first..first + 12 {
            (doc.view.selected.unit, doc.view.selected.input) =
                (random.below(9) as u32, random.below(3) as u32);
            let data = show(&mut session, &doc, timeline.place_of(stop)).views.steps.unwrap();
            tally.check_all(&data, &format!("{run} at stop {stop}"));
        }
    }
    assert!(
        tally.exact > 2000 && 100 * tally.approximate < tally.exact,
        "{} and {}",
        tally.exact,
        tally.approximate
    );
}

#[test]
fn a_batch_shows_its_running_total() {
    // With w = 0, the gains for w₁ are η t x: 0.1, 0.6 and 1.5.
    let run = "data=own&rows=1:1;2:3;3:5&learner=delta-rule&batch=all&weights=0,0&rate=0.1&shuffle=false";
    let at = |place: &str| crate::stepping::working(&picture(&format!("{run}&{place}")));
    assert!(at("example=2&line=6").contains("=0.1+0.1·3·2=0.7"), "{}", at("example=2&line=6"));
    assert!(
        at("example=3&line=7").contains("=0.7+0.1·5·3=2.2 w1←0+2.2/3=0.733"),
        "{}",
        at("example=3&line=7")
    );
}

/// The numbers in each of a formula's matrices, row by row.
fn matrices(formula: &str) -> Vec<Vec<Vec<f64>>> {
    let matrix = |text: &str| {
        let mut depth = 1;
        let end = text.find(|c: char| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        });
        text[..end.unwrap()]
            .split(';')
            .map(|row| row.split('&').map(|cell| value(&as_typed(cell)).unwrap()).collect())
            .collect()
    };
    formula.split(r"\matrix{").skip(1).map(matrix).collect()
}

/// Mazur's numbers, with his δ's sign changed.
#[test]
fn the_matrix_form_has_the_published_numbers() {
    let at = |line: u32| {
        let data = picture(&format!(
            "{}&notation={}&line={line}&unit=5",
            crate::stepping::MAZUR,
            downhill_common::Notation::Matrix.name()
        ));
        data.working.iter().map(|group| matrices(&group[1].right)).collect::<Vec<_>>()
    };
    let forward = at(3);
    assert_eq!(
        forward[0][..3],
        [vec![vec![0.15, 0.2], vec![0.25, 0.3]], vec![vec![0.05], vec![0.1]], vec![vec![0.35], vec![0.35]]]
    );
    assert_eq!(forward[1][3], [[1.11], [1.22]]);
    assert_eq!(at(4)[0][2], [[-0.138], [0.0381]]);
    let [slopes, transposed, deltas, hidden] = &at(5)[0][..] else { panic!() };
    assert_eq!(
        (transposed, hidden),
        (&vec![vec![0.4, 0.5], vec![0.45, 0.55]], &vec![vec![-0.00877], vec![-0.00995]])
    );
    for row in 0..2 {
        let by_hand =
            slopes[row][0] * (transposed[row][0] * deltas[0][0] + transposed[row][1] * deltas[1][0]);
        assert!((by_hand - hidden[row][0]).abs() < 0.5e-5);
    }
}
