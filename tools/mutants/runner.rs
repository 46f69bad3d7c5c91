//! Proves everything once, and then for each mutant, what reached it, until a proof fails.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use circuitmind_sim::switch::{CHOSEN, REACHED};
use circuitmind_sim::{Id, Proof, Rules};

mod data;

fn main() {
    let unused = ("mod/data/unused.toml".into(), include_str!("unused.toml").into());
    let rules = &Rules::load(data::files("assets/data").into_iter().chain([unused])).unwrap();
    let mut proofs: Vec<(&Id, Box<dyn Fn() -> Proof>)> = Vec::new();
    proofs.extend(rules.affixes().map(|it| (&it.id, Box::new(|| it.prove(rules)) as _)));
    proofs.extend(rules.chips().map(|it| (&it.id, Box::new(|| it.prove(rules)) as _)));
    proofs.extend(rules.perks().map(|it| (&it.id, Box::new(|| it.prove(rules)) as _)));
    let bases = rules.chassis_bases().map(|(id, ..)| id);
    proofs.extend(bases.map(|id| (id, Box::new(|| rules.prove_chassis(id)) as _)));

    let mut surveyed = Vec::new();
    for (id, prove) in proofs {
        let began = Instant::now();
        let proof = prove();
        assert!(proof.proved(), "{id} fails with no mutant: {}", proof.evidence());
        let reached = REACHED.each_ref().map(|flag| flag.swap(false, Relaxed));
        surveyed.push((began.elapsed(), id, prove, reached));
    }
    surveyed.sort_by_key(|it| it.0);

    let wanted = std::env::args().nth(1).unwrap_or_default();
    let labels = include_str!("labels.txt").lines().enumerate();
    let labels: Vec<_> = labels.filter(|(_, label)| label.contains(&wanted)).collect();
    let mut killed = 0;
    for (mutant, label) in &labels {
        CHOSEN.store(*mutant, Relaxed);
        let killer = surveyed.iter().filter(|it| it.3[*mutant]).find(|(_, _, prove, _)| {
            !catch_unwind(AssertUnwindSafe(|| prove().proved())).unwrap_or(false)
        });
        killed += usize::from(killer.is_some());
        match killer {
            Some((_, id, ..)) => println!("killed    {label} (by {id})"),
            None => println!("SURVIVED  {label}"),
        }
    }
    println!("{killed} of {} killed", labels.len());
    std::process::exit((killed < labels.len()).into());
}
