//! Turns a text into a vector, so that texts of like meaning lie close together.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::encoder::{self, Architecture, Encoder};
use crate::files::{self, LENGTH, MODULES, POOLING, PROMPTS};
use crate::{Error, Model, Result};

const MAX_TOKENS: usize = 512;

pub struct Embedder {
    encoder: Encoder,
    recipe: Recipe,
}

enum Pooling {
    Mean,
    FirstToken,
    Max,
}

/// How the model's makers say that it is to be used.
struct Recipe {
    architecture: Architecture,
    pooling: Pooling,
    max_tokens: usize,
    query_prefix: String,
    document_prefix: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Prompts {
    prompts: BTreeMap<String, String>,
    default_prompt_name: Option<String>,
}

impl Prompts {
    fn first_of(&self, names: &[&str]) -> String {
        let mut names = names.iter().copied().chain(self.default_prompt_name.as_deref());
        names.find_map(|name| self.prompts.get(name).filter(|prompt| !prompt.is_empty())).cloned().unwrap_or_default()
    }
}

impl Recipe {
    fn read(folder: &Path) -> Result<Self> {
        let architecture = Architecture::read(folder)?;
        if architecture.classifies {
            return Err(Error::OtherTask);
        }
        let modules: Vec<Value> = files::json_or_default(folder, MODULES)?;
        let mut steps = modules.iter().filter_map(|module| module["type"].as_str()?.rsplit('.').next());
        if let Some(step) = steps.find(|step| !["Transformer", "Pooling", "Normalize"].contains(step)) {
            return Err(Error::Unsupported(format!("bert + {step}")));
        }
        let length: Value = files::json_or_default(folder, LENGTH)?;
        let prompts: Prompts = files::json_or_default(folder, PROMPTS)?;
        Ok(Self {
            architecture,
            pooling: pooling(&files::json_or_default(folder, POOLING)?)?,
            max_tokens: length["max_seq_length"].as_u64().map_or(MAX_TOKENS, |most| MAX_TOKENS.min(most as usize)),
            query_prefix: prompts.first_of(&["query"]),
            document_prefix: prompts.first_of(&["document", "passage", "corpus"]),
        })
    }
}

/// Older files have a flag for each way, and newer ones name it.
fn pooling(written: &BTreeMap<String, Value>) -> Result<Pooling> {
    let flagged =
        written.iter().filter(|(_, on)| **on == true).filter_map(|(key, _)| key.strip_prefix("pooling_mode_"));
    let ways: Vec<_> = flagged.chain(written.get("pooling_mode").and_then(Value::as_str)).collect();
    match ways[..] {
        [] | ["mean" | "mean_tokens" | "mean_sqrt_len_tokens"] => Ok(Pooling::Mean),
        ["cls" | "cls_token"] => Ok(Pooling::FirstToken),
        ["max" | "max_tokens"] => Ok(Pooling::Max),
        _ => Err(Error::Unsupported(format!("bert + {}", ways.join(" + ")))),
    }
}

impl Model for Embedder {
    fn check(folder: &Path) -> Result<()> {
        Recipe::read(folder).map(drop)
    }

    fn open(folder: &Path) -> Result<Self> {
        let recipe = Recipe::read(folder)?;
        let encoder = Encoder::open(folder, &recipe.architecture.config, encoder::weights(folder)?, recipe.max_tokens)?;
        Ok(Self { encoder, recipe })
    }
}

impl Embedder {
    pub fn query(&self, query: &str) -> Result<Vec<f32>> {
        self.embed(&self.recipe.query_prefix, query)
    }

    pub fn documents(&self, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        encoder::each(texts, |text| self.embed(&self.recipe.document_prefix, text))
    }

    /// Of length 1, so that a dot product is a cosine.
    fn embed(&self, prefix: &str, text: &str) -> Result<Vec<f32>> {
        let tokens = self.encoder.encode(format!("{prefix}{}", self.encoder.clip(text)))?;
        let pooled = match self.recipe.pooling {
            Pooling::Mean => tokens.mean(0)?,
            Pooling::FirstToken => tokens.get(0)?,
            Pooling::Max => tokens.max(0)?,
        };
        Ok(pooled.broadcast_div(&pooled.sqr()?.sum_all()?.sqrt()?)?.to_vec1()?)
    }
}
