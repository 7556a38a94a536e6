//! An animated GIF. The page shows each frame's run in turn, and a worker encodes its picture.

use std::rc::Rc;

use downhill_worker::figures::{AnimationJob, Encoded};
use js_sys::Promise;
use sycamore::prelude::*;
use wasm_bindgen::prelude::*;

pub use downhill_document::Motion;

use super::{Figure, Fonts, file_name, layout};
use crate::author::page::{self, message, outcome};
use crate::download::download;
use crate::state::App;
use crate::widgets::context_of;
use crate::workers::Client;

/// In pixels.
const WIDEST: f64 = 1100.0;
/// In milliseconds.
const PATIENCE: f64 = 30_000.0;
/// In hundredths of a second: a frame, one that has to be read, and the last.
const DELAYS: [u16; 3] = [10, 90, 200];

async fn ask(encoder: &Rc<Client>, job: AnimationJob) -> Result<Encoded, String> {
    let job = serde_wasm_bindgen::to_value(&job).expect("a job is plain data");
    let answered = Promise::new(&mut |resolve, reject| {
        let (encoder, job) = (encoder.clone(), job.clone());
        let fail = move |cause: &str| _ = reject.call1(&JsValue::NULL, &js_sys::Error::new(cause));
        encoder.clone().start(move |started| {
            if let Err(cause) = started {
                return fail(&cause);
            }
            encoder.post(&job);
            encoder.receive(PATIENCE, move |reply| match reply {
                Ok(reply) => _ = resolve.call1(&JsValue::NULL, &reply),
                Err(_) => fail("The animation could not be encoded."),
            });
        });
    });
    serde_wasm_bindgen::from_value::<Result<Encoded, String>>(outcome(answered).await?)
        .map_err(|error| error.to_string())?
}

/// `progress` holds the share that is done. Emptying it cancels the work.
pub fn save(app: App, subject: String, title: String, motion: Motion, progress: Signal<Option<f64>>) {
    // Work that has just been cancelled still has the page.
    if page::find(".page[data-posing='true']").is_some() {
        return;
    }
    progress.set(Some(0.0));
    let (encoder, doc) = (Client::new("encoder"), app.current());
    let (frames, is_wanted) = (motion.frames(&doc), move || progress.get_untracked().is_some());
    let delay = DELAYS[usize::from(motion == Motion::Timeline && doc.view.stride.is_fine())];
    let record = {
        let encoder = encoder.clone();
        async move {
            let (fonts, count, mut canvas) = (Fonts::load().await?, frames.len(), None);
            for (frame, number) in frames.into_iter().zip(1..) {
                page::pose(app, frame, is_wanted).await?;
                if !is_wanted() {
                    return Ok(());
                }
                let figure = Figure::of(app, &subject, &title, &fonts)?;
                let canvas = canvas.get_or_insert_with(|| figure.canvas((WIDEST / figure.width).min(1.5)));
                figure.paint(canvas, &layout::ground(app)).await?;
                let (width, height) = (canvas.width() as u16, canvas.height() as u16);
                let rgba = context_of(canvas)
                    .get_image_data(0.0, 0.0, width.into(), height.into())
                    .map_err(message)?
                    .data()
                    .0;
                let is_last = number == count;
                let job = AnimationJob {
                    width,
                    height,
                    rgba,
                    delay: if is_last { DELAYS[2] } else { delay },
                    is_last,
                };
                let Encoded { file } = ask(&encoder, job).await?;
                if is_wanted() {
                    progress.set(Some(number as f64 / count as f64));
                    if is_last {
                        download(&file_name(&subject, "gif"), "image/gif", &file);
                    }
                }
            }
            Ok(())
        }
    };
    page::spawn(async move {
        let outcome = record.await;
        encoder.stop();
        app.pose(None);
        progress.set(None);
        outcome
    });
}
