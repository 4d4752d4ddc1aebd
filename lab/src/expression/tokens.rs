//! Splits an expression into its words and signs.

/// A token, in Python's spelling except for `!`, and its column from 1.
pub(super) type Token<'a> = (&'a str, usize);

const PAIRS: [&str; 8] = ["//", "<=", ">=", "==", "!=", "&&", "||", "**"];

/// The last token is empty.
pub(super) fn tokens(text: &str) -> Vec<Token<'_>> {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut tokens = Vec::new();
    let mut rest = text;
    let mut column = 1;
    while let Some(first) = rest.chars().next() {
        let length = match rest.get(..2) {
            _ if is_in_word(first) => rest.find(|next| !is_in_word(next)).unwrap_or(rest.len()),
            Some(pair) if PAIRS.contains(&pair) => 2,
            _ => first.len_utf8(),
        };
        let token;
        (token, rest) = rest.split_at(length);
        match token {
            "&&" => tokens.push(("and", column)),
            "||" => tokens.push(("or", column)),
            _ if first.is_whitespace() => {}
            _ => tokens.push((token, column)),
        }
        column += token.chars().count();
    }
    tokens.push(("", column));
    tokens
}

/// How many characters stand between two tokens.
pub(super) fn gap((left, start): Token, (_, end): Token) -> usize {
    end.saturating_sub(start + left.chars().count())
}

/// The tokens with spaces where people put them.
pub(super) fn spaced(tokens: &[Token]) -> String {
    let mut text = String::new();
    let mut is_tight = true;
    let mut follows_operand = false;
    for &(token, _) in tokens {
        let token = if token == "!" { "not" } else { token };
        if !is_tight && ![")", "}", ",", ""].contains(&token) {
            text.push(' ');
        }
        text += token;
        let is_sign = ["-", "+"].contains(&token) && !follows_operand;
        is_tight = is_sign || ["(", "{", "min", "max", "abs"].contains(&token);
        let is_word = token.starts_with(char::is_alphanumeric);
        follows_operand = token == ")" || is_word && !["and", "or", "not", "in"].contains(&token);
    }
    text
}
