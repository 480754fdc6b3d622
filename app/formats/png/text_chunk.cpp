#include "app/formats/png/text_chunk.hpp"

#include <png.h>

#include <array>
#include <csetjmp>
#include <cstring>
#include <new>

#include "app/base/input_error.hpp"

namespace zeroset {
namespace {

class PngReader {
public:
    PngReader(std::string_view start, std::FILE* rest) : start_(start), rest_(rest) {
        png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, const char*) {});
        info_ = png_create_info_struct(png_);
        if (info_ != nullptr) return;
        png_destroy_read_struct(&png_, nullptr, nullptr);
        throw std::bad_alloc();
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    // libpng reports errors by longjmp, so nothing here may need a destructor.
    bool read_chunks(const char* keyword, std::size_t max_bytes) {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        constexpr png_uint_32 max_text_chunks = 32;
        png_set_read_fn(png_, this, supply);
        png_set_chunk_malloc_max(png_, max_bytes + 1024);
        png_set_chunk_cache_max(png_, max_text_chunks);
        png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
        png_read_info(png_, info_);
        if (find(keyword) != nullptr) return true;
        png_start_read_image(png_);  // Editors may move text behind the pixels.
        png_read_end(png_, info_);
        return true;
    }

    const char* find(const char* keyword) const {
        png_textp texts = nullptr;
        const int count = png_get_text(png_, info_, &texts, nullptr);
        for (int i = 0; i < count; ++i) {
            if (std::strcmp(texts[i].key, keyword) == 0) return texts[i].text;
        }
        return nullptr;
    }

    const char* error() const { return error_.data(); }

private:
    static void fail(png_structp png, const char* message) {
        auto& error = static_cast<PngReader*>(png_get_error_ptr(png))->error_;
        std::string_view(message).copy(error.data(), error.size() - 1);
        png_longjmp(png, 1);
    }

    static void supply(png_structp png, png_bytep out, std::size_t wanted) {
        PngReader& self = *static_cast<PngReader*>(png_get_io_ptr(png));
        std::size_t got = self.start_.copy(reinterpret_cast<char*>(out), wanted);
        self.start_.remove_prefix(got);
        if (got < wanted && self.rest_ != nullptr) got += std::fread(out + got, 1, wanted - got, self.rest_);
        if (got < wanted) png_error(png, "it ends too soon");
    }

    std::string_view start_;
    std::FILE* rest_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
    std::array<char, 200> error_{};
};

}  // namespace

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG\r\n\x1A\n"); }

std::optional<std::string> read_png_text(std::string_view start, std::FILE* rest, const char* keyword,
                                         std::size_t max_bytes, const std::string& name) {
    PngReader reader(start, rest);
    const bool whole = reader.read_chunks(keyword, max_bytes);
    if (const char* text = reader.find(keyword)) return text;
    if (!whole) throw InputError(std::string("the PNG file is damaged: ") + reader.error(), {name});
    return std::nullopt;
}

}  // namespace zeroset
