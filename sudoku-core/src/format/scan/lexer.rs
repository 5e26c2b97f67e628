//! Turns free text into tokens, and drops the markup of LaTeX, HTML and terminals.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::symbols::Symbols;
use crate::format::parse::{Entry, look_alike, regex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A number, or symbols with nothing between them.
    Cells(&'a str),
    /// A mark that is most likely a blank, such as `_` or `null`.
    Blank,
    /// `-` or `*`: a blank, or else a bullet, a rule or emphasis.
    Stroke,
    /// Nothing, between two separators.
    Empty,
    /// Punctuation that may end a row, such as a bracket.
    Pause,
    Word(&'a str),
    LineEnd,
}

/// Markup, and the token that it stands for. The first that fits counts.
const MARKUP: [(&str, Option<Token<'_>>); 9] = [
    (r"<td( [^<>\n]*)?></td>", Some(Token::Empty)),
    // These may stand around a single cell.
    (r"</?(td|th|cell|b|i|u|em|strong|span|font)( [^<>\n]*)?>", None),
    (r"</?[a-z][^<>\n]*>|<|\\\\", Some(Token::Pause)),
    (r"\\(cdot|square)\b", Some(Token::Blank)),
    // The arguments of these commands are not text.
    (r"\\begin\{[^}]*\}(\{[^}]*[clr][^}]*\})?", None),
    (r"\\(end|cline|color|textcolor|cellcolor|hspace|href)\{[^}]*\}", None),
    (r"\\(n[a-z]+|[a-mo-zA-Z][a-zA-Z]*|[\[\],;:])", None),
    (r"\\n", Some(Token::LineEnd)),
    (r"\x1b[0-9\[;?]*[a-zA-Z]?", None),
];
const MAX_MARKUP_BYTES: usize = 200;
/// The most text that may touch a grid with no space between them.
const MAX_GLUED_BYTES: usize = 500;

pub(super) struct Lexer<'a> {
    text: &'a str,
    symbols: &'a Symbols<'a>,
    /// The offset of the next character.
    pub(super) at: usize,
    /// A row may wrap inside brackets, so line ends before this offset are spaces.
    joined_until: usize,
    /// The last separator, unless a cell has come since. The start of a line counts as `\n`.
    separator: Option<char>,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str, symbols: &'a Symbols<'a>) -> Self {
        Self { text, symbols, at: 0, joined_until: 0, separator: Some('\n') }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|symbol| !is_wanted(symbol)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn word_or_cells(&mut self) -> Token<'a> {
        let (start, symbols) = (self.at, self.symbols);
        let text = self.take_while(|symbol| symbols.is_part(symbol));
        // A variant's map of regions looks like a grid.
        if matches!(text, "regions" | "cage") && self.rest().starts_with('=') {
            self.take_while(|symbol| !symbol.is_whitespace() && symbol != '"');
        }
        if symbols.is_cells(text) {
            return Token::Cells(text);
        }
        if text != "none" && Entry::read(text.as_bytes(), None) == Entry::Empty {
            return Token::Blank;
        }
        // What is left after a split is scanned again, so an endless word would take for ever.
        if text.len() > symbols.size.pow(2) + MAX_GLUED_BYTES {
            return Token::Word(text);
        }
        // Some scripts put no space between words and digits, and some writers none after a stop.
        let is_digit = |symbol: char| symbol.is_ascii_digit() || symbol == '.';
        let is_first_digit = text.starts_with(is_digit);
        let end = text.find(|symbol| is_digit(symbol) != is_first_digit).unwrap_or(text.len());
        match is_first_digit {
            true if end >= symbols.size || !text.is_ascii() => {
                self.at = start + end;
                Token::Cells(&text[..end])
            }
            false if text[end..].starts_with(is_digit) && text.len() - end >= symbols.size => {
                self.at -= text[end..].trim_start_matches('.').len();
                Token::Word(&text[..end])
            }
            _ => Token::Word(text),
        }
    }

    /// The token for a character that has just been passed, if it makes one.
    fn punctuation(&mut self, symbol: char) -> Option<Token<'a>> {
        match symbol {
            '\r' if self.rest().starts_with('\n') => None,
            '\n' | '\r' if self.at <= self.joined_until => None,
            '\n' | '\r' if matches!(self.separator, Some(',' | ';' | '\t')) => {
                self.at -= 1;
                Some(Token::Empty)
            }
            '\n' | '\r' => Some(Token::LineEnd),
            ',' | ';' | '\t' | '&' | '|' => self.separate(symbol),
            '-' if self.is_minus_one() => {
                self.at += 1;
                Some(Token::Blank)
            }
            '-' | '*' => Some(Token::Stroke),
            '_' | '?' | '·' | '□' => Some(Token::Blank),
            _ if look_alike(symbol) == Some(b'|') => self.separate('|'),
            '[' => {
                let end =
                    self.rest().find(['[', ']']).filter(|&end| self.rest()[end..].starts_with(']'));
                self.joined_until = self.joined_until.max(end.map_or(0, |end| self.at + end));
                Some(Token::Pause)
            }
            // In JSON, as in `"row": 1`, a number belongs to the word before it.
            ':' if self.text[..self.at].ends_with("\":") => None,
            ']' | '(' | ')' | ':' | '=' | '/' | '>' | '→' | '：' => Some(Token::Pause),
            '<' | '\\' | '\x1b' => self.markup(),
            _ => None,
        }
    }

    fn separate(&mut self, separator: char) -> Option<Token<'a>> {
        let is_doubled_bar = self.text[..self.at].ends_with("||");
        let is_empty = match self.separator.replace(separator) {
            Some('\n') => separator != '|',
            last => last == Some(separator) && !is_doubled_bar,
        };
        is_empty.then_some(Token::Empty)
    }

    /// Whether the minus just passed starts `-1`, which programs print for a blank.
    fn is_minus_one(&self) -> bool {
        let (before, after) = (&self.text[..self.at - 1], self.rest().strip_prefix('1'));
        before.ends_with([' ', ',', '[', '\n'])
            && after.is_some_and(|after| after.starts_with([' ', ',', ']', '\r', '\n']))
    }

    /// The token for the markup whose first character has just been passed.
    fn markup(&mut self) -> Option<Token<'a>> {
        static PATTERNS: LazyLock<[Regex; 9]> =
            LazyLock::new(|| MARKUP.map(|(pattern, _)| regex(&format!("^(?:{pattern})"))));
        let rest = &self.text[self.at - 1..];
        let rest = (1..=MAX_MARKUP_BYTES.min(rest.len())).rev().find_map(|end| rest.get(..end))?;
        let mut patterns = PATTERNS.iter().zip(MARKUP);
        let (markup, token) =
            patterns.find_map(|(it, (_, token))| Some((it.find(rest)?, token)))?;
        self.at += markup.len() - 1;
        match markup.as_str().split([' ', '>']).next() {
            Some("<tr") => self.joined_until = usize::MAX,
            Some("</tr" | "</table") => self.joined_until = 0,
            _ => {}
        }
        token
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let symbol = self.rest().chars().next()?;
            let token = if self.symbols.is_part(symbol) {
                Some(self.word_or_cells())
            } else {
                self.at += symbol.len_utf8();
                self.punctuation(symbol)
            };
            match token {
                None => continue,
                Some(Token::LineEnd) => self.separator = Some('\n'),
                Some(Token::Empty) if !matches!(symbol, '\n' | '\r' | '<') => {}
                Some(_) => self.separator = None,
            }
            return token;
        }
    }
}
