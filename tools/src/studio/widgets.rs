//! The few widgets that every panel is built from.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, DragValue, FontId, Layout, Painter, Pos2, Rect, Response, RichText,
    Role, Sense,
};
use egui::{Key, Modifiers, Ui, WidgetInfo, pos2, vec2};
use ferrite::Color;

use super::icons::Icon;
use super::theme::{self, ROW_HEIGHT};

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// A titled group that folds away.
pub fn section(ui: &mut Ui, title: &str, open: bool, body: impl FnOnce(&mut Ui)) {
    ui.add_space(4.0);
    let id = ui.make_persistent_id(title);
    let mut state =
        egui::collapsing_header::CollapsingState::load_with_default_open(ui.ctx(), id, open);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::DisclosureTriangle, true, title));
    if response.clicked() {
        state.set_open(!state.is_open());
    }
    let ink = if response.hovered() { Color32::WHITE } else { theme::TEXT };
    let name = ui.painter().text(
        rect.left_center() + vec2(14.0, 0.0),
        Align2::LEFT_CENTER,
        title,
        theme::bold(12.0),
        ink,
    );
    ui.painter().hline(name.right() + 8.0..=rect.right(), rect.center().y, (1.0, theme::LINE));
    let arrow = if state.is_open() { Icon::Open } else { Icon::Closed };
    arrow.paint(ui.painter(), rect.left_center() + vec2(5.0, 0.0), 12.0, theme::MUTED);
    state.store(ui.ctx());
    if state.is_open() {
        ui.push_id(title, body);
    }
}

/// A name, its editor, and a button that appears when there is something to reset.
/// Returns whether that was pressed.
pub fn row(ui: &mut Ui, name: &str, resettable: bool, editor: impl FnOnce(&mut Ui)) -> bool {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let (label, rest) =
        rect.split_left_right_at_x(rect.left() + (rect.width() * 0.36).clamp(60.0, 110.0));
    let (field, button) = rest.split_left_right_at_x(rest.right() - 20.0);
    let ink = if resettable { theme::TEXT } else { theme::MUTED };
    line(
        ui.painter(),
        label.left_center(),
        Align2::LEFT_CENTER,
        name,
        theme::text(),
        ink,
        label.width() - 4.0,
    );

    let builder = egui::UiBuilder::new()
        .id_salt(name)
        .max_rect(field)
        .layout(Layout::left_to_right(Align::Center));
    let mut inner = ui.new_child(builder);
    inner.spacing_mut().item_spacing.x = 3.0;
    inner.spacing_mut().button_padding.x = 4.0;
    inner.name_inputs(name, editor);
    resettable && icon_button(ui, button, Icon::Reset, &format!("Reset {name}")).clicked()
}

/// A row for a value that has a default.
pub fn field<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    default: T,
    editor: impl FnOnce(&mut Ui, &mut T),
) {
    if row(ui, name, *value != default, |ui| editor(ui, value)) {
        *value = default;
    }
}

/// How a number answers a drag, and what can be typed into it.
#[derive(Clone)]
pub struct Dial {
    pub range: RangeInclusive<f64>,
    pub step: f64,
    pub unit: &'static str,
}

impl Dial {
    pub const ANGLE: Self = Self { range: -360.0..=360.0, step: 0.5, unit: "°" };
    pub const METRES: Self = Self { range: -1e6..=1e6, step: 0.01, unit: "" };
    pub const SHARE: Self = Self { range: 0.0..=1.0, step: 0.005, unit: "" };

    pub fn new(
        range: RangeInclusive<impl Into<f64> + Copy>,
        step: f64,
        unit: &'static str,
    ) -> Self {
        Self { range: (*range.start()).into()..=(*range.end()).into(), step, unit }
    }

    /// Shares the width that is left among `values`.
    pub fn show<N: Numeric>(&self, ui: &mut Ui, values: &mut [N]) {
        let count = values.len() as f32;
        let width =
            ((ui.available_width() - ui.spacing().item_spacing.x * (count - 1.0)) / count).max(8.0);
        for value in values {
            let decimals = (-self.step.log10()).ceil().max(0.0) as usize;
            let number = DragValue::new(value)
                .speed(self.step)
                .suffix(self.unit)
                .min_size(vec2(width, ROW_HEIGHT));
            let number = number
                .range(self.range.clone())
                .clamp_existing_to_range(false)
                .update_while_editing(false);
            ui.spacing_mut().interact_size.x = width;
            let number = number
                .clip_text(true)
                .custom_formatter(move |value, _| trimmed(value, decimals + 1));
            // egui would name it after its unit. With no name, it takes its row's.
            let response = ui.add(number).accessible_name("");
            if self.range == Self::SHARE.range && !response.has_focus() {
                gauge(ui.painter(), response.rect, value.to_f64() as f32);
            }
        }
    }
}

