//! Secrets that their own format gives away.

use super::secret::Secret;
use super::values::{INSPECTED, contains, has_digit, is_base64, is_random, is_word_byte, rest, run_end};

/// What follows a token's prefix.
#[derive(Clone, Copy)]
enum Body {
    /// Letters, digits, `_` and `-`, after a prefix that no word starts with.
    Plain,
    /// Those and dots.
    Dotted,
    Base64,
    /// The prefix starts words too, so the rest has to look random.
    Random,
    /// Capitals and digits, of exactly the length given.
    Capitals,
    /// Hexadecimal digits, of exactly the length given.
    Hex,
    /// The path of an address that works without a login.
    Path,
}

use Body::{Base64, Capitals, Dotted, Hex, Path, Plain, Random};

/// The kind, its prefixes, and the least length and the form of what follows.
const FORMATS: &[(&str, &[&str], usize, Body)] = &[
    ("1Password secret key", &["A3-"], 34, Random),
    ("1Password token", &["ops_eyJ"], 40, Base64),
    ("Adobe client secret", &["p8e-"], 30, Plain),
    ("age secret key", &["AGE-SECRET-KEY-1"], 40, Plain),
    ("Alibaba access key", &["LTAI"], 12, Random),
    ("Anthropic key", &["sk-ant-"], 16, Plain),
    ("Artifactory key", &["AKCp", "cmVmd"], 56, Plain),
    ("Atlassian token", &["ATATT3", "ATCTT3", "ATBB"], 28, Base64),
    ("Authress key", &["sc_", "ext_", "scauth_", "authress_"], 56, Random),
    ("AWS access key", &["AKIA", "ASIA", "ABIA", "ACCA"], 16, Capitals),
    ("AWS access key", &["A3T"], 17, Capitals),
    ("AWS Bedrock key", &["ABSK", "bedrock-api-key-"], 28, Base64),
    ("Brevo key", &["xkeysib-", "xsmtpsib-"], 40, Plain),
    ("Buildkite token", &["bkua_"], 40, Plain),
    ("CircleCI token", &["CCIPAT_", "CCIPRJ_"], 40, Plain),
    ("ClickHouse key", &["4b1d"], 38, Random),
    ("Clojars token", &["CLOJARS_"], 40, Random),
    ("Cloudflare key", &["v1.0-"], 120, Plain),
    ("Databricks token", &["dapi"], 32, Hex),
    ("Defined Networking token", &["dnkey-"], 40, Plain),
    ("DigitalOcean token", &["dop_v1_", "doo_v1_", "dor_v1_"], 40, Plain),
    ("Docker token", &["dckr_pat_", "dckr_oat_"], 20, Plain),
    ("Doppler token", &["dp.pt.", "dp.st.", "dp.sa.", "dp.ct."], 36, Dotted),
    ("Dropbox token", &["sl."], 120, Dotted),
    ("Duffel token", &["duffel_live_", "duffel_test_"], 36, Base64),
    ("Dynatrace token", &["dt0c01.", "dt0s01."], 60, Dotted),
    ("EasyPost key", &["EZAK", "EZTK"], 50, Plain),
    ("Facebook or Square token", &["EAAA", "EAAB", "EAAC", "EAAG", "EAAM"], 56, Plain),
    ("Figma token", &["figd_"], 30, Plain),
    ("Flutterwave key", &["FLWSECK-", "FLWSECK_TEST-", "FLWPUBK_TEST-"], 12, Plain),
    ("Fly.io token", &["fo1_", "fm1a_", "fm1r_", "fm2_"], 40, Base64),
    ("Frame.io token", &["fio-u-"], 50, Base64),
    ("GitHub token", &["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"], 20, Plain),
    ("GitLab token", &["glpat-", "glptt-", "glrt-", "gldt-", "glcbt-", "glft-", "glffct-"], 20, Dotted),
    ("GitLab token", &["glimt-", "glagent-", "gloas-", "glsoat-", "GR1348941"], 20, Dotted),
    ("Google key", &["AIza"], 30, Plain),
    ("Google OAuth secret", &["GOCSPX-", "ya29."], 24, Dotted),
    ("Google refresh token", &["1//0"], 40, Random),
    ("Grafana token", &["glc_", "glsa_", "eyJrIjoi"], 32, Base64),
    ("Groq key", &["gsk_"], 40, Plain),
    ("Harness or Airtable token", &["pat", "sat."], 64, Random),
    ("Heroku key", &["HRKU-"], 30, Plain),
    ("HubSpot token", &["pat-na1-", "pat-eu1-"], 36, Plain),
    ("Hugging Face token", &["hf_", "api_org_"], 30, Plain),
    ("Infracost key", &["ico-"], 32, Random),
    ("Intra42 secret", &["s-s4t2ud-", "s-s4t2af-"], 60, Plain),
    ("LangSmith key", &["lsv2_pt_", "lsv2_sk_"], 32, Plain),
    ("Linear key", &["lin_api_", "lin_oauth_"], 32, Plain),
    ("Mailgun key", &["key-", "pubkey-"], 32, Hex),
    ("Mapbox token", &["sk.eyJ", "pk.eyJ"], 40, Dotted),
    ("Netlify token", &["nfp_"], 32, Plain),
    ("New Relic key", &["NRAK-", "NRII-", "NRJS-"], 19, Plain),
    ("Notion token", &["ntn_", "secret_"], 40, Random),
    ("npm token", &["npm_"], 30, Plain),
    ("NuGet key", &["oy2"], 43, Random),
    ("NVIDIA key", &["nvapi-"], 40, Plain),
    ("Octopus key", &["API-"], 26, Random),
    ("OpenAI-style key", &["sk-"], 20, Plain),
    ("OpenShift token", &["sha256~"], 40, Plain),
    ("Perplexity key", &["pplx-"], 40, Plain),
    ("Pinecone key", &["pcsk_"], 40, Plain),
    ("Plaid token", &["access-sandbox-", "access-development-", "access-production-"], 36, Random),
    ("PlanetScale token", &["pscale_tkn_", "pscale_pw_", "pscale_oauth_"], 30, Dotted),
    ("PostHog key", &["phx_"], 36, Plain),
    ("Postman key", &["PMAK-"], 50, Plain),
    ("Prefect key", &["pnu_", "pnb_"], 36, Plain),
    ("Pulumi token", &["pul-"], 40, Hex),
    ("PyPI token", &["pypi-Ag"], 40, Plain),
    ("ReadMe key", &["rdme_"], 60, Plain),
    ("Replicate token", &["r8_"], 36, Random),
    ("RubyGems key", &["rubygems_"], 48, Hex),
    ("Scalingo token", &["tk-us-"], 40, Plain),
    ("SendGrid key", &["SG."], 50, Random),
    ("Sentry token", &["sntrys_", "sntryu_"], 40, Base64),
    ("SettleMint token", &["sm_pat_", "sm_aat_", "sm_sat_"], 16, Plain),
    ("Shippo token", &["shippo_live_", "shippo_test_"], 40, Hex),
    ("Shopify token", &["shpat_", "shpca_", "shppa_", "shpss_"], 30, Plain),
    ("Slack token", &["xoxa-", "xoxb-", "xoxc-", "xoxd-", "xoxe-", "xoxo-", "xoxp-", "xoxr-", "xoxs-"], 10, Plain),
    ("Slack token", &["xapp-", "xoxe.xox"], 20, Plain),
    ("SonarQube token", &["squ_", "sqp_", "sqa_"], 40, Plain),
    ("Sourcegraph token", &["sgp_"], 40, Plain),
    ("Square token", &["sq0atp-", "sq0csp-"], 22, Plain),
    ("Stripe key", &["sk_live_", "sk_test_", "sk_prod_", "rk_live_", "rk_test_", "rk_prod_", "whsec_"], 10, Plain),
    ("Supabase key", &["sbp_", "sb_secret_"], 30, Plain),
    ("Tailscale key", &["tskey-"], 24, Plain),
    ("Twilio key", &["SK"], 32, Hex),
    ("Typeform token", &["tfp_"], 50, Dotted),
    ("Vault token", &["hvs.", "hvb.", "hvr."], 24, Plain),
    ("webhook address", &["hooks.slack.com/", "discord.com/api/webhooks/", "discordapp.com/api/webhooks/"], 30, Path),
    ("webhook address", &["webhook.office.com/"], 30, Path),
    ("xAI key", &["xai-"], 40, Plain),
    ("Yandex key", &["AQVN", "YC", "t1."], 35, Random),
];

