//! What a name such as `DB_PASSWORD`, `apiKey` or `--client-secret` says of its value.

/// How little it takes for the value to count as a secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Named {
    /// A person may have chosen it, so it can look like anything.
    Password,
    /// A service issued it, so it is not a plain word.
    Credential,
    /// Parsers have tokens too, which are words or signs, so the value has to mix letters and digits.
    Token,
    /// The name is used for harmless things too, so the value has to look random.
    PossibleKey,
    Cookie,
}

const MAX_NAME: usize = 96;

pub(super) fn classify(name: &[u8]) -> Option<Named> {
    let name = &name[name.len().saturating_sub(MAX_NAME)..];
    let mut buffer = [0; 2 * MAX_NAME];
    let spaced = spell_out(name, &mut buffer);
    // A number or a stage at the end, as in `API_KEY_2`, says nothing.
    let mut words = spaced.split_ascii_whitespace().rev().skip_while(|word| {
        word.len() < 2 || matches!(*word, "prod" | "production" | "dev" | "staging" | "live" | "old" | "new" | "value")
    });
    let last = words.next()?;
    let before = words.clone().next().unwrap_or_default();
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| last.ends_with(ending));
    let is_capitals = !name.iter().any(u8::is_ascii_lowercase);

    if ends_with(&["password", "passwd", "passphrase", "secret", "passcode"]) || matches!(last, "pwd" | "psk") {
        return Some(Named::Password);
    }
    if matches!(last, "pass" | "pw") || is_capitals && ends_with(&["dbpass", "sshpass"]) {
        let is_login = matches!(before, "db" | "smtp" | "mail" | "user" | "admin" | "auth" | "root" | "ftp" | "proxy");
        let is_setting = is_capitals && name.len() > 4;
        return Some(if is_login || is_setting { Named::Password } else { Named::PossibleKey });
    }
    if last == "cookie" {
        return Some(Named::Cookie);
    }
    if words.clone().any(|word| matches!(word, "public" | "pub" | "idempotency" | "cache" | "page" | "foreign")) {
        return None;
    }
    let is_issued = |word: &str| {
        matches!(word, "api" | "access" | "secret" | "private" | "auth" | "refresh" | "bearer" | "bot" | "account")
            || matches!(word, "signing" | "encryption" | "master" | "license" | "subscription" | "oauth" | "security")
    };
    let stem = last.strip_suffix("key").or(last.strip_suffix("token"));
    if matches!(last, "authorization" | "credential" | "credentials")
        || stem.is_some_and(|stem| is_issued(if stem.is_empty() { before } else { stem }))
    {
        return Some(if before == "secret" { Named::Password } else { Named::Credential });
    }
    if last == "token" {
        return Some(if is_capitals && !before.is_empty() { Named::Credential } else { Named::Token });
    }
    let describes = matches!(last, "name" | "path" | "file" | "url" | "version" | "type" | "sha" | "commit" | "digest")
        || last == "id" && before != "client";
    let hints = |word: &str| {
        matches!(word, "key" | "keys" | "token" | "tokens" | "secret" | "secrets" | "password" | "auth" | "api")
            || matches!(word, "apikey" | "creds" | "credential" | "access" | "sig" | "salt" | "pat" | "jwt" | "hmac")
    };
    let is_signed_url = last == "signature" && matches!(before, "amz" | "goog");
    let mut all = words.chain([last]);
    (!describes && (stem.is_some() || is_signed_url || all.any(|word| hints(word) || names_service(word))))
        .then_some(Named::PossibleKey)
}

/// Whether this is a service whose keys have no format of their own, and are kept under its name.
#[rustfmt::skip]
fn names_service(word: &str) -> bool {
    matches!(
        word,
        "adafruit" | "adobe" | "airtable" | "algolia" | "alibaba" | "asana" | "atlassian" | "beamer" | "bitbucket"
        | "bittrex" | "cloudflare" | "codecov" | "cohere" | "coinbase" | "confluence" | "confluent" | "contentful"
        | "datadog" | "discord" | "droneci" | "dropbox" | "etsy" | "facebook" | "fastly" | "finicity" | "finnhub"
        | "flickr" | "freshbooks" | "gitter" | "gocardless" | "heroku" | "hubspot" | "intercom" | "jfrog" | "jira"
        | "kraken" | "kucoin" | "launchdarkly" | "linkedin" | "lob" | "looker" | "mailchimp" | "mailgun" | "mapbox"
        | "mattermost" | "meraki" | "messagebird" | "netlify" | "newrelic" | "nytimes" | "okta" | "plaid"
        | "privateai" | "rapidapi" | "sendbird" | "sentry" | "snyk" | "sonar" | "squarespace" | "sumo" | "telegram"
        | "travis" | "twilio" | "twitch" | "twitter" | "typeform" | "yandex" | "zendesk"
    )
}

/// The name in small letters, with spaces between its words and in place of digits.
fn spell_out<'a>(name: &[u8], buffer: &'a mut [u8]) -> &'a str {
    let mut length = 0;
    for (at, &byte) in name.iter().enumerate() {
        if byte.is_ascii_uppercase() && at > 0 && name[at - 1].is_ascii_lowercase() {
            buffer[length] = b' ';
            length += 1;
        }
        buffer[length] = if byte.is_ascii_alphabetic() { byte.to_ascii_lowercase() } else { b' ' };
        length += 1;
    }
    std::str::from_utf8(&buffer[..length]).unwrap_or_default()
}
