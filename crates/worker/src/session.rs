//! A training worker's side of the conversation in [`crate::messages`].

use std::cell::OnceCell;
use std::rc::Rc;

use downhill_common::{Deferred, deferred};
use downhill_core::{Phase, Position};
use downhill_coursework::claims::Evidence;
use downhill_coursework::tasks::{self, Trial};
use downhill_data::{Data, Table};
use downhill_document::link::demo;
use downhill_document::{Document, link};
use downhill_export::Export;
use downhill_run::sweep::Sweep;
use downhill_run::{
    Clock, ComparedRun, Config, Failure, Run, SLICE, Share, Stride, Timeline, Trained, data_of,
};
use downhill_views::curves::Study;
use downhill_views::prediction::Prediction;
use downhill_views::{
    Cache, ComparedResult, Cost, Metric, Panel, Runs, Snapshot, StepPlace, Summary, ViewData, furthest,
};

use crate::advice;
use crate::messages::{Job, Reply, Request};

/// Playback that cannot keep up replies at the end of an epoch after this many milliseconds.
const FRAME: f64 = 30.0;
/// A long computation shows how far it has got this often.
const PREVIEW: f64 = 250.0;

type Write = fn(&Run, &Trained, Option<&str>, Export) -> Result<Vec<u8>, Failure>;

type Save = fn(&Document) -> Result<String, String>;

type Advise = fn(&Config) -> Result<Reply, Failure>;

type TryTask = fn(&mut Evidence, &Document, Option<u32>) -> Result<Trial, String>;

type Trace = fn(&Document) -> Study;

const EXPORT: Deferred<Write> = deferred!(export: Write = downhill_export::write);
const SAVE: Deferred<Save> = deferred!(export: Save = demo::write);
const SUGGEST: Deferred<Advise> = deferred!(advice: Advise = advice::suggestion);
const DIAGNOSE: Deferred<Advise> = deferred!(advice: Advise = advice::diagnosis);
const TRY_TASK: Deferred<TryTask> = deferred!(tasks: TryTask = tasks::try_out);
const STUDY: Deferred<Trace> = deferred!(activations: Trace = |doc| Study::of(&doc.study, &doc.view.options.curves, Some(&doc.run.formula)));

#[derive(Default)]
pub struct Session {
    doc: Document,
    /// The large table whose cells it has been given.
    cells: Table,
    /// The current run, and then every compared run that differs from it.
    runs: Vec<Run>,
    sweep: Option<Sweep>,
    cache: Cache,
    evidence: Evidence,
    next_preview: Option<f64>,
    may_be_rough: bool,
}

impl Session {
    pub fn respond(&mut self, request: Request, clock: Clock) -> Reply {
        self.work(request, clock).unwrap_or_else(|failure| match failure {
            Failure::NotLoaded(part) => Reply::NotLoaded(part.into()),
            Failure::Refused(cause) => Reply::Failed(cause),
        })
    }

    /// Takes the whole text of a large table, of which requests carry only the outline.
    pub fn supply(&mut self, table: String) {
        // A table that cannot be read stays an outline, and the next request fails for want of it.
        self.cells = Table::parse(table).unwrap_or_default();
    }

    fn work(&mut self, Request { edits, job }: Request, clock: Clock) -> Result<Reply, Failure> {
        edits.iter().try_for_each(|(key, text)| self.doc.set(key, text))?;
        self.doc
            .map_tables(|table| if table.id == self.cells.id { self.cells.clone() } else { table.clone() });
        self.may_be_rough = job == Job::ShowRoughly;
        match job {
            Job::Show | Job::ShowRoughly => self.show(None, Share::WHOLE, clock),
            Job::Race(share) => self.show(None, share, clock),
            Job::Play(goal) => self.show(Some(goal), Share::WHOLE, clock),
            Job::Study => Ok(Reply::Studied(Box::new(STUDY.get()?(&self.doc)))),
            Job::Suggest => SUGGEST.get()?(&self.doc.run),
            Job::Diagnose => DIAGNOSE.get()?(&self.doc.run),
            Job::TryTask(seed) => {
                let trial = TRY_TASK.get()?(&mut self.evidence, &self.doc, seed);
                self.evidence.check_loaded()?;
                Ok(Reply::Tried(trial?))
            }
            Job::Export(export) => self.export(export, clock),
            Job::Save => Ok(Reply::Exported(SAVE.get()?(&self.doc)?.into_bytes())),
            Job::Sweep { share, from_here } => {
                let subject =
                    self.doc.sweep(from_here).ok_or("This learner has no step size to sweep.".to_owned())?;
                let kept = self.sweep.take().filter(|sweep| sweep.serves(&subject));
                let sweep = self.sweep.insert(kept.map_or_else(|| Sweep::new(&subject), Ok)?);
                Ok(Reply::Swept(sweep.work(&subject, share, clock)?))
            }
        }
    }

