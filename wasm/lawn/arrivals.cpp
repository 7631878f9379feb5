#include "lawn/arrivals.h"

#include "lawn/garden.h"
#include "lawn/zombies.h"

namespace lawn {
namespace {

bool may_use(const Lawn& lawn, ZombieKind kind, int32_t row) {
    if (!lawn.has_row(row)) return false;
    if (lawn.is_water(row)) return is_swimmer(kind) || (can_float(kind) && lawn.waves.number >= 6);
    if (kind == ZombieKind::bobsled) return has_ice(lawn, row);
    if (kind == ZombieKind::gargantuar) return row > 0;
    if (kind == ZombieKind::dancer && !lawn.shape().pool) return lawn.has_row(row - 1) && lawn.has_row(row + 1);
    return !is_swimmer(kind);
}

// In hundredths. A row is spared for a while after its mower has gone.
int32_t base_weight(const Lawn& lawn, ZombieKind kind, int32_t row) {
    if (!may_use(lawn, kind, row)) return 0;
    const int32_t waves_ago = lawn.waves.number - lawn.rows[row].mower_wave;
    if (lawn.rows[row].mower_wave == 0 || waves_ago > 2) return 100;
    return waves_ago == 2 ? 50 : 1;
}

int32_t smoothed_weight(const Row& row, int32_t base, int32_t total) {
    constexpr int64_t one = 10000;
    if (base == 0) return 0;
    const int64_t share = one * base / total;
    const int64_t overdue = share * (150 * row.picks_since_last + 25 * row.picks_since_second_last + 175) / 100 - one;
    return static_cast<int32_t>(std::max<int64_t>(share * std::clamp(overdue, one / 100, one * 100) / one, 1));
}

ZombieKind ambusher(Lawn& lawn, bool from_grave) {
    constexpr std::array kinds{ZombieKind::basic, ZombieKind::cone, ZombieKind::bucket};
    return kinds[lawn.random.weighted(from_grave ? 2 : 3, [&](int32_t index) {
        return lawn.rules().allows(kinds[index]) ? spec_of(kinds[index]).weight : 0;
    })];
}

void ambush_from(Lawn& lawn, Cells cells, int32_t count, ZombieState state, int32_t duration) {
    for (; count > 0; --count) {
        const ZombieKind kind = ambusher(lawn, lawn.scene == Scene::night);
        if (Zombie* zombie = spawn_in(lawn, kind, take_any(cells, lawn.random), state, duration)) {
            zombie->wave = lawn.waves.number;
        }
    }
}

}  // namespace

std::optional<int32_t> pick_row(Lawn& lawn, ZombieKind kind) {
    int32_t total = 0;
    for (int32_t row = 0; row < max_rows; ++row) total += base_weight(lawn, kind, row);
    if (total == 0) return std::nullopt;
    const int32_t picked = lawn.random.weighted(
        max_rows, [&](int32_t row) { return smoothed_weight(lawn.rows[row], base_weight(lawn, kind, row), total); });
    for (int32_t row = 0; row < max_rows; ++row) {
        if (!may_use(lawn, kind, row)) continue;
        ++lawn.rows[row].picks_since_last;
        ++lawn.rows[row].picks_since_second_last;
    }
    lawn.rows[picked].picks_since_second_last = lawn.rows[picked].picks_since_last;
    lawn.rows[picked].picks_since_last = 0;
    return picked;
}

Zombie* send_bungee(Lawn& lawn, Cells among) {
    lawn.for_each_zombie([&](const Zombie& zombie) {
        if (zombie.kind == ZombieKind::bungee) among &= ~Cell{zombie.row, column_of(zombie.centre())}.bit();
    });
    const Cells sun_plants = cells_where(among, [&](Cell cell) {
        const Plant& plant = lawn.tile(cell).main;
        return plant.present && spec_of(plant.kind).role == Role::producer;
    });
    if (std::has_single_bit(sun_plants)) among &= ~sun_plants;
    const int32_t index = lawn.random.weighted(cell_count, [&](int32_t each) {
        if (!Cell::at(each).in(among)) return 0;
        return lawn.tiles[each].bare() ? 1 : 10000;
    });
    return index < 0 ? nullptr : spawn(lawn, ZombieKind::bungee, Cell::at(index).row, Cell::at(index).centre());
}

void ambush(Lawn& lawn) {
    if ((lawn.shape().pool || lawn.shape().roof) && lawn.tick < lawn.weather.pool_frozen_until) return;
    const int32_t count = lawn.level % levels_per_world < 2 ? 2 : 3;
    if (lawn.shape().pool) {
        ambush_from(lawn, cells_within(pool_rows, {5, 8}), count, ZombieState::rising, 50);
    } else if (lawn.shape().roof) {
        ambush_from(lawn, lawn.cells() & cells_within({0, max_rows}, {4, 8}), count, ZombieState::lowered,
                    lowering_ticks);
    } else {
        const Cells graves = cells_with(lawn, Obstacle::grave);
        ambush_from(lawn, graves, std::popcount(graves), ZombieState::rising, 150);
    }
}

}  // namespace lawn
