#include "dash/game.h"

#include <algorithm>

namespace dash {
namespace {

constexpr int32_t acceleration = 20;
constexpr int32_t half_width = 10 * pixel;
constexpr int32_t height = 40 * pixel;
constexpr int32_t columns_behind = 7;
constexpr int32_t snail_speed = 20;
constexpr int32_t snail_half_width = 13 * pixel;
constexpr int32_t snail_height = 22 * pixel;
constexpr int32_t bounce_speed = 180;
constexpr int32_t sun_reach = 24 * pixel;

constexpr bool within(int32_t distance, int32_t reach) { return -reach < distance && distance < reach; }

bool touches(const Course& course, Point feet, auto wanted) {
    for (int32_t column = tile_of(feet.x - half_width); column <= tile_of(feet.x + half_width - 1); ++column) {
        for (int32_t row = tile_of(feet.y - height); row <= tile_of(feet.y - 1); ++row) {
            if (wanted(course.at(column, row), row)) return true;
        }
    }
    return false;
}

bool has_footing(const Gnome& gnome) { return gnome.grounded || gnome.grace > 0; }

void start_action(Controls& controls) {
    using enum Action;
    const Action action = controls.next_action;
    const bool jumps = is_any(action, jump, jump_right, running_jump_right);
    controls = {.run = is_any(action, run_right, running_jump_right),
                .jump_wish = jumps ? 1 : 0,
                .action_left = jumps ? 1 : action_ticks};
    if (!is_any(action, nothing, jump)) controls.heading = action == left ? -1 : 1;
}

// An action's time runs only on the ground, so that none ends in mid-air.
void run_down_action(Controls& controls, const Gnome& gnome) {
    if (controls.action_left == 0 || !gnome.grounded) return;
    --controls.action_left;
    if (controls.action_left > 0) return;
    controls.heading = 0;
    controls.run = false;
}

void obey(Gnome& gnome, Controls& controls) {
    const int32_t wanted = controls.heading * (controls.run ? run_speed : walk_speed);
    gnome.speed.x += std::clamp(wanted - gnome.speed.x, -acceleration, acceleration);
    gnome.speed.y = std::min(gnome.speed.y + gravity, fastest_fall);
    if (controls.jump_wish > 0 && has_footing(gnome)) {
        gnome.speed.y = controls.run && controls.heading != 0 ? -running_jump_speed : -jump_speed;
        gnome.grounded = false;
        gnome.grace = controls.jump_wish = 0;
    }
    controls.jump_wish = std::max(0, controls.jump_wish - 1);
}

void move_sideways(Gnome& gnome, const Course& course) {
    gnome.feet.x += gnome.speed.x;
    if (!touches(course, gnome.feet, [](Tile kind, int32_t) { return is_solid(kind); })) return;
    gnome.feet.x = gnome.speed.x > 0 ? (tile_of(gnome.feet.x + half_width - 1) * tile) - half_width
                                     : ((tile_of(gnome.feet.x - half_width) + 1) * tile) + half_width;
    gnome.speed.x = 0;
}

void move_vertically(Gnome& gnome, const Course& course) {
    const int32_t before = gnome.feet.y;
    const bool falling = gnome.speed.y > 0;
    gnome.feet.y += gnome.speed.y;
    const bool stopped = touches(course, gnome.feet, [&](Tile kind, int32_t row) {
        return is_solid(kind) || (kind == Tile::plank && before <= row * tile);
    });
    if (stopped) {
        gnome.feet.y =
            falling ? tile_of(gnome.feet.y - 1) * tile : ((tile_of(gnome.feet.y - height) + 1) * tile) + height;
        gnome.speed.y = 0;
    }
    gnome.grace = gnome.grounded ? grace_ticks : std::max(0, gnome.grace - 1);
    gnome.grounded = stopped && falling;
}

// Snails turn at walls, at ledges, and where a hedge shades the ground.
void crawl(Snail& snail, const Course& course) {
    const int32_t column = tile_of(snail.feet.x + (snail.heading * snail_half_width));
    const int32_t row = tile_of(snail.feet.y);
    const bool open = is_solid(course.at(column, row)) && !is_solid(course.at(column, row - 1));
    if (!open || course.at(column, 0) == Tile::hedge) snail.heading = -snail.heading;
    snail.feet.x += snail.heading * snail_speed;
}

void meet(Game& game, Snail& snail) {
    Gnome& gnome = game.gnome;
    const int32_t above = snail.feet.y - gnome.feet.y;
    if (!within(gnome.feet.x - snail.feet.x, half_width + snail_half_width)) return;
    if (above >= snail_height || above <= -height) return;
    if (gnome.speed.y > 0) {
        snail.stomped = true;
        gnome.speed.y = -bounce_speed;
    } else {
        game.fate = Fate::bitten;
    }
}

void take_suns(Game& game, const Course& course) {
    const Point feet = game.gnome.feet;
    for (int32_t index = 0; index < course.suns.size(); ++index) {
        const Point sun = course.suns[index];
        const bool near = within(sun.x - feet.x, sun_reach) && within(sun.y - feet.y + (height / 2), height);
        if (near) game.suns_taken |= uint64_t{1} << index;
    }
}

Fate fate_of(const Game& game, const Course& course) {
    const Point feet = game.gnome.feet;
    if (feet.y - height > rows * tile) return Fate::fell;
    if (touches(course, feet, [](Tile kind, int32_t) { return kind == Tile::thorns; })) return Fate::pricked;
    if (feet.x >= course.goal) return Fate::home;
    return game.tick >= game_ticks ? Fate::too_slow : game.fate;
}

}  // namespace

int32_t Game::status() const {
    if (fate == Fate::alive) return DAVE_RUNNING;
    return fate == Fate::home ? DAVE_WON : DAVE_LOST;
}

Game new_game(int32_t seed, const Course& course) {
    Game game;
    game.seed = seed;
    for (const Point feet : course.snails) game.snails.add({.feet = feet});
    return game;
}

int32_t camera(const Game& game, const Course& course) {
    return std::clamp(game.gnome.feet.x - (columns_behind * tile), 0, (course.columns - view_columns) * tile);
}

bool in_view(int32_t x, int32_t camera) { return x > camera - tile && x < camera + ((view_columns + 1) * tile); }

void steer(Game& game, int32_t heading, bool run) {
    game.controls = {.heading = heading, .run = run, .jump_wish = game.controls.jump_wish};
}

void wish_to_jump(Game& game) { game.controls.jump_wish = grace_ticks; }

void queue_action(Game& game, Action action) {
    game.controls.action_waits = true;
    game.controls.next_action = action;
}

void step(Game& game, const Course& course) {
    ++game.tick;
    if (game.controls.action_waits && has_footing(game.gnome)) start_action(game.controls);
    obey(game.gnome, game.controls);
    move_sideways(game.gnome, course);
    move_vertically(game.gnome, course);
    run_down_action(game.controls, game.gnome);
    for (Snail& snail : game.snails) {
        if (snail.stomped) continue;
        crawl(snail, course);
        meet(game, snail);
    }
    take_suns(game, course);
    game.fate = fate_of(game, course);
}

}  // namespace dash
