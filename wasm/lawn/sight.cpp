#include "lawn/sight.h"

namespace lawn {
namespace {

constexpr int32_t street_end = 860_px;

Cells plantern_light(Cell cell) {
    return cells_within(around(cell.row, 2), around(cell.col, 2)) |
           cells_within(around(cell.row, 1), around(cell.col, 3));
}

Cells torchwood_light(Cell cell) {
    return cells_within(around(cell.row, 1), around(cell.col, 0)) |
           cells_within(around(cell.row, 0), around(cell.col, 1));
}

}  // namespace

Cells hidden_cells(const Lawn& lawn) {
    const Weather& weather = lawn.weather;
    if (weather.storm && lawn.tick >= weather.lightning_until) return all_cells;
    if (weather.fog == 0) return 0;
    const int32_t still_away = weather.fog_away_until == 0 ? 0 : weather.fog_away_until + fog_away_ticks - lawn.tick;
    const int32_t front = weather.fog + (columns - weather.fog) * percent(still_away, fog_away_ticks) / 100;
    return cells_within({0, max_rows - 1}, {front, columns - 1}) & ~lawn.lit;
}

int32_t light_percent(const Lawn& lawn) {
    const Weather& weather = lawn.weather;
    return weather.storm ? percent(weather.lightning_until - lawn.tick, weather.lightning_until - weather.lightning_at)
                         : 100;
}

bool is_visible(const Zombie& zombie, Cells hidden) {
    if (zombie.state == ZombieState::gone || zombie.kind == ZombieKind::boss) return false;
    return zombie.x + spec_of(zombie.kind).box.low < street_end && is_visible(zombie.row, zombie.centre(), hidden);
}

void relight(Lawn& lawn) {
    lawn.torches = cells_where(all_cells, [&](Cell cell) { return lawn.tile(cell).main.is(PlantKind::torchwood); });
    lawn.lit = 0;
    for_each_cell(all_cells, [&](Cell cell) {
        if (cell.in(lawn.torches)) lawn.lit |= torchwood_light(cell);
        if (lawn.tile(cell).main.is(PlantKind::plantern)) lawn.lit |= plantern_light(cell);
    });
}

void run_storm(Lawn& lawn) {
    Weather& weather = lawn.weather;
    if (!weather.storm || lawn.tick < weather.next_lightning_at) return;
    weather.lightning_at = lawn.tick;
    weather.lightning_until = lawn.tick + lawn.random.between(150, 300);
    weather.next_lightning_at = lawn.tick + lawn.random.between(450, 900);
}

void spot_zombies(Lawn& lawn) {
    const Cells hidden = hidden_cells(lawn);
    lawn.for_each_zombie([&](Zombie& zombie) {
        if (zombie.id != 0 || !is_visible(zombie, hidden)) return;
        zombie.id = next_id(lawn.last_id.zombie);
        lawn.seen.add_if(!lawn.weather.storm, zombie.kind);
    });
}

void show_at(Lawn& lawn, EffectKind kind, int32_t x, int32_t y, int32_t subject) {
    const int32_t life = is_any(kind, EffectKind::hit, EffectKind::armor_hit) ? 15 : 60;
    lawn.effects.add_dropping_oldest({kind, subject, x, y, lawn.tick + life, next_id(lawn.last_id.effect)});
}

void show(Lawn& lawn, EffectKind kind, int32_t row, int32_t x, int32_t subject, int32_t height) {
    if (is_visible(row, x, hidden_cells(lawn))) show_at(lawn, kind, x, lawn.shape().ground(row, x) - height, subject);
}

void witness(Lawn& lawn, EventKind kind, int32_t row, int32_t x, int32_t detail) {
    // Dave learns nothing of zombies in a storm, even by lightning.
    if (lawn.weather.storm && kind == EventKind::zombie_beaten) return;
    if (is_visible(row, x, hidden_cells(lawn))) lawn.recent.add_dropping_oldest({kind, row, detail});
}

void announce(Lawn& lawn, EventKind kind, int32_t row, int32_t amount) {
    using enum EventKind;
    lawn.notices.add_dropping_oldest({kind, row, amount});
    ++lawn.last_id.notice;
    if (is_any(kind, mower_spent, huge_wave, final_wave, bet_won, bet_lost)) {
        lawn.recent.add_dropping_oldest({kind, row, amount});
    }
}

void raise_banner(Lawn& lawn, Banner banner, int32_t ticks) {
    lawn.banner = banner;
    lawn.banner_until = lawn.tick + ticks;
}

}  // namespace lawn
