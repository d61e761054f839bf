"""How the viewer's controls look."""

from importlib.resources import files

from imgui_bundle import imgui

from pyrofx_scene.effects.color import color

ACCENT = color("accent", "#ffa04a")
ALARM = color("alarm", "#5a1616f0")
NOTE = color("note", "#16171bd8")
_FONT_PIXELS = 15
_COLORS = {
    "#1b1c21": "window_bg",
    "#23252b": "popup_bg title_bg title_bg_active",
    "#2b2d35": "frame_bg",
    "#383b45": "frame_bg_hovered header button separator border scrollbar_grab",
    "#484c59": "frame_bg_active header_hovered button_hovered scrollbar_grab_hovered",
    "#a85a1c": "slider_grab button_active header_active scrollbar_grab_active text_selected_bg",
    "#d9772a": "slider_grab_active",
    "#ffa04a": "check_mark nav_cursor",
    "#e6e6e9": "text",
    "#9498a3": "text_disabled",
    "#00000000": "scrollbar_bg child_bg",
    "#00000090": "modal_window_dim_bg",
}


def apply_theme(scale: float) -> None:
    """Style the current imgui context for a screen whose pixels are this many times smaller than usual."""
    style = imgui.get_style()
    for shade, names in _COLORS.items():
        for name in names.split():
            style.set_color_(getattr(imgui.Col_, name), color(name, shade))
    style.frame_rounding = style.grab_rounding = style.popup_rounding = 4
    style.window_border_size, style.scrollbar_size = 0, 11
    style.window_padding, style.frame_padding = imgui.ImVec2(10, 10), imgui.ImVec2(7, 4)
    style.item_spacing = imgui.ImVec2(6, 5)
    style.scale_all_sizes(scale)
    font = files("imgui_bundle") / "assets" / "fonts" / "Roboto" / "Roboto-Regular.ttf"
    imgui.get_io().fonts.add_font_from_file_ttf(str(font), _FONT_PIXELS * scale)
