#include "app/formats/toml/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "app/formats/toml/scene_file.hpp"
#include "app/scene/keys.hpp"
#include "app/scene/parameter.hpp"

namespace zeroset {
namespace {

using Type = TomlNode::Type;

TomlNode node_of(double value) { return {.type = Type::number, .number = value}; }
TomlNode node_of(int value) { return node_of(static_cast<double>(value)); }
TomlNode node_of(bool value) { return {.type = Type::boolean, .number = value ? 1.0 : 0.0}; }
TomlNode node_of(const std::string& value) { return {.type = Type::string, .text = value}; }
TomlNode node_of(const FormulaText& formula) { return node_of(formula.text); }
TomlNode array_of(std::vector<TomlNode> items) { return {.type = Type::array, .items = std::move(items)}; }
TomlNode node_of(const Vec3& v) { return array_of({node_of(v.x), node_of(v.y), node_of(v.z)}); }

TomlNode node_of(const glm::dmat3& matrix) {
    const glm::dmat3 rows = glm::transpose(matrix);
    return array_of({node_of(rows[0]), node_of(rows[1]), node_of(rows[2])});
}

template <HasWords Enum>
TomlNode node_of(Enum value) {
    return node_of(std::string(words_of<Enum>.at(static_cast<std::size_t>(value))));
}

TomlNode color_node(const Color& color) {
    const Color bytes = glm::round(glm::clamp(color, 0.0, 1.0) * 255.0);
    if (bytes / 255.0 != color) return node_of(color);
    const glm::ivec3 digits(bytes);
    return node_of(fmt::format("#{:02x}{:02x}{:02x}", digits.r, digits.g, digits.b));
}

TomlNode node_of(const Sky& sky) { return sky.even ? color_node(*sky.even) : node_of(sky.name); }

TomlNode& put(TomlNode& table, const std::string& key, TomlNode value) {
    value.key = key;
    return table.items.emplace_back(std::move(value));
}

// Follows the table of keys, with an overload of node() for each type of member.
struct Writer {
    bool concise = true;                  // Leaves out what has its default.
    std::optional<Size> size = {};        // Of the picture.
    const LoadedScene* source = nullptr;  // Leaves out what this left to framing.
    bool answers_all = false;             // See every_readable_key_of().

    TomlNode file(const Scene& scene) const {
        TomlNode table;
        put(table, "version", node_of(scene_version));
        put_keys(table, scene, Scene{});
        return table;
    }

    template <HasKeys Owner>
    void put_keys(TomlNode& table, const Owner& owner, const Owner& usual) const {
        for_each_key<Owner>([&](const auto& key) { put_key(table, key, owner, usual); });
    }

    template <class Owner, class Value>
    void put_key(TomlNode& table, const Key<Owner, Value>& key, const Owner& owner, const Owner& usual,
                 const std::string& prefix = "") const {
        const Value& value = owner.*key.member;
        const bool needed = key.must_be_written(owner);
        if (needed && source != nullptr && key.given != nullptr && !(source->*key.given)) return;
        if (concise && !needed && !key.is_section && value == usual.*key.member) return;
        std::optional<TomlNode> written = node(value, key.rule);
        if (!written && answers_all) written = TomlNode{.type = Type::unset};
        if (!written || (concise && key.is_section && written->items.empty())) return;
        put(table, prefix + key.name, std::move(*written)).is_inline = !key.is_section;
    }

    template <class Preset, class Owner>
    void put_key(TomlNode& table, const PresetKey<Preset>& key, const Owner& owner, const Owner&) const {
        if (!answers_all) return;
        const auto fits = [&](const Preset& preset) {
            Owner changed = owner;
            apply_preset(changed, preset);
            return changed == owner;
        };
        const auto presets = key.presets();
        const auto found = std::ranges::find_if(presets, fits);
        put(table, key.name,
            found != presets.end() ? node_of(std::string(found->name)) : TomlNode{.type = Type::unset});
    }

