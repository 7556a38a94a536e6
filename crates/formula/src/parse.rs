//! From tokens to a tree, by recursive descent.
//!
//! ```text
//! sum     = product { ("+" | "-") product }
//! product = factor { ["*" | "/"] factor }
//! factor  = { "+" | "-" } operand [ "^" factor ]
//! operand = number | name | "(" sum ")" | "|" sum "|" | function "(" sum [ "," sum ] ")"
//! ```
//!
//! So `-x^2` is −(x²), `2^x^2` is 2^(x²), and `1/2x` is ½·x.

use crate::tokens::{Token, Tokens, normalise};
use crate::tree::{Extremum, Function, Operator, Tree};

/// The longest text that is parsed. It also bounds the tree's depth, and so all recursion.
pub const MOST_CHARACTERS: usize = 200;
/// How many brackets may be inside one another.
pub const MOST_NESTING: usize = 16;

/// The error names the first mistake.
pub(crate) fn parse(typed: &str) -> Result<Tree, String> {
    if typed.chars().count() > MOST_CHARACTERS {
        return Err(format!("the limit is {MOST_CHARACTERS} characters"));
    }
    let text = normalise(typed);
    if is_empty(&text) {
        return Err("the formula is empty".into());
    }
    Parser { tokens: Tokens::new(&text), closers: Vec::new(), follows_bracket: false }.whole()
}

/// Signs that cancel out count as nothing.
fn is_empty(text: &str) -> bool {
    text.chars().all(|next| next.is_whitespace() || next == '+' || next == '-')
        && text.matches('-').count().is_multiple_of(2)
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    /// What ends each open bracket, innermost last.
    closers: Vec<Closer>,
    /// Whether the latest operand ended with a bracket or a bar.
    follows_bracket: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Closer {
    Bracket,
    Bar,
    /// It ends the first argument of min or max.
    Comma(Extremum),
}

impl Parser<'_> {
    fn whole(&mut self) -> Result<Tree, String> {
        let tree = self.sum()?;
        match self.tokens.take()? {
            Token::End => Ok(tree),
            stray => Err(stray_message(stray)),
        }
    }

    fn sum(&mut self) -> Result<Tree, String> {
        let mut left = self.product()?;
        loop {
            let operator = match self.tokens.peek()? {
                Token::Symbol('+') => Operator::Add,
                Token::Symbol('-') => Operator::Subtract,
                _ => return Ok(left),
            };
            self.tokens.take()?;
            let right = self.product()?;
            left = Tree::Operation(operator, Box::new([left, right]));
        }
    }

    fn product(&mut self) -> Result<Tree, String> {
        let mut left = self.factor()?;
        loop {
            let next = self.tokens.peek()?;
            let operator = match next {
                Token::Symbol('+' | '-' | ')' | ',') | Token::End => return Ok(left),
                Token::Symbol('|') if self.closers.last() == Some(&Closer::Bar) => return Ok(left),
                // `x 3` or `2 3` is more likely a slip than a product.
                Token::Number { digits, .. } if !self.follows_bracket => {
                    return Err(format!("an operator such as * or ^ is missing before {digits}"));
                }
                Token::Symbol('/') => Operator::Divide,
                // Either `*` or another operand: operands side by side are multiplied.
                _ => Operator::Multiply,
            };
            if matches!(next, Token::Symbol('*' | '/')) {
                self.tokens.take()?;
            }
            let right = self.factor()?;
            left = Tree::Operation(operator, Box::new([left, right]));
        }
    }

    fn factor(&mut self) -> Result<Tree, String> {
        let mut is_negative = false;
        while let Token::Symbol(sign @ ('+' | '-')) = self.tokens.peek()? {
            self.tokens.take()?;
            is_negative ^= sign == '-';
        }
        let mut tree = self.operand()?;
        if self.tokens.peek()? == Token::Symbol('^') {
            self.tokens.take()?;
            let exponent = self.factor()?;
            tree = Tree::Operation(Operator::Power, Box::new([tree, exponent]));
        }
        Ok(if is_negative { Tree::Negation(Box::new(tree)) } else { tree })
    }

    fn operand(&mut self) -> Result<Tree, String> {
        self.follows_bracket = false;
        Ok(match self.tokens.take()? {
            Token::Number { value, .. } => Tree::Number(value),
            Token::Pi => Tree::Pi,
            Token::E => Tree::E,
            Token::X1 => Tree::X1,
            Token::X2 => Tree::X2,
            Token::Symbol('(') => Tree::Brackets(Box::new(self.sum_closed_by(Closer::Bracket)?)),
            Token::Symbol('|') => Tree::Call(Function::Abs, Box::new(self.sum_closed_by(Closer::Bar)?)),
            Token::Function(function) => Tree::Call(function, Box::new(self.sum_closed_by(Closer::Bracket)?)),
            Token::Extremum(extremum) => {
                let first = self.sum_closed_by(Closer::Comma(extremum))?;
                let second = self.sum_closed_by(Closer::Bracket)?;
                Tree::Extremum(extremum, Box::new([first, second]))
            }
            Token::Symbol(symbol) => return Err(format!("a number or x is missing before “{symbol}”")),
            Token::End => return Err("the formula stops where a number or x should follow".into()),
        })
    }

    fn sum_closed_by(&mut self, closer: Closer) -> Result<Tree, String> {
        if self.closers.len() >= MOST_NESTING {
            return Err(format!("the limit is {MOST_NESTING} brackets inside one another"));
        }
        self.closers.push(closer);
        let tree = self.sum()?;
        self.closers.pop();
        self.follows_bracket = true;
        match (closer, self.tokens.take()?) {
            (Closer::Bracket, Token::Symbol(')'))
            | (Closer::Bar, Token::Symbol('|'))
            | (Closer::Comma(_), Token::Symbol(',')) => Ok(tree),
            (Closer::Comma(extremum), Token::Symbol(')')) => {
                Err(format!("{0} takes two arguments, as in {0}(0, x)", extremum.name()))
            }
            (Closer::Bar, Token::End) => Err("a closing “|” is missing".into()),
            (_, Token::End) => Err("a closing “)” is missing".into()),
            (_, stray) => Err(stray_message(stray)),
        }
    }
}

/// For the comma or closing bracket that ended a sum where it should not.
fn stray_message(stray: Token) -> String {
    match stray {
        Token::Symbol(',') => {
            "a comma only parts the two arguments of min or max; decimals take a point".into()
        }
        _ => "a “)” has nothing to close".into(),
    }
}
