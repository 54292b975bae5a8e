//! The two symbols of a file's grids, and what they make of a line.

use std::fmt;

use itertools::Itertools;

use crate::board::whole_number;

/// The likelier first. A real queen among them is never the empty square.
const QUEENS: &str = "♛♕👑QX1*#O@■●★⬛";
const REAL_QUEENS: &str = "♛♕👑Q";
const EMPTY: &str = "+.·•0-_□○▢░▒▓⬜–—~\u{fffd}";
const BARS: [char; 4] = ['|', '│', '║', '┃'];
const SEPARATORS: &str = ",;:[](){}\"'`";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Item {
    Queen,
    Empty,
    /// A number, as of a rank.
    Label,
    Stranger(char),
}

pub(in crate::read) struct Symbols {
    queen: char,
    /// A chequered board has two.
    empty: Vec<char>,
}

/// In upper case, with no caption, and with a symbol for each cell of a frame and each 0 or 1 however written.
fn simplified(line: &str) -> String {
    // `Row 2: 0001` has a row after its caption, but `Solution: 1001` has a number.
    let is_row = |&(caption, rest): &(&str, &str)| {
        let is_named =
            caption.contains(char::is_alphabetic) && !caption.to_lowercase().contains("row");
        rest.trim().chars().count() > 1 && !(is_named && is_number(rest))
    };
    let line = line
        .rsplit_once(':')
        .filter(is_row)
        .map_or(line, |(_, rest)| rest);
    let words = line.split(is_separator).filter(|word| !word.is_empty());
    let bit = |word: &str| match &*word.to_ascii_lowercase() {
        "true" => Some(1),
        "false" => Some(0),
        number => {
            whole_number(number).filter(|_| number.starts_with(['0', '1']) && number.contains('.'))
        }
    };
    if let Some(bits) = words.map(bit).collect::<Option<Vec<_>>>() {
        return bits.iter().join(" ");
    }
    let line = with_bars(line);
    let parts = line.split(BARS).collect_vec();
    let is_cell = |part: &&str| part.trim().chars().count() <= 1;
    match &parts[..] {
        [before, cells @ .., after]
            if cells.len() > 1
                && 2 * cells.iter().copied().filter(is_cell).count() > cells.len() + 1 =>
        {
            // A blank of another width is the gap between two boards.
            let width = cells[0].chars().count();
            let cells = cells.iter().map(|cell| {
                if cell.trim().is_empty() && cell.chars().count() == width {
                    "\0"
                } else {
                    cell
                }
            });
            format!("{before} {} {after}", cells.format(" ")).to_uppercase()
        }
        _ => line.to_uppercase(),
    }
}

/// Cells that may be blank are also written as `[Q][ ][ ]`, and by a spreadsheet as `Q,,`.
fn with_bars(line: &str) -> String {
    if line.contains("][") && line.contains("[ ]") {
        return line.replace("][", "|").replace(['[', ']'], "|");
    }
    let cells = line.split([',', ';', '\t']);
    let is_drawn = cells.clone().all(|cell| cell.chars().count() <= 1)
        && 2 * cells.clone().filter(|cell| cell.is_empty()).count() > cells.clone().count();
    match is_drawn && cells.clone().count() >= 4 && cells.clone().any(|cell| !cell.is_empty()) {
        true => format!("|{}|", cells.map(|cell| format!("{cell:1}")).join("|")),
        false => line.to_owned(),
    }
}

/// What `simplified` puts in a blank cell.
const BLANK_CELL: char = '\0';

pub(super) fn is_number(text: &str) -> bool {
    text.trim().bytes().all(|byte| byte.is_ascii_digit())
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || SEPARATORS.contains(character) || BARS.contains(&character)
}

impl Symbols {
    /// From the lines that have little else than a few symbols. With none such, they are `X` and `+`.
    pub(in crate::read) fn of(lines: impl Iterator<Item: AsRef<str>>) -> Self {
        let is_symbol = |&c: &char| QUEENS.contains(c) || EMPTY.contains(c) || c == BLANK_CELL;
        let of_row = |line: &str| {
            let (symbols, others): (Vec<_>, Vec<_>) = simplified(line)
                .chars()
                .filter(|&c| !is_separator(c))
                .partition(is_symbol);
            let is_row = symbols.len() >= 4
                && 3 * others.len() <= symbols.len() + 2
                && symbols.iter().any(|&c| QUEENS.contains(c));
            (is_row && (2..=5).contains(&symbols.iter().unique().count())).then_some(symbols)
        };
        let counts = lines
            .filter_map(|line| of_row(line.as_ref()))
            .flatten()
            .counts();
        let count = |symbol: char| counts.get(&symbol).copied().unwrap_or(0);
        let commonest = counts
            .keys()
            .copied()
            .max_by_key(|&symbol| (count(symbol), symbol));
        let is_queen = |&symbol: &char| Some(symbol) != commonest && count(symbol) > 0;
        let real = REAL_QUEENS
            .chars()
            .filter(|&queen| count(queen) > 0)
            .max_by_key(|&queen| count(queen));
        // Ranks are labelled with ones too, but fewer.
        let likely = || {
            QUEENS
                .chars()
                .rev()
                .filter(is_queen)
                .max_by_key(|&queen| count(queen))
        };
        let Some(queen) = real.or_else(likely) else {
            return Self {
                queen: 'X',
                empty: vec!['+'],
            };
        };
        let most = commonest.map_or(0, count);
        let is_empty =
            |&symbol: &char| symbol != queen && (3 * count(symbol) >= most || symbol == BLANK_CELL);
        Self {
            queen,
            empty: counts.keys().copied().filter(is_empty).sorted().collect(),
        }
    }

    /// Nothing for a line that is not mostly squares.
    pub(super) fn items(&self, line: &str) -> Option<Vec<Item>> {
        let item = |character| match character {
            _ if character == self.queen => Item::Queen,
            _ if character == BLANK_CELL || self.empty.contains(&character) => Item::Empty,
            _ => Item::Stranger(character),
        };
        // Most rows are nothing but symbols and spaces. Digits side by side may be a label.
        let items = line.chars().filter(|&c| c != ' ').map(item).collect_vec();
        let has_number = || {
            line.as_bytes()
                .windows(2)
                .any(|pair| pair.iter().all(u8::is_ascii_digit))
        };
        if items.len() > 2
            && items.iter().all(|item| !matches!(item, Item::Stranger(_)))
            && !has_number()
        {
            return Some(items);
        }
        let mut items = Vec::new();
        for word in simplified(line)
            .split(is_separator)
            .filter(|word| !word.is_empty())
        {
            if is_number(word)
                && (word.len() == 2
                    || word
                        .chars()
                        .all(|digit| matches!(item(digit), Item::Stranger(_))))
            {
                items.push(Item::Label);
            } else if self.queen == '1' || self.empty.contains(&'0') {
                items.extend(word.chars().map(item));
            } else {
                // Here no digit is a square, so a rank may stand right against its row.
                items.extend(word.chars().filter(|c| !c.is_ascii_digit()).map(item));
            }
        }
        let squares = items
            .iter()
            .filter(|item| matches!(item, Item::Queen | Item::Empty))
            .count();
        let strangers = items
            .iter()
            .filter(|item| matches!(item, Item::Stranger(_)))
            .count();
        let is_row =
            squares == items.len() && squares > 0 && (squares > 2 || items == [Item::Queen])
                || squares > 2 && 3 * strangers <= squares + 1 && 2 * squares > items.len();
        is_row.then_some(items)
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} for a queen", self.queen)
    }
}
