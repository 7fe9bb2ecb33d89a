//! Long conversations, made up and imported, since playing one would take minutes.

use serde_json::{Value, json};

use crate::process::Finish;
use crate::sandbox::write_file;
use crate::{Project, Sandbox, Version};

const BEGAN: u64 = 1_750_000_000_000;
const COMMAND: &str = "cargo test --quiet";

/// What the message at this place begins with. Prompts are at the even places, counted from 0.
pub fn mark(title: &str, place: usize) -> String {
    format!("{title} message {place}.")
}

pub fn made_up(place: usize) -> String {
    if place.is_multiple_of(2) {
        return "Why does the total ignore the discount?".into();
    }
    "The discount is applied **after** rounding, in `total`.\n\n- Round once, at the end\n- Keep cents as \
     integers\n\n```js\nexport function total(items, discount) {\n  const cents = items.reduce((sum, item) => sum \
     + item.cents, 0);\n  return Math.round(cents * (1 - discount));\n}\n```\n\nThe tests pass with this."
        .into()
}

/// Gives the new session's id. `title` is one word, and every second answer has a command with its output.
#[track_caller]
pub fn import(sandbox: &Sandbox, version: Version, project: &Project, title: &str, messages: usize) -> String {
    import_saying(sandbox, version, project, title, messages, made_up)
}

/// The same, where `words` gives what follows the mark at each place.
#[track_caller]
pub fn import_saying(
    sandbox: &Sandbox,
    version: Version,
    project: &Project,
    title: &str,
    messages: usize,
    words: impl Fn(usize) -> String,
) -> String {
    let session = format!("ses_{title:0>26}");
    let (folder, output) = (&project.directory, "test totals::with_discount ... ok\n".repeat(20));
    let tokens = json!({"input": 900, "output": 100, "reasoning": 0, "cache": {"read": 0, "write": 0}});
    let id = |kind: &str, place: usize| format!("{kind}_{place:012x}{title:0>14}");
    let message = |place: usize| -> Value {
        let (at, text, runs) =
            (BEGAN + place as u64 * 1_000, format!("{} {}", mark(title, place), words(place)), place % 4 == 1);
        let (input, exit) = (json!({"command": COMMAND}), json!({"exit": 0}));
        let mut info = json!({"id": id("msg", place), "time": {"created": at}, "agent": "build"});
        if place % 2 == 1 {
            info["time"]["completed"] = (at + 500).into();
            (info["finish"], info["cost"], info["tokens"]) = ("stop".into(), 0.into(), tokens.clone());
        }
        if version == Version::Two {
            let state = json!({"status": "completed", "input": input, "content": [{"type": "text", "text": output}], "metadata": exit});
            let call = json!({"type": "tool", "id": id("call", place), "name": "shell", "state": state, "time": {"created": at}});
            if place % 2 == 1 {
                (info["type"], info["model"]) =
                    ("assistant".into(), json!({"providerID": "scripted", "id": "scripted"}));
                info["content"] =
                    runs.then_some(call).into_iter().chain([json!({"type": "text", "text": text})]).collect();
            } else {
                (info["type"], info["text"]) = ("user".into(), text.into());
            }
            return info;
        }
        info["sessionID"] = json!(session);
        if place % 2 == 1 {
            (info["role"], info["mode"], info["parentID"]) =
                ("assistant".into(), "build".into(), id("msg", place - 1).into());
            (info["providerID"], info["modelID"]) = ("scripted".into(), "scripted".into());
            info["path"] = json!({"cwd": folder, "root": folder});
        } else {
            (info["role"], info["model"]) = ("user".into(), json!({"providerID": "scripted", "modelID": "scripted"}));
        }
        let time = json!({"start": at, "end": at});
        let state = json!({"status": "completed", "input": input, "output": output, "title": COMMAND, "metadata": exit, "time": time});
        let call = json!({"type": "tool", "callID": id("call", place), "tool": "bash", "state": state});
        let parts = runs.then_some(call).into_iter().chain([json!({"type": "text", "text": text})]).zip(2 * place..);
        let placed = |(mut part, number): (Value, usize)| {
            (part["id"], part["sessionID"], part["messageID"]) =
                (id("prt", number).into(), json!(session), info["id"].clone());
            part
        };
        json!({"parts": parts.map(placed).collect::<Value>(), "info": info})
    };
    let info = json!({
        "id": session, "title": title, "slug": title, "projectID": "global", "version": version.number(), "cost": 0,
        "tokens": tokens, "directory": folder, "location": {"directory": folder}, "time": {"created": BEGAN, "updated": BEGAN},
    });
    let file = sandbox.path(&format!("tmp/{title}.json"));
    write_file(&file, json!({"info": info, "messages": (0..messages).map(message).collect::<Value>()}).to_string());
    let arguments: &[&str] = if version == Version::One { &["import"] } else { &["session", "import"] };
    sandbox.command("opencode").args(arguments).arg(file).current_dir(folder).env("PWD", folder).finish().exits(0);
    session
}
