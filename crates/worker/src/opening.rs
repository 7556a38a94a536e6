//! The work of the worker that opens a user's file.

use downhill_data::Table;
use downhill_document::link::demo;
use downhill_reader::Progress;

use crate::messages::Opened;

/// Opens a table or a demo file. With it comes the whole text of a table that is too large for a link.
pub fn open(bytes: &[u8], name: &str, progress: Progress) -> Result<(Opened, Option<Table>), String> {
    if let Some(parts) = demo::split(bytes) {
        let (link, table) = parts?;
        return Ok((Opened::Demo { link }, table));
    }
    let sheet = downhill_reader::read(bytes, &mut |share| progress(0.7 * share))?;
    let table = sheet.table(name, &mut |share| progress(0.7 + 0.3 * share))?;
    let linked = table.for_link();
    let opened = Opened::Table { text: linked.text().into(), notices: sheet.notices };
    Ok((opened, linked.is_outline().then_some(table)))
}
