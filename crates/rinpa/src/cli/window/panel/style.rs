//! Silk and ink, as in the web playground.

use std::sync::LazyLock;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::style::HandleShape;
use egui::{Color32, Context, FontData, FontFamily, FontId, Shadow, Stroke, TextStyle, Theme, vec2};
use usvg::fontdb::{Database, Family, Query};

pub const VERMILION: Color32 = Color32::from_rgb(0xc4, 0x43, 0x2b);
pub const ON_VERMILION: Color32 = Color32::from_rgb(0xfb, 0xf6, 0xea);
const GOLD: Color32 = Color32::from_rgb(0xc9, 0xa2, 0x4b);
pub const ROW_HEIGHT: f32 = 22.0;

const SERIFS: [&str; 7] =
    ["Iowan Old Style", "Palatino Linotype", "Palatino", "P052", "Georgia", "Noto Serif", "DejaVu Serif"];

static SERIF: LazyLock<Option<FontData>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let face = fonts.query(&Query { families: &SERIFS.map(Family::Name), ..Query::default() })?;
    fonts.with_face_data(face, |bytes, index| FontData { index, ..FontData::from_owned(bytes.into()) })
});

/// Looks through the installed fonts while the first garden grows.
pub fn find_serif_meanwhile() {
    std::thread::spawn(|| LazyLock::force(&SERIF));
}

/// egui's own fonts stay behind it.
pub fn add_serif(context: &Context) {
    if let Some(data) = SERIF.clone() {
        let family = InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Highest };
        context.add_font(FontInsert::new("serif", data, vec![family]));
    }
}

pub fn apply(context: &Context, is_dark: bool) {
    let [paper, ink, thin_ink] =
        if is_dark { [0x1c1915, 0xddd6c8, 0xa09a8f] } else { [0xf2ebdc, 0x27343d, 0x5c666b] }
            .map(u32::to_be_bytes)
            .map(|[_, red, green, blue]| Color32::from_rgb(red, green, blue));
    let wash = |share: f32| paper.lerp_to_gamma(ink, share);
    let hairline = Stroke::new(1.0, wash(0.2));

    // Text is rasterised differently for dark on light.
    context.set_theme(if is_dark { Theme::Dark } else { Theme::Light });
    context.global_style_mut(|style| {
        let sizes = [
            (TextStyle::Body, 12.5),
            (TextStyle::Button, 12.5),
            (TextStyle::Small, 11.0),
            (TextStyle::Heading, 17.0),
        ];
        style.text_styles.extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
        style.interaction.selectable_labels = false;

        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding) = (vec2(4.0, 4.0), vec2(4.0, 2.0));
        (spacing.interact_size, spacing.slider_rail_height) = (vec2(40.0, ROW_HEIGHT), 2.0);
        (spacing.tooltip_width, spacing.icon_width) = (300.0, 10.0);

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.window_stroke) = (paper, paper, hairline);
        (visuals.extreme_bg_color, visuals.weak_text_color) = (wash(0.06), Some(thin_ink));
        visuals.popup_shadow =
            Shadow { offset: [2, 3], blur: 0, spread: 0, color: Color32::from_black_alpha(28) };
        visuals.menu_corner_radius = 2.into();
        visuals.selection.bg_fill = paper.lerp_to_gamma(GOLD, 0.55);
        visuals.selection.stroke = Stroke::new(1.0, ink);
        visuals.handle_shape = HandleShape::Circle;
        // A blink would keep a paused window drawing.
        (visuals.text_cursor.blink, visuals.text_cursor.stroke) = (false, Stroke::new(1.5, VERMILION));

        let widgets = &mut visuals.widgets;
        for (widget, fill, edge) in [
            (&mut widgets.noninteractive, 0.0, hairline),
            (&mut widgets.inactive, 0.06, Stroke::NONE),
            (&mut widgets.hovered, 0.12, Stroke::NONE),
            (&mut widgets.active, 0.18, Stroke::NONE),
            (&mut widgets.open, 0.12, Stroke::NONE),
        ] {
            (widget.weak_bg_fill, widget.bg_fill) = (wash(fill), wash(0.16 + fill));
            (widget.bg_stroke, widget.fg_stroke) = (edge, Stroke::new(1.0, ink));
            (widget.corner_radius, widget.expansion) = (2.into(), 0.0);
        }
    });
}
