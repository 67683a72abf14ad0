//! A consumer's own adapter and resolver.

use ebo::evidence::{Adapter, Capture, Event, Evidence, Manifest, Projection, Resolution, ResolvedDataset, Resolver};
use ebo::records::ebo::{ActorKind, CapabilityProfile, EventFamily, EventPhase, NativeReference, NativeTime};
use ebo::{Error, Valid};
use serde_json::{Value, json};

use crate::bundles::{Bundle, assertion};
use crate::support::{Edit, Scratch, pretty};

/// An adapter whose treatment of each record is the test's.
struct Notes(fn(&mut Projection, &ebo::evidence::NativeRecord));

impl Adapter for Notes {
    fn reads(&self, manifest: &Manifest) -> bool {
        manifest.harness_id() == "notes"
    }

    fn version(&self, manifest: &Manifest) -> Result<String, Error> {
        manifest.require_version(&["1"]).map(str::to_owned)
    }

    fn normalize(&self, capture: &Capture, out: &mut Projection) -> Result<CapabilityProfile, Error> {
        capture.records().iter().for_each(|record| self.0(out, record));
        let borrowed = serde_json::to_value(&Bundle::codex().open().unwrap().dataset().capability_profile).unwrap();
        let profile = borrowed
            .set("/adapterId", "notes/v1")
            .set("/harness", "notes")
            .set("/nativeTypes", json!(["note"]))
            .set("/evidence/nativeTime", json!({ "status": "unsupported" }));
        Ok(serde_json::from_value(profile).unwrap())
    }
}

fn note(family: EventFamily, pointer: &str) -> Event {
    Event::new("note-1", family, EventPhase::Instant, ActorKind::Agent).content(Some(pointer), None, None)
}

fn open(adapter: Notes) -> Result<Evidence, Error> {
    let scratch = Scratch::new();
    let bundle =
        Bundle::new("notes", "1", "s").session("session", &[json!({ "sessionId": "s", "text": "Tests pass." })]);
    Evidence::open_with(bundle.write(scratch.path("bundle")), &adapter)
}

#[test]
fn an_adapter_of_ones_own_gives_evidence_like_any_other() {
    let evidence = open(Notes(|out, record| {
        let listed = out.list(record, "note");
        out.event(listed, note(EventFamily::Message, "/text"));
    }));
    let evidence = evidence.unwrap();
    let event = evidence.event("note-1").unwrap();
    assert_eq!(evidence.excerpt(event, 80).unwrap(), "Tests pass.");
    assert!(matches!(event.native_time, NativeTime::Unsupported(_)));
    let assertion = ebo::parse(&pretty(&assertion(&evidence, "a", &["note-1"]))).unwrap();
    assert_eq!(evidence.ground(&assertion).unwrap().citations()[0].event, event);
}

#[test]
fn an_adapter_cannot_lose_a_record_or_invent_evidence() {
    let refusal = |adapter| open(adapter).unwrap_err().to_string();
    let faulty = [
        (Notes(|_, _| {}), "neither maps"),
        (Notes(|out, record| _ = out.list(record, "note")), "/nativeRecords/0"),
        (
            Notes(|out, record| {
                let listed = out.list(record, "note");
                out.event(listed, note(EventFamily::Message, "/invented"));
            }),
            "lacks the content",
        ),
        (
            Notes(|out, record| {
                let listed = out.list(record, "note");
                out.event(listed, note(EventFamily::Validation, "/text"));
            }),
            "/events/0/family",
        ),
    ];
    for (adapter, cause) in faulty {
        let refusal = refusal(adapter);
        assert!(refusal.contains("session.jsonl:1: ") && refusal.contains(cause), "{refusal}");
    }
}

/// Answers as a bundle does, but under an attempt of its own choice.
struct Archive<'a>(&'a Evidence, &'a str);

impl Resolver for Archive<'_> {
    fn resolve(&self, reference: &NativeReference) -> Option<Resolution<'_>> {
        self.0.resolve(reference).map(|found| Resolution::new(found.run_id, self.1, found.digest))
    }

    fn record(&self, _: &NativeReference) -> Option<Value> {
        None
    }
}

#[test]
fn a_resolver_of_ones_own_must_vouch_for_the_whole_dataset() {
    let evidence = Bundle::codex().open().unwrap();
    let dataset = Valid::new(evidence.dataset().clone()).unwrap();
    let assertion = ebo::parse(&pretty(&assertion(&evidence, "a", &["codex:8:item-completed"]))).unwrap();
    let archive = Archive(&evidence, evidence.attempt_id());
    let resolved = ResolvedDataset::new(&dataset, &archive).unwrap();
    assert_eq!(resolved.ground(&assertion).unwrap().citations()[0].digest, dataset.native_records[7].digest);

    let error = ResolvedDataset::new(&dataset, &Archive(&evidence, "another-attempt")).err().unwrap();
    assert!(error.findings()[0].pointer().starts_with("/nativeRecords/0"), "{error}");
}
