//! The settings that cargo takes from its `config.toml` files and from the environment.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Cargo's settings. If they cannot be read, none counts as set, and it is left to cargo to say
/// what is wrong with them.
pub struct CargoConfig(Option<cargo_config2::Config>);

impl CargoConfig {
    /// The settings of a cargo that runs in `folder`.
    pub fn load(folder: &Path) -> Self {
        Self(cargo_config2::Config::load_with_cwd(folder).ok())
    }

    /// The target folder, if the user has set one in place of each workspace's `target/`.
    pub fn target_folder(&self) -> Option<PathBuf> {
        self.0.as_ref()?.build.target_dir.clone()
    }

    /// The compiler that cargo runs.
    pub fn rustc(&self) -> PathBuf {
        self.0.as_ref().and_then(|config| config.build.rustc.clone()).unwrap_or("rustc".into())
    }

    /// The name of this machine's platform, if `build.target` makes cargo build for a named one.
    pub fn host_if_target_is_set(&self) -> Option<&str> {
        self.0.as_ref().filter(|config| config.build.target.is_some())?.host_triple().ok()
    }

    /// The variables that the `[env]` table sets for the compiler.
    pub fn variables(&self) -> BTreeMap<String, String> {
        let mut variables = BTreeMap::new();
        let Some(config) = &self.0 else { return variables };
        for (name, setting) in &config.env {
            // Cargo overrides a variable that is set already only if the table says `force = true`.
            if setting.force || std::env::var_os(name).is_none() {
                variables.insert(name.clone(), setting.value.to_string_lossy().into_owned());
            }
        }
        variables
    }
}
