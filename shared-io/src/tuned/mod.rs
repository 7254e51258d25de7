//! The tuned reader and writer, which are made for speed, and whose errors name a line and a
//! column.
//!
//! Its modules are in layers, and each uses only those that are listed after it. From the top:
//!
//! 1. `declare`, which the expansion of `input!` calls;
//! 2. `fixed`, `calls`, `readable` and `writable`, which a solution calls;
//! 3. `io`, with the fast paths;
//! 4. `input`, which scans the text, and `output`, which `input` flushes before it waits;
//! 5. `promises`, `alphabet`, `integer`, `error`, `validation` and other parts that know nothing of an `Io`.
//!
//! The feature `bundled` leaves out what is of no use at a judge: `validation`, the variable's name in
//! an error, and advice on encodings.

mod alphabet;
mod calls;
#[doc(hidden)]
pub mod declare;
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod descriptor;
mod error;
mod fixed;
pub mod input;
mod integer;
mod io;
mod output;
#[doc(hidden)]
pub mod promises;
mod readable;
#[cfg(not(feature = "bundled"))]
mod validation;
mod writable;
mod zeroed;

pub use error::{fail, Error, Result};
pub use fixed::Fixed;
pub use integer::Integer;
pub use io::Io;
pub use readable::Readable;
#[cfg(not(feature = "bundled"))]
pub use validation::{REJECTED_STATUS, VALIDATE_VARIABLE};
pub use writable::Writable;
