//! Finds code that compiles here, but not on the judge's operating system.

use super::settle::Conditions;
use super::text::Text;
use crate::judges::{Judge, System};
use crate::tokens::{at_every_token, is_path_separator, is_word, names_in};
use anyhow::Result;

/// A warning, if `bundle` names a part of `std::os` that the judge's system lacks. Code that a
/// condition switches off there does not count.
pub fn missing_module(bundle: &Text, judge: &Judge) -> Result<Option<String>> {
    let (name, family, os, lacking): (_, _, _, &[&str]) = match judge.system {
        Some(System::Windows) => ("Windows", "windows", "windows", &["unix", "linux", "fd"]),
        Some(System::Linux) => ("Linux", "unix", "linux", &["windows", "macos"]),
        None => return Ok(None),
    };
    if !bundle.contains("os::") {
        return Ok(None);
    }
    let of_system =
        [family.to_owned(), format!("target_family={family:?}"), format!("target_os={os:?}")];
    let text =
        Conditions::complete([&of_system, &judge.cfg[..]].concat()).remove_dead_code(bundle)?;
    let mut warning = None;
    at_every_token(text.tokens()?, &mut |_, rest| {
        if let [word, _, _, next, ..] = rest
            && is_word(word, "os")
            && is_path_separator(&rest[1..])
            && let Some(module) =
                names_in(next.clone().into()).iter().find(|it| lacking.contains(&it.as_str()))
        {
            let place = text.place(word.span().byte_range().start);
            let judge = &judge.name;
            warning.get_or_insert(format!(
                "{place}: {judge} compiles on {name}, which has no `std::os::{module}`"
            ));
        }
    });
    Ok(warning)
}
