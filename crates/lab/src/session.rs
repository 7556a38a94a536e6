//! A worker's side of the conversation in [`crate::messages`].

use std::rc::Rc;

use downhill_core::{Phase, Position};

use crate::Extras;
use crate::data::{Data, Table};
use crate::export::Export;
use crate::messages::{Job, Reply, Request};
use crate::pictures::insights::{Insights, TerrainCache};
use crate::pictures::{Contestant, Metric, Snapshot, furthest};
use crate::run::Run;
use crate::settings::{Rival, Settings};
use crate::sharing::Share;
use crate::steps::StepPicture;
use crate::sweep::Sweep;
use crate::timeline::Timeline;

/// The time in milliseconds. It decides when to reply, and never what a run does.
pub type Clock<'a> = &'a dyn Fn() -> f64;

/// The longest that newer input waits for older work.
pub(crate) const SLICE: f64 = 50.0;
/// Playback that cannot keep up replies at the end of an epoch after this long.
const FRAME: f64 = 30.0;
/// A long computation shows how far it has got this often.
const GLIMPSE: f64 = 250.0;
/// Multiply-adds between looks at the clock.
const FUEL: u64 = 4_000_000;

pub struct Session {
    extras: Extras,
    settings: Settings,
    /// The current run, and then every rival that differs from it.
    runs: Vec<Run>,
    sweep: Option<Sweep>,
    terrain: TerrainCache,
    next_glimpse: Option<f64>,
}

