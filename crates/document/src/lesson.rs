//! Lessons: runs with notes, in steps. The built-in ones are files, and a lecturer's own travels in a link as
//! `notes`. A step's settings take the place of the defaults in a link that opens it.

use downhill_common::Choice;
use downhill_core::Position;
use downhill_data::DataSet;

use crate::catalogue::CATALOGUE;
use crate::fields::Parsed;
use crate::markdown::{Lesson, MOST_STEPS, Step};
use crate::settings::{BuiltIn, Document, Exercise, OpenLesson, Page, Screen, Setting};

impl Lesson {
    /// With what each step takes from the built-in one that it refers to. `built_in` gives a lesson by its index.
    pub fn resolved(mut self, built_in: impl Fn(usize) -> Self) -> Self {
        self.steps = self.steps.into_iter().map(|step| step.resolved(&built_in)).collect();
        self
    }

    /// The index of a step that is counted from 1, or else of the last.
    pub fn index_of(&self, step: u32) -> usize {
        (step as usize).min(self.steps.len()) - 1
    }
}

impl Document {
    /// The lesson that is open, as it is written. A built-in one comes without its prose.
    pub fn open_lesson(&self) -> Option<Lesson> {
        match self.lesson.built_in.0 {
            _ if !self.lesson.notes.is_empty() => Some(Lesson::read(&self.lesson.notes)),
            index => Some(CATALOGUE[index?].outline()),
        }
    }

    /// Its open step, with the outline of any that it refers to.
    pub fn open_step(&self) -> Option<Step> {
        let mut lesson = self.open_lesson()?;
        Some(
            lesson
                .steps
                .swap_remove(lesson.index_of(self.lesson.step))
                .resolved(|index| CATALOGUE[index].outline()),
        )
    }

    /// Whether the open step is text alone.
    pub fn is_slide(&self) -> bool {
        self.has_lesson() && self.view.panels.is_empty()
    }

    /// Whether this run or one compared with it asks for the user's table, and there is none.
    pub(crate) fn lacks_table(&self) -> bool {
        let mut variants =
            self.compared.race.0.iter().chain([&self.compared.pin]).flat_map(|variant| &variant.0);
        let is_table =
            |(setting, text): &(Setting, String)| *setting == Setting::Data && text == DataSet::Table.name();
        self.run.data.table.is_empty() && (self.run.data.set == DataSet::Table || variants.any(is_table))
    }

