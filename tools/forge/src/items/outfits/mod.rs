//! What each chassis base adds to the robot. One description makes both the armour that the robot
//! wears and the item, which is the stock item wearing the same armour.

mod arms;
mod chests;
mod heads;
mod legs;

use super::chassis;
use crate::Product;
use crate::modelling::*;
use crate::palette::*;

const PALE: Material = SHELL.tint(WHITE);
const BLUE: Material = SHELL.tint(CYAN);
const DARK: Material = FRAME.tint(GRAPHITE);
const LIT: Material = FRIENDLY_GLOW;

type Stock = fn() -> Model;
type Dress = fn(&mut Outfit);

const ALL: [(&str, Stock, Dress); 12] = [
    ("sensor-dome", chassis::head, heads::sensor_dome),
    ("logic-cowl", chassis::head, heads::logic_cowl),
    ("blast-helm", chassis::head, heads::blast_helm),
    ("bus-frame", chassis::chest, chests::bus_frame),
    ("reactor-housing", chassis::chest, chests::reactor_housing),
    ("siege-shell", chassis::chest, chests::siege_shell),
    ("servo-arms", chassis::arms, arms::servo_arms),
    ("tool-arms", chassis::arms, arms::tool_arms),
    ("loader-arms", chassis::arms, arms::loader_arms),
    ("sprinter-legs", chassis::legs, legs::sprinter_legs),
    ("cabled-legs", chassis::legs, legs::cabled_legs),
    ("piston-legs", chassis::legs, legs::piston_legs),
];

#[derive(Clone, Copy)]
enum Joint {
    Head,
    Torso,
    Arm,
    Forearm,
    Thigh,
    Shin,
    Foot,
}

impl Joint {
    /// The player's nodes, each with the sign of z. A limb is drawn as the near one.
    fn nodes(self) -> Vec<(String, f32)> {
        let limb = |name| vec![(format!("{name}-near"), 1.0), (format!("{name}-far"), -1.0)];
        match self {
            Self::Head => vec![("head".into(), 1.0)],
            Self::Torso => vec![("torso".into(), 1.0)],
            Self::Arm => limb("arm"),
            Self::Forearm => limb("forearm"),
            Self::Thigh => limb("thigh"),
            Self::Shin => limb("shin"),
            Self::Foot => limb("foot"),
        }
    }

    /// Moves a shape from the joint to the same place on the stock item.
    fn on_item(self, shape: Shape) -> Shape {
        let along_cuff = |shape: Shape| shape.sized(1.5).at(-0.21, 0.0, 0.0).turn_z(55.0);
        match self {
            Self::Head => shape.at(-0.02, -0.255, 0.0).sized(0.79).turn_y(-90.0),
            Self::Torso => shape.at(0.0, -0.16, 0.0).scaled(0.8, 1.0, 0.92).turn_y(-90.0),
            Self::Arm => along_cuff(shape.sized(0.75).at(0.0, 0.01, 0.0).turn_z(-50.0)),
            Self::Forearm => along_cuff(shape),
            Self::Thigh => shape.sized(1.3).at(-0.05, 0.42, 0.0),
            Self::Shin => shape.sized(1.4).at(-0.05, 0.19, 0.0),
            Self::Foot => shape.sized(1.4).at(-0.04, -0.12, 0.0),
        }
    }
}

#[derive(Default)]
struct Outfit(Vec<(Joint, Vec<(Material, Shape)>)>);

impl Outfit {
    fn of(dress: Dress) -> Self {
        let mut outfit = Self::default();
        dress(&mut outfit);
        outfit
    }

    /// What is added next is relative to this joint, and moves with it.
    fn on(&mut self, joint: Joint) {
        self.0.push((joint, Vec::new()));
    }

    fn add(&mut self, material: Material, shape: Shape) {
        self.0.last_mut().expect("a joint is chosen first").1.push((material, shape));
    }

    /// A disc that faces the camera, lit in its middle.
    fn hub(&mut self, radius: f32, depth: f32, [x, y, z]: [f32; 3]) {
        self.add(BLUE, cylinder(radius, depth, radius * 0.2, 16).outward().at(x, y, z));
        self.add(LIT, cylinder(radius * 0.5, depth + 0.012, 0.0, 10).outward().at(x, y, z));
    }

    fn worn(self) -> Model {
        let mut model = Model::default();
        for (joint, parts) in self.0 {
            for (node, side) in joint.nodes() {
                model.piece(&node);
                for (material, shape) in &parts {
                    model.add(*material, shape.clone().scaled(1.0, 1.0, side));
                }
            }
        }
        model
    }

    fn item(self, mut stock: Model) -> Model {
        for (joint, parts) in self.0 {
            for (material, shape) in parts {
                stock.add(material, joint.on_item(shape));
            }
        }
        stock
    }
}

pub fn products() -> Vec<Product> {
    let files = ALL.into_iter().flat_map(|(id, stock, dress)| -> [Product; 2] {
        let item = move || Outfit::of(dress).item(stock()).to_glb();
        let worn = move || Outfit::of(dress).worn().to_glb();
        [
            (format!("models/items/{id}.glb"), Box::new(item)),
            (format!("models/worn/{id}.glb"), Box::new(worn)),
        ]
    });
    files.collect()
}
