//! What a page cannot reach, and what stops it.

use serde_json::json;

use crate::support::{Site, assert_color, folder_of};

#[test]
fn a_script_that_never_ends_or_hoards_is_stopped_whatever_it_catches() {
    let time = "the script was stopped: it ran for more than 1 s";
    let memory = "the script was stopped: it wanted more than 64 MiB of memory";
    let add = "document.body.appendChild(document.createElement('p'))";
    for (script, expected) in [
        ("for (;;) try { for (;;); } catch {}".to_owned(), time),
        ("const again = () => void Promise.resolve().then(again); again()".into(), time),
        (
            "const again = (it) => Promise.resolve([it, new Uint8Array(1e5)]).then(again); again()"
                .into(),
            memory,
        ),
        ("try { new Uint8Array(1e9) } catch {}".into(), memory),
        ("/(a+)+$/.test('a'.repeat(60) + 'b')".into(), time),
        ("const all = []; for (;;) all.push(new Uint8Array(1e6))".into(), memory),
        ("const all = []; setInterval(() => all.push(new Uint8Array(2e7)))".into(), memory),
        ("document.body.innerHTML = '<p>'.repeat(30000)".into(), "a page may have 20000 nodes"),
        (
            "for (let at = document.body; ; at = at.appendChild(document.createElement('b')));"
                .into(),
            "nested 64 deep",
        ),
        (
            format!("const text = 'a'.repeat(1e6); for (;;) try {{ {add}.id = text }} catch {{}}"),
            "4 MiB of text",
        ),
        ("for (;;) engine.call('again')".into(), "a page may make 1000 calls"),
    ] {
        let html = "<p>Shown</p><script src=a.js></script>";
        let mut site = Site::of(&[
            ("page.html", html),
            ("a.js", &format!("setTimeout(() => {{\n{script}\n}})")),
        ]);
        site.wait(0.0);
        let error = (0..10).find_map(|_| site.page.advance(0.1).err()).expect(&script);
        assert!(error.cause().contains(expected), "{script}: {error}");
        assert_eq!((site.words(), site.page.take_calls().len()), (vec![], 0));
    }
}

#[test]
fn an_endless_loop_is_blamed_on_its_function_and_endless_recursion_is_only_a_mistake() {
    let mut site =
        Site::of(&[("page.html", "<script>\n\nfunction spin() { for (;;); }\nspin()</script>")]);
    let error = site.page.advance(0.0).unwrap_err();
    assert!(site.short(&error).starts_with("page.html: line 3: the script was stopped"), "{error}");

    let mut site = Site::open("<script>const down = () => down() + 1; setTimeout(down)</script>");
    site.wait(0.1);
    assert!(site.mistakes()[0].starts_with("page.html: line 1: RangeError"));
}

#[test]
fn a_page_reads_nothing_outside_its_packs() {
    let square = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>\
        <path d='M0 0H9V9H0' fill='red'/></svg>";
    let outside = folder_of(&[("a.css", "body { background: red }"), ("a.svg", square)]);
    let root = outside.path().to_str().unwrap();
    let name = outside.path().file_name().unwrap().to_str().unwrap();
    let mut references = vec![
        format!("{root}/a.css"),
        format!("file://{root}/a.css"),
        format!("../{name}/a.css"),
        format!("..%2f{name}%2fa.css"),
        "data:text/css,body{background:red}".to_owned(),
    ];
    references.extend(cfg!(unix).then(|| "link/a.css".to_owned()));
    for reference in references {
        for html in [
            format!("<link rel=stylesheet href='{reference}'>"),
            format!("<style>@import '{reference}';</style>"),
            format!("<img src='{}'>", reference.replace(".css", ".svg")),
        ] {
            let mut site = Site::of(&[("page.html", &html)]);
            #[cfg(unix)]
            std::os::unix::fs::symlink(root, site.folder.path().join("link")).unwrap();
            assert_color(&site.picture(), [4, 8], [0; 3]);
            assert_eq!(site.mistakes().len(), 1, "{html}");
        }
    }
    let nested = square.replace(
        "<path d='M0 0H9V9H0' fill='red'/>",
        &format!("<image href='{root}/a.svg' width='9' height='9'/>"),
    );
    for (svg, color) in [(square, [255, 0, 0]), (&nested, [0; 3])] {
        let mut site =
            Site::of(&[("page.html", "<img src=a.svg style='display: block'>"), ("a.svg", svg)]);
        assert_color(&site.picture(), [4, 4], color);
    }
}

#[test]
fn a_page_has_no_network() {
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let url = format!("http://{}/a", server.local_addr().unwrap());
    let html = format!(
        r#"<img src="{url}.png"><link rel="stylesheet" href="{url}.css">
        <iframe src="{url}.html"></iframe>
        <script>
        const ways = ["fetch", "XMLHttpRequest", "WebSocket", "host", "std", "os"];
        engine.call("has", ways.filter((it) => it in window));
        import("{url}.js");
        </script>"#
    );
    let mut site = Site::of(&[("page.html", &html)]);
    site.wait(0.1);
    let mistakes = site.mistakes();
    let refused = mistakes.iter().filter(|it| it.contains("reads only its packs' files"));
    assert_eq!((refused.count(), site.calls()), (3, json!([["has", []]])), "{mistakes:?}");
    assert!(server.accept().is_err());
}

#[test]
fn sheets_that_import_each_other_come_to_an_end() {
    let css = "@import 'page.css'; @import 'page.css'; @import 'page.css'; @import 'page.css';";
    let mut site = Site::of(&[("page.html", "Shown"), ("page.css", css)]);
    site.wait(0.0);
    assert!(site.mistakes()[0].contains("a page may read 2000 files"));
    assert_eq!(site.words(), ["Shown"]);
}
