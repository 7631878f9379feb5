// A save for a game whose whole state is one record. `fields` is a function of `auto& field`, as in save.h.
#pragma once

#include <cstdint>

#include "common/save.h"

namespace cartridge {

inline constexpr int32_t only_chunk = 1;

inline dave_span write_single_record(SaveFormat format, auto fields) {
    return SaveWriter::write(format, [&](SaveWriter& writer) {
        SaveWriter::chunk(only_chunk, [&] { SaveWriter::record([&] { fields(writer); }); });
    });
}

inline SaveFault read_single_record(SaveFormat format, Bytes save, auto fields) {
    return SaveReader::read(format, save, [&](SaveReader& reader, int32_t chunk) {
        if (chunk == only_chunk) reader.record([&] { fields(reader); });
    });
}

}  // namespace cartridge