    void put_key(TomlNode& table, SideKeys, const Surface& surface, const Surface& usual) const {
        for_each_key<Material>([&](const auto& key) {
            const auto& front = surface.front.*key.member;
            const bool is_usual = front == usual.front.*key.member && front == usual.back.*key.member;
            if (answers_all) {
                const bool alike = front == surface.back.*key.member;
                const std::optional<TomlNode> written = node(front, key.rule);
                put(table, key.name, alike && written ? *written : TomlNode{.type = Type::unset});
            }
            if (concise && front == surface.back.*key.member && !is_usual) {
                put_key(table, key.always_written(), surface.front, usual.front);
            } else {
                put_key(table, key, surface.front, usual.front, "front_");
                put_key(table, key, surface.back, usual.back, "back_");
            }
        });
    }

    void put_key(TomlNode& table, SizeKey key, const Scene&, const Scene&) const {
        if (size) put(table, key.name, array_of({node_of(size->width), node_of(size->height)}));
        if (!size && answers_all) put(table, key.name, {.type = Type::unset});
    }

    template <class Value>
    TomlNode node(const Value& value, Rule) const {
        if constexpr (HasKeys<Value>) {
            TomlNode table;
            put_keys(table, value, Value{});
            return table;
        } else {
            return node_of(value);
        }
    }

    static TomlNode node(const Vec3& value, Rule rule) {
        return rule.kind == Rule::Kind::color ? color_node(value) : node_of(value);
    }

    template <class Value>
    std::optional<TomlNode> node(const std::optional<Value>& value, Rule rule) const {
        return value ? std::optional(node(*value, rule)) : std::nullopt;
    }

    template <class Element>
    TomlNode node(const std::vector<Element>& elements, Rule rule) const {
        TomlNode list = array_of({});
        for (std::size_t i = 0; i < elements.size(); ++i) {
            if constexpr (HasKeys<Element>) {
                put_keys(list.items.emplace_back(), elements[i], default_element<Element>(i));
            } else {
                list.items.push_back(node(elements[i], rule));
            }
        }
        return list;
    }

    static TomlNode node(const std::map<std::string, FormulaText>& formulas, Rule) {
        TomlNode table;
        for (const auto& [name, formula] : formulas) put(table, name, node_of(formula));
        return table;
    }

    // A parameter goes by its own name, and is just its value if it can be.
    TomlNode node(const std::vector<Parameter>& parameters, Rule rule) const {
        TomlNode table;
        for (const Parameter& parameter : parameters) {
            TomlNode keys = Writer{.concise = !answers_all, .answers_all = answers_all}.node(parameter, rule);
            TomlNode& value = keys.items.front();
            if (has_exact_text(parameter)) {
                value.type = Type::string;
                value.text = parameter.exact;
            }
            put(table, parameter.name, keys.items.size() > 1 ? keys : value);
        }
        return table;
    }
};

void append_table(std::string& text, const TomlNode& table) {
    for (const TomlNode& item : table.items) {
        if (item.is_inline) {
            text += fmt::format("{} = {}\n", format_key(item.key), format_value(item));
        } else if (item.type == Type::table) {
            text += fmt::format("\n[{}]\n", item.key);
            append_table(text, item);
        } else {
            for (const TomlNode& element : item.items) {
                text += fmt::format("\n[[{}]]\n", item.key);
                append_table(text, element);
            }
        }
    }
}

}  // namespace

TomlNode every_key_of(const Scene& scene) { return Writer{.concise = false}.file(scene); }

TomlNode every_settled_key_of(const LoadedScene& loaded) {
    return Writer{.concise = false, .source = &loaded}.file(loaded.scene);
}

TomlNode every_readable_key_of(const Scene& scene, const std::optional<Size>& size) {
    return Writer{.concise = false, .size = size, .answers_all = true}.file(scene);
}

std::string to_toml(const Scene& scene, const std::optional<Size>& size) {
    std::string text;
    append_table(text, Writer{.size = size}.file(scene));
    return text;
}

}  // namespace zeroset
