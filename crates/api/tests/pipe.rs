//! The named pipe that stands in for the socket on Windows.
#![cfg(windows)]

use std::io::ErrorKind;
use std::path::PathBuf;

use loopbell_api::socket::{Listener, connect, json_lines};
use loopbell_api::{Client, ClientError, Role};
use tokio::task::JoinSet;

fn address(test: &str) -> PathBuf {
    format!(r"\\.\pipe\C--Users-李 雷-loopbell-{}-{test}", std::process::id()).into()
}

/// Sends each client's lines back to it, with the process id that the OS gave for that client.
async fn echo(mut listener: Listener) {
    loop {
        let (stream, pid) = listener.accept().await.unwrap();
        tokio::spawn(async move {
            let (mut reader, mut writer) = json_lines(stream);
            while let Some(line) = reader.next::<String>().await {
                writer.send(&(line.unwrap(), pid)).await.unwrap();
            }
        });
    }
}

async fn exchange(address: PathBuf, line: String) {
    let (mut reader, mut writer) = json_lines(connect(&address).await.unwrap());
    writer.send(&line).await.unwrap();
    let echoed: (String, Option<u32>) = reader.next().await.unwrap().unwrap();
    assert!(echoed == (line, Some(std::process::id())), "from process {:?}", echoed.1);
}

#[tokio::test]
async fn a_line_far_larger_than_the_pipes_buffer_arrives_whole_from_a_known_process() {
    let address = address("large");
    tokio::spawn(echo(Listener::bind(&address).unwrap()));
    exchange(address, "价格\r\n".repeat(100_000)).await;
}

#[tokio::test]
async fn clients_that_arrive_together_are_each_served() {
    let address = address("crowd");
    tokio::spawn(echo(Listener::bind(&address).unwrap()));
    let clients: JoinSet<_> = (0..20).map(|number| exchange(address.clone(), number.to_string())).collect();
    assert_eq!(clients.join_all().await.len(), 20);
}

#[tokio::test]
async fn a_client_that_leaves_before_it_is_accepted_does_not_stop_the_next() {
    let address = address("leaver");
    let listener = Listener::bind(&address).unwrap();
    drop(connect(&address).await.unwrap());
    tokio::spawn(echo(listener));
    exchange(address, "next".into()).await;
}

#[tokio::test]
async fn a_client_learns_that_the_daemon_has_gone() {
    let address = address("gone");
    let mut listener = Listener::bind(&address).unwrap();
    let (mut reader, _writer) = json_lines(connect(&address).await.unwrap());
    drop(listener.accept().await.unwrap());
    assert!(reader.next::<String>().await.is_none());
}

#[tokio::test]
async fn with_no_pipe_the_daemon_is_not_running() {
    let address = address("absent");
    assert_eq!(connect(&address).await.err().map(|error| error.kind()), Some(ErrorKind::NotFound));
    assert!(matches!(Client::connect(&address, Role::Command).await, Err(ClientError::NotRunning)));
}
