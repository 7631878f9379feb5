#include "lawn/garden.h"

#include "lawn/offers.h"
#include "lawn/plants.h"
#include "lawn/shots.h"
#include "lawn/sight.h"

namespace lawn {
namespace {

auto& layer_for(auto& tile, PlantKind kind) {
    if (is_base(kind)) return tile.base;
    return kind == PlantKind::pumpkin ? tile.shell : tile.main;
}

Refusal check_footing(Ground ground, const Tile& tile, PlantKind kind) {
    using enum Refusal;
    const bool water = ground == Ground::water;
    if (is_aquatic(kind) && !water) return needs_water;
    if (water && is_any(kind, PlantKind::flower_pot, PlantKind::potato_mine)) return needs_ground;
    if (kind == PlantKind::spikeweed && (ground != Ground::grass || tile.base.present)) return needs_ground;
    if (is_aquatic(kind) || is_base(kind)) return tile.bare() ? none : cell_occupied;
    if (layer_for(tile, kind).present) return cell_occupied;
    if (ground == Ground::grass || tile.base.present) return none;
    return water ? needs_lily_pad : needs_flower_pot;
}

Refusal check_tile(const Lawn& lawn, const Tile& tile, PlantKind kind, Cell cell) {
    using enum Refusal;
    const Mode mode = lawn.rules().mode;
    if (!lawn.has_row(cell.row) || (mode == Mode::boss && cell.col == columns - 1)) return cell_blocked;
    if (mode == Mode::bowling) return cell.col < bowling_columns ? none : past_the_line;
    if (kind == PlantKind::coffee_bean) {
        return tile.main.present && tile.main.state == PlantState::asleep ? none : needs_sleeping_mushroom;
    }
    if (kind == PlantKind::grave_buster) {
        if (tile.obstacle != Obstacle::grave) return needs_grave;
        return tile.main.present ? cell_occupied : none;
    }
    if (!is_any(tile.obstacle, Obstacle::none, Obstacle::ladder)) return cell_blocked;
    return check_footing(lawn.rows[cell.row].ground, tile, kind);
}

void remove_plant(Lawn& lawn, Cell cell, Plant& plant) {
    const PlantKind kind = plant.kind;
    plant = {};
    Tile& tile = lawn.tile(cell);
    if (&plant == &tile.main) tile.due_at = 0;
    if (tile.obstacle == Obstacle::ladder && is_wall(kind)) set_obstacle(lawn, cell, Obstacle::none);
    if (is_any(kind, PlantKind::plantern, PlantKind::torchwood)) relight(lawn);
}

}  // namespace

Refusal check_planting(const Lawn& lawn, PlantKind kind, Cell cell) {
    if (has_ice(lawn, cell.row) && lawn.rows[cell.row].ice_x < cell.centre()) return Refusal::cell_blocked;
    return check_tile(lawn, lawn.tile(cell), kind, cell);
}

Cells plantable_cells(const Lawn& lawn, PlantKind kind) {
    static constexpr Tile bare;
    static constexpr Tile with_base{.base = {.present = true}, .main = {}, .shell = {}};
    const Cells hidden = hidden_cells(lawn);
    return cells_where(lawn.cells(), [&](Cell cell) {
        if (!cell.in(hidden)) return check_planting(lawn, kind, cell) == Refusal::none;
        return check_tile(lawn, bare, kind, cell) == Refusal::none ||
               check_tile(lawn, with_base, kind, cell) == Refusal::none;
    });
}

void put_plant(Lawn& lawn, PlantKind kind, Cell cell) {
    Tile& tile = lawn.tile(cell);
    show(lawn, EffectKind::planted, cell.row, cell.centre(), number_of(kind), 0);
    if (lawn.rules().mode == Mode::bowling || kind == PlantKind::explode_o_nut) {
        return roll(lawn, kind == PlantKind::wall_nut ? ShotKind::wall_nut : ShotKind::explode_o_nut, cell.row,
                    cell.centre());
    }
    if (kind == PlantKind::coffee_bean) return enter(lawn, cell, PlantState::waking, spec_of(kind).wind_up);
    Plant& plant = layer_for(tile, kind);
    plant = {.present = true, .kind = kind, .health = spec_of(kind).health, .planted_at = lawn.tick};
    if (is_mushroom(kind) && !lawn.shape().night) {
        enter(lawn, cell, PlantState::asleep);
    } else if (&plant == &tile.main) {
        wake(lawn, cell);
    }
    if (is_any(kind, PlantKind::plantern, PlantKind::torchwood)) relight(lawn);
}

Refusal put_plant_on_base(Lawn& lawn, PlantKind kind, Cell cell) {
    const Refusal refusal = check_planting(lawn, kind, cell);
    if (is_any(refusal, Refusal::needs_lily_pad, Refusal::needs_flower_pot) && lawn.tile(cell).bare()) {
        put_plant(lawn, lawn.is_water(cell.row) ? PlantKind::lily_pad : PlantKind::flower_pot, cell);
    } else if (refusal != Refusal::none) {
        return refusal;
    }
    put_plant(lawn, kind, cell);
    return Refusal::none;
}

Plant* top_plant(Tile& tile) {
    for (Plant* plant : {&tile.main, &tile.shell, &tile.base}) {
        if (plant->present) return plant;
    }
    return nullptr;
}

Refusal dig(Lawn& lawn, Cell cell) {
    if (!has_shovel(lawn)) return Refusal::shovel_locked;
    Plant* plant = top_plant(lawn.tile(cell));
    if (!plant) return Refusal::nothing_there;
    show(lawn, EffectKind::dug, cell.row, cell.centre(), number_of(plant->kind), 0);
    witness(lawn, EventKind::plant_dug, cell.row, cell.centre(), number_of(plant->kind));
    remove_plant(lawn, cell, *plant);
    lose_bet(lawn);
    return Refusal::none;
}

void lose_plant(Lawn& lawn, Cell cell, Plant& plant, EffectKind how) {
    const EventKind event = how == EffectKind::stolen ? EventKind::plant_stolen : EventKind::plant_lost;
    show(lawn, how, cell.row, cell.centre(), number_of(plant.kind));
    witness(lawn, event, cell.row, cell.centre(), number_of(plant.kind));
    lawn.rows[cell.row].plants_lost += 1;
    lawn.rows[cell.row].sun_lost += spec_of(plant.kind).cost;
    remove_plant(lawn, cell, plant);
}

void use_up_plant(Lawn& lawn, Cell cell) {
    Plant& plant = lawn.tile(cell).main;
    witness(lawn, EventKind::plant_used, cell.row, cell.centre(), number_of(plant.kind));
    remove_plant(lawn, cell, plant);
}

void hurt_plant(Lawn& lawn, Cell cell, Plant& plant, int32_t damage) {
    using enum PlantState;
    if (is_any(plant.state, fusing, rising, armed, aiming)) return;
    plant.health -= damage;
    plant.bitten_until = lawn.tick + 3 * beat;
    if (plant.health <= 0) lose_plant(lawn, cell, plant, EffectKind::eaten);
}

void crush_cell(Lawn& lawn, Cell cell) {
    Tile& tile = lawn.tile(cell);
    if (tile.main.present && is_any(tile.main.state, PlantState::fusing, PlantState::armed)) detonate(lawn, cell);
    for (Plant* plant : tile.layers()) {
        if (plant->present && plant->state != PlantState::aiming) lose_plant(lawn, cell, *plant, EffectKind::crushed);
    }
}

bool shelter(Lawn& lawn, Cell cell) {
    const Cells umbrellas = cells_where(cells_around(cell, 1),
                                        [&](Cell near) { return lawn.tile(near).main.is(PlantKind::umbrella_leaf); });
    if (umbrellas == 0) return false;
    enter(lawn, Cell::at(std::countr_zero(umbrellas)), PlantState::blocking, 50);
    show(lawn, EffectKind::bonk, cell.row, cell.centre(), 0, 80_px);
    return true;
}

void set_obstacle(Lawn& lawn, Cell cell, Obstacle obstacle) {
    Tile& tile = lawn.tile(cell);
    tile.obstacle = obstacle;
    tile.obstacle_at = obstacle == Obstacle::none ? 0 : lawn.tick;
    if (obstacle == Obstacle::crater) set_alarm(lawn, cell, lawn.tick + crater_ticks);
}

Cells empty_cells(const Lawn& lawn, Cells among) {
    return cells_where(among, [&](Cell cell) {
        return lawn.has_row(cell.row) && lawn.tile(cell).bare() && lawn.tile(cell).obstacle == Obstacle::none;
    });
}

Cells cells_with(const Lawn& lawn, Obstacle obstacle) {
    return cells_where(all_cells, [&](Cell cell) { return lawn.tile(cell).obstacle == obstacle; });
}

int32_t count_plants(const Lawn& lawn, PlantKind kind) {
    return std::popcount(cells_where(all_cells, [&](Cell cell) { return layer_for(lawn.tile(cell), kind).is(kind); }));
}

}  // namespace lawn
