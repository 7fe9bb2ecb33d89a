//! A check on JSON from another process, before it is parsed.

/// A parsed value takes some 32 bytes however short its text, and an object or a list as much as eight of them.
const MAX_VALUES: usize = 2 << 20;

/// Whether it holds so many values that parsing it would take far more memory than its text does.
pub fn is_crowded(json: &[u8]) -> bool {
    if json.len() * 8 <= MAX_VALUES {
        return false;
    }
    let (mut values, mut in_text, mut escaped) = (0, false, false);
    json.iter().any(|byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_text = !in_text,
            b',' | b':' if !in_text => values += 1,
            b'{' | b'[' if !in_text => values += 8,
            _ => {}
        }
        values > MAX_VALUES
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_passes_and_a_crowd_of_values_does_not() {
        let commas = "0,".repeat(MAX_VALUES);
        assert!(!is_crowded(format!(r#"["\"{commas}"]"#).as_bytes()));
        assert!(is_crowded(format!("[{commas}0]").as_bytes()));
    }
}
