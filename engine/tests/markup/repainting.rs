//! Only what has changed is painted, and the result is the same.

use ferrite::app::{Frame, Key};
use ferrite::asset::Image;

use crate::dice::Dice;
use crate::support::{SIZE, Site, host, picture_of};

const BUSY: &str = r#"<style>
    body { font-size: 11px; background: #123 }
    @keyframes slide { to { transform: translateX(70px) rotate(40deg); background: gold } }
    #rail { height: 24px; overflow: hidden }
    #rail i { display: block; width: 14px; height: 14px; background: red; transform: scale(1);
        animation: slide 0.7s infinite alternate }
    #list { height: 50px; width: 90px; overflow: auto; background: #fff2; border: 1px solid }
    button { display: block; margin: 3px; box-shadow: 2px 3px 3px lime; transition: 0.3s }
    button:hover { opacity: 0.5; padding-left: 20px }
    #spill { position: absolute; top: 8px; left: 0; width: 4px; white-space: nowrap }
    #corner { position: fixed; top: 2px; left: 50px; width: 9px; height: 9px; background: cyan }
    #shaded { position: absolute; left: 70px; top: 60px; width: 40px; height: 9px }
    #blurred { filter: blur(2px); width: 60px; background: #f0f8 }
    #mixed { position: absolute; left: 95px; top: 24px; width: 60px; z-index: 1 }
    #mixed b::after { content: "!" }
    #mixed u { display: inline-block }
    #mixed div { height: 9px; margin-bottom: -4px; background: var(--paint, teal) }
    .a b { color: lime; background: navy }
    .b { opacity: 0.4 }
    .c { --paint: pink; color: orange }
    .d { display: flex; flex-direction: column; & div:first-of-type { order: 1 } }
    .e u { width: 20px }
    .f b::after { color: red }
    .g { clip-path: inset(9px) }
    </style>
    <div id="mixed" class="{{ look }}"><u></u>A <b>{{ word }}</b> c
        <div></div><div style="--paint: gray" data-if="rows.8"></div>{{ word }}
        <input value="{{ word }}" style="width: 40px"></div>
    <div id="rail"><i></i></div><p id="spill">Text that spills a long way</p><div id="corner"></div>
    <div id="list"><button data-for="row in rows">{{ row }}</button></div>
    <div id="shaded" data-shader="a.wgsl" data-picture="swatch"></div>
    <p id="blurred" data-if="blurred">{{ rows.length }} rows</p>"#;
const SHADER: &str = "fn effect(pixel: Pixel) -> vec4f {
    return source(pixel.uv) * fract(pixel.time + pixel.uv.x);
}";

/// Two copies of a page are treated alike. One is painted at every turn, and one anew each time.
#[test]
fn painting_only_the_changes_gives_the_same_picture_as_painting_everything() {
    for (seed, scale) in [(1, 1.0), (2, 1.5), (3, 0.83)] {
        let mut sites = [(); 2].map(|()| Site::of(&[("page.html", BUSY), ("a.wgsl", SHADER)]));
        let mut dice = Dice(seed);
        for turn in 0..120 {
            let [what, x, y] =
                [if turn < 2 { turn } else { dice.below(15) }, dice.below(100), dice.below(90)];
            for site in &mut sites {
                site.page.resize(SIZE, scale);
                match what {
                    0 => site.page.set("rows", (0..4 + x % 9).collect::<Vec<_>>()),
                    1 => {
                        let swatch = Image::new([1, 1], vec![[x as u8, 200, y as u8, 255]]);
                        site.page.set_picture("swatch", Some(swatch.into()));
                    }
                    2 => site.point(x as f32, y as f32),
                    3 | 4 => site.turn_wheel(x as f32 / 200.0 - 0.2),
                    5 => _ = site.tap(Key::ArrowDown),
                    6 => site.page.set("blurred", x < 15),
                    7..=10 => site.page.set("look", (b'a' + x as u8 % 8) as char),
                    11 => site.page.set("word", ["be", "bee", "eb"][x % 3]),
                    12 => _ = site.tap(Key::Tab),
                    _ => {}
                }
                site.page.advance(0.03).unwrap();
            }
            let [patched, fresh] = &mut sites;
            // A target of another size is blank, and nothing is laid out for it until time passes.
            fresh.page.resize([1, 1], scale);
            fresh.page.render(&mut host().renderer).unwrap();
            fresh.page.resize(SIZE, scale);
            let [patched, fresh] = [patched, fresh].map(|site| picture_of(&mut site.page, SIZE));
            let channels =
                patched.pixels().as_flattened().iter().zip(fresh.pixels().as_flattened());
            let worst = channels.map(|(first, second)| first.abs_diff(*second)).max();
            assert!(worst <= Some(2), "seed {seed}, turn {turn}, after {what}: off by {worst:?}");
        }
    }
}

#[test]
fn a_still_page_paints_nothing_and_the_profile_has_each_step() {
    let mut site = Site::open(
        "<style>@keyframes fade { to { opacity: 0 } }</style>\
        <p style='animation: fade 0.25s'>{{ word }}</p><script>setInterval(() => {}, 1)</script>\
        <div style='animation: fade 9s' data-if='!done'>Hidden later</div>",
    );
    site.page.set("word", "Still");
    let mut host = host();
    host.size = SIZE;
    host.renderer.set_profiling(true);
    let mut passes = |site: &mut Site| {
        host.frame(&mut |frame: &mut Frame| site.page.show(frame), 0.1).unwrap();
        host.renderer.wait().unwrap();
        let profiles = host.renderer.profiles();
        let (_, profile) = profiles.iter().find(|(name, _)| *name == "page").unwrap();
        profile.passes.iter().map(|pass| pass.name.as_str()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(passes(&mut site), "script layout paint");
    site.page.set("done", true);
    (0..4).for_each(|_| _ = passes(&mut site));
    let repaints = site.page.repaints();
    site.point(9.0, 9.0);
    site.page.set("word", "Still");
    assert_eq!(passes(&mut site), "script layout");
    assert_eq!(site.page.repaints(), repaints);
    site.page.set("word", "Moved");
    assert_eq!(passes(&mut site), "script layout paint");
    host.renderer.set_profiling(false);
}

#[test]
fn the_profiler_opens_over_a_program_that_shows_only_a_page() {
    let mut site = Site::open("<body style='background: white'>");
    let mut host = host();
    host.size = [640, 360];
    for (is_open, is_covered) in [(true, true), (false, false)] {
        for _ in 0..3 {
            let mut app = |frame: &mut Frame| {
                frame.set_profiler(is_open);
                site.page.show(frame)
            };
            host.frame(&mut app, 0.1).unwrap();
        }
        let picture = host.read().unwrap();
        assert_eq!([10, 600].map(|x| picture.pixel(x, 40)[0] < 200), [false, is_covered]);
    }
}
