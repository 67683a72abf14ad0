//! The built-in contracts. build.rs lists them from the schemas, so no list is kept by hand.

use std::any::Any;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::checks::Check;
use crate::json::{Node, TypeError};

/// A generated type that stands for a whole record of one contract.
pub trait Record: Serialize + DeserializeOwned + Any + Send + Sync + sealed::Sealed {
    /// The contract's name, such as `ebo.behavior-assertion/v1`.
    const CONTRACT: &'static str;

    /// The record as compact JSON, in its schema's order. It is neither checked nor canonical.
    // Not generic, so that each type's serializer is compiled once, here, and not in every crate that writes one.
    fn to_json(&self) -> serde_json::Result<Vec<u8>>;
}

mod sealed {
    pub trait Sealed {}
}

pub(crate) type AnyRecord = Box<dyn Any + Send + Sync>;

/// The way between a document and one generated type.
pub(super) struct Typing {
    pub read: fn(Node<'_>) -> Result<AnyRecord, TypeError>,
    pub write: fn(&AnyRecord) -> Option<Vec<u8>>,
}

/// The name, the type tags and the priority repeat the annotation, which most runs then need not parse.
pub(super) struct BuiltIn {
    pub name: &'static str,
    pub tags: &'static [&'static str],
    pub priority: i64,
    pub annotation: &'static str,
    /// Behind a function, the text does not lie between the names, all of which are read at the start.
    pub schema: fn() -> &'static str,
    pub typing: Typing,
    pub check: Option<Check>,
}

macro_rules! registry {
    ($(#[$feature:meta] $family:ident::$record:ident = ($name:literal, $tags:expr, $priority:literal, $annotation:literal, $schema:expr $(,)?)),* $(,)?) => {
        $(
            #[$feature]
            impl sealed::Sealed for crate::records::$family::$record {}

            #[$feature]
            impl Record for crate::records::$family::$record {
                const CONTRACT: &'static str = $name;

                fn to_json(&self) -> serde_json::Result<Vec<u8>> {
                    serde_json::to_vec(self)
                }
            }
        )*

        pub(super) static BUILT_IN: &[BuiltIn] = &[$(
            #[$feature]
            BuiltIn {
                name: $name,
                tags: $tags,
                priority: $priority,
                annotation: $annotation,
                schema: || $schema,
                check: super::checks::$family::$record,
                typing: Typing {
                    read: |node| Ok(Box::new(node.read::<crate::records::$family::$record>()?)),
                    write: |record| record.downcast_ref::<crate::records::$family::$record>()?.to_json().ok(),
                },
            }
        ),*];
    };
}

include!(concat!(env!("OUT_DIR"), "/registry.rs"));
