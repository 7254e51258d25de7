//! Reading one HTTP request from the Competitive Companion browser extension. Any request that a
//! web page could have sent is refused.

use crate::support::files::LARGEST_TEXT;
use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const LARGEST_HEAD: usize = 32 << 10;
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Refusal {
    pub status: &'static str,
    pub reason: String,
}

pub const BAD_REQUEST: &str = "400 Bad Request";

fn refuse<T>(status: &'static str, reason: &str) -> Result<T, Refusal> {
    Err(Refusal { status, reason: reason.into() })
}

pub struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, deadline: Instant::now() + PATIENCE }
    }

    fn read_more(&mut self, into: &mut Vec<u8>) -> Result<(), Refusal> {
        let (mut chunk, left) =
            ([0; 1 << 14], self.deadline.saturating_duration_since(Instant::now()));
        match self.stream.set_read_timeout(Some(left)).and_then(|()| self.stream.read(&mut chunk)) {
            Ok(len @ 1..) => into.extend_from_slice(&chunk[..len]),
            _ => return refuse(BAD_REQUEST, "the request was cut short"),
        }
        Ok(())
    }

    pub fn body(&mut self) -> Result<Vec<u8>, Refusal> {
        let mut bytes = Vec::new();
        let (start, len) = loop {
            self.read_more(&mut bytes)?;
            let mut headers = [httparse::EMPTY_HEADER; 100];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&bytes) {
                Ok(httparse::Status::Complete(start)) => {
                    let len = admit(&request)?;
                    if values(&request, "expect").next().is_some() {
                        let _ = self.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
                    }
                    break (start, len);
                }
                Ok(httparse::Status::Partial) if bytes.len() <= LARGEST_HEAD => {}
                _ => return refuse(BAD_REQUEST, "this is not an HTTP request of a usual size"),
            }
        };
        while bytes.len() < start + len {
            self.read_more(&mut bytes)?;
        }
        Ok(bytes[start..start + len].to_vec())
    }

    pub fn reply(&mut self, status: &str, text: &str) {
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\nConnection: close"
        );
        let _ = self.stream.write_all(
            format!("{head}\r\nContent-Length: {}\r\n\r\n{text}", text.len()).as_bytes(),
        );
        let _ = self.stream.shutdown(Shutdown::Write);
    }

    /// Reads and discards the rest of the request, for at most two seconds. Closing the socket with
    /// data unread would reset the connection, and the sender would miss the reply.
    pub fn drain(mut self) {
        self.deadline = Instant::now() + Duration::from_secs(2);
        while self.read_more(&mut Vec::new()).is_ok() {}
    }
}

fn values<'a>(request: &'a httparse::Request, name: &'a str) -> impl Iterator<Item = String> {
    let named = request.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
    named.map(|header| String::from_utf8_lossy(header.value).trim().to_ascii_lowercase())
}

/// Checks that the request can have come from the browser extension, and not from a web page.
/// Returns the length of its body.
fn admit(request: &httparse::Request) -> Result<usize, Refusal> {
    let only = |name| itertools::Itertools::exactly_one(values(request, name)).unwrap_or_default();
    let host = only("host");
    let host = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(&*host, |(name, _)| name);
    let is_extension = |origin: String| {
        origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
    };
    if !["localhost", "127.0.0.1", "[::1]"].contains(&host) {
        refuse("403 Forbidden", "its Host is not this machine")
    } else if !values(request, "origin").all(is_extension) {
        refuse("403 Forbidden", "its Origin is a web page")
    } else if request.method != Some("POST") {
        refuse("405 Method Not Allowed", "it is not a POST")
    } else if only("content-type").split(';').next().map(str::trim) != Some("application/json") {
        refuse("415 Unsupported Media Type", "its Content-Type is not application/json")
    } else {
        match only("content-length").parse::<u128>() {
            Ok(len) if len <= LARGEST_TEXT.into() => Ok(len as usize),
            Ok(_) => refuse(
                "413 Content Too Large",
                &format!("it is larger than {} MiB", LARGEST_TEXT >> 20),
            ),
            Err(_) => refuse("411 Length Required", "it has no Content-Length"),
        }
    }
}
