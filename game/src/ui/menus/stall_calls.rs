//! What a stall's page can ask for. Each becomes a command of the run, which the rules judge.

use circuitmind_sim::{Command, Craft, Uid};
use ferrite::asset::Error;
use ferrite::markup::Call;

use super::{Menu, MenuContext};
use crate::ui::{MenuName, Request};

impl Menu {
    pub(super) fn trade(&self, call: &Call, context: &MenuContext) -> Result<Request, Error> {
        let state = &context.run.state;
        let stall = match self.name {
            MenuName::Stall { index, .. } => state.room.stalls.get(index),
            _ => None,
        };
        let stall = stall.ok_or_else(|| call.refuse("this screen is no stall"))?;
        let (id, craft) = match call.name() {
            "lock" => call.arguments().map(|(id, affix)| (id, Some(Craft::Lock(affix))))?,
            "reroll" => (call.arguments::<(u32,)>()?.0, Some(Craft::Reroll)),
            "upgrade" => (call.arguments::<(u32,)>()?.0, Some(Craft::Upgrade)),
            _ => (call.arguments::<(u32,)>()?.0, None),
        };
        let item = Uid(id);
        match craft {
            Some(craft) if state.inventory.items().any(|it| it.uid == item) => {
                Ok(Request::Command(Command::Craft { item, craft }))
            }
            None if stall.offers.iter().any(|offer| offer.item.uid == item) => {
                Ok(Request::Take { item, equip: call.name() == "takeAndEquip" })
            }
            _ => Err(call.refuse(format!("there is no item {id} here"))),
        }
    }
}
