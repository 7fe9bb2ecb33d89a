//! With `OPENCODE_CONFIG_DIR`.

use loopbell_model::ExtensionKind::Agent;
use loopbell_model::{ExtensionBody, ExtensionStatus};
use loopbell_opencode::config::Config;

use crate::{Home, listed, target};

const AGENT: &str = "---\ndescription: Finds faults\n---\nFind faults.\n";

#[test]
fn it_wins_over_the_project_only_in_version_1() {
    let files = ["config/agents/critic.md", "mine/agents/critic.md", "shop/.opencode/agents/critic.md"];
    let home = Home::with(&files.map(|file| (file, AGENT)));
    let winners = |config: &Config| -> Vec<_> {
        listed(config, "critic")
            .into_iter()
            .filter(|it| it.status != ExtensionStatus::Overridden)
            .flat_map(|it| it.file)
            .collect()
    };
    let mut config = home.read_with(Some("mine"), Some("shop"));
    assert_eq!(files.map(|file| config.is_skipped_by_version_2(&home.path(file))), [true, false, false]);
    assert_eq!(winners(&config), [home.path(files[2])]);
    config.order_as_version_1();
    assert_eq!(winners(&config), [home.path(files[1])]);
}

#[test]
fn another_name_for_the_usual_folder_lists_nothing_twice() {
    let home = Home::with(&[("config/agents/critic.md", AGENT)]);
    assert_eq!(listed(&home.read_with(Some("shop/../config"), None), "critic").len(), 1);
}

#[test]
fn what_is_added_to_a_project_whose_folder_is_global_too_can_be_removed_there() {
    for (chosen, project) in [(Some("shop/.opencode"), "shop"), (None, "")] {
        let home = Home::with(&[("config/agents/other.md", AGENT)]);
        let read = || home.read_with(chosen, Some(project));
        let added = read().add(Agent, "critic", &ExtensionBody::Text { text: AGENT.into() }).unwrap();
        home.write(added.path.to_str().unwrap(), AGENT);
        assert_eq!(read().remove(&target(Agent, "critic")).unwrap().path, added.path);
        assert!(read().remove(&target(Agent, "other")).is_err());
    }
}
