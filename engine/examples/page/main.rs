//! A web page around a turning model: `cargo run --features markup --example page [MODEL.glb]`.
//! Save `page.html` or `page.css` while it runs. F3 opens the profiler and its inspector.

use ferrite::app::{self, Failure, Frame, Key, Window};
use ferrite::asset::{Assets, Model, Pack};
use ferrite::locker::{Framing, Locker, Recipe, Subject};
use ferrite::markup::Page;

fn main() -> Result<(), Failure> {
    let file = std::env::args().nth(1);
    let subject = file.as_ref().map_or(Ok(Model::cube().into()), Subject::open)?;
    let mut locker = Locker::default();
    let mut recipe = Recipe::default();
    let mut degrees_a_second = 30.0;

    let folder = Pack::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/page"))?;
    let mut page = Page::new(&Assets::new([folder]), "page.html");
    page.set("file", file.as_deref().unwrap_or("A cube"));
    page.set("speeds", [0, 30, 90, 240]);
    page.set_picture("model", Some(locker.view().texture()));

    Ok(app::run(Window::new("Page"), move |frame: &mut Frame| {
        frame.toggle_profiler_with(Key::F3);
        for call in page.take_calls() {
            match call.name() {
                "turn" => (degrees_a_second,) = call.arguments()?,
                "quit" => frame.close(),
                _ => return Err(call.refuse("there is no such call").into()),
            }
        }
        recipe.yaw = (recipe.yaw + degrees_a_second * frame.seconds).rem_euclid(360.0);
        page.set("yaw", recipe.yaw.round());
        if let Some((_, size)) = page.pictures_in_sight().first() {
            recipe.size = size.map(|side| side.min(4096));
            locker.draw(frame.renderer, &subject, &recipe, Framing::Turning)?;
        }
        page.show(frame)
    })?)
}
