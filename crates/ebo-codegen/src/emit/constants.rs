//! A zero-sized type for each constant, shared by all the members that have that value.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::ident::{self, Scope};
use crate::json::Json;

/// Keeps a constant that is a whole sentence from making a name as long.
const MAX_NAME: usize = 48;

#[derive(Default)]
pub(super) struct Constants {
    scope: Scope,
    by_json: BTreeMap<String, (syn::Ident, Json)>,
}

impl Constants {
    /// The path of the constant's type, which is also its one value.
    pub fn path(&mut self, value: &Json) -> TokenStream {
        let (name, _) = self.by_json.entry(value.to_string()).or_insert_with_key(|json| {
            let words = ident::variant(value.as_str().unwrap_or(json));
            let name: String = words.chars().take(MAX_NAME).collect();
            // The prefix keeps a constant such as "string" from hiding a name of the prelude.
            (format_ident!("{}", self.scope.claim(&format!("Is{}", name.trim_end_matches('_')))), value.clone())
        });
        quote!(constants::#name)
    }

    pub fn module(&self) -> TokenStream {
        let definitions = self.by_json.iter().map(|(json, (name, value))| match value.as_str() {
            Some(text) => quote!(super::wire::constant!(#name, write_text, read_text, #text);),
            None => quote!(super::wire::constant!(#name, write_json, read_json, #json);),
        });
        quote!(mod constants { #(#definitions)* })
    }
}
