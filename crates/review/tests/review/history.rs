//! Random histories, checked against a model that keeps whole copies of the project.

use std::collections::BTreeMap;

use loopbell_model::ChangeId;
use proptest::prelude::*;

use crate::{Bench, awkward_bytes, files_in, seeded};

const NAMES: [&str; 4] = ["a.txt", "-rf $x", "深/é 5%.md", "深/er/.b"];

type Tree = [Option<Vec<u8>>; NAMES.len()];

#[derive(Clone, Debug)]
enum Action {
    Agent(BTreeMap<usize, Option<Vec<u8>>>),
    User(usize, Option<Vec<u8>>),
    /// Each bit picks one of the latest changes that are still applied.
    Rollback(u8),
    Redo,
}

fn action() -> impl Strategy<Value = Action> {
    let (name, content) = (|| 0..NAMES.len(), || prop::option::weighted(0.8, awkward_bytes()));
    prop_oneof![
        4 => prop::collection::btree_map(name(), content(), 1..3).prop_map(Action::Agent),
        1 => (name(), content()).prop_map(|(name, bytes)| Action::User(name, bytes)),
        3 => (1..8_u8).prop_map(Action::Rollback),
        2 => Just(Action::Redo),
    ]
}

/// `tree` with the move from `old` to `new` taken back, if every file that moved is still `new`.
fn take_back(mut tree: Tree, (old, new): &(Tree, Tree)) -> Option<Tree> {
    for file in (0..NAMES.len()).filter(|&file| old[file] != new[file]) {
        (tree[file] == new[file]).then(|| tree[file] = old[file].clone())?;
    }
    Some(tree)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn rollback_and_redo_are_exact_or_change_nothing(actions in prop::collection::vec(action(), 1..24)) {
        let mut bench = Bench::new();
        let mut tree = Tree::default();
        let mut changes: Vec<(ChangeId, (Tree, Tree))> = Vec::new();
        let mut rollbacks: Vec<(Vec<ChangeId>, (Tree, Tree))> = Vec::new();
        for action in actions {
            let old = tree.clone();
            match action {
                Action::Agent(files) => {
                    files.iter().for_each(|(&name, bytes)| tree[name] = bytes.clone());
                    let files: Vec<_> = files.iter().map(|(&name, bytes)| (NAMES[name], bytes.as_deref())).collect();
                    let change = bench.agent_writes(&files, |_| {});
                    prop_assert_eq!(change.is_some(), tree != old);
                    changes.extend(change.map(|change| (change.id, (old, tree.clone()))));
                }
                Action::User(name, bytes) => {
                    bench.put(NAMES[name], bytes.as_deref());
                    tree[name] = bytes;
                }
                Action::Rollback(bits) => {
                    let applied = changes.iter().rev().filter(|(id, _)| rollbacks.iter().all(|it| !it.0.contains(id)));
                    let picked: Vec<_> = applied.zip([1, 2, 4]).filter(|it| bits & it.1 != 0).map(|it| it.0).collect();
                    let ids: Vec<_> = picked.iter().rev().map(|(id, _)| id.clone()).collect();
                    let expected = picked.iter().try_fold(old.clone(), |tree, (_, moved)| take_back(tree, moved));
                    let expected = expected.filter(|_| !ids.is_empty());
                    prop_assert_eq!(bench.journal.rollback(&ids, 2).is_ok(), expected.is_some());
                    if let Some(new) = expected {
                        tree = new.clone();
                        rollbacks.push((ids, (old, new)));
                    }
                }
                Action::Redo => {
                    let expected = rollbacks.last().and_then(|(_, moved)| take_back(old, moved));
                    prop_assert_eq!(bench.journal.redo(3).is_ok(), expected.is_some());
                    if let Some(new) = expected {
                        tree = new;
                        rollbacks.pop();
                    }
                }
            }
            let expected = NAMES.iter().zip(&tree).filter_map(|(name, bytes)| Some((bench.path(name), bytes.clone()?)));
            prop_assert_eq!(files_in(&bench.project), expected.collect::<BTreeMap<_, _>>());
        }
    }
}
