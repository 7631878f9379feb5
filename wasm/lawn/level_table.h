// The fifty levels of the Adventure, and what a player has earned on reaching each.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "lawn/board.h"

namespace lawn {

struct BeltEntry {
    PlantKind kind;
    int32_t weight;
};

// A plant, or else a prize.
struct Reward {
    std::optional<PlantKind> plant;
    Prize prize = Prize::note;

    constexpr explicit(false) Reward(PlantKind kind) : plant(kind) {}
    constexpr explicit(false) Reward(Prize kind) : prize(kind) {}
    constexpr std::string_view name() const { return plant ? name_of(*plant) : name_of(prize); }
};

struct LevelSpec {
    Scene scene = Scene::day;
    int32_t waves = 0;
    EnumSet<ZombieKind> zombies{};  // besides basic ones
    Reward reward = Prize::note;
    Mode mode = Mode::normal;
    std::span<const BeltEntry> belt{};
    int32_t crowd = 1;  // multiplies each wave's points
    int32_t first_wave = 1800;
    int32_t sun = 50;
    Range rows{0, max_rows - 1};
    std::array<int32_t, columns> graves{};  // how many in each column
    int32_t fog = 0;                        // the first fogged column
    int32_t pots = 0;                       // columns that start with Flower Pots
    bool little = false;
    bool storm = false;
    bool blitz = false;

