#include "app/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "app/base/unicode.hpp"

namespace zeroset {
namespace {

// Edits, of which swapping two neighbours is one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> before(b.size() + 1), last(b.size() + 1), row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        before.swap(last);
        last.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] != b[j - 1])});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) row[j] = std::min(row[j], before[j - 2] + 1);
        }
    }
    return row.back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\n\r\f";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    }
    return result;
}

std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
    if (result.ec != std::errc{} || result.ptr != text.data() + text.size() || !std::isfinite(value)) return {};
    return value;
}

std::string in_quotes(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 60);
    while (length < text.size() && is_continuation(text[length])) ++length;
    std::string shown(text.substr(0, length));
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char c) { return c < 0x20 || c == 0x7F; }, '?');
    return "'" + shown + (length < text.size() ? "...'" : "'");
}

std::string spelling_hint(std::string_view word, const std::vector<std::string>& known) {
    constexpr std::size_t longest_key = 64;
    if (word.size() > longest_key) return {};
    const std::string lower = lower_case(word);
    const std::string* best = nullptr;
    std::size_t least = 1 + std::max<std::size_t>(1, (word.size() + 1) / 3);
    for (const std::string& candidate : known) {
        std::size_t distance = edit_distance(lower, lower_case(candidate));
        const bool shortened = lower.size() >= 2 && (candidate.starts_with(lower) || lower.starts_with(candidate));
        if (shortened && best == nullptr) distance = std::min(distance, least - 1);
        if (distance < least) {
            least = distance;
            best = &candidate;
        }
    }
    return best != nullptr ? fmt::format("; did you mean '{}'?", *best) : "";
}

TextIndex::TextIndex(std::string_view text, std::string name) : name_(std::move(name)), size_(text.size()) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\n') line_starts_.push_back(i + 1);
        if (is_continuation(text[i])) continuation_bytes_.push_back(i);
    }
}

std::size_t TextIndex::characters_before(std::size_t offset) const {
    const auto end = std::lower_bound(continuation_bytes_.begin(), continuation_bytes_.end(), offset);
    return offset - (end - continuation_bytes_.begin());
}

SourcePlace TextIndex::place(std::size_t offset) const {
    const auto next = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
    const std::size_t column = characters_before(offset) - characters_before(*(next - 1)) + 1;
    return {name_, static_cast<int>(next - line_starts_.begin()), static_cast<int>(column)};
}

std::size_t TextIndex::offset(int line, int column) const {
    if (line < 1 || column < 1) return 0;
    if (line > std::ssize(line_starts_)) return size_;
    const std::size_t characters = characters_before(line_starts_[line - 1]) + column - 1;
    const auto in_earlier_character = [&](const std::size_t& byte) {
        return byte - (&byte - continuation_bytes_.data()) <= characters;
    };
    const auto end = std::partition_point(continuation_bytes_.begin(), continuation_bytes_.end(), in_earlier_character);
    return std::min(size_, characters + (end - continuation_bytes_.begin()));
}

}  // namespace zeroset
