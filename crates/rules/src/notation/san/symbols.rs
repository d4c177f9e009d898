//! What people and programs write round a move, or in place of its letters.

/// Signs of check and of opinion, each before any that is its own end.
const ANNOTATIONS: [&str; 34] = [
    "+/-", "-/+", "+/=", "=/+", "=/∞", "+--", "+-", "-+", "+", "#", "†", "‡", "!", "?", "‼", "⁇", "⁉", "⁈", "=", "±",
    "∓", "⩲", "⩱", "∞", "⯹", "□", "⨀", "→", "↑", "⇆", "⟳", "e.p.", "e.p", "ep",
];

/// The move without the signs that follow it. Nothing is left of an annotation that stands alone.
pub fn without_annotations(mut text: &str) -> &str {
    // The dashes of a pass are not those of `-+`.
    while !matches!(text, "--" | "--+") {
        match ANNOTATIONS.iter().find_map(|annotation| text.strip_suffix(annotation)) {
            Some(rest) => text = rest.trim_end(),
            None => return text,
        }
    }
    "--"
}

/// The move with letters for figurines, and plain signs for those of a typesetter.
pub fn in_plain_letters(text: &str) -> String {
    let plain = |sign| match sign {
        '♔'..='♟' => Some(char::from(b"KQRBNP"[(sign as usize - '♔' as usize) % 6])),
        '×' | ':' => Some('x'),
        '‐'..='—' | '−' => Some('-'),
        // These choose between the text form and the emoji of a figurine.
        '\u{fe0e}' | '\u{fe0f}' => None,
        _ => Some(sign),
    };
    text.chars().filter_map(plain).collect()
}
