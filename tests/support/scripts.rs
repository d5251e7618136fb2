//! Builds the program in `tests/scripted`, whose first page says what a script can do.

use super::{Ran, Scratch, eventually, lasting_folder, root};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

/// The path of the program. It takes a script as its first argument.
pub fn scripted() -> &'static str {
    static PATH: LazyLock<String> = LazyLock::new(build);
    &PATH
}

/// Cargo would build the whole judge again before an example, so rustc is called directly.
fn build() -> String {
    let sources = root().join("tests/scripted");
    let mut hasher = DefaultHasher::new();
    for file in sources.read_dir().unwrap() {
        fs::read(file.unwrap().path()).unwrap().hash(&mut hasher);
    }
    let folder = lasting_folder();
    let program = folder.join(format!("scripted-{:x}.exe", hasher.finish()));
    // Another test process may want it at the same time.
    let lock = File::create(folder.join("scripted.lock")).unwrap();
    lock.lock().unwrap();
    if !program.exists() {
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2024", "-O", "-Cstrip=symbols", "-o"]).arg(&program);
        Ran::from(rustc.arg(sources.join("main.rs")).output().unwrap()).exits(0);
    }
    program.to_str().unwrap().to_owned()
}

/// Makes an executable file that follows `script`.
pub fn write_script(path: &Path, script: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    // Another process writes it. Linux refuses to run a file that is open for writing, and a child
    // that this process starts meanwhile would hold it open for a moment.
    let mut install = Command::new(scripted());
    install.arg("install $1 $2").arg(path).arg(script);
    Ran::from(install.output().unwrap()).exits(0);
}

/// Waits until a script has reached `hold FILE`.
pub fn await_holder(file: &Path) {
    eventually(|| file.metadata().is_ok_and(|it| it.len() > 0));
}

/// Whether the process that has reached `hold FILE` still runs.
pub fn is_held(file: &Path) -> bool {
    File::open(file).unwrap().try_lock().is_err()
}

/// Runs a command in `folder` with `cat.exe` for the solution, so that nothing is built.
pub fn with_cat(scratch: &Scratch, folder: &str, arguments: &[&str]) -> Ran {
    let solution = format!("--solution={}", scratch.path("cat.exe").display());
    scratch.judge_in(folder, &[arguments, &[&solution]].concat())
}
