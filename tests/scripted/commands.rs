//! What each command of a script does. `main.rs` lists them.

use crate::{ONE_COMMAND, ending_for, system};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{self, Child, Command};
use std::time::{Duration, Instant};

#[derive(Default)]
pub struct State {
    pub variables: HashMap<String, String>,
    pub starts_again: bool,
    children: Vec<Child>,
}

impl State {
    pub fn perform(&mut self, command: &[String]) {
        let words: Vec<&str> = command.iter().map(String::as_str).collect();
        if let Err(error) = self.try_to_perform(&words) {
            panic!("{words:?}: {error}");
        }
    }

    fn try_to_perform(&mut self, words: &[&str]) -> io::Result<()> {
        match *words {
            [] => {}
            ["read", name] => self.set(name, &io::stdin().lines().next().unwrap_or(Ok("".into()))?),
            ["load", name] => self.set(name, &io::read_to_string(io::stdin())?),
            ["load", name, file] => self.set(name, &fs::read_to_string(file)?),
            ["set", name, text] => self.set(name, text),
            ["add", name, amount] => {
                let sum = number(&self.variables[name]) + number(amount);
                self.set(name, &sum.to_string());
            }
            ["if", left, test, right, ref command @ ..] => {
                if is_true(left, test, right) {
                    self.try_to_perform(command)?;
                }
            }
            ["again"] => self.starts_again = true,
            ["sleep", seconds] => std::thread::sleep(Duration::from_secs_f64(number(seconds))),
            ["spin", seconds] => {
                let end = Instant::now() + Duration::from_secs_f64(number(seconds));
                while Instant::now() < end {}
            }
            ["allocate", mebibytes] => {
                std::hint::black_box(vec![1u8; (number(mebibytes) as usize) << 20].leak());
            }
            ["exit", status] => process::exit(number(status) as i64 as i32),
            ["crash"] => {
                #[cfg(windows)]
                system::keep_wines_debugger_away();
                // SAFETY: none, since the purpose is to crash. No system maps the first page.
                unsafe { std::ptr::dangling_mut::<u64>().write_volatile(1) };
            }
            ["move", from, to] => fs::rename(from, to)?,
            ["remove", file] => fs::remove_file(file)?,
            ["hold", path] => {
                let mut file = File::create(path)?;
                file.lock()?;
                file.write_all(b"held")?;
                std::thread::sleep(Duration::from_secs(600));
            }
            [how @ ("fork" | "detach"), ref command @ ..] => {
                let mut child = Command::new(std::env::current_exe()?);
                if how == "detach" {
                    system::leave_process_group(&mut child);
                }
                self.children.push(child.arg(ONE_COMMAND).args(command).spawn()?);
            }
            ["wait"] => {
                for child in &mut self.children {
                    child.wait()?;
                }
            }
            ["run", program, ref arguments @ ..] => {
                let status = Command::new(program).args(arguments).status()?;
                if !status.success() {
                    process::exit(status.code().unwrap_or(1));
                }
            }
            ["install", file, script] => {
                fs::copy(std::env::current_exe()?, file)?;
                append_to(file)?.write_all(&ending_for(script))?;
            }
            [ref command @ .., ">", file] => print(command, File::create(file)?)?,
            [ref command @ .., ">>", file] => print(command, append_to(file)?)?,
            [ref command @ .., ">&2"] => print(command, io::stderr())?,
            _ => print(words, io::stdout())?,
        }
        Ok(())
    }

    fn set(&mut self, name: &str, text: &str) {
        self.variables.insert(name.to_owned(), text.trim_end().to_owned());
    }
}

fn print(command: &[&str], destination: impl Write) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, destination);
    match *command {
        ["echo", ref words @ ..] => writeln!(out, "{}", words.join(" "))?,
        ["cat"] => {
            io::copy(&mut io::stdin(), &mut out)?;
        }
        ["cat", ref files @ ..] => {
            for file in files {
                out.write_all(&fs::read(file)?)?;
            }
        }
        ["count", last] => {
            for line in 1..=number(last) as u64 {
                writeln!(out, "{line}")?;
            }
        }
        ["fill", bytes] => {
            let block = "y\n".repeat(1 << 15);
            let mut left = number(bytes) as usize;
            while left > 0 {
                left -= out.write(&block.as_bytes()[..left.min(block.len())])?;
            }
        }
        ["list"] => {
            for entry in fs::read_dir(".")? {
                writeln!(out, "{}", entry?.file_name().display())?;
            }
        }
        _ => panic!("there is no such command"),
    }
    out.flush()
}

fn is_true(left: &str, test: &str, right: &str) -> bool {
    match (test, right) {
        ("=", _) => left == right,
        ("!=", _) => left != right,
        ("has", _) => left.contains(right),
        ("lacks", _) => !left.contains(right),
        ("is", "there") => Path::new(left).exists(),
        ("is", "missing") => !Path::new(left).exists(),
        _ => panic!("there is no test {test:?}"),
    }
}

fn number(word: &str) -> f64 {
    word.parse().unwrap_or_else(|_| panic!("{word:?} is no number"))
}

fn append_to(path: &str) -> io::Result<File> {
    File::options().append(true).create(true).open(path)
}
