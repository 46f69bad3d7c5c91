//! One selection for mouse, keyboard and gamepad: the pointer moves it, and so do the four
//! directions.

use egui::{Pos2, Rect, Vec2};
use ferrite::app::Button;

use crate::controls::{
    BACK, CONFIRM, DOWN, LEFT, LIFT, NEXT_PAGE, PREVIOUS_PAGE, RIGHT, SALVAGE, UP,
};
use crate::sound::{Cue, SoundQueue};

/// What the player did on a screen, whatever the device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Move(Vec2),
    Point(Pos2),
    Grab(Pos2),
    Release(Pos2),
    /// Rows down a list; negative is up.
    Scroll(isize),
    /// Pages onward; negative is back.
    Turn(isize),
    Confirm,
    Back,
    Lift,
    Salvage,
}

impl Gesture {
    pub fn of_button(button: Button) -> Option<Self> {
        let gestures = [
            (LEFT, Self::Move(Vec2::LEFT)),
            (RIGHT, Self::Move(Vec2::RIGHT)),
            (UP, Self::Move(Vec2::UP)),
            (DOWN, Self::Move(Vec2::DOWN)),
            (PREVIOUS_PAGE, Self::Turn(-1)),
            (NEXT_PAGE, Self::Turn(1)),
            (CONFIRM, Self::Confirm),
            (BACK, Self::Back),
            (LIFT, Self::Lift),
            (SALVAGE, Self::Salvage),
        ];
        gestures.into_iter().find(|(binding, _)| binding.has(button)).map(|(_, gesture)| gesture)
    }

    pub fn of_pointer(event: &egui::Event) -> Option<Self> {
        use egui::{Event, PointerButton::Primary};
        match *event {
            Event::PointerMoved(at) => Some(Self::Point(at)),
            Event::PointerButton { pos, button: Primary, pressed: true, .. } => {
                Some(Self::Grab(pos))
            }
            Event::PointerButton { pos, button: Primary, pressed: false, .. } => {
                Some(Self::Release(pos))
            }
            Event::MouseWheel { delta, .. } if delta.y != 0.0 => {
                Some(Self::Scroll(-delta.y.signum() as isize))
            }
            _ => None,
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum CursorAction<T> {
    Choose(T),
    Drag { from: T, to: T },
}

/// Rests on one of a screen's widgets.
pub struct Cursor<T> {
    pub at: T,
    /// Where the mouse button went down, and where the pointer is now.
    grabbed: Option<(T, Pos2)>,
}

impl<T: Copy + PartialEq> Cursor<T> {
    pub fn new(at: T) -> Self {
        Self { at, grabbed: None }
    }

    pub fn follow(
        &mut self,
        gesture: Gesture,
        widgets: &[(T, Rect)],
        sounds: &mut SoundQueue,
    ) -> Option<CursorAction<T>> {
        let under = |point| {
            widgets.iter().find(|(_, rect)| rect.contains(point)).map(|&(widget, _)| widget)
        };
        match gesture {
            Gesture::Move(direction) => self.go_to(self.neighbour(direction, widgets), sounds),
            Gesture::Point(point) => {
                self.go_to(under(point), sounds);
                self.grabbed = self.grabbed.map(|(from, _)| (from, point));
            }
            Gesture::Grab(point) => self.grabbed = under(point).map(|from| (from, point)),
            Gesture::Release(point) => {
                let from = self.grabbed.take()?.0;
                let to = under(point)?;
                self.at = to;
                return Some(if from == to {
                    CursorAction::Choose(to)
                } else {
                    CursorAction::Drag { from, to }
                });
            }
            Gesture::Confirm => return Some(CursorAction::Choose(self.at)),
            _ => {}
        }
        None
    }

    fn go_to(&mut self, widget: Option<T>, sounds: &mut SoundQueue) {
        if widget.is_some_and(|widget| std::mem::replace(&mut self.at, widget) != widget) {
            sounds.play(Cue::Focus);
        }
    }

    /// What the mouse is holding, and where.
    pub fn dragging(&self) -> Option<(T, Pos2)> {
        self.grabbed
    }

    /// The nearest widget that lies wholly in `direction`.
    /// Straying to the side counts threefold, and going left or right keeps to the row if it can.
    fn neighbour(&self, direction: Vec2, widgets: &[(T, Rect)]) -> Option<T> {
        let Some(&(_, here)) = widgets.iter().find(|(widget, _)| *widget == self.at) else {
            return widgets.first().map(|&(widget, _)| widget);
        };
        let cost = |there: Rect| {
            let offset = there.center() - here.center();
            let gaps = offset.abs() - (here.size() + there.size()) / 2.0;
            let ahead = gaps.dot(direction.abs());
            let aside = gaps.dot(direction.rot90().abs()).max(0.0);
            let off_the_row = if aside > 0.0 { 1e4 * direction.x.abs() } else { 0.0 };
            let cost = ahead + 3.0 * aside + off_the_row + offset.length() / 100.0;
            (offset.dot(direction) > 0.0 && ahead > -1.0).then_some(cost)
        };
        let costs = widgets.iter().filter_map(|&(widget, there)| Some((widget, cost(there)?)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(widget, _)| widget)
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;
    use crate::ui::widgets::rect;

    fn widgets() -> [(char, Rect); 3] {
        [
            ('a', rect(0.0, 0.0, 10.0, 10.0)),
            ('b', rect(40.0, 0.0, 10.0, 10.0)),
            ('c', rect(12.0, 30.0, 10.0, 10.0)),
        ]
    }

    #[test]
    fn directions_prefer_the_same_row_and_stop_at_the_edge() {
        let mut cursor = Cursor::new('a');
        let visited = [Vec2::RIGHT, Vec2::RIGHT, Vec2::DOWN, Vec2::UP].map(|direction| {
            cursor.follow(Gesture::Move(direction), &widgets(), &mut SoundQueue::default());
            cursor.at
        });
        assert_eq!(visited, ['b', 'b', 'c', 'a']);
    }

    #[test]
    fn a_release_acts_only_after_a_grab() {
        let mut cursor = Cursor::new('c');
        let on_a = pos2(5.0, 5.0);
        let on_b = pos2(45.0, 5.0);
        let gestures = [Gesture::Release(on_a), Gesture::Grab(on_a), Gesture::Release(on_b)];
        let actions =
            gestures.map(|gesture| cursor.follow(gesture, &widgets(), &mut SoundQueue::default()));
        assert_eq!(actions, [None, None, Some(CursorAction::Drag { from: 'a', to: 'b' })]);
    }
}
