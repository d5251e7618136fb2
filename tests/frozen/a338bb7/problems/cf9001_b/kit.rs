//! The same interactor as a kit's function, for `--interactor kit`.

use frontier_judge::kit::{Dialogue, Kit, Result, Wrong};

fn main() -> std::process::ExitCode {
    Kit::new().interactor(interact).run()
}

fn interact(input: &str, _answer: &str, solution: &mut Dialogue) -> Result<()> {
    let weights: Vec<u64> = input.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let _question_mark: char = solution.read()?;
    let a: u64 = solution.read()?;
    let b: u64 = solution.read()?;
    solution.say(a * weights[0] + b * weights[1])?;
    let _exclamation_mark: char = solution.read()?;
    let x: u64 = solution.read()?;
    let y: u64 = solution.read()?;
    if weights != [x, y] {
        return Err(Wrong("those are not the weights".into()).into());
    }
    Ok(())
}
