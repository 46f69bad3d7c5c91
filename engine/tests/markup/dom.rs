//! What scripts can do.

use serde_json::json;

use crate::support::Site;

#[test]
fn nodes_are_made_found_moved_and_measured_as_in_a_browser() {
    let mut site = Site::open(
        r#"<template id="row"><p class="row"><b></b></p></template><div id="list"></div><script>
        const list = document.getElementById("list");
        for (const word of ["one", "two", "three"]) {
            const row = document.getElementById("row").content.cloneNode(true);
            row.querySelector(".row > b").textContent = word;
            list.appendChild(row);
        }
        list.prepend(list.lastElementChild);
        list.children[1].remove();
        const box = document.createElement("div");
        box.innerHTML = "<i data-some-word='x'>a &lt; b</i>";
        box.style.cssText = "position: absolute; left: 10px; top: 20px; width: 80px; height: 30px";
        box.style.transform = "translateX(5px)";
        box.classList.add("a", "b");
        box.classList.toggle("a");
        document.body.append(box);
        const { left, right, bottom } = box.getBoundingClientRect();
        const i = document.querySelector(".b i");
        engine.call("box", left, right, bottom, getComputedStyle(box).width, box.offsetHeight);
        engine.call("i", { ...i.dataset }.someWord, i.closest("div") === box, box.innerHTML);
        </script>"#,
    );
    assert_eq!(site.words(), ["three", "two", "a < b"]);
    let markup = "<i data-some-word=\"x\">a &lt; b</i>";
    assert_eq!(site.calls(), json!([["box", 15, 95, 50, "80px", 30], ["i", "x", true, markup]]));
}

#[test]
fn events_go_down_and_come_up_until_they_are_stopped() {
    let mut site = Site::open(
        r#"<div id="outer"><p id="inner" onclick="engine.call('written', this.id)"></p></div>
        <script>
        const [outer, inner] = document.querySelectorAll("[id]");
        outer.addEventListener("click", () => engine.call("down"), true);
        outer.addEventListener("click", () => engine.call("once"), { once: true });
        outer.addEventListener("click", (event) => event.stopPropagation());
        document.addEventListener("click", () => engine.call("too far"));
        inner.click();
        inner.click();
        </script>"#,
    );
    let expected =
        json!([["down"], ["written", "inner"], ["once"], ["down"], ["written", "inner"]]);
    assert_eq!(site.calls(), expected);
}

#[test]
fn timers_keep_the_pages_own_time() {
    let mut site = Site::open(
        r#"<script>
        const say = (word) => engine.call(word, Math.round(performance.now()));
        const beat = setInterval(say, 250, "beat");
        setTimeout(() => clearInterval(beat), 650);
        clearTimeout(setTimeout(say, 10, "cancelled"));
        requestAnimationFrame(() => say("frame"));
        new Promise((done) => setTimeout(done, 350)).then(() => say("promised"));
        </script>"#,
    );
    assert_eq!(site.calls(), json!([]));
    site.wait(2.0);
    assert_eq!(
        site.calls(),
        json!([["frame", 100], ["beat", 300], ["promised", 400], ["beat", 500]])
    );
}

#[test]
fn a_mistake_names_its_file_and_line_and_the_page_goes_on() {
    let html = "<link rel=stylesheet href=a.css>\n<style>\np { colr: red }</style>\n\
        <p>{{ 1 + 1 }}</p>\n<template src=part.html></template>\n<script src=a.js></script>\n\
        <p id=it onclick='nothing()'>on</p></b>\n<img src=gone.png>";
    let script = "setTimeout(() => {\n  missing();\n});\n\
        (async () => {\n  throw new Error('late');\n})();\n\
        document.getElementById('it').click();";
    let mut site = Site::of(&[
        ("page.html", html),
        ("a.css", "\u{feff}p {\r\n  -webkit-anything: 1;\r\n  width: wide;\r\n}"),
        ("a.js", script),
        ("part.html", "\n<i data-for='wares'></i>"),
    ]);
    site.wait(0.1);
    let mut mistakes = site.mistakes();
    mistakes.sort();
    let expected = [
        "a.css: line 3: `width: wide;` is not understood",
        "a.js: line 2: ReferenceError: missing is not defined",
        "a.js: line 5: Error: late",
        "gone.png: no such file",
        "page.html: line 3: `colr` is not understood",
        "page.html: line 4: SyntaxError: `1 + 1` is not a path, such as `ware.name`",
        "page.html: line 7: ReferenceError: nothing is not defined",
        "page.html: line 7: the HTML is malformed: found special tag while closing generic tag",
        "part.html: line 2: SyntaxError: write `data-for` as `ware in wares`",
    ];
    assert_eq!(mistakes, expected);
    assert!(site.words().contains(&"on".to_owned()));
}

#[test]
fn a_control_that_would_not_work_is_named_and_the_bodys_load_handler_runs() {
    let html =
        "<body onload='engine.call(`loaded`)'><input>\n<input type=range>\n<select></select>";
    let mut site = Site::of(&[("page.html", html)]);
    site.wait(0.0);
    let expected = [
        "page.html: line 2: <input type=\"range\"> is not supported",
        "page.html: line 3: <select> is not supported",
    ];
    assert_eq!(site.mistakes(), expected);
    assert_eq!(site.calls(), json!([["loaded"]]));
}

#[test]
fn a_page_that_cannot_start_says_why() {
    for (html, script, expected) in [
        ("<script src=a.js></script>", "\nlet a = ;", "a.js: line 2: SyntaxError"),
        ("<script type=module src=a.js></script>", "\n\nnull.a", "a.js: line 3: TypeError"),
        ("\n<script>\n\nthrow new Error('no')</script>", "", "page.html: line 4: Error: no"),
        ("<script type=module src=a.js></script>", "import './b.js'", "a.js: ReferenceError"),
        ("<script src=b.js></script>", "", "b.js: no such file"),
        (
            "<script type=module>import './b.js'</script>",
            "",
            "page.html: ReferenceError: cannot import b.js",
        ),
        (
            "\n<template src=page.html></template>",
            "",
            "page.html: line 2: RangeError: files may include",
        ),
        (
            "<meta name=ferrite-version content=2>",
            "",
            "page.html: line 1: RangeError: it is version 2",
        ),
    ] {
        let mut site = Site::of(&[("page.html", html), ("a.js", script)]);
        let error = site.page.advance(0.0).unwrap_err();
        assert!(site.short(&error).starts_with(expected), "{html}: {error}");
    }
}
