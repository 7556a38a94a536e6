//! The work of the worker that opens a user's file.

use downhill_data::Table;
use downhill_document::link::demo;
use downhill_reader::{Assumed, Choices, Progress};

use crate::messages::Opened;

/// Opens a table or a demo file. With it comes the whole text of a table that is too large for a link.
pub fn open(bytes: &[u8], name: &str, choices: &Choices, progress: Progress) -> (Opened, Option<Table>) {
    match demo::split(bytes) {
        Some(Ok((link, table))) => return (Opened::Demo { link }, table),
        Some(Err(cause)) => return (Opened::Refused { cause, assumed: Assumed::default() }, None),
        None => {}
    }
    let (assumed, sheet) = downhill_reader::read(bytes, choices, &mut |share| progress(0.7 * share));
    match sheet
        .and_then(|sheet| Ok((sheet.table(name, &mut |share| progress(0.7 + 0.3 * share))?, sheet.notices)))
    {
        Ok((table, notices)) => {
            let linked = table.for_link();
            (
                Opened::Table { text: linked.text().into(), notices, assumed },
                linked.is_outline().then_some(table),
            )
        }
        Err(cause) => (Opened::Refused { cause, assumed }, None),
    }
}
