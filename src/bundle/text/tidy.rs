//! Keeps a text neat where code has been removed, so that no stray comments or blank lines remain.

use super::Text;

/// Tidies both sides of the gap that removed code leaves.
///
/// `before` is the text up to the gap, and is shortened in place. `after` is the text that follows
/// the gap, and the result is the number of bytes to skip at its start.
pub fn close_gap(before: &mut Text, after: &str) -> usize {
    let has_code_on_the_left = !before[start_of_last_line(before)..].trim().is_empty();
    if has_code_on_the_left {
        // Removing `c` from `use a::{b, c}` should leave `use a::{b}`.
        if before.ends_with(", ") && after.starts_with('}') {
            before.truncate(before.len() - ", ".len());
        }
        return 0;
    }
    let rest_of_line = after.split_inclusive('\n').next().unwrap_or("");
    let has_code_on_the_right = !rest_of_line.trim().is_empty() && !is_plain_comment(rest_of_line);
    if has_code_on_the_right {
        // That code moves left, to where the removed code started.
        return rest_of_line.len() - rest_of_line.trim_start().len();
    }

    // The removed code had its lines to itself, so they are removed whole.
    before.truncate(start_of_last_line(before));
    remove_comment_lines_at_end(before);

    // No blank line should be left before a closing brace, after an opening brace, or next to
    // another blank line.
    let lines_below = &after[rest_of_line.len()..];
    if before.ends_with("\n\n") && lines_below.trim_start().starts_with('}') {
        before.truncate(before.len() - 1);
    }
    let has_spare_blank_line =
        lines_below.starts_with('\n') && (before.ends_with("\n\n") || before.ends_with("{\n"));
    if has_spare_blank_line { rest_of_line.len() + 1 } else { rest_of_line.len() }
}

/// Removes the `//` lines at the end of `text`, which were about the removed code below them.
fn remove_comment_lines_at_end(text: &mut Text) {
    while let Some(without_line_break) = text.strip_suffix('\n') {
        let start = start_of_last_line(without_line_break);
        let line = &without_line_break[start..];
        // With a quote or `*/`, the line could be the end of a string or of a block comment.
        if !is_plain_comment(line) || line.contains('"') || line.contains("*/") {
            break;
        }
        text.truncate(start);
    }
}

/// Whether `line` is a `//` comment. A doc comment does not count: the removed code has taken its
/// own along, so one that is left belongs to other code.
fn is_plain_comment(line: &str) -> bool {
    line.trim_start().strip_prefix("//").is_some_and(|rest| !rest.starts_with(['!', '/']))
}

fn start_of_last_line(text: &str) -> usize {
    text.rfind('\n').map_or(0, |line_break| line_break + 1)
}