/// Fills a share of a number's box, so that a material can be read at a glance.
fn gauge(painter: &Painter, rect: Rect, share: f32) {
    let filled = rect.with_max_x(rect.left() + rect.width() * share);
    let painter = painter.with_clip_rect(filled.intersect(painter.clip_rect()));
    painter.rect_filled(rect, theme::RADIUS, theme::ACCENT.gamma_multiply(0.16));
}

fn trimmed(value: f64, decimals: usize) -> String {
    let text = format!("{:.decimals$}", value + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

pub fn number(ui: &mut Ui, name: &str, value: &mut f32, default: f32, dial: Dial) {
    field(ui, name, value, default, |ui, value| dial.show(ui, std::slice::from_mut(value)));
}

pub fn switch(ui: &mut Ui, name: &str, value: &mut bool, default: bool) {
    field(ui, name, value, default, |ui, value| _ = ui.add(egui::Checkbox::without_text(value)));
}

/// A swatch that opens a picker, and the same colour as text.
pub fn color(ui: &mut Ui, value: &mut Color) {
    let [red, green, blue, alpha] =
        value.to_srgb().to_array().map(|channel| (channel * 255.0).round() as u8);
    let mut rgb = [red, green, blue];
    if ui.color_edit_button_srgb(&mut rgb).changed() {
        *value = Color::hex(u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]]))
            .with_alpha(f32::from(alpha) / 255.0);
    }
    if let Some(typed) = committed_text(ui, &String::from(*value)) {
        *value =
            Color::try_from(format!("#{}", typed.trim().trim_start_matches('#'))).unwrap_or(*value);
    }
}

/// A text box that shows `current`, and gives back what was typed once the typing ends.
fn committed_text(ui: &mut Ui, current: &str) -> Option<String> {
    let id = ui.auto_id_with("typed");
    let mut text =
        ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.to_owned());
    let response = ui.add(text_box(&mut text, "").id(id));
    if response.gained_focus() {
        select_from(ui, &response, 0, &text);
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let cancelled = ui.input(|input| input.key_pressed(Key::Escape));
    (response.lost_focus() && !cancelled && text != current).then_some(text)
}

/// Selects from the character at `first` to the end.
pub fn select_from(ui: &Ui, text_box: &Response, first: usize, text: &str) {
    let mut state = egui::TextEdit::load_state(ui.ctx(), text_box.id).unwrap_or_default();
    let length = text.chars().count();
    let [start, end] = [first.min(length), length].map(egui::text::CCursor::new);
    state.cursor.set_char_range(Some(egui::text::CCursorRange::two(start, end)));
    state.store(ui.ctx(), text_box.id);
}

pub fn text_box<'a>(text: &'a mut String, hint: &str) -> egui::TextEdit<'a> {
    egui::TextEdit::singleline(text)
        .hint_text(hint)
        .desired_width(f32::INFINITY)
        .margin(vec2(6.0, 3.0))
}

/// A drop-down list as wide as the space that is left, up to `width`.
pub fn choice(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    width: f32,
    options: impl FnOnce(&mut Ui),
) -> Response {
    let width = width.min(ui.available_width());
    let shown = ui.allocate_ui(vec2(width, ROW_HEIGHT), |ui| {
        let list = egui::ComboBox::from_id_salt(name).selected_text(shown).width(width).truncate();
        let list = list.icon(|ui, rect, _, _| {
            Icon::Open.paint(ui.painter(), rect.center(), 12.0, theme::MUTED)
        });
        list.show_ui(ui, options).response.accessible_name(name)
    });
    shown.inner
}

