//! Brings a model's files from Hugging Face into a cache. A folder there is either whole or absent.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use reqwest::blocking::Response;
use reqwest::{StatusCode, header};

use crate::error::at;
use crate::files::{CONFIG, OPTIONAL, TOKENIZER, WEIGHTS};
use crate::http::Server;
use crate::{Error, Model, Result};

/// Hears how many bytes of the weights have arrived, and of how many. It may stop the download.
pub type Watcher<'a> = &'a dyn Fn(u64, u64) -> ControlFlow<()>;

#[derive(Clone)]
pub struct Hub {
    pub endpoint: String,
    pub token: Option<String>,
    /// How long the hub may stay silent.
    pub patience: Duration,
    pub cache: PathBuf,
}

impl Hub {
    /// Follows the variables of Hugging Face's own clients.
    pub fn from_environment(cache: PathBuf) -> Self {
        let variable = |name| Some(std::env::var(name).ok()?.trim().to_owned()).filter(|value| !value.is_empty());
        let seconds = variable("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|seconds| seconds.parse::<u32>().ok());
        Self {
            endpoint: variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into()),
            token: variable("HF_TOKEN"),
            patience: Duration::from_secs(seconds.unwrap_or(60).into()),
            cache,
        }
    }

    /// Whether loading this model begins with a download.
    pub fn must_download(&self, model: &str) -> bool {
        is_name(model) && !self.folder(model).is_dir()
    }

    /// `model` is a name on the hub, or the whole path of a folder. What is cached needs no network.
    pub fn load<M: Model>(&self, model: &str, watcher: Watcher) -> Result<M> {
        if !is_name(model) {
            return if Path::new(model).is_dir() { M::open(model.as_ref()) } else { Err(Error::NoFolder) };
        }
        let folder = self.folder(model);
        if folder.is_dir() {
            match M::open(&folder) {
                Err(Error::Damaged { .. } | Error::Lacks(_)) => fs::remove_dir_all(&folder).map_err(at(&folder))?,
                opened => return opened,
            }
        }
        self.download::<M>(model, &folder, watcher)?;
        M::open(&folder)
    }

    fn folder(&self, name: &str) -> PathBuf {
        self.cache.join(name.replace('/', "--"))
    }

    fn download<M: Model>(&self, name: &str, folder: &Path, watcher: Watcher) -> Result<()> {
        let staging = folder.with_added_extension("partial");
        fs::create_dir_all(&self.cache).map_err(at(&self.cache))?;
        let lock = folder.with_added_extension("lock");
        let _turn = File::create(&lock).and_then(|file| file.lock().map(|()| file)).map_err(at(&lock))?;
        if folder.is_dir() {
            return Ok(());
        }
        let download = Download { server: Server::new(&self.endpoint, self.patience)?, hub: self, name, staging };
        let quietly: Watcher = &|_, _| ControlFlow::Continue(());
        if !download.file(CONFIG, quietly)? {
            return Err(Error::Unknown);
        }
        for file in OPTIONAL {
            download.file(file, quietly)?;
        }
        // Before the weights, which may be gigabytes of something that cannot be run.
        M::check(&download.staging)?;
        for (file, watcher) in [(TOKENIZER, quietly), (WEIGHTS, watcher)] {
            if !download.file(file, watcher)? {
                return Err(Error::Lacks(file));
            }
        }
        fs::rename(&download.staging, folder).map_err(at(folder))
    }
}

fn is_name(model: &str) -> bool {
    let is_word = |word: &str| {
        word.starts_with(|first: char| first.is_ascii_alphanumeric())
            && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
    };
    model.splitn(2, '/').all(is_word)
}

struct Download<'a> {
    hub: &'a Hub,
    server: Server,
    name: &'a str,
    staging: PathBuf,
}

impl Download<'_> {
    /// `None` if the hub has no such file for this user.
    fn get(&self, file: &str, from: u64) -> Result<Option<Response>> {
        let mut request = self.server.client.get(self.server.below(&format!("{}/resolve/main/{file}", self.name)));
        if let Some(token) = &self.hub.token {
            // reqwest drops it when the hub redirects to another host.
            request = request.bearer_auth(token);
        }
        if from > 0 {
            request = request.header(header::RANGE, format!("bytes={from}-"));
        }
        let response = request.send().map_err(|error| self.server.unreachable(&error))?;
        match response.status() {
            status if status.is_success() => Ok(Some(response)),
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN | StatusCode::NOT_FOUND => Ok(None),
            status => Err(Error::Unreachable { host: self.server.host(), cause: status.to_string() }),
        }
    }

    /// Tells whether the model has this file.
    fn file(&self, file: &str, watcher: Watcher) -> Result<bool> {
        let Some(mut response) = self.get(file, 0)? else { return Ok(false) };
        let total = response.content_length().unwrap_or(0);
        // A part is only ever continued with the version that it began with.
        let mut version = DefaultHasher::new();
        (response.headers().get(header::ETAG), total).hash(&mut version);
        let target = self.staging.join(file);
        let part = target.with_added_extension(format!("{:x}", version.finish()));
        fs::create_dir_all(target.parent().unwrap_or(&self.staging)).map_err(at(&self.staging))?;

        let mut done = fs::metadata(&part).map_or(0, |part| part.len());
        let rest = if (1..total).contains(&done) { self.get(file, done)? } else { None };
        match rest.filter(|rest| rest.status() == StatusCode::PARTIAL_CONTENT) {
            Some(rest) => response = rest,
            None => done = 0,
        }
        let mut output = if done == 0 { File::create(&part) } else { File::options().append(true).open(&part) }
            .map_err(at(&part))?;
        let mut buffer = vec![0; 1 << 16];
        loop {
            if watcher(done, total).is_break() {
                return Err(Error::Cancelled);
            }
            let count = response.read(&mut buffer).map_err(|error| self.server.unreachable(&error))?;
            if count == 0 {
                break;
            }
            output.write_all(&buffer[..count]).map_err(at(&part))?;
            done += count as u64;
        }
        output.sync_data().map_err(at(&part))?;
        drop(output);
        fs::rename(&part, &target).map_err(at(&target))?;
        Ok(true)
    }
}
