//! The two default models, fetched by name and kept under `target`.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use loopbell_inference::{Embedder, Error, Hub, Model, Reranker, Result};

const EMBEDDER: &str = "sentence-transformers/all-MiniLM-L6-v2";
const RERANKER: &str = "cross-encoder/ms-marco-MiniLM-L6-v2";

fn hub() -> Hub {
    Hub::from_environment(Path::new(env!("CARGO_TARGET_TMPDIR")).join("models"))
}

fn load<M: Model>(model: &str) -> Result<M> {
    hub().load(model, &|_, _| ControlFlow::Continue(()))
}

fn cosine(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

/// The sentences and figures are those of the Sentence Transformers quickstart.
#[test]
fn the_embedder_gives_its_published_similarities() {
    let embedder: Embedder = load(EMBEDDER).unwrap();
    let query = embedder.query("The weather is lovely today.").unwrap();
    let others =
        embedder.documents(&["It's so sunny outside!", "He drove to the stadium.", ""].map(String::from)).unwrap();
    for (other, published) in others.iter().zip([0.6660, 0.1046]) {
        assert!((cosine(&query, other) - published).abs() < 0.001, "{}", cosine(&query, other));
    }
    assert!((cosine(&others[2], &others[2]) - 1.0).abs() < 0.001);
    assert!(matches!(load::<Reranker>(EMBEDDER), Err(Error::OtherTask)));
}

/// The texts and figures are those of the model's card.
#[test]
fn the_reranker_gives_its_published_scores() {
    let reranker: Reranker = load(RERANKER).unwrap();
    let texts = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.",
        "Berlin is well known for its museums.",
    ];
    let scores = reranker.scores("How many people live in Berlin?", &texts.map(String::from)).unwrap();
    assert!((scores[0] - 8.607).abs() < 0.01 && (scores[1] + 4.320).abs() < 0.01, "{scores:?}");
    assert!(matches!(load::<Embedder>(RERANKER), Err(Error::OtherTask)));
}

#[test]
fn a_folder_is_used_as_its_own_files_say() {
    let plain: Embedder = load(EMBEDDER).unwrap();
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    for file in ["config.json", "tokenizer.json", "model.safetensors"] {
        fs::hard_link(hub().cache.join(EMBEDDER.replace('/', "--")).join(file), folder.path().join(file)).unwrap();
    }
    let write = |file: &str, text: &str| fs::write(folder.path().join(file), text).unwrap();
    let open = || load::<Embedder>(folder.path().to_str().unwrap());

    write("config_sentence_transformers.json", "\u{feff}{\"prompts\": {\"query\": \"find \", \"passage\": \"code \"}}");
    write("sentence_bert_config.json", r#"{"max_seq_length": 8}"#);
    let prefixed = open().unwrap();
    assert_eq!(prefixed.query("a bell").unwrap(), plain.query("find a bell").unwrap());
    assert_eq!(prefixed.documents(&["a ".repeat(100_000)]).unwrap()[0], plain.query("code a a a a a").unwrap());

    fs::create_dir(folder.path().join("1_Pooling")).unwrap();
    write("1_Pooling/config.json", r#"{"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false}"#);
    assert!(cosine(&open().unwrap().query("a bell").unwrap(), &prefixed.query("a bell").unwrap()) < 0.9);

    write("modules.json", r#"[{"type": "sentence_transformers.models.Dense"}]"#);
    assert!(matches!(open(), Err(Error::Unsupported(part)) if part == "bert + Dense"));
}
