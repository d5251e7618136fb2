//! The rows that measure the judge among the solutions of many years.

use crate::judging::{judge, row, shell, warmed_up};
use crate::prepare::{Bench, Goal, Row};
use anyhow::Result;
use frontier_judge::internal::Program;
use std::fs;
use std::path::PathBuf;

/// How the packages of cargo-compete stand to each other. Either way they share a target folder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Packages {
    Alone,
    /// They are the members of one cargo workspace.
    Members,
}

const CONFIG: &str = "test-suite = '{{ manifest_dir }}/testcases/{{ bin_alias }}.yml'\n";
const EXTEND: &str = "extend:\n  - { type: Text, path: ./ALIAS, in: /in/*.txt, out: /out/*.txt }\n";
const SOLUTION: &str = "fn main() {\n    proconio::input!(n: u32);\n    println!(\"{n}\");\n}\n";

impl Bench {
    /// `list` of 400 packages, against a shell that does nothing.
    pub fn listing(&self) -> Result<Row> {
        let root = self.compete_folder(Packages::Alone)?;
        let list = shell(r#"cd "$1" && "$2" list"#).with([&root, judge().path()]);
        let row = row(list, shell("true"), 1.0);
        Ok(Row { goal: Goal::Within(1000.0), is_by_wall_clock: true, ..row })
    }

    /// An edit and `test a` in one of 400 packages, against an edit and cargo's build alone.
    pub fn test_after_edit(&self, packages: Packages) -> Result<Row> {
        let package = self.compete_folder(packages)?.join("abc200");
        // Each side has a problem of its own, so neither sees the other's edits.
        let test = shell(r#"cd "$1" && echo // >>src/bin/a.rs && "$2" test a"#);
        let build = shell(r#"cd "$1" && echo // >>src/bin/b.rs && cargo build -qr --bin abc200-b"#);
        let test = warmed_up(test.with([&package, judge().path()]))?;
        let row = row(test, warmed_up(build.with([&package]))?, 1.0);
        Ok(Row { goal: Goal::Within(200.0), is_by_wall_clock: true, ..row })
    }

    /// `cargo check` after a save of the library: with 290 of 300 problems archived, against ten problems.
    pub fn archived(&self) -> Result<Row> {
        let check_with = |past_count: usize| -> Result<Program> {
            let name = format!("archived{past_count}");
            let root = self.folder.join(&name);
            warmed_up(judge().with(["init"]).with([&root]))?;
            let manifest_path = root.join("problems/Cargo.toml");
            let mut manifest = fs::read_to_string(&manifest_path)?;
            let past = (0..past_count).map(|number| format!("past{number}_a"));
            for problem in past.chain(('a'..='j').map(|letter| format!("today_{letter}"))) {
                self.write(&format!("{name}/problems/{problem}/main.rs"), SOLUTION)?;
                manifest += &format!("[[bin]]\nname = '{problem}'\npath = '{problem}/main.rs'\n");
            }
            fs::write(&manifest_path, manifest)?;
            if past_count > 0 {
                warmed_up(shell(r#"cd "$1" && "$2" archive past"#).with([&root, judge().path()]))?;
            }
            let check =
                r#"cd "$1" && echo // >>problems/lib/lib.rs && cargo check -q --all-targets"#;
            warmed_up(shell(check).with([&root]))
        };
        Ok(Row { is_by_wall_clock: true, ..row(check_with(290)?, check_with(0)?, 3.0) })
    }

    /// 400 packages of seven problems, each with three cases.
    fn compete_folder(&self, packages: Packages) -> Result<PathBuf> {
        let root = format!("compete-{packages:?}");
        self.write(&format!("{root}/compete.toml"), CONFIG)?;
        self.write(&format!("{root}/.cargo/config.toml"), "build.target-dir = 'target'\n")?;
        if packages == Packages::Members {
            let manifest = "[workspace]\nmembers = ['abc*']\nresolver = '2'\n";
            self.write(&format!("{root}/Cargo.toml"), manifest)?;
        }
        let cases = "  - in: |\n      1\n    out: |\n      1\n".repeat(3);
        let suite = format!("type: Batch\ntimelimit: 2s\nmatch: Lines\ncases:\n{cases}{EXTEND}");
        for contest in (1..=400).map(|number| format!("abc{number}")) {
            let mut manifest = format!("[package]\nname = '{contest}'\nedition = '2021'\n");
            manifest += "[dependencies]\nproconio = '=0.5.0'\n";
            let mut problems = String::from("[package.metadata.cargo-compete.bin]\n");
            for alias in ["a", "b", "c", "d", "e", "f", "g"] {
                let name = format!("{contest}-{alias}");
                let url = format!("https://atcoder.jp/contests/{contest}/tasks/{contest}_{alias}");
                manifest += &format!("[[bin]]\nname = '{name}'\npath = 'src/bin/{alias}.rs'\n");
                problems += &format!("{name} = {{ alias = '{alias}', problem = '{url}' }}\n");
                self.write(&format!("{root}/{contest}/src/bin/{alias}.rs"), SOLUTION)?;
                let suite_path = format!("{root}/{contest}/testcases/{alias}.yml");
                self.write(&suite_path, &suite.replace("ALIAS", alias))?;
            }
            self.write(&format!("{root}/{contest}/Cargo.toml"), &(manifest + &problems))?;
        }
        Ok(self.folder.join(root))
    }
}
