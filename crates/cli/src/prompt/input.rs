//! Reads what goes with a prompt, up to the limits.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use loopbell_api::{Excerpt, MAX_IMAGES, MAX_PROMPT, Quote};
use loopbell_model::{Code, Image, Problem};
use loopbell_settings::problem;

pub fn standard_input() -> Result<String, Problem> {
    read_text(io::stdin(), "-".as_ref())
}

/// An editor knows where its selection is from, even if the file is not saved.
pub fn selection(text: String, file: Option<PathBuf>, lines: Option<RangeInclusive<usize>>) -> Result<Quote, Problem> {
    let whole = |file: PathBuf| {
        dunce::canonicalize(&file).or_else(|_| std::path::absolute(&file)).map_err(|error| unreadable(&file, &error))
    };
    let path = file.map(whole).transpose()?;
    Ok(Quote { text, origin: path.map(|path| Excerpt { path, lines: lines.map(RangeInclusive::into_inner) }) })
}

/// One that is too large is read only far enough for the daemon to refuse it.
pub fn image(path: &Path) -> Result<Image, Problem> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_IMAGES as u64 / 4 * 3 + 1).read_to_end(&mut bytes));
    read.map_err(|error| unreadable(path, &error))?;
    let mime = infer::get(&bytes).map(|kind| kind.mime_type()).filter(|mime| Image::can_be(mime));
    let mime = mime.ok_or_else(|| problem!(Code::Usage, "prompt-not-an-image"))?;
    let name = path.file_name().map(|name| name.to_string_lossy().into_owned());
    Ok(Image { mime: mime.to_owned(), base64: BASE64_STANDARD.encode(bytes), name })
}

pub fn quote(path: &Path, lines: Option<RangeInclusive<usize>>) -> Result<Quote, Problem> {
    let real = dunce::canonicalize(path).map_err(|error| unreadable(path, &error))?;
    let mut file = BufReader::new(File::open(&real).map_err(|error| unreadable(path, &error))?);
    let Some((first, last)) = lines.map(RangeInclusive::into_inner) else {
        return Ok(Quote { text: read_text(file, path)?, origin: Some(Excerpt { path: real, lines: None }) });
    };
    for _ in 1..first {
        if file.skip_until(b'\n').map_err(|error| unreadable(path, &error))? == 0 {
            break;
        }
    }
    let (mut bytes, mut count) = (Vec::new(), 0);
    let mut file = file.take(MAX_PROMPT as u64 + 1);
    while count <= last - first && file.read_until(b'\n', &mut bytes).map_err(|error| unreadable(path, &error))? > 0 {
        count += 1;
    }
    if count == 0 {
        return Err(problem!(Code::Usage, "cli-no-such-line", path = path.display().to_string(), line = first));
    }
    let origin = Excerpt { path: real, lines: Some((first, first + count - 1)) };
    Ok(Quote { text: read_text(&bytes[..], path)?, origin: Some(origin) })
}

fn read_text(source: impl Read, name: &Path) -> Result<String, Problem> {
    let mut bytes = Vec::new();
    source.take(MAX_PROMPT as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
    if bytes.len() > MAX_PROMPT {
        return Err(problem!(Code::Refused, "prompt-too-long", mib = MAX_PROMPT >> 20));
    }
    let text = io::read_to_string(&bytes[..]).map_err(|error| unreadable(name, &error))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    problem!(Code::Failed, "cli-unreadable", path = path.display().to_string(), cause = error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_has_the_lines_that_exist_and_says_which() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a b.txt");
        std::fs::write(&path, "\u{feff}one\r\ntwo\r\nthree").unwrap();
        assert_eq!(quote(&path, Some(1..=1)).unwrap().text, "one\r\n");
        let tail = quote(&path, Some(2..=9)).unwrap();
        assert_eq!(tail.text, "two\r\nthree");
        assert_eq!(tail.origin.unwrap().lines, Some((2, 3)));
        assert_eq!(quote(&path, Some(4..=4)).unwrap_err().code, Code::Usage);
    }
}
