// The whole state of one game, as plain data. A field named `..._at` or `..._until` holds a tick.
// Fields marked "derived" are not saved: loading rebuilds them.
#pragma once

#include <array>
#include <cstdint>

#include "common/fixed_list.h"
#include "lawn/board.h"
#include "lawn/level_table.h"
#include "lawn/plant_table.h"
#include "lawn/zombie_table.h"

namespace lawn {

// Zombies move every tick, but look around and bite once a beat.
inline constexpr int32_t beat = 4;
inline constexpr int32_t last_tick = 1'000'000'000;
inline constexpr int32_t max_sun = 9990;
inline constexpr int32_t max_zombies = 64 * max_rows;

struct Plant {
    bool present = false;
    PlantKind kind{};
    PlantState state{};
    bool special = false;  // the next shot is butter, or aimed at a balloon
    bool second_pea = false;
    int32_t health = 0;
    int32_t planted_at = 0;
    int32_t state_at = 0;
    int32_t duration = 0;  // of the state; 0 when it has no end
    int32_t reload_at = 0;
    int32_t bitten_until = 0;
    int32_t aim = 0;  // the x that a Squash has picked

    constexpr bool is(PlantKind wanted) const { return present && kind == wanted; }
};

struct Tile {
    Plant base;
    Plant main;
    Plant shell;
    Obstacle obstacle{};
    bool vase_holds_zombie = false;
    PlantKind vase_plant{};
    ZombieKind vase_zombie{};
    int32_t obstacle_at = 0;
    int32_t due_at = 0;  // when the main plant next acts, or the crater heals

    constexpr bool bare() const { return !base.present && !main.present && !shell.present; }
    constexpr bool has_vase() const { return is_any(obstacle, Obstacle::vase, Obstacle::leaf_vase); }
    // Outermost first, as zombies eat them.
    constexpr auto layers(this auto& self) { return std::array{&self.shell, &self.main, &self.base}; }
};

struct Zombie {
    int32_t x = 0;
    int32_t velocity = 0;  // `speed`, after chill and all else that holds it back
    Range box;             // derived
    Exposure exposure{};   // derived
    ZombieKind kind{};
    ZombieState state{};
    bool gear = false;
    bool beaten = false;
    bool hypnotized = false;
    bool facing_right = false;
    bool in_water = false;
    bool held = false;  // pinned in place by a scenario
    int32_t row = 0;
    int32_t speed = 0;  // negative is leftwards
    int32_t health = 0;
    int32_t armor = 0;
    int32_t elapsed = 0;   // in this state, by the zombie's own clock, which chill slows
    int32_t duration = 0;  // of the state; 0 when it has no end
    int32_t state_at = 0;
    // The jack's fuse, the catapult's balls, a backup dancer's post, a sled rider's seat, whether a blow has landed.
    int32_t counter = 0;
    int32_t chilled_until = 0;
    int32_t frozen_until = 0;
    int32_t buttered_until = 0;
    int32_t hurt_until = 0;
    int32_t swerve = 0;  // how far from its row it is still drawn after changing lanes
    int32_t wave = 0;    // 0 when it is part of none
    int32_t team = 0;    // shared by a dancer and its backups, or by a sled's riders
    int32_t id = 0;      // 0 until first seen, so that ids do not count what is hidden

