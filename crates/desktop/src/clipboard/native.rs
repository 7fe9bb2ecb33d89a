//! Reading on macOS and Windows. arboard cannot list formats, so the marks of password managers take native calls.

use arboard::Error::ContentNotAvailable;
use arboard::{Clipboard, ImageData};

use crate::transfer::{Content, Error};

pub fn read() -> Result<Content, Error> {
    if is_secret() {
        return Ok(Content::Secret);
    }
    let mut clipboard = Clipboard::new().map_err(Error::failed)?;
    match clipboard.get_text() {
        Err(ContentNotAvailable) => {}
        text => return text.map(Content::Text).map_err(Error::failed),
    }
    match clipboard.get_image() {
        Err(ContentNotAvailable) => Ok(Content::Empty),
        image => as_png(&image.map_err(Error::failed)?).map(Content::Png).map_err(Error::failed),
    }
}

fn as_png(image: &ImageData) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width as u32, image.height as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&image.bytes)?;
    writer.finish()?;
    Ok(file)
}

#[cfg(target_os = "macos")]
fn is_secret() -> bool {
    let formats = objc2_app_kit::NSPasteboard::generalPasteboard().types().map(|formats| formats.to_vec());
    formats.iter().flatten().any(|format| format.to_string() == "org.nspasteboard.ConcealedType")
}

#[cfg(windows)]
fn is_secret() -> bool {
    use clipboard_win::{formats::RawData, get_clipboard, is_format_avail, register_format};
    let present = |name| register_format(name).map(u32::from).filter(|format| is_format_avail(*format));
    // Some managers only keep a password out of the history, by setting this to zero.
    let is_unlisted = present("CanIncludeInClipboardHistory").is_some_and(|format| {
        !get_clipboard::<Vec<u8>, _>(RawData(format)).is_ok_and(|flag| flag.first().is_some_and(|byte| *byte != 0))
    });
    is_unlisted
        || ["ExcludeClipboardContentFromMonitorProcessing", "Clipboard Viewer Ignore"]
            .into_iter()
            .any(|name| present(name).is_some())
}
