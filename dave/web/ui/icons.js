const SVG = "http://www.w3.org/2000/svg";

const STROKES = {
  back: "M14 5l-7 7 7 7",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  bonk: "M13 3l8 8-4 4-8-8zM12 12l-8 8",
  check: "M5 13l4 4L19 7",
  close: "M6 6l12 12M18 6L6 18",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  fast: "M4 6l8 6-8 6zM13 6l8 6-8 6z",
  inspect: "M10 4a6 6 0 100 12 6 6 0 000-12M15 15l6 6",
  joystick: "M12 3a3 3 0 100 6 3 3 0 000-6M12 9v7M4 16h16v5H4z",
  lock: "M6 11h12v9H6zM8 11V8a4 4 0 018 0v3",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  muted: "M3 9h4l5-4v14l-5-4H3zM16 9l6 6M22 9l-6 6",
  notebook: "M6 3h13v18H6zM3 8h5M3 16h5M11 8h4M11 12h4",
  pause: "M8 5v14M16 5v14",
  pilot: "M5 9h14v11H5zM12 9V4M9 14v1M15 14v1M2 13v3M22 13v3",
  play: "M7 4l13 8-13 8z",
  restart: "M4 4v6h6M4.5 10A8 8 0 115 16",
  send: "M12 20V5M5 11l7-7 7 7",
  settings: "M3 7h10M19 7h2M3 17h2M11 17h10M16 4a3 3 0 100 6 3 3 0 000-6M8 14a3 3 0 100 6 3 3 0 000-6",
  sound: "M3 9h4l5-4v14l-5-4H3zM16 9a4 4 0 010 6M19 6a8 8 0 010 12",
  sun: "M12 8a4 4 0 100 8 4 4 0 000-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1 1M18 18l1 1M5 19l1-1M18 6l1-1",
  talk: "M4 4h16v12H11l-5 5v-5H4z",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
};

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", STROKES[name]);
  return svg;
}