    constexpr bool allows(ZombieKind kind) const { return kind == ZombieKind::basic || zombies.has(kind); }
    constexpr bool has_belt() const { return !belt.empty(); }
};

namespace adventure {

using enum PlantKind;
using enum ZombieKind;
using enum Scene;

// clang-format off
inline constexpr auto belt_1_5 = std::to_array<BeltEntry>({{wall_nut, 85}, {explode_o_nut, 15}});
inline constexpr auto belt_1_10 = std::to_array<BeltEntry>({{peashooter, 20}, {cherry_bomb, 20}, {repeater, 20},
    {wall_nut, 15}, {snow_pea, 10}, {potato_mine, 10}, {chomper, 5}});
inline constexpr auto belt_2_10 = std::to_array<BeltEntry>({{grave_buster, 20}, {ice_shroom, 15}, {doom_shroom, 15},
    {scaredy_shroom, 15}, {fume_shroom, 15}, {hypno_shroom, 10}, {puff_shroom, 10}});
inline constexpr auto belt_3_5 = std::to_array<BeltEntry>({{cherry_bomb, 35}, {lily_pad, 25}, {peashooter, 25},
    {wall_nut, 15}});
inline constexpr auto belt_3_10 = std::to_array<BeltEntry>({{lily_pad, 25}, {threepeater, 25}, {jalapeno, 10},
    {spikeweed, 10}, {torchwood, 10}, {tall_nut, 10}, {squash, 5}, {tangle_kelp, 5}});
inline constexpr auto belt_4_10 = std::to_array<BeltEntry>({{lily_pad, 25}, {starfruit, 25}, {cactus, 15},
    {sea_shroom, 10}, {pumpkin, 10}, {magnet_shroom, 5}, {blover, 5}, {split_pea, 5}});
inline constexpr auto belt_5_5 = std::to_array<BeltEntry>({{flower_pot, 50}, {chomper, 25}, {pumpkin, 15},
    {cherry_bomb, 10}});
inline constexpr auto belt_5_10 = std::to_array<BeltEntry>({{flower_pot, 55}, {jalapeno, 12}, {melon_pult, 10},
    {cabbage_pult, 10}, {ice_shroom, 8}, {kernel_pult, 5}});

inline constexpr std::array<int32_t, columns> graves_4{0, 0, 0, 0, 0, 0, 1, 1, 2};
inline constexpr std::array<int32_t, columns> graves_7{0, 0, 0, 0, 0, 1, 1, 2, 3};
inline constexpr std::array<int32_t, columns> graves_11{0, 0, 0, 0, 1, 2, 2, 3, 3};
inline constexpr std::array<int32_t, columns> graves_13{0, 0, 0, 1, 2, 2, 2, 3, 3};

inline constexpr auto levels = std::to_array<LevelSpec>({
    {.scene = day, .waves = 4, .reward = sunflower, .sun = 150, .rows = {2, 2}},
    {.scene = day, .waves = 6, .reward = cherry_bomb, .first_wave = 5000, .rows = {1, 3}},
    {.scene = day, .waves = 8, .zombies = {cone}, .reward = wall_nut, .rows = {1, 3}},
    {.scene = day, .waves = 10, .zombies = {cone}, .reward = Prize::shovel},
    {.scene = day, .waves = 8, .zombies = {cone}, .reward = potato_mine,
     .mode = Mode::bowling, .belt = belt_1_5, .crowd = 4, .first_wave = 200, .sun = 0},
    {.scene = day, .waves = 10, .zombies = {cone, pole}, .reward = snow_pea},
    {.scene = day, .waves = 20, .zombies = {cone, pole}, .reward = chomper},
    {.scene = day, .waves = 10, .zombies = {cone, bucket}, .reward = repeater},
    {.scene = day, .waves = 20, .zombies = {cone, pole, bucket}},
    {.scene = day, .waves = 20, .zombies = {cone, pole, bucket}, .reward = puff_shroom,
     .mode = Mode::conveyor, .belt = belt_1_10, .crowd = 3, .first_wave = 100, .sun = 0},

    {.scene = night, .waves = 10, .zombies = {newspaper}, .reward = sun_shroom, .graves = graves_4},
    {.scene = night, .waves = 20, .zombies = {cone, bucket, newspaper}, .reward = fume_shroom, .graves = graves_4},
    {.scene = night, .waves = 10, .zombies = {cone, door}, .reward = grave_buster, .graves = graves_4},
    {.scene = night, .waves = 20, .zombies = {cone, pole, door}, .reward = Prize::almanac, .graves = graves_7},
    {.scene = night, .waves = 8, .zombies = {cone, bucket}, .reward = hypno_shroom,
     .mode = Mode::whack, .first_wave = 200, .sun = 0},
    {.scene = night, .waves = 10, .zombies = {cone, football}, .reward = scaredy_shroom, .graves = graves_7},
    {.scene = night, .waves = 20, .zombies = {cone, door, football}, .reward = ice_shroom, .graves = graves_11},
    {.scene = night, .waves = 10, .zombies = {cone, dancer}, .reward = doom_shroom, .graves = graves_11},
    {.scene = night, .waves = 20, .zombies = {cone, door, dancer}, .graves = graves_11},
    {.scene = night, .waves = 20, .zombies = {cone, door, football, dancer}, .reward = lily_pad,
     .mode = Mode::conveyor, .belt = belt_2_10, .crowd = 3, .first_wave = 100, .sun = 0, .graves = graves_13},

    {.scene = pool, .waves = 10, .zombies = {cone}, .reward = squash},
    {.scene = pool, .waves = 20, .zombies = {cone, bucket, newspaper, football}, .reward = threepeater},
    {.scene = pool, .waves = 20, .zombies = {cone, snorkel}, .reward = tangle_kelp},
    {.scene = pool, .waves = 30, .zombies = {cone, pole, bucket, newspaper, snorkel}, .reward = Prize::seed_slot},
    {.scene = pool, .waves = 20, .zombies = {cone, football, snorkel}, .reward = jalapeno,
     .mode = Mode::conveyor, .belt = belt_3_5, .crowd = 4, .first_wave = 200, .sun = 0, .little = true},
    {.scene = pool, .waves = 20, .zombies = {cone, zomboni, bobsled}, .reward = spikeweed},
    {.scene = pool, .waves = 30, .zombies = {cone, bucket, snorkel, zomboni, bobsled}, .reward = torchwood},
    {.scene = pool, .waves = 20, .zombies = {cone, dolphin}, .reward = tall_nut},
    {.scene = pool, .waves = 30, .zombies = {cone, pole, bucket, zomboni, bobsled, dolphin}},
    {.scene = pool, .waves = 30, .zombies = {cone, bucket, snorkel, zomboni, bobsled, dolphin}, .reward = sea_shroom,
     .mode = Mode::conveyor, .belt = belt_3_10, .crowd = 3, .first_wave = 100, .sun = 0},

    {.scene = fog, .waves = 10, .zombies = {cone, jack}, .reward = plantern, .fog = 6},
    {.scene = fog, .waves = 20, .zombies = {cone, football, jack}, .reward = cactus, .fog = 5},
    {.scene = fog, .waves = 10, .zombies = {cone, balloon}, .reward = blover, .fog = 5},
    {.scene = fog, .waves = 20, .zombies = {cone, dolphin, balloon}, .reward = Prize::seed_slot, .fog = 5},
    {.scene = night, .waves = 3, .zombies = {bucket, football, dancer, jack}, .reward = split_pea,
     .mode = Mode::vases, .sun = 0},
    {.scene = fog, .waves = 10, .zombies = {cone, digger}, .reward = starfruit, .fog = 5},
    {.scene = fog, .waves = 20, .zombies = {cone, bucket, jack, digger}, .reward = pumpkin, .fog = 4},
    {.scene = fog, .waves = 10, .zombies = {cone, pogo}, .reward = magnet_shroom, .fog = 4},
    {.scene = fog, .waves = 20, .zombies = {cone, bucket, balloon, pogo}, .fog = 4},
    {.scene = fog, .waves = 20, .zombies = {cone, bucket, jack, balloon, digger, pogo}, .reward = cabbage_pult,
     .mode = Mode::conveyor, .belt = belt_4_10, .crowd = 3, .first_wave = 200, .sun = 0, .storm = true},

    {.scene = roof, .waves = 10, .zombies = {cone, bungee}, .reward = flower_pot, .pots = 5},
    {.scene = roof, .waves = 20, .zombies = {cone, pole, bucket, bungee}, .reward = kernel_pult, .pots = 4},
    {.scene = roof, .waves = 20, .zombies = {cone, ladder}, .reward = coffee_bean, .pots = 3},
    {.scene = roof, .waves = 30, .zombies = {cone, football, pogo, ladder}, .reward = Prize::seed_slot, .pots = 3},
    {.scene = roof, .waves = 20, .zombies = {cone, bucket, ladder}, .reward = garlic,
     .mode = Mode::conveyor, .belt = belt_5_5, .crowd = 2, .first_wave = 200, .sun = 0, .pots = 3, .blitz = true},
    {.scene = roof, .waves = 20, .zombies = {cone, catapult}, .reward = umbrella_leaf, .pots = 3},
    {.scene = roof, .waves = 30, .zombies = {cone, bungee, ladder, catapult}, .pots = 3},
    {.scene = roof, .waves = 20, .zombies = {cone, gargantuar}, .reward = melon_pult, .pots = 3},
    {.scene = roof, .waves = 30, .zombies = {cone, bucket, jack, bungee, ladder, catapult, gargantuar}, .pots = 3},
    {.scene = night_roof,
     .zombies = {cone, bucket, football, pole, jack, ladder, zomboni, catapult, pogo, newspaper, door, gargantuar},
     .reward = Prize::trophy, .mode = Mode::boss, .belt = belt_5_10, .sun = 0, .pots = 3},
});
// clang-format on

}  // namespace adventure

inline constexpr int32_t level_count = adventure::levels.size();
inline constexpr int32_t levels_per_world = 10;
consteval int32_t level_at(int32_t world, int32_t stage) { return (world - 1) * levels_per_world + stage - 1; }

std::string_view level_name(int32_t level);
bool is_flag_wave(int32_t level, int32_t wave);
int32_t flag_count(int32_t level);
Difficulty difficulty_of(int32_t level);

// Every kind that can appear, with those that others bring along.
EnumSet<ZombieKind> cast_of(int32_t level);
int32_t first_level_of(ZombieKind kind);

// What a player has who has beaten every level before `furthest`.
EnumSet<PlantKind> plants_owned(int32_t furthest);
EnumSet<ZombieKind> zombies_met(int32_t furthest);
int32_t seed_slots(int32_t furthest);
bool owns_shovel(int32_t furthest);

}  // namespace lawn
