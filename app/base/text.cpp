#include "app/base/text.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <memory>
#include <numeric>

namespace zeroset {
namespace {

using namespace std::string_view_literals;

std::optional<std::string> convert(std::string_view bytes, const char* from, const char* to = "UTF-8") {
    iconv_t opened = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
        throw std::runtime_error(fmt::format("this system cannot convert text from {} to {}", from, to));
    }
    const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
    std::string result(3 * bytes.size(), '\0');
    char* in = const_cast<char*>(bytes.data());
    char* out = result.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = result.size();
    if (iconv(converter.get(), &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1)) return std::nullopt;
    result.resize(result.size() - out_left);
    return result;
}

// Without a mark, UTF-16 shows by the zero halves of its ASCII characters.
bool mostly_zero_from(std::string_view bytes, std::size_t first) {
    std::size_t zeros = 0;
    for (std::size_t i = first; i < bytes.size(); i += 2) zeros += bytes[i] == '\0';
    return 4 * zeros > bytes.size();
}

std::optional<std::string> to_utf8(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) return convert(bytes, "UTF-32");
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return convert(bytes, "UTF-16");
    if (mostly_zero_from(bytes, 1)) return convert(bytes, "UTF-16LE");
    if (mostly_zero_from(bytes, 0)) return convert(bytes, "UTF-16BE");
    while (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    const bool ascii = std::all_of(bytes.begin(), bytes.end(), [](char c) { return (c & 0x80) == 0; });
    if (ascii || convert(bytes, "UTF-8", "UTF-16LE")) return std::string(bytes);
    return convert(bytes, "WINDOWS-1252");
}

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

std::string decode_text(std::string_view bytes, const std::string& name) {
    const std::optional<std::string> utf8 = to_utf8(bytes);
    if (!utf8 || utf8->find('\0') != std::string::npos) {
        throw InputError("this is neither text nor a PNG picture", {name});
    }
    std::string text;
    text.reserve(utf8->size());
    char previous = '\0';
    for (const char c : *utf8) {
        if (c != '\n' || previous != '\r') text += c == '\r' ? '\n' : c;
        previous = c;
    }
    if (text.ends_with('\x1A')) text.pop_back();  // The end-of-file mark of DOS.
    return text;
}

void append_utf8(std::string& text, char32_t code_point) {
    if (code_point < 0x80) {
        text += static_cast<char>(code_point);
        return;
    }
    const int following = code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80U >> following) | (code_point >> (6 * following)));
    for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80U | ((code_point >> (6 * i)) & 0x3FU));
}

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
