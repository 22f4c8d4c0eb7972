//! Writes the window's files: whole or not at all, and never over another.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rinpa::Error;
use rinpa::low_level::Draft;

pub fn replace(scene_file: &Path, bytes: &[u8]) -> Result<()> {
    let draft = Draft::revising(scene_file)?;
    fs::write(draft.path(), bytes).map_err(|cause| Error::Write { path: scene_file.into(), cause })?;
    Ok(draft.finish()?)
}

/// Claims the first free name of `still.png`, `still-2.png` and so on, and has `write` fill it.
pub fn create(wanted: &Path, write: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let (mut path, mut number) = (wanted.to_owned(), 1);
    while let Err(cause) = File::create_new(&path) {
        if cause.kind() != ErrorKind::AlreadyExists {
            return Err(Error::Write { path, cause }.into());
        }
        number += 1;
        let mut name = wanted.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}."));
        name.push(wanted.extension().unwrap_or_default());
        path.set_file_name(name);
    }
    write(&path).inspect_err(|_| _ = fs::remove_file(&path))?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    #[test]
    fn a_name_that_is_taken_is_passed_over_and_a_failure_leaves_nothing() {
        let folder = TempDir::new().unwrap();
        let wanted = folder.path().join("café v1.2.png");
        fs::write(&wanted, "mine").unwrap();
        assert!(create(&wanted, |_| anyhow::bail!("the disk is full")).is_err());
        for (name, text) in [("café v1.2-2.png", "second"), ("café v1.2-3.png", "third")] {
            let path = create(&wanted, |path| replace(path, text.as_bytes())).unwrap();
            assert_eq!((fs::read_to_string(&path).unwrap(), path), (text.into(), folder.path().join(name)));
        }
        assert_eq!(fs::read_to_string(wanted).unwrap(), "mine");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_and_permissions_outlast_a_save_and_a_read_only_file_is_left_alone() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = TempDir::new().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
        symlink(&file, &link).unwrap();
        replace(&link, b"new").unwrap();
        assert!(link.is_symlink() && file.metadata().unwrap().permissions().mode() & 0o777 == 0o600);
        fs::set_permissions(&file, PermissionsExt::from_mode(0o400)).unwrap();
        assert!(replace(&link, b"newer").unwrap_err().to_string().contains("read-only"));
        assert_eq!(fs::read_to_string(file).unwrap(), "new");
    }
}
