#include "lawn/shots.h"

#include "lawn/garden.h"
#include "lawn/harm.h"
#include "lawn/mowers.h"
#include "lawn/sight.h"
#include "lawn/targets.h"

namespace lawn {
namespace {

constexpr int32_t muzzle_height = 50_px;
constexpr int32_t rolling_height = 35_px;
constexpr int32_t shot_radius = 20_px;
constexpr int32_t nut_speed = 2_px;
constexpr int32_t ball_speed = 500;
constexpr int32_t puff_life = 75;

constexpr int32_t damage_of(ShotKind kind) {
    switch (kind) {
        case ShotKind::fire_pea: return 2 * spec_of(PlantKind::peashooter).damage;
        case ShotKind::butter: return 2 * spec_of(PlantKind::kernel_pult).damage;
        case ShotKind::kernel: return spec_of(PlantKind::kernel_pult).damage;
        case ShotKind::cabbage: return spec_of(PlantKind::cabbage_pult).damage;
        case ShotKind::melon: return spec_of(PlantKind::melon_pult).damage;
        case ShotKind::squash: return spec_of(PlantKind::squash).damage;
        case ShotKind::basketball: return 75;
        default: return spec_of(PlantKind::peashooter).damage;
    }
}

constexpr bool is_lobbed(ShotKind kind) { return kind >= ShotKind::cabbage && kind <= ShotKind::squash; }
constexpr int32_t flight_of(ShotKind kind) { return kind == ShotKind::squash ? squash_leap_ticks : lob_ticks; }
int32_t age_of(const Lawn& lawn, const Shot& shot) { return lawn.tick - shot.fired_at; }

Shot* launch(Lawn& lawn, ShotKind kind, int32_t row, int32_t x, int32_t y, int32_t vx) {
    const int32_t id = next_id(lawn.last_id.shot);
    return lawn.shots.add({.kind = kind, .x = x, .y = y, .vx = vx, .row = row, .fired_at = lawn.tick, .id = id});
}

bool resists_fire(const Zombie& zombie) {
    return is_vehicle(zombie.kind) || (is_any(zombie.kind, ZombieKind::door, ZombieKind::ladder) && zombie.armor > 0);
}

// Each bystander takes a third of the shot's damage, or less so that they share `limit`.
void splash(Lawn& lawn, const Shot& shot, const Zombie& target, int32_t rows_away, Range span, int32_t limit) {
    const bool fire = shot.kind == ShotKind::fire_pea;
    const auto for_each_bystander = [&](auto visit) {
        for_each_in(lawn, shot.row, rows_away, span, fire ? on_ground : from_above, [&](Zombie& zombie) {
            if (&zombie != &target && !(fire && resists_fire(zombie))) visit(zombie);
        });
    };
    int32_t count = 0;
    for_each_bystander([&](const Zombie&) { ++count; });
    if (count == 0) return;
    const int32_t damage = std::clamp(limit / count, 1, damage_of(shot.kind) / 3);
    for_each_bystander([&](Zombie& zombie) { hurt(lawn, zombie, damage, Shield::shares); });
}

Shield shield_against(const Shot& shot, const Zombie& zombie) {
    if (shot.kind == ShotKind::melon) return Shield::shares;
    if (is_lobbed(shot.kind) || shot.vx < 0) return Shield::bypassed;
    return shot.kind == ShotKind::fire_pea && !resists_fire(zombie) ? Shield::shares : Shield::blocks;
}

void strike(Lawn& lawn, Shot& shot, Zombie& zombie) {
    const Shield shield = shield_against(shot, zombie);
    const bool blocked = shield == Shield::blocks && has_shield(zombie);
    const bool clangs = blocked || has_helmet(zombie);
    const int32_t height = is_lobbed(shot.kind) ? 80_px : lawn.shape().ground(shot.row, shot.x) - shot.y;
    show(lawn, clangs ? EffectKind::armor_hit : EffectKind::hit, shot.row, shot.x, number_of(shot.kind), height);
    if (shot.kind == ShotKind::melon) splash(lawn, shot, zombie, 1, around(zombie.centre(), 30_px), 560);
    if (shot.kind == ShotKind::fire_pea && !resists_fire(zombie)) {
        splash(lawn, shot, zombie, 0, shifted({0, 100_px}, shot.x - shot_radius), 40);
    }
    if (shot.kind == ShotKind::fire_pea) thaw(lawn, zombie);
    if (shot.kind == ShotKind::snow_pea && !blocked) chill(lawn, zombie, 1000);
    if (shot.kind == ShotKind::butter) butter(lawn, zombie);
    hurt(lawn, zombie, damage_of(shot.kind), shield);
    shot.spent = true;
}

void pass_torchwood(const Lawn& lawn, Shot& shot) {
    const Cell cell{shot.row, column_of(shot.x - 30_px)};
    if (!cell.in(lawn.torches) || shot.mark == cell.col + 1) return;
    shot.mark = cell.col + 1;
    shot.kind = shot.kind == ShotKind::snow_pea ? ShotKind::pea : ShotKind::fire_pea;
}

bool meets_roof(const Lawn& lawn, const Shot& shot) {
    const int32_t clearance = lawn.shape().ground(shot.row, shot.x) - shot.y;
    if (shot.kind == ShotKind::spore) return clearance < 0;
    return clearance < (shot.kind == ShotKind::star ? 23_px : 28_px);
}

// Follows a shot that moves up or down from row to row; false once it has left them all.
bool change_row(const Lawn& lawn, Shot& shot, int32_t height) {
    const SceneSpec& shape = lawn.shape();
    const int32_t below_top = shot.y + height - shape.ground(0, shot.x) + shape.row_height / 2;
    if (below_top < 0 || below_top >= shape.rows * shape.row_height) return false;
    shot.row = below_top / shape.row_height;
    return true;
}

void fly(Lawn& lawn, Shot& shot) {
    if (shot.vy != 0) {
        shot.spent = !change_row(lawn, shot, muzzle_height);
    } else if (lawn.shape().roof) {
        shot.spent = meets_roof(lawn, shot);
    }
    if (shot.spent || (shot.low && age_of(lawn, shot) > puff_life)) {
        shot.spent = true;
        return;
    }
    if (lawn.torches != 0 && shot.kind <= ShotKind::snow_pea) pass_torchwood(lawn, shot);
    const Range span{shot.x - shot_radius - (shot.kind <= ShotKind::fire_pea ? 15_px : 0), shot.x + shot_radius};
    if (Zombie* zombie = leftmost_in(lawn, shot.row, span, shot.high ? in_air : on_ground)) strike(lawn, shot, *zombie);
}

void descend(Lawn& lawn, Shot& shot) {
    // It is low enough to hit from shortly before it reaches its aim until shortly after.
    const int32_t late = age_of(lawn, shot) - lob_ticks;
    if (late < -8) return;
    if (Zombie* zombie = leftmost_in(lawn, shot.row, around(shot.x, shot_radius), from_above))
        strike(lawn, shot, *zombie);
    shot.spent = shot.spent || late >= 8;
}

void land_basketball(Lawn& lawn, const Shot& shot) {
    const Cell cell{shot.row, column_of(shot.x)};
    if (shelter(lawn, cell)) return;
    show(lawn, EffectKind::hit, shot.row, shot.x, number_of(shot.kind));
    Tile& tile = lawn.tile(cell);
    if (Plant* plant = tile.shell.present ? &tile.shell : top_plant(tile))
        hurt_plant(lawn, cell, *plant, damage_of(shot.kind));
}

void land_squash(Lawn& lawn, const Shot& shot) {
    show(lawn, EffectKind::thud, shot.row, shot.x, 0, 0);
    for_each_in(lawn, shot.row, 0, around(shot.x, 45_px / 2), from_above,
                [&](Zombie& zombie) { hurt(lawn, zombie, damage_of(shot.kind), Shield::bypassed); });
}

void drop_on_aim(Lawn& lawn, Shot& shot) {
    shot.spent = age_of(lawn, shot) >= flight_of(shot.kind);
    if (shot.spent) shot.kind == ShotKind::squash ? land_squash(lawn, shot) : land_basketball(lawn, shot);
}

void bowl(Lawn& lawn, Shot& nut) {
    change_row(lawn, nut, rolling_height);
    const int32_t off_line = nut.y + rolling_height - lawn.shape().ground(nut.row, nut.x);
    const bool at_top = nut.row == 0;
    const bool at_bottom = nut.row == lawn.shape().rows - 1;
    if ((at_top && off_line < 0) || (at_bottom && off_line > 0)) nut.vy = at_top ? nut_speed : -nut_speed;
    if (nut.mark != nut.row + 1) nut.mark = 0;
    if (nut.mark != 0 || distance(off_line, 0) > 30_px) return;
    Zombie* zombie = leftmost_in(lawn, nut.row, around(nut.x, 30_px), on_ground);
    if (!zombie) return;
    if (nut.kind == ShotKind::explode_o_nut) {
        show(lawn, EffectKind::explosion, nut.row, nut.x);
        blast(lawn, {nut.row, nut.x, 90_px, 1});
        nut.spent = true;
        return;
    }
    show(lawn, EffectKind::hit, nut.row, nut.x, number_of(nut.kind));
    bludgeon(lawn, *zombie);
    nut.mark = nut.row + 1;
    const bool downwards = at_top || (!at_bottom && (nut.vy == 0 ? lawn.random.one_in(2) : nut.vy < 0));
    nut.vy = downwards ? nut_speed : -nut_speed;
}

void steamroll(Lawn& lawn, Shot& ball) {
    ball.y = lawn.shape().ground(ball.row, ball.x) - rolling_height;
    if (ball.x >= lawn_left) crush_cell(lawn, {ball.row, column_of(ball.x)});
    if (ball.x < mower_box.high) wreck_mower(lawn, ball.row);
}

}  // namespace

Shot* fire(Lawn& lawn, ShotKind kind, Cell from, int32_t vx) {
    const int32_t snout = vx > 0 ? 30_px : -30_px;
    const int32_t muzzle = kind == ShotKind::star ? 0 : snout;
    const int32_t y = lawn.shape().ground(from.row, from.centre()) - muzzle_height;
    return launch(lawn, kind, from.row, from.centre() + muzzle, y, vx);
}

void aim_high(Shot& shot) {
    shot.high = true;
    shot.y -= 50_px;
}

void aim_low(Shot& shot) {
    shot.low = true;
    shot.y += 30_px;
}

int32_t aim_at(const Zombie& zombie, int32_t ticks) {
    return std::min(zombie.centre() + zombie.velocity * ticks, board_width);
}

void lob(Lawn& lawn, ShotKind kind, int32_t row, int32_t from_x, int32_t to_x) {
    launch(lawn, kind, row, from_x, 0, (to_x - from_x) / flight_of(kind));
}

void roll(Lawn& lawn, ShotKind kind, int32_t row, int32_t x) {
    const bool ball = is_any(kind, ShotKind::fire_ball, ShotKind::ice_ball);
    launch(lawn, kind, row, x, lawn.shape().ground(row, x) - rolling_height, ball ? -ball_speed : nut_speed);
}

void quench(Lawn& lawn, ShotKind kind, Range rows) {
    for (Shot& shot : lawn.shots) shot.spent = shot.spent || (shot.kind == kind && rows.holds(shot.row));
}

void update_shots(Lawn& lawn) {
    using enum ShotKind;
    bool any_spent = false;
    for (Shot& shot : lawn.shots) {
        shot.x += shot.vx;
        shot.y += shot.vy;
        if (shot.spent || !Range{-100_px, board_width + shot_radius}.holds(shot.x)) {
            shot.spent = true;
        } else if (shot.kind <= star) {
            fly(lawn, shot);
        } else if (shot.kind <= melon) {
            descend(lawn, shot);
        } else if (shot.kind <= squash) {
            drop_on_aim(lawn, shot);
        } else {
            shot.kind <= explode_o_nut ? bowl(lawn, shot) : steamroll(lawn, shot);
        }
        any_spent = any_spent || shot.spent;
    }
    if (any_spent) lawn.shots.remove_if([](const Shot& shot) { return shot.spent; });
}

int32_t screen_y(const Lawn& lawn, const Shot& shot) {
    constexpr int32_t swerve_ticks = 25;
    const int32_t age = std::min(age_of(lawn, shot), 2 * lob_ticks);
    if (!is_lobbed(shot.kind)) return shot.y + shot.swerve / swerve_ticks * std::max(swerve_ticks - age, 0);
    const bool squash = shot.kind == ShotKind::squash;
    const int32_t arc = age * (flight_of(shot.kind) - age) * (squash ? 220 : 50);
    return lawn.shape().ground(shot.row, shot.x) - (squash ? rolling_height : 70_px) - arc;
}

}  // namespace lawn
