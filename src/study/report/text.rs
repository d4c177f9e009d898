//! The summary for a terminal.

use super::findings::findings;
use super::tables::{self, TextTable};
use super::words;
use crate::study::Study;

const TABLES: [fn(&Study) -> TextTable; 6] =
    [tables::depths, tables::endings, tables::values, tables::pieces, tables::rules, tables::first_moves];

/// The findings and the tables of each study. Two are then set side by side.
pub fn summary(studies: &[Study]) -> String {
    let mut paragraphs: Vec<_> = studies.iter().flat_map(paragraphs).collect();
    if studies.len() > 1 {
        paragraphs.push(aligned(&tables::overview(studies)));
        paragraphs.push(words::unit_mismatch(studies).unwrap_or_else(|| aligned(&joined_values(studies))));
    }
    paragraphs.push("Brackets hold 95% intervals.".to_owned());
    paragraphs.join("\n\n")
}

fn paragraphs(study: &Study) -> Vec<String> {
    let heading = format!("{}: {}", study.game().title, words::effort(study));
    let findings: Vec<_> = findings(study).iter().map(|finding| format!("- {finding}")).collect();
    let tables = TABLES.iter().map(|table| table(study)).filter(|table| !table.rows.is_empty());
    let ini = study.values.ini_lines(study.game()).map(|lines| format!("For variants.ini:\n{lines}"));
    [heading, findings.join("\n")].into_iter().chain(tables.map(|table| aligned(&table))).chain(ini).collect()
}

/// The values of the pieces, with a column for each study.
fn joined_values(studies: &[Study]) -> TextTable {
    let mut joined = TextTable { headings: vec!["Value".to_owned()], rows: Vec::new() };
    for (column, study) in (1..).zip(studies) {
        joined.headings.push(study.game().name.clone());
        for row in tables::values(study).rows {
            let known = joined.rows.iter().position(|known| known[0] == row[0]);
            let index = known.unwrap_or(joined.rows.len());
            if known.is_none() {
                joined.rows.push([vec![row[0].clone()], vec!["-".to_owned(); studies.len()]].concat());
            }
            joined.rows[index][column].clone_from(&row[1]);
        }
    }
    joined
}

fn aligned(table: &TextTable) -> String {
    let rows = || std::iter::once(&table.headings).chain(&table.rows);
    let width = |column: usize| rows().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let cell = |(column, text): (usize, &String)| match column {
        0 => format!("{text:<0$}", width(column)),
        _ => format!("   {text:>0$}", width(column)),
    };
    rows().map(|row| row.iter().enumerate().map(cell).collect::<String>()).collect::<Vec<_>>().join("\n")
}
