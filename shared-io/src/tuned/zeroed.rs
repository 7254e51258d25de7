//! Allocating the buffers.

/// Allocates a zeroed array without building it on the stack. Its pages take no memory until they
/// are used.
pub fn zeroed<const N: usize>() -> Box<[u8; N]> {
    vec![0; N].into_boxed_slice().try_into().expect("the length is N")
}
