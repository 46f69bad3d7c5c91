//! Words that come and go: damage numbers and affix names in the world, banners and messages over
//! it.

use circuitmind_sim::{Event, Hit, Team, Uid, Vec2, Weight, vec2 as metres};
use egui::{Align2, Pos2, pos2, vec2};
use ferrite::Color;

use super::canvas::Font;
use super::overlay::Lens;
use super::widgets::chamfered;
use super::{Canvas, figure};
use crate::content::Theme;
use crate::easing::ease_out;
use crate::run::Run;

const FLOAT_SECONDS: f32 = 0.9;
const BANNER_SECONDS: f32 = 2.2;
const MESSAGE_SECONDS: f32 = 3.5;
/// Hits on one target this close together share a number: a shotgun shows one, not eight.
const MERGE_SECONDS: f32 = 0.09;
const MOST_FLOATERS: usize = 40;

struct Floater {
    text: String,
    font: Font,
    color: Color,
    position: Vec2,
    born: f32,
    /// What it counts, if it is a number.
    tally: Option<Tally>,
    sum: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Tally {
    Damage(Uid),
    Health,
    Barrier,
    Scrap,
}

impl Tally {
    fn unit(self) -> &'static str {
        match self {
            Self::Damage(_) => "",
            Self::Health => " HP",
            Self::Barrier => " barrier",
            Self::Scrap => " scrap",
        }
    }
}

#[derive(Clone)]
struct Line {
    text: String,
    color: Color,
    born: f32,
}

#[derive(Default)]
pub struct Notices {
    floaters: Vec<Floater>,
    /// With the caption over it.
    banner: Option<(Line, String)>,
    messages: Vec<Line>,
    now: f32,
}

impl Notices {
    pub fn set_time(&mut self, now: f32) {
        self.now = now;
        self.floaters.retain(|floater| now < floater.born + FLOAT_SECONDS);
        self.banner.take_if(|(line, _)| now > line.born + BANNER_SECONDS);
        self.messages.retain(|message| now < message.born + MESSAGE_SECONDS);
    }

    pub fn hear(&mut self, event: &Event, run: &Run, theme: &Theme) {
        let colors = theme.colors;
        let state = &run.state;
        let overhead = state.player.body.position + metres(0.0, 2.0);
        match event {
            Event::Hit(hit) => self.number(hit, theme),
            Event::Evaded { .. } => self.label("Evaded", colors.text, overhead),
            Event::Triggered { name, position, .. } | Event::ConditionMet { name, position } => {
                self.label(name, colors.accent, *position + metres(0.0, 1.4));
            }
            Event::SkillUsed { index, .. } => {
                let skill = state.player.skills.get(*index).and_then(Option::as_ref);
                self.label(skill.map_or("", |skill| &skill.name), colors.accent, overhead);
            }
            Event::Killed { executed: true, position, .. } => {
                self.label("Executed", colors.system_override, *position + metres(0.0, 2.0));
            }
            Event::Healed { amount, .. } if *amount >= 1.0 => {
                self.gain(Tally::Health, *amount, colors.good, overhead)
            }
            Event::BarrierGained { amount } => {
                self.gain(Tally::Barrier, *amount, colors.barrier, overhead)
            }
            Event::ScrapGained { amount, position } => {
                self.gain(Tally::Scrap, *amount as f32, colors.scrap, *position - metres(0.0, 0.9))
            }
            Event::PickedUp { name, rarity, .. } => {
                self.say(format!("Picked up {name}"), theme.rarity(*rarity))
            }
            Event::Equipped { name, rarity, .. } => {
                self.say(format!("Equipped {name}"), theme.rarity(*rarity))
            }
            Event::Salvaged { scrap, .. } => {
                self.say(format!("Salvaged for {scrap} scrap"), colors.scrap)
            }
            Event::Refused(refusal) => self.say(refusal.to_string(), colors.danger),
            Event::EnemySpawned { uid, .. } => {
                let Some(enemy) = state.enemy(*uid).filter(|enemy| !enemy.elite.is_empty()) else {
                    return;
                };
                let rules: Vec<_> =
                    enemy.elite.iter().filter_map(|id| Some(run.rules.elite(id)?.text())).collect();
                self.say(format!("{}: {}", enemy.name, rules.join(". ")), colors.danger);
            }
            Event::RoomEntered { .. } => self.enter_room(run, theme),
            Event::WaveStarted { wave: wave @ 2.., of } => {
                self.announce(format!("Wave {wave} of {of}"), "", colors.text)
            }
            Event::PhaseChanged { phase, .. } => {
                self.announce(format!("Phase {}", phase + 1), "", colors.danger)
            }
            Event::RoomCleared if state.outcome.is_none() => {
                self.announce("Room clear".into(), "The doors are open", colors.good)
            }
            _ => {}
        }
    }

