//! A demo file: a line that names the format, the run's link without a limit on its size and, if the link
//! holds only the outline of a table, the whole text of that table.

use percent_encoding::utf8_percent_encode;

use super::Reading;
use crate::data::Table;
use crate::settings::Settings;

const SIGNATURE: &str = "Downhill demo ";
const VERSION: &str = "1";
const LONGEST_PACKED: usize = 10_000;

/// Fails where the cells of a large table are not at hand.
pub fn write(settings: &Settings) -> Result<String, String> {
    let table = settings.table_to_send();
    if table.is_outline() {
        return Err(table.absence());
    }
    let linked = table.for_link();
    let cells = if linked.is_outline() { table.text() } else { "" };
    Ok(format!("{SIGNATURE}{VERSION}\n{}\n{cells}", link_with(settings, linked)))
}

/// A link without a limit on its size.
pub fn link(settings: &Settings) -> String {
    link_with(settings, settings.table_to_send())
}

fn link_with(settings: &Settings, table: Table) -> String {
    // Left unpacked, a value has no limit to what it inflates to.
    let encode = |field @ (key, text): &(String, String)| match text.len() {
        ..=LONGEST_PACKED => super::encode(field),
        _ => format!("{key}={}", utf8_percent_encode(text, super::ESCAPED)),
    };
    super::join(super::fields_to_send(settings, table), encode)
}

/// The link and the large table of a demo file. `None` for any other file.
pub fn split(bytes: &[u8]) -> Option<Result<(String, Option<Table>), String>> {
    const DAMAGED: &str = "This demo file is cut or damaged.";
    let parts = |rest| {
        // A mail program or an editor may have changed the line ends.
        let text = str::from_utf8(rest).map_err(|_| DAMAGED)?.replace("\r\n", "\n");
        let (version, rest) = text.split_once('\n').ok_or(DAMAGED)?;
        if version != VERSION {
            return Err("This demo file is from a newer release of Downhill.");
        }
        let (link, table) = rest.split_once('\n').ok_or(DAMAGED)?;
        let table = (!table.trim().is_empty()).then(|| Table::parse(table.into())).transpose();
        match table.map_err(|_| DAMAGED)? {
            Some(table) if table.is_outline() => Err(DAMAGED),
            table => Ok((link.to_owned(), table)),
        }
    };
    Some(parts(bytes.strip_prefix(SIGNATURE.as_bytes())?).map_err(String::from))
}

/// Reads the link of a demo file.
pub fn read(link: &str) -> Reading {
    super::read_any_length(link)
}
