//! The images that travel inside a lesson. Its Markdown shows one with `![description][image-NAME]`, where the name
//! is the checksum of its contents.

use std::sync::Arc;

use downhill_common::limits;
use downhill_data::checksum;

use super::{Document, Problem, Range, Value};

pub const IMAGE_PREFIX: &str = "image-";
/// Bitmaps alone, which can neither run script nor load anything.
const FORMATS: [&str; 4] = ["png", "jpeg", "gif", "webp"];

#[derive(Clone, Debug)]
pub struct Image {
    pub name: String,
    /// A `data:` address.
    pub address: Arc<str>,
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Image {
    pub fn new(address: &str) -> Result<Self, String> {
        let is_base64 =
            |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte));
        match address.strip_prefix("data:image/").and_then(|rest| rest.split_once(";base64,")) {
            Some((format, contents)) if FORMATS.contains(&format) && is_base64(contents) => {
                Ok(Self { name: format!("{IMAGE_PREFIX}{}", checksum(address)), address: address.into() })
            }
            _ => Err("an image must be PNG, JPEG, GIF or WebP, in base64".into()),
        }
    }
}

/// The names of the images that some Markdown shows.
pub fn image_names(markdown: &str) -> impl Iterator<Item = &str> {
    let names = markdown.split("][").skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
    names.filter(|name| name.starts_with(IMAGE_PREFIX))
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Images(pub Vec<Image>);

impl Images {
    pub fn get(&self, name: &str) -> Option<&Image> {
        self.0.iter().find(|image| image.name == name)
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|image| image.address.len()).sum()
    }

    pub fn are_large(&self) -> bool {
        self.bytes() > limits::ADDRESS_IMAGE_BYTES
    }

    pub fn add(&mut self, image: Image) -> Result<(), String> {
        if self.0.contains(&image) {
            return Ok(());
        }
        if self.bytes() + image.address.len() > limits::IMAGE_BYTES || self.0.len() >= limits::IMAGES {
            return Err(format!("the limit is {} images and 5 MB in all", limits::IMAGES));
        }
        self.0.push(image);
        Ok(())
    }

    pub fn shown_in(&self, markdown: &str) -> Self {
        Self(self.0.iter().filter(|image| markdown.contains(&image.name)).cloned().collect())
    }
}

impl Value for Images {
    fn read(&mut self, text: &str, _: Range) -> Result<(), Problem> {
        let mut images = Self::default();
        for address in text.split_whitespace() {
            Image::new(address).and_then(|image| images.add(image)).map_err(Problem::Refused)?;
        }
        *self = images;
        Ok(())
    }

    fn write(&self) -> String {
        self.0.iter().map(|image| &*image.address).collect::<Vec<_>>().join(" ")
    }
}

impl Document {
    /// For what is written at every change. The browser keeps each image once, under its name.
    pub fn without_large_images(&self) -> Self {
        let mut doc = self.clone();
        if doc.lesson.images.are_large() {
            doc.lesson.images = Images::default();
        }
        doc
    }
}
