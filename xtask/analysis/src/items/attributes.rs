//! Reads the attributes that affect how modules and names are found.

use syn::Meta;
use syn::punctuated::Punctuated;

pub fn is_cfg_test(attributes: &[syn::Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        matches!(&attribute.meta, syn::Meta::List(list) if list.path.is_ident("cfg") && list.tokens.to_string() == "test")
    })
}

pub fn has_attribute(attributes: &[syn::Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}

/// The error for a module whose `path` attribute is in a `cfg_attr` with a condition that cannot be
/// evaluated here.
pub struct UnknownPath;

/// The path that a module's `#[path]` attribute gives, directly or inside `#[cfg_attr]`.
pub fn path_attribute(attributes: &[syn::Attribute]) -> Result<Option<String>, UnknownPath> {
    let path_in = |meta: &Meta| match &meta.require_name_value().ok()?.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) => {
            meta.path().is_ident("path").then(|| path.value())
        }
        _ => None,
    };
    for attribute in attributes {
        if let Some(path) = path_in(&attribute.meta) {
            return Ok(Some(path));
        }
        if attribute.path().is_ident("cfg_attr")
            && let Ok(parts) =
                attribute.parse_args_with(Punctuated::<Meta, syn::Token![,]>::parse_terminated)
            && let Some(path) = parts.iter().skip(1).find_map(path_in)
        {
            match &parts[0] {
                Meta::Path(condition) if condition.is_ident("test") => {}
                Meta::List(not) if not.path.is_ident("not") && not.tokens.to_string() == "test" => {
                    return Ok(Some(path));
                }
                _ => return Err(UnknownPath),
            }
        }
    }
    Ok(None)
}
