//! Reads a regular expression in the syntax of Python's `re`, as far as it takes to count its groups.
//!
//! SDAQF's tools run a version pattern with Python. Rust's engines differ from it in both directions: they lack
//! look-around or take any width for it, and they know escapes and group names that Python refuses.

use std::str::Chars;

type Parsed<T> = Result<T, &'static str>;

/// The fewest and the most characters that something can match.
type Width = (u64, u64);

const UNBOUNDED: u64 = u64::MAX;
const MAX_REPEAT: u64 = u32::MAX as u64 - 1;
const MAX_NESTING: usize = 100;

/// The number of capturing groups, or why the text is no pattern.
pub(super) fn capturing_groups(pattern: &str) -> Parsed<usize> {
    let mut parser = Parser {
        rest: pattern.chars(),
        groups: Vec::new(),
        highest_condition: 0,
        verbose: false,
        nesting: 0,
        outside_look_behind: None,
    };
    parser.alternatives()?;
    if parser.rest.next().is_some() {
        Err("a `)` closes no group")
    } else if parser.highest_condition > parser.groups.len() {
        Err("a condition names a group that does not exist")
    } else {
        Ok(parser.groups.len())
    }
}

struct Parser<'a> {
    rest: Chars<'a>,
    groups: Vec<Group<'a>>,
    /// A condition may name a group that comes later.
    highest_condition: usize,
    verbose: bool,
    nesting: usize,
    /// Within a look-behind, how many groups precede it.
    outside_look_behind: Option<usize>,
}

struct Group<'a> {
    name: Option<&'a str>,
    /// Known once the group is closed.
    width: Option<Width>,
}

enum Item {
    Atom(Width),
    Repeat(Width),
    /// Matches a place, and cannot be repeated.
    Anchor,
}

