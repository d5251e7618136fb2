//! The program that tests use as a solution, a checker, an interactor or a generator. It follows a
//! script, as a shell would, and does the same on every system.
//!
//! The script is its first argument. A copy that `install` has made holds its script itself, so it
//! can be used where the judge takes a file and chooses the arguments.
//!
//! A script is commands with `;` between them, such as `read n; add n $n; echo $n`. Text in single
//! quotes stays as it is. Elsewhere `$name` is a variable, `$1` an argument, `$#` their number, `$*`
//! all of them as one word, `$@` each as a word, and `$parent` the id of the parent process.
//!
//! | command | what it does |
//! |---|---|
//! | `echo WORD...` | Prints a line. |
//! | `cat [FILE...]` | Prints the files, or the rest of the input. |
//! | `count N` | Prints the numbers from 1 to N, one a line. |
//! | `fill BYTES` | Prints that many bytes, as lines of one `y`. |
//! | `list` | Prints the names in the current folder. |
//! | `read NAME` | Sets a variable to the next line. At the end of the input that is empty. |
//! | `load NAME [FILE]` | Sets it to a whole file, or to the rest of the input. |
//! | `set NAME TEXT`, `add NAME NUMBER` | Set it, or add to it. |
//! | `if A TEST B COMMAND` | The tests are `=`, `!=`, `has` and `lacks`, and `is there` or `is missing` for a path. |
//! | `again` | Goes back to the script's first command. |
//! | `sleep SECONDS`, `spin SECONDS` | Wait, without or with using the processor. |
//! | `allocate MIB` | Takes that much more memory. |
//! | `exit STATUS`, `crash` | End the program. The crash is a write to a bad address. |
//! | `move FROM TO`, `remove FILE` | Rename or delete a file. |
//! | `hold FILE` | Locks the file, writes to it and sleeps. The lock lasts as long as the process. |
//! | `fork COMMAND`, `detach COMMAND` | Start a child. A detached one leaves the process group. |
//! | `wait` | Waits for those children. |
//! | `run PROGRAM WORD...` | Runs another program, and ends with its status if it fails. |
//! | `install FILE SCRIPT` | Makes a copy of this program that follows the script. |
//!
//! A command that prints may end with `> FILE`, `>> FILE` or `>&2`. A command that fails ends the
//! program with a panic.

mod commands;
mod system;
mod words;

use commands::State;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

/// As the first argument, this makes the others one command, whose words are already expanded.
const ONE_COMMAND: &str = "--command";

/// An installed copy ends with its script, the script's length in eight bytes, and this mark.
const MARK: [u8; 8] = *b"scripted";

fn main() {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.first().is_some_and(|first| first == ONE_COMMAND) {
        return State::default().perform(&arguments[1..]);
    }
    let script = installed_script().unwrap_or_else(|| arguments.remove(0));
    let mut state = State::default();
    let mut rest = script.as_str();
    while !rest.is_empty() {
        state.perform(&words::next_command(&mut rest, &arguments, &state.variables));
        if std::mem::take(&mut state.starts_again) {
            rest = &script;
        }
    }
}

fn installed_script() -> Option<String> {
    let mut own_file = File::open(std::env::current_exe().unwrap()).unwrap();
    let mut ending = [0; 16];
    let end_of_script = own_file.seek(SeekFrom::End(-16)).unwrap();
    own_file.read_exact(&mut ending).unwrap();
    let length = u64::from_le_bytes(ending.strip_suffix(&MARK)?.try_into().unwrap());
    own_file.seek(SeekFrom::Start(end_of_script - length)).unwrap();
    Some(std::io::read_to_string(own_file.take(length)).unwrap())
}

/// What `installed_script` expects after the program's own bytes.
fn ending_for(script: &str) -> Vec<u8> {
    [script.as_bytes(), &(script.len() as u64).to_le_bytes(), &MARK].concat()
}
