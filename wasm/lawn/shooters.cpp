// Plants that attack again and again: a timer, a look for a target, a wind-up, a shot.
#include "lawn/harm.h"
#include "lawn/plants.h"
#include "lawn/shots.h"
#include "lawn/sight.h"
#include "lawn/targets.h"

namespace lawn {
namespace {

constexpr int32_t second_pea_delay = 25;
constexpr int32_t raised_wind_up = 23;
constexpr int32_t fright_check = 20;

Range range_of(PlantKind kind, Cell cell) {
    using enum PlantKind;
    if (kind == spikeweed) return shifted({20_px, 50_px}, cell.left());
    if (kind == fume_shroom) return shifted({60_px, 400_px}, cell.left());
    return shifted({60_px, is_any(kind, puff_shroom, sea_shroom) ? 290_px : board_width}, cell.left());
}

bool sees(Lawn& lawn, int32_t row, Range range) { return leftmost_in(lawn, row, range, on_ground) != nullptr; }
bool sees_behind(Lawn& lawn, Cell cell) { return sees(lawn, cell.row, {0, cell.left() + 16_px}); }

bool on_a_stars_path(Lawn& lawn, Cell cell) {
    // At 30 degrees a star goes 1.73 px along for each one across.
    const int32_t run = lawn.shape().row_height * 173 / 100;
    for (int32_t row = 0; row < max_rows; ++row) {
        const Range diagonal = around(cell.centre() + distance(row, cell.row) * run, run / 2);
        if (sees(lawn, row, diagonal) || sees(lawn, row, around(cell.centre(), 20_px))) return true;
    }
    return sees_behind(lawn, cell);
}

bool has_target(Lawn& lawn, Cell cell, PlantKind kind) {
    const Range range = range_of(kind, cell);
    if (kind == PlantKind::starfruit) return on_a_stars_path(lawn, cell);
    if (leftmost_in(lawn, cell.row, range, is_pult(kind) ? from_above : on_ground)) return true;
    if (kind == PlantKind::threepeater) return sees(lawn, cell.row - 1, range) || sees(lawn, cell.row + 1, range);
    return kind == PlantKind::split_pea && sees_behind(lawn, cell);
}

bool is_frightened(Lawn& lawn, Cell cell) {
    bool frightened = false;
    for_each_in(lawn, Circle{cell.row, cell.left(), 120_px, 1}, anywhere, [&](const Zombie&) { frightened = true; });
    return frightened;
}

void hit_all_in_range(Lawn& lawn, Cell cell, PlantKind kind, Shield shield) {
    for_each_in(lawn, cell.row, 0, range_of(kind, cell), on_ground,
                [&](Zombie& zombie) { hurt(lawn, zombie, spec_of(kind).damage, shield); });
}

void fire_stars(Lawn& lawn, Cell cell) {
    constexpr int32_t along = shot_speed * 866 / 1000;
    constexpr int32_t across = shot_speed / 2;
    constexpr std::array<std::array<int32_t, 2>, 5> headings{
        {{-shot_speed, 0}, {0, -shot_speed}, {0, shot_speed}, {along, -across}, {along, across}}};
    for (const auto [vx, vy] : headings) {
        if (Shot* star = fire(lawn, ShotKind::star, cell, vx)) star->vy = vy;
    }
}

void fire_three_rows(Lawn& lawn, Cell cell) {
    for (int32_t row = cell.row - 1; row <= cell.row + 1; ++row) {
        if (row < 0 || row >= lawn.shape().rows) continue;
        if (Shot* pea = fire(lawn, ShotKind::pea, {row, cell.col}))
            pea->swerve = (cell.row - row) * lawn.shape().row_height;
    }
}

void throw_at_target(Lawn& lawn, Cell cell, const Plant& pult) {
    const Zombie* target = leftmost_in(lawn, cell.row, range_of(pult.kind, cell), from_above);
    const ShotKind kind = pult.special ? ShotKind::butter : spec_of(pult.kind).shot;
    lob(lawn, kind, cell.row, cell.centre(), target ? aim_at(*target, lob_ticks) : 700_px);
}

void attack(Lawn& lawn, Cell cell, Plant& plant) {
    using enum PlantKind;
    if (is_pult(plant.kind)) return throw_at_target(lawn, cell, plant);
    switch (plant.kind) {
        case starfruit: return fire_stars(lawn, cell);
        case threepeater: return fire_three_rows(lawn, cell);
        case spikeweed: return hit_all_in_range(lawn, cell, plant.kind, Shield::bypassed);
        case fume_shroom:
            show(lawn, EffectKind::fume, cell.row, range_of(plant.kind, cell).low);
            return hit_all_in_range(lawn, cell, plant.kind, Shield::shares);
        case split_pea:
            if (sees(lawn, cell.row, range_of(plant.kind, cell))) fire(lawn, ShotKind::pea, cell);
            plant.second_pea = sees_behind(lawn, cell);
            if (plant.second_pea) fire(lawn, ShotKind::pea, cell, -shot_speed);
            return;
        default: plant.second_pea = plant.kind == repeater;
    }
    Shot* shot = fire(lawn, spec_of(plant.kind).shot, cell);
    if (shot && plant.special) aim_high(*shot);
    if (shot && is_any(plant.kind, puff_shroom, sea_shroom)) aim_low(*shot);
}

// Whether it has begun a wind-up.
bool take_aim(Lawn& lawn, Cell cell, Plant& plant) {
    const PlantSpec& spec = spec_of(plant.kind);
    plant.reload_at = lawn.tick + spec.interval - lawn.random.between(0, 14);
    const bool raised =
        plant.kind == PlantKind::cactus && leftmost_in(lawn, cell.row, range_of(plant.kind, cell), in_air) != nullptr;
    plant.special = raised || (plant.kind == PlantKind::kernel_pult && lawn.random.one_in(4));
    if (!raised && !has_target(lawn, cell, plant.kind)) return false;
    enter(lawn, cell, PlantState::attacking, raised ? raised_wind_up : spec.wind_up);
    return true;
}

}  // namespace

void shoot(Lawn& lawn, Cell cell) {
    using enum PlantState;
    Plant& plant = lawn.tile(cell).main;
    const bool timid = plant.kind == PlantKind::scaredy_shroom;
    if (plant.state == attacking) {
        attack(lawn, cell, plant);
        enter(lawn, cell, idle);
    } else if (plant.second_pea) {
        fire(lawn, ShotKind::pea, cell, plant.kind == PlantKind::split_pea ? -shot_speed : shot_speed);
        plant.second_pea = false;
    } else {
        if (timid) enter(lawn, cell, is_frightened(lawn, cell) ? hiding : idle);
        if (plant.state == idle && lawn.tick >= plant.reload_at && take_aim(lawn, cell, plant)) return;
    }
    if (plant.second_pea) return set_alarm(lawn, cell, lawn.tick + second_pea_delay);
    const bool glances = timid && (plant.state == hiding || lawn.tick + fright_check < plant.reload_at);
    set_alarm(lawn, cell, glances ? lawn.tick + fright_check : plant.reload_at);
}

}  // namespace lawn
