// Reads the binary frames of any cartridge, by the layout in its description.

const INTEGERS = {
  u8: [1, (view, at) => view.getUint8(at)],
  i8: [1, (view, at) => view.getInt8(at)],
  u16: [2, (view, at) => view.getUint16(at, true)],
  i16: [2, (view, at) => view.getInt16(at, true)],
  u32: [4, (view, at) => view.getUint32(at, true)],
  i32: [4, (view, at) => view.getInt32(at, true)],
};

function bitSet(type) {
  const count = Number(type.slice("bits".length));
  const read = (view, at) => ({
    has: (n) => n >= 0 && n < count && (view.getUint8(at + (n >> 3)) & (1 << (n & 7))) !== 0,
  });
  return [Math.ceil(count / 8), read];
}

/** Returns the head's fields and one array of records for each list. Enum fields come as their names. */
export function decodeFrame(layout, enums, buffer) {
  const view = new DataView(buffer);
  let offset = 0;

  function readValue(type) {
    const [size, read] = INTEGERS[type] ?? bitSet(type);
    offset += size;
    return read(view, offset - size);
  }

  function readRecord(fields) {
    const record = {};
    for (const [name, type, enumName] of fields) {
      const value = readValue(type);
      record[name] = enumName ? (enums[enumName][value] ?? null) : value;
    }
    return record;
  }

  const frame = readRecord(layout.head);
  for (const [name, fields] of Object.entries(layout.lists)) {
    frame[name] = Array.from({ length: readValue("u16") }, () => readRecord(fields));
  }
  return frame;
}
