//! Every example in itertools' documentation must still type-check once it is bundled.

use crate::support::{root, side_by_side};
use frontier_judge::internal::Bundler;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

fn source_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { source_files(&path) } else { vec![path] }).collect()
}

/// The code blocks that rustdoc would build, as whole programs.
fn examples(source: &str) -> Vec<String> {
    let lines = source.lines().map(str::trim_start);
    // `None` for a line of code, which ends a block as well as a fence does.
    let mut documentation =
        lines.map(|line| line.strip_prefix("///").or(line.strip_prefix("//!")).map(str::trim));
    let mut programs = Vec::new();
    while let Some(language) = documentation.find_map(|line| line?.strip_prefix("```")) {
        let lines =
            documentation.by_ref().map_while(|line| line.filter(|line| !line.starts_with("```")));
        let code: Vec<_> = lines
            .map(|line| if line == "#" { "" } else { line.strip_prefix("# ").unwrap_or(line) })
            .collect();
        let code = code.join("\n");
        if ["", "rust", "should_panic", "no_run"].contains(&language.trim()) {
            programs.push(if code.contains("fn main") {
                code
            } else {
                format!("fn main() {{\n{code}\n}}")
            });
        }
    }
    programs
}

#[test]
fn all_type_check_after_bundling() {
    let metadata = cargo_metadata::MetadataCommand::new()
        .other_options(["--filter-platform=host-tuple".into()])
        .exec()
        .unwrap();
    let itertools = metadata
        .packages
        .iter()
        .find(|it| it.name == "itertools" && it.version.minor == 14)
        .unwrap();
    let files = source_files(itertools.manifest_path.with_file_name("src").as_ref());
    let programs: Vec<_> =
        files.iter().flat_map(|file| examples(&fs::read_to_string(file).unwrap())).collect();
    assert!(programs.len() > 180, "{}", programs.len());

    let bundler = Bundler::for_workspace(&root(), "catch_cow").unwrap();
    let (largest, failures) = (Mutex::new(0), Mutex::new(Vec::new()));
    side_by_side(programs.iter().enumerate(), |(index, program)| {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("main.rs");
        fs::write(&file, program).unwrap();
        let bundle = bundler.bundle(&file, "example", "default").expect(program);
        fs::write(&file, &bundle).unwrap();
        let mut rustc = Command::new("rustc");
        // The examples are written in 2018. Every other one shows that the library suits 2024 too.
        rustc.args([
            "--emit=metadata",
            "-Awarnings",
            ["--edition=2018", "--edition=2024"][index % 2],
        ]);
        let output = rustc.arg(&file).arg("--out-dir").arg(folder.path()).output().unwrap();
        if !output.status.success() {
            failures
                .lock()
                .unwrap()
                .push(format!("{program}\n{:.1500}", String::from_utf8_lossy(&output.stderr)));
        }
        let mut largest = largest.lock().unwrap();
        *largest = bundle.len().max(*largest);
    });
    let failures = failures.into_inner().unwrap();
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
    println!("{} examples, the largest of {} bytes", programs.len(), largest.into_inner().unwrap());
}
