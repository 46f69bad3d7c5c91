//! A cube in a window. The arrow keys turn it, F3 opens the profiler, and Escape closes it.

use ferrite::Color;
use ferrite::app::{self, Frame, Key, Window};
use ferrite::asset::Model;
use ferrite::glam::{Mat4, Vec3, vec3};
use ferrite::render::View;
use ferrite::scene::{Camera, Object, Scene};

fn main() -> Result<(), app::Error> {
    let mut scene = Scene::default();
    let floor = Object::new(Model::plane(), Mat4::from_scale(Vec3::splat(400.0)));
    scene.objects.add(floor.with(|floor| floor.tint = Color::hex(0x2f7f78)));
    let cube = Object::new(Model::cube(), Mat4::from_translation(Vec3::Y * 0.5));
    let cube = scene.objects.add(cube.with(|cube| cube.dynamic = true));
    let mut view = View::new(Camera::looking_at(vec3(-2.0, 1.8, 3.0), Vec3::Y * 0.4), [1, 1]);

    app::run(Window::new("Cube"), move |frame: &mut Frame| {
        frame.toggle_profiler_with(Key::F3);
        if frame.input.pressed(Key::Escape) {
            frame.close();
        }
        let speed = 0.5 + 3.0 * frame.input.axis(Key::ArrowLeft, Key::ArrowRight);
        scene.objects[cube].transform *= Mat4::from_rotation_y(speed * frame.seconds);
        Ok(frame.show(&scene, &mut view)?)
    })
}