    pub fn enter_room(&mut self, run: &Run, theme: &Theme) {
        self.floaters.clear();
        let room = run.state.layout(&run.rules);
        let sector = run.state.sector(&run.rules);
        self.announce(room.name.to_string(), &sector.name, theme.colors.text);
    }

    pub fn say(&mut self, text: String, color: Color) {
        self.messages.retain(|message| message.text != text);
        self.messages.insert(0, Line { text, color, born: self.now });
        self.messages.truncate(3);
    }

    fn announce(&mut self, text: String, caption: &str, color: Color) {
        self.banner = Some((Line { text, color, born: self.now }, caption.to_owned()));
    }

    fn gain(&mut self, tally: Tally, amount: f32, color: Color, position: Vec2) {
        let sum = amount + self.take_recent(tally).map_or(0.0, |recent| recent.sum);
        let text = format!("+{}{}", figure(sum), tally.unit());
        let position = self.free_place(position);
        self.push(Floater {
            text,
            font: Font::Caption,
            color,
            position,
            born: self.now,
            tally: Some(tally),
            sum,
        });
    }

    /// Removes the number that a new one of this kind should add to.
    fn take_recent(&mut self, tally: Tally) -> Option<Floater> {
        let window = if let Tally::Damage(_) = tally { MERGE_SECONDS } else { FLOAT_SECONDS };
        let recent =
            |floater: &Floater| self.now - floater.born < window && floater.tally == Some(tally);
        let index = self.floaters.iter().position(recent)?;
        Some(self.floaters.remove(index))
    }

    fn number(&mut self, hit: &Hit, theme: &Theme) {
        let merged = self.take_recent(Tally::Damage(hit.target));
        let sum = hit.amount + merged.as_ref().map_or(0.0, |recent| recent.sum);
        let amount = format!("{:.0}", sum.max(1.0));
        let (text, font, color) = match hit {
            Hit { target: Uid::PLAYER, .. } => {
                (format!("−{amount}"), Font::Heading, theme.colors.danger)
            }
            Hit { blocked: true, .. } => {
                (format!("{amount} blocked"), Font::Strong, theme.colors.muted)
            }
            Hit { critical: true, .. } => {
                (format!("{amount}!"), Font::Title, theme.blow(Team::Player, hit.tags))
            }
            Hit { weight: Weight::Tick, .. } => {
                (amount, Font::Strong, theme.blow(Team::Player, hit.tags))
            }
            _ => (amount, Font::Heading, theme.colors.text),
        };
        let position = match merged {
            Some(recent) => recent.position,
            None => self.free_place(hit.position + metres(hit.direction.x * 0.5, 0.7)),
        };
        self.push(Floater {
            text,
            font,
            color,
            position,
            born: self.now,
            tally: Some(Tally::Damage(hit.target)),
            sum,
        });
    }

    /// An affix that fires on every hit shows its name once at a time.
    fn label(&mut self, text: &str, color: Color, position: Vec2) {
        if self.floaters.iter().all(|floater| floater.text != text) {
            self.push(Floater {
                text: text.to_owned(),
                font: Font::Caption,
                color,
                position: self.free_place(position),
                born: self.now,
                tally: None,
                sum: 0.0,
            });
        }
    }

    fn push(&mut self, floater: Floater) {
        self.floaters.drain(..self.floaters.len().saturating_sub(MOST_FLOATERS));
        self.floaters.push(floater);
    }

