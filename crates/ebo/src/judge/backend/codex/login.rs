//! The user's Codex login, lent to a temporary home.
//!
//! A ChatGPT login has a refresh token that works once: `codex` trades it for a new one, and saves that. So the home
//! gets a link to the user's own file, and a judgment that is going to renew the login runs alone.

use std::fs;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use ebo_host::process::{TICK, Watch};
use ebo_host::store::{self, Lock};
use jiff::Timestamp;
use serde_json::Value;

use crate::Error;
use crate::judge::backend::text;
use crate::judge::failure::Failure;

const LOGIN: &str = "auth.json";
const LOCK: &str = ".ebo-login.lock";
/// `codex` renews a token that has under five minutes left, and a judgment lasts five at most.
const FRESH_SECONDS: i64 = 15 * 60;

/// Dropping it returns a renewed login to the user, so `codex` must have ended by then.
pub(super) struct Login {
    own: PathBuf,
    lent: PathBuf,
    /// What the user's file held when it was lent.
    before: Vec<u8>,
    _alone: Option<Lock>,
}

impl Login {
    /// `None` if the user has no login.
    pub fn lend(home: &Path, watch: Watch, now: Timestamp) -> Result<Option<Self>, Failure> {
        let folder = std::env::var_os("CODEX_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        let Some(folder) = folder.or_else(|| Some(std::env::home_dir()?.join(".codex"))) else { return Ok(None) };
        let Ok(own) = fs::canonicalize(folder.join(LOGIN)) else { return refuse_keyring(&folder).map(|()| None) };
        let cannot = |cause: Error| Failure::setup(format!("Cannot lend your login to `codex`: {cause}."));
        let read = || fs::read(&own).map_err(|cause| cannot(Error::io("read", &own, cause)));
        let mut alone = None;
        let before = loop {
            let login = read()?;
            if !needs_renewal(&login, now) {
                alone = None;
                break login;
            } else if alone.is_some() {
                break login;
            }
            watch.check()?;
            alone = Lock::attempt(&own.with_file_name(LOCK)).map_err(cannot)?;
            if alone.is_none() {
                std::thread::sleep(TICK);
            }
        };
        let lent = home.join(LOGIN);
        #[cfg(unix)]
        std::os::unix::fs::symlink(&own, &lent).map_err(|cause| cannot(Error::io("link", &lent, cause)))?;
        #[cfg(not(unix))]
        store::write_new(&lent, &before).map_err(cannot)?;
        Ok(Some(Self { own, lent, before, _alone: alone }))
    }
}

impl Drop for Login {
    /// There is something to return only where there are no links, or if `codex` put a new file in the link's place.
    fn drop(&mut self) {
        let Ok(after) = fs::read(&self.lent) else { return };
        let is_renewed = after != self.before && serde_json::from_slice::<Value>(&after).is_ok();
        if is_renewed && fs::read(&self.own).is_ok_and(|own| own == self.before) {
            // A file that is mounted on its own can be written, but not replaced.
            _ = store::replace(&self.own, &after).or_else(|_| fs::write(&self.own, &after));
        }
    }
}

fn needs_renewal(login: &[u8], now: Timestamp) -> bool {
    // A file that is not JSON is one that `codex` is writing just now.
    let Ok(login) = serde_json::from_slice::<Value>(login) else { return true };
    let tokens = &login["tokens"];
    let claims = text(&tokens["access_token"]).split('.').nth(1).and_then(|claims| URL_SAFE_NO_PAD.decode(claims).ok());
    let expiry = claims.and_then(|claims| serde_json::from_slice::<Value>(&claims).ok()?["exp"].as_i64());
    !text(&tokens["refresh_token"]).is_empty() && expiry.is_none_or(|expiry| expiry < now.as_second() + FRESH_SECONDS)
}

/// An entry in a keyring belongs to the path of its home, so `codex` cannot find it from another.
fn refuse_keyring(folder: &Path) -> Result<(), Failure> {
    let settings = fs::read_to_string(folder.join("config.toml")).unwrap_or_default();
    let chosen = settings.lines().find_map(|line| line.trim_start().strip_prefix("cli_auth_credentials_store"));
    let chosen = chosen.and_then(|line| line.split(['"', '\'']).nth(1));
    if matches!(chosen, Some("keyring" | "auto")) {
        return Err(Failure::setup(
            "Your Codex login is in the system's keyring, which an isolated `codex` cannot use. Log in with \
             `codex login -c cli_auth_credentials_store=file`, which keeps it in auth.json.",
        ));
    }
    Ok(())
}
