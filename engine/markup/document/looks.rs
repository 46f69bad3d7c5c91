//! What a box's style says of how it is painted.

use blitz_dom::node::SpecialElementData;
use blitz_dom::{ElementData, Node};
use style::properties::ComputedValues;
use style::values::computed::Image;
use style::values::generics::basic_shape::GenericClipPath;

/// Whether a property that animations often change gives it a later turn to be painted.
pub fn is_lifted(style: &ComputedValues) -> bool {
    style.get_effects().opacity < 1.0 || style.get_box().has_transform_or_perspective()
}

/// It has no text, picture, shadow or mask, and no background but perhaps a colour.
pub fn is_plain(node: &Node, style: &ComputedValues) -> bool {
    let has_no = |images: &[Image]| images.iter().all(|image| *image == Image::None);
    let is_empty = |element: &ElementData| {
        use SpecialElementData::{CustomWidget, None};
        &*element.name.local != "img"
            && element.list_item_data.is_none()
            && matches!(element.special_data, None | CustomWidget(_))
    };
    node.element_data().is_some_and(is_empty)
        && !node.flags.is_inline_root()
        && has_no(&style.get_background().background_image.0)
        && has_no(&style.get_svg().mask_image.0)
        && style.get_svg().clip_path == GenericClipPath::None
        && style.get_effects().box_shadow.0.is_empty()
}

/// It is plain and clear, and changes nothing that is within it.
pub fn is_bare(node: &Node, style: &ComputedValues) -> bool {
    let effects = style.get_effects();
    let border = node.unrounded_layout().border;
    let background = style.resolve_color(&style.get_background().background_color);
    background.alpha == 0.0
        && [border.left, border.top, border.right, border.bottom] == [0.0; 4]
        && effects.opacity == 1.0
        && effects.filter.0.is_empty()
        && effects.clip.is_auto()
        && is_plain(node, style)
}

/// How far its shadows, its outline and its text go beyond it, in CSS pixels.
pub fn reach(node: &Node, style: &ComputedValues, clips: bool) -> f32 {
    let shadows = style.get_effects().box_shadow.0.iter().map(|shadow| {
        let offset = shadow.base.horizontal.px().abs().max(shadow.base.vertical.px().abs());
        offset + shadow.spread.px().abs() + 2.5 * shadow.base.blur.px()
    });
    let outline = style.get_outline();
    let outline = match outline.outline_style.none_or_hidden() {
        true => 0.0,
        false => outline.outline_width.0.to_f32_px() + outline.outline_offset.to_f32_px().abs(),
    };
    let layout = node.final_layout();
    let overflow = layout.scrollable_overflow_rect;
    let spill = (overflow.right - layout.size.width).max(overflow.bottom - layout.size.height);
    // Letters lean, and may be taller than their line.
    let lean = style.get_font().font_size.computed_size().px() / 2.0;
    let text = if node.flags.is_inline_root() && !clips { spill.max(0.0) + lean } else { 0.0 };
    shadows.fold(outline.max(text), f32::max)
}
