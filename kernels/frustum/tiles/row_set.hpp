#pragma once

#include "kernels/platform/team.hpp"

// A set of a thread's pixels, by their rows: a bit for each on a GPU, and a mask of lanes for each on the CPU.
namespace zeroset::ZS_TARGET {

inline constexpr int max_thread_rows = 32;

ZS_INLINE unsigned first_rows(int count) { return count > 0 ? ~0U >> (max_thread_rows - count) : 0; }

// Row numbers from `first` to `last`, which need not be whole, nor in range. NaN leaves that end open.
struct RowRange {
    Floats first, last;
};

#ifdef __CUDACC__
class RowSet {
public:
    RowSet() = default;
    ZS_INLINE RowSet(int rows, bool lanes) : bits_(lanes ? first_rows(rows) : 0) {}
    ZS_INLINE bool is_empty() const { return bits_ == 0; }
    ZS_INLINE bool at(int row) const { return (bits_ >> row & 1) != 0; }
    ZS_INLINE void put(int row, bool lanes) { bits_ |= static_cast<unsigned>(lanes) << row; }
    ZS_INLINE void remove(int row, bool lanes) { bits_ &= ~(static_cast<unsigned>(lanes) << row); }

    // The threads of a warp need not be at the same row, so none waits at a row that it does not need.
    template <class Visit>
    ZS_INLINE void for_each(Visit visit) const {
        for (unsigned left = bits_; left != 0; left &= left - 1) visit(__ffs(static_cast<int>(left)) - 1, true);
    }

    template <class Visit>
    ZS_INLINE void for_each_in(const RowRange& range, Visit visit) const {
        const auto from = [](float row) { return __funnelshift_lc(0, ~0U, __float2uint_ru(row)); };
        RowSet part;
        part.bits_ = bits_ & from(range.first) & ~from(smaller(range.last, 32.F) + 0x1p-16F);
        part.for_each(visit);
    }

private:
    unsigned bits_ = 0;
};
#else
class RowSet {
public:
    RowSet() {}  // NOLINT(modernize-use-equals-default): the masks of absent rows are never read.
    RowSet(int rows, const MaskOf<Floats>& lanes) : rows_(any(lanes) ? first_rows(rows) : 0) {
        for (int row = 0; row < rows; ++row) masks_[row] = lanes;
    }
    bool is_empty() const { return rows_ == 0; }
    MaskOf<Floats> at(int row) const { return (rows_ >> row & 1) != 0 ? masks_[row] : MaskOf<Floats>(false); }
    void put(int row, const MaskOf<Floats>& lanes) {
        masks_[row] = lanes;
        rows_ |= static_cast<unsigned>(any(lanes)) << row;
    }
    void remove(int row, const MaskOf<Floats>& lanes) {
        masks_[row] = masks_[row] & !lanes;
        rows_ &= ~(static_cast<unsigned>(!any(masks_[row])) << row);
    }

    template <class Visit>
    ZS_INLINE void for_each(Visit visit) const {
        for (unsigned left = rows_; left != 0; left &= left - 1)
            visit(lowest_bit(left), MaskOf<Floats>(masks_[lowest_bit(left)]));
    }

    template <class Visit>
    ZS_INLINE void for_each_in(const RowRange& range, Visit visit) const {
        for_each([&](int row, const MaskOf<Floats>& lanes) ZS_INLINE_LAMBDA {
            const Floats number(static_cast<float>(row));
            const MaskOf<Floats> inside = lanes & !((number < range.first) | (number > range.last));
            if (any(inside)) visit(row, inside);
        });
    }

private:
    MaskOf<Floats> masks_[max_thread_rows];
    unsigned rows_ = 0;  // A bit for each that has a pixel.
};
#endif

}  // namespace zeroset::ZS_TARGET
