//! Marker types. `input!` takes one in place of a type, where the value needs converting.

/// In [`input!`](crate::input), a `usize` that the text counts from 1 and the program from 0.
///
/// ```
/// let output = shared_io::run_str("3", |io| {
///     shared_io::input! { io, index: shared_io::Usize1 }
///     io.write(index)
/// });
/// assert_eq!(output.unwrap(), "2");
/// ```
pub enum Usize1 {}

/// In [`input!`](crate::input), an `isize` that is one less than its text.
///
/// ```
/// let output = shared_io::run_str("0", |io| {
///     shared_io::input! { io, parent: shared_io::Isize1 }
///     io.write(parent)
/// });
/// assert_eq!(output.unwrap(), "-1");
/// ```
pub enum Isize1 {}

/// In [`input!`](crate::input), a word as a `Vec<u8>`.
///
/// ```
/// let output = shared_io::run_str("#.#", |io| {
///     shared_io::input! { io, row: shared_io::Bytes }
///     io.write_yes_no(row[1] == b'.')
/// });
/// assert_eq!(output.unwrap(), "Yes\n");
/// ```
pub enum Bytes {}

/// In [`input!`](crate::input), a word as a `Vec<char>`.
///
/// ```
/// let output = shared_io::run_str("héllo", |io| {
///     shared_io::input! { io, word: shared_io::Chars }
///     io.write(word[1])
/// });
/// assert_eq!(output.unwrap(), "é");
/// ```
pub enum Chars {}

/// In [`input!`](crate::input), a word as any type that has `FromStr`.
///
/// ```
/// let output = shared_io::run_str("192.0.2.7", |io| {
///     shared_io::input! { io, address: shared_io::Parsed<std::net::Ipv4Addr> }
///     io.write(address.octets())
/// });
/// assert_eq!(output.unwrap(), "192 0 2 7");
/// ```
pub struct Parsed<T>(std::marker::PhantomData<T>);
