/**
 * Reads the SVG sheets into figures that a painter can pose.
 *
 * Every top-level group of a sheet is a figure, standing on its own origin. Inside it:
 *   data-joint="head 0 -40"   the group moves as one, about that pivot, and carries the joints within it
 *   data-when="armed !shut"   shown only while the flag `armed` is set and `shut` is not
 *   class="limb"              a thick line that gets an outline
 *   class="glow"              a fill that fades towards its edge
 * The sheets hold flat colours only: light and shade are added in shading.js, so they are the same everywhere.
 */

const SHEETS = [
  "features",
  "plants-day",
  "plants-night",
  "plants-pool",
  "plants-fog",
  "plants-roof",
  "zombie-parts",
  "zombies",
  "zombies-heavy",
  "props",
  "shots",
  "dave",
];
const INHERITED = ["fill", "stroke", "stroke-width", "color"];

let loading;

/** Resolves to a Map of id to `{joints, layers}` for all the figures of the sheets at these addresses. */
export async function loadSheets(urls) {
  return readFigures(await Promise.all(urls.map(fetchSheet)));
}

/** The lawn's figures and Dave. They are fetched once, or again after a failure. */
export function loadFigures() {
  loading ??= loadSheets(SHEETS.map((name) => new URL(`sheets/${name}.svg`, import.meta.url))).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function fetchSheet(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The art sheet ${url} could not be loaded (${response.status})`);
  const sheet = new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement;
  // A proxy may answer with a page of its own, or cut the sheet short.
  if (!(sheet instanceof SVGSVGElement) || sheet.querySelector("parsererror")) {
    throw new Error(`The art sheet ${url} could not be read`);
  }
  // All the sheets are read together; left as it is, a link would make the browser fetch its sheet again.
  for (const use of sheet.querySelectorAll("use")) use.setAttribute("href", `#${use.href.baseVal.split("#")[1]}`);
  return sheet;
}

function readFigures(sheets) {
  // A browser measures only shapes that are in the document.
  const bench = document.body.appendChild(document.createElement("div"));
  bench.append(...sheets);
  const groups = new Map(sheets.flatMap((sheet) => [...sheet.children].filter((g) => g.id).map((g) => [g.id, g])));
  const figures = new Map([...groups].map(([id, group]) => [id, readFigure(group, groups)]));
  bench.remove();
  shareLayers(figures);
  return figures;
}

/** Layers that are alike, such as the legs of most zombies, get the same list of shapes and so the same bitmaps. */
function shareLayers(figures) {
  const known = new Map();
  for (const { joints, layers } of figures.values()) {
    for (const layer of layers) {
      const { x, y } = joints[layer.joint];
      const look = JSON.stringify([x, y, layer.shapes]);
      layer.shapes = known.get(look) ?? layer.shapes;
      known.set(look, layer.shapes);
    }
  }
}

function readFigure(root, groups) {
  const joints = [{ name: "root", parent: -1, x: 0, y: 0, lineage: ["root"] }];
  const layers = [];

  function visit(element, outer) {
    const scope = enter(element, outer);
    if (element.dataset.joint) {
      const [name, x, y] = element.dataset.joint.split(" ");
      const pivot = scope.matrix.transformPoint({ x: Number(x), y: Number(y) });
      const lineage = [...joints[scope.joint].lineage, name];
      scope.joint = joints.push({ name, parent: scope.joint, x: pivot.x, y: pivot.y, lineage }) - 1;
    }
    if (element instanceof SVGGeometryElement) return addShape(layers, element, scope);
    const holder = element.tagName === "use" ? groups.get(element.href.baseVal.slice(1)) : element;
    for (const child of holder.children) visit(child, scope);
  }

  const blank = { matrix: new DOMMatrix(), opacity: 1, when: [], joint: 0 };
  for (const child of root.children) visit(child, enter(root.ownerSVGElement, blank));
  return { joints, layers };
}

function enter(element, outer) {
  const scope = { ...outer, opacity: outer.opacity * Number(element.getAttribute("opacity") ?? 1) };
  for (const name of INHERITED) scope[name] = element.getAttribute(name) ?? outer[name];
  const transform = element.transform?.baseVal.consolidate();
  if (transform) scope.matrix = outer.matrix.multiply(transform.matrix);
  if (element.dataset.when) scope.when = [...outer.when, ...element.dataset.when.split(" ")];
  return scope;
}

/** Neighbouring shapes on one joint make a layer, which is drawn as a single bitmap. */
function addShape(layers, element, scope) {
  if (layers.at(-1)?.joint !== scope.joint) layers.push({ joint: scope.joint, shapes: [], flags: [] });
  const layer = layers.at(-1);
  const when = scope.when.map((term) => ({ flag: term.replace("!", ""), set: !term.startsWith("!") }));
  layer.flags = [...new Set([...layer.flags, ...when.map(({ flag }) => flag)])];

  const { a, b, c, d } = scope.matrix;
  const scale = Math.sqrt(Math.abs(a * d - b * c));
  const style = element.getAttribute("class");
  const colour = (paint) => (paint === "none" ? null : paint === "currentColor" ? scope.color : paint);
  const path = new Path2D();
  path.addPath(outline(element), scope.matrix);
  layer.shapes.push({
    path,
    data: element.getAttribute("d") ?? element.tagName,
    when,
    style,
    box: transformedBox(element.getBBox(), scope.matrix),
    fill: colour(scope.fill),
    stroke: colour(scope.stroke),
    width: Number(scope["stroke-width"]) * (style === "limb" ? scale : Math.sqrt(scale)),
    opacity: scope.opacity,
  });
}

function outline(element) {
  if (element.tagName === "path") return new Path2D(element.getAttribute("d"));
  const path = new Path2D();
  const { x, y, width, height } = element.getBBox();
  if (element.tagName === "rect") path.roundRect(x, y, width, height, Number(element.getAttribute("rx")));
  else path.ellipse(x + width / 2, y + height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
  return path;
}

/** The upright rectangle that holds a transformed one. */
export function transformedBox({ x, y, width, height }, matrix) {
  const corners = [x, x + width].flatMap((cx) => [y, y + height].map((cy) => matrix.transformPoint({ x: cx, y: cy })));
  return new DOMQuad(...corners).getBounds();
}
