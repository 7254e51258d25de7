//! The fork server itself: a shared library that is loaded into a program before the program's own code runs.
//!
//! In the server's own process, the library never returns to the program. It forks for each request and returns
//! only in the child, which then carries on as if the program had just been started. So no child sees anything
//! that another child has done.
//!
//! `build.rs` compiles this file alone, with neither std nor any crate, to keep it small. Hence it
//! declares the C library's functions itself.

#![cfg_attr(is_shared_library, no_std)]
#![allow(unsafe_code)]

mod protocol;

use core::ffi::{c_char, c_int, c_long, c_ulong, c_void};
use core::ptr::null_mut;
use protocol::{Reply, SERVE_VARIABLE};

const SOCKET: c_int = 0;
const ANY_CHILD: c_int = -1;
const WNOHANG: c_int = 1;
const PR_SET_CHILD_SUBREAPER: c_int = 36;

#[link(name = "c")]
unsafe extern "C" {
    safe fn fork() -> c_int;
    safe fn dup2(from: c_int, to: c_int) -> c_int;
    safe fn close(descriptor: c_int) -> c_int;
    safe fn _exit(status: c_int) -> !;
    fn prctl(option: c_int, ...) -> c_int;
    fn recvmsg(socket: c_int, message: *mut Message, flags: c_int) -> isize;
    fn write(descriptor: c_int, bytes: *const c_void, len: usize) -> isize;
    fn wait4(id: c_int, status: *mut c_int, options: c_int, usage: *mut ResourceUsage) -> c_int;
    fn getenv(name: *const c_char) -> *const c_char;
    fn unsetenv(name: *const c_char) -> c_int;
    fn chdir(path: *const c_char) -> c_int;
}

#[link(name = "dl")]
unsafe extern "C" {
    fn dlsym(library: *mut c_void, name: *const c_char) -> Option<extern "C" fn(*mut u8)>;
}

/// `struct msghdr`
#[repr(C)]
struct Message {
    address: *mut c_void,
    address_len: u32,
    buffers: *mut Buffer,
    buffer_count: usize,
    attachment: *mut Attachment,
    attachment_len: usize,
    flags: c_int,
}

/// `struct iovec`
#[repr(C)]
struct Buffer {
    start: *mut u8,
    len: usize,
}

/// `struct cmsghdr`, and the descriptors that follow it.
#[repr(C)]
#[derive(Default)]
struct Attachment {
    len: usize,
    level: c_int,
    kind: c_int,
    descriptors: [c_int; 3],
}

/// `struct rusage`. Each time is in seconds and microseconds.
#[repr(C)]
#[derive(Default)]
struct ResourceUsage {
    user_time: [c_long; 2],
    system_time: [c_long; 2],
    most_resident_kib: c_long,
    others: [c_long; 13],
}

/// The loader calls this after it has set up the other libraries, and before the program's static constructors.
#[used]
#[unsafe(link_section = ".init_array")]
static ON_LOAD: extern "C" fn() = serve_if_asked;

extern "C" fn serve_if_asked() {
    // SAFETY: each name is a C string, and there is no other thread yet to use the environment.
    unsafe {
        if getenv(SERVE_VARIABLE.as_ptr()).is_null() {
            return;
        }
        // Clear the variables, or a program that this program starts would inherit them and become a server too.
        for name in [SERVE_VARIABLE, c"LD_PRELOAD", c"LD_BIND_NOW"] {
            unsetenv(name.as_ptr());
        }
    }
    set_up_cpp_streams();
    gridwalk_serve();
}

/// Initialises `std::cin` and its locale once, before the forks. That work takes a fifth of a short C++ run, and
/// none of it is the program's own code. The C++ library does it when the first `std::ios_base::Init` object is
/// constructed, so this function constructs such an object and destroys it.
fn set_up_cpp_streams() {
    let mut object = 0;
    for name in [c"_ZNSt8ios_base4InitC1Ev", c"_ZNSt8ios_base4InitD1Ev"] {
        // SAFETY: the name is a C string. Each function takes only a pointer to the object, which is empty.
        if let Some(function) = unsafe { dlsym(null_mut(), name.as_ptr()) } {
            function(&raw mut object);
        }
    }
}

/// Serves the runner's requests. The call never returns in the server, and returns once in each forked child.
/// `python.py` calls this function itself, after the interpreter has started.
#[unsafe(no_mangle)]
pub extern "C" fn gridwalk_serve() {
    // SAFETY: the call touches no memory. It makes the server adopt every process that a child leaves running.
    unsafe { prctl(PR_SET_CHILD_SUBREAPER, 1 as c_ulong) };
    let mut reply = Reply::default();
    loop {
        // SAFETY: the pointer and the length are those of `reply`.
        unsafe { write(SOCKET, (&raw const reply).cast(), size_of::<Reply>()) };
        let streams = receive_streams();
        let child = fork();
        if child == 0 {
            return become_the_run(streams);
        }
        close_all(streams);
        reply = wait_for(child);
    }
}

/// Waits for the next request, and returns its stdin, stdout and stderr. Exits if the runner has closed the
/// socket.
fn receive_streams() -> [c_int; 3] {
    let mut byte = 0;
    let mut buffer = Buffer { start: &raw mut byte, len: 1 };
    let mut attachment = Attachment::default();
    let mut message = Message {
        address: null_mut(),
        address_len: 0,
        buffers: &raw mut buffer,
        buffer_count: 1,
        attachment: &raw mut attachment,
        attachment_len: size_of::<Attachment>(),
        flags: 0,
    };
    // SAFETY: `message` points to the variables above, and has their true sizes.
    let received = unsafe { recvmsg(SOCKET, &raw mut message, 0) };
    if received != 1 || attachment.len == 0 {
        _exit(0);
    }
    attachment.descriptors
}

fn become_the_run(streams: [c_int; 3]) {
    let [stdin, stdout, stderr] = streams;
    dup2(stdin, 0);
    dup2(stdout, 1);
    dup2(stderr, 2);
    close_all(streams);
    // Enter the working folder again: if the last run left files there, the runner has deleted and recreated it.
    // SAFETY: the name is a C string. The runner always sets `TMPDIR` to the working folder, so the path is not
    // null.
    unsafe { chdir(getenv(c"TMPDIR".as_ptr())) };
}

fn close_all(streams: [c_int; 3]) {
    for descriptor in streams {
        close(descriptor);
    }
}

#[allow(clippy::useless_conversion, reason = "a `c_long` has 32 bits on some systems")]
fn wait_for(child: c_int) -> Reply {
    let (mut status, mut usage) = (0, ResourceUsage::default());
    // SAFETY: the call only writes `status` and `usage`.
    if child < 0 || unsafe { wait4(child, &raw mut status, 0, &raw mut usage) } != child {
        _exit(1);
    }
    // SAFETY: with null pointers, the call writes nothing. It fails only if there is no other child.
    let has_left_processes = unsafe { wait4(ANY_CHILD, null_mut(), WNOHANG, null_mut()) } != -1;
    let microseconds =
        |[seconds, rest]: [c_long; 2]| i64::from(seconds) * 1_000_000 + i64::from(rest);
    Reply {
        status: status.into(),
        cpu_microseconds: microseconds(usage.user_time) + microseconds(usage.system_time),
        memory_kib: usage.most_resident_kib.into(),
        has_left_processes: has_left_processes.into(),
    }
}

#[cfg(is_shared_library)]
#[panic_handler]
fn on_panic(_: &core::panic::PanicInfo) -> ! {
    _exit(1)
}
