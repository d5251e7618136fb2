//! What becomes of a failing input.

use crate::files::numbered;
use crate::harness::Setup;
use crate::stress::{Failure, Player};
use crate::text::{excerpt, shown};
use anyhow::{Context, Result};
use std::io::Write;
use std::path::PathBuf;

/// Writes an input where it is no case. It overwrites nothing but the same input.
pub fn keep(Setup { problem, mode, .. }: Setup, stem: &str, input: &[u8]) -> Result<PathBuf> {
    let folder = problem.scratch_folder()?.join("stress").join(problem.label(mode));
    let mut paths = numbered(stem, '-').map(|name| folder.join(name + ".in"));
    let path = paths.find(|path| std::fs::read(path).map_or(true, |it| it == input));
    let path = path.expect("numbers are endless");
    let written = std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(&path, input));
    written.with_context(|| format!("cannot write {}", shown(&path)))?;
    Ok(path)
}

/// Saves the failure, and shows it.
pub fn present(
    setup: Setup,
    player: &mut Player,
    failure: &Failure,
    hint: Option<&Failure>,
    seed: u64,
) -> Result<()> {
    let mut text = String::new();
    let mut add =
        |title: &str, lines: Vec<String>| text += &format!("\n{title}:\n{}\n", lines.join("\n"));
    add("input", excerpt(&failure.input, 20));
    failure.answer.iter().for_each(|answer| add("brute force", excerpt(answer, 20)));
    let pair = player.pair_of(failure)?;
    match &player.cast.trial.dialogue(&mut player.launcher, &pair)?[..] {
        [title, lines @ ..] => add(title.trim_end_matches(':'), lines.to_vec()),
        [] => add("solution", excerpt(&failure.output, 20)),
    }
    if let Some(hint) = hint {
        add(
            "hint: this smaller input fails too, but may be invalid (`--validator` would tell)",
            excerpt(&hint.input, 20),
        );
    }

    let mut writer = setup.store().writer()?;
    let fate = match (writer.find(&failure.input), &failure.answer) {
        (Some(known), _) => format!("it is a case already: {}", known.input_place()),
        (None, Some(answer)) => {
            let [input, answer] = writer.add("stress", &failure.input, answer)?;
            format!("saved as {} and {}", shown(&input), shown(&answer))
        }
        (None, None) => {
            let path = keep(setup, &format!("seed-{seed}"), &failure.input)?;
            format!("it has no answer, so it is no case; it is kept as {}", shown(&path))
        }
    };
    Ok(writeln!(anstream::stdout(), "{text}\n{fate}")?)
}
