//! Reading. Plain integers are parsed ahead in batches; everything else, and every error, goes
//! through the exact code in `tokens`, so no result depends on the fast paths.

mod batch;
mod complaint;
mod float;
mod integer;
mod portable;
mod position;
mod readable;
mod tokens;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod vector;
mod window;

pub use batch::Batch;
#[cfg(test)]
pub use batch::Scanner;
pub use complaint::Item;
pub use integer::Integer;
pub use readable::Readable;
pub use window::Window;
