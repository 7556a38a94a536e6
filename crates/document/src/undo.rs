//! Undo and redo. A document is one value, so each is a stack of earlier values.

const DEPTH: usize = 200;

#[derive(Debug)]
pub struct Undo<T> {
    past: Vec<T>,
    future: Vec<T>,
    /// The drag in progress has been remembered already.
    is_within_drag: bool,
    /// How many changes, undos and redos have been made. A whole drag is one.
    pub moves: u64,
}

impl<T> Default for Undo<T> {
    fn default() -> Self {
        Self { past: Vec::new(), future: Vec::new(), is_within_drag: false, moves: 0 }
    }
}

impl<T> Undo<T> {
    pub fn remember(&mut self, before: T, is_dragging: bool) {
        if !(is_dragging && self.is_within_drag) {
            self.past.push(before);
            self.past.drain(..self.past.len().saturating_sub(DEPTH));
            self.moves += 1;
        }
        self.future.clear();
        self.is_within_drag = is_dragging;
    }

    pub fn end_drag(&mut self) {
        self.is_within_drag = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// The value to go back to from `current`.
    pub fn undo(&mut self, current: T) -> Option<T> {
        let earlier = self.past.pop()?;
        self.future.push(current);
        (self.moves, self.is_within_drag) = (self.moves + 1, false);
        Some(earlier)
    }

    pub fn redo(&mut self, current: T) -> Option<T> {
        let later = self.future.pop()?;
        self.past.push(current);
        self.moves += 1;
        Some(later)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drag_is_one_change_and_a_change_ends_what_could_be_redone() {
        let mut undo = Undo::default();
        undo.remember('a', false);
        "bcd".chars().for_each(|before| undo.remember(before, true));
        undo.end_drag();
        undo.remember('e', true);
        assert_eq!([undo.undo('f'), undo.undo('e'), undo.redo('b')], [Some('e'), Some('b'), Some('e')]);
        assert_eq!((undo.moves, undo.can_redo()), (6, true));
        undo.remember('e', true);
        assert_eq!([undo.redo('g'), undo.undo('g')], [None, Some('e')]);
    }

    #[test]
    fn only_the_latest_are_kept() {
        let mut undo = Undo::default();
        (0..1000).for_each(|before| undo.remember(before, false));
        assert_eq!(std::iter::from_fn(|| undo.undo(0)).last(), Some(1000 - DEPTH));
    }
}