    /// Has a run for the document and for each compared run, reusing all that it can.
    fn prepare(&mut self, compared: &[ComparedRun], keeps_trails: bool) -> Result<(), Failure> {
        let doc = &self.doc;
        let wanted: Vec<Config> =
            [doc.config()].into_iter().chain(compared.iter().map(|run| run.config.clone())).collect();
        let mut data: Vec<(Config, Rc<Data>)> =
            self.runs.iter().map(|run| (run.config().clone(), run.data().clone())).collect();
        let (mut old, mut outdated): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.runs).into_iter().partition(|run| {
                wanted.iter().any(|config| run.config().starts_like(config))
                    && (self.may_be_rough || !run.is_rough())
            });
        // Their memory is freed before other data is made.
        outdated.retain(|run| wanted.iter().any(|config| run.config().has_data_of(config)));
        outdated.reverse();
        for config in &wanted {
            if self.runs.iter().any(|run| run.config() == config) {
                continue;
            }
            let is_spare = |run: &Run| run.config().starts_like(config) && !wanted.contains(run.config());
            let reusable =
                old.iter().position(|run| run.config() == config).or_else(|| old.iter().position(is_spare));
            let mut run = match (reusable, data.iter().find(|(other, _)| other.has_data_of(config))) {
                (Some(index), _) => old.swap_remove(index),
                (None, Some((_, shared))) => Run::in_place_of(outdated.pop(), config, shared.clone(), true)?,
                (None, None) => Run::on(config, Rc::new(data_of(config)?), true)?,
            };
            if self.may_be_rough && reusable.is_none() {
                run.make_rough(doc.position().epoch);
            }
            run.take_changes(config)?;
            run.follow(keeps_trails.then(|| doc.view.options.surface.trail_of(config, &doc.run)).flatten())?;
            data.push((config.clone(), run.data().clone()));
            self.runs.push(run);
        }
        Ok(())
    }

    fn show(&mut self, goal: Option<Position>, share: Share, clock: Clock) -> Result<Reply, Failure> {
        let (started, compared, timeline) = (clock(), self.doc.compared_runs(), self.doc.timeline());
        let panels = self.doc.shown_panels();
        ViewData::check_loaded(&[&panels[..], self.step_panel().as_slice()].concat())?;
        self.prepare(&compared, panels.contains(&Panel::Surface) || panels.contains(&Panel::Contours))?;
        self.runs.iter().try_for_each(Prediction::check_loaded)?;
        let (mut target, mut epochs_done) = (timeline.settle(self.doc.position()), 0);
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
                if !self.runs[index].advance_by(started + SLICE, target, clock)? {
                    let done = self.share_done(index, share, target, &timeline);
                    return Ok(Reply::Working(done, self.preview(index, share, &compared, clock)));
                }
            }
            let is_over = || self.runs.iter().all(Run::has_ended);
            if goal.is_none_or(|goal| target >= goal || clock() >= started + FRAME || is_over()) {
                self.next_preview = None;
                if !share.is_first() {
                    return Ok(self.raced(&compared, share));
                }
                let views = self.step(&timeline)?;
                return Ok(Reply::Done(self.snapshot(&compared, share, Some(views))));
            }
        }
    }

    /// The view whose data says what the next update does. The result marks its examples even while it is closed.
    fn step_panel(&self) -> Option<Panel> {
        self.doc.view.is_stepping().then_some(Panel::Algorithm)
    }

    /// The inside of the next update. On the line that makes it, the runs then make it, so that every other view
    /// shows the new weights.
    fn step(&mut self, timeline: &Timeline) -> Result<ViewData, Failure> {
        let (run, asked, mut data) =
            (&self.runs[0], timeline.settle_place(self.doc.place()), ViewData::default());
        let Some((panel, program)) = self.step_panel().zip(timeline.program(run.position())) else {
            return Ok(data);
        };
        let place =
            if run.position() == asked.position && !run.has_ended() { asked } else { run.position().into() };
        let step = StepPlace { program, place, by_line: timeline.stride == Stride::Line };
        data.add(panel, &self.runs_for_views(&[], Some(step)), &self.doc.view.options);
        if let Some(next) = timeline.completed_by(place).filter(|_| data.steps.is_some()) {
            self.runs.iter_mut().try_for_each(|run| run.go_to(next))?;
        }
        Ok(data)
    }

    fn export(&mut self, export: Export, clock: Clock) -> Result<Reply, Failure> {
        let write = EXPORT.get()?;
        let (compared, deadline) = (self.doc.compared_runs(), clock() + SLICE);
        self.prepare(&compared, false)?;
        let (target, count) = (self.doc.timeline().settle(self.doc.position()), self.runs.len());
        for (index, run) in self.runs.iter_mut().enumerate() {
            if !run.advance_by(deadline, target, clock)? {
                let done = (f64::from(run.position().epoch) / f64::from(target.epoch.max(1))).min(1.0);
                return Ok(Reply::Working((index as f64 + done) / count as f64, None));
            }
        }
        let link = link::of_run(&self.runs[0]);
        Ok(Reply::Exported(write(
            &self.runs[0],
            &self.trained(&compared, Share::WHOLE),
            link.as_deref(),
            export,
        )?))
    }

    /// `index` is that of the run that is still on its way.
    fn share_done(&self, index: usize, share: Share, target: Position, timeline: &Timeline) -> f64 {
        let epochs = |at: Position| match at.phase {
            Phase::Pretraining => f64::from(at.epoch),
            Phase::Training => {
                f64::from(timeline.pretraining + at.epoch)
                    + f64::from(at.update) / f64::from(timeline.updates_in(at.epoch))
            }
        };
        let (finished, own) = (index / share.of, (self.runs.len() - share.index).div_ceil(share.of));
        (finished as f64 + (epochs(self.runs[index].position()) / epochs(target)).min(1.0)) / own as f64
    }

    /// Now and then, a picture of how far a long computation has got.
    fn preview(
        &mut self,
        index: usize,
        share: Share,
        compared: &[ComparedRun],
        clock: Clock,
    ) -> Option<Box<Snapshot>> {
        let now = clock();
        let due = *self.next_preview.get_or_insert(now + PREVIEW / 2.0);
        if !share.is_first() || now < due || self.runs[index].position() >= self.doc.position() {
            return None;
        }
        let is_finite = self.runs.iter().all(|run| run.now().is_finite());
        let preview = is_finite.then(|| self.snapshot(compared, Share::WHOLE, None));
        // A picture that is slow to make is made seldom.
        self.next_preview = Some(clock() + PREVIEW.max(5.0 * (clock() - now)));
        preview
    }

    /// The compared runs that a share trains.
    fn trained<'a>(&'a self, compared: &'a [ComparedRun], share: Share) -> Vec<(&'a ComparedRun, &'a Run)> {
        let with_run = |compared: &'a ComparedRun| {
            let index = self.runs.iter().position(|run| *run.config() == compared.config)?;
            share.takes(index).then(|| (compared, &self.runs[index]))
        };
        compared.iter().filter_map(with_run).collect()
    }

    fn runs_for_views<'a>(&'a self, compared: &'a Trained, step: Option<StepPlace<'a>>) -> Runs<'a> {
        let (config, asked, selected) = (&self.doc.run, self.doc.place(), self.doc.view.selected);
        Runs {
            config,
            current: &self.runs[0],
            compared,
            asked,
            step,
            selected,
            case: &self.doc.view.options.case.values,
            notation: self.doc.view.notation,
            cache: &self.cache,
            layer_values: OnceCell::new(),
        }
    }

    /// The axes of the loss curves, and the slice of each compared run's result if those are shown.
    fn summary_options(&self, compared: &[ComparedRun]) -> ((Cost, Metric), Option<&[u32]>) {
        let options = &self.doc.view.options;
        let slice = self.doc.shown_panels().contains(&Panel::Race).then_some(&options.result.slice[..]);
        ((options.loss.axis, Metric::common_to(&self.doc.run, compared)), slice)
    }

    fn raced(&self, compared: &[ComparedRun], share: Share) -> Reply {
        let ((axes, slice), trained) = (self.summary_options(compared), self.trained(compared, share));
        let results = trained.iter().map(|(compared, run)| ComparedResult::of(compared, run, axes, slice));
        Reply::Raced(furthest(&trained), results.collect())
    }

    /// `stepped` is what [`Self::step`] gave, once the runs have arrived.
    fn snapshot(&self, compared: &[ComparedRun], share: Share, stepped: Option<ViewData>) -> Box<Snapshot> {
        let ((axes, slice), trained) = (self.summary_options(compared), self.trained(compared, share));
        let summary = Summary::of(&self.runs[0], &trained, axes, slice, stepped.is_some());
        let (runs, mut views) = (self.runs_for_views(&trained, None), stepped.unwrap_or_default());
        for panel in self.doc.shown_panels() {
            views.add(panel, &runs, &self.doc.view.options);
        }
        Box::new(Snapshot { summary, views })
    }
}
