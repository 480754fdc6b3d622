#include "app/compile/tape.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace zeroset {
namespace {

Wide to_wide(const Rational& value) {
    Wide wide{};
    if (value.sign() == 0) return wide;
    constexpr long bits = 64 * Wide::limbs;
    const long shift = bits + 2 - value.log2_magnitude();
    Rational scaled = value.times_power_of_two(shift);
    fmpz* whole = fmpq_numref(scaled.raw());
    fmpz_abs(whole, whole);
    fmpz_tdiv_q(whole, whole, fmpq_denref(scaled.raw()));
    const auto length = static_cast<long>(fmpz_bits(whole));
    fmpz_tdiv_q_2exp(whole, whole, length - bits);
    fmpz_get_ui_array(wide.limb, Wide::limbs, whole);
    wide.exponent = static_cast<int>(length - shift);
    wide.negative = value.sign() < 0;
    return wide;
}

DoubleDouble to_double_double(const Wide& wide) {
    const std::uint64_t top = wide.limb[Wide::limbs - 1];
    const double sign = wide.negative ? -1 : 1;
    const double large = static_cast<double>(top & ~std::uint64_t{0x7ff});
    const double small =
        static_cast<double>(top & 0x7ff) + std::ldexp(static_cast<double>(wide.limb[Wide::limbs - 2]), -64);
    const double high = large + small;
    return {sign * std::ldexp(high, wide.exponent - 64), sign * std::ldexp(small - (high - large), wide.exponent - 64)};
}

// Which value each slot holds.
class Slots {
public:
    Slots() {
        values_.fill(-1);
        for (int axis = 0; axis < 3; ++axis) values_[axis] = axis;
    }
    std::uint8_t holding(int value) const {
        return static_cast<std::uint8_t>(std::find(values_.begin(), values_.end(), value) - values_.begin());
    }
    // Takes a slot whose value is last used at or before `value` is made.
    bool keep(int value, const std::vector<int>& last_use) {
        auto* const free =
            std::find_if(values_.begin(), values_.end(), [&](int held) { return held < 0 || last_use[held] <= value; });
        if (free == values_.end()) return false;
        *free = value;
        return true;
    }

private:
    std::array<int, max_slots> values_{};
};

}  // namespace

void Listing::add_constant(const Rational& value) {
    wides.push_back(to_wide(value));
    double_doubles.push_back(to_double_double(wides.back()));
    doubles.push_back(double_doubles.back().high);
}

void Listing::append(const Listing& other) {
    for (Instruction instruction : other.instructions) {
        instruction.constants += static_cast<std::uint32_t>(doubles.size());
        instructions.push_back(instruction);
    }
    doubles.insert(doubles.end(), other.doubles.begin(), other.doubles.end());
    double_doubles.insert(double_doubles.end(), other.double_doubles.begin(), other.double_doubles.end());
    wides.insert(wides.end(), other.wides.begin(), other.wides.end());
}

double Listing::cost() const {
    double sum = 0;
    for (const Instruction& instruction : instructions)
        sum += 6 + (instruction.op >= Op::horner ? instruction.extra : 0);
    return sum;
}

int Tape::add(Op op, int left, int right, std::vector<Rational> constants) {
    const int previous = first_step + static_cast<int>(steps_.size()) - 1;
    if (right == previous && (op == Op::multiply || op == Op::combine)) {  // It is in the accumulator already.
        std::swap(left, right);
        std::reverse(constants.begin(), constants.end());
    }
    steps_.push_back({op, left, right, std::move(constants)});
    return previous + 1;
}

int Tape::add_product(int to, int factor, int other_factor) {
    const int value = add(Op::multiply_add, to, factor);
    steps_.back().third = other_factor;
    return value;
}

std::optional<Listing> Tape::schedule() const {
    const int end = first_step + static_cast<int>(steps_.size());
    const auto loads = [](const Step& step, int value) {
        return step.left >= 0 && (step.left != value - 1 || value == first_step);
    };
    std::vector<int> last_use(end, -1);  // From a slot.
    for (int value = first_step; value < end; ++value) {
        const Step& step = steps_[value - first_step];
        for (const int operand : {loads(step, value) ? step.left : -1, step.right, step.third}) {
            if (operand >= 0) last_use[operand] = value;
        }
    }

    Listing listing;
    Slots slots;
    for (int value = first_step; value < end; ++value) {
        const Step& step = steps_[value - first_step];
        Instruction instruction{step.op,
                                loads(step, value) ? slots.holding(step.left) : no_slot,
                                step.right < 0 ? no_slot : slots.holding(step.right),
                                no_slot,
                                0,
                                0};
        instruction.extra = step.third < 0 ? step.constants.size() : slots.holding(step.third);
        instruction.constants = listing.doubles.size();
        for (const Rational& constant : step.constants) listing.add_constant(constant);
        if (last_use[value] >= 0) {
            if (!slots.keep(value, last_use)) return std::nullopt;
            instruction.to = slots.holding(value);
        }
        listing.instructions.push_back(instruction);
    }
    return listing;
}

}  // namespace zeroset
