//! One program's window, and what the X server shows of it.
//!
//! Each step waits for a picture and not for the clock, so a slow machine only takes longer.

use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use ferrite::asset::Image;
use ferrite::glam::{Vec2, vec2};

use crate::display::{Display, Process};

/// Of the part of the screen that the window is given, from the top left corner of its picture.
pub const SIZE: [usize; 2] = [400, 240];
pub const CENTER: Vec2 = vec2(SIZE[0] as f32 / 2.0, SIZE[1] as f32 / 2.0);
const PATIENCE: Duration = Duration::from_secs(200);

pub struct Picture(Image);

impl Picture {
    /// Each one's centre, and its red, green and blue.
    pub fn pixels(&self) -> impl Iterator<Item = (Vec2, [i32; 3])> {
        self.0.pixels().iter().enumerate().map(|(index, &[red, green, blue, _])| {
            let corner = vec2((index % SIZE[0]) as f32, (index / SIZE[0]) as f32);
            (corner + 0.5, [red, green, blue].map(i32::from))
        })
    }
}

pub struct Screen {
    program: Process,
    display: Display,
    /// Xvfb keeps its pixels in a file here.
    folder: tempfile::TempDir,
    window: String,
}

impl Screen {
    pub fn open(program: &mut Command, title: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let display = Display::start(&["-fbdir".as_ref(), folder.path().as_os_str()]);
        let program = display.launch(program);
        let mut screen = Self { program, display, folder, window: String::new() };
        screen.until("the window opens", |screen| {
            screen.display.try_xdotool("getactivewindow getwindowname").as_deref() == Ok(title)
        });
        screen.window = screen.xdotool("getactivewindow");
        let [width, height] = SIZE;
        screen.xdotool(&format!("windowsize WINDOW {width} {height} windowmove WINDOW 20 20"));
        screen
    }

    /// `WINDOW` in the script stands for the program's.
    pub fn xdotool(&self, script: &str) -> String {
        self.display.xdotool(&script.replace("WINDOW", &self.window))
    }

    /// Puts the pointer at a place, and says where it ended up on the screen.
    fn place_pointer(&self, place: &str) -> [usize; 2] {
        let location = self.xdotool(&format!("mousemove {place} getmouselocation"));
        let mut numbers = location.split([' ', ':']).filter_map(|word| word.parse().ok());
        [numbers.next().unwrap(), numbers.next().unwrap()]
    }

    /// The pointer cannot be put in the screen's corner. Being put is not raw motion.
    pub fn holds_the_pointer(&self) -> bool {
        self.place_pointer("--window WINDOW 100 100");
        self.place_pointer("599 359") != [599, 359]
    }

    /// The file is in the format of `xwd`: a header, a palette, and rows of blue, green and red.
    fn picture(&self) -> Picture {
        let [left, top] = self.place_pointer("--window WINDOW 0 0");
        let file = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]) as usize;
        let rows = &file[field(0) + 12 * field(19)..];
        Picture(Image::from_fn(SIZE.map(|side| side as u32), |x, y| {
            let start = (top + y as usize) * field(12) + (left + x as usize) * 4;
            let pixel = rows.get(start..start + 3).unwrap_or(&[0; 3]);
            [pixel[2], pixel[1], pixel[0], 255]
        }))
    }

    pub fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        self.wait(what, |screen| done(screen).then_some(()));
    }

    pub fn until_pictured(&mut self, what: &str, done: impl Fn(&Picture) -> bool) -> Picture {
        self.wait(what, |screen| Some(screen.picture()).filter(&done))
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        self.wait("the program ends", |screen| screen.program.0.try_wait().unwrap())
    }

    fn wait<T>(&mut self, what: &str, mut look: impl FnMut(&mut Self) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            let ended = self.program.0.try_wait().unwrap();
            if let Some(found) = look(self) {
                return found;
            }
            assert_eq!(ended, None, "the program ended before this: {what}");
            std::thread::sleep(Duration::from_millis(100));
        }
        let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/arena-failure.png");
        self.picture().0.save(path).unwrap();
        panic!("waited in vain for this: {what}; see {path}");
    }
}
