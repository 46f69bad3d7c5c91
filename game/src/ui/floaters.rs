//! Numbers and affixes' names, which float for a moment by what caused them.

use circuitmind_sim::{Event, Hit, Team, Uid, Vec2, Weight, vec2 as metres};
use egui::{Align2, Pos2, Rect, vec2};
use ferrite::Color;

use super::canvas::Font;
use super::overlay::Lens;
use super::{Canvas, Labels, Rank, figure};
use crate::content::Theme;
use crate::easing::ease_out;
use crate::run::Run;

const FLOAT_SECONDS: f32 = 0.75;
const RISE_METRES: f32 = 0.3;
/// Hits on one victim add up while they come this close together, but not for ever.
const MERGE_SECONDS: f32 = 0.45;
const LONGEST_SUM_SECONDS: f32 = 2.0;
/// So do hits on enemies this near to each other.
const PACK_METRES: f32 = 1.6;
const MOST_NUMBERS: usize = 10;
const MOST_NAMES: usize = 3;

/// There is at most one floater for each.
#[derive(Clone, PartialEq, Hash)]
enum Subject {
    Damage(Uid),
    /// With its unit.
    Gain(&'static str),
    Name(String),
}

struct Floater {
    subject: Subject,
    text: String,
    font: Font,
    color: Color,
    position: Vec2,
    /// When it last changed.
    born: f32,
    sum: Sum,
}

#[derive(Clone, Copy, Default)]
struct Sum {
    amount: f32,
    since: f32,
    has_critical: bool,
}

impl Floater {
    fn is_name(&self) -> bool {
        matches!(self.subject, Subject::Name(_))
    }
}

#[derive(Default)]
pub struct Floaters {
    /// Oldest first.
    floaters: Vec<Floater>,
    now: f32,
}

impl Floaters {
    pub fn set_time(&mut self, now: f32) {
        self.now = now;
        self.floaters.retain(|floater| now < floater.born + FLOAT_SECONDS);
    }

    pub fn clear(&mut self) {
        self.floaters.clear();
    }

    pub fn hear(&mut self, event: &Event, run: &Run, theme: &Theme) {
        let colors = theme.colors;
        let player = &run.state.player;
        let overhead = player.body.position + metres(0.0, player.body.size.y + 0.3);
        match event {
            Event::Hit(hit) => self.damage(hit, theme),
            Event::Evaded { .. } => self.name("Evaded", colors.text, overhead),
            Event::Triggered { name, position, .. } | Event::ConditionMet { name, position } => {
                let is_on_robot = player.body.centre().distance(*position) < 0.3;
                let place = if is_on_robot { overhead } else { *position + metres(0.0, 0.9) };
                self.name(name, colors.accent, place);
            }
            Event::SkillUsed { index, .. } => {
                let skill = player.skills.get(*index).and_then(Option::as_ref);
                self.name(skill.map_or("", |skill| &skill.name), colors.accent, overhead);
            }
            Event::Killed { executed: true, position, .. } => {
                self.name("Executed", colors.system_override, *position + metres(0.0, 1.4));
            }
            Event::Healed { amount, .. } if *amount >= 1.0 => {
                self.gain("HP", *amount, colors.good, overhead)
            }
            Event::BarrierGained { amount } => {
                self.gain("barrier", *amount, colors.barrier, overhead)
            }
            Event::ScrapGained { amount, position } => {
                self.gain("scrap", *amount as f32, colors.scrap, *position - metres(0.0, 0.9))
            }
            _ => {}
        }
    }

    /// What there is to add to.
    fn sum_so_far(&self, subject: &Subject) -> Sum {
        let running = self.floaters.iter().find(|it| {
            it.subject == *subject
                && self.now < it.born + MERGE_SECONDS
                && self.now < it.sum.since + LONGEST_SUM_SECONDS
        });
        running.map_or(Sum { since: self.now, ..Sum::default() }, |floater| floater.sum)
    }

    fn gain(&mut self, unit: &'static str, amount: f32, color: Color, position: Vec2) {
        let subject = Subject::Gain(unit);
        let mut sum = self.sum_so_far(&subject);
        sum.amount += amount;
        let text = format!("+{} {unit}", figure(sum.amount));
        let font = Font::Strong;
        self.show(Floater { subject, text, font, color, position, born: self.now, sum });
    }

    /// Whose number a hit at `struck` adds to: its victim's, or else a fresh one close by.
    fn tally_for(&self, victim: Uid, struck: Vec2) -> Subject {
        let own = Subject::Damage(victim);
        if victim == Uid::PLAYER || self.floaters.iter().any(|it| it.subject == own) {
            return own;
        }
        let neighbour = self.floaters.iter().find(|it| {
            matches!(it.subject, Subject::Damage(other) if other != Uid::PLAYER)
                && it.position.distance(struck) < PACK_METRES
                && self.now < it.born + MERGE_SECONDS
        });
        neighbour.map_or(own, |it| it.subject.clone())
    }

