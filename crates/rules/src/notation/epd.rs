//! Files of positions: a FEN on each line, then operations with `;` between them.

/// One position of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// With the counters that `hmvc` and `fmvn` give.
    pub fen: String,
    /// Each as its name and the rest of it, without quotes.
    pub operations: Vec<(String, String)>,
}

impl Line {
    /// The operand of the first operation of this name, in either letter case.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.operations.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, operand)| operand.as_str())
    }
}

/// The lines of a file, but for empty ones and comments, which start with `#` or `;`. No FEN is checked here.
pub fn parse(text: &str) -> impl Iterator<Item = Line> {
    let lines = (1..).zip(text.lines().map(str::trim));
    lines
        .filter(|(_, line)| !line.is_empty() && !line.starts_with(['#', ';']))
        .map(|(number, line)| parse_line(number, line))
}

fn parse_line(number: usize, line: &str) -> Line {
    // Errors quote a line, which must not reach a terminal with its escape sequences.
    let line = &line.replace(|letter: char| letter.is_control() && !letter.is_whitespace(), "\u{fffd}");
    // A quote that is never closed hides nothing.
    let has_pairs = line.matches('"').count().is_multiple_of(2);
    let mut quoted = false;
    let mut parts = line.split(|letter| {
        quoted ^= has_pairs && letter == '"';
        letter == ';' && !quoted
    });
    // Standard EPD has no `;` before its first operation, whose name is the first word after four fields and any counters.
    let words: Vec<_> = parts.next().unwrap_or_default().split_whitespace().collect();
    let is_name = |word: &&str| word.starts_with(char::is_alphabetic);
    let fields = words.iter().skip(4).position(is_name).map_or(words.len(), |counters| 4 + counters);
    let first_operation = words[fields..].join(" ");
    let operations = std::iter::once(first_operation.as_str()).chain(parts).filter_map(parse_operation).collect();
    let line = Line { number, fen: String::new(), operations };
    let counters = ["hmvc", "fmvn"].map(|name| line.get(name).filter(|operand| !operand.is_empty()));
    Line { fen: with_counters(&words[..fields], counters), ..line }
}

/// A FEN of these fields, with the half-move clock and the move number replaced or added where they are given.
fn with_counters(fields: &[&str], counters: [Option<&str>; 2]) -> String {
    if fields.is_empty() || counters == [None; 2] {
        return fields.join(" ");
    }
    let is_counter = |field: &&str| field.bytes().all(|byte| byte.is_ascii_digit());
    let (own, mut others): (Vec<_>, Vec<_>) = fields[1..].iter().copied().partition(is_counter);
    others.extend(["w", "-", "-"].into_iter().skip(others.len()));
    let counter = |index: usize| counters[index].or(own.get(index).copied()).unwrap_or(["0", "1"][index]);
    format!("{} {} {} {}", fields[0], others.join(" "), counter(0), counter(1))
}

fn parse_operation(text: &str) -> Option<(String, String)> {
    let text = text.trim();
    let (name, operand) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (!name.is_empty()).then(|| (name.to_owned(), operand.trim().trim_matches('"').to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_standard_lines_and_those_with_a_whole_fen() {
        let lines: Vec<_> = parse("# comment\n\n8/8 w - - bm Ka1; id \"a; b\";\n8/8 b - - 3 9 ;D1 20 ; play").collect();
        assert_eq!((lines[0].number, lines[0].fen.as_str()), (3, "8/8 w - -"));
        assert_eq!([lines[0].get("bm"), lines[0].get("id"), lines[0].get("D1")], [Some("Ka1"), Some("a; b"), None]);
        assert_eq!(lines[1].fen, "8/8 b - - 3 9");
        assert_eq!([lines[1].get("d1"), lines[1].get("play")], [Some("20"), Some("")]);
    }
}
