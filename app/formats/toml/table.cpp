#include "app/formats/toml/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <limits>
#include <optional>

namespace zeroset {
namespace {

using Type = TomlNode::Type;

std::optional<Color> parse_hex_color(std::string_view text) {
    const bool digits_only = text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos;
    if (!text.starts_with('#') || !digits_only || (text.size() != 4 && text.size() != 7)) return std::nullopt;
    const std::size_t digits = text.size() / 3;
    Color color;
    for (int i = 0; i < 3; ++i) {
        color[i] =
            std::stoi(std::string(text.substr(1 + i * digits, digits)), nullptr, 16) / (digits == 1 ? 15. : 255.);
    }
    return color;
}

}  // namespace

TomlTable::TomlTable(const TomlDocument& document, const TomlNode& node, std::vector<Warning>* warnings)
    : document_(document), node_(node), warnings_(warnings) {}

void TomlTable::open(const TomlDocument& document, const TomlNode& node, std::vector<Warning>& warnings,
                     const Visitor& visit) {
    TomlTable(document, node, &warnings).accept(visit);
}

void TomlTable::open_strictly(const TomlDocument& document, const TomlNode& node, const Visitor& visit) {
    TomlTable(document, node, nullptr).accept(visit);
}

void TomlTable::accept(const Visitor& visit) {
    visit(*this);
    warn_of_unknown_keys();
}

void TomlTable::warn_of_unknown_keys() const {
    if (all_known_) return;
    for (const TomlNode& item : node_.items) {
        if (warnings_ != nullptr && warnings_->size() >= max_warnings) return;
        if (std::find(known_.begin(), known_.end(), item.key) != known_.end()) continue;
        std::string hint = spelling_hint(item.key, known_);
        if (hint.empty()) {
            for (const std::string& key : known_) hint += (hint.empty() ? "; the keys here are " : ", ") + key;
        }
        if (warnings_ == nullptr) throw InputError(fmt::format("unknown key {}{}", in_quotes(item.key), hint));
        warnings_->push_back({fmt::format("unknown key {} is ignored{}", in_quotes(item.key), hint),
                              document_.index.place(item.key_begin)});
    }
}

const TomlNode* TomlTable::find(const std::string& key) {
    if (std::find(known_.begin(), known_.end(), key) == known_.end()) known_.push_back(key);
    return node_.find(key);
}

const std::vector<TomlNode>& TomlTable::members() {
    all_known_ = true;
    return node_.items;
}

void TomlTable::require(const std::string& key) {
    if (find(key) != nullptr) return;
    for (const TomlNode& item : node_.items) {
        if (const std::string hint = spelling_hint(item.key, {key}); !hint.empty()) {
            throw InputError(fmt::format("unknown key {}{}", in_quotes(item.key), hint),
                             document_.index.place(item.key_begin));
        }
    }
    const std::string cause =
        key == "surface" ? "a scene needs a [[surface]] table with an equation" : fmt::format("'{}' is missing", key);
    throw InputError(cause, document_.index.place(node_.begin));
}

void TomlTable::refuse(const TomlNode& node, std::string_view key, std::string_view expected) const {
    throw InputError(fmt::format("{} must be {}", in_quotes(key), expected), document_.index.place(node.begin));
}

double TomlTable::number(const TomlNode& node, std::string_view key) const {
    if (node.type != Type::number)
        refuse(node, key, node.type == Type::string ? "a number, without quotes" : "a number");
    if (!std::isfinite(node.number)) refuse(node, key, fmt::format("a finite number, not {}", node.number));
    return node.number;
}

int TomlTable::whole_number(const TomlNode& node, std::string_view key) const {
    const double value = number(node, key);
    if (value != std::floor(value)) refuse(node, key, "a whole number");
    if (std::abs(value) > std::numeric_limits<int>::max()) refuse(node, key, "smaller");
    return static_cast<int>(value);
}

Vec3 TomlTable::vector(const TomlNode& node, std::string_view key) const {
    if (node.type != Type::array || node.items.size() != 3) refuse(node, key, "three numbers, such as [1, 0, 0.5]");
    return {number(node.items[0], key), number(node.items[1], key), number(node.items[2], key)};
}

FormulaText TomlTable::formula(const TomlNode& node, std::string_view key) const {
    if (node.type == Type::number) return {fmt::format("{}", number(node, key)), document_.index.place(node.begin)};
    if (node.type != Type::string) refuse(node, key, "a formula in quotes");
    const std::string_view written = document_.text.substr(node.begin, node.end - node.begin);
    const bool escapes = written.find("\\f") != std::string::npos || written.find("\\b") != std::string::npos;
    if (escapes && node.text.find_first_of("\b\f") != std::string::npos) {
        refuse(node, key, "in single quotes, because TOML takes the \\f of \\frac or the \\b of \\big for an escape");
    }
    return document_.formula(node);
}

bool TomlTable::boolean(const TomlNode& node, std::string_view key) const {
    if (node.type != Type::boolean) refuse(node, key, "true or false");
    return node.number != 0;
}

std::string TomlTable::text(const TomlNode& node, std::string_view key) const {
    if (node.type != Type::string) refuse(node, key, "text in quotes");
    return node.text;
}

Color TomlTable::color(const TomlNode& node, std::string_view key) const {
    const std::optional<Color> rgb = node.type == Type::array ? vector(node, key) : parse_hex_color(node.text);
    if (!rgb || std::min({rgb->r, rgb->g, rgb->b}) < 0 || std::max({rgb->r, rgb->g, rgb->b}) > 1) {
        refuse(node, key, "a colour: \"#rrggbb\", or three numbers from 0 to 1");
    }
    return *rgb;
}

glm::dmat3 TomlTable::matrix(const TomlNode& node, std::string_view key) const {
    if (node.type != Type::array || node.items.size() != 3 || node.items[0].type != Type::array) {
        refuse(node, key, "three rows of three numbers");
    }
    return glm::transpose(
        glm::dmat3{vector(node.items[0], key), vector(node.items[1], key), vector(node.items[2], key)});
}

Size TomlTable::size(const TomlNode& node, std::string_view key) const {
    if (node.type != Type::array || node.items.size() != 2) refuse(node, key, "[width, height]");
    const Size sides{whole_number(node.items[0], key), whole_number(node.items[1], key)};
    if (std::min(sides.width, sides.height) < 1 || std::max(sides.width, sides.height) > max_picture_side) {
        refuse(node, key, fmt::format("from 1 to {} pixels a side", max_picture_side));
    }
    return sides;
}

std::size_t TomlTable::choice(const TomlNode& node, std::string_view key, const std::vector<std::string>& words) const {
    const auto found = std::find(words.begin(), words.end(), lower_case(trimmed(node.text)));
    if (found != words.end()) return found - words.begin();
    std::string expected;
    for (const std::string& word : words) {
        expected += fmt::format("{}\"{}\"", expected.empty() ? "" : word == words.back() ? " or " : ", ", word);
    }
    refuse(node, key, node.type == Type::string ? expected + ", not " + in_quotes(node.text) : expected);
}

void TomlTable::table(const TomlNode& node, std::string_view key, const Visitor& visit) const {
    if (node.type != Type::table) refuse(node, key, "one table");
    TomlTable(document_, node, warnings_).accept(visit);
}

void TomlTable::tables(const TomlNode& node, std::string_view key, const Visitor& visit) const {
    const auto open_one = [&](const TomlNode& item) {
        if (item.type != Type::table) refuse(item, key, fmt::format("a list of tables, as under [[{}]]", key));
        TomlTable(document_, item, warnings_).accept(visit);
    };
    if (node.type == Type::array) {
        std::for_each(node.items.begin(), node.items.end(), open_one);
    } else {
        open_one(node);
    }
}

}  // namespace zeroset