pub fn icon_button(ui: &Ui, rect: Rect, icon: Icon, name: &str) -> Response {
    let response = ui.interact(rect, ui.make_persistent_id(name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    icon.paint(
        ui.painter(),
        rect.center(),
        13.0,
        if response.hovered() { theme::ACCENT } else { theme::MUTED },
    );
    response.on_hover_text(name)
}

/// The one button of a panel that does what the panel is for.
pub fn primary(text: &str) -> egui::Button<'static> {
    egui::Button::new(RichText::new(text).font(theme::bold(12.5)).color(theme::WELL))
        .fill(theme::ACCENT)
}

pub fn chip(ui: &mut Ui, text: &str, selected: bool) -> Response {
    let text = RichText::new(text).font(theme::small());
    ui.add(
        egui::Button::new(text)
            .selected(selected)
            .corner_radius(11)
            .wrap_mode(egui::TextWrapMode::Extend),
    )
}

/// A chip that may have a dot after its name. Returns whether it was clicked.
pub fn marked_chip(ui: &mut Ui, name: &str, marked: bool, selected: bool) -> bool {
    let mark = if marked { " •" } else { "" };
    let clicked = chip(ui, &format!("{name}{mark}"), selected).accessible_name(name).clicked();
    if clicked {
        ui.request_repaint();
    }
    clicked
}

/// The ground of a tile in a grid.
pub fn card(painter: &Painter, tile: &Response, selected: bool) {
    let fill = if tile.hovered() { theme::RAISED } else { theme::CARD };
    let (fill, outline) = if selected { (theme::SELECTED, theme::ACCENT) } else { (fill, fill) };
    painter.rect(tile.rect, 6, fill, (1.0, outline), egui::StrokeKind::Inside);
}

/// Takes the arrow keys that were pressed, as a step through a grid.
pub fn arrow_step(ui: &Ui, columns: usize) -> Option<isize> {
    let row = columns as isize;
    let steps =
        [(Key::ArrowLeft, -1), (Key::ArrowRight, 1), (Key::ArrowUp, -row), (Key::ArrowDown, row)];
    let taken = steps.map(|(key, step)| {
        step * ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as isize
    });
    Some(taken.iter().sum()).filter(|&step| step != 0)
}

/// One line of a list or a tree.
pub fn list_row(ui: &mut Ui, indent: f32, icon: Icon, text: &str, selected: bool) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, selected, text));
    if selected || response.hovered() {
        ui.painter().rect_filled(
            rect,
            theme::RADIUS,
            if selected { theme::SELECTED } else { theme::CARD },
        );
    }
    let start = rect.left_center() + vec2(indent, 0.0);
    icon.paint(
        ui.painter(),
        start + vec2(11.0, 0.0),
        14.0,
        if selected { theme::ACCENT } else { theme::MUTED },
    );
    let width = rect.width() - indent - 28.0;
    line(
        ui.painter(),
        start + vec2(24.0, 0.0),
        Align2::LEFT_CENTER,
        text,
        theme::text(),
        theme::TEXT,
        width,
    );
    response
}

/// Text on one line, ending in an ellipsis if it is wider than `width`.
pub fn line(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    font: FontId,
    color: Color32,
    width: f32,
) {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
    let galley = painter.layout_job(job);
    painter.galley(anchor.anchor_size(at, galley.size()).min, galley, color);
}

pub fn note(ui: &mut Ui, text: &str, color: Color32) {
    ui.add(egui::Label::new(RichText::new(text).font(theme::small()).color(color)).wrap());
}

/// What an empty panel is for, and how to fill it.
pub fn placeholder(ui: &mut Ui, icon: Icon, title: &str, advice: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() / 2.0 - 50.0).max(0.0));
        let (_, rect) = ui.allocate_space(vec2(36.0, 40.0));
        icon.paint(ui.painter(), rect.center(), 32.0, theme::RAISED.gamma_multiply(1.6));
        ui.label(RichText::new(title).font(theme::bold(13.0)));
        note(ui, advice, theme::MUTED);
    });
}

/// A failure, across the foot of a picture.
pub fn banner(ui: &Ui, picture: Rect, text: &str) {
    let painter = ui.painter_at(picture);
    let text = painter.layout(text.to_owned(), theme::text(), theme::ERROR, picture.width() - 20.0);
    let strip = picture.with_min_y(picture.bottom() - text.size().y - 16.0);
    painter.rect_filled(strip, 0, Color32::from_black_alpha(220));
    ui.interact(strip, ui.make_persistent_id("banner"), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Alert, true, text.text()));
    painter.galley(strip.min + vec2(10.0, 8.0), text, theme::ERROR);
}

/// Fills the width that is left. A number outside the range can still be typed.
pub fn slider(ui: &mut Ui, value: &mut f32, [least, most]: [f32; 2]) {
    ui.spacing_mut().interact_size = vec2(42.0, 16.0);
    ui.spacing_mut().slider_width = (ui.available_width() - 52.0).max(20.0);
    ui.add(
        egui::Slider::new(value, least..=most)
            .clamping(egui::SliderClamping::Never)
            .max_decimals(2),
    );
}

/// Shows where a picture is transparent.
pub fn checkerboard(painter: &Painter, rect: Rect) {
    const SQUARE: f32 = 12.0;
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(rect, Color32::from_gray(0x2b));
    let [columns, rows] = [rect.width(), rect.height()].map(|side| (side / SQUARE).ceil() as u32);
    for (column, row) in
        (0..rows).flat_map(|row| (row % 2..columns).step_by(2).map(move |column| (column, row)))
    {
        let square = Rect::from_min_size(
            rect.min + vec2(column as f32, row as f32) * SQUARE,
            vec2(SQUARE, SQUARE),
        );
        mesh.add_colored_rect(square.intersect(rect), Color32::from_gray(0x33));
    }
    painter.add(mesh);
}

/// The largest rectangle of `size`'s shape in the middle of `room`.
pub fn fitted(room: Rect, size: [u32; 2]) -> Rect {
    let size = vec2(size[0] as f32, size[1] as f32);
    Rect::from_center_size(room.center(), size * (room.size() / size).min_elem().max(0.0))
}

pub fn size_px(ui: &Ui, rect: Rect) -> [u32; 2] {
    [rect.width(), rect.height()].map(|side| (side * ui.pixels_per_point()).round().max(1.0) as u32)
}
