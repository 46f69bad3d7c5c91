//! Flags that parse and then do nothing.
//! Scripts may rely on their being accepted, so they only get a warning.

use clap::ArgMatches;
use clap::parser::ValueSource;

const PLAY_FLAGS: [&str; 5] = ["seed", "size", "weapon", "sector", "room"];

pub fn warnings(matches: &ArgMatches) -> Vec<String> {
    let Some((command, own)) = matches.subcommand() else { return Vec::new() };
    let unused: &[&str] = match command {
        "shot" if !is_typed(own, "strip") => &["every"],
        "shot" => &[],
        "profile" if is_typed(own, "compare") => {
            &["size", "fps", "from", "mods", "data_dir", "adapter", "quality"]
        }
        "demo" | "profile" => &["data_dir"],
        "export-assets" => &["mods", "data_dir", "adapter", "quality"],
        _ => &["data_dir", "adapter", "quality"],
    };
    let misplaced = PLAY_FLAGS.iter().filter(|flag| is_typed(matches, flag));
    let misplaced =
        misplaced.map(|flag| format!("--{flag} has no effect before `{command}`; put it after"));
    let server = (command != "shot").then_some(&"server");
    let unused = unused.iter().chain(server).filter(|flag| is_typed(own, flag));
    let of_play_alone = ["name", "watch"].iter().filter(|flag| is_typed(matches, flag));
    let unused = unused.chain(of_play_alone).map(|flag| flag.replace('_', "-"));
    misplaced
        .chain(unused.map(|flag| format!("--{flag} has no effect on this `{command}` command")))
        .collect()
}

fn is_typed(matches: &ArgMatches, flag: &str) -> bool {
    matches.value_source(flag) == Some(ValueSource::CommandLine)
}
