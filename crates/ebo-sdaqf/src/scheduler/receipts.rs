//! The files that a store of version 2 has receipts for.

use ebo_contracts::__private::compute::sdaqf::workflow::Epochs;
use ebo_contracts::__private::json::sdaqf::digest;
use ebo_contracts::json::Document;
use ebo_contracts::records::sdaqf::{FileReceipt, ReceiptStatus};
use ebo_host::{Error, Result, shown};

use crate::root_folder::RootFolder;

/// Whether the receipt's file is there. Anything else at its path is refused.
pub(crate) fn holds_record(root: &RootFolder, receipt: &FileReceipt) -> Result<bool> {
    if root.path_of(&receipt.path).symlink_metadata().is_err() {
        return Ok(false);
    }
    let file = root.large_file(&receipt.path)?;
    let envelope = Document::parse(&file.bytes).map(|document| document.root().to_value()).unwrap_or_default();
    let is_record = envelope.as_object().is_some_and(|members| members.len() == 4)
        && (&envelope["schema_version"], &envelope["artifact_type"])
            == (&"1.0".into(), &receipt.artifact_type.as_str().into())
        && envelope["artifact_id"] == *receipt.artifact_id
        && receipt.artifact_id.ends_with(&digest(&envelope["content"]));
    match is_record {
        true => Ok(true),
        false => Err(Error::refused(format!(
            "{} is not the {} that the store has a receipt for",
            shown(&file.path),
            receipt.artifact_type
        ))),
    }
}

pub(super) fn check_published(root: &RootFolder, epochs: &Epochs) -> Result<()> {
    for receipt in epochs.by_plan().values().flat_map(|epoch| &epoch.head.content.receipts) {
        if !holds_record(root, receipt)? && receipt.status == ReceiptStatus::Confirmed {
            return Err(Error::refused(format!("{}, for which the store has a receipt, is missing", receipt.path)));
        }
    }
    Ok(())
}
