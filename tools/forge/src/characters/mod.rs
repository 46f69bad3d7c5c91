//! The cast. Each faces +X, so its near side (+Z) is its right.

mod archivist;
mod board;
mod cold_storage;
mod courier;
mod dynamo;
mod enemies;
mod flyers;
mod furnace;
mod hardware;
mod impeller;
mod limbs;
mod livery;
mod minions;
mod moves;
mod overseer;
mod parts;
mod player;
mod player_clips;
mod pump_house;
mod regulator;
mod smelter;

use crate::Recipe;

pub const ALL: &[Recipe] = &[
    ("player", player::player),
    ("scout", enemies::scout),
    ("mite", enemies::mite),
    ("bulwark", enemies::bulwark),
    ("turret", enemies::turret),
    ("bomber", enemies::bomber),
    ("drone", flyers::drone),
    ("spark-drone", flyers::spark_drone),
    ("sentry", minions::sentry),
    ("crawler", minions::crawler),
    ("overseer", overseer::overseer),
    ("smelter", smelter::smelter),
    ("archivist", archivist::archivist),
    ("sapper", board::sapper),
    ("welder", board::welder),
    ("lancer", board::lancer),
    ("foreman", board::foreman),
    ("oiler", furnace::oiler),
    ("stoker", furnace::stoker),
    ("cinder", furnace::cinder),
    ("crucible", furnace::crucible),
    ("sprayer", pump_house::sprayer),
    ("eel", pump_house::eel),
    ("bloater", pump_house::bloater),
    ("dredger", pump_house::dredger),
    ("impeller", impeller::impeller),
    ("skater", cold_storage::skater),
    ("mirror", cold_storage::mirror),
    ("custodian", cold_storage::custodian),
    ("icebreaker", cold_storage::icebreaker),
    ("magnet", dynamo::magnet),
    ("pylon", dynamo::pylon),
    ("hopper", dynamo::hopper),
    ("lineman", dynamo::lineman),
    ("regulator", regulator::regulator),
    ("courier", courier::courier),
];
