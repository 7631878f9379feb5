/**
 * Builds an element from a selector such as "p.note". Attributes named `on...` are listeners.
 * Strings among the children become text nodes, so nothing a player or a model writes can turn into markup.
 */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value !== undefined) element.setAttribute(name, value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

/** Replaces an element's children. Lists are flattened, and `false`, null and undefined are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

function isPresent(value) {
  return value !== false && value !== null && value !== undefined;
}

let lastId = 0;

export function uniqueId() {
  lastId += 1;
  return `id-${lastId}`;
}

export function saveFile(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  el("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
