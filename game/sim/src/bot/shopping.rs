//! What the bot does at a stall.

use super::appraisal::{appraise, gain};
use super::{Style, View};
use crate::*;

/// An offer has to make the build this much better to be worth scrap.
const WORTH_SCRAP: f32 = 1.04;
/// It keeps this much back for a second repair when it is hurt.
const RESERVE: u32 = 80;
/// An item whose affixes make the build less than this much better is worth rerolling.
const POOR_ROLL: f32 = 1.05;
const MOST_BENCH_USES: u32 = 4;

/// The next thing to do there, or `None` when it has finished.
pub(super) fn deal(view: View, style: Style, stall: &Stall) -> Option<Command> {
    let player = &view.state.player;
    let hurt = player.hp < 0.6 * player.usable_hp();
    let purse = view.state.inventory.scrap.saturating_sub(if hurt { RESERVE } else { 0 });
    if stall.kind == StallKind::Bench {
        return craft(view, style, purse).filter(|_| stall.uses < MOST_BENCH_USES);
    }
    let net = |offer: &Offer| gain(view, style, &offer.item) * (1.0 - offer.max_hp / 100.0);
    let affordable = stall.offers.iter().filter(|offer| offer.scrap <= purse);
    let (best, net) = affordable.map(|it| (it, net(it))).max_by(|a, b| a.1.total_cmp(&b.1))?;
    (stall.kind == StallKind::Shrine || net > WORTH_SCRAP).then_some(Command::Buy(best.item.uid))
}

/// The best upgrade, or else a reroll of something poor.
fn craft(view: View, style: Style, purse: u32) -> Option<Command> {
    let View { rules, state, .. } = view;
    let worn = |craft| {
        let affordable =
            move |it: &&Item| state.craft_price(rules, it.uid, craft).is_ok_and(|it| it <= purse);
        state.inventory.equipment().filter(affordable)
    };
    let now = appraise(rules, &state.inventory, style);
    let with =
        |item: Item| state.inventory.trying(&item).map_or(now, |it| appraise(rules, &it, style));
    let upgraded = |item: &Item| with(Item { level: state.drop_level(rules), ..item.clone() });
    let upgrades = worn(Craft::Upgrade).map(|item| (item.uid, upgraded(item) / now));
    let best = upgrades.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, gain)| *gain > WORTH_SCRAP);
    let poor =
        |item: &&Item| now / with(Item { affixes: Vec::new(), ..(*item).clone() }) < POOR_ROLL;
    let reroll = || Some((worn(Craft::Reroll).find(poor)?.uid, Craft::Reroll));
    let (item, craft) = best.map(|(uid, _)| (uid, Craft::Upgrade)).or_else(reroll)?;
    Some(Command::Craft { item, craft })
}
