#include "crossing/game.h"

namespace crossing {
namespace {

constexpr int32_t home_pause = 24;
constexpr int32_t all_filled = (1 << pad_count) - 1;

constexpr bool on_board(int32_t x) { return x >= frog_radius && x <= width - frog_radius; }

constexpr Frog after_hop(Frog frog, Direction direction) {
    switch (direction) {
        case Direction::up: ++frog.row; break;
        case Direction::down: --frog.row; break;
        case Direction::left: frog.x -= cell; break;
        case Direction::right: frog.x += cell; break;
    }
    frog.facing = direction;
    frog.busy = hop_ticks;
    return frog;
}

void seal(Game& game, Fate fate) {
    game.frog.fate = fate;
    game.frog.busy = fate == Fate::home ? home_pause : longest_pause;
    game.frog.hop_waits = false;
    ++(fate == Fate::home ? game.pads : game.deaths);
}

const Mover* mover_at(const Game& game, const Traffic& traffic, int32_t margin) {
    return traffic.find([&](const Mover& mover) {
        return mover.row == game.frog.row && mover.covers(game.frog.x, margin, game.tick) &&
               mover.depth(game.tick) < 100;
    });
}

void reach_for_pad(Game& game) {
    for (int32_t pad = 0; pad < pad_count; ++pad) {
        const int32_t off = game.frog.x - pad_centres[pad];
        if (off < -pad_reach || off > pad_reach || (game.filled & (1 << pad)) != 0) continue;
        game.filled |= 1 << pad;
        game.frog.x = pad_centres[pad];
        seal(game, Fate::home);
        return;
    }
    seal(game, Fate::missed);
}

void judge(Game& game, const Traffic& traffic) {
    switch (grounds[game.frog.row]) {
        case Ground::bank: break;
        case Ground::road:
            if (mover_at(game, traffic, frog_radius) != nullptr) seal(game, Fate::squashed);
            break;
        case Ground::river:
            if (!on_board(game.frog.x)) {
                seal(game, Fate::swept_away);
            } else if (mover_at(game, traffic, 0) == nullptr) {
                seal(game, Fate::drowned);
            }
            break;
        case Ground::pads: reach_for_pad(game); break;
    }
}

void bring_next_frog(Game& game) {
    if (game.deaths == first_lives) return;
    game.frog = {};
    if (game.filled == all_filled) game.filled = 0;
}

}  // namespace

int32_t Game::status() const {
    const bool out_of_frogs = deaths == first_lives;
    if (tick < game_ticks && (!out_of_frogs || frog.busy > 0)) return DAVE_RUNNING;
    return !out_of_frogs && pads >= pad_count ? DAVE_WON : DAVE_LOST;
}

bool Game::can_hop(Direction direction) const {
    const Frog landed = after_hop(frog, direction);
    return frog.fate == Fate::alive && landed.row >= 0 && on_board(landed.x);
}

void hop(Game& game, const Traffic& traffic, Direction direction) {
    game.frog.hop_waits = game.frog.busy > 0;
    game.frog.next_hop = direction;
    if (game.frog.hop_waits) return;
    game.frog = after_hop(game.frog, direction);
    judge(game, traffic);
}

void step(Game& game, const Traffic& traffic) {
    Frog& frog = game.frog;
    const bool afloat = frog.fate == Fate::alive && grounds[frog.row] == Ground::river;
    if (const Mover* raft = afloat ? mover_at(game, traffic, 0) : nullptr) frog.x += raft->speed;
    ++game.tick;
    if (frog.busy > 0) --frog.busy;
    if (frog.fate != Fate::alive) {
        if (frog.busy == 0) bring_next_frog(game);
        return;
    }
    judge(game, traffic);
    if (frog.hop_waits && frog.busy == 0) {
        frog.hop_waits = false;
        if (game.can_hop(frog.next_hop)) hop(game, traffic, frog.next_hop);
    }
}

}  // namespace crossing
