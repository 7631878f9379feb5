/**
 * Binds single keys, named in lower case, until `signal` aborts.
 * They are heard only while `scope` is uppermost (the page, or a dialog) and the player is not typing.
 */
export function bindKeys(actions, signal, scope = null) {
  function onKey(event) {
    const action = actions[event.key?.toLowerCase()];
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented);
    const isTyping = event.target.matches("input:not([type=checkbox], [type=radio]), textarea");
    const uppermost = [...document.querySelectorAll("dialog:modal")].at(-1) ?? null;
    if (!action || !isPlain || isTyping || uppermost !== scope) return;
    event.preventDefault();
    action();
  }

  window.addEventListener("keydown", onKey, { signal });
}
