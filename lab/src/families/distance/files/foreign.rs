//! Recognises the formats that are not read, so that a refusal can name them.

use super::rows::Line;

/// How a file starts in lower case, with `*` for any text, and what it then is.
const OPENINGS: [(&[&str], &str); 9] = [
    (&["pk\u{3}\u{4}", "\u{1F}"], "a compressed file or a spreadsheet"),
    (&["<*<gexf", "<gexf"], "GEXF"),
    (&["<*<graphml", "<graphml"], "GraphML"),
    (&["<?xml", "<!doctype", "<html"], "XML or HTML"),
    (&["\\*\\begin{", "\\begin{"], "LaTeX"),
    (&["graph *, order ", "graph * has * vertices", "!graph", ";n"], "a listing by nauty"),
    (&["name :*type :", "nodedef>", "leda.graph", "dl*n="], "TSPLIB, GDF, LEDA or UCINET"),
    (&[">>digraph6<<"], "digraph6"),
    (&["{", "["], "JSON or a list of a programming language"),
];

pub(super) fn name(lines: &[Line]) -> Option<&'static str> {
    let first_lines =
        lines.iter().take(6).flat_map(|(_, line)| line.trim().chars().take(300).chain(['\n']));
    let opening = String::from_iter(first_lines).to_lowercase();
    let fits = |pattern: &&str| {
        let mut parts = pattern.split('*');
        let rest = opening.strip_prefix(parts.next()?)?;
        parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))
    };
    // A bracket after the keyword, and perhaps a name, tells DOT and GML from a vertex `graph`.
    let is_keyword =
        |line: &&str| ["graph", "digraph", "strict "].iter().any(|word| line.starts_with(word));
    let after_keyword = opening.lines().skip_while(|line| !is_keyword(line)).take(2);
    let bare = after_keyword.filter(|line| !line.contains("{}") && !line.contains("{'"));
    match bare.flat_map(str::chars).find(|next| "{[".contains(*next)) {
        Some('{') => Some("DOT"),
        Some(_) => Some("GML"),
        None if opening.starts_with("*vertices") || opening.starts_with("*network") => {
            Some("Pajek")
        }
        None if opening.starts_with('&') && !opening.contains([' ', ',']) => Some("digraph6"),
        None if has_bare_pairs(lines) => Some("a listing by nauty"),
        None => OPENINGS.iter().find(|(all, _)| all.iter().find_map(fits).is_some()).map(|it| it.1),
    }
}

/// With no title, nauty lists the counts and then many edges a line, two spaces apart.
fn has_bare_pairs(lines: &[Line]) -> bool {
    let [(_, counts), (_, edges), ..] = lines else { return false };
    let is_number = |word: &str| word.parse::<u32>().is_ok();
    let is_pair =
        |pair: &str| pair.split_once(' ').is_some_and(|(a, b)| is_number(a) && is_number(b));
    is_pair(counts.strip_suffix(" 1").unwrap_or(counts))
        && edges.contains("  ")
        && edges.split("  ").all(is_pair)
}
