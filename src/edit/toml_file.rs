//! Changes a user's TOML file, and keeps its comments, its formatting and its line ends.

use super::replace_file;
use crate::files::file_and_line;
use crate::text::{display_path, without_byte_order_mark};
use anyhow::{Context, Result, anyhow};
use std::path::{Path, PathBuf};
use toml_edit::visit_mut::{VisitMut, visit_table_mut};
use toml_edit::{ArrayOfTables, DocumentMut, Item, RawString, Table};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A parsed file. Changes to `document` reach the disk only with [`TomlFile::save`].
pub struct TomlFile {
    pub document: DocumentMut,
    path: PathBuf,
    has_byte_order_mark: bool,
    has_crlf: bool,
}

impl TomlFile {
    pub fn read(path: &Path) -> Result<Self> {
        let text = std::fs::read_to_string(path);
        Self::parse(path, &text.with_context(|| format!("cannot read {}", display_path(path)))?)
    }

    /// Parses `text`. `path` is named in errors, and is where the file would be saved.
    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        let plain = without_byte_order_mark(text).replace("\r\n", "\n");
        let document = plain.parse().map_err(|error: toml_edit::TomlError| {
            let offset = error.span().map_or(0, |span| span.start);
            anyhow!("{}: {}", file_and_line(path, &plain, offset), error.message())
        })?;
        let has_byte_order_mark = text.starts_with(BYTE_ORDER_MARK);
        Ok(Self {
            document,
            path: path.to_owned(),
            has_byte_order_mark,
            has_crlf: text.contains("\r\n"),
        })
    }

    /// The document as text, with the line ends and the byte-order mark that it came with.
    pub fn text(&self) -> String {
        let mark = if self.has_byte_order_mark { BYTE_ORDER_MARK } else { "" };
        let text = format!("{mark}{}", self.document);
        if self.has_crlf { text.replace('\n', "\r\n") } else { text }
    }

    pub fn save(&self) -> Result<()> {
        replace_file(&self.path, &self.text())
    }

    /// The array of `[[kind]]` tables, such as all `[[bin]]` entries. It is added if it is missing.
    pub fn entries(&mut self, kind: &str) -> Result<&mut ArrayOfTables> {
        let item = self.document.entry(kind).or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
        let path = display_path(&self.path);
        item.as_array_of_tables_mut().with_context(|| {
            format!("cannot change {path}: write its `{kind}` as [[{kind}]] tables")
        })
    }

    /// Adds a `[[kind]]` table with a name and a path at the end of the file.
    pub fn add_target(&mut self, kind: &str, name: &str, path: &str) -> Result<&mut Table> {
        let mut entry = Table::from_iter([("name", name), ("path", path)]);
        let last = self.positions().into_iter().max().unwrap_or(0);
        entry.set_position(Some(last + 1));
        // Comments at the end of the file belong to what stands above them.
        entry.decor_mut().set_prefix(format!("{}\n", text_of(Some(self.document.trailing()))));
        self.document.set_trailing("");
        let entries = self.entries(kind)?;
        entries.push(entry);
        Ok(entries.iter_mut().last().expect("one was just added"))
    }

    /// Takes out the chosen `[[kind]]` tables. Their comments stay where the tables were.
    pub fn remove_entries(&mut self, kind: &str, is_chosen: impl Fn(&Table) -> bool) -> Result<()> {
        let entries = self.entries(kind)?;
        let removed: Vec<_> = entries.iter().filter(|entry| is_chosen(entry)).cloned().collect();
        entries.retain(|entry| !is_chosen(entry));
        for entry in removed.iter().rev() {
            let comments = comments_of(entry);
            let positions = self.positions().into_iter();
            let next_position = positions.filter(|&other| Some(other) > entry.position()).min();
            // toml_edit keeps a comment with the table below it, or else at the end of the document.
            if next_position.is_some() {
                self.for_each_table(|table| {
                    if table.position() == next_position {
                        let prefix = comments.clone() + text_of(table.decor().prefix());
                        table.decor_mut().set_prefix(prefix);
                    }
                });
            } else {
                let trailing = comments + text_of(Some(self.document.trailing()));
                self.document.set_trailing(trailing);
            }
        }
        Ok(())
    }

    /// The positions of all tables that have a heading. toml_edit prints tables in that order.
    fn positions(&mut self) -> Vec<isize> {
        let mut positions = Vec::new();
        self.for_each_table(|table| {
            if let Some(position) = table.position() {
                positions.push(position);
            }
        });
        positions
    }

    /// Visits every table that has a heading of its own in the file.
    fn for_each_table(&mut self, visit: impl FnMut(&mut Table)) {
        struct Visitor<F>(F);
        impl<F: FnMut(&mut Table)> VisitMut for Visitor<F> {
            fn visit_table_mut(&mut self, table: &mut Table) {
                if !table.is_implicit() && !table.is_dotted() {
                    self.0(table);
                }
                visit_table_mut(self, table);
            }
        }
        Visitor(visit).visit_document_mut(&mut self.document);
    }
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// Collects the comments above a table and inside it, one a line, after an empty line.
fn comments_of(table: &Table) -> String {
    let mut around = vec![table.decor().prefix(), table.decor().suffix()];
    for (keys, value) in table.get_values() {
        around.extend(keys.iter().map(|key| key.leaf_decor().prefix()));
        around.push(value.decor().suffix());
    }
    let lines = around.into_iter().flat_map(|raw| text_of(raw).lines()).map(str::trim);
    let comments: Vec<_> = lines.filter(|line| line.starts_with('#')).collect();
    if comments.is_empty() { String::new() } else { format!("\n{}\n", comments.join("\n")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_come_and_go_and_all_else_stays() {
        let text = "\u{feff}[package]\r\nname = 'p'\r\n\r\n# Why.\r\n[[bin]] # Hard.\r\nname = 'a'\r\n# Inside.\r\npath = 'a/main.rs'\r\n\r\n\
                    [[bin]]\r\nname = 'b'\r\n\r\n[dependencies]\r\nx  =  '1'\r\n# y = '2'\r\n";
        let mut file = TomlFile::parse(Path::new("Cargo.toml"), text).unwrap();
        assert_eq!(file.text(), text);
        file.remove_entries("bin", |entry| entry["name"].as_str() == Some("a")).unwrap();
        file.add_target("bin", "c", "c.rs").unwrap();
        let changed = "\u{feff}[package]\r\nname = 'p'\r\n\r\n# Why.\r\n# Hard.\r\n# Inside.\r\n\r\n[[bin]]\r\nname = 'b'\r\n\r\n\
                       [dependencies]\r\nx  =  '1'\r\n# y = '2'\r\n\r\n[[bin]]\r\nname = \"c\"\r\npath = \"c.rs\"\r\n";
        assert_eq!(file.text(), changed);
    }
}
