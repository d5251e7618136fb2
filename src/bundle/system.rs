//! Finds code that compiles on this machine, but not on the online judge's operating system.

use super::settle::Conditions;
use super::text::Text;
use crate::judges::{OnlineJudge, System};
use crate::tokens::{for_each_token, is_path_separator, is_word, names_in};
use anyhow::Result;

/// What the check needs to know of an operating system.
struct Platform {
    name: &'static str,
    /// The value of `cfg(target_family)`, which is also a flag by itself, as in `cfg(unix)`.
    target_family: &'static str,
    /// The value of `cfg(target_os)`.
    target_os: &'static str,
    /// The modules of `std::os` that do not exist on this system.
    missing_modules: &'static [&'static str],
}

const WINDOWS: Platform = Platform {
    name: "Windows",
    target_family: "windows",
    target_os: "windows",
    missing_modules: &["unix", "linux", "fd"],
};

const LINUX: Platform = Platform {
    name: "Linux",
    target_family: "unix",
    target_os: "linux",
    missing_modules: &["windows", "macos"],
};

/// A warning about the first place where `bundle` names a module of `std::os` that the judge's
/// system lacks. Code that is switched off on that system, as by `#[cfg(unix)]` on Windows, does
/// not count.
pub fn missing_module_warning(bundle: &Text, judge: &OnlineJudge) -> Result<Option<String>> {
    let platform = match judge.system {
        Some(System::Windows) => WINDOWS,
        Some(System::Linux) => LINUX,
        None => return Ok(None),
    };
    if !bundle.contains("os::") {
        return Ok(None);
    }
    let mut flags = vec![
        platform.target_family.to_owned(),
        format!("target_family={:?}", platform.target_family),
        format!("target_os={:?}", platform.target_os),
    ];
    flags.extend_from_slice(&judge.cfg);
    let text = Conditions::fully_known(flags).remove_dead_code(bundle)?;

    let is_missing = |name: &String| platform.missing_modules.contains(&name.as_str());
    let mut warning = None;
    for_each_token(text.tokens()?, &mut |_, rest| {
        // What follows `os::` is either one name or a group of them, as in `os::{fd, raw}`.
        if let [word, _, _, modules, ..] = rest
            && is_word(word, "os")
            && is_path_separator(&rest[1..])
            && let Some(module) = names_in(modules.clone().into()).into_iter().find(is_missing)
            && warning.is_none()
        {
            let place = text.place(word.span().byte_range().start);
            warning = Some(format!(
                "{place}: {} compiles on {}, which has no `std::os::{module}`",
                judge.name, platform.name
            ));
        }
    });
    Ok(warning)
}
