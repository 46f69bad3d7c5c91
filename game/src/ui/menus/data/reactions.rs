//! Surfaces' reactions in words, read from the rules' files.

use circuitmind_sim::{Id, Rules, Status, Tag};
use ferrite::asset::Assets;
use ferrite_strict_toml::from_str;
use serde::Deserialize;

use crate::typed_file;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Reactions {
    surface: Vec<Surface>,
}

#[derive(Deserialize)]
struct Surface {
    id: Id,
    then: Option<Id>,
    #[serde(default)]
    reactions: Vec<Reaction>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Reaction {
    hit: Vec<Tag>,
    heavy: bool,
    meets: Option<Id>,
    becomes: Option<Id>,
    burst: f32,
    inflict: Option<Status>,
}

impl Reactions {
    /// The rules have loaded, so these files have been checked.
    pub fn read(assets: &Assets) -> Self {
        let texts = assets.packs().iter().flat_map(|pack| {
            let own = Assets::new([pack.clone()]);
            let paths = typed_file::list(&own, "data");
            paths.filter_map(|path| own.text(&path).ok()).collect::<Vec<_>>()
        });
        let files = texts
            .filter(|text| text.contains("[[surface]]"))
            .filter_map(|text| from_str::<Self>(text.trim_start_matches('\u{feff}')).ok());
        Self { surface: files.flat_map(|file| file.surface).collect() }
    }

    pub fn sentences(&self, surface: &Id, rules: &Rules) -> Vec<String> {
        let Some(surface) = self.surface.iter().rfind(|it| it.id == *surface) else {
            return Vec::new();
        };
        let reactions = surface.reactions.iter().map(|reaction| reaction.sentence(rules));
        let in_time = surface.then.iter().map(|it| format!("In time: becomes {}", name(it, rules)));
        reactions.chain(in_time).collect()
    }
}

impl Reaction {
    fn sentence(&self, rules: &Rules) -> String {
        let cause = match &self.meets {
            Some(other) => format!("Meeting {}", name(other, rules)),
            None => {
                let tags = self.hit.iter().map(|tag| tag.name());
                let words = self.heavy.then_some("heavy").into_iter().chain(tags).chain(["hit"]);
                format!("Any {}", words.collect::<Vec<_>>().join(" "))
            }
        };
        let change = match &self.becomes {
            Some(other) => format!("becomes {}", name(other, rules)),
            None => "is gone".into(),
        };
        let burst = (self.burst > 0.0).then(|| format!("bursts for {}% power", self.burst));
        let status = self.inflict.map(|status| format!("leaves enemies {}", status.name()));
        let effects: Vec<_> = burst.into_iter().chain(status).chain([change]).collect();
        format!("{cause}: {}", effects.join(", "))
    }
}

fn name<'a>(surface: &'a Id, rules: &'a Rules) -> &'a Id {
    rules.surfaces().find(|it| *surface == it.id.as_str()).map_or(surface, |it| &it.name)
}
