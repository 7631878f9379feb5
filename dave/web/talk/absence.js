/** Calls `onTick(seconds)` with how long Dave will still be away, each second until that is 0. */
export function watchAbsence(connection, signal, onTick) {
  let timer;

  function countDown(seconds) {
    clearTimeout(timer);
    onTick(seconds);
    if (seconds > 0) timer = setTimeout(countDown, 1000, seconds - 1);
  }

  connection.on("state", (state) => countDown(Math.ceil(state.away_seconds)), signal);
  signal.addEventListener("abort", () => clearTimeout(timer));
  countDown(Math.max(0, Math.ceil(connection.state.away_seconds - connection.secondsSinceState)));
}
