//! `circuitmind affixes`: lists the affixes and chips, and can prove that each one works.

use anyhow::{Result, ensure};
use circuitmind_sim::{Affix, Chip, Proof, Rules};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::Global;
use super::report::{print, tidy};

const EXAMPLES: &str = "\
Examples:
  circuitmind affixes
  circuitmind affixes --prove --json
  circuitmind affixes --prove --mods my-mod thunderclap

Exit status: 1 if --prove finds an affix or a chip that does not do what it says.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Only those whose id, name, family or text contains this
    filter: Option<String>,
    /// Fight with and without each one, and measure what its text promises
    #[arg(long)]
    prove: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

struct Entry {
    id: String,
    heading: String,
    text: String,
    json: Value,
    proof: Option<Proof>,
}

pub fn run(args: Args, global: &Global) -> Result<()> {
    let rules = global.rules()?;
    let affixes = args.entries(
        rules.affixes(),
        |affix| affix_entry(&rules, affix),
        |affix| affix.prove(&rules),
    );
    let chips =
        args.entries(rules.chips(), |chip| chip_entry(&rules, chip), |chip| chip.prove(&rules));
    let all = || affixes.iter().chain(&chips);
    ensure!(
        all().count() > 0,
        "no affix or chip matches `{}`",
        args.filter.as_deref().unwrap_or_default()
    );
    let failed = all().filter(|entry| entry.proof.as_ref().is_some_and(|proof| !proof.proved()));
    let failed: Vec<_> = failed.map(|entry| entry.id.as_str()).collect();
    let list = |entries: &[Entry]| entries.iter().map(Entry::to_json).collect::<Vec<_>>();
    let verdict = if args.prove {
        format!("; {} proved, {} not", all().count() - failed.len(), failed.len())
    } else {
        String::new()
    };
    let footer = format!("{} affixes and {} chips{verdict}", affixes.len(), chips.len());
    let json = || json!({ "affixes": list(&affixes), "chips": list(&chips) });
    print(args.json.then(json), all().flat_map(Entry::to_lines).chain([footer]))?;
    ensure!(failed.is_empty(), "not proved: {}", failed.join(", "));
    Ok(())
}

impl Args {
    fn entries<'a, T: Sync + 'a>(
        &self,
        all: impl Iterator<Item = &'a T>,
        describe: impl Fn(&T) -> Entry,
        prove: impl Fn(&T) -> Proof + Sync,
    ) -> Vec<Entry> {
        let wanted = self.filter.as_deref().unwrap_or_default().to_lowercase();
        let matches = |entry: &Entry| {
            [&entry.id, &entry.heading, &entry.text]
                .iter()
                .any(|text| text.to_lowercase().contains(&wanted))
        };
        let chosen: Vec<_> =
            all.map(|rule| (rule, describe(rule))).filter(|(_, entry)| matches(entry)).collect();
        chosen
            .into_par_iter()
            .map(|(rule, entry)| Entry { proof: self.prove.then(|| prove(rule)), ..entry })
            .collect()
    }
}

fn affix_entry(rules: &Rules, affix: &Affix) -> Entry {
    let Affix { id, name, family, slots, tier, .. } = affix;
    let text = affix.text(rules);
    let places = slots.iter().map(|slot| slot.name().to_lowercase()).collect::<Vec<_>>();
    let json = json!({
        "id": id,
        "name": name,
        "family": family,
        "text": text,
        "slots": slots,
        "tier": tier,
        "range": affix.range().map(|range| range.map(tidy)),
        "plain": affix.is_plain(),
    });
    let heading = format!("{name} ({}; {})", family.name(), places.join(", "));
    Entry { id: id.to_string(), heading, text, json, proof: None }
}

fn chip_entry(rules: &Rules, chip: &Chip) -> Entry {
    let Chip { id, name, tags, rarity, .. } = chip;
    let text = chip.text(rules);
    let json = json!({ "id": id, "name": name, "tags": tags, "rarity": rarity, "text": text });
    let tag_names: Vec<_> = tags.iter().map(|tag| tag.name()).collect();
    let heading = format!("{name} (chip; {})", tag_names.join(", "));
    Entry { id: id.to_string(), heading, text, json, proof: None }
}

impl Entry {
    fn to_json(&self) -> Value {
        let mut json = self.json.clone();
        if let Some(proof) = &self.proof {
            json["proved"] = proof.proved().into();
            json["evidence"] = proof.evidence().into();
        }
        json
    }

    fn to_lines(&self) -> impl Iterator<Item = String> {
        let verdict = |proof: &Proof| {
            let word = if proof.proved() { "proved" } else { "NOT PROVED" };
            format!("    {word}: {}", proof.evidence())
        };
        let lines = [format!("{}: {}", self.id, self.heading), format!("    {}", self.text)];
        lines.into_iter().chain(self.proof.as_ref().map(verdict))
    }
}
