#include "app/formats/toml/updater.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "app/formats/toml/scene_file.hpp"

// A file is brought up to date one edit at a time: read it, compare what it means with what it should mean, and mend
// the first difference. Whatever shorthand it uses, the result is right, because the loop only ends with no difference.
namespace zeroset {
namespace {

using Type = TomlNode::Type;

struct Splice {
    std::size_t begin;
    std::size_t end;
    std::string text = {};
};
using Edit = std::vector<Splice>;  // Empty if nothing needs mending.

struct CannotKeep : std::exception {};

class Editor {
public:
    explicit Editor(const TomlDocument& document) : document_(document), text_(document.text) {}

    // `written` is a table of the file, which means `meant` and should mean `wanted`.
    Edit mend_table(const TomlNode& written, const TomlNode& meant, const TomlNode& wanted,
                    const std::string& path) const {
        for (const TomlNode& member : meant.items) {
            if (wanted.find(member.key) == nullptr) return remove_member(written, source_of(written, member.key));
        }
        for (const TomlNode& member : wanted.items) {
            const TomlNode* old = meant.find(member.key);
            const TomlNode* present = written.find(member.key);
            if (old != nullptr && *old == member) continue;
            const std::string member_path = path + (path.empty() ? "" : ".") + format_key(member.key);
            if (present == nullptr)
                return member.is_inline ? add_member(written, member, path) : add_section(member, member_path);
            if (Edit edit = mend_value(*present, old, member, member_path); !edit.empty()) return edit;
        }
        return {};
    }

private:
    Edit mend_value(const TomlNode& written, const TomlNode* meant, const TomlNode& wanted,
                    const std::string& path) const {
        if (meant != nullptr && written.type == Type::table && meant->type == Type::table &&
            wanted.type == Type::table) {
            return mend_table(written, *meant, wanted, path);
        }
        if (meant != nullptr && wanted.type == Type::array) {
            const bool same_count = meant->items.size() == wanted.items.size();
            const bool of_tables = !meant->items.empty() && meant->items[0].type == Type::table;
            if (of_tables && (same_count || !written.is_inline)) return mend_tables(written, *meant, wanted, path);
        }
        if (!written.is_inline) throw CannotKeep();
        return {{written.begin, written.end, format_value(wanted)}};
    }

    Edit mend_tables(const TomlNode& written, const TomlNode& meant, const TomlNode& wanted,
                     const std::string& path) const {
        const auto element = [&](std::size_t i) -> const TomlNode& {
            return written.type == Type::table ? written : written.items[i];
        };
        if (wanted.items.size() > meant.items.size()) {
            if (written.type == Type::table) throw CannotKeep();
            return {{end_of_block(written), end_of_block(written), block(wanted.items[meant.items.size()], path)}};
        }
        if (wanted.items.size() < meant.items.size()) {
            const auto gone = std::mismatch(wanted.items.begin(), wanted.items.end(), meant.items.begin(), same_thing);
            return erase(element(gone.second - meant.items.begin()));
        }
        for (std::size_t i = 0; i < wanted.items.size(); ++i) {
            if (Edit edit = mend_table(element(i), meant.items[i], wanted.items[i], path); !edit.empty()) return edit;
        }
        return {};
    }

    // The key that gives this one its value. That of one side may come from both sides' key, or from the preset.
    static std::string source_of(const TomlNode& written, const std::string& key) {
        if (written.find(key) != nullptr || !(key.starts_with("front_") || key.starts_with("back_"))) return key;
        const std::string for_both = key.substr(key.find('_') + 1);
        return written.find(for_both) != nullptr ? for_both : "material";
    }

    // A surface or curve is known by its equation, and a light by its position.
    static bool same_thing(const TomlNode& a, const TomlNode& b) { return a.items.front() == b.items.front(); }

    static std::string line_of(const TomlNode& member) {
        return fmt::format("{} = {}\n", format_key(member.key), format_value(member));
    }
    static std::string block(const TomlNode& table, const std::string& path) {
        return fmt::format("\n[[{}]]\n{}", path, line_of(table.items.front()));
    }

    std::size_t line_start(std::size_t at) const { return at == 0 ? 0 : text_.rfind('\n', at - 1) + 1; }
    std::size_t next_line(std::size_t at) const { return std::min(text_.find('\n', at), text_.size() - 1) + 1; }

    std::size_t end_of_block(const TomlNode& node) const {
        std::size_t end = next_line(node.is_inline ? node.end : node.begin);
        for (const TomlNode& item : node.items) end = std::max(end, node.is_inline ? 0 : end_of_block(item));
        return end;
    }

