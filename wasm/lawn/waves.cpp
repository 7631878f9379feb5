#include "lawn/waves.h"

#include "lawn/arrivals.h"
#include "lawn/garden.h"
#include "lawn/harm.h"
#include "lawn/sight.h"
#include "lawn/zombies.h"

namespace lawn {
namespace {

constexpr int32_t warning_ticks = 750;
constexpr int32_t warning_lead = 5;

struct Muster {
    FixedList<ZombieKind, 50> kinds;
    int32_t points = 0;

    void enlist(ZombieKind kind) {
        kinds.add(kind);
        points -= spec_of(kind).points;
    }
    bool has(ZombieKind kind) const { return std::ranges::contains(kinds, kind); }
};

bool makes_its_debut(const Lawn& lawn, ZombieKind kind, int32_t wave) {
    using enum ZombieKind;
    const int32_t waves = lawn.rules().waves;
    if (!lawn.rules().zombies.has(kind) || kind == bobsled || first_level_of(kind) != lawn.level) return false;
    return wave == waves || wave == (is_any(kind, balloon, digger) ? 7 : waves / 2 + 1);
}

void spend_points(Lawn& lawn, Muster& muster, int32_t wave) {
    while (muster.points > 0 && !muster.kinds.full()) {
        muster.enlist(every<ZombieKind>[lawn.random.weighted(count_of<ZombieKind>, [&](int32_t index) {
            const ZombieSpec& spec = zombie_specs[index];
            return lawn.rules().allows(spec.kind) && spec.points <= muster.points && spec.first_wave <= wave
                       ? spec.weight
                       : 0;
        })]);
    }
}

Muster muster_wave(Lawn& lawn, int32_t wave) {
    const LevelSpec& rules = lawn.rules();
    Muster muster{.kinds = {}, .points = (wave - 1) / 3 + 1};
    if (is_flag_wave(lawn.level, wave)) {
        for (int32_t raider = 0; rules.blitz && raider < 5; ++raider) muster.kinds.add(ZombieKind::bungee);
        if (rules.blitz && wave < rules.waves) return muster;
        const int32_t escort = std::min(muster.points, 8);
        muster.points = muster.points * 5 / 2;
        muster.enlist(ZombieKind::flag);
        for (int32_t count = 0; count < escort; ++count) muster.enlist(ZombieKind::basic);
    }
    muster.points *= rules.crowd;
    for (const ZombieKind kind : every<ZombieKind>) {
        const bool missing_from_finale = wave == rules.waves && rules.allows(kind) && !muster.has(kind);
        if (missing_from_finale || makes_its_debut(lawn, kind, wave)) muster.enlist(kind);
    }
    spend_points(lawn, muster, wave);
    return muster;
}

bool can_sled(const Lawn& lawn) {
    return std::ranges::any_of(lawn.rows,
                               [&](const Row& row) { return lawn.tick < row.ice_until && row.ice_x < 700_px; });
}

Zombie* place_arrival(Lawn& lawn, ZombieKind kind) {
    if (kind == ZombieKind::bungee) return send_bungee(lawn, lawn.cells());
    const auto row = pick_row(lawn, kind);
    if (!row) return nullptr;
    if (lawn.rules().blitz)
        return spawn_in(lawn, kind, {*row, lawn.random.between(4, 8)}, ZombieState::lowered, lowering_ticks);
    Zombie* zombie = spawn(lawn, kind, *row);
    const bool spawns_in_crowd = spec_of(kind).spawn.low == spec_of(ZombieKind::basic).spawn.low;
    if (zombie && spawns_in_crowd && is_flag_wave(lawn.level, lawn.waves.number)) zombie->x += 40_px;
    return zombie;
}

void send(Lawn& lawn, ZombieKind kind) {
    const bool on_foot = kind == ZombieKind::bobsled && !can_sled(lawn);
    for (int32_t count = on_foot ? 4 : 1; count > 0; --count) {
        if (Zombie* zombie = place_arrival(lawn, on_foot ? ZombieKind::basic : kind)) zombie->wave = lawn.waves.number;
    }
}

bool is_follower(const Zombie& zombie) {
    return zombie.kind == ZombieKind::backup_dancer || (zombie.kind == ZombieKind::bobsled && zombie.counter != 0);
}

int32_t wave_health(const Lawn& lawn) {
    int32_t total = 0;
    lawn.for_each_zombie([&](const Zombie& zombie) {
        if (zombie.wave != lawn.waves.number || zombie.is_dead() || zombie.hypnotized ||
            zombie.kind == ZombieKind::bungee || is_follower(zombie))
            return;
        total += zombie.health + (has_shield(zombie) ? zombie.armor / 5 : zombie.armor);
    });
    return total;
}

void spawn_wave(Lawn& lawn) {
    const LevelSpec& rules = lawn.rules();
    Waves& waves = lawn.waves;
    waves = {.number = waves.number + 1, .spawned_at = lawn.tick};
    for (const ZombieKind kind : muster_wave(lawn, waves.number).kinds) send(lawn, kind);
    if (waves.number == rules.waves) {
        waves.ambush_at = lawn.tick + 200;
        announce(lawn, EventKind::final_wave);
        raise_banner(lawn, Banner::final_wave, 200);
    } else if (is_flag_wave(lawn.level, waves.number + 1) && rules.mode != Mode::bowling) {
        waves.next_at = lawn.tick + 4500;
    } else {
        waves.next_at = lawn.tick + (rules.little ? 750 : lawn.random.between(2500, 3099));
        waves.early_call = wave_health(lawn) * lawn.random.between(50, 65) / 100;
    }
}

}  // namespace

void run_waves(Lawn& lawn) {
    Waves& waves = lawn.waves;
    if (lawn.tick == waves.ambush_at) ambush(lawn);
    if (waves.next_at == 0) return;
    const bool may_hurry = waves.number > 0 && !waves.warned && lawn.tick - waves.spawned_at > 400;
    if (may_hurry && waves.next_at - lawn.tick > 200 && wave_health(lawn) <= waves.early_call)
        waves.next_at = lawn.tick + 200;
    if (waves.next_at - lawn.tick <= warning_lead && !waves.warned && is_flag_wave(lawn.level, waves.number + 1)) {
        waves.warned = true;
        waves.next_at = lawn.tick + warning_ticks;
        announce(lawn, EventKind::huge_wave);
        raise_banner(lawn, Banner::huge_wave, 400);
    }
    if (lawn.tick >= waves.next_at) spawn_wave(lawn);
}

bool is_wave_beaten(const Lawn& lawn, int32_t wave) {
    const Waves& waves = lawn.waves;
    if (waves.number < wave || (waves.number == wave && (waves.group_at != 0 || lawn.tick < waves.ambush_at)))
        return false;
    return std::ranges::none_of(lawn.rows, [&](const Row& row) {
        return row.zombies.any([&](const Zombie& zombie) { return zombie.wave == wave && zombie.is_threat(); });
    });
}

void note_cleared_wave(Lawn& lawn) {
    Waves& waves = lawn.waves;
    // Under fog or in a storm, the news itself would tell that nothing is left to hide.
    if (waves.number == 0 || waves.cleared || lawn.rules().mode == Mode::vases || lawn.weather.storm ||
        hidden_cells(lawn) != 0)
        return;
    waves.cleared = is_wave_beaten(lawn, waves.number);
    if (waves.cleared) lawn.recent.add_dropping_oldest({EventKind::wave_done, no_row, 0});
}

bool is_spent(const Lawn& lawn) {
    if (lawn.waves.number < lawn.rules().waves || lawn.tick < lawn.waves.ambush_at) return false;
    return (cells_with(lawn, Obstacle::vase) | cells_with(lawn, Obstacle::leaf_vase)) == 0;
}

int32_t progress_percent(const Lawn& lawn) {
    if (lawn.rules().mode == Mode::boss) return 100 - percent(lawn.boss.health, spec_of(ZombieKind::boss).body);
    return percent(lawn.waves.number, lawn.rules().waves);
}

}  // namespace lawn
