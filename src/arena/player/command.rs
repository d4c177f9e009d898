//! From the command that a user typed to a running program. No shell is involved.

use std::env::consts::EXE_SUFFIX;
use std::io;
use std::path::Path;
use std::process::Command;

/// Has `spawn` start a command.
///
/// A bare name may mean a program in the current folder, where the system does not look. As in each platform's own
/// shell, that one comes before the search path on Windows, and elsewhere never hides a program on the path.
pub fn launch<T>(command: &str, spawn: impl Fn(&mut Command) -> io::Result<T>) -> io::Result<T> {
    let words = split(command);
    let (program, arguments) = words.split_first().ok_or_else(|| io::Error::other("the command is empty"))?;
    let start = |program: &Path| spawn(Command::new(program).args(arguments));
    let (named, local) = (Path::new(program), Path::new(".").join(program));
    if named.components().count() > 1 || !is_program(program) {
        start(named)
    } else if cfg!(windows) {
        start(&local)
    } else {
        start(named).or_else(|_| start(&local))
    }
}

fn is_program(path: &str) -> bool {
    ["", EXE_SUFFIX].iter().any(|suffix| Path::new(&format!("{path}{suffix}")).is_file())
}

/// The words of a command. Quotes keep spaces in a word, and a backslash is no escape, as Windows paths need it.
fn split(command: &str) -> Vec<String> {
    if is_program(command) {
        return vec![command.to_owned()];
    }
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for letter in command.chars() {
        match (quote, letter) {
            (None, _) if letter.is_whitespace() => words.extend(word.take()),
            (None, '"' | '\'') => (quote, word) = (Some(letter), word.or(Some(String::new()))),
            (Some(open), _) if letter == open => quote = None,
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_keep_words_together() {
        let words = split(r#" "C:\My Engines\a.exe"  --name='it is' "" "it's" "#);
        assert_eq!(words, [r"C:\My Engines\a.exe", "--name=it is", "", "it's"]);
    }
}
