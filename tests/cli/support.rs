//! Scratch workspaces, and short ways to say what a command should have done.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output};
use std::sync::mpsc;
use std::time::{Duration, Instant};

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// The repository. Cargo starts a test there.
pub fn root() -> PathBuf {
    std::env::current_dir().unwrap()
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

pub fn copy_folder(from: &Path, to: &Path) {
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            write(&to.join(entry.file_name()), fs::read(entry.path()).unwrap());
        }
    }
}

/// What a command did.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: status.code(), stdout, stderr }
    }
}

pub fn run(command: Command, input: impl Into<Vec<u8>>) -> Ran {
    assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap().into()
}

/// Runs `judge` in the repository.
pub fn judge(arguments: &[&str]) -> Ran {
    Command::new(JUDGE).args(arguments).output().unwrap().into()
}

/// The path of rustc 1.70, where the environment gives one.
pub fn old_rustc() -> Option<String> {
    std::env::var("FRONTIER_OLD_RUSTC").ok()
}

/// Does `work` on every item, on all cores.
pub fn side_by_side<T>(
    items: impl IntoIterator<Item = T, IntoIter: Send>,
    work: impl Fn(T) + Sync,
) {
    let items = std::sync::Mutex::new(items.into_iter());
    let next = || items.lock().unwrap().next();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().unwrap().get() {
            scope.spawn(|| std::iter::from_fn(next).for_each(&work));
        }
    });
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    /// The lines of `--json`.
    pub fn records(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// `CASE VERDICT` for each line of `--json`.
    pub fn verdicts(&self) -> Vec<String> {
        let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
        self.records().iter().map(|it| text(&it["case"]) + " " + &text(&it["verdict"])).collect()
    }
}

/// A workspace to change at will, with this one's library and none of its problems.
///
/// All share one target directory, so only one exists at a time: its files are then newer than
/// anything built, and cargo never takes another's executable for fresh.
pub struct Scratch {
    folder: tempfile::TempDir,
    _turn: File,
}

impl Scratch {
    pub fn new() -> Self {
        let turn =
            File::create(Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch.lock")).unwrap();
        turn.lock().unwrap();
        let scratch = Self { folder: tempfile::tempdir().unwrap(), _turn: turn };

        let manifest = fs::read_to_string(root().join("problems/Cargo.toml")).unwrap();
        let mut manifest: toml::Table = manifest.parse().unwrap();
        manifest.retain(|key, _| key != "bin" && key != "example");
        let absolute = |path| root().join(path).to_str().unwrap().into();
        manifest["lib"]["path"] = absolute("problems/lib/lib.rs");
        manifest["dev-dependencies"]["frontier-judge"]["path"] = absolute("");
        scratch.write("problems/Cargo.toml", manifest.to_string());
        scratch.write("Cargo.toml", "[workspace]\nmembers = [\"problems\"]\nresolver = \"3\"\n");
        scratch.write("Cargo.lock", fs::read(root().join("Cargo.lock")).unwrap());
        fs::create_dir(scratch.path("testdata")).unwrap();
        scratch
    }

    /// Adds a problem with only a `main.rs`.
    pub fn with_solution(self, name: &str, source: &str) -> Self {
        self.write(&format!("problems/{name}/main.rs"), source);
        self.declare(&format!("[[bin]]\nname = \"{name}\"\npath = \"{name}/main.rs\""));
        self
    }

    /// Adds one of this repository's problems, with its kit but without its cases.
    pub fn with_copy_of(self, name: &str) -> Self {
        let folder = format!("problems/{name}");
        copy_folder(&root().join(&folder), &self.path(&folder));
        self.declare(&format!("[[example]]\nname = \"{name}_kit\"\npath = \"{name}/kit.rs\""));
        let source = self.read(&format!("{folder}/main.rs"));
        self.with_solution(name, &source)
    }

    fn declare(&self, entry: &str) {
        self.write(
            "problems/Cargo.toml",
            format!("{}\n{entry}\n", self.read("problems/Cargo.toml")),
        );
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.folder.path().join(relative)
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) {
        write(&self.path(relative), contents);
    }

    pub fn add_case(&self, stem: &str, input: &str, answer: &str) {
        self.write(&format!("testdata/{stem}.in"), input);
        self.write(&format!("testdata/{stem}.out"), answer);
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.path(""));
        command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch"));
        command
    }

    pub fn start_judge(&self, arguments: &[&str]) -> Background {
        let (output, writer) = std::io::pipe().unwrap();
        let process = self
            .command(JUDGE)
            .args(arguments)
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        Background { process, lines }
    }

    pub fn judge(&self, arguments: &[&str]) -> Ran {
        self.command(JUDGE).args(arguments).output().unwrap().into()
    }
}

/// A command that runs until it is dropped.
pub struct Background {
    process: Child,
    lines: mpsc::Receiver<String>,
}

impl Background {
    /// Waits for the next line, on either stream, that holds `text`.
    #[track_caller]
    pub fn expect(&self, text: &str) -> String {
        let mut lines = std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok());
        lines
            .find(|line| line.contains(text))
            .unwrap_or_else(|| panic!("it never printed {text:?}"))
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// Long enough for a first build on a busy machine.
const PATIENCE: Duration = Duration::from_secs(180);

#[track_caller]
pub fn eventually(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A solution in the plainest style.
pub const SUM: &str =
    "fn main() {\n    proconio::input!(a: i64, b: i64);\n    println!(\"{}\", a + b);\n}\n";
