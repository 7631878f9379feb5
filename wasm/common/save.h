// Saves that outlive the build that wrote them.
//
//     save   = magic (4 bytes), version (u16), chunk..., CRC-32 of all before it (u32)
//     chunk  = number (u16), size (u32), record...
//     record = size (u16), field...            each field a zigzag varint
//
// A reader skips chunks it does not know and fields past those it knows, and a field that an older record lacks keeps
// its default. A record lists its fields once, in a function of `auto& field` that both writes and reads:
//
//     void persist(auto& field, Car& car) { field(car.lane, 0, 4); field(car.kind); }
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "common/named_enum.h"
#include "common/port.h"

namespace cartridge {

using Bytes = std::span<const uint8_t>;

struct SaveFormat {
    std::string_view magic;  // four letters
    int32_t version;         // raised only by a change that older readers would misread
};

enum class SaveFault : uint8_t { none, damaged, newer };

inline uint32_t crc32(Bytes bytes) {
    static constexpr auto table = [] {
        std::array<uint32_t, 256> entries{};
        for (uint32_t index = 0; index < entries.size(); ++index) {
            uint32_t entry = index;
            for (int32_t bit = 0; bit < 8; ++bit) entry = (entry >> 1) ^ ((entry & 1) * 0xEDB88320);
            entries[index] = entry;
        }
        return entries;
    }();
    uint32_t crc = UINT32_MAX;
    for (const uint8_t byte : bytes) crc = table[(crc ^ byte) & 0xFF] ^ (crc >> 8);
    return ~crc;
}

class SaveWriter {
public:
    static dave_span write(SaveFormat format, auto chunks) {
        outbox.clear();
        outbox.put(format.magic);
        outbox.put_number<2>(format.version);
        SaveWriter writer;
        chunks(writer);
        outbox.put_number<4>(crc32(outbox.written()));
        return outbox.span();
    }

    static void chunk(int32_t number, auto records) {
        outbox.put_number<2>(number);
        sized<4>(records);
    }
    static void record(auto fields) { sized<2>(fields); }

    // Empty when absent, so that the reader leaves every field at its default.
    static void optional_record(bool present, auto fields) {
        record([&] {
            if (present) fields();
        });
    }

    // A record for each item of a FixedList.
    static void list(auto& items, auto fields) {
        for (auto& item : items) record([&] { fields(item); });
    }

    void operator()(int32_t value, int32_t /*low*/, int32_t /*high*/) const { put(value); }
    void operator()(uint64_t value) const { put(static_cast<int64_t>(value)); }
    void operator()(bool value) const { put(value ? 1 : 0); }
    void operator()(NamedEnum auto value) const { put(number_of(value)); }

private:
    template <int32_t Size>
    static void sized(auto content) {
        const int32_t offset = outbox.size();
        outbox.put_number<Size>(0);
        content();
        outbox.patch_number<Size>(offset, outbox.size() - offset - Size);
    }

    static void put(int64_t value) {
        uint64_t zigzag = (static_cast<uint64_t>(value) << 1) ^ static_cast<uint64_t>(value >> 63);
        for (; zigzag >= 0x80; zigzag >>= 7) outbox.put(static_cast<uint8_t>(zigzag | 0x80));
        outbox.put(static_cast<uint8_t>(zigzag));
    }
};

// Read into a spare state, and keep it only when there was no fault.
class SaveReader {
public:
    // Calls read_chunk(reader, number) for each chunk.
    static SaveFault read(SaveFormat format, Bytes save, auto read_chunk) {
        if (save.size() < format.magic.size() + 6) return SaveFault::damaged;
        SaveReader reader(save.first(save.size() - 4));
        reader.expect(SaveReader(save.last(4)).take_number(4) == crc32(reader.rest_));
        for (const char letter : format.magic) reader.expect(reader.take_number(1) == static_cast<uint8_t>(letter));
        const auto version = static_cast<int32_t>(reader.take_number(2));
        if (reader.sound_ && version > format.version) return SaveFault::newer;
        while (reader.sound_ && !reader.rest_.empty()) {
            const auto number = static_cast<int32_t>(reader.take_number(2));
            reader.sized(4, [&] { read_chunk(reader, number); });
        }
        return reader.sound_ ? SaveFault::none : SaveFault::damaged;
    }

    void expect(bool condition) { sound_ = sound_ && condition; }

    void record(auto fields) {
        if (!rest_.empty()) sized(2, fields);
    }

    void optional_record(bool /*present*/, auto fields) { record(fields); }

    void each_record(auto fields) {
        while (sound_ && !rest_.empty()) record(fields);
    }

    // Fills a FixedList from the chunk's remaining records.
    void list(auto& items, auto fields) {
        each_record([&] {
            auto* item = items.add({});
            expect(item != nullptr);
            if (item) fields(*item);
        });
    }

    void operator()(int32_t& value, int32_t low, int32_t high) { take(value, low, high); }
    void operator()(uint64_t& value) { take(value, INT64_MIN, INT64_MAX); }
    void operator()(bool& value) { take(value, 0, 1); }

    template <NamedEnum Enum>
    void operator()(Enum& value) {
        take(value, 0, count_of<Enum> - 1);
    }

private:
    explicit SaveReader(Bytes bytes) : rest_(bytes) {}

    Bytes take_bytes(uint32_t size) {
        expect(size <= rest_.size());
        const Bytes taken = rest_.first(sound_ ? size : 0);
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    uint32_t take_number(uint32_t size) {
        uint32_t number = 0;
        for (uint32_t shift = 0; const uint8_t byte : take_bytes(size)) {
            number |= uint32_t{byte} << shift;
            shift += 8;
        }
        return number;
    }

    void sized(uint32_t size_bytes, auto content) {
        const Bytes inside = take_bytes(take_number(size_bytes));
        const Bytes after = rest_;
        rest_ = inside;
        content();
        rest_ = after;
    }

    int64_t take_varint() {
        uint64_t zigzag = 0;
        for (uint32_t length = 0; length < rest_.size() && length < 10; ++length) {
            zigzag |= uint64_t{rest_[length] & 0x7FU} << (7 * length);
            if (rest_[length] >= 0x80) continue;
            rest_ = rest_.subspan(length + 1);
            return static_cast<int64_t>((zigzag >> 1) ^ (0 - (zigzag & 1)));
        }
        sound_ = false;
        return 0;
    }

    template <class Value>
    void take(Value& value, int64_t low, int64_t high) {
        if (rest_.empty()) return;
        const int64_t number = take_varint();
        expect(low <= number && number <= high);
        if (sound_) value = static_cast<Value>(number);
    }

    Bytes rest_;
    bool sound_ = true;
};

}  // namespace cartridge