    /// Every step of the open lesson, as its author left it.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Self> {
        let steps = self.open_lesson().map_or_default(|lesson| lesson.steps);
        steps.into_iter().map(|step| step.open(&self.lesson.tables).doc)
    }

    /// Steps that name no table learn from the one that came with their link.
    pub(crate) fn share_table_with_steps(&mut self) {
        let table = &self.run.data.table;
        if !table.is_empty()
            && self.lesson.tables.get("").is_none()
            && self.steps().any(|step| step.lacks_table())
        {
            self.lesson.tables.0.push((String::new(), table.clone()));
        }
    }

    /// What the open step starts from, or the defaults where there is none. It names no lesson.
    pub fn step_defaults(&self) -> Parsed {
        let Some(lesson) = self.open_lesson() else { return Parsed::default() };
        let mut parsed = lesson.steps[lesson.index_of(self.lesson.step)].open(&self.lesson.tables);
        if lesson.is_cut() {
            parsed
                .notices
                .push(format!("The limit for a lesson is {MOST_STEPS} steps. The rest were left out."));
        }
        parsed
    }

    /// The same runs with the shortest link: what is idle is as the open step, or the default, has it. In the editor,
    /// the open step becomes the present run, so that columns which it no longer uses are not sent.
    pub fn tidied(&self) -> Self {
        let mut doc = self.clone();
        if doc.screen.page == Page::Write && !doc.lesson.notes.is_empty() {
            doc.rewrite_lesson(|_, _| {});
        }
        doc.with_idle_from(&doc.step_defaults().doc)
    }

    /// Names each setting that was given a value and has no effect.
    pub fn unused(&self) -> Vec<String> {
        let defaults = self.step_defaults().doc;
        let is_implied =
            |setting: Setting| setting.spec().field.is_some_and(|field| self.run.is_implied(field));
        let is_told = |&setting: &Setting| {
            !setting.same(self, &defaults) && !setting.needs().is_empty() && !is_implied(setting)
        };
        let notice = |setting: Setting| {
            format!("{} was ignored: it needs {}.", setting.key(), setting.needs().replace('`', ""))
        };
        self.idle().into_iter().filter(is_told).map(notice).collect()
    }

    /// A step of the open lesson, from 1, as its author left it.
    pub fn at_step(&self, step: u32) -> Self {
        let lesson = OpenLesson { step, ..self.lesson.clone() };
        let (mut opened, defaults) =
            (Self { lesson: lesson.clone(), ..Self::default() }.step_defaults().doc, Self::default());
        for setting in Setting::all().filter(|setting| setting.spec().bulky) {
            if setting.same(&opened, &defaults) && setting.applies(&opened) {
                setting.copy(&mut opened, self);
            }
        }
        opened.lesson = lesson;
        opened.screen.embed = self.screen.embed;
        if opened.view.notation == defaults.view.notation {
            opened.view.notation = self.view.notation;
        }
        opened.screen.page = if self.screen.page == Page::Write { Page::Write } else { Page::Playground };
        opened.repair();
        opened
    }

    /// A step of a built-in lesson.
    pub fn in_lesson(&self, index: usize, step: u32) -> Self {
        let lesson = OpenLesson { built_in: BuiltIn(Some(index)), ..OpenLesson::default() };
        let mut blank = Self { lesson, ..Self::default() };
        (blank.screen.embed, blank.view.notation) = (self.screen.embed, self.view.notation);
        blank.at_step(step)
    }

    /// Whether the open step, as its class sees it, asks for a prediction.
    pub fn asks_to_predict(&self) -> bool {
        self.is_being_taught() && self.open_step().is_some_and(|step| step.asks_to_predict())
    }

    /// The run that illustrates a built-in lesson: its cover step, or else its first, played to the end.
    pub fn thumbnail_of(index: usize) -> Self {
        let step = CATALOGUE[index].outline().steps.iter().position(|step| step.is_cover).unwrap_or(0);
        let mut doc = Self::default().in_lesson(index, step as u32 + 1);
        doc.move_to(Position::epoch(doc.last_epoch()));
        doc
    }

    /// The step after or before this one, going on into the neighbouring built-in lesson.
    pub fn neighbouring_step(&self, is_next: bool) -> Option<Self> {
        let (step, steps) = (self.lesson.step, self.open_lesson()?.steps.len() as u32);
        let index = self.lesson.built_in.0.filter(|_| self.lesson.notes.is_empty());
        match is_next {
            true if step < steps => Some(self.at_step(step + 1)),
            false if step > 1 => Some(self.at_step(step - 1)),
            true => {
                index.filter(|index| index + 1 < CATALOGUE.len()).map(|index| self.in_lesson(index + 1, 1))
            }
            false => index?
                .checked_sub(1)
                .map(|last| self.in_lesson(last, CATALOGUE[last].outline().steps.len() as u32)),
        }
    }

    /// Whether a lesson is open as its class sees it.
    pub fn is_being_taught(&self) -> bool {
        self.screen.page == Page::Playground && self.has_lesson()
    }

    /// The same run on another page, outside any lesson and with every control.
    pub fn on_page(&self, page: Page) -> Self {
        let screen = Screen { page, hide: Vec::new(), term: String::new(), ..self.screen };
        let mut doc = Self { screen, lesson: OpenLesson::default(), ..self.clone() };
        doc.view.panels = if self.is_slide() { self.view.open_panels() } else { doc.view.panels };
        doc
    }

    /// A page that has nothing to do with the run, which its link therefore leaves out.
    pub fn apart_on(&self, page: Page) -> Self {
        let mut doc = Self::default();
        (doc.screen.page, doc.screen.embed, doc.view.notation) =
            (page, self.screen.embed, self.view.notation);
        doc
    }

    /// The Practice page, with the problem that a `draw` from 0 to 1 picks.
    pub fn practising(&self, exercise: Exercise, draw: f64) -> Self {
        let mut doc = self.apart_on(Page::Practice);
        (doc.screen.exercise, doc.screen.problem) = (exercise, 1 + (draw * 999_999.0) as u32);
        doc
    }

    /// Changes the lecturer's own lesson, after saving the present run as its open step.
    pub fn rewrite_lesson(&mut self, change: impl FnOnce(&mut Lesson, usize)) {
        let (mut lesson, mut tables) = (Lesson::read(&self.lesson.notes), self.lesson.tables.clone());
        let open = lesson.index_of(self.lesson.step);
        let (before, shared) = (lesson.clone(), lesson.shared_run().to_owned());
        lesson.steps[open].record(self, &shared, &mut tables);
        change(&mut lesson, open);
        let notes = if lesson == before { self.lesson.notes.clone() } else { lesson.write() };
        self.lesson = OpenLesson {
            notes,
            tables,
            images: self.lesson.images.clone(),
            step: self.lesson.step,
            ..OpenLesson::default()
        };
    }
}
