//! Pixels, against what the CSS specifications and the shaders' own formulas give.

use ferrite::Color;
use ferrite::asset::{Assets, Image, Pack};
use ferrite::markup::Page;
use ferrite::render::View;
use ferrite::scene::{Camera, Scene};

use crate::support::{SIZE, Site, assert_color, folder_of, host, picture_of};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const BLACK: [u8; 3] = [0; 3];

#[test]
fn grid_flex_properties_and_media_queries_place_boxes_at_any_scale() {
    let mut site = Site::open(
        r#"<style>
        body { display: grid; grid-template-columns: 1fr 3fr; --first: red; background: #ffffff80 }
        @media (orientation: portrait) { body { --first: blue } }
        </style><div style="background: var(--first)"></div>
        <div style="display: flex; justify-content: end">
            <p style="width: 20px; margin: 0; background: lime"></p></div>"#,
    );
    let picture = site.picture();
    for (x, color) in [(39, RED), (40, [128; 3]), (139, [128; 3]), (140, GREEN)] {
        assert_color(&picture, [x, 60], color);
    }
    site.page.resize([120, 160], 2.0);
    let picture = picture_of(&mut site.page, [120, 160]);
    for (x, color) in [(28, BLUE), (31, [128; 3]), (79, [128; 3]), (80, GREEN)] {
        assert_color(&picture, [x, 60], color);
    }
}

#[test]
fn a_thin_border_shows_wherever_its_box_falls_between_pixels() {
    let mut site = Site::open(
        "<div data-for='left in lefts' style='margin-left: {{ left }}px; height: 10px;
            border-left: 1px solid red'></div>",
    );
    site.page.set("lefts", [4.0, 4.2, 4.4, 4.6, 4.8]);
    site.page.resize(SIZE, 1.5);
    let picture = site.picture();
    for y in [7, 22, 37, 52, 67] {
        let red: u32 = (0..20).map(|x| u32::from(picture.pixel(x, y)[0])).sum();
        // A pixel and a half.
        assert!(red.abs_diff(383) < 6, "{red} at {y}");
    }
}

#[test]
fn gradients_masks_clips_and_transforms_give_their_specified_colours() {
    let mut site = Site::open(
        r#"<style>div { height: 20px; width: 100px; background: red }</style>
        <div style="background: linear-gradient(to right, red, blue)"></div>
        <div style="background: linear-gradient(to right, red 30%, lime 0)"></div>
        <div style="mask-image: linear-gradient(to right, black, transparent)"></div>
        <div style="clip-path: polygon(0 0, 100% 0, 0 100%)"></div>
        <div style="transform: translateX(50px) scaleX(0.5); opacity: 0.5"></div>"#,
    );
    let picture = site.picture();
    // The middle of pixel 24 is 24.5% of the way.
    assert_color(&picture, [24, 10], [193, 0, 62]);
    assert_color(&picture, [24, 50], [193, 0, 0]);
    for (at, color) in [([28, 30], RED), ([32, 30], GREEN), ([40, 70], RED), ([60, 70], BLACK)] {
        assert_color(&picture, at, color);
    }
    for (x, color) in [(74, BLACK), (75, [128, 0, 0]), (124, [128, 0, 0]), (125, BLACK)] {
        assert_color(&picture, [x, 90], color);
    }
}

#[test]
fn transitions_and_keyframes_are_where_the_clock_says() {
    let mut site = Site::open(
        r#"<style>div { height: 20px; width: 20px; background: red }
        @keyframes slide { to { transform: translateX(100px) } }
        #fading { transition: 1s linear; transition-property: background-color, width }
        #fading:hover { background: blue; width: 120px }
        </style><div id="fading"></div><div style="animation: slide 2s linear"></div>"#,
    );
    site.point(5.0, 5.0);
    site.picture();
    site.wait(0.4);
    let picture = site.picture();
    assert_color(&picture, [58, 10], [153, 0, 102]);
    for (at, color) in [([61, 10], BLACK), ([19, 30], BLACK), ([21, 30], RED), ([41, 30], BLACK)] {
        assert_color(&picture, at, color);
    }
}

#[test]
fn a_font_of_the_packs_sets_the_width_of_text() {
    let html = "<style>@font-face { font-family: Own; src: url(own.ttf) }</style>\
        <p style='font: 20px Own'>iiiiiiiiii</p><p style='font-size: 20px'>iiiiiiiiii</p>";
    let mut site = Site::of(&[("page.html", html)]);
    std::fs::write(site.folder.path().join("own.ttf"), epaint_default_fonts::HACK_REGULAR).unwrap();
    let picture = site.picture();
    let widths: Vec<_> =
        site.page.texts().iter().map(|it| it.corners[1].x - it.corners[0].x).collect();
    // Each of Hack's letters is 1233 of 2048 units wide.
    assert!((widths[0] - 200.0 * 1233.0 / 2048.0).abs() < 0.5 && widths[1] < 60.0, "{widths:?}");
    assert!((110..120).any(|x| (20..45).any(|y| picture.pixel(x, y)[0] > 200)));
}

#[test]
fn picture_files_are_shown_and_an_svg_takes_the_elements_colour() {
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 1'>\
        <path d='M0 0H1V1H0' fill='currentColor'/><path d='M1 0H2V1H1' fill='blue'/></svg>";
    let html = "<img src=a.svg style='display: block; width: 80px; color: lime'>\
        <img src=a.png style='display: block; width: 20px'>\
        <div style='height: 20px; background: url(a.png)'></div>";
    let mut site = Site::of(&[("page.html", html), ("a.svg", svg)]);
    let halves = Image::from_fn([16, 16], |x, _| [255, 0, 0, if x < 8 { 255 } else { 128 }]);
    halves.save(site.folder.path().join("a.png")).unwrap();
    let picture = site.picture();
    let dim = [128, 0, 0];
    for (at, color) in [([38, 38], GREEN), ([42, 38], BLUE), ([4, 50], RED), ([15, 50], dim)] {
        assert_color(&picture, at, color);
    }
    assert_color(&picture, [36, 70], RED);
    assert_color(&picture, [44, 70], dim);
}

#[test]
fn an_element_shows_an_image_or_a_view_as_it_is_now() {
    let mut site = Site::open(
        r#"<div data-picture="view"
            style="width: 40px; height: 40px; border-radius: 20px; overflow: hidden"></div>
        <div data-picture="image" style="width: 80px; height: 20px; object-fit: contain"></div>
        <div data-picture="far" style="margin-top: 500px; height: 9px"></div>"#,
    );
    let in_sight = [("view".to_owned(), [40, 40]), ("image".to_owned(), [80, 20])];
    assert_eq!(site.page.pictures_in_sight(), in_sight);
    let mut view = View::new(Camera::default(), [8, 8]);
    site.page.set_picture("view", Some(view.texture()));
    site.page.set_picture("image", Some(Image::from_fn([64, 64], |_, _| [0, 255, 0, 255]).into()));
    for (clear, expected) in [(0xff0000, RED), (0x3366cc, [0x33, 0x66, 0xcc])] {
        view.clear = Some(Color::hex(clear));
        host().renderer.render(&Scene::default(), &view).unwrap();
        let picture = site.picture();
        assert_color(&picture, [20, 20], expected);
        for (at, color) in
            [([2, 2], BLACK), ([28, 50], BLACK), ([31, 50], GREEN), ([51, 50], BLACK)]
        {
            assert_color(&picture, at, color);
        }
    }
    site.page.set_picture("image", None);
    assert_color(&site.picture(), [40, 50], BLACK);
}

#[test]
fn a_shader_takes_its_parameters_from_the_style_and_its_source_from_the_picture() {
    let shader = "struct Parameters { the_tint: vec3f, amount: f32 }
        fn effect(pixel: Pixel, it: Parameters) -> vec4f {
            let own = vec3f(pixel.uv.x, it.amount, pixel.resolution.x / 200.0);
            return vec4f(own * it.the_tint * source(pixel.uv).rgb, 1.0);
        }";
    let html = r#"<style>
        @property --amount { syntax: "<number>"; inherits: false; initial-value: 0 }
        @keyframes grow { to { --amount: 1 } }
        div { width: 100px; height: 20px; --the-tint: white }</style>
        <div data-shader="a.wgsl" style="animation: grow 1s linear"></div>
        <div data-shader="a.wgsl" data-picture="grey"
            style="--amount: 1; --the-tint: #00ff80"></div>
        <div data-shader="bad.wgsl"></div>"#;
    let mut site = Site::of(&[
        ("page.html", html),
        ("a.wgsl", shader),
        ("bad.wgsl", "\nfn effect() -> nothing {}"),
    ]);
    site.page.set_picture("grey", Some(Image::new([1, 1], vec![[128, 128, 128, 255]]).into()));
    assert_color(&site.picture(), [24, 10], [62, 0, 128]);
    site.wait(0.4);
    let picture = site.picture();
    assert_color(&picture, [24, 10], [62, 102, 128]);
    assert_color(&picture, [24, 30], [0, 128, 32]);
    let mistakes = site.mistakes();
    assert!(mistakes.len() == 1 && mistakes[0].starts_with("bad.wgsl: line 2"), "{mistakes:?}");
}

#[test]
fn a_later_packs_style_sheet_is_added_and_its_other_files_replace() {
    let html = "<link rel=stylesheet href=a.css><div></div><script src=a.js></script>";
    let css = "div { width: 50px; height: 50px; background: red }";
    let game = folder_of(&[("page.html", html), ("a.css", css), ("a.js", "engine.call('game')")]);
    let a_mod = folder_of(&[
        ("a.css", "div { background: var(--theme) }"),
        ("page.css", "div { margin-left: 10px }"),
        ("a.js", "engine.call('mod')"),
    ]);
    let packs = [&game, &a_mod].map(|folder| Pack::folder(folder).unwrap());
    let mut page = Page::new(&Assets::new(packs), "page.html");
    page.resize(SIZE, 1.0);
    page.set_style(":root { --theme: blue }");
    let picture = picture_of(&mut page, SIZE);
    for (x, color) in [(9, BLACK), (10, BLUE), (59, BLUE), (60, BLACK)] {
        assert_color(&picture, [x, 25], color);
    }
    assert_eq!(page.take_calls().iter().map(|call| call.name()).collect::<Vec<_>>(), ["mod"]);
}
