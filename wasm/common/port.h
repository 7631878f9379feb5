// The two buffers through which a cartridge talks to its host.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "dave_abi.h"

namespace cartridge {

inline constexpr int32_t port_size = 96 * 1024;

// Stops the game: for states that the rules must never reach.
inline void require(bool invariant, std::string_view message) {
    if (!invariant) dave_abort(message.data(), message.size());
}

class Inbox {
public:
    dave_span span() const { return dave_span_of(bytes_.data(), bytes_.size()); }

    int32_t argument(int32_t index) const {
        int32_t value = 0;
        __builtin_memcpy(&value, &bytes_[index * sizeof value], sizeof value);
        return value;
    }

    // Empty when the host names more bytes than fit.
    std::span<const uint8_t> first(int32_t size) const {
        return std::span(bytes_).first(size >= 0 && size <= port_size ? size : 0);
    }

private:
    std::array<uint8_t, port_size> bytes_{};
};

class Outbox {
public:
    dave_span span() const { return dave_span_of(bytes_.data(), size_); }
    std::span<const uint8_t> written() const { return std::span(bytes_).first(size_); }
    int32_t size() const { return size_; }
    void clear() { size_ = 0; }

    void put(uint8_t byte) { *claim(1) = byte; }
    void put(std::string_view text) {
        __builtin_memcpy(claim(static_cast<int32_t>(text.size())), text.data(), text.size());
    }

    // The low `Size` bytes, little-endian as WebAssembly is.
    template <int32_t Size>
    void put_number(uint64_t value) {
        __builtin_memcpy(claim(Size), &value, Size);
    }

    template <int32_t Size>
    void patch_number(int32_t offset, uint64_t value) {
        __builtin_memcpy(&bytes_[offset], &value, Size);
    }

private:
    uint8_t* claim(int32_t size) {
        require(size_ + size <= port_size, "the outbox is full");
        size_ += size;
        return &bytes_[size_ - size];
    }

    int32_t size_ = 0;
    std::array<uint8_t, port_size> bytes_{};
};

inline constinit Inbox inbox;
inline constinit Outbox outbox;

}  // namespace cartridge
