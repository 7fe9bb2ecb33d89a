//! The models at work on a real index. The two default models are fetched by name and kept under `target`.

#[allow(dead_code, reason = "it is shared with the tests of the models' own crate")]
#[path = "../../../inference/tests/inference/server.rs"]
mod server;

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use loopbell_api::IndexState;
use loopbell_index::{Index, Job, Options, Search, Summary};
use loopbell_inference::Hub;
use loopbell_settings::Settings;
use loopbell_tools::Models;
use serde_json::json;
use server::{reply, serve};
use tempfile::TempDir;

const FILES: [(&str, &str); 3] = [
    ("a.py", "def charge(card, amount):\n    \"\"\"Take payment for an invoice.\"\"\"\n"),
    ("b.py", "def forecast(city):\n    \"\"\"Predict rain and snow.\"\"\"\n"),
    ("c.py", "def bark(dog):\n    \"\"\"Make the puppy noisy.\"\"\"\n"),
];

struct Rig {
    models: Models,
    index: Arc<Index>,
    _folder: TempDir,
}

fn hub() -> Hub {
    Hub::from_environment(Path::new(env!("CARGO_TARGET_TMPDIR")).join("models"))
}

fn wait_for(what: &str, condition: impl Fn() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < Duration::from_secs(300), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Rig {
    fn new(hub: Hub) -> Self {
        let _folder = tempfile::tempdir().unwrap();
        let root = _folder.path().join("project");
        fs::create_dir(&root).unwrap();
        let index = Arc::new(Index::open(&root, &_folder.path().join("index"), Options::default()).unwrap());
        let rig = Self { models: Models::with_hub(hub), index, _folder };
        FILES.iter().for_each(|(path, text)| rig.write(path, text));
        rig
    }

    fn write(&self, path: &str, text: &str) {
        fs::write(self.index.root().join(path), text).unwrap();
        self.index.update(&[path.into()], &Job::default()).unwrap();
        self.models.fill(self.index.clone());
    }

    fn configure(&self, change: impl FnOnce(&mut loopbell_settings::Index)) {
        let mut settings = Settings::default().index;
        change(&mut settings);
        self.models.configure(&settings);
    }

    fn ready(&self) {
        wait_for("the models", || !self.models.busy());
        assert!(self.models.status().iter().all(|model| model.ready), "{:?}", self.models.status());
    }

    fn found(&self, query: &str) -> Vec<String> {
        self.models.search(&self.index, &Search::new(query)).unwrap().results.into_iter().map(|hit| hit.path).collect()
    }

    fn problem(&self) -> String {
        let problem = || self.models.status().pop()?.problem;
        wait_for("a problem", || problem().is_some());
        problem().unwrap().message
    }

    fn summary(&self, path: &str) -> Summary {
        self.index.snapshot().file(path).unwrap().summary
    }
}

#[test]
fn embeddings_find_a_paraphrase_even_right_after_an_edit() {
    let rig = Rig::new(hub());
    assert_eq!(rig.found("bad weather tomorrow"), [""; 0]);
    rig.configure(|settings| settings.embeddings = true);
    rig.ready();
    assert_eq!(rig.found("bad weather tomorrow")[0], "b.py");
    rig.write("d.py", "def bake(oven):\n    \"\"\"Prepare bread and cake.\"\"\"\n");
    assert_eq!(rig.found("cooking food")[0], "d.py");

    (0..40).for_each(|number| fs::write(rig.index.root().join(format!("{number}.py")), "x = 1\n").unwrap());
    rig.index.refresh(&Job::default()).unwrap();
    assert!(matches!(rig.models.progress(rig.index.root()), Some((IndexState::Embedding, _))));
    assert_eq!(rig.found("noisy puppy")[0], "c.py");

    rig.configure(|_| ());
    assert!(rig.found("cooking food").is_empty() && rig.models.status().is_empty());
}

#[test]
fn the_reranker_lifts_the_result_that_answers_the_query() {
    let rig = Rig::new(hub());
    let query = "how many people live in Berlin";
    rig.write("d.py", "# people live, people live in Berlin, Berlin, people, people live\n");
    rig.write("e.py", "# Berlin has a population of 3.5 million people.\n");
    rig.write("f.py", "# Do people like live music?\n");
    let order = |paths: Vec<String>| paths.iter().position(|path| path == "e.py").unwrap();
    let without = order(rig.found(query));
    rig.configure(|settings| settings.rerank = true);
    rig.ready();
    assert!(order(rig.found(query)) < without, "{:?}", rig.found(query));
}

#[test]
fn search_goes_on_while_a_model_cannot_be_had_and_the_hub_is_asked_again() {
    let up = Arc::new(AtomicBool::new(false));
    let is_up = up.clone();
    let server = serve(move |_| reply(if is_up.load(Ordering::Relaxed) { 404 } else { 503 }, "", ""));
    let cache = tempfile::tempdir().unwrap();
    let rig = Rig::new(Hub { endpoint: server.url, token: None, cache: cache.path().into(), ..hub() });
    rig.configure(|settings| settings.embeddings = true);
    assert!(rig.problem().contains("cannot be downloaded from 127.0.0.1"));
    assert!(rig.found("noisy puppy") == ["c.py"] && !rig.models.busy());
    up.store(true, Ordering::Relaxed);
    wait_for("another try", || rig.problem().contains("has no model named"));
}

#[test]
fn summaries_are_derived_until_their_model_answers_and_a_refused_file_holds_up_no_other() {
    let up = Arc::new(AtomicBool::new(false));
    let is_up = up.clone();
    let server = serve(move |request| {
        let written = json!({ "choices": [{ "message": { "content": "It herds giraffes." } }] });
        match (is_up.load(Ordering::Relaxed), request.body.contains("awkward.py")) {
            (false, _) => String::new(),
            (true, true) => reply(400, "", ""),
            (true, false) => reply(200, "", &written.to_string()),
        }
    });
    let rig = Rig::new(hub());
    let long = |name: &str| {
        (0..200).map(|number| format!("def {name}{number}():\n    return {number}\n\n")).collect::<String>()
    };
    rig.write("awkward.py", &long("odd"));
    rig.write("long.py", &long("step"));
    rig.configure(|settings| settings.summary_url = server.url.clone());
    assert!(rig.problem().contains("cannot be reached"));
    assert!(rig.summary("long.py") == Summary::Derived && !rig.models.busy());

    up.store(true, Ordering::Relaxed);
    wait_for("the summary", || rig.summary("long.py") == Summary::Written);
    assert_eq!(rig.found("giraffes"), ["long.py"]);
    assert_eq!([rig.summary("awkward.py"), rig.summary("a.py")], [Summary::Derived, Summary::None]);

    rig.models.forget(rig.index.root());
    assert_eq!(Arc::strong_count(&rig.index), 1);
}
