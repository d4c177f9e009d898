//! Figures in columns.

use std::io::{self, Write};

/// Cells are set to the right, but for those of the `left` columns.
pub fn write_table(
    out: &mut impl Write,
    header: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
    left: &[usize],
) -> io::Result<()> {
    const WIDEST: usize = 60;
    let rows: Vec<_> = [header].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(WIDEST);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    for row in &rows {
        let cell = |(column, (text, &width)): (usize, (&String, &usize))| {
            if left.contains(&column) { format!("{text:<width$}") } else { format!("{text:>width$}") }
        };
        writeln!(out, "{}", row.iter().zip(&widths).enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}