    constexpr Range span() const { return shifted(box, x); }
    constexpr int32_t centre() const { return x + spec_of(kind).box.middle(); }
    constexpr bool finished() const { return duration > 0 && elapsed >= duration; }
    // The boss's hit boxes stand among the zombies, but his own health decides the level.
    constexpr bool is_threat() const { return !beaten && !hypnotized && kind != ZombieKind::boss; }
    constexpr bool is_dead() const { return health <= 0; }
};

struct Row {
    Ground ground{};  // derived
    Mower mower{};
    int32_t mower_x = 0;
    int32_t mower_slow_until = 0;
    int32_t mower_wave = 0;  // the wave in which it was set off
    int32_t ice_x = 0;
    int32_t ice_until = 0;
    int32_t picks_since_last = 0;
    int32_t picks_since_second_last = 0;
    int32_t plants_lost = 0;  // these two are only read from a forecast's own copy
    int32_t sun_lost = 0;
    FixedList<Zombie, max_zombies / max_rows> zombies;
};

struct Shot {
    ShotKind kind{};
    bool high = false;   // flies at a balloon's height
    bool low = false;    // a small mushroom's, which fades
    bool spent = false;  // removed at the end of the tick
    int32_t x = 0;       // its centre
    int32_t y = 0;
    int32_t vx = 0;
    int32_t vy = 0;
    int32_t row = 0;
    int32_t fired_at = 0;
    int32_t swerve = 0;  // how far from `y` it set out
    int32_t mark = 0;    // one more than the last Torchwood's column, or than the row of a nut's last hit
    int32_t id = 0;
};

struct Sun {
    int32_t id = 0;
    int32_t value = 0;
    int32_t x = 0;
    int32_t start_y = 0;
    int32_t rest_y = 0;
    int32_t dropped_at = 0;
};

struct Packet {
    PlantKind kind{};
    Source source{};
    int32_t slot = 0;
    int32_t cost = 0;
    int32_t ready_at = 0;  // a loose packet fades then
    Cell cell;             // where a loose packet lies
};

struct Effect {
    EffectKind kind{};
    int32_t subject = 0;
    int32_t x = 0;
    int32_t y = 0;
    int32_t until = 0;
    int32_t id = 0;
};

inline constexpr int32_t no_row = -1;

struct Event {
    EventKind kind{};
    int32_t row = 0;
    int32_t detail = 0;  // a plant's or zombie's number, or an amount of sun
};

struct Waves {
    int32_t number = 0;
    int32_t next_at = 0;  // 0 while held, and after the last
    int32_t spawned_at = 0;
    int32_t early_call = 0;  // the health at which the next wave is hurried
    int32_t ambush_at = 0;
    int32_t group_at = 0;  // when the next zombies rise to be whacked
    bool warned = false;
    bool cleared = false;
};

struct Boss {
    BossState state{};
    bool ice_ball = false;
    int32_t health = 0;
    int32_t stage = 0;  // the last one whose opening attack he has made, from 0
    int32_t elapsed = 0;
    int32_t duration = 0;
    Cell target;
    int32_t summon_in = 0;  // countdowns: 0 is off, 1 is due
    int32_t head_in = 0;
    int32_t stomp_in = 0;
    int32_t bungees_in = 0;
    int32_t chilled_until = 0;
    int32_t frozen_until = 0;
    int32_t hurt_until = 0;
};

struct Weather {
    int32_t fog = 0;  // the first fogged column; 0 for none
    bool storm = false;
    int32_t fog_away_until = 0;
    int32_t lightning_at = 0;
    int32_t lightning_until = 0;
    int32_t next_lightning_at = 0;
    int32_t pool_frozen_until = 0;
    int32_t sky_sun_at = 0;  // 0 when none falls
    int32_t sky_suns = 0;
};

// What passes between Dave and the player.
struct Dealings {
    int32_t salt = 0;
    int32_t cycle = 0;
    bool given_sun = false;
    bool tin_closed = false;
    EnumSet<Offer> used;
    int32_t bet_wave = 0;  // 0 when no bet runs
};

struct Tin {
    TinPhase phase{};
    int32_t sale_at = 0;  // 0 when the level has no tin
    int32_t contents = 0;
};

// A scenario that replaces its losses, to keep a lawn busy for as long as one likes.
struct Siege {
    struct Post {
        PlantKind kind{};
        Cell cell;
    };
    struct Recruit {
        ZombieKind kind{};
        int32_t row = 0;
    };

    int32_t strength = 0;
    int32_t spawned = 0;
    FixedList<Post, 3 * cell_count> garrison;
    FixedList<Recruit, 64> recruits;
};

struct Lawn {
    int32_t tick = 0;
    Status status{};
    Phase phase{};
    Scene scene{};
    bool scenario = false;
    bool contested = false;  // a zombie has entered
    bool tutorial = false;
    bool any_hypnotized = false;  // derived
    Banner banner{};
    PlantKind last_on_belt{};
    int32_t level = 0;
    int32_t furthest = 0;
    int32_t sun = 0;
    int32_t banner_until = 0;
    int32_t belt_at = 0;
    int32_t threats = 0;  // derived: zombies for which is_threat() holds
    Cells torches = 0;    // derived
    Cells lit = 0;        // derived: kept clear of fog
    Random random;
    EnumSet<ZombieKind> seen;

    struct {
        int32_t zombie = 0;
        int32_t team = 0;
        int32_t shot = 0;
        int32_t sun = 0;
        int32_t packet = 0;
        int32_t effect = 0;
        int32_t notice = 0;
    } last_id;

    Waves waves;
    Boss boss;
    Weather weather;
    Dealings dave;
    Tin tin;
    std::array<Cells, 256> alarms{};  // derived: the tiles due at each tick, modulo its size
    std::array<Tile, cell_count> tiles{};
    std::array<Row, max_rows> rows{};
    FixedList<Shot, 256> shots;
    FixedList<Sun, 64> suns;
    FixedList<Packet, 32> packets;
    FixedList<Effect, 32> effects;
    FixedList<Event, 8> recent;    // for Dave
    FixedList<Event, 16> notices;  // for the host; the last has the number last_id.notice
    Siege siege;

    constexpr auto& tile(this auto& self, Cell cell) { return self.tiles[cell.index()]; }
    constexpr const SceneSpec& shape() const { return spec_of(scene); }
    constexpr bool has_row(int32_t row) const { return row >= 0 && row < max_rows && rows[row].ground != Ground::dirt; }
    constexpr bool is_water(int32_t row) const { return rows[row].ground == Ground::water; }
    constexpr Cells cells() const { return cells_within({0, shape().rows - 1}, {0, columns - 1}); }
    constexpr bool is_level(int32_t wanted) const { return !scenario && level == wanted; }

    const LevelSpec& rules() const {
        static constexpr LevelSpec no_level;
        return scenario ? no_level : adventure::levels[level];
    }

    // A zombie that `visit` adds to the row being visited is skipped.
    void for_each_zombie(this auto& self, auto visit) {
        for (auto& row : self.rows) {
            for (auto& zombie : row.zombies) visit(zombie);
        }
    }
};

// Ids fit a frame's 16 bits, and are never 0.
inline constexpr int32_t max_id = 0xFFFF;
constexpr int32_t next_id(int32_t& last) { return last = last % max_id + 1; }

}  // namespace lawn