    fn damage(&mut self, hit: &Hit, theme: &Theme) {
        let struck = hit.position + metres(hit.direction.x * 0.4, 0.6);
        let subject = self.tally_for(hit.target, struck);
        let mut sum = self.sum_so_far(&subject);
        let is_first = sum.amount == 0.0;
        sum.amount += hit.amount;
        sum.has_critical |= hit.critical;
        let amount = format!("{:.0}", sum.amount.max(1.0));
        let tint = theme.blow(Team::Player, hit.tags);
        let (text, font, color) = match hit {
            Hit { target: Uid::PLAYER, .. } => {
                (format!("−{amount}"), Font::Heading, theme.colors.danger)
            }
            _ if sum.has_critical => (format!("{amount}!"), Font::Title, tint),
            Hit { blocked: true, .. } => {
                (format!("{amount} blocked"), Font::Strong, theme.colors.muted)
            }
            Hit { weight: Weight::Tick, .. } => (amount, Font::Strong, tint),
            _ => (amount, Font::Heading, theme.colors.text),
        };
        // A status pulses at its victim's middle, which on a boss is far from the point struck.
        let stays = !is_first && hit.weight == Weight::Tick;
        let earlier = self.floaters.iter().find(|it| stays && it.subject == subject);
        let (position, font) = earlier.map_or((struck, font), |it| (it.position, it.font));
        self.show(Floater { subject, text, font, color, position, born: self.now, sum });
    }

    /// An affix that fires on every hit shows its name once at a time.
    fn name(&mut self, text: &str, color: Color, position: Vec2) {
        let subject = Subject::Name(text.to_owned());
        if self.floaters.iter().all(|floater| floater.subject != subject) {
            let (text, font, sum) = (text.to_owned(), Font::Caption, Sum::default());
            self.show(Floater { subject, text, font, color, position, born: self.now, sum });
        }
    }

    /// The oldest of its kind makes way, but never the player's own damage.
    fn show(&mut self, floater: Floater) {
        self.floaters.retain(|other| other.subject != floater.subject);
        let most = if floater.is_name() { MOST_NAMES } else { MOST_NUMBERS };
        let is_rival = |other: &Floater| {
            other.is_name() == floater.is_name() && other.subject != Subject::Damage(Uid::PLAYER)
        };
        if self.floaters.iter().filter(|other| is_rival(other)).count() >= most
            && let Some(oldest) = self.floaters.iter().position(is_rival)
        {
            self.floaters.remove(oldest);
        }
        self.floaters.push(floater);
    }

    pub fn draw<'a>(&self, canvas: &Canvas<'a>, labels: &mut Labels<'a>, lens: &Lens) {
        for floater in &self.floaters {
            let Floater { subject, text, font, color, position, born, .. } = floater;
            let age = self.now - born;
            let mut words = canvas.layer();
            if let Subject::Gain(_) = subject {
                let size = words.measure(text, *font) + vec2(12.0, 1.0);
                words.plate(Rect::from_center_size(Pos2::ZERO, size));
                words.text(Pos2::ZERO, Align2::CENTER_CENTER, text, *font, *color);
            } else {
                words.outlined_text(Pos2::ZERO, Align2::CENTER_CENTER, text, *font, *color);
            }
            let pop = if floater.is_name() { 1.0 } else { 1.3 - 0.3 * ease_out(age / 0.15) };
            // It shrinks away: faded, the rim would show through the letters.
            let scale = pop * ease_out((FLOAT_SECONDS - age) / 0.2);
            let at = lens.point(*position, RISE_METRES * ease_out(age / FLOAT_SECONDS));
            let mut layer = canvas.layer();
            layer.paste_scaled(words, at.to_vec2(), scale, 1.0);
            labels.add(if floater.is_name() { Rank::Cause } else { Rank::Number }, subject, layer);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tight_pack_shares_a_number_which_the_player_never_joins() {
        let [first, second] = [Uid(41), Uid(42)];
        let mut floaters = Floaters::default();
        floaters.show(Floater {
            subject: Subject::Damage(first),
            text: "12".to_owned(),
            font: Font::Heading,
            color: Color::WHITE,
            position: metres(5.0, 1.0),
            born: 0.0,
            sum: Sum::default(),
        });
        let (near, far) = (metres(6.0, 1.0), metres(8.0, 1.0));
        assert!(floaters.tally_for(second, near) == Subject::Damage(first));
        assert!(floaters.tally_for(second, far) == Subject::Damage(second));
        assert!(floaters.tally_for(Uid::PLAYER, near) == Subject::Damage(Uid::PLAYER));
        floaters.set_time(0.6);
        assert!(floaters.tally_for(second, near) == Subject::Damage(second));
    }
}
