//! Uses a problem's kit as its generator and its brute force.

use super::helper::Helper;
use crate::cases::Pair;
use crate::files::read_text;
use crate::harness::Setup;
use crate::kit::EXIT_MISSING;
use crate::process::{End, Launcher, Limits, Program, tail};
use crate::scaffold::{KIT, UNWRITTEN_BRUTE};
use crate::spec::DrawRequest;
use anyhow::Result;

/// A kit's executable. Its first argument is a command, such as `gen`, which picks one of its functions.
pub struct KitProgram(Program);

impl KitProgram {
    /// Builds the problem's kit, if it has one. The kit that `judge new` writes counts as none until its
    /// code is edited. Comments are not compared, because each release may word them differently.
    pub fn build(setup: Setup) -> Result<Option<Self>> {
        let source = setup.problem.folder.join("kit.rs");
        let is_unedited =
            read_text(&source).is_ok_and(|text| code_lines(&text).eq(code_lines(KIT)));
        if setup.problem.kit.is_none() || is_unedited {
            return Ok(None);
        }
        Ok(Some(Self(setup.kit()?)))
    }

    pub fn generator(&self) -> Result<Option<Helper>> {
        self.helper("generator", "gen", &["1", "1"])
    }

    pub fn brute_force(&self) -> Result<Option<Helper>> {
        self.helper("brute force", "brute", &[])
    }

    /// The kit's `command` as a helper, if the kit has that function. To find out, the command is run
    /// once with `probe_arguments`. A kit says at once if it lacks the function, and so does the brute
    /// force that `judge new` leaves to be written.
    fn helper(
        &self,
        role: &str,
        command: &str,
        probe_arguments: &[&str],
    ) -> Result<Option<Helper>> {
        let program = self.0.with([command]);
        let mut launcher = Launcher::start()?;
        let run = launcher.run("kit", &program.with(probe_arguments), None, quick_limits())?;
        let is_missing = run.end == End::Exit(EXIT_MISSING.into());
        let is_unwritten = tail(&run.stderr).iter().any(|line| line.starts_with(UNWRITTEN_BRUTE));
        if is_missing || is_unwritten {
            return Ok(None);
        }
        Ok(Some(Helper { program, name: format!("the kit's {role}"), is_kit: true }))
    }

    /// The inputs and answers for the first few of `draws`, made in one process to save starting two
    /// for each. The kit stops early if it is slow or fails. The draw that it stopped at can then be
    /// made on its own.
    pub fn batch(&self, launcher: &mut Launcher, draws: &[DrawRequest]) -> Result<Vec<Pair>> {
        let folder = launcher.fresh_folder("batch")?;
        let seeds_and_sizes =
            draws.iter().flat_map(|draw| [draw.seed.to_string(), draw.size.to_string()]);
        let command = self.0.with(["batch"]).with([&folder]).with(seeds_and_sizes);
        let run = launcher.run("kit", &command, None, quick_limits())?;
        // Outside a batch, what a function prints itself becomes part of its input or answer. In a
        // batch that text is missing from the files, so they cannot be used.
        if run.stdout.metadata()?.len() > 0 {
            return Ok(Vec::new());
        }

        let mut pairs = Vec::new();
        for number in 0..draws.len() {
            let answer = folder.join(format!("{number}.out"));
            if !answer.exists() {
                break;
            }
            pairs.push(Pair { input: folder.join(format!("{number}.in")), answer: Some(answer) });
        }
        Ok(pairs)
    }
}

/// One second and 2 GiB, for the runs of a kit whose result is not worth a long wait.
fn quick_limits() -> Limits {
    Limits::new(1000, 2048)
}

/// The lines of a Rust source that are not comments.
fn code_lines(source: &str) -> impl Iterator<Item = &str> {
    source.lines().filter(|line| !line.trim_start().starts_with("//"))
}
