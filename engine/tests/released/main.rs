//! Code that compiled against a release, and so must compile for good.
//! If it stops, mend the engine, not the code.

#[rustfmt::skip]
#[allow(warnings, clippy::all, reason = "released code is never edited, whatever later lints say")]
mod v0_1_0 {
    mod signatures;

    mod examples {
        mod custom_shader;
        mod scene;
        mod second_view;
    }
}

/// Each file's path from here, and its BLAKE3 hash cut to 128 bits.
const RELEASED: [(&str, &str); 4] = [
    ("v0_1_0/signatures.rs", "a6cc7b1bd2318752baa7322994bdb494"),
    ("v0_1_0/examples/custom_shader.rs", "95a05c6ea2c980a3579a4277c272b29a"),
    ("v0_1_0/examples/scene.rs", "117fcbc4b4e929e3f558d092a8798c72"),
    ("v0_1_0/examples/second_view.rs", "549c930e2ace8ce4ffe6dff239c2b3a1"),
];

#[test]
fn released_code_has_not_been_edited() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    for (file, released) in RELEASED {
        // Git may check text out with Windows line endings.
        let text = std::fs::read_to_string(folder.join(file)).unwrap().replace("\r\n", "\n");
        let hash = blake3::hash(text.as_bytes()).to_hex();
        assert_eq!(&hash[..32], released, "{file} must stay as it was released");
    }
}
