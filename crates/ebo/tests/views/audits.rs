//! The totals of `ebo audit`.

use super::session::Session;
use crate::support::Scratch;

#[test]
fn a_share_is_never_rounded_to_none_or_to_all() {
    let scratch = Scratch::new();
    let edited = |session: Session| session.prompt("Go").edit("a.py", "a", "b");
    let checked = |session, _| edited(session).run("pytest", 0, "1 passed in 0.1s").say("Done.");
    (0..300).fold(edited(Session::new("s", "/srv/shop")).say("Done."), checked).save(&scratch);
    let ran = scratch.run("audit logs --by agent").exits(0).says("1 of 301 turns");
    ran.says("<1%  nothing checked").says(">99%  the checks passed").says("<1% (<1-").says(">99% (").says(" 0% (0-");
}
