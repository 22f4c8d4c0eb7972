//! Node.js and npm packages.

use super::system::Need;
use crate::process::{Run, command};
use anyhow::{Context, Result, ensure};
use std::path::Path;

/// Goes by the PATH, because Node often comes from elsewhere than the system's packages.
pub fn missing_programs() -> Vec<Need> {
    let programs = [
        ("node --version", Need { packages: &["nodejs"], purpose: "Node.js, to run JavaScript tools" }),
        ("npm --version", Need { packages: &["npm"], purpose: "to fetch JavaScript tools" }),
    ];
    programs.into_iter().filter(|(line, _)| command(line).probe().is_none()).map(|(_, need)| need).collect()
}

/// Looks where `web/tests/support/browser.js` does.
pub fn missing_browser() -> Vec<Need> {
    let runs = |name: &str| command(name).arg("--version").probe().is_some();
    let is_named = std::env::var_os("RINPA_CHROMIUM").is_some();
    if is_named || ["chromium", "chromium-browser", "google-chrome"].into_iter().any(runs) {
        return Vec::new();
    }
    vec![Need { packages: &["chromium"], purpose: "a browser, to test the web element" }]
}

pub fn require_version(major: u32, minor: u32) -> Result<()> {
    let wanted = format!("this needs Node.js {major}.{minor} or later (see nodejs.org)");
    let found = command("node --version").probe().with_context(|| format!("{wanted}, and found none"))?;
    ensure!(parse_version(&found) >= Some((major, minor)), "{wanted}, but found {found}");
    Ok(())
}

/// Installs the folder's locked packages, unless that was done since the lock file last changed.
pub fn install_packages(folder: &Path) -> Result<()> {
    let modified = |file| folder.join(file).metadata().and_then(|metadata| metadata.modified()).ok();
    if modified("node_modules/.package-lock.json") >= modified("package-lock.json") {
        return Ok(());
    }
    eprintln!("Installing with npm what {} lists.", folder.join("package.json").display());
    command("npm ci --include=dev --no-audit --no-fund").current_dir(folder).run()
}

fn parse_version(text: &str) -> Option<(u32, u32)> {
    let mut numbers = text.strip_prefix('v')?.split('.').map(|number| number.parse().ok());
    Some((numbers.next()??, numbers.next()??))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_compare_as_numbers() {
        assert_eq!(parse_version("v20.15.1"), Some((20, 15)));
        assert!(parse_version("v20.9.0") < parse_version("v20.15.0"));
        assert_eq!(parse_version("twenty"), None);
    }
}
