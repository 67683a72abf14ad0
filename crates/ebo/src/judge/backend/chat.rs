//! Any OpenAI-compatible chat endpoint that takes a JSON Schema as its response format.

use std::io::{ErrorKind, Read};
use std::sync::mpsc;
use std::sync::mpsc::{RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use ebo_contracts::__private::quoted;
use ebo_contracts::records::ebo::{JudgeEffort, JudgeEnvironment, RequestedJudge};
use ebo_host::process::TICK;
use jiff::Timestamp;
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::{HeaderMap, HeaderValue, Uri};

use super::{Backend, Call, Trace, completion, network, parse_strictly};
use crate::Error;
use crate::judge::failure::{Failure, Kind, Retry, sanitized};
use crate::judge::prompt::Wording;

/// Far more than any response that `maxOutputChars` allows, since a body may hold the model's reasoning too.
const MAX_BODY_MIB: usize = 4;
/// A shorter key is a placeholder for a local server, and may be a word that the response uses.
const MIN_SECRET_KEY: usize = 8;
/// These may not happen again, unlike a refused connection, an unknown host or a bad certificate.
const CONNECTION_LOST: [ErrorKind; 5] = [
    ErrorKind::UnexpectedEof,
    ErrorKind::ConnectionReset,
    ErrorKind::ConnectionAborted,
    ErrorKind::BrokenPipe,
    ErrorKind::TimedOut,
];

pub(super) struct Chat<'a> {
    endpoint: Uri,
    key: Option<&'a str>,
    is_azure: bool,
}

#[derive(Serialize)]
struct Body<'a> {
    model: &'a str,
    messages: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasoning_effort: Option<JudgeEffort>,
    response_format: &'a RawValue,
    stream: bool,
}

/// What has arrived of the reply.
#[derive(Default)]
struct Reply {
    status: Option<u16>,
    headers: HeaderMap,
    body: Vec<u8>,
}

enum Arrival {
    Head(u16, HeaderMap),
    Bytes(Vec<u8>),
    End(Result<(), ureq::Error>),
}

impl Backend for Chat<'_> {
    fn version(&self) -> &str {
        "chat-completions/v1"
    }

    fn environment(&self) -> JudgeEnvironment {
        JudgeEnvironment::new(false, vec!["*".to_owned()])
    }

    fn ask(&self, call: &Call, trace: &mut Trace) -> Result<Value, Failure> {
        let mut reply = Reply::default();
        let exchanged = self.exchange(call, &mut reply);
        let succeeded = reply.status.is_some_and(|status| (200..300).contains(&status));
        let body = self.without_key(&String::from_utf8_lossy(&reply.body), succeeded);
        if let Some(status) = reply.status {
            trace.raw_response = trace.bounded(&json!({"body": body, "status": status}), exchanged.is_err());
        }
        let parsed = parse_strictly(body.as_bytes());
        if let (Some(status), false) = (reply.status, succeeded) {
            let words = if (300..400).contains(&status) { "a redirect, which is not followed" } else { &body };
            let wait = retry_after(&reply.headers, call.started);
            return Err(completion::stated_error(&parsed.unwrap_or_default(), Some(status.into()), words, wait));
        }
        exchanged?;
        let not_json = |why| Failure::provider(format!("The reply is not JSON: {why}.")).retried(Retry::NextCommand);
        completion::read(&parsed.map_err(not_json)?, call, trace)
    }
}

impl<'a> Chat<'a> {
    /// The evaluator's `url` is a server, its `/v1`, or the endpoint itself.
    pub fn new(evaluator: &RequestedJudge, key: Option<&'a str>) -> Result<Self, Error> {
        let url = evaluator.url.as_deref().unwrap_or_default();
        let base = url.trim_end_matches('/');
        let path = if base.ends_with("/chat/completions") {
            ""
        } else if base.matches('/').count() > 2 {
            "/chat/completions"
        } else {
            "/v1/chat/completions"
        };
        let query = evaluator.api_version.as_ref().map(|version| format!("?api-version={version}")).unwrap_or_default();
        let endpoint = format!("{base}{path}{query}").parse::<Uri>();
        let endpoint = endpoint.map_err(|cause| Error::refused(format!("{} is not a URL: {cause}", quoted(url))))?;
        if key.is_some_and(|key| key.is_empty() || HeaderValue::from_str(key).is_err()) {
            return Err(Error::refused("the API key is empty, or has characters that an HTTP header cannot hold"));
        }
        let is_azure = !query.is_empty() || endpoint.host().is_some_and(|host| host.ends_with(".azure.com"));
        Ok(Self { endpoint, key, is_azure })
    }

