// The figures of every zombie.
#pragma once

#include <array>

#include "lawn/board.h"

namespace lawn {

enum class Armor : uint8_t { none, helmet, shield };

// Speeds are true averages, in thousandths of a pixel a tick.
inline constexpr Range normal_speed{111, 179};
inline constexpr Range running_speed{319, 329};
inline constexpr Range sprinting_speed{427, 437};
inline constexpr Range gliding_speed{230, 370};
inline constexpr int32_t swimming_speed = 200;
inline constexpr int32_t riding_speed = 900;
inline constexpr int32_t surfaced_digger_speed = 58;

inline constexpr Range jack_fuse{1343, 2236};

// Spans are measured from a zombie's x.
inline constexpr Range long_reach{20_px, 70_px};
inline constexpr Range short_reach{50_px, 70_px};
inline constexpr Range leaping_reach{-29_px, 41_px};
inline constexpr Range vehicle_reach{10_px, 143_px};
inline constexpr Range vehicle_box{0, 153_px};
inline constexpr Range sled_box{-50_px, 225_px};

struct ZombieSpec {
    ZombieKind kind{};
    int32_t points = 1;
    int32_t weight = 0;
    int32_t first_wave = 1;
    int32_t body = 270;
    Armor wears = Armor::none;  // a balloon and a sled count as helmets
    int32_t armor = 0;
    bool gear = false;  // arrives with something that it can lose or use up
    Range speed = normal_speed;
    Range speed_without_gear = normal_speed;
    Range spawn{780_px, 819_px};
    Range box{36_px, 78_px};
    Range reach = long_reach;
    int32_t house = -100_px;  // the x at which it has won
};

inline constexpr auto zombie_specs = [] {
    using enum ZombieKind;
    using enum Armor;
    // clang-format off
    return std::array<ZombieSpec, count_of<ZombieKind>>{{
        {.kind = basic, .weight = 4000},
        {.kind = flag, .speed = {217, 217}, .spawn = {800_px, 800_px}},
        {.kind = cone, .points = 2, .weight = 4000, .wears = helmet, .armor = 370},
        {.kind = pole, .points = 2, .weight = 2000, .first_wave = 5, .body = 500, .gear = true,
         .speed = running_speed, .spawn = {870_px, 879_px}, .reach = short_reach, .house = -150_px},
        {.kind = bucket, .points = 4, .weight = 3000, .wears = helmet, .armor = 1100},
        {.kind = newspaper, .points = 2, .weight = 1000, .wears = shield, .armor = 150, .gear = true,
         .speed_without_gear = sprinting_speed},
        {.kind = door, .points = 4, .weight = 3500, .first_wave = 5, .wears = shield, .armor = 1100},
        {.kind = football, .points = 7, .weight = 2000, .first_wave = 5, .wears = helmet, .armor = 1400,
         .speed = {322, 332}, .box = {50_px, 107_px}, .reach = short_reach, .house = -175_px},
        {.kind = dancer, .points = 5, .weight = 1000, .first_wave = 5, .body = 500,
         .speed = {268, 268}, .reach = short_reach, .house = -130_px},
        {.kind = backup_dancer, .speed = {268, 268}, .reach = short_reach, .house = -130_px},
        {.kind = snorkel, .points = 3, .weight = 2000, .first_wave = 10,
         .speed = running_speed, .box = {12_px, 74_px}, .reach = {-5_px, 50_px}, .house = -130_px},
        {.kind = zomboni, .points = 7, .weight = 2000, .first_wave = 10, .body = 1350,
         .speed = {250, 250}, .spawn = {800_px, 809_px}, .box = vehicle_box, .reach = vehicle_reach, .house = -175_px},
        {.kind = bobsled, .points = 3, .weight = 2000, .first_wave = 10, .wears = helmet, .armor = 300, .gear = true,
         .speed = {600, 600}, .spawn = {880_px, 880_px}, .reach = short_reach},
        {.kind = dolphin, .points = 3, .weight = 1500, .first_wave = 10, .body = 500, .gear = true,
         .speed = sprinting_speed, .reach = short_reach},
        {.kind = jack, .points = 3, .weight = 1000, .first_wave = 10, .body = 500, .gear = true,
         .speed = {328, 338}, .speed_without_gear = {328, 338}},
        {.kind = balloon, .points = 2, .weight = 2000, .first_wave = 10, .wears = helmet, .armor = 20, .gear = true,
         .speed = gliding_speed},
        {.kind = digger, .points = 4, .weight = 1000, .first_wave = 10, .wears = helmet, .armor = 100, .gear = true,
         .speed = {660, 680}, .box = {50_px, 78_px}, .reach = short_reach},
        {.kind = pogo, .points = 4, .weight = 1000, .first_wave = 10, .body = 500, .gear = true,
         .speed = {450, 450}, .reach = {10_px, 40_px}},
        {.kind = bungee, .points = 3, .weight = 1000, .first_wave = 10, .body = 450,
         .speed = {0, 0}, .box = {-20_px, 90_px}},
        {.kind = ladder, .points = 4, .weight = 1000, .first_wave = 10, .body = 500, .wears = shield, .armor = 500,
         .gear = true, .speed = {383, 393}, .reach = {10_px, 60_px}},
        {.kind = catapult, .points = 5, .weight = 1500, .first_wave = 10, .body = 850, .gear = true,
         .speed = gliding_speed, .speed_without_gear = gliding_speed,
         .spawn = {825_px, 834_px}, .box = vehicle_box, .reach = vehicle_reach, .house = -175_px},
        {.kind = gargantuar, .points = 10, .weight = 1500, .first_wave = 15, .body = 3000, .gear = true,
         .spawn = {845_px, 854_px}, .box = {-17_px, 108_px}, .reach = {-30_px, 59_px}, .house = -150_px},
        {.kind = imp, .points = 10, .reach = short_reach},
        {.kind = boss, .points = 0, .body = 40000, .speed = {0, 0}, .spawn = {700_px, 700_px}, .box = {0, 90_px}},
    }};
    // clang-format on
}();
static_assert(std::ranges::equal(zombie_specs, every<ZombieKind>, {}, &ZombieSpec::kind));

constexpr const ZombieSpec& spec_of(ZombieKind kind) { return zombie_specs[number_of(kind)]; }

constexpr bool is_vehicle(ZombieKind kind) { return is_any(kind, ZombieKind::zomboni, ZombieKind::catapult); }
constexpr bool is_swimmer(ZombieKind kind) { return is_any(kind, ZombieKind::snorkel, ZombieKind::dolphin); }

constexpr bool can_float(ZombieKind kind) {
    using enum ZombieKind;
    return is_swimmer(kind) || is_any(kind, basic, cone, bucket, flag, balloon);
}

constexpr bool can_lose_head(ZombieKind kind) {
    return !is_vehicle(kind) && !is_any(kind, ZombieKind::bungee, ZombieKind::gargantuar, ZombieKind::boss);
}

// Where a zombie is, and so which attacks reach it. An attack names a set of these bits.
using Exposure = uint8_t;
inline constexpr Exposure unreachable = 0;
inline constexpr Exposure on_ground = 1;
inline constexpr Exposure in_air = 2;
inline constexpr Exposure under_water = 4;
inline constexpr Exposure under_ground = 8;
inline constexpr Exposure in_between = 16;  // jumping, rising, falling: only blasts and mowers
inline constexpr Exposure from_above = on_ground | under_water;
inline constexpr Exposure anywhere = 31;

}  // namespace lawn
