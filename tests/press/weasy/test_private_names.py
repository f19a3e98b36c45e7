"""Each name that we use and that WeasyPrint does not promise to keep, so that an upgrade says which has gone."""

from operator import attrgetter

import pydyf
import pytest
from PIL import Image

from dicepress import own_process
from dicepress.press.weasy import library
from dicepress.press.weasy.rendering import Rendering
from dicepress.views.look import Look

HTML = """<style>@page{@top-left{content:"Head"}}</style>
<p id="a" style="background:url(dot.png)">Text <img src="dot.png">
<svg width="9" height="9"></svg><b style="display:inline-block"></b><b style="display:inline-flex"></b>
<b style="display:inline-grid"></b><b style="position:absolute;transform:scale(2)">Moved</b>"""
OF_THE_LIBRARY = [
    "css.find_style_attributes", "html.UA_STYLESHEET.matcher.other_selectors", "HTML._ua_stylesheets",
    "urls.URLFetcherResponse", "text.fonts.FontConfiguration.add_font_face",
    "text.ffi.harfbuzz.hb_version_atleast", "text.ffi.harfbuzz_subset",
    "text.ffi._dlopen", "text.ffi.fontconfig.FcConfigParseAndLoadFromMemory", "text.ffi.fontconfig.FcConfigDestroy",
    "text.ffi.fontconfig.FcConfigAppFontAddFile", "text.ffi.pangoft2.pango_fc_font_map_set_config",
    "layout.background.layout_backgrounds", "layout.inline.split_text_box", "layout.inline.count_expandable_spaces",
    "text.line_break.split_first_line", "text.line_break.strut", "images.get_image_from_uri",
    "layout.block.columns_layout", "layout.block.block_container_layout", "layout.block.block_level_width",
    "layout.block.block_level_page_break", "layout.block.collapse_margin", "layout.block.relative_positioning",
    "layout.block.remove_placeholders", "layout.absolute.absolute_layout", "layout.percent.resolve_percentages",
    "layout.LayoutContext._update_footnote_area", "layout.LayoutContext.create_block_formatting_context",
    "layout.LayoutContext.finish_block_formatting_context", "css.properties.ZERO_PIXELS",
    "layout.make_margin_boxes", "pdf._use_references", "pdf.D50", "pdf.D65", "pdf.anchors.add_links",
    "pdf.fonts.build_fonts_dictionary", "pdf.stream.Stream.marked", "pdf.stream.Stream.artifact",
    "pdf.stream.Stream.clone", "pdf.stream.Stream.draw_x_object", "draw.text.draw_first_line",
    "text.line_break.create_layout", "text.line_break.line_size", "text.line_break._font_style_cache_key",
    "css.check_math", "css.computed_values.PHYSICAL_FUNCTIONS", "css.properties.INITIAL_NOT_COMPUTED",
]  # fmt: skip
OF_BOXES = {
    "TextBox": "text baseline position_x position_y width pango_layout.text element copy_with_text"
    " justification_spacing translate",
    "BlockBox": """style children element_tag border_box_x border_box_y border_width border_height border_left_width
        transformation_matrix is_in_normal_flow is_floated is_grid_item remove_decoration_sides
        anonymous_from page_values remove_decoration copy_with_children background.color.alpha background.layers""",
    "InlineReplacedBox": "replacement.image_data.data replacement.width replacement.get_x_object replacement.ratio"
    " replacement.format replacement.mode descendants replacement._context.target_collector"
    " replacement._context.page_maker",
    **dict.fromkeys(("LineBox", "MarginBox", "InlineBlockBox", "InlineFlexBox", "InlineGridBox"), "children"),
}


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    Image.new("L", (9, 9)).save(folder / "dot.png")
    return Rendering(HTML, Look(folder))._document.pages[0]


def walk(page):
    """Every box of a page, in no particular order."""
    waiting = [page._page_box]
    while waiting:
        box = waiting.pop()
        box = getattr(box, "_box", box)
        yield box
        waiting += box.children


def has(thing, name):
    try:
        attrgetter(name)(thing)
    except AttributeError:
        return False
    return True


@pytest.mark.parametrize("name", OF_THE_LIBRARY)
def test_the_library_has(name):
    assert has(library.weasyprint, name)


@pytest.mark.parametrize(("kind", "name"), [(kind, name) for kind, names in OF_BOXES.items() for name in names.split()])
def test_a_box_has(page, kind, name):
    assert any(has(box, name) for box in walk(page) if type(box).__name__ == kind)


def test_a_page_is_made_from_its_box_and_a_positioned_box_is_behind_a_placeholder(page):
    assert type(page)(page._page_box).anchors.keys() == {"a"}
    assert any(has(child, "_box") for box in walk(page) for child in box.children)


def test_a_fetcher_and_a_font_set_have_what_we_replace():
    assert has(library.weasyprint.urls.URLFetcher(), "_fail_on_errors")
    assert {"_config", "font_map"} <= vars(library.FontConfiguration()).keys()


def test_a_drawing_and_a_layout_have_the_attributes_that_we_set():
    """Setting one that has been renamed would raise no error."""
    assert "_old_font" in library.weasyprint.pdf.stream.Stream.__init__.__code__.co_names
    assert "in_column" in library.weasyprint.layout.LayoutContext.__init__.__code__.co_names


def test_an_operator_of_a_drawing_becomes_bytes():
    assert pydyf._to_bytes(1.5) == b"1.5"


@pytest.mark.parametrize(("is_own", "count"), [(True, 1), (False, 9)])
def test_like_elements_share_a_style_in_a_process_of_our_own(monkeypatch, is_own, count):
    monkeypatch.setattr(own_process, "_is_own", is_own)
    (page,) = Rendering('<p style="color:red">a</p>' * 9, Look())._document.pages
    paragraphs = [box for box in walk(page) if type(box).__name__ == "BlockBox" and box.element_tag == "p"]
    assert len({id(box.style) for box in paragraphs}) == count


def test_a_part_is_written_without_its_margins_and_with_a_slot_for_each_page_number():
    html = '<html lang="en"><style>@page{@top-left{content:"Head"}}</style><p>See <span data-to="a">99</span></p>'
    part = Rendering(html, Look(), has_margins=False).written(are_frames=False)
    ((anchor, digits, _, _),) = part.slots
    assert (anchor, digits) == ("a", 2)
    assert {letter for font in part.fonts.values() for letter in font.letters.values()} == set("See 0123456789")
