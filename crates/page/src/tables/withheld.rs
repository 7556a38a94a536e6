//! The address holds a table without its unused columns. The whole of it waits in this browser, under the id of
//! the part that was sent.

use downhill_lab::data::Table;
use downhill_lab::settings::Settings;

use super::shelf;
use crate::state::App;

fn key(sent: &Table) -> String {
    format!("whole:{}", sent.id)
}

/// Call whenever these settings are written into the address.
pub fn keep(app: App, settings: &Settings) {
    let sent = settings.table_to_send();
    if !sent.is_empty() && sent != settings.table {
        shelf::keep_text_as(app, &key(&sent), settings.table.text());
    }
}

/// Gives the open table its withheld columns back, if they were withheld here.
pub fn restore(app: App) {
    let sent = app.current().table.clone();
    if sent.withheld() == 0 {
        return;
    }
    app.awaited.update(|awaited| *awaited += 1);
    shelf::fetch_text(&key(&sent), move |text| {
        let whole = text.and_then(|text| Table::parse(text).ok());
        if let Some(whole) = whole.filter(|_| app.current().table == sent) {
            app.adjust(|settings| settings.table = whole);
        }
        app.awaited.update(|awaited| *awaited -= 1);
    });
}
