//! Folders as cargo-compete lays them out.

use super::Scratch;

pub const CONFIG: &str = r#"test-suite = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml"

[template]
src = "fn main() {\n    todo!();\n}\n"

[new]
kind = "cargo-compete"
platform = "atcoder"
path = "./{{ contest }}"
"#;

/// A suite whose one case `cat.exe` passes.
pub const ECHO_SUITE: &str = "type: Batch\ncases:\n  - { name: same, in: x, out: x }\n";

/// A `compete.toml`, and a package for each contest, with the problems `a` and `ex`.
pub fn with_contests(contests: &[&str]) -> Scratch {
    let scratch = Scratch::blank();
    scratch.write("compete.toml", CONFIG);
    scratch.add_script("cat.exe", "cat");
    for contest in contests {
        let mut manifest = format!("[package]\nname = '{contest}'\nedition = '2021'\n");
        let mut problems = String::from("[package.metadata.cargo-compete.bin]\n");
        for alias in ["a", "ex"] {
            let name = format!("{contest}-{alias}");
            let url = format!("https://atcoder.jp/contests/{contest}/tasks/{contest}_{alias}");
            manifest += &format!("[[bin]]\nname = '{name}'\npath = 'src/bin/{alias}.rs'\n");
            problems += &format!("{name} = {{ alias = '{alias}', problem = '{url}' }}\n");
            scratch.write(&format!("{contest}/src/bin/{alias}.rs"), "fn main() { todo!(); }");
            scratch.write(&format!("{contest}/testcases/{alias}.yml"), ECHO_SUITE);
        }
        scratch.write(&format!("{contest}/Cargo.toml"), manifest + &problems);
    }
    scratch
}
