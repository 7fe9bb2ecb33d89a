//! The nine ways in which a simpler log reader goes wrong.

use crate::following::Follower;
use crate::{Home, printed};

#[test]
fn a_project_is_never_guessed() {
    let home = Home::with(
        r#"run=a message="creating instance" directory=/work/shop
run=b message="creating instance" directory=/fork/shop
run=a message=asking id=per_1 permission=edit patterns=a.txt
run=s message=created id=ses_1 slug=one directory=/work/shop title=One
run=s message=created id=ses_2 slug=two directory=/work/shopping title=Two
run=s message=loop session.id=ses_1 step=0
run=s message=asking id=que_1 questions=1
run=s message=loop session.id=ses_2 step=0
run=s message=asking id=per_2 permission=edit patterns=b.txt
run=s message=replied requestID=que_1 answers=Yes
run=s message="touching file" file=/work/shopping/b.txt
run=s message="exiting loop" session.id=ses_1
run=s message=loop session.id=ses_3 step=0
"#,
    );
    assert_eq!(
        home.shows("--all"),
        [
            "[shop]         BOOT  creating instance  directory=/work/shop",
            "[fork/shop]    BOOT  creating instance  directory=/fork/shop",
            "[shop]         PERM  asking  id=per_1 perm=edit patterns=a.txt",
            "[shop]         SESS  created  one (ses_1) title=One",
            "[shopping]     SESS  created  two (ses_2) title=Two",
            "[shop]         LOOP  loop  session=ses_1 step=0",
            "[shop]         PERM  asking  id=que_1 questions=1",
            "[shopping]     LOOP  loop  session=ses_2 step=0",
            "[?]            PERM  asking  id=per_2 perm=edit patterns=b.txt",
            "[shop]         PERM  replied id=que_1 answers=Yes",
            "[shopping]     FILE  touching  /work/shopping/b.txt",
            "[shop]         LOOP  exit  session=ses_1",
            "[?]            LOOP  loop  session=ses_3 step=0",
        ]
    );
    let of_shop: Vec<_> = home.shows("--all").into_iter().filter(|line| line.starts_with("[shop] ")).collect();
    assert_eq!(home.shows("--dir /work/shop"), of_shop);
}

#[test]
fn lines_are_counted_after_filtering() {
    let home = Home::with("run=a message=created id=ses_1 slug=one directory=/w/quiet title=One\n");
    let noise = format!("run=b message=busy cwd=/w/loud padding={}\n", "x".repeat(4_000));
    home.append(&noise.repeat(2_500));
    home.append("run=c message=loop session.id=ses_1 step=0\n");
    home.append(&noise.repeat(200));
    let step = "[quiet]        LOOP  loop  session=ses_1 step=0";
    assert_eq!(home.shows("--dir /w/quiet --lines 1"), [step]);
    assert_eq!(home.shows("--dir /w/quiet -n 2"), ["[quiet]        SESS  created  one (ses_1) title=One", step]);
    assert_eq!(home.shows("--all").len(), 2_702);
}

