#include <algorithm>
#include <bit>
#include <cmath>

#include "app/viewer/panels/interface.hpp"
#include "app/viewer/panels/report.hpp"
#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {
namespace {

constexpr float thumbnail_shape = 0.8F;  // Height over width.

void draw_thumbnail(Interface& ui, std::size_t index, const Box& box) {
    const auto& thumbnail = ui.session.gallery.entries()[index].thumbnail;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    if (!thumbnail) {
        const float width = 150 * ui.window.scale();
        ui.session.gallery.want_thumbnail(index, {static_cast<int>(width), static_cast<int>(width * thumbnail_shape)});
    }
    if (!thumbnail || thumbnail->pixels.empty()) {
        draw.AddRectFilled(box.min, box.max, palette::sunken, dp(7));
        return;
    }
    Texture& texture = ui.thumbnails[index];
    if (texture.size() == Size{}) texture.upload(thumbnail->size, thumbnail->pixels.data());
    draw.AddImageRounded(std::bit_cast<ImTextureID>(std::uintptr_t{texture.name()}), box.min, box.max, {0, 0}, {1, 1},
                         IM_COL32_WHITE, dp(7));
}

void draw_card(Interface& ui, std::size_t index, float width) {
    const GalleryEntry& entry = ui.session.gallery.entries()[index];
    const ScopedFont small{Font::small};
    const float height = std::floor(width * thumbnail_shape);
    if (ImGui::InvisibleButton(entry.path.c_str(), {width, height + dp(24)}))
        ui.session.editor.open_example(entry.path);
    const bool chosen = entry.path == ui.session.editor.document.origin->example;
    if (chosen && ui.gallery_shows != entry.path) {
        const Box card = last_item_box();
        if (!ImGui::IsRectVisible({card.min.x, card.middle().y}, {card.max.x, card.middle().y + 1}))
            ImGui::SetScrollHereY();
        ui.gallery_shows = entry.path;
    }
    if (!ImGui::IsItemVisible()) return;
    report_control(entry.title);
    const Box box{ImGui::GetItemRectMin(), {ImGui::GetItemRectMax().x, ImGui::GetItemRectMin().y + height}};
    draw_thumbnail(ui, index, box);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const bool lit = chosen || ImGui::IsItemHovered();
    if (lit) draw.AddRect(box.min, box.max, chosen ? palette::accent : palette::track, dp(7), 0, dp(2));
    draw.AddText({box.min.x + dp(2), box.max.y + dp(5)}, lit ? palette::text : palette::muted,
                 fitted(entry.title, width - dp(2)).c_str());
    if (!ui.session.kiosk) tooltip(entry.title + "\n\n" + entry.description);
}

}  // namespace

void draw_gallery_panel(Interface& ui) {
    const std::vector<GalleryEntry>& entries = ui.session.gallery.entries();
    if (entries.empty() && !ui.session.gallery.busy()) {
        heading("Gallery");
        paragraph("No scenes were found. Set ZEROSET_GALLERY to a folder of them.");
    }
    const int columns = shared_width(1) > dp(220) ? std::max(2, static_cast<int>(shared_width(1) / dp(140))) : 1;
    const float width = shared_width(columns);
    int column = 0;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (i == 0 || entries[i].group != entries[i - 1].group) {
            heading(entries[i].group);
            column = 0;
        }
        if (column++ % columns > 0) ImGui::SameLine();
        draw_card(ui, i, width);
    }
}

void draw_caption(Interface& ui) {
    const Document& document = ui.session.editor.document;
    heading(display_name(document));
    paragraph(document.scene.description);
}

}  // namespace zeroset::viewer