/// For each byte, a bit for each row that has a prefix with that byte at `index`. Most words are passed over by this.
const fn rows_by_byte(index: usize) -> [u128; 256] {
    let (mut rows, mut row) = ([0; 256], 0);
    while row < FORMATS.len() {
        let (prefixes, mut column) = (FORMATS[row].1, 0);
        while column < prefixes.len() {
            rows[prefixes[column].as_bytes()[index] as usize] |= 1 << row;
            column += 1;
        }
        row += 1;
    }
    rows
}

const _: () = assert!(FORMATS.len() < u128::BITS as usize);
static ROWS_BY_FIRST: [u128; 256] = rows_by_byte(0);
static ROWS_BY_SECOND: [u128; 256] = rows_by_byte(1);

/// The token that starts at `start`, which is the start of a word.
pub(super) fn token_at(text: &[u8], start: usize) -> Option<Secret> {
    let (&first, &second) = (text.get(start)?, text.get(start + 1)?);
    let here = &text[start..];
    let mut rows = ROWS_BY_FIRST[usize::from(first)] & ROWS_BY_SECOND[usize::from(second)];
    while let Some(&(kind, prefixes, least, body)) = FORMATS.get(rows.trailing_zeros() as usize) {
        rows &= rows - 1;
        let mut fitting = prefixes.iter().filter(|prefix| here.starts_with(prefix.as_bytes()));
        if let Some(end) = fitting.find_map(|prefix| body.end(text, start + prefix.len(), least)) {
            let certain = !matches!(body, Random | Base64) || !is_data(text, start);
            return Some(Secret { range: start..end, kind, certain });
        }
    }
    let (length, kind) = unprefixed(here)?;
    Some(Secret::by_format(start..start + length, kind))
}

