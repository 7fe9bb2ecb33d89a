//! The optional models inside the worker: loading them, their work in the background, and their part in a search.
//! Whatever becomes of a model, a search gives at least what the index alone would.

mod embedding;
mod lane;
mod problems;
mod project;
mod slot;
mod summaries;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use loopbell_api::{IndexModel, IndexModelRole, IndexProgress, IndexState};
use loopbell_index::{Found, Hit, Index, Search, as_prose, rerank};
use loopbell_inference::{Hub, Reranker};
use loopbell_model::Problem;
use parking_lot::Mutex;

use self::embedding::Embedding;
use self::lane::Lane;
use self::project::Project;
use self::slot::Slot;
use self::summaries::Summariser;

/// How many results the cross-encoder reads. Each costs a search some tens of milliseconds.
const RERANKED: usize = 20;

#[derive(Clone)]
pub struct Models(Arc<Shared>);

struct Shared {
    hub: Hub,
    chosen: Mutex<Chosen>,
    projects: Mutex<HashMap<PathBuf, Arc<Project>>>,
    vectors: Lane,
    summaries: Lane,
}

#[derive(Clone, Default)]
struct Chosen {
    embedding: Option<Arc<Slot<Embedding>>>,
    reranker: Option<Arc<Slot<Reranker>>>,
    summariser: Option<Arc<Summariser>>,
}

impl Models {
    /// `cache` is loopbell's cache folder.
    pub fn new(cache: &Path) -> Self {
        Self::with_hub(Hub::from_environment(cache.join("models")))
    }

    pub fn with_hub(hub: Hub) -> Self {
        Self(Arc::new_cyclic(|shared: &Weak<Shared>| {
            let lane = |step: fn(Chosen, &Project) -> Result<bool, Problem>| {
                let shared = shared.clone();
                Lane::new(move |project| {
                    shared.upgrade().map(|shared| shared.chosen()).map_or(Ok(false), |chosen| step(chosen, project))
                })
            };
            Shared {
                hub,
                chosen: Mutex::default(),
                projects: Mutex::default(),
                vectors: lane(|chosen, project| chosen.embedder().map_or(Ok(false), |model| model.fill_some(project))),
                summaries: lane(|chosen, project| {
                    chosen.summariser.map_or(Ok(false), |model| model.write_some(project))
                }),
            }
        }))
    }

    /// Does nothing unless a model's setting has changed.
    pub fn configure(&self, settings: &loopbell_settings::Index) {
        let Shared { hub, chosen, summaries, .. } = &*self.0;
        let mut chosen = chosen.lock();

        let name = settings.embeddings.then_some(&settings.embedding_model);
        if chosen.embedding.as_ref().map(|slot| &slot.name) != name {
            let shared = Arc::downgrade(&self.0);
            let fill_all = move || {
                if let Some(shared) = shared.upgrade() {
                    shared.vectors.start_over(shared.projects());
                }
            };
            chosen.embedding = name.map(|name| Slot::load(hub, name, fill_all));
            self.0.projects().iter().for_each(|project| project.unload_vectors());
        }
        let name = settings.rerank.then_some(&settings.rerank_model);
        if chosen.reranker.as_ref().map(|slot| &slot.name) != name {
            chosen.reranker = name.map(|name| Slot::load(hub, name, || ()));
        }
        let server = (!settings.summary_url.is_empty()).then_some((&settings.summary_url, &settings.summary_model));
        if chosen.summariser.as_ref().map(|model| (&model.url, &model.name)) != server {
            chosen.summariser = server.map(|(url, name)| Arc::new(Summariser::new(url, name)));
            summaries.start_over(self.0.projects());
        }
    }

    /// Brings this index's vectors and summaries up to date, in the background.
    pub fn fill(&self, index: Arc<Index>) {
        let project = self.0.projects.lock().entry(index.root().to_owned()).or_default().clone();
        project.hold(Some(index));
        let chosen = self.0.chosen();
        if chosen.embedding.is_some() {
            self.0.vectors.add(project.clone());
        }
        if chosen.summariser.is_some() {
            self.0.summaries.add(project);
        }
    }

