//! Makes a workspace with no problems.

use crate::edit::NewFiles;
use crate::programs::loose;
use crate::text::shown;
use anyhow::{Result, ensure};
use std::path::Path;

const FILES: [(&str, &str); 8] = [
    (".gitignore", "/target\n"),
    ("README.md", include_str!("init/README.md.in")),
    // Resolver 3 would need cargo 1.84.
    ("Cargo.toml", "[workspace]\nmembers = [\"problems\"]\nresolver = \"2\"\n"),
    // The newest versions of the two crates' own dependencies no longer build with Rust 1.70.
    ("Cargo.lock", loose::LOCK_FILE),
    // Git keeps no empty folder.
    ("testdata/.gitkeep", ""),
    (
        "problems/lib/lib.rs",
        "//! Your own library. A bundle takes only what its solution reaches.\n",
    ),
    ("problems/.template/main.rs", super::template::STANDARD_MAIN),
    ("problems/Cargo.toml", loose::MANIFEST),
];

pub fn init(root: &Path) -> Result<()> {
    let mut others =
        root.read_dir().into_iter().flatten().flatten().filter(|it| it.file_name() != ".git");
    ensure!(others.next().is_none(), "{} is not empty: name a new folder", shown(root));
    let mut made = NewFiles::default();
    let suffix = format!("{:08x}", fastrand::u32(..));
    for (path, text) in FILES {
        made.file(&root.join(path), text.replace("{{suffix}}", &suffix).as_bytes())?;
    }
    made.keep();
    Ok(())
}
