//! Scratch workspaces.

use super::{Background, JUDGE, Ran, copy_folder, lasting_folder, root, write};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc;
use walkdir::{DirEntry, WalkDir};

/// A workspace to change at will, with this one's library and none of its problems.
///
/// All share one target directory, so only one exists at a time: its files are then newer than
/// anything built, and cargo never takes another's executable for fresh.
pub struct Scratch {
    folder: tempfile::TempDir,
    /// The lock on the shared target directory. Without it, the workspace has one of its own.
    target_lock: Option<File>,
}

impl Scratch {
    /// An empty folder, with the shared target directory.
    pub fn empty() -> Self {
        let target_lock = File::create(lasting_folder().join("scratch.lock")).unwrap();
        target_lock.lock().unwrap();
        Self { folder: tempfile::tempdir().unwrap(), target_lock: Some(target_lock) }
    }

    /// An empty folder that waits for no other, for packages that have no dependencies.
    pub fn blank() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), target_lock: None }
    }

    /// What `judge init` makes. It waits for no other, and is for tests that build nothing.
    pub fn plain() -> Self {
        Self::plain_named(".tmp")
    }

    /// The same in a folder whose name starts so.
    pub fn plain_named(start: &str) -> Self {
        let scratch =
            Self { folder: tempfile::TempDir::with_prefix(start).unwrap(), target_lock: None };
        scratch.judge(&["init", "."]).exits(0);
        scratch
    }

    /// A plain one without its template.
    pub fn bare() -> Self {
        let scratch = Self::plain();
        fs::remove_dir_all(scratch.path("problems/.template")).unwrap();
        scratch
    }

    pub fn new() -> Self {
        let scratch = Self::empty();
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

    /// Adds a problem by `judge new`, with a kit that draws its input as it is.
    pub fn with_drawing_kit(self, name: &str, source: &str) -> Self {
        self.judge(&["new", name]).exits(0);
        self.write(&format!("problems/{name}/main.rs"), source);
        let kit = format!("problems/{name}/kit.rs");
        let draw = ".draw(|text| Ok(frontier_judge::kit::picture::Picture::new(text))).run()";
        self.write(&kit, self.read(&kit).replace(".run()", draw));
        self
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

    /// What a folder holds, hidden files too, in order.
    pub fn names_in(&self, relative: &str) -> Vec<String> {
        let entries = self.path(relative).read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Every file with its contents, but for builds and cargo's lock files.
    pub fn user_files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let is_ours = |it: &DirEntry| {
            ["target", "cache", "Cargo.lock"].iter().any(|name| it.file_name() == *name)
        };
        let walk = WalkDir::new(self.path("")).into_iter().filter_entry(|it| !is_ours(it));
        let files = walk.map(|it| it.unwrap().into_path()).filter(|path| path.is_file());
        files.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    pub fn settings_of(&self, problem: &str) -> toml::Table {
        self.read(&format!("problems/{problem}/problem.toml")).parse().unwrap()
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) {
        write(&self.path(relative), contents);
    }

    pub fn add_script(&self, relative: &str, script: &str) {
        super::scripts::write_script(&self.path(relative), script);
    }

    pub fn add_case(&self, stem: &str, input: &str, answer: &str) {
        self.write(&format!("testdata/{stem}.in"), input);
        self.write(&format!("testdata/{stem}.out"), answer);
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.path(""));
        let shared = lasting_folder().join("scratch");
        command.env(
            "CARGO_TARGET_DIR",
            if self.target_lock.is_some() { shared } else { self.path("target") },
        );
        command.env("XDG_CACHE_HOME", self.path("cache"));
        // A backtrace must be the doing of `--debug`.
        command.env_remove("RUST_BACKTRACE");
        // Scratch solutions are built often and run briefly.
        command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        command
    }

    pub fn start_judge(&self, arguments: &[&str]) -> Background {
        self.start_judge_in("", arguments)
    }

    pub fn start_judge_in(&self, folder: &str, arguments: &[&str]) -> Background {
        let (output, writer) = std::io::pipe().unwrap();
        let process = self
            .command(JUDGE)
            .current_dir(self.path(folder))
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
        self.judge_in("", arguments)
    }

    pub fn judge_in(&self, folder: &str, arguments: &[&str]) -> Ran {
        self.command(JUDGE).current_dir(self.path(folder)).args(arguments).output().unwrap().into()
    }
}
