//! A cross-encoder: it reads a query and a text together, and says how well the one answers the other.

use std::path::Path;

use candle_nn::{Linear, Module, linear};

use crate::encoder::{self, Architecture, Encoder, misfit};
use crate::{Error, Model, Result};

/// A search waits for every token, and a chunk says what it is in its first lines.
const MAX_TOKENS: usize = 256;

pub struct Reranker {
    encoder: Encoder,
    pooler: Linear,
    classifier: Linear,
}

fn architecture(folder: &Path) -> Result<Architecture> {
    Some(Architecture::read(folder)?).filter(|found| found.classifies).ok_or(Error::OtherTask)
}

impl Model for Reranker {
    fn check(folder: &Path) -> Result<()> {
        architecture(folder).map(drop)
    }

    fn open(folder: &Path) -> Result<Self> {
        let (config, weights) = (architecture(folder)?.config, encoder::weights(folder)?);
        let width = config.hidden_size;
        Ok(Self {
            pooler: linear(width, width, weights.pp("bert.pooler.dense")).map_err(misfit)?,
            classifier: linear(width, 1, weights.pp("classifier")).map_err(misfit)?,
            encoder: Encoder::open(folder, &config, weights.pp("bert"), MAX_TOKENS)?,
        })
    }
}

impl Reranker {
    /// One score for each text; higher is better.
    pub fn scores(&self, query: &str, texts: &[String]) -> Result<Vec<f32>> {
        encoder::each(texts, |text| {
            let first_token =
                self.encoder.encode((self.encoder.clip(query), self.encoder.clip(text)))?.narrow(0, 0, 1)?;
            let score = self.classifier.forward(&self.pooler.forward(&first_token)?.tanh()?)?;
            Ok(score.sum_all()?.to_scalar()?)
        })
    }
}
