#include "lawn/level_table.h"

namespace lawn {
namespace {

std::span<const LevelSpec> levels_before(int32_t level) { return std::span(adventure::levels).first(level); }

int32_t prizes_won(int32_t furthest, Prize prize) {
    return std::ranges::count_if(levels_before(furthest), [&](const LevelSpec& spec) {
        return !spec.reward.plant && spec.reward.prize == prize;
    });
}

}  // namespace

std::string_view level_name(int32_t level) {
    static constexpr auto names = [] {
        std::array<std::array<char, 5>, level_count> all{};
        for (int32_t index = 0; index < level_count; ++index) {
            const auto world = static_cast<char>('1' + index / levels_per_world);
            const auto stage = static_cast<char>('1' + index % levels_per_world);
            all[index] =
                stage > '9' ? std::array{world, '-', '1', '0', '\0'} : std::array{world, '-', stage, '\0', '\0'};
        }
        return all;
    }();
    return {names[level].data(), names[level][3] == '\0' ? 3U : 4U};
}

bool is_flag_wave(int32_t level, int32_t wave) {
    const LevelSpec& spec = adventure::levels[level];
    if (level == level_at(1, 1) || is_any(spec.mode, Mode::whack, Mode::vases)) return false;
    return spec.waves < 10 ? wave == spec.waves : wave % 10 == 0;
}

int32_t flag_count(int32_t level) {
    const int32_t waves = adventure::levels[level].waves;
    return is_flag_wave(level, waves) ? (waves + 9) / 10 : 0;
}

Difficulty difficulty_of(int32_t level) {
    const LevelSpec& spec = adventure::levels[level];
    if (spec.waves > 20 || spec.mode == Mode::boss) return Difficulty::hard;
    return spec.waves > 10 ? Difficulty::normal : Difficulty::easy;
}

EnumSet<ZombieKind> cast_of(int32_t level) {
    using enum ZombieKind;
    const LevelSpec& spec = adventure::levels[level];
    EnumSet<ZombieKind> cast = spec.zombies;
    cast.add(basic);
    cast.add_if(flag_count(level) > 0, flag);
    cast.add_if(cast.has(dancer), backup_dancer);
    cast.add_if(cast.has(gargantuar), imp);
    cast.add_if(spec.blitz || spec.mode == Mode::boss, bungee);
    cast.add_if(spec.mode == Mode::boss, boss);
    return cast;
}

int32_t first_level_of(ZombieKind kind) {
    int32_t level = 0;
    while (!cast_of(level).has(kind)) ++level;
    return level;
}

EnumSet<PlantKind> plants_owned(int32_t furthest) {
    EnumSet<PlantKind> owned{PlantKind::peashooter};
    for (const LevelSpec& spec : levels_before(furthest)) {
        if (spec.reward.plant) owned.add(*spec.reward.plant);
    }
    return owned;
}

EnumSet<ZombieKind> zombies_met(int32_t furthest) {
    EnumSet<ZombieKind> met;
    for (int32_t level = 0; level < furthest; ++level) met.bits |= cast_of(level).bits;
    return met;
}

int32_t seed_slots(int32_t furthest) {
    return std::min(6 + prizes_won(furthest, Prize::seed_slot), std::popcount(plants_owned(furthest).bits));
}

bool owns_shovel(int32_t furthest) { return prizes_won(furthest, Prize::shovel) > 0; }

}  // namespace lawn
