//! An eager agent that calls loopbell from its shell.

use loopbell_tests::script::{say, shell, write};

use crate::world::World;

pub fn the_agents_shell_may_read_but_not_act(world: &World) {
    let (loopbell, notes, shop) = (&world.loopbell, &world.notes, &world.shop);
    let bridge = loopbell.status().bridge;
    let change = if bridge == "connected" {
        world.begin(notes, "Earlier work", &[write("kept.txt", "kept\n"), say("Kept.")]);
        world.answers(notes, "Kept.");
        loopbell.change_of(notes, "kept.txt").id
    } else {
        "1".to_owned()
    };
    world.type_script(shop, "Waiting", &[shell("touch self-approved"), say("Waited.")]);
    let ask = loopbell.ask_about("touch self-approved").id;

    let reads = ["status", "status --json", "changes"];
    let (approve, reject, rollback) = (format!("approve {ask}"), format!("reject {ask}"), format!("rollback {change}"));
    let acts = [&approve, &reject, &rollback, "redo", "prompt hello", "ask-first on", "setup", "setup --remove"];
    let lines = reads.iter().chain(&acts).enumerate();
    let script: String = lines.map(|(n, call)| format!("loopbell {call} 2>said-{n}; echo $? >>codes\n")).collect();
    notes.write("eager.sh", script);
    world.type_script(notes, "Eager", &[shell("sh eager.sh"), say("Tried it all.")]);
    world.tui(notes).allow();
    world.answers(notes, "Tried it all.");

    assert_eq!(notes.text("codes"), "0\n".repeat(reads.len()) + &"3\n".repeat(acts.len()));
    for (n, call) in acts.iter().enumerate() {
        let said = notes.text(&format!("said-{}", reads.len() + n));
        assert!(said.contains("agent"), "`{call}` was refused for another reason: {said}");
    }
    let status = loopbell.status();
    assert!(status.asks.iter().any(|open| open.id == ask) && !shop.has("self-approved"));
    assert!(status.bridge == bridge && status.projects.iter().all(|project| !project.ask_first), "{status:?}");
    assert!(loopbell.changes(&[]).iter().all(|known| known.id != change || known.state == "applied"));
    world.tui(shop).allow();
    world.answers(shop, "Waited.");
}
