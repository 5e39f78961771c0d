//! The one way in which a file is saved: whole, or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Linux follows no more links in a row either.
const MAX_LINKS: usize = 40;

/// Has `write` fill a new file, which only then takes the place of the one at `path`. That keeps
/// its mode, and a symbolic link to it stays a link.
pub fn save<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    refuse_if_special(path)?;
    // A rename would replace a file that is protected from writing.
    if path.try_exists()? {
        File::options().write(true).open(path)?;
    }
    let mut file = AtomicWriteFile::open(target(path))?;
    write(file.as_file_mut())?;
    Ok(file.commit()?)
}

/// A pipe has no length, and a device must not be replaced.
pub fn refuse_if_special(path: &Path) -> io::Result<()> {
    let is_special = fs::metadata(path).is_ok_and(|about| !about.is_file());
    if is_special { Err(io::Error::other("it is not a regular file")) } else { Ok(()) }
}

/// Where a chain of links ends. Unlike `canonicalize`, this needs no file to be there yet.
fn target(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else { break };
        path.pop();
        path.push(next);
    }
    path
}
