//! Published data in text, attributes and lists.

use serde_json::json;

use crate::support::Site;

#[test]
fn data_is_shown_as_the_text_that_it_is() {
    let mut site = Site::open(
        r#"<p>{{ name }}</p><p data-for="it in names" title="{{ it }}">[{{ it }}]</p>
        <p id="tinted" style="--tint: {{ css }}; width: {{ css }}">here</p>
        <script>engine.on("name", () =>
            engine.call("images", document.querySelectorAll("img").length))</script>"#,
    );
    site.page.resize([900, 300], 1.0);
    site.page.set("secret", "leaked");
    site.page.set("name", "<img src=x>&amp;");
    site.page.set("names", ["{{ secret }}", "\"><b>"]);
    site.page.set("css", "1px; display: none");
    site.wait(0.0);
    assert_eq!(site.words(), ["<img src=x>&amp;", "[{{ secret }}]", "[\"><b>]", "here"]);
    assert_eq!((site.calls(), site.mistakes()), (json!([["images", 0]]), vec![]));
}

#[test]
fn attributes_classes_and_formats_follow_their_paths() {
    let mut site = Site::open(
        r#"<button id="it" class="a {{ ware.kind }}" data-class-dear="!ware.cheap"
            disabled="{{ ware.sold }}" data-if="ware">{{ ware.price | twice }}</button>
        <script>
            engine.set("twice", (number) => 2 * number);
            const it = document.getElementById("it");
            engine.on("ware", () => engine.call("is", it.className, it.disabled, it.hidden));
        </script>"#,
    );
    site.page.set("ware", json!({ "kind": "hat", "cheap": false, "sold": true, "price": 4 }));
    assert_eq!(site.words(), ["8"]);
    site.page.set("ware", json!({ "kind": "cap", "cheap": false, "sold": false, "price": 0 }));
    assert_eq!(site.words(), ["0"]);
    site.page.set("ware", json!({ "kind": "cap", "cheap": true }));
    site.page.set("ware", json!({ "kind": "cap", "cheap": true }));
    site.page.set("ware", ());
    let expected = json!([
        ["is", "a hat dear", true, false],
        ["is", "a cap dear", false, false],
        ["is", "a cap", false, false],
        ["is", "a dear", false, true],
    ]);
    assert_eq!(site.calls(), expected);
}

#[test]
fn a_list_keeps_each_keys_element_however_it_is_shuffled() {
    let mut site = Site::open(
        r#"<div data-for="row in rows" data-key="row.id"
            >{{ index }}{{ row.id }}<span data-for="mark in row.marks"
            >{{ mark }}{{ unit }}</span></div>
        <script>engine.on("rows", () => {
            for (const it of document.querySelectorAll("div")) {
                it.first ??= engine.scopeOf(it).row.id;
                if (it.first !== engine.scopeOf(it).row.id) engine.call("swapped");
            }
        })</script>"#,
    );
    site.page.set("unit", "m");
    let mut dice = crate::dice::Dice(7);
    for _ in 0..40 {
        let mut ids = vec!["a", "b", "c", "d", "e"];
        let ids: Vec<_> = (0..dice.below(6)).map(|_| ids.remove(dice.below(ids.len()))).collect();
        let marks = vec![1; dice.below(3)];
        let rows: Vec<_> = ids.iter().map(|id| json!({ "id": id, "marks": marks })).collect();
        site.page.set("rows", rows);
        let line = |(index, id)| format!("{index}{id}{}", "1m".repeat(marks.len()));
        assert_eq!(site.words(), ids.iter().enumerate().map(line).collect::<Vec<_>>());
    }
    site.page.set("rows", json!([{ "id": "a", "marks": [2] }]));
    site.page.set("unit", "km");
    assert_eq!((site.words(), site.calls()), (vec!["0a2km".to_owned()], json!([])));
}

#[test]
fn scripts_start_with_what_was_set_and_hear_events_once() {
    let script = r#"<script type="module">
        import { twice } from "./parts/math.js";
        engine.call("start", twice(engine.data.count));
        engine.on("count", (count) => engine.call("count", count));
        engine.on("ping", (word) => engine.call("ping", word, "ping" in engine.data));
    </script>"#;
    let math = "export const twice = (number) => 2 * number;";
    let mut site = Site::of(&[("page.html", script), ("parts/math.js", math)]);
    site.page.set("count", 3);
    site.page.emit("ping", "early");
    site.wait(0.0);
    assert_eq!(site.calls(), json!([["start", 6], ["count", 3], ["ping", "early", false]]));
}

#[test]
fn a_row_is_read_again_unless_its_item_is_frozen() {
    let mut site = Site::open(
        r#"<p data-for="row in rows" data-key="row.id">{{ row.reads }} {{ unit }}</p>
        <script>
            const counting = (id, reads = 0) => ({ id, get reads() { return ++reads } });
            const rows = [counting("plain"), Object.freeze(counting("frozen"))];
            engine.set("rows", rows);
            engine.on("again", () => engine.set("rows", rows));
        </script>"#,
    );
    site.page.emit("again", ());
    assert_eq!(site.words(), ["2", "1"]);
    site.page.set("unit", "m");
    assert_eq!(site.words(), ["3 m", "2 m"]);
}

#[test]
fn a_call_with_the_wrong_arguments_is_an_error_that_names_it() {
    let mut site = Site::open("<script>engine.call('buy', 'hat', -1)</script>");
    let error = site.page.take_calls()[0].arguments::<(String, u32)>().unwrap_err();
    let error = site.short(&error);
    assert!(error.starts_with("page.html: engine.call(\"buy\"): invalid value"), "{error}");
}
