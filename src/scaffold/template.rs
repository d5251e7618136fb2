//! The files of a new problem. They are copies of the user's own template in `problems/.template/`
//! if that folder exists, and otherwise of the `.in` files beside this module.

use crate::edit::TomlFile;
use crate::files::read_text;
use crate::text::display_path;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The `main.rs` of a new problem in a workspace whose template has none.
const MAIN: &str = include_str!("main.rs.in");
/// The template that `init` gives a workspace.
pub const STANDARD_MAIN: &str = include_str!("init/main.rs.in");
/// The `kit.rs` of a new problem.
pub const KIT: &str = include_str!("kit.rs.in");
/// The start of the error that the brute force in [`KIT`] gives until the user has written it.
pub const UNWRITTEN_BRUTE: &str = "write the generator and the brute force in";

/// A `problem.toml` that shows the common keys, all commented out.
const EXAMPLE_SETTINGS: &str = "# time_limit_ms = 2000\n# memory_limit_mb = 256\n# float_tolerance = 1e-6\n# checker = \"kit\"\n";

/// What is known of a new problem, and goes into its files.
pub struct Description {
    pub title: String,
    pub url: String,
    pub readme: String,
    /// The keys to write into `problem.toml`. They win over those of the template.
    pub settings: toml::Table,
    pub wants_kit: bool,
}

impl Description {
    /// The description for `judge new`, which knows only the name.
    pub fn named(name: &str) -> Self {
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

/// The contents of files, by their paths from the problem's folder.
type Files = BTreeMap<PathBuf, Vec<u8>>;

/// The files of a new problem, each with its path from the problem's folder. `main.rs` is the last.
pub fn files(
    workspace: &Workspace,
    name: &str,
    description: &Description,
) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let Description { title, url, readme, settings, wants_kit } = description;
    let template = workspace.folder_of(".template");
    let mut files = Files::new();
    if template.is_dir() {
        read_files(&template, Path::new(""), &mut files)?;
        for contents in files.values_mut() {
            // A file that is not text is copied as it is.
            if let Ok(text) = str::from_utf8(contents) {
                *contents = fill_in(text, name, title, url).into();
            }
        }
    } else {
        files.insert("README.md".into(), readme.clone().into());
        if settings.is_empty() {
            files.insert("problem.toml".into(), EXAMPLE_SETTINGS.into());
        }
        if *wants_kit && workspace.can_have_kits() {
            files.insert("kit.rs".into(), KIT.into());
        }
    }
    if !settings.is_empty() {
        let contents = files.entry("problem.toml".into()).or_default();
        let mut file =
            TomlFile::parse(&template.join("problem.toml"), &String::from_utf8_lossy(contents))?;
        for (key, value) in settings {
            file.document[key.as_str()] = value.to_string().parse()?;
        }
        *contents = file.text().into();
    }
    let main = files.remove(Path::new("main.rs")).unwrap_or(MAIN.into());
    let mut in_order: Vec<_> = files.into_iter().collect();
    in_order.push(("main.rs".into(), main));
    Ok(in_order)
}

/// The texts that a problem's `main.rs` may have started as. A solution that still equals one of
/// them has not been written yet.
pub fn template_sources(workspace: &Workspace, name: &str, title: &str, url: &str) -> Vec<String> {
    let mut sources = Vec::new();
    if let Ok(template) = read_text(&workspace.folder_of(".template").join("main.rs")) {
        sources.push(fill_in(&template, name, title, url));
    }
    sources.push(MAIN.to_owned());
    sources
}

/// The text of a new solution in a layout where the user has no template.
pub fn standard_main(title: &str, url: &str) -> String {
    fill_in(STANDARD_MAIN, "", title, url)
}

/// Fills in a template's placeholders. The title and the address come from a web page, so they are
/// sanitized: wherever the template has put them, they must not become code.
fn fill_in(template: &str, name: &str, title: &str, url: &str) -> String {
    template
        .replace("{{name}}", name)
        .replace("{{title}}", &sanitize_title(title))
        .replace("{{url}}", &sanitize_url(url))
}

/// Adds the files in this subfolder of the template to `files`, and those further down.
fn read_files(template: &Path, subfolder: &Path, files: &mut Files) -> Result<()> {
    let folder = template.join(subfolder);
    for entry in
        folder.read_dir().with_context(|| format!("cannot list {}", display_path(&folder)))?
    {
        let entry = entry?;
        let path = entry.path();
        let relative_path = subfolder.join(entry.file_name());
        let is_vim_swap_file = path.extension().is_some_and(|extension| extension == "swp");
        if path.is_dir() {
            read_files(template, &relative_path, files)?;
        } else if !is_vim_swap_file {
            let contents = std::fs::read(&path)
                .with_context(|| format!("cannot read {}", display_path(&path)))?;
            files.insert(relative_path, contents);
        }
    }
    Ok(())
}

/// Turns a title into one printable line that cannot open, close or break a comment or a string.
/// Characters that could do so are replaced by others that look like them.
fn sanitize_title(title: &str) -> String {
    let replacement = |character: char| match character {
        '"' => '”',
        '\'' => '’',
        '`' => '‘',
        '\\' => '∖',
        '*' => '∗',
        '$' => '＄',
        '{' => '(',
        '}' => ')',
        _ if is_printable(character) => character,
        _ => ' ',
    };
    // Next to a template's own `//` or `*/`, a slash or a `!` could start another kind of comment.
    let line = title.chars().map(replacement).collect::<String>().replace("//", "∕∕");
    line.trim_matches(['/', '!', ' ']).to_owned()
}

/// `escape_debug` leaves a printable character as it is. The letter goes in front because a
/// combining accent is escaped at the start of a string, and only there.
fn is_printable(character: char) -> bool {
    format!("a{character}").escape_debug().count() == 2
}

/// Makes an address safe in the same way. It uses percent-encoding, so the link still works.
fn sanitize_url(url: &str) -> String {
    let mut encoded = String::new();
    for byte in url.trim_matches('/').bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~:/?#&=%+,@".contains(&byte) {
            encoded.push(char::from(byte));
        } else {
            encoded += &format!("%{byte:02X}");
        }
    }
    encoded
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
            for safe in [sanitize_title(text), sanitize_url(text)] {
                let source = format!("//{safe}\n/*{safe}*/ \"{safe}\" r#\"{safe}\"#");
                let tokens: proc_macro2::TokenStream = source.parse().expect(&source);
                assert!(
                    tokens.into_iter().count() == 2 && !safe.contains(['{', '\u{202e}']),
                    "{source}"
                );
            }
        }
        assert_eq!(sanitize_title("C - Два числа 牛"), "C - Два числа 牛");
        assert_eq!(sanitize_url("https://a.b/c?d=e f"), "https://a.b/c?d=e%20f");
    }
}
