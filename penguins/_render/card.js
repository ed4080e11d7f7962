// What the player, the widget and the saved game share. Their scripts are joined on after this one.

// Appends a new element. Its text is never read as markup.
function add(parent, tag, className = "", text = "") {
  const element = parent.appendChild(document.createElement(tag));
  if (className) element.className = className;
  element.textContent = text;
  return element;
}

// `actions` is a Map to functions from the names of the keyboard's keys.
function takeKeys(target, actions) {
  target.addEventListener("keydown", (event) => {
    const action = actions.get(event.key) ?? actions.get(event.key.toLowerCase());
    const pressesButton = event.key === " " && event.target.closest("button");
    if (!action || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  });
}