enum Escape {
    Character(u32),
    /// A named character, whose number is not looked up.
    Named,
    Category,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, text: &str) -> bool {
        self.rest.as_str().strip_prefix(text).map(|rest| self.rest = rest.chars()).is_some()
    }

    fn take(&mut self, limit: usize, accept: impl Fn(char) -> bool) -> &'a str {
        let text = self.rest.as_str();
        let (taken, rest) =
            text.split_at(text.chars().take(limit).take_while(|c| accept(*c)).map(char::len_utf8).sum());
        self.rest = rest.chars();
        taken
    }

    fn until(&mut self, end: char) -> Parsed<&'a str> {
        let name = self.take(usize::MAX, |character| character != end);
        self.rest.next().filter(|_| !name.is_empty()).map(|_| name).ok_or("a name is empty or not closed")
    }

    /// Skips to just after `end`, where a backslash hides the next character.
    fn skip_comment(&mut self, end: char) -> Parsed<bool> {
        while let Some(character) = self.rest.next() {
            if character == end {
                return Ok(true);
            } else if character == '\\' {
                self.rest.next().ok_or("it ends in a backslash")?;
            }
        }
        Ok(false)
    }

    fn alternatives(&mut self) -> Parsed<Width> {
        let mut width = self.sequence(self.nesting == 0)?;
        while self.eat("|") {
            width = either(width, self.sequence(false)?);
        }
        Ok(width)
    }

    fn sequence(&mut self, is_start: bool) -> Parsed<Width> {
        let mut items = Vec::new();
        while let Some(character) = self.rest.clone().next().filter(|next| !matches!(next, '|' | ')')) {
            self.rest.next();
            match character {
                ' ' | '\t'..='\r' if self.verbose => {}
                '#' if self.verbose => _ = self.skip_comment('\n')?,
                '^' | '$' => items.push(Item::Anchor),
                '\\' => items.push(self.escape()?),
                '[' => items.push(self.class()?),
                '(' => items.extend(self.group(is_start && items.is_empty())?),
                _ => match self.quantifier(character)? {
                    Some((fewest, most)) => {
                        let Some(Item::Atom((low, high))) = items.pop() else {
                            return Err("a quantifier follows nothing that can be repeated");
                        };
                        let _is_lazy_or_possessive = self.eat("?") || self.eat("+");
                        items.push(Item::Repeat((low.saturating_mul(fewest), high.saturating_mul(most))));
                    }
                    None => items.push(Item::Atom((1, 1))),
                },
            }
        }
        Ok(items.iter().fold((0, 0), |sum, item| match item {
            Item::Atom((low, high)) | Item::Repeat((low, high)) => {
                (low.saturating_add(sum.0), high.saturating_add(sum.1))
            }
            Item::Anchor => sum,
        }))
    }

    fn quantifier(&mut self, first: char) -> Parsed<Option<Width>> {
        let bounds = match first {
            '?' => return Ok(Some((0, 1))),
            '*' => return Ok(Some((0, UNBOUNDED))),
            '+' => return Ok(Some((1, UNBOUNDED))),
            '{' => self.rest.as_str().split_once('}').filter(|(bounds, _)| !bounds.is_empty()),
            _ => None,
        };
        let Some((bounds, rest)) = bounds else { return Ok(None) };
        let (fewest, most) = bounds.split_once(',').unwrap_or((bounds, bounds));
        if !fewest.bytes().chain(most.bytes()).all(|digit| digit.is_ascii_digit()) {
            return Ok(None);
        }
        self.rest = rest.chars();
        let count = |digits: &str, absent| match digits {
            "" => Ok(absent),
            _ => digits.parse().ok().filter(|count| *count <= MAX_REPEAT).ok_or("a count is too large"),
        };
        let (fewest, most) = (count(fewest, 0)?, count(most, UNBOUNDED)?);
        if fewest > most { Err("a repeat's least count is above its greatest") } else { Ok(Some((fewest, most))) }
    }

    fn escape(&mut self) -> Parsed<Item> {
        let is_octal = |digits: &[u8]| digits.iter().all(|digit| matches!(digit, b'0'..=b'7'));
        match self.rest.as_str().as_bytes() {
            [b'A' | b'b' | b'B' | b'Z', ..] => {
                self.rest.next();
                Ok(Item::Anchor)
            }
            rest @ [b'1'..=b'9', ..] if !rest.get(..3).is_some_and(is_octal) => {
                let number = self.take(2, |digit| digit.is_ascii_digit()).parse().unwrap_or(0);
                self.back_reference(number).map(Item::Atom)
            }
            _ => self.character_escape().map(|_| Item::Atom((1, 1))),
        }
    }

    fn character_escape(&mut self) -> Parsed<Escape> {
        let octal = self.take(3, |digit| digit.is_digit(8));
        if let Ok(code) = u32::from_str_radix(octal, 8) {
            return if code > 0o377 { Err("an octal escape is above \\377") } else { Ok(Escape::Character(code)) };
        }
        let letter = self.rest.next().ok_or("it ends in a backslash")?;
        let mut hexadecimal = |length| {
            let digits =
                Some(self.take(length, |digit| digit.is_ascii_hexdigit())).filter(|digits| digits.len() == length);
            let code =
                digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).filter(|code| *code <= char::MAX.into());
            code.map(Escape::Character).ok_or("a hexadecimal escape is incomplete or too large")
        };
        match letter {
            'x' => hexadecimal(2),
            'u' => hexadecimal(4),
            'U' => hexadecimal(8),
            'N' if self.eat("{") => self.until('}').map(|_| Escape::Named),
            'd' | 'D' | 's' | 'S' | 'w' | 'W' => Ok(Escape::Category),
            // These are the control characters from 7 on.
            _ => match (7..).zip("abtnvfr".chars()).find(|(_, control)| *control == letter) {
                Some((code, _)) => Ok(Escape::Character(code)),
                None if letter.is_ascii_alphanumeric() => Err("it has an escape that Python does not know"),
                None => Ok(Escape::Character(letter.into())),
            },
        }
    }

    fn back_reference(&self, number: usize) -> Parsed<Width> {
        if self.outside_look_behind.is_some_and(|outside| number > outside) {
            return Err("a look-behind refers to a group that does not precede it");
        }
        let group = number.checked_sub(1).and_then(|index| self.groups.get(index));
        group.and_then(|group| group.width).ok_or("it refers to a group that is open or does not exist")
    }

    fn number_of(&self, name: &str) -> Option<usize> {
        self.groups.iter().position(|group| group.name == Some(name)).map(|index| index + 1)
    }

    fn class(&mut self) -> Parsed<Item> {
        self.eat("^");
        // A `]` in the first place stands for itself.
        loop {
            let low = self.class_member()?;
            if !self.rest.as_str().starts_with("-]") && self.eat("-") {
                match (low, self.class_member()?) {
                    (Escape::Category, _) | (_, Escape::Category) => {
                        return Err("a range ends in a class of characters");
                    }
                    (Escape::Character(low), Escape::Character(high)) if low > high => {
                        return Err("a range is reversed");
                    }
                    _ => {}
                }
            }
            if self.eat("]") {
                return Ok(Item::Atom((1, 1)));
            }
        }
    }

    fn class_member(&mut self) -> Parsed<Escape> {
        match self.rest.next().ok_or("a `[` is not closed")? {
            '\\' => self.character_escape(),
            character => Ok(Escape::Character(character.into())),
        }
    }

    /// Reads what follows a `(`. A comment, or flags for the whole pattern, is no item.
    fn group(&mut self, is_start: bool) -> Parsed<Option<Item>> {
        let width = if !self.eat("?") {
            self.capture(None)?
        } else if self.eat("P<") {
            let name = self.until('>')?;
            self.capture(Some(name))?
        } else if self.eat("P=") {
            let name = self.until(')')?;
            self.back_reference(self.number_of(name).unwrap_or(0))?
        } else if self.eat(":") || self.eat(">") {
            self.closed(Self::alternatives)?
        } else if self.eat("=") || self.eat("!") {
            self.closed(Self::alternatives).map(|_| (0, 0))?
        } else if self.eat("<=") || self.eat("<!") {
            self.look_behind()?
        } else if self.eat("(") {
            self.closed(Self::condition)?
        } else if self.eat("#") {
            return self.skip_comment(')')?.then_some(None).ok_or("a comment is not closed");
        } else {
            return self.flags(is_start);
        };
        Ok(Some(Item::Atom(width)))
    }

    fn closed(&mut self, content: fn(&mut Self) -> Parsed<Width>) -> Parsed<Width> {
        if self.nesting == MAX_NESTING {
            return Err("its groups are nested too deeply");
        }
        self.nesting += 1;
        let width = content(self)?;
        self.nesting -= 1;
        if self.eat(")") { Ok(width) } else { Err("a `(` is not closed") }
    }

    fn capture(&mut self, name: Option<&'a str>) -> Parsed<Width> {
        let is_identifier =
            |name: &str| !name.starts_with(char::is_numeric) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if name.is_some_and(|name| !is_identifier(name) || self.number_of(name).is_some()) {
            return Err("a group's name is no identifier, or is taken");
        }
        let index = self.groups.len();
        self.groups.push(Group { name, width: None });
        let width = self.closed(Self::alternatives)?;
        self.groups[index].width = Some(width);
        Ok(width)
    }

    fn look_behind(&mut self) -> Parsed<Width> {
        let enclosing = self.outside_look_behind;
        self.outside_look_behind.get_or_insert(self.groups.len());
        let (fewest, most) = self.closed(Self::alternatives)?;
        self.outside_look_behind = enclosing;
        if fewest == most { Ok((0, 0)) } else { Err("a look-behind has no fixed width") }
    }

    fn condition(&mut self) -> Parsed<Width> {
        let name = self.until(')')?;
        let number =
            name.parse().ok().filter(|number| *number > 0 && !name.starts_with('+')).or_else(|| self.number_of(name));
        let number = number.ok_or("a condition names a group that does not exist")?;
        self.highest_condition = self.highest_condition.max(number);
        if self.outside_look_behind.is_some() {
            self.back_reference(number)?;
        }
        let then = self.sequence(false)?;
        Ok(either(then, if self.eat("|") { self.sequence(false)? } else { (0, 0) }))
    }

    fn flags(&mut self, is_start: bool) -> Parsed<Option<Item>> {
        let on = self.take(usize::MAX, |flag| "aimsux".contains(flag));
        let off = self.eat("-").then(|| self.take(usize::MAX, |flag| "imsx".contains(flag)));
        if (on.contains('a') && on.contains('u'))
            || off.is_some_and(|off| off.is_empty() || off.contains(|flag| on.contains(flag)))
        {
            return Err("its flags are missing or contradict each other");
        }
        let enclosing = self.verbose;
        self.verbose = (enclosing || on.contains('x')) && !off.is_some_and(|off| off.contains('x'));
        if self.eat(":") {
            let width = self.closed(Self::alternatives)?;
            self.verbose = enclosing;
            Ok(Some(Item::Atom(width)))
        } else if on.is_empty() || off.is_some() || !self.eat(")") {
            Err("it has a kind of group that Python does not know")
        } else if is_start {
            Ok(None)
        } else {
            Err("flags for the whole pattern must be at its start")
        }
    }
}

fn either(left: Width, right: Width) -> Width {
    (left.0.min(right.0), left.1.max(right.1))
}
