//! Whether a run meets a goal. It counts only if the step's own controls lead to it.

use downhill_common::{Choice, format};
use downhill_core::Position;
use downhill_document::{Document, Setting, Step};
use downhill_run::Config;
use serde::{Deserialize, Serialize};

use crate::claims::{Claim, Evidence, Sum, lower_first};

/// A run may take this many times the work of the step's own, or else this many multiply-adds.
const MOST_TIMES: f64 = 20.0;
const ALWAYS_ALLOWED: f64 = 5e9;
const MOST_CLAIMS: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub conditions: Vec<Condition>,
    /// Why the run does not count. It has then not been trained.
    pub objection: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    /// “Test accuracy above 95%”.
    pub wanted: String,
    pub found: String,
    pub holds: bool,
}

impl Judgement {
    pub fn is_met(&self) -> bool {
        self.objection.is_none() && self.conditions.iter().all(|condition| condition.holds)
    }
}

pub fn claims(lines: &[String]) -> Result<Vec<Claim>, String> {
    let claims = lines.iter().map(|line| Claim::parse_all(line)).collect::<Result<Vec<_>, _>>()?.concat();
    match claims.len() {
        ..=MOST_CLAIMS => Ok(claims),
        _ => Err(format!("The limit for a goal is {MOST_CLAIMS} conditions.")),
    }
}

/// With this many significant digits.
pub fn value_text(sum: &Sum, value: f64, digits: usize) -> String {
    let text = |value: f64| format::axis_value(format::significant(value, digits));
    match value {
        _ if !value.is_finite() => "—".into(),
        _ if sum.is_share() => text(100.0 * value) + "%",
        _ if sum.is_count() => format::axis_value(value),
        _ => text(value),
    }
}

pub fn wanted(claim: &Claim) -> String {
    let right = match claim.right.number() {
        Some((number, _)) => value_text(&claim.left, number, 9),
        None => lower_first(&claim.right.label()),
    };
    format!("{} {} {right}", claim.left.label(), claim.relation.label())
}

/// Roughly the multiply-adds of training for so many epochs.
fn effort(config: &Config, epochs: u32) -> f64 {
    let epochs = f64::from(epochs) + f64::from(config.pretraining_epochs()) + 1.0;
    config.cost_per_example() * config.data.shape().rows as f64 * epochs + config.longest_stretch()
}

/// The most multiply-adds that a student's run may take.
pub fn allowed_effort(start: &Document) -> f64 {
    (MOST_TIMES * effort(&start.run, start.last_epoch())).max(ALWAYS_ALLOWED)
}

/// The settings in which a run differs both from `start` and from where the offered controls lead.
fn strays(start: &Document, offered: &[Setting], attempt: &Document) -> Vec<Setting> {
    // One control can wait for another, as momentum does for its optimizer.
    let moves = offered.iter().chain(offered).filter(|setting| setting.shapes_run());
    let led = moves.fold(Document::from(start.run.clone()), |doc, &setting| {
        doc.edited(setting, &setting.text(attempt), false).map_or(doc, |(next, _)| next)
    });
    let attempt = Document::from(attempt.run.clone());
    let is_stray = |&setting: &Setting| {
        (setting.shapes_run() || setting == Setting::Changes)
            && setting.applies(&attempt)
            && !offered.contains(&setting)
            && !setting.same(&attempt, start)
            && !setting.same(&attempt, &led)
    };
    Setting::all().filter(is_stray).collect()
}

fn objection(step: &Step, start: &Document, attempt: &Document) -> Option<String> {
    let offered = step.offered(start);
    let lanes =
        start.compared_runs().into_iter().filter(|run| run.lane.is_some()).map(|run| run.config.into());
    let strays = [start.clone()].into_iter().chain(lanes).map(|start| strays(&start, &offered, attempt));
    let name = |setting: Setting| match setting {
        Setting::Seed => "the seed of the weights".to_owned(),
        Setting::Sample => "the seed of the data".into(),
        Setting::Changes => "anything during the run".into(),
        _ => format!("“{}”", setting.spec().label),
    };
    let names: Vec<String> = strays.min_by_key(Vec::len)?.into_iter().map(name).collect();
    let (position, end) = (attempt.position(), start.last_epoch());
    match () {
        _ if !names.is_empty() => {
            Some(format!("This step does not let you change {}.", format::list(&names)))
        }
        _ if position > Position::epoch(end) && !offered.contains(&Setting::Epochs) => {
            Some(format!("This step allows {}.", format::counted(end as usize, "epoch")))
        }
        _ if effort(&attempt.run, position.epoch.max(end)) > allowed_effort(start) => {
            Some("It takes more work than this step allows. Make the network or the run smaller.".into())
        }
        _ => None,
    }
}

/// Judges `attempt` at its place in the run. `start` is the step as it begins for this student. Fails for a mistake
/// in the goal.
pub fn judge(
    evidence: &mut Evidence,
    (step, lines): (&Step, &[String]),
    start: &Document,
    attempt: &Document,
) -> Result<Judgement, String> {
    let objection = objection(step, start, attempt);
    let mut condition = |claim: &Claim| {
        claim.check(start)?;
        // A control can take away what a measure needs, as switching early stopping off does.
        let outcome = objection.is_none().then(|| evidence.weigh(attempt, claim).ok()).flatten();
        let found = |[left, right]: [f64; 2]| {
            let text = |value, digits| value_text(&claim.left, value, digits);
            // Enough digits to show on which side it falls.
            let digits = (3..9)
                .find(|&digits| left == right || text(left, digits) != text(right, digits))
                .unwrap_or(9);
            let against = claim.right.number().is_none().then(|| format!(" against {}", text(right, digits)));
            text(left, digits) + &against.unwrap_or_default()
        };
        Ok(Condition {
            wanted: wanted(claim),
            found: outcome.as_ref().map_or("—".into(), |outcome| found(outcome.sides)),
            holds: outcome.is_some_and(|outcome| outcome.holds),
        })
    };
    let conditions = claims(lines)?.iter().map(&mut condition).collect::<Result<_, String>>()?;
    Ok(Judgement { conditions, objection })
}
