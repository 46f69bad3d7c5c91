//! Prompts for one control at a time, in the player's own buttons and in any room, until each has
//! been used once.

use circuitmind_sim::{Event, State, Uid};
use egui::{Align2, pos2, vec2};

use crate::controls::{self, Binding};
use crate::glyph::Glyph;
use crate::run::Run;
use crate::save::{Save, Store};
use crate::ui::canvas::Font;
use crate::ui::widgets::chamfered;
use crate::ui::{Canvas, Footer, Labels};

/// A prompt stays, ticked, for this long after it has been obeyed.
const PRAISE_SECONDS: f32 = 0.7;
const TURN_SECONDS: f32 = 5.0;
/// Half a prompt's height.
const MIDDLE: f32 = 17.0;

struct Lesson {
    id: &'static str,
    text: &'static str,
    bindings: &'static [Binding],
    /// Whether there is any point in trying it now.
    is_timely: fn(&Run) -> bool,
}

/// In order of urgency.
const LESSONS: [Lesson; 9] = [
    Lesson {
        id: "strike",
        text: "Strike",
        bindings: &[controls::STRIKE],
        is_timely: |run| run.state.room.cleared || enemy_within(&run.state, 3.5),
    },
    Lesson {
        id: "run",
        text: "Run",
        bindings: &[controls::RUN_LEFT, controls::RUN_RIGHT],
        is_timely: |_| true,
    },
    Lesson {
        id: "shoot",
        text: "Shoot",
        bindings: &[controls::SHOOT],
        is_timely: |run| run.state.room.cleared || enemy_within(&run.state, 12.0),
    },
    Lesson {
        id: "jump",
        text: "Jump, and hold to go higher",
        bindings: &[controls::JUMP],
        is_timely: |_| true,
    },
    Lesson {
        id: "dash",
        text: "Dash through danger",
        bindings: &[controls::DASH],
        is_timely: |_| true,
    },
    Lesson {
        id: "skill-1",
        text: "Use your skill",
        bindings: &[controls::SKILLS[0]],
        is_timely: |run| skill_is_of_use(&run.state, 0),
    },
    Lesson {
        id: "skill-2",
        text: "Use your second skill",
        bindings: &[controls::SKILLS[1]],
        is_timely: |run| skill_is_of_use(&run.state, 1),
    },
    Lesson {
        id: "drop",
        text: "Drop through the platform",
        bindings: &[controls::DROP],
        is_timely: on_a_platform,
    },
    Lesson {
        id: "inventory",
        text: "Open the inventory",
        bindings: &[controls::INVENTORY],
        is_timely: |run| run.state.room.cleared || !run.state.inventory.bag.is_empty(),
    },
];

/// Whether the run itself shows that it has been done: steps that were skipped or resumed were
/// never heard, and a beam makes no event of a shot.
fn shows(run: &Run, lesson: &Lesson) -> bool {
    match lesson.id {
        "strike" => run.last_swing.is_some(),
        "shoot" => run.state.player.since_shot != u32::MAX,
        "run" | "jump" => run.state.summary.rooms >= 2,
        _ => false,
    }
}

fn enemy_within(state: &State, metres: f32) -> bool {
    state
        .enemies
        .iter()
        .any(|enemy| enemy.body.position.distance(state.player.body.position) < metres)
}

fn skill_is_of_use(state: &State, index: usize) -> bool {
    let is_ready = state.player.skills[index].as_ref().is_some_and(|it| it.remaining <= 0.0);
    is_ready && !state.enemies.is_empty()
}

fn on_a_platform(run: &Run) -> bool {
    let body = &run.state.player.body;
    let platforms = &run.state.layout(&run.rules).platforms;
    let mut level =
        platforms.iter().filter(|platform| (platform.max.y - body.position.y).abs() < 0.05);
    body.grounded
        && level.any(|platform| (platform.min.x..=platform.max.x).contains(&body.position.x))
}

#[derive(Default)]
pub struct Coach {
    showing: Option<Prompt>,
}

#[derive(Clone, Copy)]
struct Prompt {
    /// An index into [`LESSONS`].
    lesson: usize,
    /// When it appeared, and when it was obeyed.
    since: f32,
    obeyed: Option<f32>,
}

