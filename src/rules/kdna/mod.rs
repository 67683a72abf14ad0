//! The rules of KDNA's runtime contract: plan, capabilities, capsule, request, receipt and trace.
//!
//! Each record checks itself against those below it. It also looks upwards, because the highest record of a chain
//! decides what is right: a blocked trace is the proper account of a failed negotiation or an exceeded budget.

mod audit;
mod capabilities;
mod capsule;
mod codes;
mod limits;
mod plan;
mod receipt;
mod recode;
mod request;
mod terms;
mod trace;

pub(crate) use recode::recode;

use super::{Area, Chain, entry};
use crate::Record;
use crate::records::kdna::{
    AgentHostCapabilities, AgentHostReceipt, AgentHostRequest, ConsumptionPlan, DigestEvidence, JudgmentTrace,
    RuntimeCapsule,
};

pub(crate) const AREA: Area = Area {
    rules: &[
        entry::<JudgmentTrace>(),
        entry::<AgentHostReceipt>(),
        entry::<AgentHostRequest>(),
        entry::<AgentHostCapabilities>(),
        entry::<RuntimeCapsule>(),
        entry::<ConsumptionPlan>(),
        entry::<DigestEvidence>(),
    ],
    codes: &[codes::CODES],
};

fn holds<T: Record>(chain: &Chain) -> bool {
    chain.first::<T>().is_some()
}
