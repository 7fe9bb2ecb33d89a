//! What a reviewer would want to be told about an edit. This runs for every ask, so it takes no diff.

use std::path::Path;

use gix_imara_diff::sources::byte_lines;
use loopbell_model::{Proposal, Proposed, Warning};

use crate::{disk, hunks, proposal};

/// Each is sought in a path written as `/folder/name/`, in lower case.
#[rustfmt::skip]
const SECRETS: &[&str] = &[
    "/.env.", ".env/", "/.ssh/", "/.aws/", "/.gnupg/", "/.kube/", "/.docker/config.json/", "/.npmrc/", "/.pypirc/",
    "/.netrc/", "/.pgpass/", "/.htpasswd/", "/.git-credentials/", "/.dev.vars/", "/id_rsa/", "/id_ecdsa/", "/id_ed25519/",
    "/credentials/", "/credentials.json/", "/credentials.toml/", "/secrets/", "/.secrets/", "/secrets.json/",
    "/secrets.toml/", "/secrets.yaml/", "/secrets.yml/", "/opencode/auth.json/", ".pem/", ".key/", ".p12/", ".pfx/",
    ".jks/", ".keystore/", ".tfvars/", ".tfstate/",
];
const SAMPLES: &[&str] = &[".example/", ".sample/", ".template/", ".dist/"];
#[rustfmt::skip]
const RUNS_BY_ITSELF: &[&str] = &[
    "/.github/workflows/", "/.github/actions/", "/.gitea/workflows/", "/.forgejo/workflows/", "/.gitlab-ci.yml/",
    "/.circleci/", "/.buildkite/", "/.woodpecker", "/.drone.yml/", "/.travis.yml/", "/jenkinsfile/",
    "/azure-pipelines.yml/", "/bitbucket-pipelines.yml/", "/.git/", "/.husky/", "/.githooks/", "/lefthook.yml/",
    "/.pre-commit-config.yaml/", "/.envrc/", "/.vscode/tasks.json/", "/.devcontainer/", "/opencode.json/",
    "/opencode.jsonc/", "opencode/plugin/", "opencode/plugins/", "/.bashrc/", "/.bash_profile/", "/.zshrc/", "/.profile/",
];
/// A shorter file is read at a glance.
const MIN_LINES_TO_MISS: usize = 10;

pub fn warnings(proposal: &Proposal, project: &Path) -> Vec<Warning> {
    let (real, real_project) = (disk::resolve(&proposal.path), disk::resolve(project));
    let names = [spelled(&proposal.path, project), spelled(&real, &real_project)];
    let has = |name: &str, parts: &[&str]| parts.iter().any(|part| name.contains(part));
    let found = [
        (Warning::OutsideProject, !real.starts_with(&real_project)),
        (Warning::Secrets, names.iter().any(|name| has(name, SECRETS) && !SAMPLES.iter().any(|it| name.ends_with(it)))),
        (Warning::Ci, names.iter().any(|name| has(name, RUNS_BY_ITSELF))),
        (Warning::MostDeleted, deletes_most(proposal)),
        (Warning::Corrupts, corrupts(proposal)),
        (Warning::LineEndings, changes_endings(proposal)),
        (Warning::Overwrites, (proposal.adds || proposal.moved_from.is_some()) && proposal::exists(proposal)),
    ];
    found.into_iter().filter_map(|(warning, holds)| holds.then_some(warning)).collect()
}

/// The folders above the project say nothing about its files.
fn spelled(path: &Path, project: &Path) -> String {
    let parts = path.strip_prefix(project).unwrap_or(path).iter();
    parts.fold("/".into(), |name, part| name + &part.to_string_lossy().to_lowercase() + "/")
}

fn deletes_most(proposal: &Proposal) -> bool {
    let before = proposal.before.as_deref().unwrap_or_default();
    let lines = byte_lines(before).count();
    match &proposal.after {
        Proposed::Bytes(after) => (lines >= MIN_LINES_TO_MISS || after.is_empty()) && after.len() * 2 < before.len(),
        Proposed::Unsure(patch) => {
            let (added, removed) = hunks::patch_counts(patch);
            lines >= MIN_LINES_TO_MISS && removed.saturating_sub(added) * 2 > lines
        }
        Proposed::Deleted => false,
    }
}

fn corrupts(proposal: &Proposal) -> bool {
    let is_foreign = |bytes: Option<&[u8]>| bytes.is_some_and(|bytes| str::from_utf8(bytes).is_err());
    let may_replace = match &proposal.after {
        Proposed::Bytes(after) => str::from_utf8(after).is_ok_and(|text| text.contains(char::REPLACEMENT_CHARACTER)),
        Proposed::Unsure(_) => true,
        Proposed::Deleted => false,
    };
    may_replace
        && match &proposal.moved_from {
            Some(source) => is_foreign(disk::read(&disk::resolve(source)).bytes()),
            None => is_foreign(proposal.before.as_deref()),
        }
}

fn changes_endings(proposal: &Proposal) -> bool {
    let (Some(before), Proposed::Bytes(after)) = (&proposal.before, &proposal.after) else { return false };
    let [before, after] = [before, after].map(|bytes| {
        let ended = byte_lines(bytes).filter(|line| line.ends_with(b"\n"));
        ended.fold(0, |kinds, line| kinds | if line.ends_with(b"\r\n") { 1 } else { 2 })
    });
    before != 0 && after != 0 && before != after
}