    Edit add_section(const TomlNode& section, const std::string& path) const {
        const std::string text =
            section.type == Type::table ? fmt::format("\n[{}]\n", path) : block(section.items.front(), path);
        return {{text_.size(), text_.size(), text}};
    }

    Edit add_member(const TomlNode& table, const TomlNode& member, const std::string& path) const {
        if (table.is_inline) {
            TomlNode changed = table;
            changed.items.push_back(member);
            return {{table.begin, table.end, format_value(changed)}};
        }
        const auto insert = [&](std::size_t at, std::string_view before) {
            return Edit{{at, at, std::string(before) + line_of(member)}};
        };
        // What stands before a neighbour's key is the indentation, and the table's name if keys are dotted.
        const auto before = [&](const TomlNode& neighbour) {
            const std::size_t start = line_start(neighbour.key_begin);
            return text_.substr(start, neighbour.key_begin - start);
        };
        const auto last =
            std::find_if(table.items.rbegin(), table.items.rend(), [](const TomlNode& item) { return item.is_inline; });
        if (last != table.items.rend()) return insert(next_line(last->end), before(*last));
        if (&table == &document_.root) return insert(0, "");
        if (table.items.empty() || line_start(table.items[0].key_begin) != line_start(table.key_begin)) {
            return insert(next_line(table.begin), "");
        }
        // The table is only implied, by "[clip.cut]" or by "clip.cut.offset = 1".
        const TomlNode& first = table.items[0];
        if (trimmed(before(first)).starts_with('[')) return insert(text_.size(), fmt::format("\n[{}]\n", path));
        return insert(line_start(first.key_begin), before(first));
    }

    Edit remove_member(const TomlNode& table, const std::string& key) const {
        const TomlNode* member = table.find(key);
        if (member == nullptr) throw CannotKeep();
        if (!table.is_inline) return erase(*member);
        TomlNode changed = table;
        std::erase_if(changed.items, [&](const TomlNode& item) { return item.key == key; });
        return {{table.begin, table.end, format_value(changed)}};
    }

    // A comment at the end of the line stays.
    Splice erase_line(std::size_t begin, std::size_t end) const {
        const std::size_t rest = text_.find_first_not_of(" \t", end);
        return {line_start(begin), rest < text_.size() && text_[rest] == '#' ? rest : next_line(end)};
    }

    Edit erase(const TomlNode& node) const {
        if (node.is_inline) return {erase_line(node.key_begin, node.end)};
        Edit edit;
        if (node.type == Type::table && text_[node.begin] == '[') {
            edit.push_back(erase_line(node.begin, text_.find_first_not_of(']', text_.find(']', node.begin))));
        }
        for (const TomlNode& item : node.items) {
            const Edit more = erase(item);
            edit.insert(edit.end(), more.begin(), more.end());
        }
        return edit;
    }

    const TomlDocument& document_;
    std::string_view text_;
};

std::string applied(std::string text, Edit edit) {
    std::sort(edit.begin(), edit.end(), [](const Splice& a, const Splice& b) { return a.begin > b.begin; });
    for (const Splice& splice : edit) {
        if (splice.begin > text.size()) throw CannotKeep();
        text.replace(splice.begin, splice.end - splice.begin, splice.text);
    }
    return text;
}

// The comments, and the unknown keys by their warnings.
std::multiset<std::string> remarks_in(const TomlDocument& document, const LoadedScene& loaded) {
    std::multiset<std::string> remarks(document.comments.begin(), document.comments.end());
    for (const Warning& warning : loaded.warnings) remarks.insert(warning.message);
    return remarks;
}

std::string brought_up_to_date(std::string text, const Scene& scene) {
    constexpr std::size_t most_bytes_read = 32 * max_file_bytes;
    constexpr std::size_t least_cost = 100'000;
    const TomlNode wanted = every_key_of(scene);
    std::optional<std::multiset<std::string>> remarks;
    for (std::size_t read = 0; read < most_bytes_read; read += std::max(text.size(), least_cost)) {
        const TomlDocument document(text, "");
        const LoadedScene loaded = scene_from_toml(document);
        if (!remarks) remarks = remarks_in(document, loaded);
        if (loaded.warnings.size() >= max_warnings) break;
        const Edit edit = Editor(document).mend_table(document.root, every_settled_key_of(loaded), wanted, "");
        if (edit.empty() && loaded.scene == scene && remarks == remarks_in(document, loaded)) return text;
        if (edit.empty()) break;
        text = applied(text, edit);
    }
    throw CannotKeep();
}

}  // namespace

std::optional<std::string> update_toml(std::string_view original, const Scene& scene) {
    try {
        return brought_up_to_date(std::string(original) + (original.ends_with('\n') ? "" : "\n"), scene);
    } catch (const CannotKeep&) {
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace zeroset
