//! The flags that every command takes, and what they open.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use circuitmind_career::Name;
use circuitmind_sim::Rules;
use ferrite::asset::Assets;
use ferrite::render::{Options, Renderer};

use crate::content::Content;
use crate::online::{Address, Online};
use crate::quality::Quality;
use crate::{packs, rule_files};

/// The flags that every command takes.
#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// A mod, or a folder of mods. May be given more than once
    #[arg(long, global = true, value_name = "DIR")]
    pub mods: Vec<PathBuf>,
    /// Where the profile and replays are kept [default: the system's folder for application data]
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Play this server's career, which is kept apart from the local one
    #[arg(long, global = true, value_name = "URL")]
    pub server: Option<Address>,
    /// Use the GPU whose name contains this. WGPU_BACKEND chooses the graphics API
    #[arg(long, global = true, value_name = "NAME")]
    pub adapter: Option<String>,
    /// How much drawing to do [default: as in the settings; high on a GPU, medium on an integrated
    /// one, lowest on a software adapter]
    #[arg(long, global = true)]
    pub quality: Option<Quality>,
    /// Log the game's events; twice, also each shader and the state at each frame
    #[arg(short, long, global = true, action = clap::ArgAction::Count)]
    pub verbose: u8,
}

impl Global {
    pub fn packs(&self) -> Result<Assets> {
        packs::packs(&self.mods)
    }

    pub fn content(&self) -> Result<Content> {
        Content::load(Arc::new(self.packs()?))
    }

    pub fn rules(&self) -> Result<Rules> {
        rule_files::rules(&self.packs()?)
    }

    pub fn data_folder(&self) -> Option<PathBuf> {
        let usual = || directories::ProjectDirs::from("", "", "CircuitMind");
        self.data_dir.clone().or_else(|| Some(usual()?.data_dir().to_owned()))
    }

    /// The first time, this opens an account there.
    pub fn join(&self, address: Address, name: Option<Name>, content: &Content) -> Result<Online> {
        let folder = self.data_folder().context("a server's account needs a --data-dir")?;
        let mut online = Online::open(address, &folder, content)?;
        online.sign_in(name);
        Ok(online)
    }

    pub fn renderer(&self) -> Result<Renderer> {
        let mut options = Options::default();
        options.adapter.clone_from(&self.adapter);
        Ok(Renderer::with_options(&options)?)
    }
}
