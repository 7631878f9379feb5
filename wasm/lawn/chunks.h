// The lawn's save. docs/lawn.md lists the chunks. Fields are only ever appended to a record.
#pragma once

#include "common/save.h"
#include "lawn/lawn.h"

namespace lawn {

dave_span save(Lawn& lawn);
// Reads into `spare`, and replaces `lawn` only when all is sound.
Refusal load(Lawn& lawn, Lawn& spare, Bytes bytes);

}  // namespace lawn
