use loopbell_inference::{Error, Writer};
use serde_json::{Value, json};

use crate::server::{reply, serve};

fn completion(content: &str) -> String {
    reply(200, "", &json!({ "choices": [{ "message": { "content": content } }] }).to_string())
}

#[test]
fn the_address_may_be_given_in_any_of_its_usual_forms() {
    let server = serve(|_| completion("<think>Hm.</think>\n It parses dates. "));
    for path in ["", "/", "/v1", "/v1/", "/v1/chat/completions"] {
        let writer = Writer::new(&format!("{}{path}", server.url), "small").unwrap();
        assert_eq!(writer.write("Summarise.", "fn parse()").unwrap(), "It parses dates.");
        let sent = server.requests.lock().unwrap().pop().unwrap();
        let body: Value = serde_json::from_str(&sent.body).unwrap();
        assert_eq!(sent.path, "/v1/chat/completions");
        assert_eq!([&body["model"], &body["messages"][1]["content"]], ["small", "fn parse()"]);
    }
}

#[test]
fn a_reply_without_an_answer_is_a_refusal_with_the_servers_reason() {
    for (answer, expected) in [
        (reply(404, "", r#"{"error": {"message": "model not found"}}"#), "model not found"),
        (reply(200, "", "<html>"), "no text"),
        (completion("<think>Cut off while"), "no text"),
    ] {
        let written = Writer::new(&serve(move |_| answer.clone()).url, "small").unwrap().write("", "");
        assert!(matches!(&written, Err(Error::Refused { cause, .. }) if cause.ends_with(expected)), "{written:?}");
    }
}
