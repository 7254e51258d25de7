//! Reading one HTTP request from the Competitive Companion browser extension. Any request that a
//! web page could have sent is refused.

use super::userscript::{PAGE_PATH, SCRIPT_PATH};
use crate::support::files::LARGEST_TEXT;
use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const LARGEST_HEAD: usize = 32 << 10;
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Refusal {
    pub status: &'static str,
    pub reason: String,
}

pub const BAD_REQUEST: &str = "400 Bad Request";

fn refuse<T>(status: &'static str, reason: &str) -> Result<T, Refusal> {
    Err(Refusal { status, reason: reason.into() })
}

/// The kinds of request that the listener accepts. The two POST requests carry their bodies.
pub enum Request {
    Click(Vec<u8>),
    Page(Vec<u8>),
    Userscript,
}

pub struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, deadline: Instant::now() + REQUEST_TIMEOUT }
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

    pub fn request(&mut self) -> Result<Request, Refusal> {
        let mut bytes = Vec::new();
        let (start, len, is_a_page) = loop {
            self.read_more(&mut bytes)?;
            let mut headers = [httparse::EMPTY_HEADER; 100];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&bytes) {
                Ok(httparse::Status::Complete(start)) => {
                    check_sender(&request)?;
                    if request.method == Some("GET") && request.path == Some(SCRIPT_PATH) {
                        return Ok(Request::Userscript);
                    }
                    let len = length_of_post(&request)?;
                    if header_values(&request, "expect").next().is_some() {
                        let _ = self.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
                    }
                    break (start, len, request.path == Some(PAGE_PATH));
                }
                Ok(httparse::Status::Partial) if bytes.len() <= LARGEST_HEAD => {}
                _ => return refuse(BAD_REQUEST, "this is not an HTTP request of a usual size"),
            }
        };
        while bytes.len() < start + len {
            self.read_more(&mut bytes)?;
        }
        let body = bytes[start..start + len].to_vec();
        Ok(if is_a_page { Request::Page(body) } else { Request::Click(body) })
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

fn header_values<'a>(
    request: &'a httparse::Request,
    name: &'a str,
) -> impl Iterator<Item = String> {
    let named = request.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
    named.map(|header| String::from_utf8_lossy(header.value).trim().to_ascii_lowercase())
}

/// Refuses a request that a web page may have sent. A browser always adds the page's Origin header
/// to a POST. A page that points its own domain name at this machine (DNS rebinding) is recognised
/// by the Host header.
fn check_sender(request: &httparse::Request) -> Result<(), Refusal> {
    let host = single_header(request, "host");
    let host = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(&*host, |(name, _)| name);
    let is_extension = |origin: String| {
        origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
    };
    if !["localhost", "127.0.0.1", "[::1]"].contains(&host) {
        refuse("403 Forbidden", "its Host is not this machine")
    } else if !header_values(request, "origin").all(is_extension) {
        refuse("403 Forbidden", "its Origin is a web page")
    } else {
        Ok(())
    }
}

/// The length of the request's body. Any request that is not a POST of JSON is refused.
fn length_of_post(request: &httparse::Request) -> Result<usize, Refusal> {
    let content_type = single_header(request, "content-type");
    if request.method != Some("POST") {
        return refuse("405 Method Not Allowed", "it is not a POST");
    }
    if content_type.split(';').next().map(str::trim) != Some("application/json") {
        return refuse("415 Unsupported Media Type", "its Content-Type is not application/json");
    }
    match single_header(request, "content-length").parse::<u128>() {
        Ok(len) if len <= LARGEST_TEXT.into() => Ok(len as usize),
        Ok(_) => refuse(
            "413 Content Too Large",
            &format!("it is larger than {} MiB", LARGEST_TEXT >> 20),
        ),
        Err(_) => refuse("411 Length Required", "it has no Content-Length"),
    }
}

/// The value of a header, or an empty text unless the request has that header exactly once.
fn single_header(request: &httparse::Request, name: &str) -> String {
    itertools::Itertools::exactly_one(header_values(request, name)).unwrap_or_default()
}
