//! Unpacking a zip into a temporary folder.

use super::layouts;
use crate::support::files;
use crate::support::text::{one_line, short_path, verbatim};
use anyhow::{Context, Result, bail, ensure};
use flate2::read::DeflateDecoder;
use gridwalk_exec::Scratch;
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

const MOST_FILES: usize = 100_000;
const MOST_BYTES: u64 = 8 << 30;
const MOST_LEVELS: usize = 32;
const LONGEST_LINK: u64 = 4096;
/// A longer chain of links is taken for a cycle, as it is by Linux.
const LONGEST_CHAIN: usize = 40;

/// A zip, or another file that holds cases, unpacked into a temporary folder. The files are deleted
/// when this value is dropped.
pub struct Unpacked {
    /// The folder that holds the unpacked files. It is named after the archive, so that the path of
    /// a case still shows which archive the case came from.
    pub folder: PathBuf,
    archive: PathBuf,
    pub notes: Vec<String>,
    _scratch: Scratch,
}

/// A file or a symbolic link in a zip.
struct Member {
    path: PathBuf,
    size: u64,
    is_link: bool,
    method: CompressionMethod,
    location: ZipArchiveEntryWayfinder,
}

pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; 2];
    // Look only at a regular file. Reading the first bytes of a pipe would consume them, and the
    // next reader would miss them.
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"PK"
}

/// Whether the zip at `path` has a file with one of these names, in any folder. Only the zip's list
/// of files is read, and nothing is unpacked.
pub fn holds_any(path: &Path, names: &[&str]) -> bool {
    let members = open(path).map(|(_, members)| members).unwrap_or_default();
    members.iter().any(|member| names.iter().any(|name| member.path.ends_with(name)))
}

impl Unpacked {
    pub fn new(archive: &Path) -> Result<Self> {
        let mut unpacked = Self::empty(archive)?;
        unpacked.notes = unpack(archive, &unpacked.folder)
            .with_context(|| format!("cannot unpack {}", short_path(archive)))?;
        Ok(unpacked)
    }

    /// Makes the temporary folder for `archive`, and leaves it to the caller to write the files.
    pub fn empty(archive: &Path) -> Result<Self> {
        let scratch = Scratch::new()?;
        let folder = scratch.folder("zip")?.join(archive.file_name().unwrap_or_default());
        fs::create_dir(&folder)?;
        Ok(Self { folder, archive: archive.into(), notes: Vec::new(), _scratch: scratch })
    }

    /// The folder in which to look for cases. Archives often wrap all their files in a single
    /// folder, so such wrapping folders are stepped into.
    pub fn contents(&self) -> PathBuf {
        let mut folder = self.folder.clone();
        loop {
            match &super::entries(&folder)[..] {
                [only] if only.is_dir() && !layouts::is_input_or_answer_folder(only) => {
                    folder.clone_from(only)
                }
                _ => return folder,
            }
        }
    }

    /// Rewrites `message` so that it names the archive wherever it named the temporary folder.
    pub fn reword(&self, message: &str) -> String {
        message.replace(&short_path(&self.folder), &short_path(&self.archive))
    }
}

/// Unpacks the zip at `path` into `folder`. Returns a note for each symbolic link that was left out
/// because it leads to no file in the archive.
fn unpack(path: &Path, folder: &Path) -> Result<Vec<String>> {
    let (archive, members) = open(path)?;
    let mut links = BTreeMap::new();
    for member in &members {
        let destination = folder.join(&member.path);
        let mut write = || {
            fs::create_dir_all(destination.parent().unwrap_or(folder))?;
            if !member.is_link {
                // `create_new` fails if the archive has a second file of the same name, which would
                // otherwise overwrite the first.
                return extract(&archive, member, &mut File::create_new(&destination)?);
            }
            ensure!(member.size <= LONGEST_LINK, "the link is too long");
            let mut target = Vec::new();
            extract(&archive, member, &mut target)?;
            let target = files::normalize(&destination.with_file_name(name_of(&target)));
            links.insert(files::normalize(&destination), (&member.path, target));
            Ok(())
        };
        write().with_context(|| short_path(&member.path))?;
    }
    // Each symbolic link becomes a hard link to its target, once all files have been written. So no
    // file is ever written through a link.
    let (mut notes, mut bytes) =
        (Vec::new(), members.iter().map(|member| member.size).sum::<u64>());
    for (link, first_target) in links.values() {
        let mut target = first_target;
        for _ in 0..LONGEST_CHAIN {
            let Some((_, next)) = links.get(target) else { break };
            target = next;
        }
        if target.starts_with(folder) && fs::hard_link(target, folder.join(link)).is_ok() {
            // Count the target's size again, because importing the problem makes a separate copy
            // for each link.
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

/// Opens a zip and lists its files. The limits on their number, size and depth are checked here,
/// before anything is written to disk.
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
        let path = super::parse_relative_path(&name)?;
        ensure!(!entry.flags().is_encrypted(), "`{}` needs a password", one_line(&name));
        let is_shallow = path.iter().count() <= MOST_LEVELS + 1;
        ensure!(is_shallow, "it has a file more than {MOST_LEVELS} folders deep");
        let size = entry.uncompressed_size_hint();
        bytes = bytes.saturating_add(size);
        ensure!(members.len() < MOST_FILES, "it holds more than {MOST_FILES} files");
        ensure!(bytes <= MOST_BYTES, "it holds more than {} GiB", MOST_BYTES >> 30);
        let (is_link, method) = (entry.mode().is_symlink(), entry.compression_method());
        members.push(Member { path, size, is_link, method, location: entry.wayfinder() });
    }
    Ok((archive, members))
}

/// Decodes the name of a file in a zip. Tools on Windows write `\` between folders, which becomes
/// `/` here. They may also use a local encoding, so each byte that is not UTF-8 becomes `%xx`.
fn name_of(bytes: &[u8]) -> String {
    let parts = bytes.split(|byte| b"/\\".contains(byte));
    parts.map(|part| verbatim(part).replace("\\x", "%")).collect::<Vec<_>>().join("/")
}

fn extract(archive: &ZipArchive<FileReader>, member: &Member, to: &mut dyn Write) -> Result<()> {
    let entry = archive.get_entry(member.location)?;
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
