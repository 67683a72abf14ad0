//! An event as an adapter describes it, before it is bound to its run and record.

use std::collections::BTreeMap;

use ebo_contracts::json::{Digest, Node};
use ebo_contracts::records::ebo::{
    ActorKind, AttributeScalar, AttributeValue, ContentReference, EventActor, EventContent, EventFamily, EventParent,
    EventPhase, EventRelation, EventRelations, EventScope, EventSource, KnownContent, KnownOrder, KnownParent,
    KnownTime, NativeOrder, NativeReference, NativeTime, RelationKind, ScopeKind, UniformEvent, UnknownEvidence,
};

/// The reason for whatever an adapter leaves unsaid.
const UNSTATED: &str = "The native record does not state this.";

/// A uniform event in the making. Its scope is the attempt, and all else is unknown, until it is told otherwise.
#[derive(Clone, Debug)]
#[must_use]
pub struct Event {
    id: String,
    family: EventFamily,
    phase: EventPhase,
    actor: EventActor,
    scope: Option<EventScope>,
    order: Option<NativeOrder>,
    time: Option<NativeTime>,
    parent: Option<EventParent>,
    relations: Vec<EventRelation>,
    attributes: BTreeMap<String, AttributeValue>,
    content: Option<Vec<Part>>,
    no_content: Option<String>,
}

#[derive(Clone, Debug)]
struct Part {
    target: Target,
    media_type: Option<String>,
    role: Option<String>,
}

#[derive(Clone, Debug)]
enum Target {
    Record,
    Pointer(String),
    File(String),
}

impl Event {
    /// `id` must be unique in the run, and the same each time that the bundle is read.
    pub fn new(id: impl Into<String>, family: EventFamily, phase: EventPhase, actor: ActorKind) -> Self {
        Self {
            id: id.into(),
            family,
            phase,
            actor: EventActor::new(actor),
            scope: None,
            order: None,
            time: None,
            parent: None,
            relations: Vec::new(),
            attributes: BTreeMap::new(),
            content: None,
            no_content: None,
        }
    }

    /// The id that other events can relate to.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Names the actor.
    pub fn actor_id(mut self, id: Option<&str>) -> Self {
        self.actor.id = id.map(str::to_owned);
        self
    }

    /// What the event belongs to.
    pub fn scope(mut self, kind: ScopeKind, id: Option<&str>) -> Self {
        self.scope.insert(EventScope::new(kind)).id = id.map(str::to_owned);
        self
    }

    /// Its place among the events of `domain`. Places in different domains are never compared.
    pub fn order(mut self, value: u64, domain: impl Into<String>) -> Self {
        self.order = Some(KnownOrder::new(value, domain).into());
        self
    }

    /// Why it has no known place.
    pub fn no_order(mut self, reason: impl Into<String>) -> Self {
        self.order = Some(UnknownEvidence::new(reason).into());
        self
    }

    /// When it happened, in RFC 3339 form, or else why that is unknown.
    pub fn time(mut self, time: Option<impl Into<String>>, reason: impl Into<String>) -> Self {
        self.time = Some(time.map_or_else(|| UnknownEvidence::new(reason).into(), |at| KnownTime::new(at).into()));
        self
    }

    /// The id of its parent event, or else why that is unknown.
    pub fn parent(mut self, id: Option<impl Into<String>>, reason: impl Into<String>) -> Self {
        self.parent = Some(id.map_or_else(|| UnknownEvidence::new(reason).into(), |id| KnownParent::new(id).into()));
        self
    }

    /// Adds a link to another event.
    pub fn relation(mut self, kind: RelationKind, event_id: impl Into<String>) -> Self {
        self.relations.push(EventRelation::new(kind, event_id));
        self
    }

    /// Adds content: the value at a JSON Pointer, which must exist in the event's record, or else the whole record.
    pub fn content(self, pointer: Option<&str>, media_type: Option<&str>, role: Option<&str>) -> Self {
        self.part(pointer.map_or(Target::Record, |pointer| Target::Pointer(pointer.to_owned())), media_type, role)
    }

