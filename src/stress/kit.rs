//! A problem's kit as its generator and its brute force.

use super::helper::Helper;
use crate::cases::Pair;
use crate::files::read_text;
use crate::harness::Setup;
use crate::kit::EXIT_MISSING;
use crate::process::{End, Launcher, Limits, Program, tail};
use crate::scaffold::{KIT, UNWRITTEN_BRUTE};
use crate::spec::Draw;
use anyhow::Result;

#[derive(Clone)]
pub struct KitProgram(Program);

impl KitProgram {
    /// Builds the problem's kit. The one that `new` writes counts as none until it is edited.
    pub fn of(setup: Setup) -> Result<Option<Self>> {
        let is_unedited = read_text(&setup.problem.folder.join("kit.rs")).is_ok_and(|it| it == KIT);
        if setup.problem.kit.is_none() || is_unedited {
            return Ok(None);
        }
        Ok(Some(Self(setup.kit()?)))
    }

    pub fn generator(&self) -> Result<Option<Helper>> {
        self.function("generator", &["gen", "1", "1"])
    }

    pub fn brute_force(&self) -> Result<Option<Helper>> {
        self.function("brute force", &["brute"])
    }

    /// `call` is a command of the kit, with arguments for a trial. A kit says at once if it lacks the
    /// function, and so does the brute force that `new` leaves to be written.
    fn function(&self, job: &str, call: &[&str]) -> Result<Option<Helper>> {
        let mut launcher = Launcher::start()?;
        let run = launcher.run("kit", &self.0.with(call), None, quick_limits())?;
        let is_unwritten = tail(&run.stderr).iter().any(|line| line.starts_with(UNWRITTEN_BRUTE));
        let exists = run.end != End::Exit(EXIT_MISSING.into()) && !is_unwritten;
        let name = format!("the kit's {job}");
        Ok(exists.then(|| Helper { program: self.0.with([call[0]]), name, is_kit: true }))
    }

    /// The inputs and answers for the first few of `draws`, made in one process. The kit stops early
    /// when it is slow or meets trouble. The draw that it stopped at can then be made on its own.
    pub fn batch(&self, launcher: &mut Launcher, draws: &[Draw]) -> Result<Vec<Pair>> {
        let folder = launcher.fresh_folder("batch")?;
        let numbers = draws.iter().flat_map(|draw| [draw.seed.to_string(), draw.size.to_string()]);
        let call = self.0.with(["batch"]).with([&folder]).with(numbers);
        let run = launcher.run("kit", &call, None, quick_limits())?;
        // What its functions print themselves belongs to an input or an answer.
        let is_silent = run.stdout.metadata()?.len() == 0;
        let pair = |number: usize| {
            let [input, answer] = ["in", "out"].map(|kind| folder.join(format!("{number}.{kind}")));
            (is_silent && answer.exists()).then_some(Pair { input, answer: Some(answer) })
        };
        Ok((0..draws.len()).map_while(pair).collect())
    }
}

fn quick_limits() -> Limits {
    Limits::new(1000, 2048)
}
