// A game's card: its boards, its words and its buttons. It knows no rules.
//
// `card` is what card.py makes. `send` is given each action: a key's number, "undo", "restart" or
// "hint". The answer to one is a view, for `show`:
//   spots    for each walker, its pieces as [figure, row, column, is gone], or its state in words
//   key      the number of the key that has just led here, if one has
//   status, mood, hint, hinted (a key's number)
const ARROWS = {
  L: { sign: "\u2190", name: "Left", letter: "a", dx: -1, dy: 0 },
  U: { sign: "\u2191", name: "Up", letter: "w", dx: 0, dy: -1 },
  D: { sign: "\u2193", name: "Down", letter: "s", dx: 0, dy: 1 },
  R: { sign: "\u2192", name: "Right", letter: "d", dx: 1, dy: 0 },
};
const COMMANDS = { Undo: ["u", "z", "backspace"], Restart: ["r"], Hint: ["h", "?"] };
const arrowOf = (key) => (Object.hasOwn(ARROWS, key) ? ARROWS[key] : undefined);
const SHORTEST_SWIPE = 24; // In pixels.

// `room` tells the height that the whole card may have.
function gameCard(parent, card, send, keyboard, room) {
  const root = add(parent, "div", "penguins-card penguins-game");
  root.style.cssText = card.colours;
  const heading = add(root, "div");
  add(heading, "div", "title", card.title);
  add(heading, "div", "aim", card.aim);
  const stage = add(root, "div", "row boards");
  const boards = card.boards.map((board) => {
    const holder = add(stage, "div");
    if (board.label) add(holder, "div", "label", board.label);
    holder.insertAdjacentHTML("beforeend", board.svg);
    return holder.lastElementChild;
  });
  const states = add(root, "div", "states");
  const news = add(root, "div", "status");
  news.setAttribute("aria-live", "polite");
  const [status, hint] = [add(news, "span"), add(news, "span", "hint")];
  const buttons = addControls(add(root, "div", "row controls"), card.keys, send, keyboard ?? root);
  add(root, "div", "row legend").innerHTML = card.legend;
  takeSwipes(stage, card.keys, send);
  const troupes = card.figures.map((figure) => boards[figure.board] && troupe(boards[figure.board], figure));

  function fit() {
    const width = stage.clientWidth;
    if (width) fitBoards(boards, card.boards, width, room() - root.offsetHeight + stage.offsetHeight);
  }
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(parent);

  function show(view) {
    const pieces = card.figures.map(() => []);
    const drawn = view.spots.filter(Array.isArray).flat();
    for (const [figure, y, x, isGone] of drawn) pieces[figure].push({ x, y, isGone });
    troupes.forEach((move, figure) => move?.(pieces[figure], view.key));
    states.textContent = view.spots.filter((spot) => !Array.isArray(spot)).join(" \u00b7 ");
    status.textContent = view.status;
    hint.textContent = view.hint;
    root.dataset.mood = view.mood;
    buttons.forEach((button, key) => button.classList.toggle("main", key === view.hinted));
  }
  return { root, show, fit };
}

// Returns the button of each of the puzzle's keys.
function addControls(parent, keys, send, keyboard) {
  const [pad, commands] = [add(parent, "div", "row"), add(parent, "div", "row")];
  const actions = new Map();
  function addButton(row, text, label, action, shortcuts) {
    const button = add(row, "button", "", text);
    button.setAttribute("aria-label", label);
    button.title = shortcuts.join(", ");
    button.onclick = () => send(action);
    for (const shortcut of shortcuts) actions.set(shortcut, button.onclick);
    return button;
  }
  for (const [name, shortcuts] of Object.entries(COMMANDS)) {
    addButton(commands, name, name, name.toLowerCase(), shortcuts);
  }
  const buttons = [];
  for (const [key, { sign, name, letter }] of Object.entries(ARROWS)) {
    const at = keys.indexOf(key);
    if (at < 0) continue;
    buttons[at] = addButton(pad, sign, name, at, [`arrow${name.toLowerCase()}`, letter]);
    buttons[at].className = "arrow";
  }
  // These come last, so that the letter which a hint names plays that key and does nothing else.
  keys.forEach((key, at) => (buttons[at] ??= addButton(pad, key, key, at, key.length > 1 ? [] : [key])));
  takeKeys(keyboard, actions);
  return buttons;
}

