//! The files of a model's folder, as the transformers and sentence-transformers libraries save them.

use std::path::Path;
use std::{fs, io};

use serde::de::DeserializeOwned;

use crate::error::{at, first_line};
use crate::{Error, Result};

pub const CONFIG: &str = "config.json";
pub const TOKENIZER: &str = "tokenizer.json";
pub const WEIGHTS: &str = "model.safetensors";
pub const MODULES: &str = "modules.json";
pub const POOLING: &str = "1_Pooling/config.json";
pub const LENGTH: &str = "sentence_bert_config.json";
pub const PROMPTS: &str = "config_sentence_transformers.json";
pub const OPTIONAL: [&str; 4] = [MODULES, POOLING, LENGTH, PROMPTS];

pub fn bytes(folder: &Path, file: &'static str) -> Result<Vec<u8>> {
    let path = folder.join(file);
    fs::read(&path)
        .map_err(|error| if error.kind() == io::ErrorKind::NotFound { Error::Lacks(file) } else { at(&path)(error) })
}

pub fn json<T: DeserializeOwned>(folder: &Path, file: &'static str) -> Result<T> {
    let bytes = bytes(folder, file)?;
    serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)).map_err(damaged(file))
}

pub fn json_or_default<T: DeserializeOwned + Default>(folder: &Path, file: &'static str) -> Result<T> {
    match json(folder, file) {
        Err(Error::Lacks(_)) => Ok(T::default()),
        read => read,
    }
}

pub fn damaged<E: std::fmt::Display>(file: &'static str) -> impl Fn(E) -> Error {
    move |cause| Error::Damaged { file, cause: first_line(&cause) }
}
