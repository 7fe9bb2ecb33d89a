//! opencode 1 loads a project's providers and MCP servers on first use. If that is interrupted, no turn works there.

use loopbell_tests::script::{self, say};
use loopbell_tests::server::listing;
use loopbell_tests::wait::{linger, wait_for};
use loopbell_tests::{Project, Server, Version};
use serde_json::json;

use crate::world::World;

/// Its MCP server makes the file `loading`, and holds up the load until there is a file `loaded`.
fn slow_project(world: &World, name: &str) -> Project {
    world.configure(&listing(world.server().port, Server::PASSWORD));
    let project = Project::create(&world.sandbox, name);
    let command = ["sh", "-c", "touch loading; until [ -e loaded ]; do sleep 0.1; done"];
    let server = json!({"type": "local", "command": command, "timeout": 600_000});
    project.write("opencode.json", json!({"mcp": {"slow": server}}).to_string());
    project
}

fn a_turn_finishes(world: &World, project: &Project) {
    let session = world.server().play(project, "After the load", &[say("It works.")]);
    world.loopbell.session_becomes(&session, "done");
}

pub fn a_stop_during_it_spares_the_project_and_the_next_prompt(world: &World) {
    let (loopbell, project) = (&world.loopbell, slow_project(world, "stopped"));
    let session = world.server().play(&project, "Stopped early", &[say("Never said.").held("stopped early")]);
    wait_for("the load to begin", || project.has("loading"));
    loopbell.status_when("the turn to be heard", |status| {
        status.sessions.iter().any(|one| one.id == session && one.source == "service" && one.state == "working")
    });

    let abort = world.sandbox.start("abort", &mut loopbell.command(&["abort", "--session", &session]));
    linger();
    let corrected = script::prompt("Corrected", &[say("The stop has passed me by.")]);
    let next = world.sandbox.start("next", &mut loopbell.command(&["prompt", "--session", &session, &corrected]));
    linger();
    project.write("loaded", "");
    wait_for("the stop and the prompt", || !abort.is_running() && !next.is_running());
    world.model.heard("user", "Corrected");
    loopbell.session_becomes(&session, "done");
    a_turn_finishes(world, &project);
}

pub fn a_list_that_gives_up_on_it_leaves_the_project_working(world: &World) {
    let (loopbell, project) = (&world.loopbell, slow_project(world, "listed"));
    world.server().open(&project, "Makes the project known");
    wait_for("a list to begin the load", || {
        loopbell.run(&["opencode", "list", "--dir", &project.directory]);
        // opencode 2 lists a server without starting it.
        project.has("loading") || world.version == Version::Two
    });
    linger();
    project.write("loaded", "");
    a_turn_finishes(world, &project);
}
