//! The files of a new problem: those of `problems/.template/`, or else ours.

use crate::edit::TomlFile;
use crate::files::read_text;
use crate::text::shown;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const MAIN: &str = include_str!("main.rs.in");
/// The template that `init` gives a workspace.
pub const STANDARD_MAIN: &str = include_str!("init/main.rs.in");
/// The kit to start from, and how its brute force starts its refusal.
pub const KIT: &str = include_str!("kit.rs.in");
pub const UNWRITTEN_BRUTE: &str = "write the generator and the brute force in";

const SETTINGS: &str = "# time_limit_ms = 2000\n# memory_limit_mb = 256\n# float_tolerance = 1e-6\n# checker = \"kit\"\n";

/// What tells one new problem from another.
pub struct Description {
    pub title: String,
    pub url: String,
    pub readme: String,
    /// What is known for `problem.toml`.
    pub settings: toml::Table,
    pub wants_kit: bool,
}

impl Description {
    pub fn plain(name: &str) -> Self {
        let readme = format!(
            "# {name}\n\nThe problem, its input and output, and the idea of the solution.\n"
        );
        Self {
            title: name.into(),
            url: String::new(),
            readme,
            settings: toml::Table::new(),
            wants_kit: true,
        }
    }
}

type Files = BTreeMap<PathBuf, Vec<u8>>;

/// Each with its path from the problem's folder. `main.rs` is the last.
pub fn files(
    workspace: &Workspace,
    name: &str,
    description: &Description,
) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let Description { title, url, readme, settings, wants_kit } = description;
    let (template, mut files) = (workspace.folder_of(".template"), Files::new());
    if template.is_dir() {
        read_all(&template, Path::new(""), &mut files)?;
        for contents in files.values_mut() {
            if let Ok(text) = str::from_utf8(contents) {
                *contents = fill_in(text, name, title, url).into();
            }
        }
    } else {
        files.insert("README.md".into(), readme.clone().into());
        files.extend(settings.is_empty().then(|| ("problem.toml".into(), SETTINGS.into())));
        files.extend(
            (*wants_kit && workspace.can_have_kits()).then(|| ("kit.rs".into(), KIT.into())),
        );
    }
    if !settings.is_empty() {
        let own = files.entry("problem.toml".into()).or_default();
        let mut file =
            TomlFile::parse(&template.join("problem.toml"), &String::from_utf8_lossy(own))?;
        for (key, value) in settings {
            file.document[key.as_str()] = value.to_string().parse()?;
        }
        *own = file.text().into();
    }
    let main = files.remove_entry(Path::new("main.rs")).unwrap_or(("main.rs".into(), MAIN.into()));
    Ok(files.into_iter().chain([main]).collect())
}

/// What a problem's `main.rs` may have been before the user wrote anything.
pub fn first_sources(workspace: &Workspace, name: &str, title: &str, url: &str) -> Vec<String> {
    let template = read_text(&workspace.folder_of(".template").join("main.rs"));
    template.iter().map(|text| fill_in(text, name, title, url)).chain([MAIN.to_owned()]).collect()
}

/// A new solution where the user has no template.
pub fn standard_main(title: &str, url: &str) -> String {
    fill_in(STANDARD_MAIN, "", title, url)
}

fn fill_in(template: &str, name: &str, title: &str, url: &str) -> String {
    template
        .replace("{{name}}", name)
        .replace("{{title}}", &harmless(title))
        .replace("{{url}}", &harmless_address(url))
}

fn read_all(template: &Path, inside: &Path, files: &mut Files) -> Result<()> {
    let folder = template.join(inside);
    for entry in folder.read_dir().with_context(|| format!("cannot list {}", shown(&folder)))? {
        let (path, name) = entry.map(|it| (it.path(), inside.join(it.file_name())))?;
        if path.is_dir() {
            read_all(template, &name, files)?;
        } else if path.extension().is_none_or(|it| it != "swp") {
            files.insert(
                name,
                std::fs::read(&path).with_context(|| format!("cannot read {}", shown(&path)))?,
            );
        }
    }
    Ok(())
}

/// One printable line that cannot open, close or break a comment or a string: such marks give way
/// to others that look like them.
fn harmless(text: &str) -> String {
    let replace = |c: char| match "\"'`\\*${}".find(c) {
        Some(at) => "”’‘∖∗＄()".chars().nth(at).expect("each has its twin"),
        None if format!("a{c}").escape_debug().count() > 2 => ' ',
        None => c,
    };
    // Beside a template's own `//` or `*/`, these would make another mark.
    let line = text.chars().map(replace).collect::<String>().replace("//", "∕∕");
    line.trim_matches(['/', '!', ' ']).to_owned()
}

/// The same for an address, which still leads where it did.
fn harmless_address(url: &str) -> String {
    let is_safe = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~:/?#&=%+,@".contains(&byte);
    let encode =
        |byte: u8| if is_safe(byte) { char::from(byte).into() } else { format!("%{byte:02X}") };
    url.trim_matches('/').bytes().map(encode).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_strangers_text_stays_inside_any_comment_or_string() {
        for text in [
            "a */ b /* c",
            "\"; evil(); \"",
            "x\nfn f() {}\r",
            "end\\",
            "/a/",
            "{0} \u{202e}",
            "\"#",
        ] {
            for safe in [harmless(text), harmless_address(text)] {
                let source = format!("//{safe}\n/*{safe}*/ \"{safe}\" r#\"{safe}\"#");
                let tokens: proc_macro2::TokenStream = source.parse().expect(&source);
                assert!(
                    tokens.into_iter().count() == 2 && !safe.contains(['{', '\u{202e}']),
                    "{source}"
                );
            }
        }
        assert_eq!(harmless("C - Два числа 牛"), "C - Два числа 牛");
        assert_eq!(harmless_address("https://a.b/c?d=e f"), "https://a.b/c?d=e%20f");
    }
}
