// A game defines its frame once, as a function of `auto& frame`. Run on a FramePacker it gives the bytes, and on a
// FrameLayout the description of those bytes, so the two cannot drift apart.
//
//     void draw(auto& frame, const Game& game) {
//         frame.head([&] { frame.u8("status", game.status); ... });
//         frame.list("cars", game.cars, [&](const Car& car) { frame.i16("x", car.x); ... });
//     }
#pragma once

#include <cstdint>
#include <ranges>
#include <string_view>

#include "common/json.h"
#include "common/named_enum.h"
#include "common/port.h"

namespace cartridge {

class FramePacker {
public:
    static dave_span pack(auto draw) {
        outbox.clear();
        FramePacker packer;
        draw(packer);
        return outbox.span();
    }

    static void u8(std::string_view, int32_t value) { outbox.put_number<1>(value); }
    static void i8(std::string_view, int32_t value) { outbox.put_number<1>(value); }
    static void u16(std::string_view, int32_t value) { outbox.put_number<2>(value); }
    static void i16(std::string_view, int32_t value) { outbox.put_number<2>(value); }
    static void u32(std::string_view, int32_t value) { outbox.put_number<4>(value); }
    static void i32(std::string_view, int32_t value) { outbox.put_number<4>(value); }
    static void flag(std::string_view, bool value) { outbox.put_number<1>(value ? 1 : 0); }
    static void named(std::string_view, NamedEnum auto value) { outbox.put_number<1>(number_of(value)); }
    // For an enum that is only a list of names in the description.
    static void named(std::string_view, int32_t value, std::string_view /*label*/) { outbox.put_number<1>(value); }

    template <int32_t Count>
    static void bits(std::string_view, uint64_t value, std::integral_constant<int32_t, Count>) {
        outbox.put_number<(Count + 7) / 8>(value);
    }

    static void head(auto fields) { fields(); }

    static void list(std::string_view, auto&& records, auto fields) {
        const int32_t count_offset = outbox.size();
        int32_t count = 0;
        outbox.put_number<2>(0);
        for (const auto& record : records) {
            fields(record);
            ++count;
        }
        outbox.patch_number<2>(count_offset, count);
    }
};

// The width argument of `bits`: frame.bits("cells", mask, bit_count<54>).
template <int32_t Count>
inline constexpr std::integral_constant<int32_t, Count> bit_count;

class FrameLayout {
public:
    // Writes the description's "frame". Each list's fields are run once, on a default record.
    static void describe(Json& json, auto draw) {
        json.object("frame", [&] {
            FrameLayout head_pass(json, true);
            draw(head_pass);
            FrameLayout list_pass(json, false);
            json.object("lists", [&] { draw(list_pass); });
        });
    }

    void u8(std::string_view name, int32_t) { entry(name, "u8"); }
    void i8(std::string_view name, int32_t) { entry(name, "i8"); }
    void u16(std::string_view name, int32_t) { entry(name, "u16"); }
    void i16(std::string_view name, int32_t) { entry(name, "i16"); }
    void u32(std::string_view name, int32_t) { entry(name, "u32"); }
    void i32(std::string_view name, int32_t) { entry(name, "i32"); }
    void flag(std::string_view name, bool) { entry(name, "u8"); }
    void named(std::string_view name, NamedEnum auto value) { entry(name, "u8", label_of(value)); }
    void named(std::string_view name, int32_t, std::string_view label) { entry(name, "u8", label); }

    template <int32_t Count>
    void bits(std::string_view name, uint64_t, std::integral_constant<int32_t, Count>) {
        static_assert(Count >= 1 && Count <= 64);
        constexpr bool two_digits = Count >= 10;
        constexpr std::array<char, 6> type{
            'b', 'i', 't', 's', '0' + (two_digits ? Count / 10 : Count), '0' + Count % 10};
        entry(name, std::string_view(type.data(), two_digits ? 6 : 5));
    }

    void head(auto fields) {
        if (in_head_pass_) json_->array("head", fields);
    }

    template <class Records>
    void list(std::string_view name, Records&&, auto fields) {
        if (!in_head_pass_) json_->array(name, [&] { fields(std::ranges::range_value_t<Records>{}); });
    }

private:
    FrameLayout(Json& json, bool in_head_pass) : json_(&json), in_head_pass_(in_head_pass) {}

    void entry(std::string_view name, std::string_view type, std::string_view label = {}) {
        json_->array([&] {
            json_->value(name);
            json_->value(type);
            if (!label.empty()) json_->value(label);
        });
    }

    Json* json_;
    bool in_head_pass_;
};

}  // namespace cartridge
