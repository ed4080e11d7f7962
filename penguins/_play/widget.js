// A game in a notebook. It sends each action to Python, and shows the view that comes back.
//
// JupyterLab stores a widget as a mere reference, which is an error once the kernel is gone. So
// there the widget has Python put a plain picture in its place, and the card is laid over that for
// as long as the kernel lives.
const TALLEST = 760; // In pixels.
const PATIENCE = 1500; // The milliseconds that a widget waits to be replaced.

function addCard(parent, model) {
  add(parent, "style", "", STYLE);
  const room = () => Math.min(TALLEST, 0.8 * innerHeight);
  const card = gameCard(parent, model.get("card"), (action) => model.send(action), null, room);
  card.root.tabIndex = 0;
  card.root.style.margin = 0;
  // Without this, JupyterLab takes the arrows and letters for its own shortcuts.
  card.root.dataset.lmSuppressShortcuts = "true";
  card.show(model.get("view"));
  card.fit();
  return card;
}

// Calls each function of the set whenever the page has changed. One observer serves all games.
function watchers() {
  if (!globalThis.penguinsWatchers) {
    const all = (globalThis.penguinsWatchers = new Set());
    const observer = new MutationObserver(() => {
      const places = [...document.getElementsByClassName("penguins-place")];
      for (const watcher of all) watcher(places);
    });
    observer.observe(document.body, { childList: true, subtree: true });
  }
  return globalThis.penguinsWatchers;
}

function initialize({ model }) {
  const name = model.get("place");
  const covered = new WeakMap();
  const ownPlaces = () => [...document.getElementsByClassName(name)];

  // A notebook takes cells out of the page while they are out of sight, so a card may be behind.
  function cover(places) {
    for (const place of places.filter((one) => one.classList.contains(name))) {
      if (!covered.has(place)) {
        const still = place.innerHTML;
        place.replaceChildren();
        covered.set(place, { still, card: addCard(place, model), view: model.get("view") });
      }
      const shown = covered.get(place);
      if (shown.view !== model.get("view")) shown.card.show((shown.view = model.get("view")));
    }
  }

  watchers().add(cover);
  model.on("change:view", () => cover(ownPlaces()));
  cover(ownPlaces());
  return () => {
    watchers().delete(cover);
    for (const place of ownPlaces()) place.innerHTML = covered.get(place)?.still ?? place.innerHTML;
  };
}

function render({ model, el }) {
  function stay() {
    const card = addCard(el, model);
    model.on("change:view", () => card.show(model.get("view")));
  }
  if (!document.getElementById("jupyter-config-data")) return stay();
  model.send("settle");
  const timer = setTimeout(stay, PATIENCE);
  return () => clearTimeout(timer);
}

export default { initialize, render };
