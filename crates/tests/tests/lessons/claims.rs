//! A claim compares two sums of products, with spaces between all their parts:
//! `test_loss[dropout=0.5] < 0.8 * test_loss`. A measure is taken at the end of the step's timeline, with any
//! fields in brackets laid over the step's settings. `[race=2]` is the second lane.
//!
//! `test_right ≈ 83%` says that the measure, rounded as the number is, gives that number. It is what the step's own
//! run shows, and so is not tried on other seeds.

use downhill_core::Position;
use downhill_document::Document;
use downhill_run::{OptionalFeatures, Run};

use super::measures::measure;

#[derive(Clone)]
pub struct Outcome {
    pub sides: [f64; 2],
    pub holds: bool,
}

pub struct Evidence {
    doc: Document,
    runs: Vec<Run>,
}

impl Evidence {
    pub fn new(doc: Document) -> Self {
        Self { doc, runs: Vec::new() }
    }

    pub fn weigh(&mut self, claim: &str) -> Outcome {
        if let Some((measured, printed)) = claim.split_once(" ≈ ") {
            let (digits, scale) = printed.strip_suffix('%').map_or((printed, 1.0), |digits| (digits, 100.0));
            let unit = 0.1_f64.powi(digits.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i32));
            let sides = [scale * self.sum(measured), digits.parse().expect(claim)];
            return Outcome { sides, holds: (sides[0] - sides[1]).abs() <= 0.5 * unit };
        }
        let relation =
            [" < ", " > ", " = "].into_iter().find(|relation| claim.contains(relation)).expect(claim);
        let sides = <[&str; 2]>::from(claim.split_once(relation).unwrap()).map(|side| self.sum(side));
        let holds = match relation.trim() {
            "<" => sides[0] < sides[1],
            ">" => sides[0] > sides[1],
            _ => (sides[0] - sides[1]).abs() <= 1e-6 * (1.0 + sides[1].abs()),
        };
        Outcome { sides, holds }
    }

    fn sum(&mut self, text: &str) -> f64 {
        let text = text.replace(" - ", " + -1 * ");
        text.split(" + ")
            .map(|term| term.split(" * ").map(|factor| self.factor(factor.trim())).product::<f64>())
            .sum()
    }

    fn factor(&mut self, text: &str) -> f64 {
        if let Ok(number) = text.parse() {
            return number;
        }
        let (name, fields) = text.trim_end_matches(']').split_once('[').unwrap_or((text, ""));
        let mut doc = self.doc.clone();
        doc.move_to(Position::epoch(doc.last_epoch()));
        for (key, value) in fields.split('&').filter_map(|field| field.split_once('=')) {
            match key {
                "race" => doc.follow(value.parse::<usize>().unwrap() - 1),
                "sample" | "seed" if value.starts_with('+') => {
                    let next = doc.text(key).parse::<u32>().unwrap() + value.parse::<u32>().unwrap();
                    doc.set(key, &next.to_string()).unwrap();
                }
                _ => doc.set(key, value).unwrap(),
            }
        }
        assert_eq!(doc.repair(), [""; 0], "{text}");
        let alone = doc.config();
        let index = self.runs.iter().position(|run| *run.config() == alone).unwrap_or_else(|| {
            self.runs.push(Run::new(&alone, OptionalFeatures::ALL).unwrap());
            self.runs.len() - 1
        });
        self.runs[index].go_to(doc.position()).unwrap();
        measure(&mut self.runs[index], name)
    }
}
