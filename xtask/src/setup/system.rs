//! System packages, installed on Debian and its relatives and named elsewhere.

use crate::process::{Run, command};
use anyhow::{Context, Result};
use std::process::Command;

/// Debian packages that serve one purpose.
#[derive(Clone, Copy)]
pub struct Need {
    pub packages: &'static [&'static str],
    pub purpose: &'static str,
}

pub const VULKAN: Need = Need {
    packages: &["libvulkan1", "mesa-vulkan-drivers"],
    purpose: "Vulkan, with a software driver for machines that have no GPU",
};
pub const OPENGL: Need = Need {
    packages: &["libegl1", "libgl1-mesa-dri", "libgles2"],
    purpose: "OpenGL ES, to test within WebGL2's limits",
};
pub const X11: Need = Need {
    packages: &["libxkbcommon-x11-0", "libxcursor1", "libxi6", "libx11-xcb1"],
    purpose: "the libraries a window loads under X11",
};
pub const WAYLAND: Need = Need {
    packages: &["libwayland-client0", "libxkbcommon0"],
    purpose: "the libraries a window loads under Wayland",
};
pub const VIRTUAL_DISPLAY: Need = Need {
    packages: &["xvfb", "xauth", "xdotool", "x11-apps"],
    purpose: "a virtual display with input and screenshots, to test the window",
};

pub const FFMPEG: Need = Need { packages: &["ffmpeg"], purpose: "ffmpeg, to write and read videos" };
pub const PARALLEL: Need = Need { packages: &["parallel"], purpose: "GNU parallel, to test a split film" };
pub const BROWSERS: Need = Need {
    packages: &["firefox-esr", "webkit2gtk-driver"],
    purpose: "Firefox and WebKit, to run the element in them",
};
pub const FONTS: Need = Need { packages: &["fonts-dejavu-core"], purpose: "a system font, to grow words" };

pub fn install(needs: &[Need]) -> Result<()> {
    let on_debian = cfg!(target_os = "linux") && command("apt-get --version").probe().is_some();
    let query = || command("dpkg-query --show").arg("--showformat=${Package} ${db:Status-Status}\n").probe();
    let statuses = on_debian.then(query).flatten().unwrap_or_default();
    let (mut packages, mut list) = (Vec::new(), String::new());
    for need in needs {
        let missing = missing(need, &statuses);
        if !missing.is_empty() {
            list += &format!("\n  {}: {}", missing.join(" "), need.purpose);
            packages.extend(missing);
        }
    }
    if packages.is_empty() {
        return Ok(());
    }
    if !on_debian {
        eprintln!("If a step fails, install this system's equivalents of these Debian packages:{list}");
        return Ok(());
    }
    let is_root = command("id -u").probe().is_some_and(|id| id == "0");
    if !is_root && command("sudo --version").probe().is_none() {
        eprintln!("There is no sudo here. If a step fails, install these as root with apt-get:{list}");
        return Ok(());
    }

    eprintln!("Installing with apt-get:{list}");
    // One unreachable source fails the update, though the others may hold all that is wanted.
    if let Err(error) = apt_get(is_root).arg("update").run() {
        eprintln!("warning: {error:#}");
    }
    let mut install = apt_get(is_root);
    install.args(["install", "--yes", "--no-install-recommends"]).args(packages);
    install.run().context("install the packages listed above, then try again")
}

fn apt_get(is_root: bool) -> Command {
    // The variable goes through `env` because sudo clears the environment.
    let sudo = if is_root { "" } else { "sudo " };
    command(&format!("{sudo}env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120"))
}

/// `statuses` has a line for each package dpkg knows: its name, a space, its status.
fn missing(need: &Need, statuses: &str) -> Vec<&'static str> {
    let installed = |package| statuses.lines().any(|line| line.strip_suffix(" installed") == Some(package));
    need.packages.iter().copied().filter(|&package| !installed(package)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn removed_and_similarly_named_packages_are_missing() {
        let statuses = "xvfb installed\nxauth config-files\nxdotool half-installed\nx11-apps-extra installed";
        assert_eq!(missing(&VIRTUAL_DISPLAY, statuses), ["xauth", "xdotool", "x11-apps"]);
    }
}
