//! The work of the worker that encodes a GIF, one frame at a time.

use gif::{Encoder, Frame, Repeat};
use serde::{Deserialize, Serialize};

/// From 1 to 30: one pixel in so many takes part in choosing a frame's colours.
const SAMPLING: i32 = 10;

#[derive(Debug, Serialize, Deserialize)]
pub struct AnimationJob {
    pub width: u16,
    pub height: u16,
    #[serde(with = "serde_bytes")]
    pub rgba: Vec<u8>,
    /// In hundredths of a second.
    pub delay: u16,
    pub is_last: bool,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Encoded {
    /// Empty until the last frame.
    #[serde(with = "serde_bytes")]
    pub file: Vec<u8>,
}

#[derive(Default)]
pub struct Animation(Option<Encoder<Vec<u8>>>);

impl Animation {
    pub fn add(&mut self, job: AnimationJob) -> Result<Encoded, String> {
        self.encode(job).map_err(|error| format!("The animation could not be encoded: {error}."))
    }

    fn encode(&mut self, mut job: AnimationJob) -> Result<Encoded, gif::EncodingError> {
        let mut encoder = match self.0.take() {
            Some(encoder) => encoder,
            None => {
                let mut encoder = Encoder::new(Vec::new(), job.width, job.height, &[])?;
                encoder.set_repeat(Repeat::Infinite)?;
                encoder
            }
        };
        encoder.write_frame(&Frame {
            delay: job.delay,
            ..Frame::from_rgba_speed(job.width, job.height, &mut job.rgba, SAMPLING)
        })?;
        if job.is_last {
            return Ok(Encoded { file: encoder.into_inner()? });
        }
        self.0 = Some(encoder);
        Ok(Encoded::default())
    }
}
