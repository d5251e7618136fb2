//! Makes a workspace with no problems.

use super::Made;
use crate::text::shown;
use anyhow::{Result, ensure};
use std::path::Path;

const FILES: [(&str, &str); 8] = [
    (".gitignore", "/target\n"),
    ("README.md", include_str!("init/README.md.in")),
    // Resolver 3 would need cargo 1.84.
    ("Cargo.toml", "[workspace]\nmembers = [\"problems\"]\nresolver = \"2\"\n"),
    // The newest versions of the two crates' own dependencies no longer build with Rust 1.70.
    ("Cargo.lock", include_str!("init/Cargo.lock.in")),
    // Git keeps no empty folder.
    ("testdata/.gitkeep", ""),
    (
        "problems/lib/lib.rs",
        "//! Your own library. A bundle takes only what its solution reaches.\n",
    ),
    ("problems/.template/main.rs", include_str!("init/main.rs.in")),
    ("problems/Cargo.toml", include_str!("init/Cargo.toml.in")),
];

pub fn init(root: &Path) -> Result<()> {
    let mut others =
        root.read_dir().into_iter().flatten().flatten().filter(|it| it.file_name() != ".git");
    ensure!(others.next().is_none(), "{} is not empty: name a new folder", shown(root));
    let mut made = Made(Vec::new());
    let suffix = format!("{:08x}", fastrand::u32(..));
    for (path, text) in FILES {
        made.file(&root.join(path), text.replace("{{suffix}}", &suffix).as_bytes())?;
    }
    made.0.clear();
    Ok(())
}
