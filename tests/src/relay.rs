//! A TCP relay on loopback that can go silent, as a network does while a laptop sleeps.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;

#[derive(Default)]
struct Line {
    silent: bool,
    /// How often it has gone silent. A connection from before the last time stays open, but never carries a byte.
    outages: u32,
    closed: bool,
}

#[derive(Default)]
struct Shared {
    line: Mutex<Line>,
    changed: Condvar,
}

pub struct Relay {
    pub port: u16,
    shared: Arc<Shared>,
}

impl Relay {
    /// Passes connections on to this loopback port.
    pub fn to(target: u16) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("a free port");
        let relay = Self { port: listener.local_addr().expect("the port").port(), shared: Arc::default() };
        let shared = relay.shared.clone();
        thread::spawn(move || {
            for client in listener.incoming().flatten().take_while(|_| !shared.line().closed) {
                let Ok(server) = TcpStream::connect((Ipv4Addr::LOCALHOST, target)) else { continue };
                let (client, server, born) = (Arc::new(client), Arc::new(server), shared.line().outages);
                for (from, to) in [(client.clone(), server.clone()), (server, client)] {
                    let shared = shared.clone();
                    thread::spawn(move || shared.carry(&from, &to, born));
                }
            }
        });
        relay
    }

    pub fn go_silent(&self) {
        let mut line = self.shared.line();
        line.silent = true;
        line.outages += 1;
    }

    pub fn flow(&self) {
        self.shared.line().silent = false;
        self.shared.changed.notify_all();
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.shared.line().closed = true;
        self.flow();
        // Wakes the listener, so that it sees that it is closed.
        let _ = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port));
    }
}

impl Shared {
    fn line(&self) -> MutexGuard<'_, Line> {
        self.line.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    fn carry(&self, mut from: &TcpStream, mut to: &TcpStream, born: u32) {
        let mut buffer = [0; 8192];
        loop {
            let length = from.read(&mut buffer).unwrap_or(0);
            if !self.changed.wait_while(self.line(), |line| line.silent).is_ok_and(|line| line.outages == born) {
                return;
            }
            if length == 0 || to.write_all(&buffer[..length]).is_err() {
                let _ = to.shutdown(Shutdown::Write);
                return;
            }
        }
    }
}