/// Advances a run until it arrives or the time is up. Tells whether it arrived.
pub(crate) fn advance(run: &mut Run, until: Position, deadline: f64, clock: Clock) -> Result<bool, String> {
    while !run.advance(until, &mut { FUEL })? {
        if clock() >= deadline {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Session {
    pub fn new(extras: Extras) -> Self {
        Self {
            extras,
            settings: Settings::default(),
            runs: Vec::new(),
            sweep: None,
            terrain: TerrainCache::default(),
            next_glimpse: None,
        }
    }

    pub fn respond(&mut self, request: Request, clock: Clock) -> Reply {
        self.work(request, clock).unwrap_or_else(Reply::Failed)
    }

    /// Takes the whole text of a large table, of which requests carry only the outline.
    pub fn supply(&mut self, table: String) {
        // A table that cannot be read stays an outline, and the next request fails for want of it.
        self.settings.table = Table::parse(table).unwrap_or_default();
    }

    fn work(&mut self, Request { edits, job }: Request, clock: Clock) -> Result<Reply, String> {
        edits.iter().try_for_each(|(key, text)| self.settings.set(key, text))?;
        match job {
            Job::Show => self.show(None, Share::WHOLE, clock),
            Job::Race(share) => self.show(None, share, clock),
            Job::Play(goal) => self.show(Some(goal), Share::WHOLE, clock),
            Job::Study => {
                Ok(Reply::Studied(Box::new(crate::pictures::Study::of(&self.settings, self.extras)?)))
            }
            Job::Export(export) => self.export(export, clock),
            Job::Save => Ok(Reply::Exported(crate::link::demo::write(&self.settings)?.into_bytes())),
            Job::Sweep(share) => {
                let kept = self.sweep.take().filter(|sweep| sweep.serves(&self.settings));
                let sweep =
                    self.sweep.insert(kept.map_or_else(|| Sweep::new(&self.settings, self.extras), Ok)?);
                Ok(Reply::Swept(sweep.work(&self.settings, share, clock)?))
            }
        }
    }

    /// Has a run for the settings and for each rival, reusing all that it can.
    fn prepare(&mut self, rivals: &[Rival]) -> Result<(), String> {
        let wanted: Vec<Settings> = [self.settings.run_alone()]
            .into_iter()
            .chain(rivals.iter().map(|r| r.settings.clone()))
            .collect();
        let mut data: Vec<(Settings, Rc<Data>)> =
            self.runs.iter().map(|run| (run.settings().clone(), run.data().clone())).collect();
        let mut old = std::mem::take(&mut self.runs);
        old.retain(|run| wanted.iter().any(|settings| run.can_become(settings)));
        for settings in &wanted {
            if self.runs.iter().any(|run| run.settings() == settings) {
                continue;
            }
            let is_spare = |run: &Run| run.can_become(settings) && !wanted.contains(run.settings());
            let reusable = old
                .iter()
                .position(|run| run.settings() == settings)
                .or_else(|| old.iter().position(is_spare));
            let mut run = match (reusable, data.iter().find(|(other, _)| Data::is_shared(other, settings))) {
                (Some(index), _) => old.swap_remove(index),
                (None, Some((_, shared))) => Run::on(settings, shared.clone(), self.extras, true)?,
                (None, None) => {
                    Run::on(settings, Rc::new(Data::new(settings, self.extras)?), self.extras, true)?
                }
            };
            run.take_changes(settings)?;
            run.follow(self.settings.trail_of(settings))?;
            data.push((settings.clone(), run.data().clone()));
            self.runs.push(run);
        }
        Ok(())
    }

    fn show(&mut self, goal: Option<Position>, share: Share, clock: Clock) -> Result<Reply, String> {
        let (started, rivals, timeline) = (clock(), self.settings.rivals(), Timeline::new(&self.settings));
        self.prepare(&rivals)?;
        let start = timeline.settle(self.settings.position());
        let (mut target, mut epochs_done) = (start, 0);
        loop {
            if let Some(goal) = goal {
                // Each stop measures the loss, so there are few: each goes about half the way that time allows.
                let spent = (clock() - started).max(0.1);
                let epochs = ((f64::from(epochs_done) * (FRAME - spent) / spent / 2.0) as u32)
                    .clamp(1, 4 * epochs_done + 1);
                target = goal.min(timeline.epochs_on(target, epochs));
                epochs_done += epochs;
            }
            for index in (0..self.runs.len()).filter(|&index| share.takes(index)) {
                if !advance(&mut self.runs[index], target, started + SLICE, clock)? {
                    return Ok(self.progress(index, share, target, &rivals, &timeline, clock));
                }
            }
            let is_over = || self.runs.iter().all(Run::has_ended);
            if goal.is_none_or(|goal| target >= goal || clock() >= started + FRAME || is_over()) {
                self.next_glimpse = None;
                if !share.is_first() {
                    return Ok(self.raced(&rivals, share));
                }
                let step = self.step(&timeline)?;
                return Ok(Reply::Done(Box::new(Snapshot { step, ..*self.snapshot(&rivals, share, true) })));
            }
        }
    }

    /// The inside of the next update. On the line that makes it, the runs then make it, so that every view
    /// shows the new weights.
    fn step(&mut self, timeline: &Timeline) -> Result<Option<StepPicture>, String> {
        let (run, asked) = (&self.runs[0], timeline.settle_place(self.settings.place()));
        let Some(program) = timeline.program(run.position()).filter(|_| self.settings.is_stepping()) else {
            return Ok(None);
        };
        let place =
            if run.position() == asked.position && !run.has_ended() { asked } else { run.position().into() };
        let picture = (self.extras.get()?.step)(run, &self.settings, program, place);
        if let Some(next) = timeline.completed_by(place).filter(|_| picture.is_some()) {
            self.runs.iter_mut().try_for_each(|run| run.go_to(next))?;
        }
        Ok(picture)
    }

    fn export(&mut self, export: Export, clock: Clock) -> Result<Reply, String> {
        let (rivals, deadline) = (self.settings.rivals(), clock() + SLICE);
        self.prepare(&rivals)?;
        let (target, count) =
            (Timeline::new(&self.settings).settle(self.settings.position()), self.runs.len());
        for (index, run) in self.runs.iter_mut().enumerate() {
            if !advance(run, target, deadline, clock)? {
                let done = (f64::from(run.position().epoch) / f64::from(target.epoch.max(1))).min(1.0);
                return Ok(Reply::Working((index as f64 + done) / count as f64, None));
            }
        }
        let rivals = self.runs_of(&rivals, Share::WHOLE);
        Ok(Reply::Exported((self.extras.get()?.export)(&self.runs[0], &rivals, export)?))
    }

    /// `index` is that of the run that is still on its way.
    fn progress(
        &mut self,
        index: usize,
        share: Share,
        target: Position,
        rivals: &[Rival],
        timeline: &Timeline,
        clock: Clock,
    ) -> Reply {
        let here = self.runs[index].position();
        let epochs = |at: Position| match at.phase {
            Phase::Pretraining => f64::from(at.epoch),
            Phase::Training => {
                f64::from(timeline.pretraining + at.epoch)
                    + f64::from(at.update) / f64::from(timeline.updates_in(at.epoch))
            }
        };
        let (finished, own) = (index / share.of, (self.runs.len() - share.index).div_ceil(share.of));
        let done = (finished as f64 + (epochs(here) / epochs(target)).min(1.0)) / own as f64;
        let now = clock();
        let is_due = share.is_first()
            && now >= *self.next_glimpse.get_or_insert(now + GLIMPSE / 2.0)
            && here < self.settings.position();
        let glimpse = (is_due && self.runs.iter().all(|run| run.now().is_finite()))
            .then(|| self.snapshot(rivals, Share::WHOLE, false));
        if is_due {
            // A picture that is slow to make is made seldom.
            self.next_glimpse = Some(clock() + GLIMPSE.max(5.0 * (clock() - now)));
        }
        Reply::Working(done, glimpse)
    }

    /// The rivals that a share trains, each with its run.
    fn runs_of<'a>(&'a self, rivals: &'a [Rival], share: Share) -> Vec<(&'a Rival, &'a Run)> {
        let with_run = |rival: &'a Rival| {
            let index = self.runs.iter().position(|run| *run.settings() == rival.settings)?;
            share.takes(index).then(|| (rival, &self.runs[index]))
        };
        rivals.iter().filter_map(with_run).collect()
    }

    fn raced(&self, rivals: &[Rival], share: Share) -> Reply {
        let (metric, rivals) = (Metric::common_to(&self.settings, rivals), self.runs_of(rivals, share));
        let contestant =
            |&(rival, run): &(&Rival, &Run)| Contestant::of(&self.settings, rival, run, false, metric);
        Reply::Raced(furthest(&rivals), rivals.iter().map(contestant).collect())
    }

    fn snapshot(&self, rivals: &[Rival], share: Share, is_complete: bool) -> Box<Snapshot> {
        let (metric, rivals) = (Metric::common_to(&self.settings, rivals), self.runs_of(rivals, share));
        let mut snapshot =
            Box::new(Snapshot::of(&self.settings, &self.runs[0], &rivals, metric, is_complete));
        if let (Ok(extras), true) = (self.extras.get(), Insights::are_wanted_by(&self.settings)) {
            snapshot.insights = (extras.insights)(&self.settings, &self.runs[0], &rivals, &self.terrain);
        }
        snapshot
    }
}
