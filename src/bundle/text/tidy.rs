//! Keeps a text neat where code has gone from it.

use super::Text;

/// Tidies up if the removed code had lines of its own. `written` is the text before that code, and
/// loses the comments above it. The result is how many bytes of `after` belong to those lines.
pub fn close_gap(written: &mut Text, after: &str) -> usize {
    let rest_of_line = after.split_inclusive('\n').next().unwrap_or("");
    let is_bare = rest_of_line.trim().is_empty() || is_comment(rest_of_line);
    if !written[last_line(written)..].trim().is_empty() {
        // The last name of `use a::{b, c}` takes the comma before it along.
        if written.ends_with(", ") && after.starts_with('}') {
            written.truncate(written.len() - ", ".len());
        }
        return 0;
    } else if !is_bare {
        return rest_of_line.len() - rest_of_line.trim_start().len();
    }
    written.truncate(last_line(written));
    while let Some(above) = written.strip_suffix('\n') {
        let line = &above[last_line(above)..];
        // With a quote or `*/`, the line could be the end of a string or of a block comment.
        if !is_comment(line) || line.contains('"') || line.contains("*/") {
            break;
        }
        written.truncate(last_line(above));
    }
    let below = &after[rest_of_line.len()..];
    if written.ends_with("\n\n") && below.trim_start().starts_with('}') {
        written.truncate(written.len() - 1);
    }
    let leaves_two_gaps =
        below.starts_with('\n') && (written.ends_with("\n\n") || written.ends_with("{\n"));
    rest_of_line.len() + usize::from(leaves_two_gaps)
}

/// A doc comment does not count, since it belongs to other code.
fn is_comment(line: &str) -> bool {
    line.trim_start().strip_prefix("//").is_some_and(|rest| !rest.starts_with(['!', '/']))
}

fn last_line(text: &str) -> usize {
    text.rfind('\n').map_or(0, |at| at + 1)
}
