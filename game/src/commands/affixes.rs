//! `circuitmind affixes`: lists the affixes and chips, and can prove that each one works.
//! Proofs cover perks and chassis bases too.

use anyhow::{Result, ensure};
use circuitmind_sim::{Affix, Chip, Id, Proof, Rules};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::Global;
use super::report::{print, tidy};

const EXAMPLES: &str = "\
Examples:
  circuitmind affixes
  circuitmind affixes --prove --json
  circuitmind affixes --prove --mods my-mod thunderclap

Exit status: 1 if --prove finds an affix, a chip, a perk or a chassis base that does not do what
it says.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Only those whose id, name, family or text contains this
    filter: Option<String>,
    /// Measure each rule in staged fights, and those of perks and chassis bases too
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
    let perks = args.entries(
        rules.perks().filter(|_| args.prove),
        |perk| plain_entry("perk", &perk.id, &perk.name, perk.text(&rules)),
        |perk| perk.prove(&rules),
    );
    let bases: Vec<_> = rules.chassis_bases().filter(|_| args.prove).collect();
    let chassis = args.entries(
        bases.iter(),
        |(id, name, text)| plain_entry("chassis", id, name, text.clone()),
        |(id, ..)| rules.prove_chassis(id),
    );
    let all = || affixes.iter().chain(&chips).chain(&perks).chain(&chassis);
    ensure!(
        all().count() > 0,
        "no affix or chip matches `{}`",
        args.filter.as_deref().unwrap_or_default()
    );
    let failed = all().filter(|entry| entry.proof.as_ref().is_some_and(|proof| !proof.proved()));
    let failed: Vec<_> = failed.map(|entry| entry.id.as_str()).collect();
    let list = |entries: &[Entry]| entries.iter().map(Entry::to_json).collect::<Vec<_>>();
    let footer = if args.prove {
        let others = format!("{} perks and {} chassis bases", perks.len(), chassis.len());
        let verdict = format!("{} proved, {} not", all().count() - failed.len(), failed.len());
        format!("{} affixes, {} chips, {others}; {verdict}", affixes.len(), chips.len())
    } else {
        format!("{} affixes and {} chips", affixes.len(), chips.len())
    };
    let json = || {
        let mut json = json!({ "affixes": list(&affixes), "chips": list(&chips) });
        if args.prove {
            json["perks"] = list(&perks).into();
            json["chassis"] = list(&chassis).into();
        }
        json
    };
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

fn plain_entry(kind: &str, id: &Id, name: &Id, text: String) -> Entry {
    let json = json!({ "id": id, "name": name, "text": text });
    Entry { id: id.to_string(), heading: format!("{name} ({kind})"), text, json, proof: None }
}

impl Entry {
    fn to_json(&self) -> Value {
        let mut json = self.json.clone();
        if let Some(proof) = &self.proof {
            json["proved"] = proof.proved().into();
            json["evidence"] = proof.evidence().into();
            json["measurements"] = proof.findings.len().into();
        }
        json
    }

    fn to_lines(&self) -> impl Iterator<Item = String> {
        let verdict = |proof: &Proof| {
            let word = if proof.proved() { "proved" } else { "NOT PROVED" };
            format!("    {word}: {}", proof.evidence())
        };
        let text = (!self.text.is_empty()).then(|| format!("    {}", self.text));
        let lines = [format!("{}: {}", self.id, self.heading)].into_iter().chain(text);
        lines.chain(self.proof.as_ref().map(verdict))
    }
}