impl Coach {
    /// The id of the lesson that is waiting to be obeyed.
    #[cfg(test)]
    pub fn lesson(&self) -> Option<&'static str> {
        let waiting = self.showing.filter(|prompt| prompt.obeyed.is_none())?;
        Some(LESSONS[waiting.lesson].id)
    }

    /// Call it when the drop button goes down, which makes no event.
    pub fn hear_drop(run: &Run, store: &mut Store) {
        if on_a_platform(run) {
            Self::learn("drop", store);
        }
    }

    /// A control counts as learned whenever it is used, prompted or not.
    pub fn hear(event: &Event, store: &mut Store) {
        match event {
            Event::Footstep { .. } => Self::learn("run", store),
            Event::Jumped { .. } => Self::learn("jump", store),
            Event::Dashed { .. } => Self::learn("dash", store),
            Event::Swung { .. } => Self::learn("strike", store),
            Event::Fired { by: Uid::PLAYER, .. } => Self::learn("shoot", store),
            Event::SkillUsed { index: 0, .. } => Self::learn("skill-1", store),
            Event::SkillUsed { index: 1, .. } => Self::learn("skill-2", store),
            _ => {}
        }
    }

    pub fn learn(id: &str, store: &mut Store) {
        if !store.get().learned.contains(id) {
            store.edit(|save| save.learned.insert(id.into()));
        }
    }

    pub fn update(&mut self, run: &Run, save: &Save, now: f32) {
        let learned = |lesson: &Lesson| save.learned.contains(lesson.id) || shows(run, lesson);
        let is_due = |index: &usize| {
            let lesson = &LESSONS[*index];
            run.state.outcome.is_none() && !learned(lesson) && (lesson.is_timely)(run)
        };
        // One that is ignored gives the next a turn. Otherwise the most urgent comes first.
        let waiting = self.showing.filter(|it| it.obeyed.is_none() && is_due(&it.lesson));
        let first = waiting.map_or(0, |it| it.lesson + usize::from(now > it.since + TURN_SECONDS));
        let due = (first..LESSONS.len()).chain(0..first).find(is_due);
        match &mut self.showing {
            Some(Prompt { lesson, obeyed: obeyed @ None, .. }) if learned(&LESSONS[*lesson]) => {
                *obeyed = Some(now)
            }
            Some(Prompt { obeyed: Some(obeyed), .. }) if now < *obeyed + PRAISE_SECONDS => {}
            Some(Prompt { lesson, obeyed: None, .. }) if Some(*lesson) == due => {}
            showing => *showing = due.map(|lesson| Prompt { lesson, since: now, obeyed: None }),
        }
    }

    pub fn draw<'a>(&self, canvas: &Canvas<'a>, labels: &mut Labels<'a>) {
        let Some(Prompt { lesson, since, obeyed }) = self.showing else { return };
        let colors = canvas.colors;
        let Lesson { text, bindings, .. } = &LESSONS[lesson];
        let mut words = canvas.layer();
        let tint = if obeyed.is_some() { colors.good } else { colors.accent };
        let most = if bindings.len() == 1 { 2 } else { 1 };
        let keys = bindings
            .iter()
            .flat_map(|&binding| canvas.bindings.labels(binding, canvas.device).take(most));
        let mut x = 16.0;
        for (index, key) in keys.enumerate() {
            if index > 0 && most > 1 {
                let or = words.text(
                    pos2(x, MIDDLE),
                    Align2::LEFT_CENTER,
                    "or",
                    Font::Small,
                    colors.muted,
                );
                x = or.right() + 6.0;
            }
            let width = (words.measure(&key, Font::Strong).x + 16.0).max(28.0);
            let cap = Align2::LEFT_CENTER.anchor_size(pos2(x, MIDDLE), vec2(width, 22.0));
            words.polygon(chamfered(cap, 6.0), if obeyed.is_some() { tint } else { colors.text });
            words.text(cap.center(), Align2::CENTER_CENTER, &key, Font::Strong, colors.on_accent);
            x = cap.right() + 6.0;
        }
        let at = pos2(x + 6.0, MIDDLE);
        x = words.text(at, Align2::LEFT_CENTER, text, Font::Strong, colors.text).right() + 20.0;
        if obeyed.is_some() {
            words.glyph(Glyph::Tick, pos2(x, MIDDLE), 20.0, tint);
            x += 24.0;
        }
        let mut whole = canvas.layer();
        let entrance = canvas.entrance(since);
        whole.panel(egui::Rect::from_min_size(egui::Pos2::ZERO, vec2(x, 2.0 * MIDDLE)), tint);
        whole.paste(words, egui::Vec2::ZERO, 1.0);
        let leaving = obeyed.map_or(1.0, |obeyed| (obeyed + PRAISE_SECONDS - canvas.time) / 0.2);
        let corner = canvas.bounds.center_bottom() - vec2(x / 2.0, 34.0 + 16.0 * entrance);
        let mut prompt = canvas.layer();
        prompt.paste(whole, corner.to_vec2(), entrance.min(leaving));
        labels.offer_footer(Footer::Lesson, prompt);
    }
}
