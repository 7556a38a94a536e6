//! The address holds a table without its unused columns. The whole of it waits in this browser, under the id of
//! the part that was sent.

use downhill_data::Table;
use downhill_document::Document;

use super::blobs;
use crate::state::App;

fn key(sent: &Table) -> String {
    format!("whole:{}", sent.id)
}

/// Call whenever this document is written into the address.
pub fn keep(app: App, doc: &Document) {
    for (whole, sent) in doc.tables_sent().iter().filter(|(whole, sent)| !sent.is_empty() && sent != whole) {
        blobs::keep_text_as(app, &key(sent), whole.text());
    }
}

/// Gives the open tables their withheld columns back, if they were withheld here.
pub fn restore(app: App) {
    for sent in app.current().tables().into_iter().filter(|table| table.withheld() > 0).cloned() {
        app.awaited.update(|awaited| *awaited += 1);
        blobs::fetch_text(&key(&sent), move |text| {
            if let Some(whole) = text.and_then(|text| Table::parse(text).ok()) {
                let mut doc = Document::clone(&app.current());
                doc.map_tables(|table| if *table == sent { whole.clone() } else { table.clone() });
                app.jump_to(doc.into(), app.draft.get_clone_untracked());
            }
            app.awaited.update(|awaited| *awaited -= 1);
        });
    }
}
