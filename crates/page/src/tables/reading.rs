//! What the reader assumed of a file, as controls that correct it.

use downhill_common::Choice;
use downhill_worker::{Assumed, Choices, ColumnType};
use sycamore::prelude::*;

use super::Tables;
use crate::reactive::{derived, fixed, live, selector};
use crate::state::App;
use crate::widgets::{Options, button, menu, typed};

/// By their names in the Encoding Standard.
const ENCODINGS: [(&str, &str); 14] = [
    ("UTF-8", "Unicode"),
    ("UTF-16LE", "Unicode"),
    ("windows-1252", "Western"),
    ("macintosh", "Western"),
    ("windows-1250", "Central European"),
    ("windows-1251", "Cyrillic"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("windows-1256", "Arabic"),
    ("windows-1257", "Baltic"),
    ("Shift_JIS", "Japanese"),
    ("GBK", "Simplified Chinese"),
    ("Big5", "Traditional Chinese"),
    ("EUC-KR", "Korean"),
];

/// For a notice that a file was refused, where a correction might help.
pub fn correction_button(app: App) -> View {
    let tables = use_context::<Tables>();
    live(move || {
        let cause = tables
            .refusal
            .get_clone()
            .filter(|_| tables.assumed.with(|assumed| *assumed != Assumed::default()))?;
        let open = button("button", "Change how it is read", move || {
            tables.is_dialog_open.set(true);
            app.notify(Vec::new());
        });
        app.notices
            .with(|notices| notices.iter().any(|notice| notice.ends_with(&cause)))
            .then(|| view! { li { (open) } })
    })
}

fn summary(assumed: &Assumed) -> String {
    let parts = [
        (assumed.sheets.len() > 1).then(|| format!("sheet “{}”", assumed.sheet)),
        (!assumed.encoding.is_empty()).then(|| format!("{} text", assumed.encoding)),
        (!assumed.top.is_empty()).then(|| {
            if assumed.header == 0 { "no header".into() } else { format!("header in row {}", assumed.header) }
        }),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    if parts.is_empty() { "How it was read".into() } else { format!("How it was read: {}", parts.join(", ")) }
}

impl Tables {
    fn correct(self, change: &dyn Fn(&mut Choices)) {
        if let Some((file, mut choices)) = self.source.get_clone_untracked() {
            change(&mut choices);
            self.read(file, choices);
        }
    }

    /// `column` counts from 1.
    pub(super) fn type_menu(self, column: usize, name: &str) -> View {
        let options = ColumnType::all().map(|kind| (kind.name().into(), kind.label().into())).collect();
        let chosen = derived(*self.assumed, move |assumed| {
            assumed.types.get(column - 1).cloned().unwrap_or("Choose".into())
        });
        menu(format!("Type of {name}"), "plain", fixed(options), chosen, move |kind| {
            self.correct(&|choices| choices.types.push((column, kind.into())));
        })
    }

    /// A menu that is left out where it has no choice to offer.
    fn choice(
        self,
        label: &'static str,
        read: fn(&Assumed) -> (Options, String),
        change: fn(&mut Choices, &str),
    ) -> View {
        let (options, chosen) = (
            derived(*self.assumed, move |assumed| read(assumed).0),
            derived(*self.assumed, move |assumed| read(assumed).1),
        );
        let menu = menu(label, "boxed", options, chosen, move |value| {
            self.correct(&|choices| change(choices, value))
        });
        view! { label(hidden=options.with(Vec::len) < 2) { (label) (menu) } }
    }

    #[inline(never)]
    pub(super) fn corrections(self) -> View {
        let sheet = self.choice(
            "Sheet",
            |assumed| {
                (
                    assumed.sheets.iter().map(|name| (name.clone(), name.clone())).collect(),
                    assumed.sheet.clone(),
                )
            },
            |choices, name| *choices = Choices { sheet: Some(name.into()), ..Choices::default() },
        );
        let header = self.choice(
            "Header",
            |assumed| {
                let rows =
                    assumed.top.iter().map(|(row, cells)| (row.to_string(), format!("Row {row}: {cells}")));
                ([("0".into(), "None".into())].into_iter().chain(rows).collect(), assumed.header.to_string())
            },
            |choices, row| (choices.header, choices.skip) = (row.parse().ok(), None),
        );
        let encoding = self.choice(
            "Encoding",
            |assumed| {
                let all = ENCODINGS.iter().filter(|_| !assumed.encoding.is_empty());
                (
                    all.map(|(name, script)| ((*name).into(), format!("{script} ({name})"))).collect(),
                    assumed.encoding.clone(),
                )
            },
            |choices, name| choices.encoding = Some(name.into()),
        );
        // What was typed stays in its box if it is refused, to be mended.
        let skipped = selector(move || {
            let typed = self
                .source
                .get_clone()
                .and_then(|(_, choices)| choices.skip)
                .filter(|_| self.refusal.with(Option::is_some));
            typed.unwrap_or_else(|| self.assumed.get_clone().skip)
        });
        let skip = typed("Rows left out", "text", skipped, move |rows| {
            self.correct(&|choices| choices.skip = Some(rows.into()))
        });
        let doubtful = derived(*self.assumed, |assumed| assumed.doubtful.clone());
        let doubtful = live(move || {
            let (column, name) = doubtful.get_clone()?;
            let (menu, label) = (untrack(|| self.type_menu(column, &name)), format!("Type of {name}"));
            Some(view! { label { (label) (menu) } })
        });
        let (summary, is_open) =
            (derived(*self.assumed, summary), self.refusal.with_untracked(Option::is_some));
        view! {
            details(class="table-reading", open=is_open, hidden=self.source.with(Option::is_none)) {
                summary { (summary) }
                div { (sheet) (header) (encoding) label(title="Such as 3, 7-9") { "Rows left out" (skip) } (doubtful) }
            }
        }
    }
}
