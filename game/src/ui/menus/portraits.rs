//! Pictures of enemies, for the codex.

use anyhow::Result;
use ferrite::asset::Image;
use ferrite::locker::{Locker, Recipe};
use ferrite::render::{PendingImage, Renderer};

use crate::content::Content;

const SMALL: [u32; 2] = [240, 180];
const LARGE: [u32; 2] = [640, 440];

#[derive(Clone, Copy, PartialEq)]
pub enum Portrait {
    Small,
    Large,
    Silhouette,
}

impl Portrait {
    /// By what comes before the colon in a picture's name.
    pub fn named(prefix: &str) -> Option<Self> {
        match prefix {
            "enemy" => Some(Self::Small),
            "portrait" => Some(Self::Large),
            "silhouette" => Some(Self::Silhouette),
            _ => None,
        }
    }

    pub fn draw(
        self,
        enemy: &str,
        content: &Content,
        locker: &mut Locker,
        renderer: &mut Renderer,
    ) -> Result<PendingImage> {
        let model = content.character(enemy);
        let recipe = Recipe::default().with(|recipe| {
            recipe.size = if self == Self::Large { LARGE } else { SMALL };
            recipe.yaw = 34.0;
            recipe.pitch = 10.0;
            recipe.supersample = Some(2);
            recipe.lift = true;
            recipe.animation =
                model.animations().any(|(clip, _)| clip == "idle").then(|| "idle".into());
        });
        Ok(locker.start_capture(renderer, &model.into(), &recipe)?)
    }

    /// From what [`Self::draw`] drew.
    pub fn finish(self, picture: Image) -> Image {
        match self {
            Self::Silhouette => {
                Image::from_fn(picture.size(), |x, y| [255, 255, 255, picture.pixel(x, y)[3]])
            }
            _ => picture,
        }
    }
}