/// Whether the place is in the middle of encoded data, where any short prefix turns up by chance.
fn is_data(text: &[u8], start: usize) -> bool {
    start > 0 && matches!(text[start - 1], b'+' | b'/' | b'-' | b'_')
}

impl Body {
    fn end(self, text: &[u8], start: usize, least: usize) -> Option<usize> {
        let belongs = |byte: u8| match self {
            Plain => is_word_byte(byte) && byte != b'.',
            Dotted | Random => is_word_byte(byte),
            Base64 | Path => is_base64(byte),
            Capitals | Hex => byte.is_ascii_alphanumeric(),
        };
        let body = &text[start..run_end(text, start, INSPECTED, belongs)];
        let is_token = body.len() >= least
            && match self {
                Plain | Dotted | Base64 | Path => !is_words(body),
                // A hexadecimal digest may start with anything.
                Random => is_random(body) && !body.iter().all(u8::is_ascii_hexdigit),
                Capitals => body.len() == least && !body.iter().any(u8::is_ascii_lowercase),
                Hex => body.len() == least && body.iter().all(u8::is_ascii_hexdigit),
            };
        is_token.then(|| {
            let end = run_end(text, start, usize::MAX, belongs);
            end - usize::from(text[end - 1] == b'.')
        })
    }
}

/// Such as `npm_config_user_agent` or `sk-your-key-goes-here`.
fn is_words(body: &[u8]) -> bool {
    let parts = || body.split(|byte| !byte.is_ascii_alphanumeric());
    let is_word = |part: &[u8]| part.len() <= 4 || part.len() < 16 && !has_digit(part) && !is_random(part);
    parts().count() > 1 && parts().all(is_word) && !is_random(body)
}

