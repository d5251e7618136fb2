//! The settings that cargo takes from its `config.toml` files and from the environment.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Settings that cannot be read count as none. Cargo itself says what is wrong with them.
pub struct CargoConfig(Option<cargo_config2::Config>);

impl CargoConfig {
    /// The settings of a cargo that runs in `folder`.
    pub fn load(folder: &Path) -> Self {
        Self(cargo_config2::Config::load_with_cwd(folder).ok())
    }

    pub fn target_folder(&self) -> Option<PathBuf> {
        self.0.as_ref()?.build.target_dir.clone()
    }

    pub fn rustc(&self) -> PathBuf {
        self.0.as_ref().and_then(|config| config.build.rustc.clone()).unwrap_or("rustc".into())
    }

    /// The name of this machine's platform, if `build.target` makes cargo build for a named one.
    pub fn host_if_target_is_set(&self) -> Option<&str> {
        self.0.as_ref().filter(|config| config.build.target.is_some())?.host_triple().ok()
    }

    /// What the `[env]` table sets for the compiler.
    pub fn variables(&self) -> BTreeMap<String, String> {
        let all = self.0.iter().flat_map(|config| &config.env);
        let applied = all.filter(|(name, it)| it.force || std::env::var_os(name).is_none());
        applied.map(|(name, it)| (name.clone(), it.value.to_string_lossy().into_owned())).collect()
    }
}