function takeSwipes(area, keys, send) {
  area.onpointerdown = (down) => {
    area.setPointerCapture(down.pointerId);
    area.onpointerup = (up) => {
      const [dx, dy] = [up.clientX - down.clientX, up.clientY - down.clientY];
      const along = (key) => dx * ARROWS[key].dx + dy * ARROWS[key].dy;
      const [key] = Object.keys(ARROWS).sort((one, other) => along(other) - along(one));
      if (along(key) >= SHORTEST_SWIPE && keys.includes(key)) send(keys.indexOf(key));
    };
  };
}

// All boards must be in sight at once, so this tries each number of them in a row.
function fitBoards(elements, boards, width, height) {
  const [widest, tallest] = ["width", "height"].map((side) => Math.max(...boards.map((b) => b[side])));
  const label = boards.some((board) => board.label) ? 22 : 0;
  const scales = boards.map((_, at) => {
    const [columns, rows] = [at + 1, Math.ceil(boards.length / (at + 1))];
    const across = (width + 16) / columns - 17;
    const down = (Math.max(height, 200) + 8) / rows - 8 - label;
    return Math.min(across / widest, Math.max(down, 60) / tallest, 1.25);
  });
  const scale = Math.max(...scales);
  elements.forEach((element, at) => {
    // A penguin must not shrink with cells that are small already.
    element.style.setProperty("--grow", Math.max(1, 14 / Math.max(14, boards[at].cell) / scale));
    element.style.width = `${Math.floor(boards[at].width * scale)}px`;
    element.style.height = `${Math.floor(boards[at].height * scale)}px`;
  });
}

// The pieces that look alike. Returns a function that moves them to new places.
function troupe(board, figure) {
  const layer = board.querySelector(".walkers");
  let standing = [];
  return (pieces, key) => {
    const heading = arrowOf(figure.directions[key] ?? "");
    const origins = standing.length === 1 && pieces.length === 1 ? standing : cameFrom(standing, pieces, heading);
    pieces.forEach((piece, at) => {
      const origin = origins[at];
      if (!origin) layer.insertAdjacentHTML("beforeend", `<g class="penguin">${figure.svg}</g>`);
      piece.element = origin?.element ?? layer.lastElementChild;
      piece.element.style.transform = `translate(${piece.x}px, ${piece.y}px)`;
      piece.element.style.opacity = piece.isGone ? 0 : 1;
      if (heading && pieces.length === 1 && origin?.x === piece.x && origin?.y === piece.y) {
        const lean = `${0.2 * heading.dx}px ${0.2 * heading.dy}px`;
        piece.element.animate({ translate: ["0 0", lean, "0 0"] }, 160);
      }
    });
    const kept = new Set(origins);
    for (const piece of standing) if (!kept.has(piece)) piece.element.remove();
    standing = pieces;
  };
}

// A crowd's walkers have no names, so each glides in from the nearest that stood behind it.
function cameFrom(before, after, { dx, dy } = { dx: 0, dy: 0 }) {
  const along = (piece) => piece.x * dx + piece.y * dy;
  const lineOf = (piece) => `${dx ? "" : piece.x} ${dy ? "" : piece.y}`;
  const lines = new Map();
  for (const piece of [...before].sort((one, other) => along(one) - along(other))) {
    if (!lines.has(lineOf(piece))) lines.set(lineOf(piece), []);
    lines.get(lineOf(piece)).push(piece);
  }
  const origins = new Map();
  for (const piece of [...after].sort((one, other) => along(other) - along(one))) {
    const line = lines.get(lineOf(piece)) ?? [];
    while (line.length && along(line.at(-1)) > along(piece)) line.pop();
    origins.set(piece, line.pop());
  }
  return after.map((piece) => origins.get(piece));
}