/// Tokens whose mark is not at their start, or is too short to go by. Gives the length.
fn unprefixed(here: &[u8]) -> Option<(usize, &'static str)> {
    let url_safe = |from: usize, limit: usize| run_end(here, from, limit, |byte| is_word_byte(byte) && byte != b'.');
    if here.starts_with(b"eyJ") {
        let header = url_safe(0, 2048);
        if header >= 10 && rest(here, header).starts_with(b".eyJ") {
            let claims = url_safe(header + 1, usize::MAX);
            let end = if rest(here, claims).starts_with(b".") { url_safe(claims + 1, usize::MAX) } else { claims };
            return Some((end, "JSON web token"));
        }
    }
    if here.starts_with(b"ZXlKaGJHY2lP") || here.starts_with(b"ZXlKMGVYQWlP") {
        return Some((run_end(here, 0, usize::MAX, is_base64), "JSON web token"));
    }
    if here.starts_with(b"LS0tLS1CRUdJTi") && contains(&here[..here.len().min(60)], "UFJJVkFURSBLRV") {
        return Some((run_end(here, 0, usize::MAX, is_base64), "private key"));
    }
    let (length, kind, least) = match here {
        [_, _, _, b'0'..=b'9', b'Q', b'~', ..] => {
            (run_end(here, 0, 64, |byte| is_word_byte(byte) || byte == b'~'), "Azure client secret", 37)
        }
        [b'b', b'o', b't', b'0'..=b'9', ..] | [b'0'..=b'9', b'0'..=b'9', ..] => {
            let id = run_end(here, 3, 14, |byte| byte.is_ascii_digit());
            if id >= 8 && rest(here, id).starts_with(b":A") {
                (url_safe(id + 1, 64), "Telegram bot token", id + 34)
            } else {
                return suffixed(here);
            }
        }
        _ => return suffixed(here),
    };
    (length >= least).then(|| (length - usize::from(here[length - 1] == b'.'), kind))
}

fn suffixed(here: &[u8]) -> Option<(usize, &'static str)> {
    let is_alphanumeric = |length: usize| here[..length].iter().all(u8::is_ascii_alphanumeric);
    if rest(here, 14).starts_with(b".atlasv1.") && is_alphanumeric(14) {
        return Some((run_end(here, 23, usize::MAX, is_base64), "Terraform token"));
    }
    if rest(here, 32).starts_with(b"-us") && here[..32].iter().all(u8::is_ascii_hexdigit) {
        let end = run_end(here, 35, 2, |byte| byte.is_ascii_digit());
        return (end > 35).then_some((end, "Mailchimp key"));
    }
    if rest(here, 36).starts_with(b"_mmk") && here[6] == b'_' && is_alphanumeric(6) {
        return Some((40, "MaxMind key"));
    }
    let is_discord = matches!(here.first(), Some(b'M' | b'N' | b'O'))
        && [24, 26]
            .into_iter()
            .any(|id| here.get(id) == Some(&b'.') && here.get(id + 7) == Some(&b'.') && is_alphanumeric(id));
    let end = if is_discord { run_end(here, 0, 80, is_word_byte) } else { 0 };
    (end >= 59 && is_random(&here[..end])).then(|| (end - usize::from(here[end - 1] == b'.'), "Discord bot token"))
}

/// The private key whose `BEGIN` is at `start`, up to its last line or to where the text was cut.
pub(super) fn private_key_at(text: &[u8], start: usize) -> Option<Secret> {
    let label_end = run_end(text, start, 60, |byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b' ');
    if !contains(&text[start..label_end], "PRIVATE KEY") || !rest(text, label_end).starts_with(b"----") {
        return None;
    }
    // Lines may be numbered, quoted or escaped, so the key ends where no encoded line has come for a while.
    let body = run_end(text, label_end, 5, |byte| byte == b'-');
    let (mut end, mut at, mut is_encoded) = (body, body, false);
    while at < text.len() && at - end <= INSPECTED {
        if text[at..].starts_with(b"-----END ") {
            is_encoded |= contains(&text[body..at], "MII");
            end = run_end(text, at, 70, |byte| byte.is_ascii_uppercase() || b"- ".contains(&byte));
            end -= text[..end].iter().rev().take_while(|&&byte| byte != b'-').count();
            break;
        }
        let line_end = run_end(text, at, usize::MAX, |byte| is_base64(byte) && byte != b'-' && byte != b'_');
        if line_end - at >= 20 && (is_encoded || line_end - at >= 40 || is_random(&text[at..line_end])) {
            (end, is_encoded) = (line_end, true);
        }
        at = line_end.max(at + 1);
    }
    let dashes = text[..start].iter().rev().take(5).take_while(|&&byte| byte == b'-').count();
    // A first line alone is how code recognises a key.
    Some(Secret { range: start - dashes..end, kind: "private key", certain: is_encoded })
}
