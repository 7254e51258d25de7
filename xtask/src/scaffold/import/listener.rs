//! The server behind `listen`. It replies at once to each request from Competitive Companion, and
//! passes the received problems to its caller one at a time.

use super::companion::{self, Click};
use super::http::{BAD_REQUEST, Connection, Refusal, Request};
use super::userscript::{self, SCRIPT_PATH, SentPage};
use crate::support::console;
use crate::support::text::one_line;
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

pub enum Message {
    Click(Box<Click>),
    Page(SentPage),
}

impl Message {
    /// The problem's title or link, to put before an error message about it.
    fn title(&self) -> String {
        match self {
            Self::Click(click) => click.import.label("title").into(),
            Self::Page(page) => format!("{:.200}", one_line(&page.url)),
        }
    }
}

pub fn listen(
    port: Option<u16>,
    cancel: &CancelToken,
    mut receive: impl FnMut(Message) -> Result<()>,
) -> Result<()> {
    let listener = match port {
        Some(port) => bind(port)?,
        None => bind_any_usual_port()?,
    };
    let address = listener.local_addr()?;
    console::say(format!(
        "Listening on {address} for Competitive Companion; Ctrl-C stops\n\
         To have each input declared for you, install the userscript http://{address}{SCRIPT_PATH}"
    ));
    let (sender, messages) = mpsc::sync_channel(MOST_CONNECTIONS);
    thread::spawn(move || accept(&listener, address.port(), sender));
    while !cancel.is_cancelled() {
        let Ok(message) = messages.recv_timeout(Duration::from_millis(50)) else { continue };
        let title = message.title();
        if let Err(error) = receive(message) {
            console::error(format!("{title}: {error:#}"));
        }
    }
    for click in messages.try_iter().filter(|message| matches!(message, Message::Click(_))) {
        console::warn(format!("{} was not made; send it again", click.title()));
    }
    Ok(())
}

fn bind(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port}"))
}

/// Listens on the first free port of `PORTS`. If none is free, the error is about the first.
fn bind_any_usual_port() -> Result<TcpListener> {
    for port in PORTS {
        if let Ok(listener) = bind(port) {
            return Ok(listener);
        }
    }
    bind(PORTS[0])
}

fn accept(listener: &TcpListener, port: u16, sender: SyncSender<Message>) {
    // Each connection's thread holds one clone of this `Arc`, so its reference count tells how many
    // connections are open.
    let sender = Arc::new(sender);
    for stream in listener.incoming().flatten() {
        while Arc::strong_count(&sender) > MOST_CONNECTIONS {
            thread::sleep(Duration::from_millis(5));
        }
        let sender = Arc::clone(&sender);
        thread::spawn(move || answer(Connection::new(stream), port, &sender));
    }
}

fn answer(mut connection: Connection, port: u16, sender: &SyncSender<Message>) {
    let refusal = |reason| Refusal { status: BAD_REQUEST, reason };
    let message = match connection.request() {
        Ok(Request::Userscript) => return connection.reply("200 OK", &userscript::script(port)),
        Ok(Request::Click(body)) => {
            companion::parse_click(&body).map(|click| Message::Click(click.into())).map_err(
                |error| refusal(format!("it is not a Competitive Companion payload: {error}")),
            )
        }
        Ok(Request::Page(body)) => serde_json::from_slice(&body)
            .map(Message::Page)
            .map_err(|error| refusal(format!("it is not a page from the userscript: {error}"))),
        Err(refusal) => Err(refusal),
    };
    match message {
        Ok(message) => {
            let _ = sender.send(message);
            connection.reply("200 OK", "");
        }
        Err(Refusal { status, reason }) => {
            console::warn(format!("refused a request: {reason:.300}"));
            connection.reply(status, &reason);
            connection.drain();
        }
    }
}
