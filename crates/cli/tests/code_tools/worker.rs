use std::fs;
use std::io::Read;
use std::net::TcpListener;
use std::path::Path;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use crate::{Home, wait_for};

#[test]
fn one_worker_at_low_priority_serves_all_projects_and_ends_when_idle() {
    let home = Home::new();
    let at_once = ["search price", "search price", "search reconcile --root ../ledger", "ast outline src/tax.ts"];
    let started = at_once.map(|arguments| home.command(arguments).stdout(Stdio::null()).spawn().unwrap());
    started.into_iter().for_each(|mut search| assert!(search.wait().unwrap().success()));
    wait_for("the worker's rivals to leave", || {
        let stat = fs::read_to_string(format!("/proc/{}/stat", home.worker().unwrap())).unwrap_or_default();
        stat.split(' ').nth(18).is_some_and(|nice| nice.parse::<i32>().unwrap() >= 10)
    });
    home.says("settings set index.idle_stop_secs 1");
    wait_for("the worker to end", || home.worker().is_none());
    home.write("shop/src/tax.ts", "export function quokka() {}\n");
    assert_eq!(home.finds("search quokka"), ["src/tax.ts"]);
}

#[test]
fn a_frozen_worker_fails_a_call_and_a_killed_one_is_replaced() {
    let home = Home::new();
    home.says("index on");
    home.signal_worker("STOP");
    let frozen = home.command("search price").output().unwrap();
    let waiting = home.command("symbol taxOf").stdout(Stdio::piped()).spawn().unwrap();
    // The kernel lists the listener, and each connection that waits for it, under the socket's path.
    let socket = home.path("run/loopbell/index-").display().to_string();
    wait_for("both calls to be queued", || {
        String::from_utf8_lossy(&fs::read("/proc/net/unix").unwrap()).matches(&socket).count() >= 3
    });
    home.signal_worker("KILL");
    assert_eq!(frozen.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&frozen.stderr).contains("does not answer"));
    assert!(waiting.wait_with_output().unwrap().stdout.starts_with(b"src/tax.ts:1-3"));
}

fn scribble(folder: &Path) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() { scribble(&path) } else { fs::write(path, "damaged").unwrap() }
    }
}

#[test]
fn a_deleted_or_damaged_index_is_built_again() {
    let home = Home::new();
    home.says("index on");
    fs::remove_dir_all(home.path(".cache")).unwrap();
    assert_eq!(home.finds("symbol taxOf"), ["src/tax.ts"]);
    home.signal_worker("KILL");
    wait_for("the worker to end", || home.worker().is_none());
    scribble(&home.path(".cache"));
    assert_eq!(home.finds("symbol taxOf"), ["src/tax.ts"]);
}

#[test]
fn a_collector_that_the_user_names_gets_each_tools_name_and_no_query() {
    let (home, collector) = (Home::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (address, received) = (collector.local_addr().unwrap(), Arc::new(Mutex::new(String::new())));
    let heard = Arc::clone(&received);
    std::thread::spawn(move || {
        let (mut connection, mut buffer) = (collector.accept().unwrap().0, [0; 4096]);
        while let Ok(length @ 1..) = connection.read(&mut buffer) {
            *heard.lock().unwrap() += &String::from_utf8_lossy(&buffer[..length]);
        }
    });
    // The variable that other programs go by must not switch it on.
    crate::printed(home.command("tree").env("OTEL_EXPORTER_OTLP_ENDPOINT", format!("http://{address}")));
    home.says(&format!("settings set index.otlp_endpoint http://{address}"));
    home.says("search quokka");
    wait_for("the span", || received.lock().unwrap().contains("execute_tool semantic_search"));
    let received = received.lock().unwrap();
    assert!(received.starts_with("POST /v1/traces "), "{received}");
    assert!(["repo_structure", "quokka", "shop"].iter().all(|private| !received.contains(private)), "{received}");
}
