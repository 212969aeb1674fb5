//! The undo and redo stacks of each seat's secret setup.

use xenoboard_rules::Seat;

type Draft = Vec<String>;

#[derive(Default)]
pub struct DraftHistory {
    undo_stack: Vec<(Seat, Draft)>,
    redo_stack: Vec<(Seat, Draft)>,
}

impl DraftHistory {
    /// Records a draft that is being replaced.
    pub fn push(&mut self, seat: Seat, previous_draft: Draft) {
        self.undo_stack.push((seat, previous_draft));
        self.redo_stack.retain(|(owner, _)| *owner != seat);
    }

    pub fn can_undo(&self, seat: Seat) -> bool {
        self.undo_stack.iter().any(|(owner, _)| *owner == seat)
    }

    pub fn can_redo(&self, seat: Seat) -> bool {
        self.redo_stack.iter().any(|(owner, _)| *owner == seat)
    }

    pub fn undo(&mut self, seat: Seat, current_draft: &[String]) -> Option<Draft> {
        transfer_draft(&mut self.undo_stack, &mut self.redo_stack, seat, current_draft)
    }

    pub fn redo(&mut self, seat: Seat, current_draft: &[String]) -> Option<Draft> {
        transfer_draft(&mut self.redo_stack, &mut self.undo_stack, seat, current_draft)
    }
}

fn transfer_draft(
    source_stack: &mut Vec<(Seat, Draft)>,
    target_stack: &mut Vec<(Seat, Draft)>,
    seat: Seat,
    current_draft: &[String],
) -> Option<Draft> {
    let (_, draft) =
        source_stack.remove(source_stack.iter().rposition(|(owner, _)| *owner == seat)?);
    target_stack.push((seat, current_draft.to_vec()));
    Some(draft)
}