    /// Once this returns, nothing more is written to the project's folder.
    pub fn forget(&self, root: &Path) {
        let project = self.0.projects.lock().remove(root);
        if let Some(project) = project {
            project.hold(None);
        }
    }

    /// Work that waits for a server to come back does not count.
    pub fn busy(&self) -> bool {
        let Chosen { embedding, reranker, .. } = self.0.chosen();
        embedding.is_some_and(|slot| slot.busy())
            || reranker.is_some_and(|slot| slot.busy())
            || self.0.vectors.busy()
            || self.0.summaries.busy()
    }

    /// The models that are switched on.
    pub fn status(&self) -> Vec<IndexModel> {
        let Chosen { embedding, reranker, summariser } = self.0.chosen();
        let at_work = |model: IndexModel, lane: &Lane| match lane.failure() {
            Some(problem) if model.ready => IndexModel { ready: false, problem: Some(problem), ..model },
            _ => model,
        };
        let embedding = embedding.map(|slot| at_work(slot.status(IndexModelRole::Embedding), &self.0.vectors));
        let reranker = reranker.map(|slot| slot.status(IndexModelRole::Reranking));
        let summariser = summariser.map(|model| at_work(model.status(), &self.0.summaries));
        [embedding, reranker, summariser].into_iter().flatten().collect()
    }

    /// The work that is under way for this project.
    pub fn progress(&self, root: &Path) -> Option<(IndexState, IndexProgress)> {
        let (chosen, project) = (self.0.chosen(), self.0.project(root)?);
        let vectors = chosen.embedder().filter(|_| self.0.vectors.failure().is_none());
        let vectors = vectors.and_then(|model| Some((IndexState::Embedding, model.progress(&project)?)));
        let summaries = chosen.summariser.filter(|_| self.0.summaries.failure().is_none());
        let summaries = summaries.and_then(|_| Some((IndexState::Summarising, summaries::progress(&project)?)));
        [vectors, summaries].into_iter().flatten().find(|(_, progress)| progress.done < progress.total)
    }

    pub fn search(&self, index: &Index, search: &Search) -> Result<Found<Hit>, loopbell_index::Error> {
        // A bare name is found by its spelling, and means nothing to a model of prose.
        let is_name = !search.query.trim().contains(|letter: char| letter.is_whitespace() || !letter.is_ascii());
        let chosen = if is_name { Chosen::default() } else { self.0.chosen() };
        let query = as_prose(search.query);
        let hybrid = chosen.embedding.and_then(|slot| slot.once_loaded()).zip(self.0.project(index.root()));
        let similar = hybrid.and_then(|(model, project)| model.similar(&project, &query)).unwrap_or_default();
        let Some(reranker) = chosen.reranker.and_then(|slot| slot.once_loaded()) else {
            return index.snapshot().search(&Search { similar: &similar, ..*search });
        };

        let limit = search.limit.max(RERANKED);
        let Found { mut results, more } = index.snapshot().search(&Search { similar: &similar, limit, ..*search })?;
        let texts: Vec<_> = results.iter().take(RERANKED).map(reading).collect();
        if let Ok(scores) = reranker.scores(&query, &texts) {
            rerank(&mut results, &scores);
        }
        let more = more || results.len() > search.limit;
        results.truncate(search.limit);
        Ok(Found { results, more })
    }
}

/// What a model is given of a chunk: no more than its key covers.
fn reading(hit: &Hit) -> String {
    format!("{}: {}", as_prose(&hit.path), as_prose(&hit.text))
}

impl Shared {
    fn chosen(&self) -> Chosen {
        self.chosen.lock().clone()
    }

    fn project(&self, root: &Path) -> Option<Arc<Project>> {
        self.projects.lock().get(root).cloned()
    }

    fn projects(&self) -> Vec<Arc<Project>> {
        self.projects.lock().values().cloned().collect()
    }
}

impl Chosen {
    fn embedder(&self) -> Option<Arc<Embedding>> {
        self.embedding.as_ref()?.ready()
    }
}
