#include "lawn/whack.h"

#include "lawn/garden.h"
#include "lawn/harm.h"
#include "lawn/packets.h"
#include "lawn/sight.h"
#include "lawn/sun.h"
#include "lawn/zombies.h"

namespace lawn {
namespace {

constexpr int32_t whack_wave_ticks = 2000;
constexpr int32_t lull_ticks = 300;

// In percent, by wave.
struct GroupOdds {
    int32_t pair = 0;
    int32_t cone = 0;
    int32_t bucket = 0;
};
constexpr std::array<GroupOdds, 7> group_odds{{{}, {}, {30}, {30}, {10, 30}, {10, 30}, {10, 30, 10}}};

// From `first` in wave 1 evenly to `last` in the final wave.
int32_t ramp(const Lawn& lawn, int32_t first, int32_t last) {
    return first + (last - first) * std::max(lawn.waves.number - 1, 0) / (lawn.rules().waves - 1);
}

void add_graves(Lawn& lawn, int32_t count) {
    Cells free = empty_cells(lawn, cells_within({0, max_rows}, {3, columns - 1}));
    for (; count > 0 && free != 0; --count) set_obstacle(lawn, take_any(free, lawn.random), Obstacle::grave);
}

void raise_from(Lawn& lawn, Cell grave, ZombieKind kind) {
    if (Zombie* zombie = spawn_in(lawn, kind, grave, ZombieState::rising, 50)) zombie->wave = lawn.waves.number;
}

void raise_group(Lawn& lawn) {
    Waves& waves = lawn.waves;
    const GroupOdds odds = group_odds[std::clamp<int32_t>(waves.number, 1, group_odds.size()) - 1];
    const int32_t roll = lawn.random.below(100);
    const ZombieKind helmeted = roll < odds.bucket ? ZombieKind::bucket : ZombieKind::cone;
    const ZombieKind kind = roll < odds.bucket + odds.cone ? helmeted : ZombieKind::basic;
    Cells graves = cells_with(lawn, Obstacle::grave);
    for (int32_t count = lawn.random.below(100) < odds.pair ? 2 : 1; count > 0 && graves != 0; --count) {
        raise_from(lawn, take_any(graves, lawn.random), kind);
    }
    waves.group_at = lawn.tick + lawn.random.between(ramp(lawn, 100, 55), ramp(lawn, 200, 111));
    if (waves.group_at > waves.next_at - lull_ticks) waves.group_at = 0;
}

void begin_whack_wave(Lawn& lawn) {
    Waves& waves = lawn.waves;
    waves = {.number = waves.number + 1, .spawned_at = lawn.tick};
    if (waves.number > 1) add_graves(lawn, std::max(5 - std::popcount(cells_with(lawn, Obstacle::grave)), 1));
    if (waves.number < lawn.rules().waves) {
        waves.next_at = lawn.tick + whack_wave_ticks;
        waves.group_at = lawn.tick;
        return;
    }
    announce(lawn, EventKind::final_wave);
    raise_banner(lawn, Banner::final_wave, 200);
    for_each_cell(cells_with(lawn, Obstacle::grave), [&](Cell grave) {
        raise_from(lawn, grave, lawn.random.one_in(2) ? ZombieKind::cone : ZombieKind::bucket);
    });
}

// In thousandths: the richer the player, the rarer.
int32_t drop_chance(int32_t sun) {
    if (sun <= 350) return sun <= 200 ? 83 : 40;
    return sun <= 500 ? 20 : 10;
}

}  // namespace

void start_whack(Lawn& lawn) {
    add_graves(lawn, 9);
    for (const PlantKind kind : {PlantKind::potato_mine, PlantKind::grave_buster, PlantKind::cherry_bomb})
        add_to_bank(lawn, kind);
}

void run_whack(Lawn& lawn) {
    if (lawn.tick == lawn.waves.next_at) begin_whack_wave(lawn);
    if (lawn.tick == lawn.waves.group_at) raise_group(lawn);
}

Refusal whack(Lawn& lawn, int32_t x, int32_t y) {
    if (lawn.rules().mode != Mode::whack) return Refusal::wrong_level;
    Zombie* struck = nullptr;
    const auto miss = [&](const Zombie& zombie) {
        return distance(zombie.centre(), x) + distance(lawn.shape().ground(zombie.row, x) - 50_px, y);
    };
    lawn.for_each_zombie([&](Zombie& zombie) {
        const int32_t ground = lawn.shape().ground(zombie.row, x);
        const int32_t dx = std::clamp(x, zombie.span().low, zombie.span().high) - x;
        if (zombie.beaten || !within_radius(dx, std::clamp(y, ground - 100_px, ground) - y, 45_px)) return;
        if (!struck || miss(zombie) < miss(*struck)) struck = &zombie;
    });
    show_at(lawn, EffectKind::mallet, x, y, struck ? 1 : 0);
    if (struck) bludgeon(lawn, *struck);
    return Refusal::none;
}

Range whack_speed(const Lawn& lawn) { return {240, ramp(lawn, 480, 960)}; }

void maybe_drop_suns(Lawn& lawn, const Zombie& beaten) {
    if (lawn.random.below(1000) >= drop_chance(lawn.sun) * spec_of(beaten.kind).points) return;
    for (int32_t count = 0; count < 3; ++count) drop_sun(lawn, beaten.row, beaten.centre(), full_sun);
}

}  // namespace lawn
