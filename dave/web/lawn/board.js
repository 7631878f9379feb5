/** Where the cells of a scene lie, in board pixels, from the cartridge's own description. */

export function createBoard(description, sceneName) {
  const { left, columns, column_width: width, footing, ridge, slope } = description.board;
  const { rows, top, row_height: height, roof, water } = description.scenes[sceneName];
  const drop = (x) => (roof ? Math.max(0, ridge - x) / slope : 0);
  const edge = (col) => left + col * width;
  const rowTop = (row, x) => top + row * height + drop(x);
  const ground = (row, x) => rowTop(row + 1, x) - footing;

  return {
    rows,
    columns,
    width,
    height,
    water,
    edge,
    rowTop,
    ground,
    cells: Array.from({ length: rows * columns }, (_, bit) => ({ row: Math.floor(bit / columns), col: bit % columns })),

    /** Whether a frame's mask holds the cell. */
    within: (mask, { row, col }) => mask.has(row * columns + col),

    /** Where a thing in the cell stands. */
    foot: ({ row, col }) => ({ x: edge(col + 0.5), y: ground(row, edge(col)) }),

    centre: ({ row, col }) => ({ x: edge(col + 0.5), y: rowTop(row + 0.5, edge(col + 0.5)) }),

    cellAt({ x, y }) {
      const [row, col] = [Math.floor((y - rowTop(0, x)) / height), Math.floor((x - left) / width)];
      return row >= 0 && row < rows && col >= 0 && col < columns ? { row, col } : null;
    },

    /** Adds the cell's outline, which leans with the roof, to the current path. */
    trace(context, { row, col }) {
      const [near, far] = [edge(col), edge(col + 1)];
      context.moveTo(near, rowTop(row, near));
      context.lineTo(far, rowTop(row, far));
      context.lineTo(far, rowTop(row + 1, far));
      context.lineTo(near, rowTop(row + 1, near));
      context.closePath();
    },
  };
}

export function sameCell(one, other) {
  return one.row === other.row && one.col === other.col;
}