#[test]
fn fields_are_read_exactly() {
    let home = Home::with(
        r#"run=a message="creating instance" directory="/w/my shop"
run=a message=asking session.id=ses_1 id=per_1 permission=bash patterns="[\"echo id=x\"]" note="permission=\"read\""
"#,
    );
    assert_eq!(home.shows("--all -n 1"), [r#"[my shop]      PERM  asking  id=per_1 perm=bash patterns=["echo id=x"]"#]);
}

#[test]
fn failures_are_errors_and_a_cancel_is_not() {
    let home = Home::with(
        r#"level=WARN message="failed to load plugin" path=a.js error="no such file"
level=INFO message="event connected"
level=INFO message=cancel session.id=ses_1
level=ERROR message=process session.id=ses_1 messageID=msg_1 error=Aborted
level=ERROR message=process session.id=ses_1 messageID=msg_2 error.error="Out of credit\n    at send (a.js)"
level=INFO message=rejected requestID=que_1
"#,
    );
    assert_eq!(
        home.shows("--all --exclude EVT"),
        [
            "[?]            ERR   ! failed to load plugin  path=a.js err=no such file",
            "[?]            LOOP  cancelled by user  session=ses_1",
            "[?]            LOOP  aborted  session=ses_1 msg=msg_1",
            "[?]            ERR   ! failed  session=ses_1 msg=msg_2 err=Out of credit",
            "[?]            PERM  rejected id=que_1",
        ]
    );
}

#[test]
fn excluding_a_permission_hides_no_ask_and_nothing_is_shortened() {
    let command = format!("cat /etc/app/{}.conf && rm -rf build", "long".repeat(30));
    let evaluated = |action| {
        format!(
            "message=evaluated permission=bash pattern=\"{command}\" action.permission=bash action.action={action} \
             action.pattern=*\n"
        )
    };
    let home = Home::with(&["allow", "ask", "deny"].map(evaluated).concat());
    let shown = |action| format!("[?]            PERM  eval  perm=bash pat={command} -> {action} (bash:*)");
    assert_eq!(home.shows("--all --exclude bash"), ["ask", "deny"].map(shown));
    let complaint = "loopbell: \"bsah\" is not a tag, a kind of PERM line or one of opencode's permissions.";
    assert_eq!(home.refuses("--exclude MSG,bsah"), (2, complaint.to_owned()));
}

#[test]
fn version_2_and_json_lines_are_read_and_a_raw_line_has_no_project() {
    let home = Home::with(
        r#"run=a message="location services booted" directory=/w/shop role=server
    at a stack trace
run=a msg="loading plugin" id=a.js role=server
run=a level=ERROR message="Failed to drain Session" cause="Overloaded\n    at b" sessionID=ses_1 role=server
{"level":"warn","msg":"loop","session":{"id":"ses_2"},"step":3,"directory":"/w/blog"}
"#,
    );
    assert_eq!(
        home.shows("--all"),
        [
            "[shop]         BOOT  location services booted  directory=/w/shop",
            "[?]            RAW       at a stack trace",
            "[?]            CFG   loading plugin  id=a.js",
            "[shop]         ERR   ! Failed to drain Session  sessionID=ses_1 err=Overloaded",
            "[blog]         LOOP  ! loop  session=ses_2 step=3",
        ]
    );
}

#[test]
fn times_are_local_and_control_characters_are_spelled_out() {
    let home = Home::with("timestamp=2026-03-01T22:30:05.120Z message=\"a\\u001b[2J\\nb\" cwd=/w/\u{7}\u{202e}\n");
    let mut command = home.command("--no-follow --all --raw");
    command.env("TZ", "JST-9");
    assert_eq!(
        printed(command),
        "2026-03-02 07:30:05 [<U+0007><U+202E>] LOG   a<U+001B>[2J<U+000A>b\n  \
         timestamp=2026-03-01T22:30:05.120Z message=\"a\\u001b[2J\\nb\" cwd=/w/<U+0007><U+202E>\n"
    );
}

#[test]
fn the_right_log_is_waited_for_and_flags_are_checked() {
    let home = Home::new();
    let stale = home.path(".local/share/opencode/log");
    std::fs::create_dir_all(&stale).unwrap();
    std::fs::write(stale.join("opencode.log"), "message=stale\n").unwrap();
    assert_eq!(home.shows("--all"), [""; 0]);
    let follower = Follower::start(&home, "--all");
    home.append("message=fresh\n");
    assert_eq!(follower.next(), "[?]            LOG   fresh");

    for mistake in ["--dir", "--exclude", "--lines", "--lines many", "--lines -1", "--unknown"] {
        assert_eq!(home.refuses(mistake).0, 2, "{mistake}");
    }
    assert!(printed(home.command("--help")).contains("--all"));
}

#[test]
fn it_needs_no_other_program_and_says_why_it_cannot_read() {
    let home = Home::with("message=one\n");
    assert_eq!(home.shows("--all"), ["[?]            LOG   one"]);
    let (folder, missing) = (home.path("data"), home.path("gone.log"));
    assert_eq!(home.refuses("data"), (1, format!("loopbell: {} is not a regular file.", folder.display())));
    let cause = "No such file or directory (os error 2)";
    assert_eq!(home.refuses("gone.log"), (1, format!("loopbell: Cannot read the log {}: {cause}", missing.display())));
}
