//! Lists and revokes what "Always" has allowed.

use std::collections::BTreeSet;
use std::path::PathBuf;

use loopbell_api::Reply;
use loopbell_core::{Refusal, by_prefix};
use loopbell_model::{Grant, Problem};
use loopbell_opencode::Remote;

use crate::engine::Engine;
use crate::wording;

impl Engine {
    pub async fn list_grants(&self) -> Result<Reply, Problem> {
        let (grants, unlisted) = self.grants().await?;
        Ok(Reply::Grants {
            grants: grants.into_iter().map(|(grant, _)| grant).collect(),
            unlisted: unlisted.into_iter().collect(),
        })
    }

    pub async fn revoke(&self, prefix: &str) -> Result<Reply, Problem> {
        let (grants, _) = self.grants().await?;
        let found = by_prefix(grants.iter().map(|found| (&found.0.id, found)), prefix, Refusal::UnknownGrant);
        let (grant, remote) = found.map_err(wording::refusal)?;
        remote.revoke(grant).await.map_err(wording::call).map(|()| Reply::Done)
    }

    /// Each grant once, though worktrees share theirs, and the projects whose opencode does not tell.
    async fn grants(&self) -> Result<(Vec<(Grant, Remote)>, BTreeSet<PathBuf>), Problem> {
        let routes = self.lock().core.grant_routes();
        let (mut grants, mut seen, mut unlisted) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
        for (directory, owner) in routes {
            let remote = owner.and_then(|owner| self.remote(&owner).ok());
            let listed = match &remote {
                Some(remote) => remote.grants(&directory).await.map_err(wording::call)?,
                None => None,
            };
            let Some((listed, remote)) = listed.zip(remote) else {
                unlisted.insert(directory);
                continue;
            };
            grants.extend(
                listed.into_iter().filter(|grant| seen.insert(grant.id.clone())).map(|grant| (grant, remote.clone())),
            );
        }
        Ok((grants, unlisted))
    }
}
