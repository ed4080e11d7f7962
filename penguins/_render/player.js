// The picture already holds every position as an animation, so a step only sets its clock.
// `game.events` has a string for each key played: a digit a penguin, numbered as in alphabet.py.
// The player of a search has no keys, and `game.captions` for its levels.
// `game.narrow` may hold the same picture laid out for a phone.
const EVENTS = { 1: "blocked", 2: "held up by another", 4: "sent back by a pit" };
const BLOCKED = /[12]/;

function start() {
  const picture = document.querySelector("main > svg");
  const [controls, back, play, forward, slider, count, status, keys] =
    "controls back play forward slider count status keys"
      .split(" ").map((id) => document.getElementById(id));
  const last = game.last;
  let step = 0; // The keys played.
  let drawn = 0; // Where the picture is, on its way to `step`.
  let playing = false;
  let frame = 0;

  const letters = Array.from(game.keys, (key, index) => {
    const letter = keys.appendChild(document.createElement("span"));
    letter.textContent = key;
    if (Array.isArray(game.keys)) letter.style.cssText = "display: inline-block; padding: 0 4px";
    if (index >= last) letter.className = "unplayed";
    else if (BLOCKED.test(game.events[index])) letter.className = "blocked";
    letter.onclick = () => jump(index + 1);
    return letter;
  });

  function describe() {
    if (game.captions) return game.captions[step];
    if (step === 0) return "Press play, or step with the arrow keys.";
    const notes = Object.entries(EVENTS).map(([event, words]) => {
      const who = game.names.filter((_, penguin) => game.events[step - 1][penguin] === event);
      return who.length && `${who.length > 3 ? `${who.length} penguins` : who.join(", ")} ${words}`;
    });
    if (step === last) notes.unshift(game.outcome);
    return [`Key ${game.keys[step - 1]}`, game.states[step], ...notes].filter(Boolean).join(" \u00b7 ");
  }

  function setStep(wanted) {
    letters[step - 1]?.removeAttribute("aria-current");
    step = Math.max(0, Math.min(last, wanted));
    const letter = letters[step - 1];
    letter?.setAttribute("aria-current", "step");
    // scrollIntoView would scroll the notebook around the player too.
    keys.scrollTop = letter ? letter.offsetTop - keys.clientHeight / 3 : 0;
    slider.value = step;
    count.textContent = `${step} / ${last}`;
    status.textContent = describe();
  }

  function draw(time) {
    drawn = time;
    picture.setCurrentTime(game.restSeconds + time * game.keySeconds);
  }

  function setPlaying(on) {
    playing = on;
    play.setAttribute("aria-label", on ? "Pause" : "Play");
    status.setAttribute("aria-live", on ? "off" : "polite");
  }

  function glide(before) {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame((now) => {
      // The cap keeps a tab that was hidden from leaping ahead.
      const seconds = Math.min(now - (before ?? now), 250) / 1000;
      const stride = seconds / (playing ? game.keySeconds : 0.15);
      const target = playing ? last : step;
      draw(Math.max(drawn - stride, Math.min(drawn + stride, target)));
      if (playing && Math.ceil(drawn) > step) setStep(Math.ceil(drawn));
      if (drawn === target) setPlaying(false);
      else glide(now);
    });
  }

  function jump(wanted) {
    setPlaying(false);
    setStep(wanted);
    draw(step);
  }

  function stepBy(change) {
    jump(step);
    setStep(step + change);
    glide();
  }

  function toggle() {
    if (!playing && step === last) jump(0);
    setPlaying(!playing);
    glide();
  }

  const actions = {
    ArrowLeft: () => stepBy(-1),
    ArrowRight: () => stepBy(1),
    Home: () => jump(0),
    End: () => jump(last),
    " ": toggle,
  };
  back.onclick = actions.ArrowLeft;
  forward.onclick = actions.ArrowRight;
  play.onclick = toggle;
  slider.oninput = () => jump(slider.valueAsNumber);
  takeKeys(document, new Map(Object.entries(actions)));

  slider.max = last;
  count.style.minWidth = `${2 * String(last).length + 2}ch`;
  controls.hidden = false;
  picture.pauseAnimations();
  jump(0);
}

if (game.narrow && innerWidth <= game.narrow.upTo) document.querySelector("main > svg").outerHTML = game.narrow.svg;
// The picture's clock can be set only once the page has loaded.
if (game.last || game.captions) addEventListener("load", start);
