#include "lawn/dancers.h"

#include "lawn/harm.h"
#include "lawn/zombies.h"

namespace lawn {
namespace {

constexpr int32_t dance_cycle = 460;
constexpr int32_t walking_part = 240;

struct Post {
    int32_t rows_away;
    int32_t ahead;
};
constexpr std::array<Post, 4> posts{{{-1, 0}, {1, 0}, {0, 100_px}, {0, -100_px}}};

bool any_in_troupe(const Lawn& lawn, const Zombie& member, auto wanted) {
    return member.team != 0 && std::ranges::any_of(lawn.rows, [&](const Row& row) {
               return row.zombies.any(
                   [&](const Zombie& other) { return other.team == member.team && !other.beaten && wanted(other); });
           });
}

bool is_vacant(const Lawn& lawn, const Zombie& dancer, int32_t post) {
    const int32_t row = dancer.row + posts[post].rows_away;
    return lawn.has_row(row) && !lawn.is_water(row) && !any_in_troupe(lawn, dancer, [&](const Zombie& other) {
               return other.kind == ZombieKind::backup_dancer && other.counter == post;
           });
}

bool lacks_backups(const Lawn& lawn, const Zombie& dancer) {
    return std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int32_t post) { return is_vacant(lawn, dancer, post); });
}

void summon(Lawn& lawn, Zombie& dancer) {
    enter(lawn, dancer, ZombieState::summoning, 200);
    if (dancer.team == 0) dancer.team = next_id(lawn.last_id.team);
    for (int32_t post = 0; post < std::ssize(posts); ++post) {
        const int32_t x = dancer.x - posts[post].ahead;
        if (!is_vacant(lawn, dancer, post) || x < 0) continue;
        Zombie* backup = spawn(lawn, ZombieKind::backup_dancer, dancer.row + posts[post].rows_away, x);
        if (!backup) continue;
        if (dancer.hypnotized) hypnotize(lawn, *backup);
        backup->team = dancer.team;
        backup->wave = dancer.wave;
        backup->counter = post;
        enter(lawn, *backup, ZombieState::rising, 150);
    }
}

void keep_step(Lawn& lawn, Zombie& zombie) {
    using enum ZombieState;
    const bool halted =
        lawn.tick % dance_cycle >= walking_part || any_in_troupe(lawn, zombie, [&](const Zombie& other) {
            return is_any(other.state, eating, rising, summoning) || is_immobile(lawn, other);
        });
    if (halted) return enter(lawn, zombie, dancing);
    resume(lawn, zombie);
    const auto chilled = [&](const Zombie& other) { return is_chilled(lawn, other); };
    if (!chilled(zombie) && any_in_troupe(lawn, zombie, chilled)) zombie.speed /= 2;
}

}  // namespace

void dance(Lawn& lawn, Zombie& zombie) {
    const bool leads = zombie.kind == ZombieKind::dancer && !zombie.beaten;
    if (leads && zombie.state == ZombieState::moonwalking &&
        (zombie.finished() || plant_in_reach(lawn, zombie, spec_of(zombie.kind).reach))) {
        return summon(lawn, zombie);
    }
    shamble(lawn, zombie);
    if (!is_any(zombie.state, ZombieState::walking, ZombieState::dancing)) return;
    const bool calls =
        leads && lawn.tick % dance_cycle == walking_part && zombie.x < 700_px && lacks_backups(lawn, zombie);
    calls ? summon(lawn, zombie) : keep_step(lawn, zombie);
}

}  // namespace lawn
