// A saved game. It knows no rules, and only follows the table that the core made.
//
// A row of the table is one walker, or all of them where they depend on one another. A position is
// a list of rows in rising order. For each row the table has:
//   next      the row after each key
//   endings   1 if it is home, and 2 if it has lost
//   spots     indices into `table.spots`, which is what a view shows
const [PLAYING, HOME, LOST] = [0, 1, 2];
// A search has 2^bits slots for positions. The smaller is quick to set up, and holds the contest's.
const [FEW_BITS, MOST_BITS] = [19, 23];

// Writes the position after a key at `to`, and returns its length.
function press(table, rows, from, length, key, into, to) {
  let count = 0;
  for (let at = from; at < from + length; at++) {
    const row = table.next[rows[at] * table.keyCount + key];
    let place = to + count;
    while (place > to && into[place - 1] > row) place--;
    if (place > to && into[place - 1] === row) continue; // Two walkers of a crowd have merged.
    for (let end = to + count; end > place; end--) into[end] = into[end - 1];
    into[place] = row;
    count++;
  }
  return count;
}

// An entry of a search's queue is its length, the place of its parent, the key from there, and its rows.
const HEAD = 3;

// Whether the entry at that place is the first with its rows. `seen` is a hash table of such places, plus one.
function isNew(queue, place, seen, bits) {
  const length = queue[place];
  let hash = length;
  for (let at = 0; at < length; at++) hash = Math.imul(hash ^ queue[place + HEAD + at], 0x9e3779b1 | 0) >>> 2;
  for (let slot = hash >>> (30 - bits); ; slot = (slot + 1) & (seen.length - 1)) {
    const known = seen[slot] - 1;
    if (known < 0) {
      seen[slot] = place + 1;
      return true;
    }
    let equal = 0;
    while (equal < length && queue[known + HEAD + equal] === queue[place + HEAD + equal]) equal++;
    if (equal === length && queue[known] === length) return false;
  }
}

// LOST if any row of the entry has lost, HOME if all are home, and otherwise PLAYING.
function endingOf(table, queue, place) {
  let ending = HOME;
  for (let at = 0; at < queue[place]; at++) {
    const own = table.endings[queue[place + HEAD + at]];
    if (own === LOST) return LOST;
    if (own !== HOME) ending = PLAYING;
  }
  return ending;
}

// The smallest shortest string from a position, as key numbers. It is null if there is none, and
// undefined if the search gives up.
function shortestFrom(table, position, bits = FEW_BITS) {
  const room = 2 << bits;
  const queue = new Int32Array(room + HEAD + position.length);
  const seen = new Int32Array(1 << bits);
  queue.set([position.length, 0, 0, ...position]);
  isNew(queue, 0, seen, bits);
  let end = HEAD + position.length;
  for (let parent = 0; parent < end; parent += HEAD + queue[parent]) {
    for (let key = 0; key < table.keyCount; key++) {
      if (end > room) return bits < MOST_BITS ? shortestFrom(table, position, MOST_BITS) : undefined;
      queue[end] = press(table, queue, parent + HEAD, queue[parent], key, queue, end + HEAD);
      queue[end + 1] = parent;
      queue[end + 2] = key;
      const ending = endingOf(table, queue, end);
      if (ending === HOME) return keysTo(queue, end);
      if (ending === PLAYING && isNew(queue, end, seen, bits)) end += HEAD + queue[end];
    }
  }
  return null;
}

function keysTo(queue, place) {
  const keys = [];
  for (let at = place; at; at = queue[at + 1]) keys.push(queue[at + 2]);
  return keys.reverse();
}

function playPage({ card, table, played, answer }) {
  // A browser runs the search much sooner over typed arrays.
  table.next = Int32Array.from(table.next);
  table.endings = Uint8Array.from(table.endings, Number);
  const counted = (count) => `${count} key${count === 1 ? "" : "s"}`;
  const restarts = []; // The keys that were given up at each restart.
  const positions = [table.first];
  let keys = [];
  // The keys that were played before the last search, and then those that it found.
  let plan = answer ? { keys: answer.keys, begins: 0, isExact: answer.isExact } : null;

  const isSolved = () => positions.at(-1).every((row) => table.endings[row] === HOME);
  const loss = () => positions.at(-1).map((row) => table.losses[row]).find(Boolean);

  function play(key) {
    const [before, after] = [positions.at(-1), []];
    press(table, before, 0, before.length, key, after, 0);
    positions.push(after);
    keys.push(key);
  }

  function status() {
    const fewest = answer?.isExact ? answer.keys.length : undefined;
    const against = fewest === undefined ? "" : ` The shortest has ${fewest}.`;
    if (loss()) return `Lost: ${loss()}. Undo to go on.`;
    if (isSolved()) return `Solved in ${counted(keys.length)}!${keys.length === fewest ? " None is shorter." : against}`;
    const restarted = restarts.length && !keys.length ? " Undo takes back the restart." : "";
    return `${counted(keys.length)} used.${against}${restarted}`;
  }

  function hint() {
    if (isSolved()) return { hint: "" };
    const isOnPlan = plan && plan.begins <= keys.length && keys.every((key, at) => plan.keys[at] === key);
    if (!isOnPlan) {
      const rest = loss() ? null : shortestFrom(table, positions.at(-1));
      if (rest === null) return { hint: "Hint: no key string finishes from here." };
      if (!rest) return { hint: `Hint: this is too large to search${answer ? "; restart for hints" : ""}.` };
      plan = { keys: [...keys, ...rest], begins: keys.length, isExact: true };
    }
    const [hinted, left] = [plan.keys[keys.length], plan.keys.length - keys.length];
    const sign = arrowOf(card.keys[hinted])?.sign ?? card.keys[hinted];
    const remain = `${counted(left)} remain${left === 1 ? "s" : ""}`;
    return { hinted, hint: `Hint: ${sign}: ${plan.isExact ? "" : "approximate, at most "}${remain}.` };
  }

  function show(more = {}) {
    let mood = isSolved() ? "won" : "";
    if (loss()) mood = "lost";
    const spots = positions.at(-1).flatMap((row) => table.rows[row]).map((at) => table.spots[at]);
    shown.show({ spots, status: status(), mood, hint: "", ...more });
  }

  function act(action) {
    if (action === "hint") return show(hint());
    if (action === "undo" && keys.length) {
      keys.pop();
      positions.pop();
    } else if (action === "undo") {
      restarts.pop()?.forEach(play);
    } else if (action === "restart") {
      if (keys.length) restarts.push(keys);
      keys = [];
      positions.length = 1;
    } else if (!isSolved() && !loss()) {
      play(action);
      return show({ key: action });
    }
    show();
  }

  const shown = gameCard(document.querySelector("div"), card, act, document, () => innerHeight);
  played.forEach(play);
  show();
  shown.fit();
}
