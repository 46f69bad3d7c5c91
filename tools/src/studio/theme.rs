//! Studio's look: neutral greys, so that colours in the locker can be judged, and one accent.

use egui::{Color32, CornerRadius, FontFamily, FontId, Margin, Shadow, Stroke, TextStyle, vec2};

pub const WELL: Color32 = Color32::from_rgb(0x11, 0x12, 0x15);
pub const PANEL: Color32 = Color32::from_rgb(0x1c, 0x1e, 0x22);
pub const CARD: Color32 = Color32::from_rgb(0x27, 0x2a, 0x30);
pub const RAISED: Color32 = Color32::from_rgb(0x35, 0x39, 0x41);
pub const LINE: Color32 = Color32::from_rgb(0x30, 0x33, 0x3a);
pub const TEXT: Color32 = Color32::from_rgb(0xdd, 0xe0, 0xe5);
pub const MUTED: Color32 = Color32::from_rgb(0x96, 0x9c, 0xa8);
pub const HINT: Color32 = Color32::from_rgb(0x78, 0x7d, 0x88);
pub const ACCENT: Color32 = Color32::from_rgb(0x4c, 0xd2, 0xe6);
pub const SELECTED: Color32 = Color32::from_rgb(0x1f, 0x47, 0x51);
pub const WARNING: Color32 = Color32::from_rgb(0xf2, 0xb8, 0x4b);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x80, 0x76);
/// X, Y and Z.
pub const AXES: [Color32; 3] = [
    Color32::from_rgb(0xf0, 0x62, 0x62),
    Color32::from_rgb(0x86, 0xd6, 0x5a),
    Color32::from_rgb(0x62, 0x9c, 0xf5),
];

pub const RADIUS: CornerRadius = CornerRadius::same(4);
pub const ROW_HEIGHT: f32 = 22.0;

pub fn text() -> FontId {
    FontId::proportional(12.5)
}

pub fn small() -> FontId {
    FontId::proportional(11.0)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn install(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.style_mut_of(egui::Theme::Dark, |style| {
        style.text_styles = [
            (TextStyle::Small, small()),
            (TextStyle::Body, text()),
            (TextStyle::Button, text()),
            (TextStyle::Heading, bold(15.0)),
            (TextStyle::Monospace, FontId::monospace(11.5)),
        ]
        .into();
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size = vec2(36.0, ROW_HEIGHT);
        style.spacing.window_margin = Margin::same(16);
        style.spacing.slider_rail_height = 4.0;
        style.spacing.combo_height = 360.0;
        style.spacing.scroll.floating_allocated_width = 6.0;
        style.interaction.selectable_labels = false;
        paint(&mut style.visuals);
    });
}

fn paint(visuals: &mut egui::Visuals) {
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, RAISED);
    visuals.window_corner_radius = CornerRadius::same(8);
    visuals.popup_shadow =
        Shadow { offset: [0, 6], blur: 18, spread: 0, color: Color32::from_black_alpha(130) };
    visuals.extreme_bg_color = WELL;
    visuals.faint_bg_color = Color32::from_white_alpha(4);
    visuals.weak_text_color = Some(MUTED);
    visuals.hyperlink_color = ACCENT;
    visuals.warn_fg_color = WARNING;
    visuals.error_fg_color = ERROR;
    visuals.selection.bg_fill = SELECTED;
    visuals.selection.stroke = Stroke::new(1.0, ACCENT);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.45 };
    visuals.indent_has_left_vline = false;
    // A blinking caret would redraw the window twice a second.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(1.5, ACCENT);

    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, PANEL, LINE, TEXT),
        (&mut widgets.inactive, CARD, Color32::TRANSPARENT, TEXT),
        (&mut widgets.hovered, RAISED, Color32::TRANSPARENT, Color32::WHITE),
        (&mut widgets.active, RAISED, ACCENT, Color32::WHITE),
        (&mut widgets.open, RAISED, Color32::TRANSPARENT, TEXT),
    ];
    for (state, fill, outline, ink) in states {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = Stroke::new(1.0, outline);
        state.fg_stroke = Stroke::new(1.2, ink);
        state.corner_radius = RADIUS;
        state.expansion = 0.0;
    }
    widgets.inactive.bg_fill = RAISED;
}

pub fn dock(style: &egui::Style) -> egui_dock::Style {
    let mut dock = egui_dock::Style::from_egui(style);
    dock.main_surface_border_stroke = Stroke::NONE;
    dock.separator.width = 3.0;
    dock.separator.extra = 90.0;
    dock.separator.color_idle = WELL;
    dock.separator.color_hovered = SELECTED;
    dock.separator.color_dragged = ACCENT;
    dock.tab_bar.bg_fill = WELL;
    dock.tab_bar.height = 26.0;
    dock.tab_bar.hline_color = PANEL;
    dock.tab_bar.corner_radius = CornerRadius::ZERO;
    dock.buttons.close_tab_color = MUTED.gamma_multiply(0.6);
    dock.buttons.close_tab_bg_fill = RAISED;
    dock.overlay.selection_color = ACCENT.gamma_multiply(0.3);

    let tab = &mut dock.tab;
    tab.tab_body.bg_fill = PANEL;
    tab.tab_body.stroke = Stroke::NONE;
    tab.tab_body.inner_margin = Margin::same(8);
    let states = [
        (&mut tab.active, PANEL, TEXT),
        (&mut tab.focused, PANEL, TEXT),
        (&mut tab.inactive, WELL, MUTED),
        (&mut tab.hovered, PANEL, Color32::WHITE),
        (&mut tab.active_with_kb_focus, PANEL, ACCENT),
        (&mut tab.focused_with_kb_focus, PANEL, ACCENT),
        (&mut tab.inactive_with_kb_focus, WELL, ACCENT),
    ];
    for (state, fill, ink) in states {
        state.bg_fill = fill;
        state.outline_color = fill;
        state.text_color = ink;
        state.corner_radius = CornerRadius { nw: 5, ne: 5, sw: 0, se: 0 };
    }
    dock
}
