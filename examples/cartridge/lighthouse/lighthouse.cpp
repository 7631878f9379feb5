// Keep a lighthouse lit until dawn. Ships that pass a burning lamp pay a coin; the old keeper sells oil.
#include <dave_abi.h>

#include <array>
#include <charconv>
#include <string_view>

namespace {

constexpr std::string_view description = R"({
  "name": "lighthouse",
  "ticks_per_second": 1,
  "start": ["oil"],
  "offers": {"sell_oil": ["quantity", "price"], "trim_wick": []},
  "refusals": ["bad_deal", "not_enough_coins", "already_trimmed"]
})";

// These follow the order of the description.
enum Offer : uint8_t { sell_oil, trim_wick };
enum Refusal : uint8_t { done, bad_deal, not_enough_coins, already_trimmed };

constexpr int32_t dawn = 60;
constexpr int32_t oil_in_a_can = 20;
constexpr int32_t most_cans = 3;
constexpr int32_t highest_price = 10;

struct Night {
    int32_t minute = 0;
    int32_t oil = 0;
    int32_t coins = 0;
    bool trimmed = false;
} night;

std::array<int32_t, 2> inbox;

struct Text {
    std::array<char, 512> bytes;
    char* end = nullptr;

    Text& operator<<(std::string_view words) {
        for (const char letter : words) *end++ = letter;
        return *this;
    }
    Text& operator<<(int32_t number) {
        end = std::to_chars(end, bytes.data() + bytes.size(), number).ptr;
        return *this;
    }
} json;

int32_t status() {
    if (night.minute >= dawn) return DAVE_WON;
    return night.oil > 0 ? DAVE_RUNNING : DAVE_LOST;
}

}  // namespace

int32_t dave_abi() { return DAVE_ABI_VERSION; }
dave_span dave_describe() { return dave_span_of(description.data(), description.size()); }
dave_span dave_inbox() { return dave_span_of(inbox.data(), sizeof inbox); }

int32_t dave_start() {
    night = {.oil = inbox[0]};
    return done;
}

int32_t dave_tick(int32_t ticks) {
    for (; ticks > 0 && status() == DAVE_RUNNING; --ticks) {
        night.minute += 1;
        night.oil -= night.trimmed ? 1 : 2;
        night.coins += night.minute % 2;
    }
    return status();
}

dave_span dave_snapshot() {
    json.end = json.bytes.data();
    json << R"({"snapshot": {"minutes_to_dawn": )" << dawn - night.minute << R"(, "oil": )" << night.oil
         << R"(, "coins": )" << night.coins << R"(}, "offers": [)";
    if (night.coins > 0) {
        json << R"({"kind": "sell_oil", "min_price": 1, "max_price": )"
             << (night.coins < highest_price ? night.coins : highest_price) << "}" << (night.trimmed ? "" : ", ");
    }
    if (!night.trimmed) json << R"({"kind": "trim_wick"})";
    json << "]}";
    return dave_span_of(json.bytes.data(), json.end - json.bytes.data());
}

// The model was shown the menu, but only this check decides what happens.
int32_t dave_apply_offer(int32_t offer) {
    if (offer == trim_wick) {
        if (night.trimmed) return already_trimmed;
        night.trimmed = true;
        return done;
    }
    const auto [cans, price] = inbox;
    if (cans < 1 || cans > most_cans || price < 1 || price > highest_price) return bad_deal;
    if (price > night.coins) return not_enough_coins;
    night.coins -= price;
    night.oil += cans * oil_in_a_can;
    return done;
}
