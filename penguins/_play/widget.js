// The game's side in the page. It knows no rules: it sends actions to Python, and shows what comes back.
const BUTTONS = {
  L: ["\u2190", "Left"], U: ["\u2191", "Up"], D: ["\u2193", "Down"], R: ["\u2192", "Right"],
  undo: ["Undo", "Undo"], restart: ["Restart", "Restart"], hint: ["Hint", "Hint"],
};
const KEYS = {
  arrowleft: "L", arrowup: "U", arrowdown: "D", arrowright: "R", a: "L", w: "U", s: "D", d: "R",
  u: "undo", z: "undo", backspace: "undo", r: "restart", h: "hint", "?": "hint",
};

function render({ model, el }) {
  const add = (parent, tag) => parent.appendChild(document.createElement(tag));
  const game = add(el, "div");
  const [picture, buttons, status] = ["img", "div", "p"].map((tag) => add(game, tag));
  game.className = "penguins-game";
  game.tabIndex = 0;
  game.style.width = "fit-content";
  // Without this, JupyterLab takes the arrows and letters for its own shortcuts.
  game.dataset.lmSuppressShortcuts = "true";
  picture.style.maxWidth = "100%";
  picture.alt = "The game's position. Click it, and play with the arrow keys.";
  status.setAttribute("aria-live", "polite");

  for (const [action, [text, label]] of Object.entries(BUTTONS)) {
    const button = add(buttons, "button");
    button.textContent = text;
    button.style.cssText = "min-width:2.6em;padding:.4em .6em;margin-right:.3em;font:inherit";
    button.setAttribute("aria-label", label);
    button.onclick = () => model.send(action);
  }
  game.onkeydown = (event) => {
    const action = KEYS[event.key.toLowerCase()];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    model.send(action);
  };

  function show() {
    picture.src = `data:image/svg+xml,${encodeURIComponent(model.get("picture"))}`;
    status.textContent = `${model.get("status")} ${model.get("hint")}`;
  }
  for (const name of ["picture", "status", "hint"]) model.on(`change:${name}`, show);
  show();
}

export default { render };
