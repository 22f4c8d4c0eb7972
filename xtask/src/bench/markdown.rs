//! Tables that can be pasted into the documentation and still read well in a terminal.

/// A titled table. `header` is written like a Markdown row; a name that ends in `:` is aligned right.
pub fn table(title: &str, header: &str, rows: &[Vec<String>]) -> String {
    let mut lines = vec![String::from("|"); rows.len() + 2];
    for (column, name) in header.split(" | ").enumerate() {
        let (name, right) = name.strip_suffix(':').map_or((name, false), |name| (name, true));
        let mut cells: Vec<&str> = [name].into_iter().chain(rows.iter().map(|row| &*row[column])).collect();
        let width = cells.iter().map(|cell| cell.chars().count()).fold(3, usize::max);
        let rule = "-".repeat(width - 1) + if right { ":" } else { "-" };
        cells.insert(1, &rule);
        for (line, cell) in lines.iter_mut().zip(cells) {
            *line += &if right { format!(" {cell:>width$} |") } else { format!(" {cell:width$} |") };
        }
    }
    format!("### {title}\n\n{}\n", lines.join("\n"))
}

/// A dash stands for what was not measured.
pub fn number(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".into(), |value| format!("{value:.decimals$}"))
}

pub fn ms(value: Option<f64>) -> String {
    number(value, 3)
}

pub fn count(value: u32) -> String {
    match value {
        _ if value.is_multiple_of(1_000_000) => format!("{}M", value / 1_000_000),
        _ if value.is_multiple_of(1_000) => format!("{}k", value / 1_000),
        _ => value.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_up_columns() {
        let rows = [vec!["overview".into(), ms(Some(12.5))], vec!["walk".into(), ms(None)]];
        let expected = "\
### Times

| Camera   |     ms |
| -------- | -----: |
| overview | 12.500 |
| walk     |      - |
";
        assert_eq!(table("Times", "Camera | ms:", &rows), expected);
    }

    #[test]
    fn shortens_only_round_counts() {
        assert_eq!([16_000_000, 250_000, 1_234].map(count), ["16M", "250k", "1234"]);
    }
}
