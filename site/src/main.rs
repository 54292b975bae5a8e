//! Builds the static site: the page, with the routes as WebAssembly in place of the server.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, io};

const TARGET: &str = "wasm32-unknown-unknown";
const MODULE: &str = "queens.wasm";
const USAGE: &str = "give at most a folder, as in: cargo run -p queens-site -- queens-site";

fn main() -> ExitCode {
    match build() {
        Ok(folder) => {
            println!(
                "The site is in {}. Put that folder on any static host.",
                folder.display()
            );
            ExitCode::SUCCESS
        }
        Err(cause) => {
            eprintln!("error: {cause}");
            ExitCode::from(2)
        }
    }
}

fn build() -> Result<PathBuf, String> {
    let folder = match &env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => PathBuf::from("queens-site"),
        [folder] if !folder.is_empty() && !folder.to_string_lossy().starts_with('-') => {
            folder.into()
        }
        _ => return Err(USAGE.into()),
    };
    // Names such as index.html are common, and someone else's must not be replaced.
    let has_files = fs::read_dir(&folder).is_ok_and(|mut entries| {
        entries.any(|entry| {
            entry.is_ok_and(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        })
    });
    if has_files && !folder.join(MODULE).exists() {
        return Err(format!(
            "'{}' has other files than an earlier site: give a new or empty folder",
            folder.display()
        ));
    }
    let site = Path::new(env!("CARGO_MANIFEST_DIR"));
    let module = compile(site)?;
    let copied = copy(site, &module, &folder);
    copied.map_err(|error| format!("cannot write '{}': {error}", folder.display()))?;
    Ok(folder)
}

/// Gives the path of the module.
fn compile(site: &Path) -> Result<PathBuf, String> {
    let target = env::var_os("CARGO_TARGET_DIR").map_or(site.join("../target"), PathBuf::from);
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args([
            "build",
            "--lib",
            "--profile",
            "site",
            "--target",
            TARGET,
            "--manifest-path",
        ])
        .arg(site.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(&target)
        // These take the place of any flags in the environment, which are meant for this machine's CPU.
        .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128")
        .status();
    match status
        .map_err(|error| format!("cannot start cargo: {error}"))?
        .success()
    {
        true => Ok(target.join(TARGET).join("site/queens_routes.wasm")),
        false => Err(format!(
            "the module was not built: if its target is missing, run `rustup target add {TARGET}`"
        )),
    }
}

fn copy(site: &Path, module: &Path, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join(MODULE), fs::read(module)?)?;
    // The site's own transport.js comes second, and replaces the one that asks a server.
    for source in [site.join("../src/web/page"), site.join("page")] {
        for entry in fs::read_dir(source)? {
            let entry = entry?;
            if entry
                .path()
                .extension()
                .is_some_and(|extension| extension != "ts")
            {
                fs::copy(entry.path(), folder.join(entry.file_name()))?;
            }
        }
    }
    Ok(())
}
