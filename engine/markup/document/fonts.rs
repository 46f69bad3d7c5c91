//! The typefaces that a page has without `@font-face`. The system's are never read, so a page looks
//! the same on every machine.

use std::sync::{Arc, LazyLock};

use parley::FontContext;
use parley::fontique::{Blob, Collection, CollectionOptions, GenericFamily, SourceCache};

/// Inter for text, and Hack for `monospace` and for the arrows that Inter lacks.
pub fn built_in() -> FontContext {
    // Glyphs are cached by their blob's id, so all pages share these.
    static FILES: LazyLock<[Blob<u8>; 3]> = LazyLock::new(|| {
        [ttf_inter::REGULAR, epaint_default_fonts::HACK_REGULAR, blitz_dom::BULLET_FONT]
            .map(|bytes| Blob::new(Arc::new(bytes)))
    });
    let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
    let [inter, hack, _bullets] = FILES.clone().map(|file| {
        let families = collection.register_fonts(file, None);
        families.into_iter().map(|(family, _)| family).collect::<Vec<_>>()
    });
    for generic in [GenericFamily::SansSerif, GenericFamily::Serif, GenericFamily::SystemUi] {
        collection.append_generic_families(generic, inter.iter().chain(&hack).copied());
    }
    collection.append_generic_families(GenericFamily::Monospace, hack.into_iter());
    FontContext { source_cache: SourceCache::new_shared(), collection }
}
