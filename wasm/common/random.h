// SplitMix64: the whole state is one number, and it draws the same on every machine.
#pragma once

#include <cstdint>

namespace cartridge {

// Both ends are included.
struct Range {
    int32_t low = 0;
    int32_t high = 0;

    constexpr int32_t middle() const { return (low + high) / 2; }
    constexpr bool holds(int32_t value) const { return low <= value && value <= high; }
};

struct Random {
    uint64_t state = 0;

    // A generator that depends on every one of the numbers and on their order.
    static constexpr Random seeded(auto... numbers) {
        Random random;
        ((random.state = random.next() ^ static_cast<uint32_t>(numbers)), ...);
        random.state = random.next();
        return random;
    }

    constexpr uint64_t next() {
        uint64_t mixed = state += 0x9E3779B97F4A7C15;
        mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
        return mixed ^ (mixed >> 31);
    }

    constexpr int32_t below(int32_t bound) {
        return static_cast<int32_t>(((next() >> 32) * static_cast<uint32_t>(bound)) >> 32);
    }
    constexpr int32_t between(int32_t low, int32_t high) { return low + below(high - low + 1); }
    constexpr int32_t within(Range range) { return between(range.low, range.high); }
    constexpr bool one_in(int32_t odds) { return below(odds) == 0; }

    // An index below `count`, drawn in proportion to weight_of(index); -1 when every weight is 0.
    constexpr int32_t weighted(int32_t count, auto weight_of) {
        int32_t total = 0;
        for (int32_t index = 0; index < count; ++index) total += weight_of(index);
        int32_t ticket = below(total);
        for (int32_t index = 0; index < count; ++index) {
            ticket -= weight_of(index);
            if (ticket < 0) return index;
        }
        return -1;
    }
};

}  // namespace cartridge
