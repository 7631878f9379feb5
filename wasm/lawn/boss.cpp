#include "lawn/boss.h"

#include "lawn/arrivals.h"
#include "lawn/garden.h"
#include "lawn/harm.h"
#include "lawn/shots.h"
#include "lawn/sight.h"
#include "lawn/zombies.h"

namespace lawn {
namespace {

constexpr int32_t due = 1;
constexpr Range stomp_columns{5, columns - 1};
constexpr Range long_wait{4000, 5000};
constexpr std::array<Range, 3> summon_waits{{{450, 550}, {350, 450}, {150, 250}}};

bool head_is_down(const Boss& boss) { return is_any(boss.state, BossState::aiming, BossState::spitting); }

int32_t stage_of(const Boss& boss) {
    const int32_t left = percent(boss.health, spec_of(ZombieKind::boss).body);
    return (left <= 80 ? 1 : 0) + (left <= 50 ? 1 : 0);
}

void take_up(Boss& boss, BossState state, int32_t duration) {
    boss.state = state;
    boss.elapsed = 0;
    boss.duration = duration;
}

Cells stomped_cells(int32_t row) { return cells_within({row, row + 1}, stomp_columns); }

bool begin_stomp(Lawn& lawn) {
    const int32_t row = lawn.random.weighted(lawn.shape().rows - 1, [&](int32_t each) {
        return cells_where(stomped_cells(each), [&](Cell cell) { return !lawn.tile(cell).bare(); }) != 0 ? 1 : 0;
    });
    if (row < 0) return false;
    lawn.boss.target = {row, stomp_columns.low};
    lawn.boss.stomp_in = lawn.random.between(5500, 6500);
    take_up(lawn.boss, BossState::stomping, 200);
    return true;
}

void begin_raid(Lawn& lawn, bool camper) {
    Boss& boss = lawn.boss;
    boss.target = {lawn.random.between(0, lawn.shape().rows - 2), lawn.random.between(0, 2)};
    boss.bungees_in = lawn.random.within(long_wait);
    take_up(boss, camper ? BossState::throwing_camper : BossState::calling_bungees, camper ? 400 : 200);
}

void begin_lowering(Lawn& lawn) {
    Boss& boss = lawn.boss;
    boss.head_in = lawn.random.within(long_wait);
    boss.target = {lawn.random.below(lawn.shape().rows), 0};
    boss.ice_ball = lawn.random.one_in(2);
    take_up(boss, BossState::lowering, 200);
}

void choose_action(Lawn& lawn) {
    Boss& boss = lawn.boss;
    if (boss.stage < stage_of(boss)) return begin_raid(lawn, ++boss.stage == 2);
    if (boss.stomp_in == due && begin_stomp(lawn)) return;
    if (boss.bungees_in == due) return begin_raid(lawn, lawn.random.one_in(4));
    if (boss.head_in == due) return begin_lowering(lawn);
    if (boss.summon_in != due) return take_up(boss, BossState::resting, lawn.random.between(100, 200));
    boss.summon_in = lawn.random.within(summon_waits[boss.stage]);
    boss.target = {pick_row(lawn, ZombieKind::basic).value_or(0), 0};
    take_up(boss, BossState::summoning, 200);
}

ZombieKind minion(Lawn& lawn) {
    using enum ZombieKind;
    if (lawn.tick < 8000) return lawn.tick < 3500 ? basic : cone;
    if (lawn.tick < 12500) return bucket;
    return every<ZombieKind>[lawn.random.weighted(count_of<ZombieKind>, [&](int32_t index) {
        const ZombieKind kind = every<ZombieKind>[index];
        return lawn.rules().zombies.has(kind) && (kind != gargantuar || lawn.boss.target.row > 0) ? 1 : 0;
    })];
}

void flatten(Lawn& lawn, Cells cells) {
    const Cell corner = lawn.boss.target;
    show(lawn, EffectKind::thud, corner.row + 1, corner.centre() + column_width);
    for_each_cell(cells, [&](Cell cell) { crush_cell(lawn, cell); });
}

void land_camper(Lawn& lawn) {
    Boss& boss = lawn.boss;
    flatten(lawn, cells_within({boss.target.row, boss.target.row + 1}, {boss.target.col, boss.target.col + 2}));
    boss.summon_in = 500;
    boss.head_in = 5000;
    boss.stomp_in = 4000;
    if (boss.stage == 2) boss.bungees_in = 6500;
}

void drop_bungees(Lawn& lawn) {
    for (int32_t col = lawn.boss.target.col; col < lawn.boss.target.col + 3; ++col) {
        send_bungee(lawn, lawn.cells() & cells_within({0, max_rows}, {col, col}));
    }
}

void expose_head(Lawn& lawn) {
    for (int32_t row = 0; row < lawn.shape().rows; ++row) spawn(lawn, ZombieKind::boss, row);
    take_up(lawn.boss, BossState::aiming, 500);
}

void hide_head(Lawn& lawn) {
    lawn.for_each_zombie([&](Zombie& zombie) {
        if (zombie.kind == ZombieKind::boss) dismiss(lawn, zombie);
    });
    lawn.boss.chilled_until = 0;
    take_up(lawn.boss, BossState::raising, 200);
}

void complete_action(Lawn& lawn) {
    Boss& boss = lawn.boss;
    switch (boss.state) {
        case BossState::resting: return choose_action(lawn);
        case BossState::lowering: return expose_head(lawn);
        case BossState::aiming:
            roll(lawn, boss.ice_ball ? ShotKind::ice_ball : ShotKind::fire_ball, boss.target.row, 660_px);
            return take_up(boss, BossState::spitting, 300);
        case BossState::spitting: return hide_head(lawn);
        case BossState::summoning: spawn(lawn, minion(lawn), boss.target.row, 600_px); break;
        case BossState::stomping: flatten(lawn, stomped_cells(boss.target.row)); break;
        case BossState::calling_bungees: drop_bungees(lawn); break;
        case BossState::throwing_camper: land_camper(lawn); break;
        case BossState::raising: break;
    }
    take_up(boss, BossState::resting, lawn.random.between(100, 200));
}

}  // namespace

void start_boss(Lawn& lawn) {
    lawn.boss = {
        .health = spec_of(ZombieKind::boss).body, .duration = 100, .target = {}, .summon_in = 500, .head_in = 5000};
    lawn.seen.add(ZombieKind::boss);
}

void run_boss(Lawn& lawn) {
    Boss& boss = lawn.boss;
    if (lawn.tick < boss.frozen_until) return;
    for (int32_t* countdown : {&boss.summon_in, &boss.head_in, &boss.stomp_in, &boss.bungees_in}) {
        if (*countdown > due) --*countdown;
    }
    if (lawn.tick < boss.chilled_until && lawn.tick % 2 == 0) return;
    if (++boss.elapsed >= boss.duration) complete_action(lawn);
}

void hurt_boss(Lawn& lawn, int32_t damage) {
    lawn.boss.health = std::max(lawn.boss.health - damage, 0);
    lawn.boss.hurt_until = lawn.tick + 10;
}

void freeze_boss(Lawn& lawn) {
    Boss& boss = lawn.boss;
    if (!head_is_down(boss)) return;
    boss.frozen_until = lawn.tick + lawn.random.within(freeze_ticks(lawn.tick < boss.chilled_until));
    boss.chilled_until = lawn.tick + deep_chill_ticks;
    hurt_boss(lawn, spec_of(PlantKind::ice_shroom).damage);
}

}  // namespace lawn