    /// The request blocks, so it has a thread of its own. Left behind, that ends with the next bytes or the deadline.
    fn exchange(&self, call: &Call, reply: &mut Reply) -> Result<(), Failure> {
        let mut request = self.agent(call.watch.remaining())?.post(&self.endpoint).content_type("application/json");
        if let Some(key) = self.key {
            request = request.header("authorization", format!("Bearer {key}"));
            // Azure takes a key in a header of its own, and only a Microsoft Entra token as a bearer's.
            if self.is_azure && !key.starts_with("eyJ") {
                request = request.header("api-key", key);
            }
        }
        let body = body(call).map_err(|cause| Failure::provider(format!("Cannot write the request: {cause}.")))?;
        call.watch.check()?;
        let (sender, arrivals) = mpsc::sync_channel(16);
        thread::spawn(move || {
            let end = request.send(&body).and_then(|response| forward(response, &sender));
            sender.send(Arrival::End(end)).is_ok()
        });
        loop {
            call.watch.check()?;
            match arrivals.recv_timeout(TICK) {
                Ok(Arrival::Head(status, headers)) => (reply.status, reply.headers) = (Some(status), headers),
                Ok(Arrival::Bytes(bytes)) => reply.body.extend(bytes),
                Ok(Arrival::End(end)) => return end.map_err(|cause| self.broken(&cause)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Failure::provider("The HTTP client stopped.")),
            }
            if reply.body.len() > MAX_BODY_MIB << 20 {
                return Err(Kind::OutputLimit.because(format!("The reply is longer than {MAX_BODY_MIB} MiB.")));
            }
        }
    }

    fn agent(&self, allowed: Duration) -> Result<Agent, Failure> {
        let configuration = Agent::config_builder()
            .tls_config(network::tls(&self.endpoint)?)
            .proxy(network::proxy(&self.endpoint)?)
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_global(Some(allowed + TICK))
            .user_agent(concat!("ebo/", env!("CARGO_PKG_VERSION")));
        Ok(configuration.build().into())
    }

    fn broken(&self, cause: &ureq::Error) -> Failure {
        let retry = match cause {
            ureq::Error::Io(cause) if CONNECTION_LOST.contains(&cause.kind()) => Retry::AfterWait(None),
            ureq::Error::Protocol(_) => Retry::NextCommand,
            _ => Retry::AfterRepair,
        };
        Failure::provider(format!("The request to {} failed: {}.", self.endpoint, sanitized(&cause.to_string())))
            .retried(retry)
    }

    /// Servers quote a key that they refuse.
    fn without_key(&self, body: &str, succeeded: bool) -> String {
        let Some(key) = self.key.filter(|key| !succeeded || key.len() >= MIN_SECRET_KEY) else {
            return body.to_owned();
        };
        body.replace(key, "[API_KEY_REDACTED]").replace(&key.replace('/', "\\/"), "[API_KEY_REDACTED]")
    }
}

fn body(call: &Call) -> serde_json::Result<Vec<u8>> {
    let evaluator = &call.request.evaluator;
    let Wording { system, user, schema, .. } = call.wording;
    let format =
        format!(r#"{{"type":"json_schema","json_schema":{{"name":"judgment","strict":true,"schema":{schema}}}}}"#);
    serde_json::to_vec(&Body {
        model: &evaluator.model,
        messages: json!([{"role": "system", "content": system}, {"role": "user", "content": user}]),
        // Servers refuse this member, whatever its value, for a model that does not reason.
        reasoning_effort: Some(evaluator.effort).filter(|effort| *effort != JudgeEffort::Unstated),
        response_format: &RawValue::from_string(format)?,
        stream: false,
    })
}

/// Passes the reply on as it arrives, until it ends or nobody listens.
fn forward(response: ureq::http::Response<ureq::Body>, sender: &SyncSender<Arrival>) -> Result<(), ureq::Error> {
    let mut next = Arrival::Head(response.status().as_u16(), response.headers().clone());
    let mut body = response.into_body().into_reader();
    while sender.send(next).is_ok() {
        let mut bytes = vec![0; 16 << 10];
        match body.read(&mut bytes)? {
            0 => break,
            count => bytes.truncate(count),
        }
        next = Arrival::Bytes(bytes);
    }
    Ok(())
}

/// `Retry-After` in seconds or as a date, or the same in milliseconds as OpenAI and Azure give it.
fn retry_after(headers: &HeaderMap, now: Timestamp) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok().map(str::trim);
    let seconds = |text: &str, unit: f64| Duration::try_from_secs_f64(text.parse::<f64>().ok()? * unit).ok();
    let date = |text: &str| jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(text).ok();
    header("retry-after-ms").and_then(|text| seconds(text, 0.001)).or_else(|| {
        let text = header("retry-after")?;
        let now = header("date").and_then(date).unwrap_or(now);
        seconds(text, 1.0).or_else(|| Some(date(text)?.duration_since(now).try_into().unwrap_or_default()))
    })
}
