//! A client that posts as Competitive Companion does.

use super::{Background, Scratch};
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::TcpStream;

/// A running `judge import`.
pub struct Importer {
    pub judge: Background,
    pub port: u16,
}

impl Importer {
    pub fn start(scratch: &Scratch) -> Self {
        Self::start_in(scratch, "")
    }

    pub fn start_in(scratch: &Scratch, folder: &str) -> Self {
        let judge = scratch.start_judge_in(folder, &["import", "--port", "0"]);
        let greeting = judge.expect("listening on localhost:");
        let port = greeting.split([':', ' ']).find_map(|word| word.parse().ok()).unwrap();
        Self { judge, port }
    }

    /// The response's status.
    pub fn send(&self, host: &str, headers: &str, body: &[u8]) -> u16 {
        let mut stream = TcpStream::connect((host, self.port)).unwrap();
        write!(stream, "POST / HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n\r\n").unwrap();
        stream.write_all(body).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response.split(' ').nth(1).unwrap().parse().unwrap()
    }

    pub fn post(&self, host: &str, origin: &str, body: &str) -> u16 {
        self.send(
            host,
            &format!("Origin: {origin}\r\nContent-Length: {}", body.len()),
            body.as_bytes(),
        )
    }

    pub fn import(&self, task: &Value, report: &str) {
        assert_eq!(self.post("127.0.0.1", "moz-extension://companion", &task.to_string()), 200);
        self.judge.expect(report);
    }
}

pub fn task(name: &str) -> Value {
    json!({
        "name": name, "group": "Round 1", "url": "https://judge.example/a", "interactive": false,
        "timeLimit": 1500, "memoryLimit": 64, "testType": "single",
        "tests": [{ "input": "1 2\n", "output": "3\n" }],
        "batch": { "id": "b", "size": 1 },
    })
}

/// A task from `https://ADDRESS`, whose one sample has this answer.
pub fn task_at(address: &str, title: &str, answer: &str) -> Value {
    let mut task = task(title);
    task["url"] = format!("https://{address}").into();
    task["tests"][0]["output"] = answer.into();
    task
}
