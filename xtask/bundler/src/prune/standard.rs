//! What the pruner knows of the standard library and of built-in names. A name that is missing here
//! only makes it keep more code.

use crate::syntax::Namespace;

pub fn is_crate(name: &str) -> bool {
    matches!(name, "std" | "core" | "alloc")
}

#[rustfmt::skip]
pub fn is_primitive(name: &str) -> bool {
    matches!(
        name,
        "bool" | "char" | "str" | "f32" | "f64" | "i8" | "i16" | "i32" | "i64" | "i128" | "isize"
            | "u8" | "u16" | "u32" | "u64" | "u128" | "usize"
    )
}

/// Whether a segment of a path in std names a module, judging by its case.
pub fn is_module(name: &str) -> bool {
    name.starts_with(char::is_lowercase) && !is_primitive(name)
}

#[rustfmt::skip]
pub fn is_in_prelude(name: &str, namespace: Namespace) -> bool {
    match namespace {
        Namespace::Value => false,
        Namespace::Macro => is_macro(name) || matches!(
            name,
            "Clone" | "Copy" | "Debug" | "Default" | "Eq" | "Hash" | "Ord" | "PartialEq" | "PartialOrd"
        ),
        Namespace::Type => is_primitive(name) || matches!(
            name,
            "AsMut" | "AsRef" | "Box" | "Clone" | "Copy" | "Default" | "DoubleEndedIterator"
                | "Drop" | "Eq" | "ExactSizeIterator" | "Extend" | "Fn" | "FnMut" | "FnOnce"
                | "From" | "FromIterator" | "Future" | "Into" | "IntoFuture" | "IntoIterator"
                | "Iterator" | "Option" | "Ord" | "PartialEq" | "PartialOrd" | "Result" | "Send"
                | "Sized" | "String" | "Sync" | "ToOwned" | "ToString" | "TryFrom" | "TryInto"
                | "Unpin" | "Vec"
        ),
    }
}

#[rustfmt::skip]
pub fn is_macro(name: &str) -> bool {
    matches!(
        name,
        "addr_of" | "addr_of_mut" | "assert" | "assert_eq" | "assert_ne" | "cfg" | "column"
            | "compile_error" | "concat" | "dbg" | "debug_assert" | "debug_assert_eq"
            | "debug_assert_ne" | "eprint" | "eprintln" | "file" | "format" | "format_args"
            | "is_x86_feature_detected" | "line" | "matches" | "module_path" | "option_env"
            | "panic" | "print" | "println" | "stringify" | "thread_local" | "todo"
            | "unimplemented" | "unreachable" | "vec" | "write" | "writeln"
    )
}

/// Whether an attribute is built in or belongs to a tool, and so is not a procedural macro.
#[rustfmt::skip]
pub fn is_attribute(name: &str) -> bool {
    is_for_linker(name) || matches!(
        name,
        "allow" | "automatically_derived" | "cfg" | "clippy" | "cold" | "deny" | "deprecated"
            | "diagnostic" | "doc" | "expect" | "forbid" | "inline" | "link" | "link_name"
            | "macro_export" | "macro_use" | "must_use" | "non_exhaustive" | "path" | "repr"
            | "rustfmt" | "target_feature" | "track_caller" | "warn"
    )
}

/// Whether the linker finds an item with this attribute, even if no code names it.
pub fn is_for_linker(attribute: &str) -> bool {
    matches!(
        attribute,
        "export_name" | "global_allocator" | "link_section" | "no_mangle" | "unsafe" | "used"
    )
}

/// Whether code with this identifier in it may get a float from std, as with `as_secs_f64`.
pub fn may_produce_float(word: &str) -> bool {
    word.contains("f32") || word.contains("f64") || matches!(word, "c_float" | "c_double")
}

/// Whether this is a type that no function of std returns, unless the calling code names the type.
#[rustfmt::skip]
pub fn occurs_only_by_name(name: &str) -> bool {
    matches!(
        name,
        "BTreeMap" | "BTreeSet" | "BinaryHeap" | "HashMap" | "HashSet" | "LinkedList" | "Reverse"
            | "VecDeque" | "Wrapping"
    )
}

/// Whether the item `name` of std may be a trait that has `method`, so that a call of the method
/// needs its import.
#[rustfmt::skip]
pub fn may_provide(name: &str, method: &str) -> bool {
    match name {
        "Binary" | "Debug" | "Display" | "LowerHex" | "Octal" | "UpperHex" => method == "fmt",
        // The method of each of these is its name in snake case.
        "Add" | "AddAssign" | "BitAnd" | "BitAndAssign" | "BitOr" | "BitOrAssign" | "BitXor"
        | "BitXorAssign" | "Borrow" | "BorrowMut" | "Deref" | "DerefMut" | "Div" | "DivAssign"
        | "FromStr" | "Index" | "IndexMut" | "Mul" | "MulAssign" | "Neg" | "Not" | "Product"
        | "Rem" | "RemAssign" | "Shl" | "ShlAssign" | "Shr" | "ShrAssign" | "Sub" | "SubAssign"
        | "Sum" | "TryFrom" | "TryInto" => method.replace('_', "").eq_ignore_ascii_case(name),
        // These are types, so importing them provides no methods.
        "Arc" | "Arguments" | "Bound" | "BufReader" | "BufWriter" | "Cell" | "Cow" | "Duration"
        | "ErrorKind" | "File" | "Formatter" | "Infallible" | "Instant" | "LocalKey"
        | "MaybeUninit" | "Mutex" | "NonNull" | "Ordering" | "PhantomData" | "Range"
        | "RangeInclusive" | "Rc" | "RefCell" | "Stdin" | "StdinLock" | "Stdout" | "StdoutLock"
        | "SystemTime" => false,
        _ => name.starts_with(char::is_uppercase) && !occurs_only_by_name(name),
    }
}
