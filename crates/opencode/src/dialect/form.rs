//! opencode 2 asks its questions as forms, whose fields have keys, types and values behind their labels.

use loopbell_model::{Question, QuestionOption};
use serde_json::{Map, Value};

use super::{items, text};

fn fields(form: &Value) -> impl Iterator<Item = &Value> {
    items(&form["fields"]).iter().filter(|field| field["hidden"] != true)
}

pub fn questions(form: &Value) -> Vec<Question> {
    let question = |field: &Value| {
        let option = |label, description| QuestionOption { label, description };
        let options: Vec<_> = match field["type"].as_str() {
            Some("boolean") => ["true", "false"].map(|label| option(label.to_owned(), String::new())).into(),
            _ => items(&field["options"])
                .iter()
                .map(|one| option(text(&one["label"]), text(&one["description"])))
                .collect(),
        };
        let wording =
            [&field["description"], &field["title"], &form["title"]].into_iter().find(|words| words.is_string());
        Question {
            header: text(&field["title"]),
            text: wording.map(text).unwrap_or_default(),
            multiple: field["type"] == "multiselect",
            custom: field["custom"] == true || options.is_empty(),
            options,
            plan: None,
        }
    };
    fields(form).map(question).collect()
}

pub fn answer(form: &Value, answers: Vec<Vec<String>>) -> Map<String, Value> {
    let entry = |(field, chosen): (&Value, Vec<String>)| {
        let value_of = |label: String| match items(&field["options"]).iter().find(|option| option["label"] == label) {
            Some(option) => option["value"].clone(),
            None if field["type"] == "string" || field["type"] == "multiselect" => label.into(),
            None => serde_json::from_str(&label).unwrap_or(label.into()),
        };
        let mut values = chosen.into_iter().map(value_of);
        (
            text(&field["key"]),
            if field["type"] == "multiselect" { values.collect() } else { values.next().unwrap_or_default() },
        )
    };
    fields(form).zip(answers).map(entry).collect()
}
