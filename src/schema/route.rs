//! Following an error's way through its schema, to learn what the schema says at the place and on the way there.

use jsonschema::ValidationError;
use serde_json::Value;

/// An `if` whose `then` or `else` was broken.
#[derive(Clone, PartialEq)]
pub(super) struct Condition<'s> {
    /// The pointers of the members that the `if` looks at.
    pub triggers: Vec<String>,
    pub description: Option<&'s str>,
}

pub(super) struct Route<'s> {
    /// The schema object that holds the failed keyword.
    pub holder: &'s Value,
    /// The conditions on the way, outermost first.
    pub conditions: Vec<Condition<'s>>,
}

impl<'s> Route<'s> {
    pub fn of(error: &ValidationError<'_>, entry: &str, root: &'s Value) -> Self {
        let mut route = Self { holder: root, conditions: Vec::new() };
        let path = error.evaluation_path().as_str();
        let mut steps = path.strip_prefix(entry).unwrap_or(path).split('/').skip(1).peekable();
        let mut depth = 0;
        while let Some(keyword) = steps.next().filter(|_| steps.peek().is_some()) {
            if let "then" | "else" = keyword {
                let object = error.instance_path().as_str().split('/').take(depth + 1).collect::<Vec<_>>().join("/");
                let mut triggers = Vec::new();
                collect_triggers(&route.holder["if"], &object, &mut triggers);
                route.conditions.push(Condition { triggers, description: route.holder["description"].as_str() });
            }
            route.holder = match keyword {
                "$ref" => target(route.holder, root),
                "properties" | "patternProperties" | "prefixItems" | "dependentSchemas" | "allOf" | "anyOf"
                | "oneOf" => steps.next().and_then(|step| route.holder[keyword].pointer(&format!("/{step}"))),
                _ => route.holder.get(keyword),
            }
            .unwrap_or(&Value::Null);
            depth += usize::from(keyword.ends_with("roperties") || keyword.ends_with("tems"));
        }
        route
    }
}

fn target<'s>(schema: &Value, root: &'s Value) -> Option<&'s Value> {
    root.pointer(schema["$ref"].as_str()?.strip_prefix('#')?)
}

/// What a schema refers to, or else the schema itself.
pub(super) fn resolved<'s>(schema: &'s Value, root: &'s Value) -> &'s Value {
    target(schema, root).unwrap_or(schema)
}

fn collect_triggers(test: &Value, at: &str, triggers: &mut Vec<String>) {
    let before = triggers.len();
    for (name, inner) in test["properties"].as_object().into_iter().flatten() {
        collect_triggers(inner, &format!("{at}/{}", crate::json::escape(name)), triggers);
    }
    for name in test["required"].as_array().into_iter().flatten().filter_map(Value::as_str) {
        if test["properties"].get(name).is_none() {
            triggers.push(format!("{at}/{}", crate::json::escape(name)));
        }
    }
    if triggers.len() == before {
        triggers.push(at.to_owned());
    }
}
