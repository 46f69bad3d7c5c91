//! Compiling ahead of a frame.

use ferrite::render::{Error, Renderer, View};

use crate::support::*;

#[test]
fn compiling_ahead_draws_nothing_and_changes_no_later_picture() {
    let (scene, camera) = world();
    let view = View::new(camera, [48, 32]);
    let mut renderer = Renderer::new().unwrap();
    assert_eq!(renderer.compiled(), 1.0);
    renderer.compile_ahead(&scene, &view).unwrap();
    assert!(renderer.read(&view).unwrap().pixels().iter().all(|pixel| *pixel == [0; 4]));
    // It does not wait for the threads, so it meets some pipelines done and some not begun.
    renderer.render(&scene, &view).unwrap();
    let expected = draw(&scene, &View::new(camera, [48, 32]));
    assert_eq!(renderer.read(&view).unwrap().pixels(), expected.pixels());
    while renderer.compiled() < 1.0 {
        std::thread::yield_now();
    }
    let too_large = View::new(camera, [1 << 20, 1]);
    assert!(matches!(renderer.compile_ahead(&scene, &too_large), Err(Error::Limit(_))));
}
