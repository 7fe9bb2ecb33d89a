//! The code tools, run as a program with no daemon and no opencode. Only Linux lets a test move all of its folders.
#![cfg(target_os = "linux")]

mod agents;
mod ast;
mod doctor;
mod mcp;
mod searching;
mod upkeep;
mod worker;

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;

const CART: &str = r#"import { taxOf } from "./tax";
import lodash from "lodash";

export class Cart {
  total(prices: number[]): number {
    let sum = 0;
    for (const price of prices) {
      sum += price + taxOf(price);
    }
    return sum;
  }
}

function forgetBasket() {}
"#;
const TAX: &str = "export function taxOf(price: number) {\n  return price * 0.2; // value added\n}\n";

/// A home folder with the checkout `shop` in it. The worker ends by itself once that is gone.
struct Home {
    root: PathBuf,
    _folder: tempfile::TempDir,
}

impl Home {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = Self { root: folder.path().canonicalize().unwrap(), _folder: folder };
        home.write("shop/.git/HEAD", "ref: refs/heads/main\n");
        home.write("shop/src/cart.ts", CART);
        home.write("shop/src/tax.ts", TAX);
        home.write(
            "shop/src/cart.test.ts",
            "import { Cart } from './cart';\nit('adds', () => new Cart().total([1]));\n",
        );
        home.write("shop/docs/design.md", "# Refunds\n\nA refund goes back to the same card.\n");
        home.write("shop/.env", "GATEWAY_PASSPHRASE=swordfish\n");
        home.write("ledger/books.py", "def reconcile_accounts():\n    pass\n");
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// Typed in `shop`.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_loopbell"));
        command.args(arguments.split_whitespace()).current_dir(self.path("shop")).env_clear();
        command.envs([("HOME", self.path("")), ("XDG_RUNTIME_DIR", self.path("run"))]);
        command
    }

    #[track_caller]
    fn says(&self, arguments: &str) -> String {
        printed(&mut self.command(arguments))
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.says(&format!("{arguments} --json"))).unwrap()
    }

    /// The paths of the results.
    #[track_caller]
    fn finds(&self, arguments: &str) -> Vec<String> {
        each(&self.json(arguments)["results"], "path")
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, code: i32, reason: &str) {
        refused(&mut self.command(arguments), code, reason);
    }

    /// The process id of this home's worker.
    fn worker(&self) -> Option<String> {
        let is_ours = |process: &PathBuf| {
            fs::read_link(process.join("cwd")).is_ok_and(|cwd| cwd == self.root)
                && fs::read(process.join("cmdline")).is_ok_and(|words| words.ends_with(b"loopbell-index\0--worker\0"))
        };
        let process = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path()).find(is_ours)?;
        Some(process.file_name()?.to_str()?.to_owned())
    }

    fn signal_worker(&self, signal: &str) {
        let kill = format!("kill -{signal} {}", self.worker().expect("a worker"));
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

#[track_caller]
fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn refused(command: &mut Command, code: i32, reason: &str) {
    let output = command.output().unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(code), 0), "{command:?}: {complaint}");
    assert!(complaint.contains(reason), "{command:?}: {complaint}");
}

fn each(list: &Value, field: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap().to_owned()).collect()
}

#[track_caller]
fn wait_for(what: &str, mut happened: impl FnMut() -> bool) {
    let began = Instant::now();
    while !happened() {
        assert!(began.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
