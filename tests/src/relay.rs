//! A TCP relay on loopback that can be slow, be cut, or go silent as a network does while a laptop sleeps.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, Weak, mpsc};
use std::thread;
use std::time::{Duration, Instant};

#[derive(Default)]
struct Line {
    silent: bool,
    /// How often it has gone silent. A connection from before the last time stays open, but never carries a byte.
    outages: u32,
    /// It takes no connection.
    cut: bool,
    loses_replies: bool,
    delay: Duration,
    sockets: Vec<Weak<TcpStream>>,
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
                let mut line = shared.line();
                let server = (!line.cut).then(|| TcpStream::connect((Ipv4Addr::LOCALHOST, target)));
                let Some(Ok(server)) = server else { continue };
                let (client, server, born) = (Arc::new(client), Arc::new(server), line.outages);
                for (from, to, is_reply) in [(client.clone(), server.clone(), false), (server, client, true)] {
                    let _ = to.set_nodelay(true);
                    line.sockets.push(Arc::downgrade(&to));
                    let shared = shared.clone();
                    thread::spawn(move || shared.carry(from, &to, born, is_reply));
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

    /// Closes every connection, and takes none until it flows again.
    pub fn cut(&self) {
        let mut line = self.shared.line();
        line.cut = true;
        line.sockets
            .drain(..)
            .filter_map(|socket| socket.upgrade())
            .for_each(|socket| drop(socket.shutdown(Shutdown::Both)));
    }

    /// Only what the client sends gets through, until it flows again.
    pub fn lose_replies(&self) {
        self.shared.line().loses_replies = true;
    }

    /// Each way takes this long from now on.
    pub fn delay(&self, delay: Duration) {
        self.shared.line().delay = delay;
    }

    pub fn flow(&self) {
        let line = &mut *self.shared.line();
        (line.silent, line.cut, line.loses_replies) = (false, false, false);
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

    fn carry(&self, from: Arc<TcpStream>, mut to: &TcpStream, born: u32, is_reply: bool) {
        // Read apart from the writing, so that the delays of pieces that follow each other do not add up.
        let (pieces, arrived) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(length @ 1..) = (&*from).read(&mut buffer)
                && pieces.send((Instant::now(), buffer[..length].to_vec())).is_ok()
            {}
        });
        loop {
            let (at, piece) = arrived.recv().unwrap_or_else(|_| (Instant::now(), Vec::new()));
            let line = self.changed.wait_while(self.line(), |line| line.silent).ok();
            let line =
                line.filter(|line| line.outages == born).map(|line| (line.delay, line.loses_replies && is_reply));
            let Some((delay, is_lost)) = line else { return };
            thread::sleep(delay.saturating_sub(at.elapsed()));
            if piece.is_empty() || (!is_lost && to.write_all(&piece).is_err()) {
                let _ = to.shutdown(Shutdown::Write);
                return;
            }
        }
    }
}
