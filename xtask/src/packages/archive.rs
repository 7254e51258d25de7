//! Unpacking a zip into a temporary folder.

use super::layouts;
use crate::support::files;
use crate::support::text::{one_line, short_path, verbatim};
use anyhow::{Context, Result, bail, ensure};
use flate2::read::DeflateDecoder;
use gridwalk_exec::Scratch;
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

const MOST_FILES: usize = 100_000;
const MOST_BYTES: u64 = 8 << 30;
const MOST_LEVELS: usize = 32;
const LONGEST_LINK: u64 = 4096;

/// The files go when this does.
pub struct Unpacked {
    /// It has the archive's name, so that a path to a case still says where the case came from.
    folder: PathBuf,
    archive: PathBuf,
    pub notes: Vec<String>,
    _scratch: Scratch,
}

struct Member {
    path: PathBuf,
    size: u64,
    is_link: bool,
    method: CompressionMethod,
    place: ZipArchiveEntryWayfinder,
}

pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; 2];
    // Reading from a pipe would take its first bytes away.
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"PK"
}

/// Whether a file of one of these names is anywhere in the zip. It is not unpacked for this.
pub fn holds_any(path: &Path, names: &[&str]) -> bool {
    let members = open(path).map(|(_, members)| members).unwrap_or_default();
    members.iter().any(|member| names.iter().any(|name| member.path.ends_with(name)))
}

impl Unpacked {
    pub fn new(archive: &Path) -> Result<Self> {
        let scratch = Scratch::new()?;
        let folder = scratch.folder("zip")?.join(archive.file_name().unwrap_or_default());
        let notes = unpack(archive, &folder)
            .with_context(|| format!("cannot unpack {}", short_path(archive)))?;
        Ok(Self { folder, archive: archive.into(), notes, _scratch: scratch })
    }

    /// Archives often wrap all their files in one folder, which is then the place to start.
    pub fn contents(&self) -> PathBuf {
        let mut folder = self.folder.clone();
        loop {
            match &super::entries(&folder)[..] {
                [only] if only.is_dir() && !layouts::is_side_folder(only) => {
                    folder.clone_from(only)
                }
                _ => return folder,
            }
        }
    }

    /// A message, with the archive's path in place of the temporary folder's.
    pub fn reword(&self, message: &str) -> String {
        message.replace(&short_path(&self.folder), &short_path(&self.archive))
    }
}

/// Returns a note for each link that leads nowhere.
fn unpack(path: &Path, folder: &Path) -> Result<Vec<String>> {
    let (archive, members) = open(path)?;
    fs::create_dir(folder)?;
    let mut links = Vec::new();
    for member in &members {
        let destination = folder.join(&member.path);
        let mut write = || {
            fs::create_dir_all(destination.parent().unwrap_or(folder))?;
            if !member.is_link {
                // This fails for a second file of the same name, which would hide the first.
                return extract(&archive, member, &mut File::create_new(&destination)?);
            }
            ensure!(member.size <= LONGEST_LINK, "the link is too long");
            let mut target = Vec::new();
            extract(&archive, member, &mut target)?;
            links.push((&member.path, destination.with_file_name(name_of(&target))));
            Ok(())
        };
        write().with_context(|| short_path(&member.path))?;
    }
    // A link becomes a second name of the file that it leads to, so nothing is ever written through one.
    let (mut notes, mut bytes) =
        (Vec::new(), members.iter().map(|member| member.size).sum::<u64>());
    for (link, target) in links {
        let target = files::normalize(&target);
        if target.starts_with(folder) && fs::hard_link(&target, folder.join(link)).is_ok() {
            // An import copies the file once for each of its names.
            bytes += target.metadata()?.len();
            ensure!(
                bytes <= MOST_BYTES,
                "with its links, it holds more than {} GiB",
                MOST_BYTES >> 30
            );
        } else {
            notes.push(format!(
                "{} is left out: it links to no file in the archive",
                short_path(link)
            ));
        }
    }
    Ok(notes)
}

/// Holds the archive to the limits before anything is written.
fn open(path: &Path) -> Result<(ZipArchive<FileReader>, Vec<Member>)> {
    let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
    let archive = ZipArchive::from_file(files::open(path)?, &mut buffer)
        .context("it is damaged, or was not downloaded whole")?;
    let (mut entries, mut members, mut bytes) = (archive.entries(&mut buffer), Vec::new(), 0_u64);
    while let Some(entry) = entries.next_entry()? {
        let name = name_of(entry.file_path().as_bytes());
        if name.ends_with('/') {
            continue;
        }
        let path = super::inner_path(&name)?;
        ensure!(!entry.flags().is_encrypted(), "`{}` needs a password", one_line(&name));
        let is_shallow = path.iter().count() <= MOST_LEVELS + 1;
        ensure!(is_shallow, "it has a file more than {MOST_LEVELS} folders deep");
        let size = entry.uncompressed_size_hint();
        bytes = bytes.saturating_add(size);
        ensure!(members.len() < MOST_FILES, "it holds more than {MOST_FILES} files");
        ensure!(bytes <= MOST_BYTES, "it holds more than {} GiB", MOST_BYTES >> 30);
        let (is_link, method) = (entry.mode().is_symlink(), entry.compression_method());
        members.push(Member { path, size, is_link, method, place: entry.wayfinder() });
    }
    Ok((archive, members))
}

/// Windows' tools write `\` between folders, and names in a local encoding, whose bytes become `%xx`.
fn name_of(bytes: &[u8]) -> String {
    let parts = bytes.split(|byte| b"/\\".contains(byte));
    parts.map(|part| verbatim(part).replace("\\x", "%")).collect::<Vec<_>>().join("/")
}

fn extract(archive: &ZipArchive<FileReader>, member: &Member, to: &mut dyn Write) -> Result<()> {
    let entry = archive.get_entry(member.place)?;
    let contents: Box<dyn Read> = match member.method {
        CompressionMethod::STORE => Box::new(entry.reader()),
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.reader())),
        _ => bail!("it is compressed by another method than Deflate; unpack the archive yourself"),
    };
    let mut verified = entry.verifying_reader(contents).take(member.size + 1);
    ensure!(
        io::copy(&mut verified, to)? == member.size,
        "it has another size than the archive says"
    );
    Ok(())
}
