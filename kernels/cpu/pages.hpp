#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>

namespace zeroset {

struct FreePages {
    void operator()(std::byte* bytes) const { std::free(bytes); }
};
using Pages = std::unique_ptr<std::byte, FreePages>;

// Not cleared. Large blocks ask for huge pages, since faults on small ones cost a quarter of a first frame.
inline Pages allocate_pages(std::size_t bytes) {
    constexpr std::size_t huge_page = 2 << 20;
    const std::size_t alignment = bytes >= huge_page ? huge_page : 64;
    const std::size_t size = (bytes + alignment - 1) / alignment * alignment;
    Pages pages(static_cast<std::byte*>(std::aligned_alloc(alignment, size)));
    if (!pages) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    if (alignment == huge_page) madvise(pages.get(), size, MADV_HUGEPAGE);  // Only advice, so a refusal is fine.
#endif
    return pages;
}

}  // namespace zeroset
