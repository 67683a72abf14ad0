//! Rules.

use crate::rules::Area;

pub(crate) const AREA: Area = Area { rules: &[], codes: &[] };

pub(crate) fn recode(_root: Option<crate::json::Node>, _finding: &crate::Finding) -> Option<crate::Code> {
    None
}
