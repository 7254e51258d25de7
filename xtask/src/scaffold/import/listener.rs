//! The server behind `listen`. It replies at once to each request from Competitive Companion, and
//! passes the received problems to its caller one at a time.

use super::companion::{self, Click};
use super::http::{BAD_REQUEST, Connection, Refusal};
use crate::support::console;
use anyhow::{Context, Result};
use gridwalk_exec::CancelToken;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Duration;

/// The ports that Competitive Companion sends each problem to. Listening on any one of them is
/// enough.
const PORTS: [u16; 7] = [10043, 10045, 10042, 27121, 6174, 4244, 1327];
const MOST_CONNECTIONS: usize = 64;

pub fn listen(
    port: Option<u16>,
    cancel: &CancelToken,
    mut receive: impl FnMut(&Click) -> Result<()>,
) -> Result<()> {
    let bind = |port| {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}"))
    };
    let listener = match port {
        Some(port) => bind(port)?,
        None => {
            PORTS.into_iter().find_map(|port| bind(port).ok()).map_or_else(|| bind(PORTS[0]), Ok)?
        }
    };
    console::say(format!(
        "Listening on {} for Competitive Companion; Ctrl-C stops",
        listener.local_addr()?
    ));
    let (sender, clicks) = mpsc::sync_channel(MOST_CONNECTIONS);
    thread::spawn(move || accept(&listener, sender));
    while !cancel.is_cancelled() {
        if let Ok(click) = clicks.recv_timeout(Duration::from_millis(50))
            && let Err(error) = receive(&click)
        {
            console::error(format!("{}: {error:#}", click.import.label("title")));
        }
    }
    for click in clicks.try_iter() {
        console::warn(format!("{} was not made; send it again", click.import.label("title")));
    }
    Ok(())
}

fn accept(listener: &TcpListener, sender: SyncSender<Click>) {
    // Each connection's thread holds one clone of this `Arc`, so its reference count tells how many
    // connections are open.
    let sender = Arc::new(sender);
    for stream in listener.incoming().flatten() {
        while Arc::strong_count(&sender) > MOST_CONNECTIONS {
            thread::sleep(Duration::from_millis(5));
        }
        let sender = Arc::clone(&sender);
        thread::spawn(move || answer(Connection::new(stream), &sender));
    }
}

fn answer(mut connection: Connection, sender: &SyncSender<Click>) {
    let parse = |body: Vec<u8>| {
        let reason = |error| format!("it is not a Competitive Companion payload: {error}");
        companion::parse_click(&body)
            .map_err(|error| Refusal { status: BAD_REQUEST, reason: reason(error) })
    };
    match connection.body().and_then(parse) {
        Ok(click) => {
            let _ = sender.send(click);
            connection.reply("200 OK", "");
        }
        Err(Refusal { status, reason }) => {
            console::warn(format!("refused a request: {reason:.300}"));
            connection.reply(status, &reason);
            connection.drain();
        }
    }
}
