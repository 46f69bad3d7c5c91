//! Saving a page's files while it is shown.

use ferrite::app::{Event, Key};

use crate::support::{Site, assert_color};

const PAGE: &str = r#"<input id="name" oninput="engine.set('typed', this.value)">
    <div id="list" style="height: 20px; overflow: auto"><div style="height: 200px"></div></div>
    <p>{{ greeting }} {{ count }} {{ credits }}</p><script src="a.js"></script>"#;
const SCRIPT: &str = r#"engine.set("greeting", "Hello");
    engine.set("count", (engine.state.count = (engine.state.count ?? 0) + 1));
    const [field, list] = document.querySelectorAll("[id]");
    engine.on("use", () => { field.focus(); list.scrollTop = 30; });
    engine.on("ask", () =>
        engine.call(`${field.value} ${list.scrollTop} ${document.activeElement.id}`));"#;

fn in_use() -> Site {
    let css = "body { background: red }";
    let mut site = Site::of(&[("page.html", PAGE), ("a.js", SCRIPT), ("page.css", css)]);
    site.page.set("credits", 5);
    site.page.emit("use", ());
    site.wait(0.0);
    site.page.handle(&Event::Text("Ada".into()));
    site
}

#[test]
fn a_save_shows_within_a_second_and_the_state_is_kept() {
    let mut site = in_use();
    site.save("page.css", "body { background: blue }");
    site.wait(0.6);
    assert_color(&site.picture(), [150, 110], [0, 0, 255]);
    assert_eq!(site.words(), ["Hello 1 5"], "a style sheet must not start the script again");

    site.save("a.js", &SCRIPT.replace("Hello", "Welcome"));
    site.wait(0.6);
    site.save("page.html", &PAGE.replace("<p>", "<p>Oh, "));
    site.wait(0.6);
    site.tap(Key::End);
    site.page.handle(&Event::Text("!".into()));
    site.page.emit("ask", ());
    assert_eq!((site.words(), site.mistakes()), (vec!["Oh, Welcome 3 5".to_owned()], vec![]));
    assert_eq!(site.calls()[0][0], "Ada! 30 name");
}

#[test]
fn after_a_bad_save_the_last_good_page_stays_until_a_good_one() {
    let mut site = in_use();
    for (path, good, bad, expected) in [
        (
            "page.css",
            "body { background: red }",
            "body { background: blue;\ncolor }",
            "page.css: line 2: ",
        ),
        ("a.js", SCRIPT, "engine.call('half');\n}", "a.js: line 2: SyntaxError"),
        ("a.js", SCRIPT, "for (;;) Math.random();", "a.js: line 1: the script was stopped"),
        ("page.html", PAGE, "<p>\n{{ a b }}", "page.html: line 1: SyntaxError"),
    ] {
        let before = site.words();
        site.save(path, bad);
        site.wait(1.0);
        let mistakes = site.mistakes();
        assert!(mistakes.len() == 1 && mistakes[0].starts_with(expected), "{mistakes:?}");
        assert_color(&site.picture(), [150, 110], [255, 0, 0]);
        assert_eq!((site.words(), site.page.take_calls().len()), (before, 0));
        site.save(path, good);
        site.wait(1.0);
    }
    assert_eq!((site.words(), site.mistakes()), (vec!["Hello 4 5".to_owned()], vec![]));
}

#[test]
fn a_page_that_could_not_open_does_once_it_is_mended() {
    let mut site = Site::of(&[("page.html", "Mended<script src=a.js></script>")]);
    assert!(site.page.advance(0.0).is_err());
    site.save("a.js", "");
    assert!((0..10).any(|_| site.page.advance(0.1).is_ok()));
    assert_eq!(site.words(), ["Mended"]);
}
