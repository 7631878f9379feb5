#include "lawn/chunks.h"

#include "lawn/game.h"
#include "lawn/plants.h"
#include "lawn/sight.h"
#include "lawn/tin.h"
#include "lawn/zombies.h"

namespace lawn {
namespace {

constexpr SaveFormat lawn_format{"LAWN", 1};

enum class Chunk : uint8_t {
    game = 1,
    rows = 2,
    tiles = 3,
    zombies = 4,
    shots = 5,
    suns = 6,
    packets = 7,
    effects = 8,
    recent = 9,
    notices = 10,
    waves = 11,
    weather = 12,
    boss = 13,
    dealings = 14,
    garrison = 15,
    recruits = 16,
    tin = 23,
};

// The ranges of the commonest kinds of field.
void times(auto& field, auto&... values) { (field(values, 0, 2 * last_tick), ...); }
void counts(auto& field, auto&... values) { (field(values, 0, last_tick), ...); }
void lengths(auto& field, auto&... values) { (field(values, -4000_px, 4000_px), ...); }
void ids(auto& field, auto&... values) { (field(values, 0, max_id), ...); }
void plain(auto& field, auto&... values) { (field(values), ...); }
void row_number(auto& field, int32_t& row) { field(row, 0, max_rows - 1); }

void persist(auto& field, Cell& cell) {
    row_number(field, cell.row);
    field(cell.col, 0, columns - 1);
}

void persist(auto& field, Lawn& lawn) {
    field(lawn.level, 0, level_count - 1);
    field(lawn.furthest, 0, level_count - 1);
    field(lawn.sun, 0, max_sun);
    counts(field, lawn.tick, lawn.last_id.notice, lawn.siege.spawned);
    plain(field, lawn.status, lawn.phase, lawn.scene, lawn.scenario, lawn.contested, lawn.tutorial, lawn.banner,
          lawn.last_on_belt, lawn.random.state, lawn.seen.bits);
    times(field, lawn.banner_until, lawn.belt_at);
    auto& last = lawn.last_id;
    ids(field, last.zombie, last.team, last.shot, last.sun, last.effect);
    field(last.packet, 0, UINT8_MAX);
    field(lawn.siege.strength, 0, max_zombies);
}

void persist(auto& field, Row& row) {
    field(row.mower);
    lengths(field, row.mower_x, row.ice_x);
    times(field, row.mower_slow_until, row.ice_until);
    counts(field, row.mower_wave, row.picks_since_last, row.picks_since_second_last);
}

void persist(auto& field, Plant& plant) {
    plain(field, plant.present, plant.kind, plant.state, plant.special, plant.second_pea);
    counts(field, plant.health, plant.duration);
    times(field, plant.planted_at, plant.state_at, plant.reload_at, plant.bitten_until);
    lengths(field, plant.aim);
}

void persist(auto& field, Tile& tile) {
    plain(field, tile.obstacle, tile.vase_holds_zombie, tile.vase_plant, tile.vase_zombie);
    times(field, tile.obstacle_at, tile.due_at);
    for (Plant* plant : tile.layers()) field.optional_record(plant->present, [&] { persist(field, *plant); });
}

void persist(auto& field, Zombie& zombie) {
    row_number(field, zombie.row);
    plain(field, zombie.kind, zombie.state, zombie.gear, zombie.beaten, zombie.hypnotized, zombie.facing_right,
          zombie.in_water, zombie.held);
    lengths(field, zombie.x, zombie.velocity, zombie.speed, zombie.swerve);
    counts(field, zombie.health, zombie.armor, zombie.elapsed, zombie.duration, zombie.counter, zombie.wave);
    times(field, zombie.state_at, zombie.chilled_until, zombie.frozen_until, zombie.buttered_until, zombie.hurt_until);
    ids(field, zombie.team, zombie.id);
}

void persist(auto& field, Shot& shot) {
    row_number(field, shot.row);
    plain(field, shot.kind, shot.high, shot.low, shot.spent);
    lengths(field, shot.x, shot.y, shot.vx, shot.vy, shot.swerve);
    counts(field, shot.fired_at, shot.mark);
    ids(field, shot.id);
}

void persist(auto& field, Sun& sun) {
    ids(field, sun.id, sun.value);
    lengths(field, sun.x, sun.start_y, sun.rest_y);
    times(field, sun.dropped_at);
}

void persist(auto& field, Packet& packet) {
    plain(field, packet.kind, packet.source);
    field(packet.slot, 0, UINT8_MAX);
    field(packet.cost, 0, max_sun);
    times(field, packet.ready_at);
    persist(field, packet.cell);
}

void persist(auto& field, Effect& effect) {
    field(effect.kind);
    ids(field, effect.id, effect.subject);
    lengths(field, effect.x, effect.y);
    times(field, effect.until);
}

void persist(auto& field, Event& event) {
    field(event.kind);
    field(event.row, no_row, max_rows - 1);
    const int32_t subjects = event.kind == EventKind::zombie_beaten ? count_of<ZombieKind> : count_of<PlantKind>;
    field(event.detail, 0, event.kind <= EventKind::zombie_beaten ? subjects - 1 : max_sun);
}

void persist(auto& field, Waves& waves) {
    field(waves.number, 0, UINT8_MAX);
    times(field, waves.next_at, waves.spawned_at, waves.ambush_at, waves.group_at);
    counts(field, waves.early_call);
    plain(field, waves.warned, waves.cleared);
}

void persist(auto& field, Weather& weather) {
    field(weather.fog, 0, columns - 1);
    field(weather.storm);
    times(field, weather.fog_away_until, weather.lightning_at, weather.lightning_until, weather.next_lightning_at,
          weather.pool_frozen_until, weather.sky_sun_at);
    counts(field, weather.sky_suns);
}

void persist(auto& field, Boss& boss) {
    plain(field, boss.state, boss.ice_ball);
    field(boss.stage, 0, 2);
    persist(field, boss.target);
    counts(field, boss.health, boss.elapsed, boss.duration, boss.summon_in, boss.head_in, boss.stomp_in,
           boss.bungees_in);
    times(field, boss.chilled_until, boss.frozen_until, boss.hurt_until);
}

void persist(auto& field, Dealings& dave) {
    field(dave.salt, INT32_MIN, INT32_MAX);
    counts(field, dave.cycle, dave.bet_wave);
    plain(field, dave.given_sun, dave.tin_closed, dave.used.bits);
}

void persist(auto& field, Tin& tin) {
    field(tin.phase);
    times(field, tin.sale_at);
    field(tin.contents, 0, max_sun);
}

void persist(auto& field, Siege::Post& post) {
    field(post.kind);
    persist(field, post.cell);
}

void persist(auto& field, Siege::Recruit& recruit) {
    field(recruit.kind);
    row_number(field, recruit.row);
}

void persist_zombies(SaveWriter& writer, Lawn& lawn) {
    lawn.for_each_zombie([&](Zombie& zombie) { SaveWriter::record([&] { persist(writer, zombie); }); });
}

void persist_zombies(SaveReader& reader, Lawn& lawn) {
    reader.each_record([&] {
        Zombie zombie;
        persist(reader, zombie);
        derive_hit_box(zombie);
        reader.expect(lawn.rows[zombie.row].zombies.add(zombie) != nullptr);
    });
}

void persist_chunk(auto& save, Lawn& lawn, Chunk chunk) {
    const auto one = [&](auto& item) { save.record([&] { persist(save, item); }); };
    const auto list = [&](auto& items) { save.list(items, [&](auto& item) { persist(save, item); }); };
    const auto tile = [&](Tile& each) {
        save.optional_record(!each.bare() || each.obstacle != Obstacle::none, [&] { persist(save, each); });
    };
    switch (chunk) {
        case Chunk::game: return one(lawn);
        case Chunk::rows: std::ranges::for_each(lawn.rows, one); return;
        case Chunk::tiles: std::ranges::for_each(lawn.tiles, tile); return;
        case Chunk::zombies: return persist_zombies(save, lawn);
        case Chunk::shots: return list(lawn.shots);
        case Chunk::suns: return list(lawn.suns);
        case Chunk::packets: return list(lawn.packets);
        case Chunk::effects: return list(lawn.effects);
        case Chunk::recent: return list(lawn.recent);
        case Chunk::notices: return list(lawn.notices);
        case Chunk::waves: return one(lawn.waves);
        case Chunk::weather: return one(lawn.weather);
        case Chunk::boss: return one(lawn.boss);
        case Chunk::dealings: return one(lawn.dave);
        case Chunk::garrison: return list(lawn.siege.garrison);
        case Chunk::recruits: return list(lawn.siege.recruits);
        case Chunk::tin: return one(lawn.tin);
    }
}

constexpr int32_t last_required_chunk = static_cast<int32_t>(Chunk::recruits);

// Rebuilds what a save leaves out; false when its parts do not fit together.
bool derive(Lawn& lawn) {
    lay_ground(lawn);
    relight(lawn);
    if (lawn.tin.phase == TinPhase::waiting) plan_tin(lawn);
    lawn.threats = count_threats(lawn);
    for_each_cell(all_cells, [&](Cell cell) {
        if (lawn.tile(cell).due_at > lawn.tick) set_alarm(lawn, cell, lawn.tile(cell).due_at);
    });
    bool fits = lawn.scenario || (lawn.scene == lawn.rules().scene && lawn.waves.number <= lawn.rules().waves);
    lawn.for_each_zombie([&](const Zombie& zombie) {
        lawn.any_hypnotized = lawn.any_hypnotized || zombie.hypnotized;
        fits = fits && lawn.has_row(zombie.row);
    });
    return fits;
}

}  // namespace

dave_span save(Lawn& lawn) {
    require(lawn.threats == count_threats(lawn), "the count of zombies has drifted");
    return SaveWriter::write(lawn_format, [&](SaveWriter& writer) {
        const auto write = [&](int32_t number) {
            SaveWriter::chunk(number, [&] { persist_chunk(writer, lawn, static_cast<Chunk>(number)); });
        };
        for (int32_t number = 1; number <= last_required_chunk; ++number) write(number);
        if (lawn.tin.phase != TinPhase::waiting) write(static_cast<int32_t>(Chunk::tin));
    });
}

Refusal load(Lawn& lawn, Lawn& spare, Bytes bytes) {
    reset(spare);
    uint32_t found = 0;
    const SaveFault fault = SaveReader::read(lawn_format, bytes, [&](SaveReader& reader, int32_t number) {
        if (number >= 1 && number <= last_required_chunk) found |= 1U << (number - 1);
        if (number <= UINT8_MAX) persist_chunk(reader, spare, static_cast<Chunk>(number));
    });
    if (fault == SaveFault::newer) return Refusal::newer_save;
    if (fault != SaveFault::none || std::popcount(found) != last_required_chunk || !derive(spare))
        return Refusal::damaged_save;
    lawn = spare;
    return Refusal::none;
}

}  // namespace lawn
