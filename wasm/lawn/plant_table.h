// The figures of every plant.
#pragma once

#include <array>

#include "lawn/board.h"

namespace lawn {

// Which behaviour in plants.cpp a plant runs.
enum class Role : uint8_t { passive, shooter, producer, bomb, mine, chomper, squash, kelp, magnet, buster };

inline constexpr int32_t fast_recharge = 750;
inline constexpr int32_t slow_recharge = 3000;
inline constexpr int32_t very_slow_recharge = 5000;
inline constexpr int32_t blast_damage = 1800;

struct PlantSpec {
    PlantKind kind{};
    int32_t cost = 0;
    int32_t recharge = fast_recharge;
    Role role = Role::passive;
    int32_t damage = 0;
    int32_t interval = 0;
    int32_t wind_up = 0;  // from deciding to act until the shot, bite or blast
    ShotKind shot = ShotKind::pea;
    int32_t health = 300;
    Range bite_box{10_px, 70_px};  // from the cell's left edge

    constexpr int32_t first_recharge() const {
        if (recharge == fast_recharge) return 0;
        return recharge == slow_recharge ? 2000 : 3500;
    }
};

inline constexpr auto plant_specs = [] {
    using enum PlantKind;
    constexpr int32_t fast = fast_recharge;
    constexpr int32_t slow = slow_recharge;
    constexpr int32_t very_slow = very_slow_recharge;
    // clang-format off
    return std::array<PlantSpec, count_of<PlantKind>>{{
        // kind          cost recharge   role            damage        interval, wind-up, shot
        {peashooter,     100, fast,      Role::shooter,  20,           150, 35, ShotKind::pea},
        {sunflower,      50,  fast,      Role::producer},
        {cherry_bomb,    150, very_slow, Role::bomb,     blast_damage, 0,   100},
        {.kind = wall_nut, .cost = 50, .recharge = slow, .health = 4000},
        {potato_mine,    25,  slow,      Role::mine,     blast_damage},
        {snow_pea,       175, fast,      Role::shooter,  20,           150, 35, ShotKind::snow_pea},
        {chomper,        150, fast,      Role::chomper,  40,           0,   70},
        {repeater,       200, fast,      Role::shooter,  20,           150, 26, ShotKind::pea},
        {puff_shroom,    0,   fast,      Role::shooter,  20,           150, 29, ShotKind::spore},
        {sun_shroom,     25,  fast,      Role::producer},
        {fume_shroom,    75,  fast,      Role::shooter,  20,           150, 50},
        {grave_buster,   75,  fast,      Role::buster,   0,            0,   500},
        {hypno_shroom,   75,  slow},
        {scaredy_shroom, 25,  fast,      Role::shooter,  20,           150, 25, ShotKind::spore},
        {ice_shroom,     75,  very_slow, Role::bomb,     20,           0,   100},
        {doom_shroom,    125, very_slow, Role::bomb,     blast_damage, 0,   100},
        {lily_pad,       25,  fast},
        {squash,         50,  slow,      Role::squash,   blast_damage, 0,   135},
        {threepeater,    325, fast,      Role::shooter,  20,           150, 35, ShotKind::pea},
        {tangle_kelp,    25,  slow,      Role::kelp,     0,            0,   100},
        {jalapeno,       125, very_slow, Role::bomb,     blast_damage, 0,   100},
        {spikeweed,      100, fast,      Role::shooter,  20,           100, 25},
        {torchwood,      175, fast},
        {.kind = tall_nut, .cost = 125, .recharge = slow, .health = 8000, .bite_box = {10_px, 90_px}},
        {sea_shroom,     0,   slow,      Role::shooter,  20,           150, 29, ShotKind::spore},
        {plantern,       25,  slow},
        {cactus,         125, fast,      Role::shooter,  20,           150, 35, ShotKind::spike},
        {blover,         100, fast,      Role::bomb,     0,            0,   50},
        {split_pea,      125, fast,      Role::shooter,  20,           150, 26, ShotKind::pea},
        {starfruit,      125, fast,      Role::shooter,  20,           150, 40, ShotKind::star},
        {.kind = pumpkin, .cost = 125, .recharge = slow, .health = 4000, .bite_box = {0, 100_px}},
        {magnet_shroom,  100, fast,      Role::magnet,   0,            1500},
        {cabbage_pult,   100, fast,      Role::shooter,  40,           300, 32, ShotKind::cabbage},
        {flower_pot,     25,  fast},
        {kernel_pult,    100, fast,      Role::shooter,  20,           300, 30, ShotKind::kernel},
        {coffee_bean,    75,  fast,      Role::passive,  0,            0,   200},
        {.kind = garlic, .cost = 50, .health = 400},
        {umbrella_leaf,  100, fast},
        {melon_pult,     300, fast,      Role::shooter,  80,           300, 36, ShotKind::melon},
        {explode_o_nut,  0,   slow,      Role::passive,  blast_damage},
    }};
    // clang-format on
}();
static_assert(std::ranges::equal(plant_specs, every<PlantKind>, {}, &PlantSpec::kind));

constexpr const PlantSpec& spec_of(PlantKind kind) { return plant_specs[number_of(kind)]; }

constexpr bool is_mushroom(PlantKind kind) {
    using enum PlantKind;
    return is_any(kind, puff_shroom, sun_shroom, fume_shroom, hypno_shroom, scaredy_shroom, ice_shroom, doom_shroom,
                  sea_shroom, magnet_shroom);
}

constexpr bool is_aquatic(PlantKind kind) {
    return is_any(kind, PlantKind::lily_pad, PlantKind::tangle_kelp, PlantKind::sea_shroom);
}

constexpr bool is_base(PlantKind kind) { return is_any(kind, PlantKind::lily_pad, PlantKind::flower_pot); }

constexpr bool is_wall(PlantKind kind) {
    return is_any(kind, PlantKind::wall_nut, PlantKind::tall_nut, PlantKind::pumpkin);
}

constexpr bool is_pult(PlantKind kind) {
    return is_any(kind, PlantKind::cabbage_pult, PlantKind::kernel_pult, PlantKind::melon_pult);
}

}  // namespace lawn
