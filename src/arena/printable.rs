//! Text from files and engines on its way to a terminal.

/// The text with a space for each control character, so that it holds no escape sequence and stays on one line.
pub fn printable(text: impl ToString) -> String {
    text.to_string().replace(char::is_control, " ")
}