    /// Adds content that is a whole workspace or diagnostic file of the bundle.
    pub fn file_content(self, evidence_id: &str, media_type: Option<&str>, role: Option<&str>) -> Self {
        self.part(Target::File(evidence_id.to_owned()), media_type, role)
    }

    /// States that the event has no content, which is more than not knowing of any.
    pub fn empty_content(mut self) -> Self {
        self.content = Some(Vec::new());
        self
    }

    /// Why its content is unknown, in case none is added.
    pub fn no_content(mut self, reason: impl Into<String>) -> Self {
        self.no_content = Some(reason.into());
        self
    }

    /// Sets an attribute, unless the value is one to leave out.
    pub fn set(mut self, name: &str, value: impl Attribute) -> Self {
        if let Some(value) = value.into_attribute() {
            self.attributes.insert(name.to_owned(), value);
        }
        self
    }

    fn part(mut self, target: Target, media_type: Option<&str>, role: Option<&str>) -> Self {
        let part = Part { target, media_type: media_type.map(str::to_owned), role: role.map(str::to_owned) };
        self.content.get_or_insert_default().push(part);
        self
    }

    pub(super) fn bind(mut self, run_id: &str, attempt_id: &str, source: EventSource) -> UniformEvent {
        let unstated = || UnknownEvidence::new(UNSTATED);
        let content: EventContent = match self.content {
            Some(parts) => {
                KnownContent::new(parts.iter().map(|part| part.bind(&source.native_reference)).collect()).into()
            }
            None => self.no_content.map_or_else(unstated, UnknownEvidence::new).into(),
        };
        let scope = self.scope.unwrap_or_else(|| {
            let mut attempt = EventScope::new(ScopeKind::Attempt);
            attempt.id = Some(attempt_id.to_owned());
            attempt
        });
        self.relations.shrink_to_fit();
        UniformEvent::new(
            self.id,
            run_id,
            attempt_id,
            source,
            self.order.unwrap_or_else(|| unstated().into()),
            self.time.unwrap_or_else(|| unstated().into()),
            self.actor,
            self.family,
            self.phase,
            scope,
            EventRelations::new(self.parent.unwrap_or_else(|| unstated().into()), self.relations),
            self.attributes,
            content,
        )
    }
}

impl Part {
    fn bind(&self, record: &NativeReference) -> ContentReference {
        let mut content = ContentReference::new(match &self.target {
            Target::Record => record.clone(),
            Target::File(id) => NativeReference::new(id, "#"),
            Target::Pointer(pointer) => {
                let base = if record.record_locator == "#" { "" } else { &record.record_locator };
                NativeReference::new(&record.artifact_id, [base, "#", pointer].concat())
            }
        });
        content.media_type.clone_from(&self.media_type);
        content.role.clone_from(&self.role);
        content
    }
}

/// A value that [`Event::set`] takes.
pub trait Attribute {
    /// The attribute's value, or `None` to leave it out.
    fn into_attribute(self) -> Option<AttributeValue>;
}

macro_rules! attributes {
    ($($type:ty => |$value:ident| $attribute:expr;)*) => {$(
        impl Attribute for $type {
            fn into_attribute(self) -> Option<AttributeValue> {
                let $value = self;
                Some($attribute)
            }
        }
    )*};
}

attributes! {
    AttributeValue => |value| value;
    &str => |text| AttributeValue::String(text.to_owned());
    String => |text| AttributeValue::String(text);
    Digest => |digest| AttributeValue::String(digest.to_string());
    bool => |flag| AttributeValue::Boolean(flag);
    f64 => |number| AttributeValue::Number(number);
    u64 => |count| AttributeValue::Number(count as f64);
    i64 => |number| AttributeValue::Number(number as f64);
    Vec<AttributeScalar> => |items| AttributeValue::Array(items);
}

impl<T: Attribute> Attribute for Option<T> {
    fn into_attribute(self) -> Option<AttributeValue> {
        self?.into_attribute()
    }
}

/// A null, boolean, number or string is copied. An array or object is left out.
impl Attribute for Node<'_> {
    fn into_attribute(self) -> Option<AttributeValue> {
        if self.is_null() {
            return Some(AttributeValue::Null);
        }
        self.as_str().into_attribute().or(self.as_f64().into_attribute()).or(self.as_bool().into_attribute())
    }
}
