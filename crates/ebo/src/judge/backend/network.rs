//! The proxies and certificates of this machine, for our own requests and for the programs that we start.

use std::ffi::OsString;
use std::net::IpAddr;
use std::sync::{Arc, LazyLock};

use ureq::Proxy;
use ureq::http::Uri;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use crate::judge::failure::{Failure, sanitized};

const PROXY_KEYS: [&str; 8] =
    ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy", "NO_PROXY", "no_proxy"];
const CERTIFICATE_KEYS: [&str; 4] = ["SSL_CERT_FILE", "SSL_CERT_DIR", "CODEX_CA_CERTIFICATE", "NODE_EXTRA_CA_CERTS"];

/// Those of the variables that are set. A path is made absolute, since a program runs in another folder.
pub(super) fn variables() -> Vec<(&'static str, OsString)> {
    let set = |key| Some((key, std::env::var_os(key).filter(|value| !value.is_empty())?));
    let absolute = |(key, path): (_, OsString)| (key, std::path::absolute(&path).map_or(path, OsString::from));
    PROXY_KEYS.into_iter().filter_map(set).chain(CERTIFICATE_KEYS.into_iter().filter_map(set).map(absolute)).collect()
}

/// The first of the variables that is set, in small letters or in capitals.
fn first_set<const N: usize>(names: [String; N]) -> Option<(String, String)> {
    let mut spellings = names.into_iter().flat_map(|name| [name.clone(), name.to_uppercase()]);
    spellings.find_map(|name| std::env::var(&name).ok().filter(|value| !value.is_empty()).map(|value| (name, value)))
}

/// The proxy for an address, chosen as curl does. Plain HTTP to this machine never takes one.
pub(super) fn proxy(address: &Uri) -> Result<Option<Proxy>, Failure> {
    let scheme = address.scheme_str().unwrap_or("http");
    let host = address.host().unwrap_or_default().trim_matches(['[', ']']).to_lowercase();
    let is_local = host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback() || ip.is_unspecified());
    let exempt = first_set(["no_proxy".to_owned()]).unwrap_or_default().1.to_lowercase();
    if scheme == "http" && is_local || exempt.split([',', ' ']).any(|entry| exempts(entry, &host, address.port_u16())) {
        return Ok(None);
    }
    let Some((name, value)) = first_set([format!("{scheme}_proxy"), "all_proxy".to_owned()]) else { return Ok(None) };
    // Going past a proxy that was asked for could send evidence where it must not go.
    let proxy = Proxy::new(&value).ok().filter(|_| !value.to_lowercase().starts_with("socks"));
    proxy.map(Some).ok_or_else(|| Failure::setup(format!("{name} is not the address of an HTTP or HTTPS proxy.")))
}

/// Whether an entry of `NO_PROXY` covers a host: `*`, a domain, a host with its port, or a range of IPv4 addresses.
fn exempts(entry: &str, host: &str, port: Option<u16>) -> bool {
    if let Some((network, bits)) = entry.split_once('/') {
        let (Ok(IpAddr::V4(network)), Ok(IpAddr::V4(host))) = (network.parse(), host.parse()) else { return false };
        return bits.parse().is_ok_and(|bits: u32| (network.to_bits() ^ host.to_bits()).leading_zeros() >= bits);
    }
    let domain = port.and_then(|port| entry.strip_suffix(&format!(":{port}"))).unwrap_or(entry);
    let domain = domain.trim_start_matches(['*', '.']);
    entry == "*"
        || !domain.is_empty() && host.strip_suffix(domain).is_some_and(|sub| sub.is_empty() || sub.ends_with('.'))
}

/// Trusts what `SSL_CERT_FILE` and `SSL_CERT_DIR` name, or else the system's certificates, or else Mozilla's.
pub(super) fn tls(address: &Uri) -> Result<TlsConfig, Failure> {
    static ROOTS: LazyLock<Result<RootCerts, String>> = LazyLock::new(|| {
        let found = rustls_native_certs::load_native_certs();
        let roots: Vec<_> = found.certs.iter().map(|der| Certificate::from_der(der).to_owned()).collect();
        match variables().iter().find(|(key, _)| key.starts_with("SSL_CERT")) {
            _ if !roots.is_empty() => Ok(RootCerts::new_with_certs(&roots)),
            Some((key, _)) => {
                let cause = found.errors.first().map(|cause| format!(": {}", sanitized(&cause.to_string())));
                Err(format!("{key} gives no certificate{}.", cause.unwrap_or_default()))
            }
            None => Ok(RootCerts::WebPki),
        }
    });
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but is far lighter to build than aws-lc")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let is_secure = address.scheme_str() == Some("https");
    let roots = if is_secure { ROOTS.clone().map_err(Failure::setup)? } else { RootCerts::WebPki };
    Ok(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).root_certs(roots).build())
}
