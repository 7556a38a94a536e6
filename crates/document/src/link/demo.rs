//! A demo file: a line that names the format, the run's link without a limit on its size and, if the link
//! holds only the outline of a table, the whole text of that table.

use downhill_data::Table;

use crate::fields::{Parsed, encode_unlimited};
use crate::settings::Document;

const SIGNATURE: &str = "Downhill demo ";
const VERSION: &str = "1";

/// Fails where the cells of a large table are not at hand.
pub fn write(doc: &Document) -> Result<String, String> {
    let mut sent = doc.as_sent();
    sent.lesson.published.clear();
    let large: Vec<Table> =
        sent.tables().into_iter().filter(|table| table.for_link().is_outline()).cloned().collect();
    let cells = match &large[..] {
        [] => "",
        [table] if table.is_outline() => return Err(table.absence()),
        [table] => table.text(),
        _ => return Err("A file can hold only one table of over 200 KB, and this lesson has more.".into()),
    };
    sent.map_tables(Table::for_link);
    Ok(format!("{SIGNATURE}{VERSION}\n{}\n{cells}", super::join(super::fields_of(&sent), encode_unlimited)))
}

/// A link without a limit on its size.
pub fn link(doc: &Document) -> String {
    super::join(super::fields_of(&doc.as_sent()), encode_unlimited)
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
    let bytes = bytes.trim_prefix("\u{feff}".as_bytes());
    Some(parts(bytes.strip_prefix(SIGNATURE.as_bytes())?).map_err(String::from))
}

/// A demo file's document, with the cells of its large table in it.
pub fn whole(file: &[u8]) -> Result<Document, String> {
    let (link, large) = split(file).ok_or("This is no demo file.")??;
    let mut doc = read(&link).doc;
    doc.map_tables(|table| large.clone().filter(|large| large.id == table.id).unwrap_or(table.clone()));
    Ok(doc)
}

/// Reads the link of a demo file.
pub fn read(link: &str) -> Parsed {
    super::read_in(Default::default(), link)
}
