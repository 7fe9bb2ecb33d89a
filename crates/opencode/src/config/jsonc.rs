//! Reads JSON with comments, and changes one value in it. All else in the text stays as it is.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode};
use serde_json::{Map, Value};

use crate::install::bom_length;

/// No more than opencode accepts.
const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// The file's object. An error says where the mistake is, and quotes nothing.
pub fn read(text: &str) -> Result<Value, String> {
    let (_root, object) = parse(text)?;
    Ok(object.to_serde_value().unwrap_or_default())
}

/// `text` with `wanted` under these keys, or with `None`, with nothing there.
pub fn put(text: &str, keys: &[String], wanted: Option<&Value>) -> Result<String, String> {
    let (root, mut object) = parse(text)?;
    let Some((last, above)) = keys.split_last() else { return Ok(text.to_owned()) };
    for key in above {
        let table = named(&object, key).pop().unwrap_or_else(|| object.append(key, CstInputValue::Object(Vec::new())));
        object = table.object_value().ok_or_else(|| format!("\"{key}\": {{}} expected"))?;
    }
    set(&object, last, wanted);
    Ok(format!("{}{root}", &text[..bom_length(text)]))
}

fn parse(text: &str) -> Result<(CstRootNode, CstObject), String> {
    let root = CstRootNode::parse(&text[bom_length(text)..], &OPTIONS).map_err(|error| error.to_string())?;
    let object = root.object_value_or_create().ok_or("{} expected")?;
    Ok((root, object))
}

/// Of two properties with one name, the last counts.
fn named(object: &CstObject, key: &str) -> Vec<CstObjectProp> {
    object.properties().into_iter().filter(|property| property.decoded_name().as_deref() == Some(key)).collect()
}

fn set(object: &CstObject, key: &str, wanted: Option<&Value>) {
    let mut properties = named(object, key);
    let Some(wanted) = wanted else { return properties.into_iter().for_each(CstObjectProp::remove) };
    let Some(property) = properties.pop() else {
        object.append(key, input(wanted));
        return;
    };
    match (wanted, property.object_value(), property.array_value()) {
        _ if property.value().and_then(|value| value.to_serde_value()).as_ref() == Some(wanted) => {}
        (Value::Object(wanted), Some(object), _) => set_all(&object, wanted),
        (Value::Array(wanted), _, Some(array)) => set_items(&array, wanted),
        _ => property.set_value(input(wanted)),
    }
}

fn set_all(object: &CstObject, wanted: &Map<String, Value>) {
    wanted.iter().for_each(|(key, value)| set(object, key, Some(value)));
    let is_unwanted = |property: &CstObjectProp| property.decoded_name().is_some_and(|key| !wanted.contains_key(&key));
    object.properties().into_iter().filter(is_unwanted).for_each(CstObjectProp::remove);
}

/// The items that are alike at the start and at the end stay, with their comments.
fn set_items(array: &CstArray, wanted: &[Value]) {
    let items = array.elements();
    let is_alike = |(item, wanted): &(&CstNode, &Value)| item.to_serde_value().as_ref() == Some(*wanted);
    let start = items.iter().zip(wanted).take_while(is_alike).count();
    let end = items[start..].iter().rev().zip(wanted[start..].iter().rev()).take_while(is_alike).count();
    items[start..items.len() - end].iter().cloned().for_each(CstNode::remove);
    for (index, item) in (start..).zip(&wanted[start..wanted.len() - end]) {
        array.insert(index, input(item));
    }
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().map(|(key, value)| (key.clone(), input(value))).collect();
            // As people write it: the type first, and tables last.
            fields.sort_by_key(|(key, value)| (key != "type", matches!(value, CstInputValue::Object(_))));
            CstInputValue::Object(fields)
        }
    }
}
