//! A BERT network with its tokenizer: the body of both kinds of model.

use std::num::NonZeroUsize;
use std::path::Path;
use std::thread;

use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::bert::{self, BertModel};
use serde::Deserialize;
use serde_json::Value;
use tokenizers::{EncodeInput, Tokenizer, TruncationParams};

use crate::error::first_line;
use crate::files::{self, CONFIG, TOKENIZER, WEIGHTS, damaged};
use crate::{Error, Result};

const MAX_THREADS: usize = 4;
/// More bytes than any token has on average, so cutting a text here first loses nothing that the model would see.
const BYTES_PER_TOKEN: usize = 32;

pub struct Architecture {
    pub config: bert::Config,
    /// Whether it ends in a layer that scores a text, as a cross-encoder does.
    pub classifies: bool,
}

impl Architecture {
    pub fn read(folder: &Path) -> Result<Self> {
        let written: Value = files::json(folder, CONFIG)?;
        let family = written["model_type"].as_str().unwrap_or("?");
        if family != "bert" {
            return Err(Error::Unsupported(family.to_owned()));
        }
        let config =
            bert::Config::deserialize(&written).map_err(|error| Error::Unsupported(format!("bert ({error})")))?;
        let classifies =
            written["architectures"][0].as_str().is_some_and(|name| name.ends_with("ForSequenceClassification"));
        Ok(Self { config, classifies })
    }
}

pub fn weights(folder: &Path) -> Result<VarBuilder<'static>> {
    VarBuilder::from_buffered_safetensors(files::bytes(folder, WEIGHTS)?, DType::F32, &Device::Cpu)
        .map_err(damaged(WEIGHTS))
}

/// For weights that do not fit the architecture.
pub fn misfit(error: candle_core::Error) -> Error {
    Error::Unsupported(format!("bert ({})", first_line(&error)))
}

pub struct Encoder {
    network: BertModel,
    tokenizer: Tokenizer,
    max_tokens: usize,
}

impl Encoder {
    pub fn open(folder: &Path, config: &bert::Config, weights: VarBuilder, max_tokens: usize) -> Result<Self> {
        let max_tokens = max_tokens.min(config.max_position_embeddings).max(8);
        let mut tokenizer: Tokenizer =
            Tokenizer::from_bytes(files::bytes(folder, TOKENIZER)?).map_err(damaged(TOKENIZER))?;
        let truncation = TruncationParams { max_length: max_tokens, ..TruncationParams::default() };
        tokenizer.with_padding(None).with_truncation(Some(truncation)).map_err(damaged(TOKENIZER))?;
        Ok(Self { network: BertModel::load(weights, config).map_err(misfit)?, tokenizer, max_tokens })
    }

    pub fn clip<'a>(&self, text: &'a str) -> &'a str {
        &text[..text.floor_char_boundary(self.max_tokens * BYTES_PER_TOKEN)]
    }

    /// One row for each token. Texts go one at a time, since padding a batch costs a CPU more than batching gains.
    pub fn encode<'a>(&self, input: impl Into<EncodeInput<'a>>) -> Result<Tensor> {
        let tokens = self.tokenizer.encode_fast(input, true).map_err(|error| Error::Run(error.to_string()))?;
        let row = |numbers: &[u32]| Tensor::new(numbers, &Device::Cpu)?.unsqueeze(0);
        Ok(self.network.forward(&row(tokens.get_ids())?, &row(tokens.get_type_ids())?, None)?.squeeze(0)?)
    }
}

/// Spreading whole texts over the cores wastes less than spreading each step of one.
pub fn each<T: Send>(texts: &[String], run: impl Fn(&str) -> Result<T> + Sync) -> Result<Vec<T>> {
    let threads = thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MAX_THREADS);
    let run_all = |share: &[String]| share.iter().map(|text| run(text)).collect::<Result<Vec<_>>>();
    thread::scope(|scope| {
        let shares = texts.chunks(texts.len().div_ceil(threads).max(1));
        let running: Vec<_> = shares.map(|share| scope.spawn(|| run_all(share))).collect();
        let ended: Vec<_> = running.into_iter().map(thread::ScopedJoinHandle::join).collect();
        let mut all = Vec::with_capacity(texts.len());
        for share in ended {
            all.extend(share.map_err(|_| Error::Run("panic".into()))??);
        }
        Ok(all)
    })
}
