// Plants that go off once.
#include "lawn/boss.h"
#include "lawn/garden.h"
#include "lawn/harm.h"
#include "lawn/plants.h"
#include "lawn/shots.h"
#include "lawn/sight.h"
#include "lawn/targets.h"
#include "lawn/zombies.h"

namespace lawn {
namespace {

void spring_mine(Lawn& lawn, Cell cell) {
    show(lawn, EffectKind::mine_blast, cell.row, cell.centre(), 0, 20_px);
    for_each_in(lawn, Circle{cell.row, cell.left() + 20_px, 60_px, 0}, on_ground | under_ground,
                [&](Zombie& zombie) { hurt(lawn, zombie, spec_of(PlantKind::potato_mine).damage, Shield::bypassed); });
}

void doom(Lawn& lawn, Cell cell) {
    show(lawn, EffectKind::doom, cell.row, cell.centre());
    blast(lawn, {cell.row, cell.centre(), 250_px, 3});
    crush_cell(lawn, cell);
    set_obstacle(lawn, cell, Obstacle::crater);
}

void scorch_row(Lawn& lawn, Cell cell) {
    show(lawn, EffectKind::fire_row, cell.row, cell.centre());
    for_each_in(lawn, cell.row, 0, whole_row, anywhere, [&](Zombie& zombie) { thaw(lawn, zombie); });
    blast(lawn, {cell.row, cell.centre(), 2 * board_width, 0});
    lawn.rows[cell.row].ice_until = 0;
    quench(lawn, ShotKind::ice_ball, {cell.row, cell.row});
}

void freeze_lawn(Lawn& lawn, Cell cell) {
    show(lawn, EffectKind::freeze, cell.row, cell.centre());
    lawn.weather.pool_frozen_until = lawn.tick + 300;
    quench(lawn, ShotKind::fire_ball, {0, max_rows});
    freeze_boss(lawn);
    lawn.for_each_zombie([&](Zombie& zombie) {
        if (zombie.kind == ZombieKind::boss || !freeze(lawn, zombie)) return;
        hurt(lawn, zombie, spec_of(PlantKind::ice_shroom).damage, Shield::bypassed);
    });
}

void blow(Lawn& lawn, Cell cell) {
    lawn.weather.fog_away_until = lawn.tick + fog_away_ticks;
    show(lawn, EffectKind::gust, cell.row, cell.centre());
    lawn.for_each_zombie([&](Zombie& zombie) {
        if (zombie.state != ZombieState::flying) return;
        defeat(lawn, zombie);
        leap(lawn, zombie, ZombieState::blown, 900_px, 100);
    });
}

}  // namespace

void detonate(Lawn& lawn, Cell cell) {
    const PlantKind kind = lawn.tile(cell).main.kind;
    use_up_plant(lawn, cell);
    switch (kind) {
        case PlantKind::potato_mine: return spring_mine(lawn, cell);
        case PlantKind::doom_shroom: return doom(lawn, cell);
        case PlantKind::jalapeno: return scorch_row(lawn, cell);
        case PlantKind::ice_shroom: return freeze_lawn(lawn, cell);
        case PlantKind::blover: return blow(lawn, cell);
        default:
            show(lawn, EffectKind::explosion, cell.row, cell.centre());
            blast(lawn, {cell.row, cell.centre(), 115_px, 1});
    }
}

}  // namespace lawn
