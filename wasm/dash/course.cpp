#include "dash/course.h"

#include <utility>

#include "common/random.h"

namespace dash {
namespace {

constexpr int32_t last_feature_column = 126;
constexpr int32_t highest_floor = 8;

// Lays features from left to right. Each is within a running jump, and has level ground on both sides.
class Builder {
public:
    explicit Builder(int32_t seed) : random_(Random::seeded(seed)) {}

    // Every course gets all of the first deck. A pit stops whoever never jumps, and an arbour whoever always does.
    Course build() {
        std::array deck{&Builder::pit,     &Builder::pit,   &Builder::arbour, &Builder::plank_bridge,
                        &Builder::barrier, &Builder::snail, &Builder::snail,  &Builder::terrace};
        ground(10);
        barrier();
        while (course_.columns < last_feature_column) {
            for (int32_t index = deck.size() - 1; index > 0; --index) {
                std::swap(deck[index], deck[random_.below(index + 1)]);
            }
            for (const auto feature : deck) {
                if (course_.columns >= last_feature_column) break;
                ground(random_.between(4, 5));
                (this->*feature)();
            }
        }
        ground(6);
        course_.goal = course_.columns * tile;
        ground(5);
        return course_;
    }

private:
    void ground(int32_t length) {
        fill(length, floor_, rows, Tile::soil);
        course_.columns += length;
    }

    // Fills the next columns from row `top` to just above row `bottom`.
    void fill(int32_t length, int32_t top, int32_t bottom, Tile kind) {
        for (int32_t column = course_.columns; column < course_.columns + length; ++column) {
            for (int32_t row = top; row < bottom; ++row) course_.tiles[column][row] = kind;
        }
    }

    void suns(int32_t length, int32_t height) {
        const int32_t middle = (course_.columns * tile) + (length * tile / 2);
        for (const int32_t side : {-1, 0, 1}) {
            course_.suns.add({middle + (side * tile), ((floor_ - height) * tile) + (side * side * tile / 3)});
        }
    }

    void pit() {
        const int32_t length = random_.between(2, 5);
        suns(length, 4);
        course_.columns += length;
    }

    void plank_bridge() {
        const int32_t length = random_.between(3, 4);
        course_.columns += 3;
        fill(length, floor_ - 2, floor_ - 1, Tile::plank);
        suns(length, 3);
        course_.columns += length + 3;
    }

    void barrier() {
        const int32_t length = random_.between(1, 2);
        const int32_t height = random_.between(1, 3);
        fill(length, floor_ - height, floor_, Tile::crate);
        suns(length, height + 2);
        ground(length);
    }

    void arbour() {
        const int32_t length = random_.between(5, 7);
        fill(length, 0, floor_ - 4, Tile::hedge);
        fill(length, floor_ - 4, floor_ - 3, Tile::thorns);
        suns(length, 1);
        ground(length);
    }

    void snail() {
        ground(2);
        course_.snails.add({course_.columns * tile, floor_ * tile});
        ground(2);
    }

    void terrace() {
        const int32_t choices = start_floor - highest_floor + 1;
        floor_ = highest_floor + ((floor_ - highest_floor + random_.between(1, choices - 1)) % choices);
    }

    Random random_;
    Course course_;
    int32_t floor_ = start_floor;
};

}  // namespace

Course make_course(int32_t seed) { return Builder(seed).build(); }

}  // namespace dash
