//! Words that come and go: banners and messages, and the floaters under them.

use circuitmind_sim::Event;
use egui::{Align2, Pos2, pos2, vec2};
use ferrite::Color;

use super::canvas::Font;
use super::floaters::Floaters;
use super::overlay::Lens;
use super::widgets::chamfered;
use super::{Canvas, Footer, Labels, Rank};
use crate::content::Theme;
use crate::easing::ease_out;
use crate::run::Run;

const BANNER_SECONDS: f32 = 2.2;
const MESSAGE_SECONDS: f32 = 3.5;

#[derive(Clone)]
struct Line {
    text: String,
    color: Color,
    born: f32,
}

#[derive(Default)]
pub struct Notices {
    floaters: Floaters,
    /// With the caption over it.
    banner: Option<(Line, String)>,
    messages: Vec<Line>,
    /// What each elite does. They take turns, so some are born in the future.
    elites: Vec<Line>,
    now: f32,
}

impl Notices {
    pub fn set_time(&mut self, now: f32) {
        self.now = now;
        self.floaters.set_time(now);
        self.banner.take_if(|(line, _)| now > line.born + BANNER_SECONDS);
        self.messages.retain(|message| now < message.born + MESSAGE_SECONDS);
        self.elites.retain(|line| now < line.born + MESSAGE_SECONDS);
    }

    pub fn hear(&mut self, event: &Event, run: &Run, theme: &Theme) {
        let colors = theme.colors;
        let state = &run.state;
        self.floaters.hear(event, run, theme);
        match event {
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
                let text = format!("{}: {}", enemy.name, rules.join(". "));
                if self.elites.iter().all(|line| line.text != text) {
                    let born = self.elites.last().map_or(self.now, |it| it.born + MESSAGE_SECONDS);
                    self.elites.push(Line { text, color: colors.danger, born });
                }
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
        self.elites.clear();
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

    pub fn draw_in_world<'a>(&self, canvas: &Canvas<'a>, labels: &mut Labels<'a>, lens: &Lens) {
        self.floaters.draw(canvas, labels, lens);
        for (kind, lines) in [(Footer::Message, &self.messages), (Footer::Elite, &self.elites)] {
            if let Some(line) = lines.first() {
                let bottom = canvas.bounds.bottom() - 18.0;
                labels.offer_footer(kind, self.plated(canvas, line, Font::Small, bottom).0);
            }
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
            let mut banner = canvas.layer();
            banner.paste(layer, at, entrance.min((line.born + BANNER_SECONDS - self.now) / 0.4));
            labels.add(Rank::Notice, "banner", banner);
        }
    }

    /// The messages in sight that name a file or a call.
    #[cfg(test)]
    pub fn complaints(&self) -> Vec<&str> {
        let texts = self.messages.iter().map(|message| message.text.as_str());
        texts.filter(|text| text.contains(": ")).collect()
    }

    /// For a screen that hides play, where they are among the labels.
    pub fn draw_messages(&self, canvas: &mut Canvas) {
        let mut bottom = canvas.bounds.bottom() - 66.0;
        for message in &self.messages {
            let (layer, height) = self.plated(canvas, message, Font::Strong, bottom);
            canvas.paste(layer, egui::Vec2::ZERO, 1.0);
            bottom -= height;
        }
    }

    /// A line on a plate that stands on `bottom`, and the height that it takes up.
    fn plated<'a>(
        &self,
        canvas: &Canvas<'a>,
        line: &Line,
        font: Font,
        bottom: f32,
    ) -> (Canvas<'a>, f32) {
        let mut layer = canvas.layer();
        let entrance = canvas.entrance(line.born);
        let mut words = canvas.layer();
        let text = words.paragraph(pos2(16.0, 7.0), 760.0, &line.text, font, line.color);
        let size = text.size() + vec2(32.0, 14.0);
        let plate = egui::Rect::from_min_size(Pos2::ZERO, size);
        layer.plate(plate);
        layer.outline(chamfered(plate, 5.0), 1.0, line.color.with_alpha(0.5));
        layer.paste(words, egui::Vec2::ZERO, 1.0);
        let at = vec2(canvas.bounds.center().x - size.x / 2.0, bottom - size.y * entrance);
        let opacity = entrance.min((line.born + MESSAGE_SECONDS - self.now) / 0.4);
        let mut placed = canvas.layer();
        placed.paste(layer, at, opacity);
        (placed, (size.y + 4.0) * entrance)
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
