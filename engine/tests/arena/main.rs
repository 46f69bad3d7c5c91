//! Real keys and mouse motion drive the arena example in a window, and the screen is checked.
//!
//! A window needs a main thread, so this test has no harness: it starts itself again as the arena.

#[path = "../../examples/arena.rs"]
mod arena;
mod display;
mod screen;

use std::process::Command;

use ferrite::app::Failure;
use ferrite::glam::Vec2;

use self::screen::{CENTER, Picture, SIZE, Screen};

const NAME: &str = "keys_and_mouse_drive_the_arena";
const AS_THE_ARENA: &str = "--as-the-arena";

fn main() -> Result<(), Failure> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    let filter = arguments.first().filter(|argument| !argument.starts_with('-'));
    let is_wanted = filter.is_none_or(|filter| NAME.contains(filter)) && !has("--ignored");
    if has(AS_THE_ARENA) {
        arena::main()?;
    } else if has("--list") {
        println!("{NAME}: test");
    } else if is_wanted && cfg!(target_os = "linux") {
        keys_and_mouse_drive_the_arena();
        println!("test {NAME} ... ok");
    }
    Ok(())
}

/// The columns of the pixels of the magenta beacon, which stands straight ahead of the start.
fn beacon(picture: &Picture) -> Vec<f32> {
    let magenta = |[red, green, blue]: [i32; 3]| red > green + 50 && blue > green + 30;
    picture.pixels().filter(|(_, color)| magenta(*color)).map(|(at, _)| at.x).collect()
}

/// The beacon is where a turn of `counts` to the right puts it, with 0.002 radians to a count and
/// a field of view of 70°.
fn has_turned(picture: &Picture, counts: f32) -> bool {
    let focal_length = CENTER.y / 35_f32.to_radians().tan();
    let expected = CENTER.x - focal_length * (counts * 0.002).tan();
    let columns = beacon(picture);
    (columns.iter().sum::<f32>() / columns.len() as f32 - expected).abs() < 1.5
}

/// The share of the pixels in a ring around the crosshair that `test` passes.
fn around_the_crosshair(picture: &Picture, test: fn([i32; 3]) -> bool) -> f32 {
    let ring = || picture.pixels().filter(|(at, _)| (5.0..7.0).contains(&at.distance(CENTER)));
    ring().filter(|(_, color)| test(*color)).count() as f32 / ring().count() as f32
}

/// How many pixels are dark in a strip up the middle, the crosshair's own aside.
/// It reaches the bottom edge, so that a near footprint is in it wherever the player stops.
fn marked(picture: &Picture) -> usize {
    let is_in_strip = |at: Vec2| {
        (at.x - CENTER.x).abs() < 30.0 && at.y > CENTER.y - 70.0 && at.distance(CENTER) > 5.0
    };
    picture.pixels().filter(|&(at, color)| is_in_strip(at) && is_dark(color)).count()
}

fn is_dark(color: [i32; 3]) -> bool {
    color.iter().all(|&channel| channel < 70)
}

fn keys_and_mouse_drive_the_arena() {
    let mut arena = Command::new(std::env::current_exe().unwrap());
    let mut screen = Screen::open(arena.arg(AS_THE_ARENA), "Arena");
    screen.until_pictured("the beacon ahead", |picture| has_turned(picture, 0.0));
    screen.until("the cursor is captured", Screen::holds_the_pointer);

    screen.xdotool("mousemove_relative 120 0 mousemove_relative 80 0");
    screen.until_pictured("a turn to the right", |picture| has_turned(picture, 200.0));

    // Further than the window is high, and than the neck bends.
    screen.xdotool("mousemove_relative -- -200 0 mousemove_relative 0 2000");
    screen.until_pictured("the clean, teal floor", |picture| {
        let teal = |[red, green, blue]: [i32; 3]| green.min(blue) > (red + 40).max(70);
        around_the_crosshair(picture, teal) == 1.0
    });
    screen.xdotool("click 1");
    screen.until_pictured("a bullet hole", |picture| around_the_crosshair(picture, is_dark) > 0.8);
    screen.xdotool("keydown space");
    screen.until_pictured("the hole, from a jump", |picture| {
        around_the_crosshair(picture, is_dark) < 0.3
    });
    screen.xdotool("keyup space");

    screen.xdotool("mousemove_relative -- 0 -775");
    let start = screen.until_pictured("the beacon again", |picture| has_turned(picture, 0.0));
    screen.xdotool("keydown w");
    let twice = 2 * beacon(&start).len();
    screen.until_pictured("a nearer beacon", |picture| beacon(picture).len() > twice);
    screen.xdotool("keyup w");

    screen.xdotool("mousemove_relative 1571 300");
    screen.until_pictured("footprints behind", |picture| {
        beacon(picture).is_empty() && (20..600).contains(&marked(picture))
    });
    screen.xdotool("click 3");
    screen.until_pictured("a rocket's scorch", |picture| marked(picture) > 1000);
    screen.xdotool("mousemove_relative -- -1571 -300");
    screen.until_pictured("the beacon once more", |picture| has_turned(picture, 0.0));

    // Motion counts only while the cursor is captured, so just the last 100 turn the player.
    screen.xdotool("key Escape");
    screen.until("Escape frees the cursor", |screen| !screen.holds_the_pointer());
    screen.xdotool("mousemove_relative -- -300 0 mousemove --window WINDOW 50 50 click 1");
    screen.until("a click captures it", Screen::holds_the_pointer);
    screen.xdotool("windowminimize --sync WINDOW");
    screen.until("losing the focus frees it", |screen| !screen.holds_the_pointer());
    screen.xdotool("windowactivate --sync WINDOW");
    screen.until("coming back captures it", Screen::holds_the_pointer);
    screen.xdotool("mousemove_relative -- -100 0");
    screen.until_pictured("a turn to the left", |picture| has_turned(picture, -100.0));

    screen.xdotool("key F3");
    screen.until_pictured("the profiler", |picture| {
        picture.pixels().filter(|(_, color)| is_dark(*color)).count() > SIZE[0] * SIZE[1] / 2
    });
    screen.xdotool("key alt+F4");
    assert!(screen.exit_status().success());
}
