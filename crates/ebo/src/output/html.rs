//! What all our pages share: they load nothing, and run no style or script but their own.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use ebo_contracts::__private::printable;
use ebo_contracts::Digest;

use crate::{Error, Result};

/// The inline style and script of a page, and the content security policy that admits only them.
pub(crate) struct Assets {
    pub style: String,
    pub script: String,
    pub policy: String,
}

impl Assets {
    pub(crate) fn new(style: &str, scripts: &[&str]) -> Self {
        // A browser hashes the text as it parsed it, without the carriage returns that a checkout may have added.
        let style = [include_str!("../../templates/page.css"), style].concat().replace('\r', "");
        let script = scripts.concat().replace('\r', "");
        let admit = |text: &str| match text {
            "" => "'none'".to_owned(),
            text => format!("'sha256-{}'", BASE64_STANDARD.encode(Digest::of_bytes(text.as_bytes()).as_bytes())),
        };
        let policy = format!(
            "default-src 'none'; style-src {}; script-src {}; base-uri 'none'; form-action 'none'",
            admit(&style),
            admit(&script)
        );
        Self { style, script, policy }
    }
}

/// Renders a page. The templates escape markup; this spells out the characters that would hide or reorder text.
pub(crate) fn render(page: &impl Template) -> Result<String> {
    let html = render_part(page)?;
    let mut shown = String::with_capacity(html.len());
    for line in html.lines() {
        shown.push_str(&line.split('\t').map(printable).collect::<Vec<_>>().join("\t"));
        shown.push('\n');
    }
    Ok(shown)
}

/// Renders a part of a page, which [`render`] must still make safe to show.
pub(crate) fn render_part(part: &impl Template) -> Result<String> {
    part.render().map_err(|cause| Error::cannot_run(format!("cannot render a page: {cause}")))
}
