//! A small HTTP server, to which Competitive Companion posts each task as JSON. It listens only on
//! this machine's loopback addresses.
//!
//! The server is written on top of a parser. The crate tiny_http will not do, because in order to
//! skip a refused body it allocates as many bytes as the request declares.

use super::Task;
use anyhow::{Context, Error, Result, anyhow};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

const MAX_BODY_BYTES: u64 = 16 << 20;
/// The *head* of a request is its first line and its headers.
const MAX_HEAD_BYTES: u64 = 64 << 10;
const READ_TIMEOUT: Duration = Duration::from_secs(10);

/// Starts the server on background threads. Returns the port, which the system chooses if `port` is
/// 0, and a channel with an item for each request: its task, or the reason why it was refused.
pub fn listen(port: u16) -> Result<(u16, Receiver<Result<Task>>)> {
    let cannot_listen =
        || format!("cannot listen on port {port}; the extension also sends to `--port 10043`");
    let ipv4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(cannot_listen)?;
    let port = ipv4.local_addr()?.port();
    let mut listeners = vec![ipv4];
    // A browser's `localhost` may mean IPv4 or IPv6.
    match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
        Ok(ipv6) => listeners.push(ipv6),
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            return Err(error).with_context(cannot_listen);
        }
        // Not every machine has IPv6.
        Err(_) => {}
    }

    // The channel has no buffer, so a task is acknowledged only once the importer has taken it.
    // With a buffer, Ctrl-C could drop tasks that the extension believes to have delivered.
    let (sender, tasks) = mpsc::sync_channel(0);
    for listener in listeners {
        let sender = sender.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let sender = sender.clone();
                thread::spawn(move || serve(&stream, &sender));
            }
        });
    }
    Ok((port, tasks))
}

/// Why a request brings no task.
struct Refusal {
    /// The HTTP status to reply with.
    status: &'static str,
    /// What the user is told.
    reason: Error,
}

impl Refusal {
    fn new(status: &'static str, reason: &'static str) -> Self {
        Self { status, reason: anyhow!(reason) }
    }

    fn too_large() -> Self {
        Self::new("413 Content Too Large", "its body is over 16 MiB")
    }
}

/// Lets `?` turn any other error into a refusal.
impl<E: Into<Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self { status: "400 Bad Request", reason: error.into() }
    }
}

/// Handles one connection. The reply does not wait until the task has been imported, because the
/// extension soon gives up waiting.
fn serve(mut stream: &TcpStream, tasks: &SyncSender<Result<Task>>) -> io::Result<()> {
    stream.set_read_timeout(Some(READ_TIMEOUT))?;
    let mut reader = BufReader::new(stream);
    // Browsers open connections that they never use.
    if reader.fill_buf()?.is_empty() {
        return Ok(());
    }
    let (status, task) = match read_task(&mut reader) {
        Ok(task) => ("200 OK", Ok(task)),
        Err(Refusal { status, reason }) => (status, Err(reason.context("refused a request"))),
    };
    let _ = tasks.send(task);
    let reply = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    stream.write_all(reply.as_bytes())?;
    stream.shutdown(Shutdown::Write)?;
    // Closing with a body unread would reset the connection before the client sees the status.
    io::copy(&mut reader.take(4 * MAX_BODY_BYTES), &mut io::sink())?;
    Ok(())
}

fn read_task(reader: &mut impl BufRead) -> Result<Task, Refusal> {
    let head = read_head(reader)?;
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head)?;

    if header(&request, "Origin").is_some_and(|origin| is_web_page(&origin)) {
        let reason = "it came from a web page, not from the extension";
        return Err(Refusal::new("403 Forbidden", reason));
    }
    if request.method != Some("POST") {
        return Err(Refusal::new("405 Method Not Allowed", "it is not a POST"));
    }
    let body = read_body(reader, &request)?;
    Ok(serde_json::from_slice(&body).context("its body is not a problem in JSON")?)
}

/// Reads up to and including the empty line that ends the head.
fn read_head(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    let mut limited = reader.take(MAX_HEAD_BYTES);
    loop {
        let line_length = limited.read_until(b'\n', &mut head)?;
        if line_length <= "\r\n".len() {
            return Ok(head);
        }
    }
}

/// A body either has its length in a header, or comes in chunks. With neither, it is empty.
fn read_body(reader: &mut impl BufRead, request: &httparse::Request) -> Result<Vec<u8>, Refusal> {
    let mut body = Vec::new();
    if let Some(length) = header(request, "Content-Length") {
        let length: u64 = length.parse()?;
        if length > MAX_BODY_BYTES {
            return Err(Refusal::too_large());
        }
        reader.take(length).read_to_end(&mut body)?;
    } else if header(request, "Transfer-Encoding").is_some() {
        chunked_transfer::Decoder::new(reader).take(MAX_BODY_BYTES + 1).read_to_end(&mut body)?;
        if body.len() as u64 > MAX_BODY_BYTES {
            return Err(Refusal::too_large());
        }
    }
    Ok(body)
}

/// The value of a header, in lower case.
fn header(request: &httparse::Request, name: &str) -> Option<String> {
    let header = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(String::from_utf8_lossy(header.value).to_lowercase())
}

/// Any page that the user visits can post to localhost, and must not get to write files there. An
/// extension's origin has a scheme of its own, such as `moz-extension:`.
fn is_web_page(origin: &str) -> bool {
    // `null` is the origin of a page in a sandboxed frame.
    ["http:", "https:", "null"].iter().any(|start| origin.starts_with(start))
}
