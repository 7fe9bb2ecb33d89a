use std::fs;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::time::Duration;

use loopbell_inference::{Embedder, Error, Hub, Model, Result};
use tempfile::TempDir;

use crate::server::{Request, Server, reply, serve};

/// Stands for a model where only its bytes matter.
#[derive(Debug, PartialEq)]
struct Weights(String);

impl Model for Weights {
    fn check(_: &Path) -> Result<()> {
        Ok(())
    }

    fn open(folder: &Path) -> Result<Self> {
        fs::read_to_string(folder.join("model.safetensors")).map(Self).map_err(|_| Error::Lacks("model.safetensors"))
    }
}

fn hub(server: &Server) -> (Hub, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let (endpoint, cache) = (format!("{}/mirror/", server.url), folder.path().join("models"));
    (Hub { endpoint, token: Some("secret".into()), patience: Duration::from_secs(60), cache }, folder)
}

fn load<M: Model>(hub: &Hub, model: &str) -> Result<M> {
    hub.load(model, &|_, _| Continue(()))
}

fn model_with(mut weights: impl FnMut(&Request) -> String + Send + 'static) -> Server {
    serve(move |request| match request.path.strip_prefix("/mirror/a/b.1/resolve/main/") {
        Some("config.json" | "tokenizer.json") => reply(200, "", r#"{"model_type": "mpnet"}"#),
        Some("model.safetensors") => weights(request),
        _ => reply(404, "", ""),
    })
}

fn cut_short(whole: &str) -> String {
    whole[..whole.len() - 6].to_owned()
}

#[test]
fn a_broken_download_goes_on_where_it_stopped_and_then_needs_no_network() {
    let server = model_with(|request| match request.header("range") {
        Some("bytes=4-") => reply(206, "", "456789"),
        _ => cut_short(&reply(200, "ETag: one\r\n", "0123456789")),
    });
    let (hub, _folder) = hub(&server);
    assert!(matches!(load::<Weights>(&hub, "a/b.1"), Err(Error::Unreachable { .. })));
    assert!(hub.must_download("a/b.1"));
    assert_eq!(load::<Weights>(&hub, "a/b.1").unwrap().0, "0123456789");

    server.requests.lock().unwrap().clear();
    assert_eq!(load::<Weights>(&hub, "a/b.1").unwrap().0, "0123456789");
    assert!(!hub.must_download("a/b.1") && server.requests.lock().unwrap().is_empty());
}

#[test]
fn a_part_is_not_continued_with_another_version_or_by_a_server_without_ranges() {
    for second in ["ETag: two\r\n", "ETag: one\r\n"] {
        let mut first = Some(cut_short(&reply(200, "ETag: one\r\n", "0123456789")));
        let server = model_with(move |request| match request.header("range") {
            Some(_) if second.contains("two") => reply(206, second, "efghij"),
            _ => first.take().unwrap_or_else(|| reply(200, second, "abcdefghij")),
        });
        let (hub, _folder) = hub(&server);
        assert!(load::<Weights>(&hub, "a/b.1").is_err());
        assert_eq!(load::<Weights>(&hub, "a/b.1").unwrap().0, "abcdefghij");
    }
}

#[test]
fn the_token_goes_to_the_hub_and_not_to_where_it_redirects() {
    let storage = serve(|_| reply(200, "", "weights"));
    let location = format!("Location: {}/blob\r\n", storage.url);
    let server = model_with(move |_| reply(302, &location, ""));
    let (hub, _folder) = hub(&server);
    assert_eq!(load::<Weights>(&hub, "a/b.1").unwrap().0, "weights");
    assert!(server.requests.lock().unwrap().iter().all(|sent| sent.header("authorization") == Some("bearer secret")));
    assert_eq!(storage.requests.lock().unwrap()[0].header("authorization"), None);
}

#[test]
fn the_watcher_hears_the_size_and_can_stop_the_download() {
    let (hub, _folder) = hub(&model_with(|_| reply(200, "", "weights")));
    let stopped =
        hub.load::<Weights>("a/b.1", &|done, total| if (done, total) == (0, 7) { Break(()) } else { Continue(()) });
    assert!(matches!(stopped, Err(Error::Cancelled)) && hub.must_download("a/b.1"));
}

#[test]
fn a_cached_model_that_lost_a_file_is_fetched_again() {
    let (hub, _folder) = hub(&model_with(|_| reply(200, "", "weights")));
    load::<Weights>(&hub, "a/b.1").unwrap();
    fs::remove_file(hub.cache.join("a--b.1/model.safetensors")).unwrap();
    assert_eq!(load::<Weights>(&hub, "a/b.1").unwrap().0, "weights");
}

#[test]
fn each_failure_names_its_cause() {
    let server = model_with(|_| reply(404, "", ""));
    let (hub, folder) = hub(&server);
    assert!(matches!(load::<Embedder>(&hub, "a/b.1"), Err(Error::Unsupported(family)) if family == "mpnet"));
    assert!(server.requests.lock().unwrap().iter().all(|sent| !sent.path.ends_with("safetensors")));
    assert!(matches!(load::<Weights>(&hub, "a/b.1"), Err(Error::Lacks("model.safetensors"))));
    assert!(matches!(load::<Weights>(&hub, "a/typo"), Err(Error::Unknown)));
    assert!(matches!(load::<Weights>(&hub, "../a"), Err(Error::NoFolder)));
    assert!(matches!(load::<Embedder>(&hub, folder.path().to_str().unwrap()), Err(Error::Lacks("config.json"))));

    let (hub, _folder) = self::hub(&serve(|_| reply(503, "", "")));
    assert!(matches!(load::<Weights>(&hub, "a/b.1"), Err(Error::Unreachable { .. })));
}
