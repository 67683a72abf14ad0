//! The codes of KDNA findings. They are KDNA's own, so that its users' scripts go on matching them.

crate::codes! {
    /// A KDNA record does not have the shape that its schema gives. The message names the member and what is expected
    /// of it. `ebo schema show NAME` prints the schema.
    SCHEMA_INVALID = "SCHEMA_INVALID";
    /// A KDNA record is larger than 2 MiB, or nests more than 64 objects and arrays. KDNA's tools refuse to read it.
    /// Shorten or flatten its open members, `task.context` and the capsule's `context`.
    JSON_LIMIT_EXCEEDED = "KDNA_JSON_LIMIT_EXCEEDED";
    /// A KDNA record starts with a byte-order mark. The mark changes no digest, so this is a warning, but KDNA's tools
    /// refuse the file. Save it as UTF-8 without a mark.
    JSON_BOM_FORBIDDEN = "KDNA_JSON_BOM_FORBIDDEN";
    /// A KDNA record holds bytes that are not UTF-8, or an escape of half a surrogate pair. Such text has no canonical
    /// form. Save the file as UTF-8, and write whole characters.
    JSON_INVALID_UNICODE = "KDNA_JSON_INVALID_UNICODE";
    /// An object in a KDNA record has two members of one name, and readers differ on which counts. Remove one.
    JSON_DUPLICATE_KEY = "KDNA_JSON_DUPLICATE_KEY";
    /// A number in a KDNA record is too large for a double, so it has no canonical form. Write it as a string.
    JSON_NUMBER_INVALID = "KDNA_JSON_NUMBER_INVALID";
    /// A KDNA record is not JSON: it is cut off, or has a comment, a trailing comma or text after its end. Mend the
    /// place that the finding names.
    JSON_SYNTAX_INVALID = "KDNA_JSON_SYNTAX_INVALID";
    /// A KDNA record fits 2 MiB as written but not in canonical form, where a number such as `1e20` is spelt out.
    /// Shorten its open members.
    INPUT_INVALID = "KDNA_INPUT_INVALID";

    /// A plan allows an asset to be loaded from a source folder. Only a packaged `.kdna` file has the digests that a
    /// chain is built on. Set `projection_request.require_packaged_asset` to true.
    ASSET_FILE_REQUIRED = "KDNA_ASSET_FILE_REQUIRED";
    /// A plan was changed after its digest was computed. Restore the plan, or make a new one whose
    /// `integrity.plan_digest` is the digest of the plan without `integrity`.
    PLAN_DIGEST_MISMATCH = "KDNA_PLAN_DIGEST_MISMATCH";
    /// The host cannot take part in a plan: its capabilities are assumed and not registered, or it cannot digest a
    /// capsule. Use another host, or give the blocked trace that records the failed negotiation.
    HOST_CAPSULE_PAIR_UNSUPPORTED = "KDNA_HOST_CAPSULE_PAIR_UNSUPPORTED";

    /// A capsule calls a digest `matched` although it differs from the expected one. Build the capsule again from the
    /// packaged asset.
    RUNTIME_CAPSULE_DIGEST_EVIDENCE_INVALID = "KDNA_RUNTIME_CAPSULE_DIGEST_EVIDENCE_INVALID";
    /// A capsule and its load trace disagree on the profile or the signature state. Build the capsule again from the
    /// packaged asset.
    RUNTIME_CAPSULE_BUILD_INVALID = "KDNA_RUNTIME_CAPSULE_BUILD_INVALID";

    /// A request names another plan, or another version of the plan, than the one given. Give the plan that the request
    /// was built from.
    HOST_PLAN_REF_MISMATCH = "KDNA_HOST_PLAN_REF_MISMATCH";
    /// A request asks the host something other than the plan's task. Copy the task from the plan.
    HOST_TASK_MISMATCH = "KDNA_HOST_TASK_MISMATCH";
    /// A request gives the final decision to an asset other than the one it carries. Set `authority.asset_id` to the
    /// plan's asset.
    HOST_ASSET_ID_MISMATCH = "KDNA_HOST_ASSET_ID_MISMATCH";
    /// Plan, request and capsule do not describe one asset. Copy the asset from the plan, and build the capsule from
    /// that asset.
    HOST_ASSET_REF_MISMATCH = "KDNA_HOST_ASSET_REF_MISMATCH";
    /// Plan, request and capsule do not name one projection profile. Build the capsule with the plan's profile.
    HOST_PROJECTION_CONTRACT_MISMATCH = "KDNA_HOST_PROJECTION_CONTRACT_MISMATCH";
    /// A request gives the host other limits than the plan set. Copy the budget from the plan.
    HOST_BUDGET_MISMATCH = "KDNA_HOST_BUDGET_MISMATCH";
    /// A capsule or task is longer than its budget allows, so it must not be sent. Lengths are code points of the
    /// canonical text. Use a smaller profile or a larger budget, or give the blocked trace that records the refusal.
    HOST_BUDGET_LIMIT_EXCEEDED = "KDNA_HOST_BUDGET_LIMIT_EXCEEDED";
    /// A capsule's digest evidence is not what the plan expects, so it may come from another build of the asset. Load
    /// the asset that the plan names, with the plan's expected digests.
    HOST_DIGEST_EXPECTATION_MISMATCH = "KDNA_HOST_DIGEST_EXPECTATION_MISMATCH";
    /// The capsule in a request is not the one whose digest the request declares, or not the one given beside it.
    /// Restore the capsule, or build the request again.
    CAPSULE_DELIVERY_DIGEST_MISMATCH = "KDNA_CAPSULE_DELIVERY_DIGEST_MISMATCH";

    /// A receipt answers another request than the one given. Give the request with the receipt's `request_id`.
    HOST_REQUEST_ID_MISMATCH = "KDNA_HOST_REQUEST_ID_MISMATCH";
    /// A receipt's capsule digests contradict each other, its `capsule_delivery_comparison` or the request. The host
    /// echoes the digest it computed, and says `matched` exactly when that is the sender's. Get the receipt again.
    HOST_CAPSULE_DELIVERY_DIGEST_MISMATCH = "KDNA_HOST_CAPSULE_DELIVERY_DIGEST_MISMATCH";
    /// A receipt reports one usage in `outcome.usage` and another in `runtime_receipt.usage`. Both must give the same
    /// counts, or neither any.
    HOST_USAGE_MISMATCH = "KDNA_HOST_USAGE_MISMATCH";

    /// The receipt given with a trace cannot vouch for it: it answers another request, or contradicts itself on usage.
    /// Give the receipt and request of this trace.
    VALIDATION_CONTEXT_INVALID = "KDNA_VALIDATION_CONTEXT_INVALID";
    /// The request given with a trace departs from its plan or its capsule. The message says where. Give the request
    /// that was sent, unchanged.
    TRACE_REQUEST_MISMATCH = "KDNA_TRACE_REQUEST_MISMATCH";
    /// A trace names another plan, or another version of the plan, than its companions do. Give the plan that was run.
    TRACE_PLAN_REF_MISMATCH = "KDNA_TRACE_PLAN_REF_MISMATCH";
    /// A trace names another asset than its plan does. Copy `asset_identity` from the plan's `asset_ref`.
    TRACE_ASSET_IDENTITY_MISMATCH = "KDNA_TRACE_ASSET_IDENTITY_MISMATCH";
    /// The negotiation in a trace does not follow from the host's capabilities, or those differ from the ones given.
    /// Record the capabilities that were used, and the result that they lead to.
    TRACE_NEGOTIATION_EVIDENCE_MISMATCH = "KDNA_TRACE_NEGOTIATION_EVIDENCE_MISMATCH";
    /// A trace's digest evidence is not that of its capsule. No capsule is built from an asset whose digests are
    /// mismatched or unavailable. Copy `digest_evidence` from the capsule's `digests`.
    TRACE_DIGEST_EVIDENCE_MISMATCH = "KDNA_TRACE_DIGEST_EVIDENCE_MISMATCH";
    /// A trace's account of delivering the capsule differs from the receipt, the request or itself, so it does not show
    /// which capsule the host saw. Take the digests and the request id from the request and the receipt.
    TRACE_CAPSULE_DELIVERY_DIGEST_MISMATCH = "KDNA_TRACE_CAPSULE_DELIVERY_DIGEST_MISMATCH";
    /// A blocked trace has evidence of a step that it says was never reached, or lacks evidence of one that was. Make
    /// `host_boundary_comparison` say how far the capsule got, and record just that much.
    TRACE_UNDELIVERED_HOST_EVIDENCE = "KDNA_TRACE_UNDELIVERED_HOST_EVIDENCE";
    /// A blocked trace does not embed the receipt that was given with it. Embed the host's receipt unchanged.
    TRACE_TERMINAL_STATE_MISMATCH = "KDNA_TRACE_TERMINAL_STATE_MISMATCH";
    /// The receipt inside a trace differs from the one given with it. Embed the host's receipt unchanged.
    TRACE_HOST_RECEIPT_MISMATCH = "KDNA_TRACE_HOST_RECEIPT_MISMATCH";
    /// A trace names another model than its receipt does. Copy `execution.model_identity` from the receipt.
    TRACE_EXECUTION_EVIDENCE_MISMATCH = "KDNA_TRACE_EXECUTION_EVIDENCE_MISMATCH";
    /// A trace's budget does not add up: a limit is not the plan's, a value is not the measured one, or a comparison
    /// does not follow from the two. What was not observed is null and `not_observed`, never within its limit.
    TRACE_BUDGET_MISMATCH = "KDNA_TRACE_BUDGET_MISMATCH";
    /// A trace exceeds its budget, but its status does not say so. A capsule or task that is too long blocks the trace,
    /// and only a `timed_out` trace may exceed another limit.
    TRACE_BUDGET_LIMIT_VIOLATION = "KDNA_TRACE_BUDGET_LIMIT_VIOLATION";
    /// The outcome in a trace is not the one whose digest `result_ref` gives, so one of them was changed. Restore the
    /// outcome from the host's receipt.
    TRACE_RESULT_DIGEST_MISMATCH = "KDNA_TRACE_RESULT_DIGEST_MISMATCH";
    /// A trace was given with a capsule and no request, as one that its budget stopped before delivery, yet capsule and
    /// task fit their limits. If a request was built, give that in place of the capsule.
    PRE_HOST_BUDGET_NOT_EXCEEDED = "KDNA_PRE_HOST_BUDGET_NOT_EXCEEDED";
    /// A trace that its budget stopped before delivery has a fixed form: no model, and the one error that KDNA defines
    /// for it. Use the value that the message gives.
    TRACE_PRE_HOST_BUDGET_MISMATCH = "KDNA_TRACE_PRE_HOST_BUDGET_MISMATCH";
}
