//! Rules.

use crate::rules::Area;

pub(crate) const AREA: Area = Area { rules: &[], codes: &[] };
