#include "crossing/traffic.h"

#include <algorithm>

#include "common/random.h"

namespace crossing {
namespace {

struct Lane {
    int32_t row;
    Kind kind;
    int32_t cells;
    Range count;
    Range speed;
};

constexpr std::array<Lane, 10> lanes{{
    {1, Kind::wagon, 1, {3, 3}, {12, 16}},
    {2, Kind::mower, 1, {3, 3}, {14, 20}},
    {3, Kind::barrow, 1, {2, 3}, {16, 22}},
    {4, Kind::racer, 1, {1, 2}, {26, 34}},
    {5, Kind::tractor, 2, {2, 2}, {14, 20}},
    {7, Kind::turtles, 3, {3, 3}, {11, 16}},
    {8, Kind::log, 3, {2, 3}, {10, 14}},
    {9, Kind::log, 4, {2, 2}, {16, 22}},
    {10, Kind::turtles, 2, {3, 4}, {11, 16}},
    {11, Kind::log, 4, {2, 2}, {12, 17}},
}};

constexpr int32_t afloat_ticks = 170;
constexpr int32_t sinking_ticks = 60;
constexpr int32_t under_ticks = 50;
constexpr int32_t rising_ticks = 20;
constexpr int32_t dive_cycle = afloat_ticks + sinking_ticks + under_ticks + rising_ticks;

constexpr int32_t wrap(int32_t x) { return ((x % width) + width) % width; }

void fill_lane(Traffic& traffic, const Lane& lane, int32_t direction, Random& random) {
    const int32_t count = random.within(lane.count);
    const int32_t speed = direction * random.within(lane.speed);
    const int32_t spacing = width / count;
    const int32_t length = lane.cells * cell;
    const int32_t first = random.below(width);
    for (int32_t index = 0; index < count; ++index) {
        const int32_t start = wrap(first + (index * spacing) + random.below((spacing - length) / 3));
        const bool dives = lane.kind == Kind::turtles && index == 0;
        traffic.add({lane.kind, lane.row, start, length, speed, dives, random.below(dive_cycle)});
    }
}

}  // namespace

int32_t Mover::centre(int32_t tick) const { return wrap(start + (speed * tick)); }

bool Mover::covers(int32_t x, int32_t margin, int32_t tick) const {
    const int32_t ahead = wrap(x - centre(tick));
    return std::min(ahead, width - ahead) <= (length / 2) + margin;
}

int32_t Mover::depth(int32_t tick) const {
    const int32_t diving_for = ((tick + dive_phase) % dive_cycle) - afloat_ticks;
    if (!dives || diving_for < 0) return 0;
    const int32_t afloat_in = dive_cycle - afloat_ticks - diving_for;
    return std::min({100, 100 * diving_for / sinking_ticks, 100 * afloat_in / rising_ticks});
}

Traffic make_traffic(int32_t seed) {
    Random random = Random::seeded(seed);
    const int32_t mirror = random.below(2);
    Traffic traffic;
    for (const Lane& lane : lanes) fill_lane(traffic, lane, (lane.row + mirror) % 2 == 0 ? 1 : -1, random);
    return traffic;
}

}  // namespace crossing