    /// `position`, or above it if something is floating there already.
    fn free_place(&self, position: Vec2) -> Vec2 {
        let taken = |place: Vec2| {
            self.floaters.iter().any(|other| {
                let apart = other.position + metres(0.0, rise(self.now - other.born)) - place;
                apart.x.abs() < 1.3 && apart.y.abs() < 0.46
            })
        };
        (0..9)
            .map(|row| position + metres(0.0, 0.24 * row as f32))
            .find(|&place| !taken(place))
            .unwrap_or(position)
    }

    pub fn draw_in_world(&self, canvas: &mut Canvas, lens: &Lens) {
        for floater in &self.floaters {
            let age = self.now - floater.born;
            let mut layer = canvas.layer();
            layer.outlined_text(
                Pos2::ZERO,
                Align2::CENTER_CENTER,
                &floater.text,
                floater.font,
                floater.color,
            );
            let pop = if floater.tally.is_some() { 1.5 - 0.5 * ease_out(age / 0.15) } else { 1.0 };
            // It shrinks away: faded, the rim would show through the letters.
            let scale = pop * ease_out((FLOAT_SECONDS - age) / 0.2);
            let offset = lens.point(floater.position, rise(age)).to_vec2();
            canvas.paste_scaled(layer, offset, scale, 1.0);
        }
        if let Some((line, caption)) = &self.banner {
            let mut layer = canvas.layer();
            let entrance = canvas.entrance(line.born);
            let title = layer.outlined_text(
                Pos2::ZERO,
                Align2::CENTER_CENTER,
                &line.text,
                Font::Title,
                line.color,
            );
            let rule = vec2(title.width() / 2.0 * ease_out((self.now - line.born) * 2.0), 0.0);
            let points = [title.center_bottom() - rule, title.center_bottom() + rule];
            layer.line(points, 3.0, layer.colors.accent);
            layer.outlined_text(
                title.center_bottom() + vec2(0.0, 8.0),
                Align2::CENTER_TOP,
                caption,
                Font::Caption,
                layer.colors.text,
            );
            let at = vec2(canvas.bounds.center().x - 40.0 * (1.0 - entrance), 136.0);
            canvas.paste(layer, at, entrance.min((line.born + BANNER_SECONDS - self.now) / 0.4));
        }
    }

    /// The messages in sight that name a file or a call.
    #[cfg(test)]
    pub fn complaints(&self) -> Vec<&str> {
        let texts = self.messages.iter().map(|message| message.text.as_str());
        texts.filter(|text| text.contains(": ")).collect()
    }

    /// Messages show over every screen, newest lowest.
    pub fn draw_messages(&self, canvas: &mut Canvas) {
        let mut bottom = canvas.bounds.bottom() - 66.0;
        for message in &self.messages {
            let mut layer = canvas.layer();
            let entrance = canvas.entrance(message.born);
            let mut words = canvas.layer();
            let text =
                words.paragraph(pos2(16.0, 7.0), 760.0, &message.text, Font::Strong, message.color);
            let size = text.size() + vec2(32.0, 14.0);
            let plate = egui::Rect::from_min_size(Pos2::ZERO, size);
            layer.plate(plate);
            layer.outline(chamfered(plate, 5.0), 1.0, message.color.with_alpha(0.5));
            layer.paste(words, egui::Vec2::ZERO, 1.0);
            let at = vec2(canvas.bounds.center().x - size.x / 2.0, bottom - size.y * entrance);
            let opacity = entrance.min((message.born + MESSAGE_SECONDS - self.now) / 0.4);
            canvas.paste(layer, at, opacity);
            bottom -= (size.y + 4.0) * entrance;
        }
    }
}

/// Along the top of every screen, for as long as progress is not being saved.
pub fn saving_trouble(canvas: &mut Canvas, trouble: &str) {
    let mut words = canvas.layer();
    let text = format!("Progress is not being saved: {trouble}");
    let width = canvas.bounds.width() - 48.0;
    let size =
        words.clipped(pos2(12.0, 11.0), width, &text, Font::Small, canvas.colors.danger).size();
    let plate =
        Align2::CENTER_TOP.anchor_size(canvas.bounds.center_top(), vec2(size.x + 24.0, 22.0));
    canvas.plate(plate);
    canvas.paste(words, plate.min.to_vec2(), 1.0);
}

/// Metres that a floater has climbed.
fn rise(age: f32) -> f32 {
    0.8 * ease_out(age / FLOAT_SECONDS)
}
