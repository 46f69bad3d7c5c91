//! Words that come and go: damage numbers and affix names in the world, banners and messages over
//! it.

use circuitmind_sim::{Event, Hit, Team, Uid, Vec2, Weight, vec2 as metres};
use egui::{Align2, Pos2, pos2, vec2};
use ferrite::Color;

use super::canvas::Type;
use super::overlay::Lens;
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
    style: Type,
    color: Color,
    position: Vec2,
    born: f32,
    /// What a number counts, and its sum.
    tally: Option<(Tally, f32)>,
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
            Event::Evaded { .. } => {
                self.float("Evaded".into(), Type::Caption, colors.text, overhead)
            }
            Event::Triggered { name, position, .. } | Event::ConditionMet { name, position } => {
                self.float(
                    name.to_string(),
                    Type::Caption,
                    colors.accent,
                    *position + metres(0.0, 1.4),
                );
            }
            Event::SkillUsed { index, .. } => {
                let name = state
                    .player
                    .skills
                    .get(*index)
                    .and_then(Option::as_ref)
                    .map(|skill| skill.name.to_string());
                self.float(name.unwrap_or_default(), Type::Caption, colors.accent, overhead);
            }
            Event::Killed { executed: true, position, .. } => {
                self.float(
                    "Executed".into(),
                    Type::Caption,
                    colors.system_override,
                    *position + metres(0.0, 2.0),
                );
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
        let sum = amount + self.take_recent(tally).map_or(0.0, |(_, sum)| sum);
        let text = format!("+{}{}", figure(sum), tally.unit());
        let position = self.free_place(position);
        self.push(Floater {
            text,
            style: Type::Caption,
            color,
            position,
            born: self.now,
            tally: Some((tally, sum)),
        });
    }

    /// Removes the number that a new one of this kind should add to, and gives its place and its
    /// sum.
    fn take_recent(&mut self, tally: Tally) -> Option<(Vec2, f32)> {
        let window = if let Tally::Damage(_) = tally { MERGE_SECONDS } else { FLOAT_SECONDS };
        let recent = |it: &Floater| {
            self.now - it.born < window && it.tally.is_some_and(|(kind, _)| kind == tally)
        };
        let floater = self.floaters.remove(self.floaters.iter().position(recent)?);
        Some((floater.position, floater.tally?.1))
    }

    fn number(&mut self, hit: &Hit, theme: &Theme) {
        let merged = self.take_recent(Tally::Damage(hit.target));
        let sum = hit.amount + merged.map_or(0.0, |(_, sum)| sum);
        let amount = format!("{:.0}", sum.max(1.0));
        let (text, style, color) = match hit {
            Hit { target: Uid::PLAYER, .. } => {
                (format!("−{amount}"), Type::Heading, theme.colors.danger)
            }
            Hit { blocked: true, .. } => {
                (format!("{amount} blocked"), Type::Strong, theme.colors.muted)
            }
            Hit { critical: true, .. } => {
                (format!("{amount}!"), Type::Title, theme.blow(Team::Player, hit.tags))
            }
            Hit { weight: Weight::Tick, .. } => {
                (amount, Type::Strong, theme.blow(Team::Player, hit.tags))
            }
            _ => (amount, Type::Heading, theme.colors.text),
        };
        let position = merged.map_or_else(
            || self.free_place(hit.position + metres(hit.direction.x * 0.5, 0.7)),
            |(place, _)| place,
        );
        self.push(Floater {
            text,
            style,
            color,
            position,
            born: self.now,
            tally: Some((Tally::Damage(hit.target), sum)),
        });
    }

    /// An affix that fires on every hit shows its name once at a time.
    fn float(&mut self, text: String, style: Type, color: Color, position: Vec2) {
        if style != Type::Caption || self.floaters.iter().all(|floater| floater.text != text) {
            self.push(Floater {
                text,
                style,
                color,
                position: self.free_place(position),
                born: self.now,
                tally: None,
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
            layer.rimmed(
                Pos2::ZERO,
                Align2::CENTER_CENTER,
                &floater.text,
                floater.style,
                floater.color,
            );
            let pop = if floater.tally.is_some() { 1.5 - 0.5 * ease_out(age / 0.15) } else { 1.0 };
            // It shrinks away: faded, the rim would show through the letters.
            let scale = pop * ease_out((FLOAT_SECONDS - age) / 0.2);
            canvas.paste_scaled(
                layer,
                lens.point(floater.position, rise(age)).to_vec2(),
                scale,
                1.0,
            );
        }
        if let Some((line, caption)) = &self.banner {
            let mut layer = canvas.layer();
            let entrance = canvas.entrance(line.born);
            let title = layer.rimmed(
                Pos2::ZERO,
                Align2::CENTER_CENTER,
                &line.text,
                Type::Title,
                line.color,
            );
            let rule = vec2(title.width() / 2.0 * ease_out((self.now - line.born) * 2.0), 0.0);
            layer.line(
                [title.center_bottom() - rule, title.center_bottom() + rule],
                3.0,
                layer.colors.accent,
            );
            layer.rimmed(
                title.center_bottom() + vec2(0.0, 8.0),
                Align2::CENTER_TOP,
                caption,
                Type::Caption,
                layer.colors.text,
            );
            let at = vec2(canvas.bounds.center().x - 40.0 * (1.0 - entrance), 136.0);
            canvas.paste(layer, at, entrance.min((line.born + BANNER_SECONDS - self.now) / 0.4));
        }
    }

    /// Messages show over every screen, newest lowest.
    pub fn draw_messages(&self, canvas: &mut Canvas) {
        let mut bottom = canvas.bounds.bottom() - 66.0;
        for message in &self.messages {
            let mut layer = canvas.layer();
            let entrance = canvas.entrance(message.born);
            let mut words = canvas.layer();
            let size = words
                .paragraph(pos2(16.0, 7.0), 760.0, &message.text, Type::Strong, message.color)
                .size()
                + vec2(32.0, 14.0);
            let plate = egui::Rect::from_min_size(Pos2::ZERO, size);
            layer.plate(plate);
            layer.outline(
                super::widgets::chamfered(plate, 5.0),
                1.0,
                message.color.with_alpha(0.5),
            );
            layer.paste(words, egui::Vec2::ZERO, 1.0);
            let at = vec2(canvas.bounds.center().x - size.x / 2.0, bottom - size.y * entrance);
            canvas.paste(
                layer,
                at,
                entrance.min((message.born + MESSAGE_SECONDS - self.now) / 0.4),
            );
            bottom -= (size.y + 4.0) * entrance;
        }
    }
}

/// Metres that a floater has climbed.
fn rise(age: f32) -> f32 {
    0.8 * ease_out(age / FLOAT_SECONDS)
}
