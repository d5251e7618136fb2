//! The flags that the judge gives a compiler, and how the user's own flags override them.

use super::language::CompiledLanguage;
use crate::cargo::Profile;
use crate::process::Program;
use std::fs;

/// A setting of the compiler for which we have a default, and which has several spellings.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Standard,
    Optimisation,
    DebugInformation,
    Assertions,
    Sanitizer,
}

/// How the flags begin that choose each setting. `opt-level=` is the second word of `-C opt-level=1`.
const FLAG_PREFIXES: [(Setting, &[&str]); 5] = [
    (Setting::Standard, &["-std=", "--std", "-ansi", "--edition"]),
    (Setting::Optimisation, &["-O", "-Copt-level", "opt-level="]),
    (Setting::DebugInformation, &["-g", "-Cdebuginfo", "debuginfo="]),
    (Setting::Assertions, &["-Cdebug-assertions", "debug-assertions="]),
    (Setting::Sanitizer, &["-fsanitize=undefined", "-fno-sanitize="]),
];

/// MinGW has no library that reports undefined behaviour, so there the program just ends.
const STOP_ON_UNDEFINED_BEHAVIOUR: &str =
    if cfg!(windows) { "-fsanitize-undefined-trap-on-error" } else { "-fno-sanitize-recover" };

pub fn default_flags(language: CompiledLanguage, profile: Profile) -> &'static [&'static str] {
    match language {
        CompiledLanguage::Rust => match profile {
            Profile::Dev => &["-O", "-Cdebug-assertions"],
            Profile::Release => &["-O"],
            Profile::Checked => &["-O", "-Coverflow-checks"],
            Profile::Debug => &["-g"],
        },
        CompiledLanguage::C | CompiledLanguage::Cpp => match profile {
            Profile::Dev | Profile::Release => &["-O2"],
            Profile::Checked => &["-O2", "-fsanitize=undefined", STOP_ON_UNDEFINED_BEHAVIOUR],
            Profile::Debug => &[
                "-g",
                "-fsanitize=undefined",
                STOP_ON_UNDEFINED_BEHAVIOUR,
                "-D_GLIBCXX_ASSERTIONS",
            ],
        },
    }
}

/// Adds each of `defaults` to `command`, unless the command has a flag for the same setting. For
/// example, `g++ -O3` gets our `-std=gnu++20`, but not our `-O2`.
///
/// A compiler lets a later flag override an earlier one, but we cannot simply put ours first:
/// in `CXX="ccache g++ -O3"`, nothing tells where the flags begin.
pub fn with_defaults(command: &Program, defaults: &[&str]) -> Program {
    let mut chosen_settings = Vec::new();
    for word in command.arguments().iter().filter_map(|word| word.to_str()) {
        // In `g++ @flags.txt`, the file holds further flags.
        let flags = match word.strip_prefix('@') {
            Some(file) => fs::read_to_string(file).unwrap_or_default(),
            None => word.to_owned(),
        };
        chosen_settings.extend(flags.split_whitespace().filter_map(setting_of));
    }
    let is_overridden =
        |flag: &str| setting_of(flag).is_some_and(|setting| chosen_settings.contains(&setting));
    command.with(defaults.iter().filter(|flag| !is_overridden(flag)))
}

fn setting_of(flag: &str) -> Option<Setting> {
    for (setting, prefixes) in FLAG_PREFIXES {
        if prefixes.iter().any(|prefix| flag.starts_with(prefix)) {
            return Some(setting);
        }
    }
    None
}
