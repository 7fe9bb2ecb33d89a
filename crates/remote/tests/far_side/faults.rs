use loopbell_remote::Fault;
use loopbell_remote::Obstacle::*;

#[test]
fn each_failure_of_ssh_has_its_cause_and_keeps_the_line_that_told_it() {
    let after_a_jump = "\r\nkex_exchange_identification: Connection closed by remote host\r\n";
    for (said, obstacle) in [
        ("ssh: Could not resolve hostname devbox: Name or service not known", UnknownName),
        ("ssh: connect to host devbox port 22: No route to host", NoRoute),
        ("ssh: connect to host devbox port 22: Network is unreachable", NoRoute),
        ("ssh: connect to host devbox port 22: Operation timed out", TimedOut),
        ("Connection timed out during banner exchange", TimedOut),
        ("ssh: connect to host devbox port 22: Connection refused", PortClosed),
        ("Host key verification failed.", UnknownKey),
        ("dev@devbox: Permission denied (publickey).", LoginRefused),
    ] {
        assert_eq!(Fault::of_exit(Some(255), &format!("{said}{after_a_jump}")), Fault::Ssh(obstacle, said.into()));
    }
    assert_eq!(Fault::of_exit(Some(255), after_a_jump), Fault::Ssh(HungUp, after_a_jump.trim().into()));
}

#[test]
fn the_same_words_from_a_program_there_are_not_taken_for_those_of_ssh() {
    assert_eq!(Fault::of_exit(Some(1), "Connection refused"), Fault::Ended("Connection refused".into()));
}
