use std::collections::HashSet;

use downhill_common::{Choice, Notation};
use downhill_coursework::practice::{Problem, Slip, Verdict};
use downhill_document::{Exercise, link};

/// A student with a calculator, who goes on from each number as they wrote it. `slip` may replace a line's value.
pub fn by_hand(problem: &Problem, decimals: usize, slip: impl Fn(usize, f64) -> f64) -> Vec<String> {
    let (run, mut lines) = (&problem.doc.run, Vec::new());
    let (w, rate, example) = (&run.weights, run.rate, problem.doc.text("rows"));
    let [x1, x2, t] =
        example.split([',', ':']).map(|number| number.parse::<f64>().unwrap()).collect::<Vec<_>>()[..]
    else {
        panic!()
    };
    let mut write = |value: f64| {
        lines.push(format!("{:.decimals$}", slip(lines.len(), value)));
        lines.last().unwrap().parse::<f64>().unwrap()
    };
    let (net, sigmoid) =
        (|w: &[f64], a: f64, b: f64| w[0] + w[1] * a + w[2] * b, |net: f64| 1.0 / (1.0 + (-net).exp()));
    let first = write(net(w, x1, x2));
    let updates = match problem.exercise {
        Exercise::Perceptron => {
            let o = write(f64::from(first > 0.0));
            vec![(0, write(t - o), [x1, x2])]
        }
        Exercise::DeltaRule => {
            let error = write(t - first);
            write(error * error / 2.0);
            vec![(0, error, [x1, x2])]
        }
        Exercise::Logistic => {
            let o = write(sigmoid(first));
            vec![(0, write(o * (1.0 - o) * (t - o)), [x1, x2])]
        }
        Exercise::Forward | Exercise::Backpropagation => {
            let o3 = write(sigmoid(first));
            let second = write(net(&w[3..], x1, x2));
            let o4 = write(sigmoid(second));
            let third = write(net(&w[6..], o3, o4));
            let o5 = write(sigmoid(third));
            if problem.exercise == Exercise::Forward {
                write((t - o5) * (t - o5) / 2.0);
                return lines;
            }
            let d5 = write(o5 * (1.0 - o5) * (t - o5));
            let [d3, d4] = [(o3, w[7]), (o4, w[8])].map(|(o, w)| write(o * (1.0 - o) * w * d5));
            vec![(6, d5, [o3, o4]), (0, d3, [x1, x2]), (3, d4, [x1, x2])]
        }
    };
    for (start, delta, [a, b]) in updates {
        for (at, input) in [1.0, a, b].into_iter().enumerate() {
            write(w[start + at] + rate * delta * input);
        }
    }
    lines
}

fn problems(count: u32) -> impl Iterator<Item = Problem> {
    Exercise::all().flat_map(move |exercise| (1..=count).map(move |number| Problem::new(exercise, number)))
}

#[test]
fn working_to_three_decimals_or_more_is_right_on_every_line() {
    let mut seen = HashSet::new();
    for problem in problems(60) {
        let address = link::write(&problem.doc).unwrap();
        assert_eq!(link::read(&address).notices, [""; 0], "{address}");
        for decimals in [3, 4, 8] {
            let answers = by_hand(&problem, decimals, |_, value| value);
            assert_eq!(
                problem.check(&answers),
                vec![Verdict::Right; problem.lines.len()],
                "{address} {answers:?}"
            );
        }
        assert!(problem.lines.iter().all(|&line| !problem.solution(line).contains('≈')), "{address}");
        seen.insert((problem.title(), address));
    }
    assert!(seen.len() > 295);
}

#[test]
fn an_early_slip_costs_one_line() {
    for problem in problems(30).filter(|problem| problem.exercise != Exercise::Perceptron) {
        let bias = problem.doc.run.weights[0];
        let verdicts =
            problem.check(&by_hand(&problem, 4, |line, value| if line == 0 { value - bias } else { value }));
        assert_eq!(verdicts[0], Verdict::Wrong(Some(Slip::Bias)));
        assert!(
            verdicts[1..].iter().all(|&verdict| verdict.earns_credit() || verdict == Verdict::Trivial),
            "{verdicts:?}"
        );
        assert!(verdicts.contains(&Verdict::Follows) || verdicts.contains(&Verdict::Trivial));
    }
}

#[test]
fn each_usual_mistake_is_named() {
    for problem in (1..=40).map(|number| Problem::new(Exercise::Backpropagation, number)) {
        let right: Vec<f64> =
            by_hand(&problem, 9, |_, value| value).iter().map(|text| text.parse().unwrap()).collect();
        let (w, t) = (&problem.doc.run.weights, problem.trace.targets[0]);
        for (line, value, slip) in [
            (1, 1.0 - right[1], Slip::Sign),
            (4, right[4] - w[6], Slip::Bias),
            (6, -right[6], Slip::Sign),
            (6, t - right[5], Slip::Derivative),
            (7, w[7] * right[6], Slip::Derivative),
            (7, right[1] * (1.0 - right[1]) * right[10] * right[6], Slip::UpdatedEarly),
            (9, w[6], Slip::BiasUnchanged),
            (13, 2.0 * w[1] - right[13], Slip::Sign),
        ] {
            let answers = by_hand(&problem, 5, |at, own| if at == line { value } else { own });
            assert_eq!(
                problem.check(&answers)[line],
                Verdict::Wrong(Some(slip)),
                "line {line} of {:?}",
                link::write(&problem.doc)
            );
        }
    }
}

#[test]
fn zeros_and_unchanged_weights_earn_next_to_nothing() {
    for problem in (1..=20).map(|seed| Problem::of_student(Exercise::Backpropagation, seed, "key")) {
        let weights = [6, 7, 8, 0, 1, 2, 3, 4, 5].map(|at| problem.doc.run.weights[at].to_string());
        let answers = [vec!["0".to_owned(); 9], weights.into()].concat();
        assert!(problem.check(&answers).iter().filter(|verdict| verdict.earns_credit()).count() <= 1);
    }
}

#[test]
fn a_hint_has_the_students_own_numbers_in_their_notation() {
    let problem = Problem::of(Exercise::Logistic, link::read("#data=own&rows=2,-1:1&test=0&hidden=none&output=sigmoid&loss=squared&weights=0.1,0.2,0.3&rate=0.5").doc);
    let answers = ["0.2", "0,55", "oops"].map(String::from);
    assert_eq!(
        problem.check(&answers)[..4],
        [Verdict::Right, Verdict::Right, Verdict::Unreadable, Verdict::Blank]
    );
    assert_eq!(
        problem.numbers(problem.lines[2], &answers).replace(r"\num", "").replace(['{', '}'], ""),
        "0.55·(1-0.55)·(1-0.55)"
    );
    let names = |notation| {
        problem.lines.iter().map(|&line| problem.name(line, notation)).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(names(Notation::Mitchell), "net, o, δ, new w₀, new w₁, new w₂");
    assert_eq!(names(Notation::Hinton), "z, y, δ, new b, new w₁, new w₂");
}

/// Links to problems, and hand-ins, must give the same ones in every release.
#[test]
fn problems_are_pinned() {
    let all: String = problems(20)
        .chain(Exercise::all().map(|exercise| Problem::of_student(exercise, 7, "key")))
        .map(|problem| ["rows", "weights", "rate"].map(|key| problem.doc.text(key)).join(" ") + "\n")
        .collect();
    assert_eq!(downhill_data::checksum(&all), "79b4a6be86770cee");
}
