//! The programs in `tests/programs`, each held to what its comments say.
//!
//! | comment | meaning |
//! |---|---|
//! | `// for: ID ID` | The judges to bundle for: `kattis` if left out. `any` is no judge and no size limit. |
//! | `// prints: LINE` | A line of the output. With none, cargo's build gives the answer. |
//! | `// may be refused here` | A refusal that names this line will do instead of a bundle. |

use super::{JUDGE, Ran, bundle_for, lasting_folder, names_line, root, run_alone, side_by_side};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

/// Bundles every binary of `tests/programs/PACKAGE` for its judges, and lists all that go wrong.
///
/// `ONLY=text` in the environment keeps to the programs with that text in their names.
#[track_caller]
pub fn assert_programs_bundle(package: &str, size_limit: usize) {
    let package = root().join("tests/programs").join(package);
    let only = std::env::var("ONLY").unwrap_or_default();
    let programs: Vec<_> = (package.join("src/bin").read_dir().unwrap())
        .map(|entry| Program::read(&package, &entry.unwrap().path()))
        .filter(|program| program.name.contains(&only))
        .collect();
    assert!(!programs.is_empty(), "no program in {} has {only:?} in its name", package.display());

    let bundles: Vec<_> =
        programs.iter().flat_map(|it| it.judges().map(move |judge| (it, judge))).collect();
    let faults = Mutex::new(Vec::new());
    side_by_side(&bundles, |&(program, judge)| {
        if let Err(fault) = program.check(judge, size_limit) {
            faults.lock().unwrap().push((format!("{} for {judge}", program.name), fault));
        }
    });

    let mut faults = faults.into_inner().unwrap();
    faults.sort();
    for (label, fault) in &faults {
        eprintln!("---- {label}: {}\n", fault.trim_end());
    }
    let labels: Vec<_> = faults.iter().map(|(label, _)| label.as_str()).collect();
    assert!(
        labels.is_empty(),
        "{} of {} bundles fail (ONLY=name runs one program):\n{}",
        labels.len(),
        bundles.len(),
        labels.join("\n")
    );
}

struct Program<'a> {
    package: &'a Path,
    name: String,
    /// The binary's root, from the package's folder.
    file: String,
    source: String,
}

impl<'a> Program<'a> {
    fn read(package: &'a Path, entry: &Path) -> Self {
        let name = entry.file_stem().unwrap().to_str().unwrap().to_owned();
        let file = format!("src/bin/{name}{}", if entry.is_dir() { "/main.rs" } else { ".rs" });
        let source = fs::read_to_string(package.join(&file)).unwrap();
        Self { package, name, file, source }
    }

    fn headers(&self, prefix: &'static str) -> impl Iterator<Item = &str> {
        self.source.lines().filter_map(move |line| line.strip_prefix(prefix))
    }

    fn judges(&self) -> impl Iterator<Item = &str> {
        self.headers("// for: ").next().unwrap_or("kattis").split_whitespace()
    }

    fn check(&self, judge: &str, size_limit: usize) -> Result<(), String> {
        let answer = self.answer()?;
        let ran = bundle_for(self.command(JUDGE), &self.file, judge);
        if self.is_allowed_refusal(&ran) {
            return Ok(());
        }
        if ran.status != Some(0) {
            return Err(format!("the exit status is {:?}\n{}", ran.status, ran.stderr));
        }
        if ran.stderr.contains("unpruned") {
            return Err(format!("the oracle had nothing to compare\n{}", ran.stderr));
        }
        let printed = run_alone(&ran.stdout, judge)?;
        if printed != answer {
            return Err(format!("it prints\n{printed}instead of\n{answer}"));
        }
        if judge != "any" && ran.stdout.len() >= size_limit {
            return Err(format!("{} bytes is not under {size_limit}", ran.stdout.len()));
        }
        Ok(())
    }

    fn answer(&self) -> Result<String, String> {
        let header: String = self.headers("// prints: ").flat_map(|line| [line, "\n"]).collect();
        if !header.is_empty() {
            return Ok(header);
        }
        let arguments = ["run", "--quiet", "--locked", "--release", "--bin", &self.name];
        let ran = Ran::from(self.command("cargo").args(arguments).output().unwrap());
        if ran.status != Some(0) || ran.stdout.is_empty() {
            return Err(format!("cargo's build gives no answer\n{}", ran.stderr));
        }
        Ok(ran.stdout)
    }

    fn is_allowed_refusal(&self, ran: &Ran) -> bool {
        let mut marked = (1..)
            .zip(self.source.lines())
            .filter(|(_, line)| line.ends_with("// may be refused here"));
        ran.status == Some(1)
            && ran.stdout.is_empty()
            && marked.any(|(number, _)| names_line(&ran.stderr, &self.file, number))
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.package);
        command.env("CARGO_TARGET_DIR", lasting_folder().join("programs"));
        command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        command
    }
}
