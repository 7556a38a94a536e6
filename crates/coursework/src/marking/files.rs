//! Finds the hand-ins among some files, and inside the zips that course platforms give.

use std::io::{Cursor, Read};

use downhill_common::{format, limits};
use downhill_document::homework::HandIn;

use super::report::{Cause, SetAside};

/// A student may zip their own file, and the platform then zips everybody's.
const DEEPEST_ZIP: usize = 2;
const ZIP_SIGNATURE: &[u8] = b"PK";
/// These are zips too, and hold no hand-in.
const OFFICE_ENDINGS: [&str; 6] = [".docx", ".xlsx", ".pptx", ".odt", ".ods", ".pages"];
/// Enough to tell a hand-in by, even in UTF-16.
const BEGINNING: u64 = 128;

#[derive(Default)]
pub struct Pile {
    /// Each file's name and text.
    pub(super) hand_ins: Vec<(String, String)>,
    pub(super) set_aside: Vec<SetAside>,
    files: usize,
    unpacked: usize,
}

fn text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// What an operating system leaves in a folder.
fn is_litter(name: &str) -> bool {
    name.split('/').any(|part| {
        matches!(part, "__MACOSX" | ".DS_Store" | "Thumbs.db" | "desktop.ini") || part.starts_with("._")
    })
}

impl Pile {
    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        self.take(name, &mut Cursor::new(bytes), 0);
    }

    /// For a file that could not be read at all.
    pub fn refuse(&mut self, name: &str, text: &str) {
        self.set_aside.push(SetAside { file: name.into(), cause: Cause::Damaged, text: text.into() });
    }

    fn is_full(&self) -> bool {
        self.files > limits::MARKED_FILES
    }

    fn take(&mut self, name: &str, file: &mut dyn Read, depth: usize) {
        if is_litter(name) || self.is_full() {
            return;
        }
        self.files += 1;
        if let Err((cause, text)) = self.read(name, file, depth) {
            self.set_aside.push(SetAside { file: name.into(), cause, text });
        }
    }

    fn read(&mut self, name: &str, file: &mut dyn Read, depth: usize) -> Result<(), (Cause, String)> {
        let (mut bytes, too_large) = (Vec::new(), |text: &str| Err((Cause::TooLarge, text.into())));
        let damaged = |_| (Cause::Damaged, "It could not be unpacked.".to_owned());
        if self.is_full() {
            let most = format::count(limits::MARKED_FILES as u64);
            return too_large(&format!(
                "The limit is {most} files. This one and those after it were not read."
            ));
        }
        file.take(BEGINNING).read_to_end(&mut bytes).map_err(damaged)?;

        let is_zip = bytes.starts_with(ZIP_SIGNATURE)
            && !OFFICE_ENDINGS.iter().any(|ending| name.to_ascii_lowercase().ends_with(ending));
        let (most, limit) = match is_zip {
            true if depth >= DEEPEST_ZIP => return too_large("It is a zip inside two others."),
            true => (limits::ZIP_BYTES, "The limit for a zip is 200 MB."),
            false if HandIn::begins(&text(&bytes)) => {
                (limits::HAND_IN_BYTES, "The limit for a hand-in is 2 MB.")
            }
            false if bytes.is_empty() => return Err((Cause::Damaged, "It is empty.".into())),
            false => return Err((Cause::NotAHandIn, "It is not a hand-in.".into())),
        };
        let room =
            if depth == 0 { most } else { limits::UNPACKED_BYTES.saturating_sub(self.unpacked).min(most) };
        let outcome = file.take(room as u64).read_to_end(&mut bytes);
        self.unpacked += if depth == 0 { 0 } else { bytes.len() };
        outcome.map_err(damaged)?;
        match bytes.len() {
            length if length > most => too_large(limit),
            length if length > room => too_large("The limit for all that is unpacked is 200 MB."),
            _ if is_zip => self.unzip(name, &bytes, depth),
            _ => {
                self.hand_ins.push((name.into(), text(&bytes)));
                Ok(())
            }
        }
    }

    fn unzip(&mut self, name: &str, bytes: &[u8], depth: usize) -> Result<(), (Cause, String)> {
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes))
            .map_err(|_| (Cause::Damaged, "This zip is cut or damaged.".into()))?;
        for index in 0..zip.len() {
            let inner = zip.name_for_index(index).and_then(Result::ok).unwrap_or_default().replace('\\', "/");
            let path = if depth == 0 { inner } else { format!("{name}/{inner}") };
            match zip.by_index(index) {
                _ if path.ends_with('/') || self.is_full() => {}
                Ok(mut file) => self.take(&path, &mut file, depth + 1),
                Err(_) => {
                    self.files += 1;
                    self.refuse(&path, "It is damaged, has a password, or is packed in an unusual way.");
                }
            }
        }
        Ok(())
    }
}
