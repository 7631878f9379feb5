#include "lawn/picture.h"

#include <ranges>

#include "common/frame.h"
#include "lawn/garden.h"
#include "lawn/mowers.h"
#include "lawn/packets.h"
#include "lawn/plants.h"
#include "lawn/reports.h"
#include "lawn/shots.h"
#include "lawn/sight.h"
#include "lawn/sun.h"
#include "lawn/tin.h"
#include "lawn/tutorial.h"
#include "lawn/waves.h"
#include "lawn/zombies.h"

namespace lawn {
namespace {

// Rises to `peak` and falls again as `progress` goes from 0 to 100.
int32_t arc(int32_t progress, int32_t peak) { return peak * progress * (100 - progress) / 2500; }

// In pixels above the ground. Only the eye needs it: the rules go by a zombie's state.
int32_t altitude_of(const Lawn& lawn, const Zombie& zombie) {
    using enum ZombieState;
    constexpr int32_t flying_height = 35;
    const int32_t done = percent(zombie.elapsed, zombie.duration);
    const int32_t afloat = zombie.in_water ? -32 : 0;
    switch (zombie.state) {
        case rising: return afloat - (100 - done) * 120 / 100;
        case lowered: return (100 - done) * 6;
        case lifting: return done * 7;
        case descending: return std::max(zombie.duration - zombie.elapsed, 0) * 8;
        case vaulting: return afloat + arc(done, 100);
        case climbing: return arc(done, 70);
        case thrown: return arc(done, 90) + 100 - done;
        case bouncing: return arc(percent(lawn.tick % 80, 80), 40);
        case flying:
        case blown: return flying_height;
        case falling: return flying_height * (100 - done) / 100;
        case diving: return arc(done, 40) - done * (zombie.kind == ZombieKind::snorkel ? 95 : 32) / 100;
        case submerged: return -95;
        case dragged: return afloat - done;
        default: return afloat;
    }
}

uint64_t flags_of(const Lawn& lawn, const Zombie& zombie) {
    using enum ZombieFlag;
    EnumSet<ZombieFlag> flags;
    flags.add_if(is_chilled(lawn, zombie), chilled);
    flags.add_if(lawn.tick < zombie.frozen_until, frozen);
    flags.add_if(lawn.tick < zombie.buttered_until, buttered);
    flags.add_if(zombie.hypnotized, hypnotized);
    flags.add_if(zombie.beaten && can_lose_head(zombie.kind) &&
                     !is_any(zombie.state, ZombieState::burnt, ZombieState::blown, ZombieState::dragged),
                 headless);
    flags.add_if(zombie.facing_right, facing_right);
    flags.add_if(zombie.in_water, in_water);
    flags.add_if(zombie.gear, gear);
    flags.add_if(lawn.tick < zombie.hurt_until, hurt);
    flags.add_if(lawn.rules().little, little);
    return flags.bits;
}

uint64_t flags_of(const Lawn& lawn, const Plant& plant) {
    EnumSet<PlantFlag> flags;
    flags.add_if(lawn.tick < plant.bitten_until, PlantFlag::bitten);
    flags.add_if(is_young(lawn, plant), PlantFlag::small);
    flags.add_if(plant.special && plant.kind == PlantKind::cactus, PlantFlag::raised);
    flags.add_if(plant.special && plant.state == PlantState::attacking && is_pult(plant.kind), PlantFlag::butter);
    return flags.bits;
}

uint64_t flags_of(const Lawn& lawn, const Boss& boss) {
    EnumSet<ZombieFlag> flags;
    flags.add_if(lawn.tick < boss.chilled_until, ZombieFlag::chilled);
    flags.add_if(lawn.tick < boss.frozen_until, ZombieFlag::frozen);
    flags.add_if(lawn.tick < boss.hurt_until, ZombieFlag::hurt);
    return flags.bits;
}

void draw_cell(auto& frame, Cell cell) {
    frame.u8("row", cell.row);
    frame.u8("col", cell.col);
}

void draw_point(auto& frame, int32_t x, int32_t y) {
    frame.i16("x", x / pixel);
    frame.i16("y", y / pixel);
}

void draw_head(auto& frame, const Lawn& lawn, Cells hidden) {
    frame.u8("status", number_of(lawn.status));
    frame.u8("news", lawn.last_id.notice);
    frame.u32("tick", lawn.tick);
    frame.named("level", lawn.level, "level");
    frame.named("scene", lawn.scene);
    frame.named("mode", lawn.rules().mode);
    frame.named("phase", lawn.phase);
    frame.u16("sun", lawn.sun);
    frame.u8("wave", lawn.waves.number);
    frame.u8("waves", lawn.rules().waves);
    frame.u8("flags", flag_count(lawn.level));
    frame.u8("progress", progress_percent(lawn));
    frame.flag("shovel", has_shovel(lawn));
    frame.named("banner", lawn.phase == Phase::playing && lawn.tick < lawn.banner_until ? lawn.banner : Banner::none);
    frame.named("hint", hint_of(lawn));
    frame.flag("storm", lawn.weather.storm);
    frame.u8("light", light_percent(lawn));
    frame.bits("hidden", hidden & lawn.cells(), bit_count<cell_count>);
    frame.flag("bet", lawn.dave.bet_wave != 0);
    frame.named("tin", tin_sign(lawn));
    frame.u8("tin_seconds", tin_seconds_left(lawn));
}

void draw_board(auto& frame, const Lawn& lawn, Cells hidden) {
    frame.list("rows", std::views::iota(0, lawn.shape().rows), [&](int32_t index) {
        const Row& row = lawn.rows[index];
        frame.named("ground", row.ground);
        frame.named("mower", row.mower);
        frame.i16("mower_x", (row.mower_x + mower_box.middle()) / pixel);
        frame.i16("ice_x",
                  (has_ice(lawn, index) && is_visible(index, row.ice_x, hidden) ? row.ice_x : board_width) / pixel);
    });
    frame.list("packets", lawn.packets, [&](const Packet& packet) {
        frame.u8("slot", packet.slot);
        frame.named("kind", packet.kind);
        frame.named("source", packet.source);
        frame.u16("cost", packet.cost);
        frame.u8("charge", charge_percent(lawn, packet));
        frame.flag("ready", lawn.phase == Phase::playing && check_ready(lawn, packet) == Refusal::none);
        draw_cell(frame, packet.cell);
        frame.bits("cells", plantable_cells(lawn, packet.kind), bit_count<cell_count>);
    });
    const auto is_obstructed = [&](int32_t index) {
        return lawn.tiles[index].obstacle != Obstacle::none && !Cell::at(index).in(hidden);
    };
    frame.list("obstacles", std::views::iota(0, cell_count) | std::views::filter(is_obstructed), [&](int32_t index) {
        const Tile& tile = lawn.tiles[index];
        frame.named("kind", tile.obstacle);
        draw_cell(frame, Cell::at(index));
        const int32_t takes = tile.obstacle == Obstacle::crater ? crater_ticks : ticks_per_second;
        frame.u8("progress",
                 tile.obstacle_at == 0 && takes != crater_ticks ? 100 : percent(lawn.tick - tile.obstacle_at, takes));
    });
}

void draw_plants(auto& frame, const Lawn& lawn, Cells hidden) {
    static constexpr Plant no_plant;
    struct Planted {
        Cell cell;
        const Plant* plant = &no_plant;
    };
    FixedList<Planted, 3 * cell_count> visible;
    for_each_plant(lawn, all_cells & ~hidden, [&](Cell cell, const Plant& plant) { visible.add({cell, &plant}); });
    frame.list("plants", visible, [&](Planted planted) {
        const Plant& plant = *planted.plant;
        frame.named("kind", plant.kind);
        draw_cell(frame, planted.cell);
        frame.named("state", plant.state);
        frame.u8("progress", percent(lawn.tick - plant.state_at, plant.duration));
        frame.u8("health", percent(plant.health, spec_of(plant.kind).health));
        frame.bits("flags", flags_of(lawn, plant), bit_count<8>);
    });
}

void draw_zombies(auto& frame, const Lawn& lawn, Cells hidden) {
    const auto is_seen = [&](const Zombie& zombie) { return zombie.id != 0 && is_visible(zombie, hidden); };
    auto zombies = lawn.rows | std::views::transform(&Row::zombies) | std::views::join | std::views::filter(is_seen);
    frame.list("zombies", zombies, [&](const Zombie& zombie) {
        frame.u16("id", zombie.id);
        frame.named("kind", zombie.kind);
        frame.u8("row", zombie.row);
        draw_point(frame, zombie.centre(), lawn.shape().ground(zombie.row, zombie.centre()) + zombie.swerve);
        frame.i16("altitude", altitude_of(lawn, zombie));
        frame.named("state", zombie.state);
        frame.u8("progress", percent(zombie.elapsed, zombie.duration));
        frame.u8("health", percent(zombie.health, full_health(lawn, zombie.kind)));
        frame.u8("armor", percent(zombie.armor, full_armor(lawn, zombie.kind)));
        frame.bits("flags", flags_of(lawn, zombie), bit_count<16>);
    });
    frame.list("boss", std::span(&lawn.boss, lawn.rules().mode == Mode::boss ? 1 : 0), [&](const Boss& boss) {
        frame.named("state", boss.state);
        frame.u8("progress", percent(boss.elapsed, boss.duration));
        frame.u8("health", percent(boss.health, spec_of(ZombieKind::boss).body));
        draw_cell(frame, boss.target);
        frame.named("ball", boss.ice_ball ? ShotKind::ice_ball : ShotKind::fire_ball);
        frame.bits("flags", flags_of(lawn, boss), bit_count<16>);
    });
}

void draw_air(auto& frame, const Lawn& lawn, Cells hidden) {
    const auto is_seen = [&](const Shot& shot) { return is_visible(shot.row, shot.x, hidden); };
    frame.list("shots", lawn.shots | std::views::filter(is_seen), [&](const Shot& shot) {
        frame.u16("id", shot.id);
        frame.named("kind", shot.kind);
        frame.u8("row", shot.row);
        draw_point(frame, shot.x, screen_y(lawn, shot));
    });
    frame.list("suns", lawn.suns, [&](const Sun& sun) {
        frame.u16("id", sun.id);
        draw_point(frame, sun.x, height_of(lawn, sun));
        frame.u8("value", sun.value);
        frame.flag("fading", is_fading(lawn, sun));
    });
    frame.list("effects", lawn.effects, [&](const Effect& effect) {
        frame.u16("id", effect.id);
        frame.named("kind", effect.kind);
        frame.u8("subject", effect.subject);
        draw_point(frame, effect.x, effect.y);
    });
}

void draw(auto& frame, const Lawn& lawn) {
    const Cells hidden = hidden_cells(lawn);
    frame.head([&] { draw_head(frame, lawn, hidden); });
    draw_board(frame, lawn, hidden);
    draw_plants(frame, lawn, hidden);
    draw_zombies(frame, lawn, hidden);
    draw_air(frame, lawn, hidden);
}

}  // namespace

dave_span pack_frame(const Lawn& lawn) {
    return FramePacker::pack([&](auto& frame) { draw(frame, lawn); });
}

void describe_frame(Json& json, const Lawn& lawn) {
    FrameLayout::describe(json, [&](auto& frame) { draw(frame, lawn); });
}

}  // namespace lawn
