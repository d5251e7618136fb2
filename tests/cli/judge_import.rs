//! `judge import`, against a client that posts as Competitive Companion does.

use crate::support::{Background, SUM, Scratch};
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

struct Importer {
    judge: Background,
    port: u16,
}

impl Importer {
    fn start(scratch: &Scratch) -> Self {
        let judge = scratch.start_judge(&["import", "--port", "0"]);
        let greeting = judge.expect("listening on localhost:");
        let port = greeting.split([':', ' ']).find_map(|word| word.parse().ok()).unwrap();
        Self { judge, port }
    }

    /// The response's status.
    fn send(&self, host: &str, headers: &str, body: &[u8]) -> u16 {
        let mut stream = TcpStream::connect((host, self.port)).unwrap();
        write!(stream, "POST / HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n\r\n").unwrap();
        stream.write_all(body).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response.split(' ').nth(1).unwrap().parse().unwrap()
    }

    fn post(&self, host: &str, origin: &str, body: &str) -> u16 {
        self.send(
            host,
            &format!("Origin: {origin}\r\nContent-Length: {}", body.len()),
            body.as_bytes(),
        )
    }

    fn import(&self, task: &Value, report: &str) {
        assert_eq!(self.post("127.0.0.1", "moz-extension://companion", &task.to_string()), 200);
        self.judge.expect(report);
    }
}

fn task(name: &str) -> Value {
    json!({
        "name": name, "group": "Round 1", "url": "https://judge.example/a", "interactive": false,
        "timeLimit": 1500, "memoryLimit": 64, "testType": "single",
        "tests": [{ "input": "1 2\n", "output": "3\n" }],
        "batch": { "id": "b", "size": 1 },
    })
}

#[test]
fn an_imported_problem_builds_passes_and_bundles_and_keeps_its_code() {
    let scratch = Scratch::new();
    let importer = Importer::start(&scratch);
    let mut task = task("A. Два числа");
    importer.import(&task, "problems/a_dva_chisla, 1 new sample");
    let settings: toml::Table = scratch.read("problems/a_dva_chisla/problem.toml").parse().unwrap();
    assert_eq!(
        [&settings["time_limit_ms"], &settings["memory_limit_mb"]],
        [&1500.into(), &64.into()]
    );
    assert_eq!(scratch.judge(&["test", "--json"]).exits(1).records().len(), 1);

    scratch.write("problems/a_dva_chisla/main.rs", SUM);
    task["tests"] =
        json!([{ "input": "2 2\n", "output": "4\n" }, { "input": "1 2\r\n", "output": "3" }]);
    importer.import(&task, "problems/a_dva_chisla, 1 new sample");
    assert_eq!(scratch.judge(&["test", "--json"]).verdicts(), ["sample-1 AC", "sample-2 AC"]);
    scratch.judge(&["bundle", "a_dva_chisla"]).exits(0).says("passed 2 cases");
}

#[test]
fn a_contests_titles_become_safe_names_and_stay_text() {
    let scratch = Scratch::new();
    let importer = Importer::start(&scratch);
    let tricky = "\"x\"\nchecker = \"[a](b)<i>";
    let titles = [
        ("../../x", "x"),
        ("X!", "x_2"),
        ("build", "build_2"),
        ("???", "problem"),
        (tricky, "x_checker_a_b_i"),
    ];
    for (index, (title, name)) in titles.into_iter().enumerate() {
        let mut task = task(title);
        (task["batch"]["size"], task["timeLimit"], task["interactive"]) =
            (5.into(), Value::Null, (index == 4).into());
        importer.import(
            &task,
            &if index == 4 {
                "is interactive".into()
            } else {
                format!("[{}/5] {title}: problems/{name},", index + 1)
            },
        );
        let settings: toml::Table =
            scratch.read(&format!("problems/{name}/problem.toml")).parse().unwrap();
        assert_eq!((settings["title"].as_str(), settings.len()), (Some(title), 3));
    }
    let readme = scratch.read("problems/x_checker_a_b_i/README.md");
    assert_eq!(readme.lines().next(), Some(r#"# \"x\" checker \= \"\[a\]\(b\)\<i\>"#));
    scratch.judge(&["list"]).exits(0).prints("build_2");
}

#[test]
fn bad_requests_are_refused_and_survived() {
    let scratch = Scratch::new();
    let importer = Importer::start(&scratch);
    let _idle = TcpStream::connect(("127.0.0.1", importer.port)).unwrap();
    let good = task("Good").to_string();
    for origin in ["https://page.example", "HTTP://localhost", "null"] {
        assert_eq!(importer.post("127.0.0.1", origin, &good), 403);
    }
    for (body, status) in [("{", 400), ("{\"name\": 1}", 400), (&" ".repeat((16 << 20) + 1), 413)] {
        assert_eq!(importer.post("127.0.0.1", "chrome-extension://companion", body), status);
    }
    assert_eq!(importer.send("127.0.0.1", "Content-Length: 999999999999999", b""), 413);
    assert_eq!(scratch.path("problems").read_dir().unwrap().count(), 1);

    let host = if TcpListener::bind("[::1]:0").is_ok() { "::1" } else { "127.0.0.1" };
    let chunked = format!("{:x}\r\n{good}\r\n0\r\n\r\n", good.len());
    assert_eq!(importer.send(host, "Transfer-Encoding: chunked", chunked.as_bytes()), 200);
    importer.judge.expect("problems/good");
    scratch.judge(&["import", "--port", &importer.port.to_string()]).exits(2).says("cannot listen");
}
