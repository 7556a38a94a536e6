//! The settings' TypeScript type and their page in the manual.

use downhill_common::number_text;

use crate::settings::{Control, Document, Form, Range, Setting};

fn type_of(setting: Setting) -> String {
    let defaults = Document::default();
    let names = || match setting.control(&defaults) {
        Control::Menu(options) | Control::Chips(options) => {
            options.iter().map(|(name, _)| format!("\"{name}\"")).collect::<Vec<_>>().join(" | ")
        }
        _ => "string".into(),
    };
    match setting.form(&defaults) {
        Form::Boolean => "boolean".into(),
        Form::Number => "number".into(),
        Form::Numbers => "number[]".into(),
        Form::NumberOrAll => "number | \"all\"".into(),
        Form::Name => names(),
        Form::Names => format!("Array<{}>", names()),
        Form::Text => "string".into(),
        Form::Texts => "string[]".into(),
        Form::TextOrTexts => "string | string[]".into(),
    }
}

pub fn type_script() -> String {
    let field = |setting: Setting| {
        format!("  /** {} */\n  {}: {};\n", setting.help(), setting.key(), type_of(setting))
    };
    format!("export interface Settings {{\n{}}}\n", Setting::all().map(field).collect::<String>())
}

/// One Markdown table for each section.
pub fn manual() -> String {
    let table = |settings: &[Setting]| {
        let (section, rows) = (settings[0].section(), settings.iter().copied().map(row).collect::<String>());
        format!("\n## {section:?}\n\n| Key | Default | Values | Meaning |\n| --- | --- | --- | --- |\n{rows}")
    };
    Setting::all().collect::<Vec<_>>().chunk_by(|a, b| a.section() == b.section()).map(table).collect()
}

fn row(setting: Setting) -> String {
    let defaults = Document::default();
    let code = |text: &str| if text.is_empty() { String::new() } else { format!("`{text}`") };
    let range = setting.spec().range;
    let span = format!("{} to {}", number_text(range.min), number_text(range.max));
    let values = match setting.control(&defaults) {
        Control::Switch => "`true`, `false`".into(),
        Control::Menu(options) | Control::Chips(options) => {
            options.iter().map(|(name, _)| code(name)).collect::<Vec<_>>().join(", ")
        }
        Control::Slider { or_all: true, .. } => format!("{span}, `all`"),
        Control::Slider { .. } if range == Range::ANY => format!("0 to {}", u32::MAX),
        Control::Slider { .. } => span,
        Control::Text => String::new(),
    };
    let needs = match setting.needs() {
        "" => String::new(),
        needs => format!(" Needs {needs}."),
    };
    let live = if setting.is_live() { " Can change mid-run." } else { "" };
    let (key, default) = (code(setting.key()), code(&setting.text(&defaults)));
    format!("| {key} | {default} | {values} | {}{needs}{live} |\n", setting.help())
}
